"""A sum that fails is no mistake where the table, or the words round it, explain the gap."""

import pytest

SALES = """
    ## 销售情况

    {}

    | 项目 | 2023年度 | 2022年度 |
    |---|---|---|
    | 阀门 | 8,412.37 | 7,265.18 |
    | 水泵 | 2,174.55 | 1,683.29 |
    | 管件 | 1,315.64 | 972.31 |
    | 合计 | 12,731.09 | 10,488.25 |
"""


@pytest.mark.parametrize(("lead", "conflicts"), [("下表仅列示三类产品。", False), ("各类产品的收入见下表。", True)])
def test_a_list_that_is_said_to_be_partial(flagged, lead, conflicts):
    assert bool(flagged(SALES.format(lead))) is conflicts


def test_dashes_that_were_read_as_ones(flagged):
    table = """
        | 项目 | 2023年末 | 2022年末 | 2021年末 |
        |---|---|---|---|
        | 原材料 | 8,412.37 | 7,265.18 | 6,118.40 |
        | 在产品 | 2,174.55 | 1 | 1,377.92 |
        | 库存商品 | 1,315.64 | 972.31 | 841.16 |
        | 合计 | 11,902.56 | 8,237.49 | 8,337.48 |
    """
    assert flagged(table) == []


def test_the_parents_share_is_not_the_whole_profit(flagged):
    table = """
        | 项目 | 2023年度 | 2022年度 | 2021年度 |
        |---|---|---|---|
        | 归属于母公司股东的净利润 | 8,412.37 | 7,265.18 | 6,118.40 |
        | 终止经营损益 | 174.55 | 283.61 | 377.92 |
        | 净利润 | 8,902.13 | 7,548.79 | 6,496.32 |
    """
    assert flagged(table) == []


def test_whole_percentages_that_add_up_by_chance(flagged):
    table = """
        | | 2023 | 2022 | 2021 | 2020 |
        |---|---|---|---|---|
        | Volume | 14% | 23% | 31% | 17% |
        | Price | 12% | 15% | 16% | 21% |
        | Mix | 21% | 13% | 11% | 14% |
        | Total | 47% | 51% | 58% | 55% |
    """
    assert flagged(table) == []


@pytest.mark.parametrize(("currency", "conflicts"), [("美元", 0), ("人民币", 1)])
def test_a_row_in_another_currency(flagged, currency, conflicts):
    table = f"""
        | 客户 | 币种 | 数量 | 单价 | 金额 |
        |---|---|---|---|---|
        | 云岚 | 人民币 | 412.37 | 3.18 | 1,311.34 |
        | 松屿 | 人民币 | 174.55 | 5.29 | 923.37 |
        | 澄川 | 人民币 | 315.64 | 2.31 | 729.13 |
        | 望舒 | 人民币 | 628.41 | 4.72 | 2,966.10 |
        | 岫白 | {currency} | 137.96 | 3.68 | 3,614.82 |
    """
    assert len(flagged(table)) == conflicts


def test_an_account_that_is_printed_under_two_names(flagged):
    table = """
        | 项目 | 2023年末 | 2022年末 | 2021年末 |
        |---|---|---|---|
        | 固定资产(合计) | 8,412.37 | 7,265.18 | 6,118.40 |
        | 固定资产 | - | 7,265.18 | - |
        | 无形资产 | 1,315.64 | 972.31 | 841.16 |
        | 在建工程(合计) | 2,174.55 | 1,683.29 | 1,377.92 |
        | 在建工程 | - | 1,683.29 | - |
        | 非流动资产合计 | 11,902.56 | {} | 8,337.48 |
    """
    assert flagged(table.format("9,920.78")) == []


def test_a_cell_that_is_nothing_like_its_arithmetic_was_more_likely_misread(flagged):
    table = """
        | 项目 | 2023年度 | 2022年度 | 2021年度 |
        |---|---|---|---|
        | 存款利息 | 841,237 | 726,518 | 611,840 |
        | 债券利息 | 217,455 | 168,329 | 137,792 |
        | 其他 | 131,564 | 97,231 | 84,116 |
        | 合计 | 1,190,256 | 992,078 | 2.69 |
    """
    assert flagged(table) == []
    assert flagged(table, verdict="doubtful") == [("2.69", "833,748.00")]


def test_a_share_of_nought_does_not_make_other_shares_agree(check_markdown):
    table = """
        | 账龄 | 金额 | 比例 | 坏账准备 |
        |---|---|---|---|
        | 1年以内 | 6,418.52 | 95.81% | 320.93 |
        | 1至2年 | 280.27 | 4.19% | 56.05 |
        | 3年以上 | 0.17 | 0 | 0.17 |
        | 合计 | 6,698.96 | 100% | 377.15 |
    """
    assert check_markdown(table).conflicts == []


@pytest.mark.parametrize(("label", "conflicts"), [("不良贷款及不良贷款率", False), ("可疑类", True)])
def test_a_row_with_a_rate_of_its_own_among_shares(flagged, label, conflicts):
    table = f"""
        | 项目 | 金额 | 占比 |
        |---|---|---|
        | 正常类 | 2,841,237 | 31.62 |
        | 关注类 | 617,455 | 6.87 |
        | 次级类 | 431,564 | 4.80 |
        | 损失类 | 512,906 | 5.71 |
        | {label} | 331,750 | 3.96 |
    """
    assert bool(flagged(table)) is conflicts
