"""The source of a report, a bystander, and a result that is better on the whole."""

import re

import pytest

from crossfoot import find_event_subjects
from crossfoot.events.roles import is_a_bystander
from crossfoot.events.subject import EventSubject


def is_answered(text):
    return "云岚科技" in [subject.text for subject in find_event_subjects(text)]


def subject_in(text, event):
    start = text.index("云岚科技")
    return EventSubject("云岚科技", start, start + 4, event, 1)


@pytest.mark.parametrize(
    ("text", "is_source"),
    [
        ("云岚科技分析师将松屿药业评级下调至中性。", True),
        ("云岚科技的最新研究指出，手机出货量下降一成。", True),
        ("云岚科技(600001)发布研报，称松屿药业亏损。", True),
        ("【云岚科技：地产仍弱】云岚科技发表研究报告，称房企资金紧张。", True),
        ("云岚科技：净利润下降一成。", False),
        ("云岚科技发布报告，净利润下降一成。", False),
        ("云岚科技数据显示，其销量下降。云岚科技亏损两亿元。", False),
    ],
)
def test_the_source_of_a_report_gets_no_answer(text, is_source):
    assert is_answered(text) is not is_source


@pytest.mark.parametrize(
    ("text", "is_better"),
    [
        ("云岚科技营收同比下降3%；净利润26亿元，同比增长5%。", True),
        ("云岚科技净利润同比增长112%。扣非净利润同比减少25%。", True),
        ("云岚科技上半年亏损收窄三成。", True),
        ("云岚科技上半年净亏损同比收窄80%。", True),
        ("云岚科技预计净利润2.8亿元-2.9亿元，同比增长42%；扣非净利润同比下降30%。", True),
        ("云岚科技净利润大增，债券违约。", False),
        ("云岚科技营收同比增长27%，净利润同比降低21%。", False),
        ("云岚科技全年净利润增长9%，预计一季度亏损三千万元。", False),
        ("云岚科技销量下滑，松屿药业净利润大增。", False),
        ("云岚科技业绩快报：营收增长8%，毛利下滑。", False),
    ],
)
def test_a_fall_beside_a_better_profit_gets_no_answer(text, is_better):
    assert is_answered(text) is not is_better


@pytest.mark.parametrize(
    ("event", "text", "stands_by"),
    [
        ("资产冻结", "云岚科技向华辰市法院申请冻结松屿药业的存款。", True),
        ("资产冻结", "松屿药业向华辰市法院申请冻结云岚科技的存款。", False),
        ("担保代偿", "松屿药业对被告云岚科技的上述债务承担连带清偿责任。", True),
        ("担保代偿", "云岚科技对被告松屿药业的上述债务承担连带清偿责任。", False),
        ("担保代偿", "银行要求云岚科技归还借款，松屿药业承担连带责任。", True),
        ("债务展期", "云岚科技为小微企业办理贷款展期。", True),
        ("债务展期", "云岚科技为其两笔贷款办理展期。", False),
        ("债务违约", "松屿药业质押的云岚科技股票被违约处置。", True),
        ("债务违约", "云岚科技与松屿药业无业务往来，其违约没有影响。", True),
        ("资产冻结", "股东云岚科技先生来函。云岚科技所持股份被冻结。", True),
        ("涉嫌欺诈", "有人冒充松屿药业、云岚科技客服实施诈骗。", True),
        ("涉嫌欺诈", "云岚科技冒充松屿药业实施诈骗。", False),
        ("破产", "云岚科技：因主要客户破产，需计提坏账。", True),
        ("破产", "云岚科技因主要客户破产，公司也被申请重整。", False),
        ("破产", "云岚科技向华辰市法院申请破产。", False),
        ("破产", "松屿药业被云岚科技(600001)申请破产。", True),
        ("破产", "云岚科技子公司参与松屿药业破产重整。", True),
        ("票据逾期", "云岚科技发布公告。公司持有的松屿药业商票已逾期。", True),
        ("票据逾期", "松屿药业发布公告。公司持有的云岚科技商票已逾期。", False),
        ("债务违约", "云岚科技存在大量应收账款逾期。", True),
        ("债务违约", "云岚科技：购买的信托产品未能按期兑付。", True),
        ("资金紧张", "云岚科技向松屿药业提供借款，缓解其资金压力。", True),
        ("债务违约", "云岚科技存在大量应收账款逾期，银行贷款也已逾期。", False),
        ("债务违约", "松屿药业拖欠云岚科技货款。云岚科技的债券随后违约。", False),
        ("实控人股东变更", "松屿药业控股股东变更为云岚科技。云岚科技取得控制权。", True),
        ("实控人股东变更", "云岚科技控股股东变更为松屿药业。", False),
        ("实控人股东变更", "云岚科技控股股东变更为云岚科技集团。", False),
        ("实控人股东变更", "云岚科技将成为松屿药业的控股股东。", True),
        ("实控人股东变更", "松屿药业入主云岚科技成为控股股东。", False),
        ("涉嫌违法", "云岚科技的保荐人松屿药业被立案调查。", True),
        ("涉嫌违法", "松屿药业的保荐人云岚科技被立案调查。", False),
        ("涉嫌违法", "松屿药业因侵权被云岚科技起诉。", True),
        ("业绩下滑", "云岚科技：下调松屿药业目标价，因其利润下滑。", True),
        ("业绩下滑", "★云岚科技：下调全年预测，利润下滑。", False),
    ],
)
def test_a_part_in_the_event_of_another(event, text, stands_by):
    companies = [name.span() for name in re.finditer("云岚科技(?:集团)?|松屿药业", text)]
    assert is_a_bystander(subject_in(text, event), text, companies) is stands_by


@pytest.mark.parametrize(
    ("text", "others", "stands_by"),
    [
        ("云岚科技实控人张明因涉嫌行贿被立案调查。", ["高管负面"], True),
        ("云岚科技实控人张明因涉嫌行贿被立案调查。", [], False),
        ("云岚科技及实控人张明因涉嫌行贿被立案调查。", ["高管负面"], False),
        ("云岚科技董事长因涉嫌行贿被刑拘，公司也被立案。", ["高管负面"], False),
    ],
)
def test_the_crime_of_an_owner_is_told_as_an_executives_and_not_as_the_companys(text, others, stands_by):
    answers = [subject_in(text, event) for event in others]
    assert is_a_bystander(subject_in(text, "涉嫌违法"), text, [(0, 4)], answers) is stands_by
