"""The source of a report, and a result that is better on the whole."""

import re

import pytest

from crossfoot.events.roles import is_a_better_result, is_the_source
from crossfoot.events.subject import EventSubject


def subject_in(text, event="业绩下滑"):
    start = text.index("云岚科技")
    return EventSubject("云岚科技", start, start + 4, event, 1)


@pytest.mark.parametrize(
    ("text", "is_source"),
    [
        ("云岚科技分析师将松屿药业评级下调至中性。", True),
        ("云岚科技的最新研究指出，手机出货量下降一成。", True),
        ("云岚科技(600001)发布研报，称松屿药业亏损。", True),
        ("云岚科技发布报告，净利润下降一成。", False),
        ("云岚科技数据显示，其销量下降。云岚科技亏损两亿元。", False),
    ],
)
def test_the_source_of_a_report(text, is_source):
    assert is_the_source(subject_in(text), text) is is_source


@pytest.mark.parametrize(
    ("text", "is_better"),
    [
        ("云岚科技营收同比下降3%；净利润26亿元，同比增长5%。", True),
        ("云岚科技净利润同比增长112%。扣非净利润同比减少25%。", True),
        ("云岚科技上半年亏损收窄三成。", True),
        ("云岚科技营收同比增长27%，净利润同比降低21%。", False),
        ("云岚科技全年净利润增长9%，预计一季度亏损三千万元。", False),
        ("云岚科技销量下滑，松屿药业净利润大增。", False),
        ("云岚科技业绩快报：营收增长8%，毛利下滑。", False),
    ],
)
def test_a_fall_beside_a_better_profit(text, is_better):
    companies = [name.span() for name in re.finditer("云岚科技|松屿药业", text)]
    assert is_a_better_result(subject_in(text), text, companies) is is_better


def test_a_better_profit_outweighs_no_other_event():
    text = "云岚科技净利润大增，债券违约。"
    assert not is_a_better_result(subject_in(text, "债务违约"), text, [(0, 4)])
