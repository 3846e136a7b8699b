"""The words that screening wants beside an answer."""

import pytest

from crossfoot import find_event_subjects
from crossfoot.events.cues import may_be_told_of, may_hold
from crossfoot.language.vocabulary import topic


@pytest.mark.parametrize(
    ("event", "told", "near_miss"),
    [
        ("评级调整", "将云岚科技评级下调至中性", "下调云岚科技目标价至18元，评级跑赢大市"),
        ("评级调整", "调降云岚科技主体评级", "将云岚科技评级从持有上调至增持"),
        ("业绩下滑", "云岚科技预计亏损两亿元", "云岚科技预计盈利两亿元，上年同期亏损"),
        ("业绩下滑", "云岚科技净利润下降三成", "云岚科技将下调产品售价"),
        ("公司股市异常", "云岚科技跌超12%", "云岚科技跌1.25%"),
        ("重组失败", "云岚科技终止收购", "云岚科技终止实施2021年限制性股票激励计划"),
        ("实控人股东变更", "云岚科技控股股东拟转让全部股份", "云岚科技控股股东增持"),
        ("涉嫌非法集资", "云岚科技集资两亿元", "云岚科技募集资金两亿元"),
        ("实控人股东变更", "云岚科技控制人变更", "云岚科技股东变更减持计划"),
        ("债务违约", "云岚科技深陷债务和经营危机", "确认云岚科技的长期发行人违约评级"),
        ("资产冻结", "云岚科技所持股份被轮候冻结", "云岚科技所持股份解除轮候冻结，账户解冻"),
        ("资金账户风险", "云岚科技被冻结两亿元", "云岚科技所持股份被司法冻结"),
        ("歇业停业", "云岚科技停产", "云岚科技停牌"),
        ("信批违规", "云岚科技未披露担保", "截至公告披露日，云岚科技经营正常"),
    ],
)
def test_the_words_of_an_event_are_not_those_of_its_near_miss(event, told, near_miss):
    assert may_hold(event, told) and not may_hold(event, near_miss)


def test_an_event_is_not_told_of_a_company_in_another_sentence():
    text = "云岚科技发布新品。松屿药业债券违约。"
    assert [may_be_told_of(name, "债务违约", text) for name in ("云岚科技", "松屿药业")] == [False, True]
    assert may_be_told_of("云岚科技", "债务违约", "云岚科技发布公告。该公司债券违约。")


@pytest.mark.parametrize(
    ("event", "told", "harmless"),
    [
        (
            "信批违规",
            "年报存在虚假记载",
            "董事会保证信息披露的内容真实、准确、完整，没有虚假记载、误导性陈述或重大遗漏",
        ),
        ("债务违约", "未能按期足额兑付到期票据", "票据到期，已悉数偿还"),
        ("债务违约", "被要求提前偿还未到期贷款", "提前偿还未到期贷款"),
        ("债务违约", "仍未偿还该笔借款", "已无未偿还的票据"),
        ("债务违约", "未足额兑付本息", "已足额兑付本息"),
        ("债务违约", "按期兑付了一期，但另一期到期未还", "按期兑付了一期"),
        ("债务违约", "被判支付借款本息及违约金", "提前解除租赁合同，需支付违约金"),
        ("债务违约", "逾期交房，且贷款逾期", "逾期交房"),
        ("债务违约", "触发交叉违约条款", "修改合同的违约条款"),
        ("债务违约", "已构成实质违约，将支付违约金", "违反约定，将支付违约金"),
        ("资产冻结", "股份解除冻结后再被冻结", "获准解除对所持股份的司法冻结"),
        ("债务展期", "债券展期一年", "员工持股计划展期一年"),
        ("债务重组", "被迫以债转股清偿债务", "实施市场化债转股"),
        ("评级调整", "展望由稳定调整为负面", "展望由负面调整为稳定"),
        ("涉嫌违法", "被警方立案", "的合同纠纷由法院立案受理"),
        ("资金紧张", "现金流枯竭", "现金流充裕"),
        ("涉嫌非法集资", "非法吸收存款", "非法收集个人信息"),
        ("交易违规", "董事短线交易", "股价短线拉升"),
        ("不能履职", "董事长出逃", "遭主力资金出逃"),
        ("不能履职", "董事长无法正常履职", "董事长正常履职"),
        ("实控人股东变更", "控股股东变更，不影响经营", "股权划转不会导致控股股东发生变化"),
        ("业绩下滑", "较上年业绩转为亏损", "上年业绩因商誉减值而亏损"),
    ],
)
def test_a_word_of_the_event_in_a_harmless_phrase_tells_nothing(event, told, harmless):
    assert may_hold(event, harmless)
    assert [may_be_told_of("云岚科技", event, f"云岚科技{words}。") for words in (told, harmless)] == [True, False]


def test_near_misses_and_roles_are_of_known_types():
    named = {event for role in topic("roles").values() for event in role.get("events", ())}
    assert named | set(topic("near_misses")) <= {"any", *topic("events")}
    assert set(topic("endings")) <= {"renewed", "unfinished", "earlier", *topic("events")}


@pytest.mark.parametrize(
    ("text", "events"),
    [
        ("云岚科技：“21云岚01”到期兑付存在重大不确定性", ["债务违约"]),
        ("云岚科技：本期债券兑付不存在不确定性。", []),
        ("云岚科技认为，部分城投债的兑付存在不确定性。", []),
        ("云岚科技宣布暂停支付所有境外债务本息。", ["债务违约"]),
        ("云岚科技被列入票交所持续逾期名单。", ["票据逾期"]),
        ("云岚科技拟调整“21云岚01”本息兑付安排。", ["债务展期"]),
        ("云岚科技已代松屿药业偿还银行贷款800万元。", ["担保代偿"]),
        ("云岚科技新增终本案件，未履行金额8000万元。", ["被执行"]),
        ("联合资信将云岚科技列入评级观察名单。", ["评级调整"]),
        ("联合资信将云岚科技列入评级观察名单，可能上调评级。", []),
    ],
)
def test_a_term_of_art_tells_of_its_event(text, events):
    assert [one.event for one in find_event_subjects(text) if one.text == "云岚科技"] == events
