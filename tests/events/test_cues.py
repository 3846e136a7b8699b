"""The words that screening wants beside an answer."""

import pytest

from crossfoot.events.cues import may_be_told_of, may_hold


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
