"""Invented headlines in which nothing is wrong.

The competition has only bad news, so a model would take any word on profit for a fall, and any on output for a closure.
"""

import random
import re
from collections.abc import Iterator, Sequence

from crossfoot.training.events.passages import Passage
from crossfoot.training.events.swapping import names_in

_FALL = "业绩下滑"
_RESULTS = "{:|||：|公告称，|发布业绩快报 }{前三季度|一季度|上半年|去年|全年|第#季度|201#年|202#年|}"
_MEASURE = "{净利润|净利|营收|营业收入|业绩|扣非净利|利润总额|销售额|归母净利润}"
_RISES = (
    "{同比|环比||预计}{增长|增加|上升|增|大增|预增|提升|上涨}{##%|#.#%|#成|#倍|逾#成|##.##%}",
    "{#.#亿元|###万元}{，| }{同比|较上年同期}{增长|增加|上升|增}##%",
    "{翻番|大幅增长|稳步增长|再创新高|超预期|扭亏为盈|持续向好|创纪录|止跌回升|高速增长|突破##亿元}",
)
_FALLS = (
    "{同比|环比||预计}{下降|减少|下滑|降|大降|预减|下跌}{##%|#成|逾#成|##.##%}",
    "{#.#亿元|###万元}{，| }{同比|较上年同期}{下降|减少|下滑|降}##%",
    "{腰斩|大幅下滑|持续下降|再创新低|由盈转亏|大幅缩水}",
)
_DOINGS = (
    "{推出|发布|研发出|展出}{新一代|首款|全新}{芯片|车型|电池|手机|疫苗|理财产品}{|，年内量产|，明年上市| 订单饱满}",
    "{生产线|新基地|二期项目|海外工厂|旗舰店|研发中心}{投产|开工|复产|落成|开业|实现量产|满负荷运转|扩产}",
    "{签订|拿下|获得}{#亿元|###万元|海外}{订单|销售合同|政府补助|银行授信|战略投资}",
    "{通过|获得|荣获}{质量体系认证|发明专利|行业大奖|高新技术企业认定|产品注册证|信息披露考评A级}",
    "{董事长|总经理|实控人|高管|控股股东}{增持###万股|接受专访|带队调研|谈发展战略|当选协会会长}",
    "{重大资产重组|并购方案|定增申请|收购事项}{获证监会核准|顺利完成|获无条件通过|完成交割}",
    "{按期兑付债券本息|提前还清贷款|如期披露年报|举办业绩说明会|发布分红方案|回购股份|招聘###人}",
    # The wording of routine announcements, which has the words of bad news.
    "{公告，|：|表示，}{年报计划于#月#日披露|截至本公告披露日，尚未签署正式协议|后续将及时披露进展|生产经营正常}",
    "{发生工商变更，|}{注册资本增至#亿元|经营范围新增技术服务|证券简称拟变更|拟变更募集资金用途}",
    "{净利润同比增长##%，|营收增长#.#%，}{不良贷款率较年初下降#个基点|资产负债率持续下降|费用率同比下降}",
    "{预计|公告，预计去年}{净利润|盈利}{###万元|#.#亿元}，{上年同期亏损###万元|同比扭亏}",
    "{研报指出，|认为，|分析师表示，}{行业销量同比下降#%|市场流动性趋紧|房企违约增多|部分企业停产，供给收缩}",
)


def good_news(passages: Sequence[Passage], count: int, draw: random.Random) -> Iterator[Passage]:
    """Some are falls in the same words, so that only the direction tells them apart. Half are glued to real news."""
    hosts = [passage for passage in passages if passage.companies and passage.answers]
    for _ in range(count if hosts else 0):
        host, other = draw.choices(hosts, k=2)
        name = draw.choice(names_in(other))
        falls = draw.random() < 0.15
        results = _RESULTS + _MEASURE + draw.choice(_FALLS if falls else _RISES)
        text = name + filled(results if falls or draw.random() < 0.5 else draw.choice(_DOINGS), draw)
        companies = {name: [_FALL] * falls}
        if falls or name in host.text or draw.random() < 0.5:
            yield Passage(text + draw.choice(["", "。"]), {}, companies)
        else:
            glued = "".join(draw.sample([text, host.text], 2))
            yield Passage(glued, host.answers, {**(host.companies or {}), **companies})


def filled(pattern: str, draw: random.Random) -> str:
    """`{a|b}` is either, and `#` a digit."""
    chosen = re.sub(r"\{(.*?)\}", lambda choice: draw.choice(choice[1].split("|")), pattern)
    return re.sub("#", lambda _: draw.choice("123456789"), chosen)
