"""Invented reports of the credit events that the labelled sets have few of, or none, and of their near misses."""

import random
from collections.abc import Iterator, Sequence

from crossfoot.training.events.good_news import filled
from crossfoot.training.events.passages import Passage
from crossfoot.training.events.swapping import names_in

# @ is the company that the event is about, and & a bystander.
_REPORTS = {
    ("票据逾期",): (
        "{据票交所披露，|截至#月末，||}@{|及其子公司|的|旗下项目公司}{商票|商业承兑汇票|票据|开具的商票}"
        "{逾期|持续逾期|已逾期|出现逾期|到期未兑付|遭拒付|被曝拒付}{|，逾期余额###万元|，累计逾期发生额#.#亿元}",
        "@{被列入|出现在|登上|新进入}{上海票据交易所|票交所|}{票据持续逾期名单|商票逾期名单|承兑人逾期名单}",
        "&{公告|称|表示}，{持有的|收到的|应收}@{商业承兑汇票|商票|票据}{###万元|}{已逾期|到期未能兑付|被拒付}",
    ),
    ("被执行",): (
        "{天眼查显示，|企查查显示，|据中国执行信息公开网，近日，||}@{新增#条被执行人信息|被列为被执行人|成被执行人|再成被执行人|新增一则恢复执行信息}"
        "{|，执行标的###万元|，执行标的合计#.#亿余元}{|，执行法院为市中级人民法院|，申请人为&}",
        "@{被强制执行|被法院强制执行|遭强制执行|再被执行|累计被执行}{###万元|#.#亿|超#亿元}",
        "{因借款合同纠纷，|}&{已|}{向法院|}申请对@强制执行",
    ),
    ("失信被执行",): (
        "{因未履行生效判决，|天眼查显示，||}@{被列为|被法院列入|被纳入|成为|已成}{失信被执行人|失信被执行人名单|失信名单|“老赖”}{|，申请人为&}",
    ),
    ("债务展期",): (
        "@{：|公告，|}{“2#债0#”|一笔#亿元私募债|境内债|美元债|##亿元信托贷款}{展期方案获通过|获展期##个月|寻求展期|本息兑付展期一年}{|，受托管理人为&}",
        "&{同意|已同意}@{#亿元|}{贷款|借款|债务}{展期|延期一年偿还}",
    ),
    ("债务违约",): (
        "{上海清算所：|上清所公告，}{未收到|未足额收到}@{支付的|}{付息兑付资金|“2#MTN00#”兑付资金}{|，无法代理发放}",
        "@{：|公告称，|}{未能按期|未能|无法按时}{兑付|偿付|支付}{“2#债0#”本息|美元债利息|#亿元到期债务|中期票据本金}{|，构成实质性违约|，主承销商为&}",
    ),
    ("担保代偿",): (
        "@{已为|为|替}&{代偿|履行担保责任，代偿|承担连带清偿责任，支付}{###万元|#.#亿元}",
        "@{因为&提供担保，|作为担保人|}{被判|被要求|需}{承担连带清偿责任|承担连带担保责任|履行担保义务}",
    ),
    ("资金紧张",): ("@{目前|已|}{流动资金紧张|资金周转困难|陷入流动性危机|资金链濒临断裂|现金流枯竭}",),
    ("资产冻结",): (
        "@{所持|持有的}{&|子公司}{股权|###万股股份}被{司法冻结|轮候冻结|法院查封|司法拍卖}",
        "{因借款纠纷，|}&{已|}{申请|向法院申请}{冻结|查封}@{名下房产|#.#亿元财产|所持股权}",
    ),
    ("债务重组",): (
        "@{公布|正在推进|已启动}{境外|}债务重组{方案|}{|，财务顾问为&}",
        "@{已|}与&{签订债务重组协议|就债务重组达成一致}",
    ),
    ("不能履职",): (
        "@{董事长|总经理|财务总监|两名董事}{因个人原因|因工作调整|已|}{辞职|申请辞去职务|离任}",
        "@{：|公告，}{因个人原因，|由于工作变动，|}{王|李|陈}{明|建华|晓东}{先生|女士}{申请|}辞去公司{董事长|总经理|董事}职务",
    ),
    ("业绩下滑",): ("@{上半年|去年|前三季度}{净利润同比下降##%|亏损#.#亿元|营收下滑##%}",),
    ("评级调整",): ("@{主体|信用|}评级被{&|}{下调至AA-|下调至垃圾级|列入负面观察名单}",),
    ("破产",): (
        "&{向法院|}申请{对|}@{破产重整|破产清算|进行重整}",
        "{法院裁定受理|法院宣告}@{破产|破产重整|破产清算}{|，债权人包括&}",
    ),
    (): (
        "@{：|公告，|}{已按期足额兑付|如期兑付|提前偿还|已完成兑付}{“2#债0#”本息|#亿元美元债|到期商票|中期票据}",
        "@{拟|}{为|向}{子公司|}&{提供|新增}{#亿元|}{担保|连带责任保证}",
        "@{成功发行|拟发行|获准注册}{##亿元|}{中期票据|公司债|资产支持票据}{|，用于偿还到期债务|，主承销商为&}",
        "@{所持股份|银行账户|持有的&股权}{已解除冻结|全部解冻|解除司法冻结}",
        "{&：|&}{将@评级上调至买入|上调@信用评级至AA+|维持@增持评级|首予@中性评级}{|，目标价##元|，展望稳定}",
        "@{已被移出失信被执行人名单|任命新的执行董事|资金充裕，现金流良好|开展票据池业务}",
    ),
}
_JOINTS = ("，", "，且", "，公司", "。该公司", "。此外，公司", "，同时")


def credit_reports(passages: Sequence[Passage], count: int, draw: random.Random) -> Iterator[Passage]:
    """Yields this many, with names from the passages. Half go on to a second event, and a third follow real news."""
    hosts = [passage for passage in passages if passage.companies and passage.answers]
    patterns = [(events, pattern) for events, some in _REPORTS.items() for pattern in some]
    for _ in range(count if hosts else 0):
        (events, pattern), (host, *others) = draw.choice(patterns), draw.choices(hosts, k=3)
        subject, bystander = (draw.choice(names_in(other)) for other in others)
        text = filled(pattern, draw)
        if draw.random() < 0.5:
            more, sequel = _sequel(patterns, draw)
            events, text = tuple(dict.fromkeys(events + more)), text + sequel
        text = text.replace("@", subject).replace("&", bystander) + draw.choice(["", "。"])
        answers = {event: [subject] for event in events}
        companies = {bystander: (), subject: events}
        if draw.random() < 2 / 3 or any(name in host.text for name in companies) or set(events) & set(host.answers):
            yield Passage(text, answers, companies, frozenset(event for one in _REPORTS for event in one))
        else:
            yield Passage(f"{host.text}。{text}", {**host.answers, **answers}, {**(host.companies or {}), **companies})


def _sequel(patterns: Sequence[tuple[tuple[str, ...], str]], draw: random.Random) -> tuple[tuple[str, ...], str]:
    """Returns more news of the same company, which is not named again. The sets seldom label a second event."""
    events, pattern = draw.choice([one for one in patterns if one[1].startswith("@") and "：" not in one[1]])
    return events, draw.choice(_JOINTS) + filled(pattern[1:], draw)
