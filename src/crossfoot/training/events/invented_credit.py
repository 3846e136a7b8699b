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
    ("担保代偿",): ("@{已为|为|替}&{代偿|履行担保责任，代偿|承担连带清偿责任，支付}{###万元|#.#亿元}",),
    ("破产",): (
        "&{向法院|}申请{对|}@{破产重整|破产清算|进行重整}",
        "{法院裁定受理|法院宣告}@{破产|破产重整|破产清算}{|，债权人包括&}",
    ),
    (): (
        "@{：|公告，|}{已按期足额兑付|如期兑付|提前偿还|已完成兑付}{“2#债0#”本息|#亿元美元债|到期商票|中期票据}",
        "@{拟|}{为|向}{子公司|}&{提供|新增}{#亿元|}{担保|连带责任保证}",
        "@{成功发行|拟发行|获准注册}{##亿元|}{中期票据|公司债|资产支持票据}{|，用于偿还到期债务|，主承销商为&}",
        "@{所持股份|银行账户|持有的&股权}{已解除冻结|全部解冻|解除司法冻结}",
        "@{已被移出失信被执行人名单|任命新的执行董事|资金充裕，现金流良好|开展票据池业务}",
    ),
}


def credit_reports(passages: Sequence[Passage], count: int, draw: random.Random) -> Iterator[Passage]:
    """Yields this many, with names from the passages. A third follow a piece of real news."""
    hosts = [passage for passage in passages if passage.companies and passage.answers]
    patterns = [(events, pattern) for events, some in _REPORTS.items() for pattern in some]
    for _ in range(count if hosts else 0):
        (events, pattern), (host, *others) = draw.choice(patterns), draw.choices(hosts, k=3)
        subject, bystander = (draw.choice(names_in(other)) for other in others)
        text = filled(pattern, draw).replace("@", subject).replace("&", bystander) + draw.choice(["", "。"])
        answers = {event: [subject] for event in events}
        companies = {bystander: (), subject: events}
        if draw.random() < 2 / 3 or any(name in host.text for name in companies) or set(events) & set(host.answers):
            yield Passage(text, answers, companies, frozenset(event for one in _REPORTS for event in one))
        else:
            yield Passage(f"{host.text}。{text}", {**host.answers, **answers}, {**(host.companies or {}), **companies})
