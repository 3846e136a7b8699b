"""Tables that are right though a sum seems to fail, and mistakes that must be one finding."""

import pytest

SOUND = {
    "a holding with no cost": """
        | | Cost | Gains | Losses | Fair value |
        |---|---|---|---|---|
        | Listed shares | | | | 7,318 |
        | Bonds | 84,216 | 1,937 | (652) | 85,501 |
        | Bills | 31,774 | 146 | (38) | 31,882 |
        | Total | 115,990 | 2,083 | (690) | 124,701 |
    """,
    "marks in place of figures": """
        | | Current | Late | In default | Total |
        |---|---|---|---|---|
        | Farms | 41,382 | 617 | 238 | 42,237 |
        | Shops | 18,905 | 342 | 119 | 19,366 |
        | Mills | 27,451 | 583 | 164 | 28,198 |
        | Councils | (a) | 71 | 46 | 9,352 |
    """,
    "a rate beside amounts that add": """
        | | North | South | Total |
        |---|---|---|---|
        | Loans | 61,384 | 23,917 | 85,301 |
        | Deposits | 74,209 | 31,556 | 105,765 |
        | Overdrafts | 5,873 | 2,164 | 8,037 |
        | % of loans in arrears | 0.14% | 0.73% | 0.27% |
    """,
    "net values with no movements": """
        | 项目 | 期初余额 | 本期增加 | 本期减少 | 期末余额 |
        |---|---|---|---|---|
        | 原值 | 8,412.37 | 1,265.18 | 317.42 | 9,360.13 |
        | 累计折旧 | 2,174.55 | 683.29 | 121.76 | 2,736.08 |
        | 减值准备 | 315.64 | 72.31 | 18.47 | 369.48 |
        | 账面价值 | 5,922.18 | - | - | 6,254.57 |
    """,
    "a director with two posts": """
        | 姓名 | 职务 | 持股数 |
        |---|---|---|
        | 甲某 | 董事长 | 731,250 |
        | 甲某 | 总经理 | 731,250 |
        | 乙某 | 董事 | 48,617 |
        | 丙某 | 监事 | 12,384 |
        | 合计 | | 792,251 |
    """,
    "shares of the grand total": """
        | 项目 | 1年以内 金额 | 1年以内 占比 | 1年以上 金额 | 1年以上 占比 | 合计 金额 | 合计 占比 |
        |---|---|---|---|---|---|---|
        | 借款 | 21,374.18 | 26.72 | 13,905.42 | 17.38 | 35,279.60 | 44.10 |
        | 债券 | 9,618.35 | 12.02 | 24,117.09 | 30.15 | 33,735.44 | 42.17 |
        | 租赁 | 4,251.77 | 5.31 | 6,733.19 | 8.42 | 10,984.96 | 13.73 |
        | 合计 | 35,244.30 | 44.06 | 44,755.70 | 55.94 | 80,000.00 | 100.00 |
    """,
    "a half year beside whole years": """
        | 年度 | 产量 | 同比增幅 |
        |---|---|---|
        | 2024年上半年 | 412.60 | 9.35% |
        | 2023年 | 781.34 | 12.61% |
        | 2022年 | 693.85 | 18.27% |
        | 2021年 | 586.67 | 21.43% |
        | 2020年 | 483.13 | 6.18% |
    """,
    "total profit that once equals operating profit": """
        | 项目 | 2021年 | 2022年 | 2023年 |
        |---|---|---|---|
        | 营业利润 | 47,183 | 52,648 | 61,327 |
        | 利润总额 | 47,183 | 52,641 | 61,194 |
    """,
}


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_table_has_no_conflict(flagged, name):
    assert flagged(SOUND[name]) == []


def test_a_slip_is_still_caught_beside_a_holding_with_no_cost(flagged):
    assert flagged(SOUND["a holding with no cost"].replace("85,501", "85,051")) == [("85,051", "85,501")]


def test_a_row_and_its_total_with_one_gap_are_one_finding(flagged):
    table = """
        | 项目 | 1年以内 | 1至2年 | 2年以上 | 合计 |
        |---|---|---|---|---|
        | 借款 | 3,184.27 | 1,562.91 | 847.33 | 5,594.51 |
        | 债券 | 2,731.46 | 918.05 | 4,126.78 | 7,776.29 |
        | 应付款 | 1,093.52 | 274.16 | 58.47 | 1,426.15 |
        | 租赁 | 416.38 | 382.74 | 905.61 | 1,742.10 |
        | 合计 | 7,425.63 | 3,137.86 | 5,938.19 | 16,539.05 |
    """
    assert len(flagged(table)) == 1


def test_a_statement_that_leaves_out_a_row(flagged):
    statement = """
        ## 合并利润表

        | 项目 | 2023年度 | 2022年度 | 2021年度 | 2020年度 |
        |---|---|---|---|---|
        | 一、营业收入 | 9,418.27 | 8,731.55 | 7,962.14 | 7,105.83 |
        | 减：营业成本 | 6,273.41 | 5,914.28 | 5,388.67 | 4,871.39 |
        | 管理费用 | 812.66 | 774.13 | 703.52 | 655.18 |
        | 财务费用 | 341.09 | 318.72 | 296.45 | 271.94 |
        | 二、营业利润 | 1,991.11 | 1,581.05 | 1,486.31 | 1,307.32 |
    """
    assert flagged(statement) == [("1,581.05", "1,724.42")]


def test_a_change_column_that_is_mostly_wrong(flagged):
    table = """
        | 项目 | 2023年度 | 2022年度 | 变动比例（%） |
        |---|---|---|---|
        | 销售额 | 7,418.27 | 6,231.55 | 21.37 |
        | 销量 | 2,273.41 | 1,914.28 | 11.52 |
        | 产量 | 2,812.66 | 2,174.13 | 29.37 |
        | 耗用量 | 5,341.09 | 4,818.72 | 16.29 |
        | 采购量 | 5,907.35 | 5,126.84 | 8.61 |
    """
    assert len(flagged(table)) == 1


def test_growth_rates_are_not_added_though_another_years_happen_to_add(flagged):
    filing = """
        | (In millions) | 2023 | Increase/(decrease) | 2022 | Increase/(decrease) | 2021 |
        |---|---|---|---|---|---|
        | Revenues | 8,562 | 3% | 8,273 | (15%) | 9,785 |
        | Operating costs | 5,927 | (2) | 6,066 | 14 | 5,316 |
        | Operating income | 2,635 | 19 | 2,207 | (51) | 4,469 |
        | Interest expense | 329 | (15) | 388 | 5 | 371 |
        | Income before income taxes | 2,306 | 27 | 1,819 | (56) | 4,098 |
        | Provision for income taxes | 531 | 16 | 458 | 12 | 409 |
        | Net income | 1,775 | 30% | 1,361 | (63%) | 3,689 |
    """
    assert flagged(filing) == []
