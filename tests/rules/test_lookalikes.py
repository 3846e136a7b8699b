"""Tables and words that look wrong and are right, each beside the mistake that must still be caught."""

import pytest

QUOTIENT = """
    | 项目 | 2025年末 | 2024年末 | 2023年末 | 合计 |
    |---|---|---|---|---|
    | 应收账款账面价值 | 4,612.40 | 4,385.27 | 5,114.62 | 14,112.29 |
    | 应付账款账面价值 | 7,218.35 | 5,127.48 | 3,742.19 | 16,088.02 |
    | 应收账款/应付账款 | 0.64 | 0.86 | 1.37 | 0.88 |
"""
TURNOVER = """
    | 项目 | 新建项目 | 现有业务 |
    |---|---|---|
    | 流动资产 | 23,174.52 | 40,318.67 |
    | 营运资金需求 | 12,946.18 | 17,253.41 |
    | 销售收入 | 61,837.25 | {} |
    | 销售收入/营运资金 | 4.78 | 3.69 |
"""
SOUND = {
    "a row that divides two others": QUOTIENT,
    "a weighted mean of rates beside a simple mean of amounts": """
        | 公司 | 2025年末 坏账 | 2025年末 计提比例 | 2024年末 坏账 | 2024年末 计提比例 |
        |---|---|---|---|---|
        | 松屿阀门 | 2,143.36 | 5.73% | 1,413.08 | 6.10% |
        | 澄川泵业 | 813.52 | 7.23% | 761.84 | 6.86% |
        | 云栈机电 | 426.61 | 1.11% | 436.64 | 1.29% |
        | 平均 | 1,127.83 | 4.39% | 870.52 | 4.05% |
    """,
    "an interim ratio brought to a year": """
        | 项目 | 2025年1-6月 | 2024年度 | 2023年度 | 2022年度 | 2021年度 |
        |---|---|---|---|---|---|
        | 利息收入 | 1,684.37 | 3,917.52 | 3,641.08 | 2,853.46 | 2,417.93 |
        | 存款余额 | 104,938.25 | 98,216.47 | 92,473.81 | 79,354.12 | 71,628.35 |
        | 年利率 | 3.21% | 3.99% | 3.94% | 3.60% | 3.38% |
    """,
    "earnings per share on shares issued late in the year": """
        | 项目 | 2023年度 | 2024年度 | 2025年度 发行前 | 2025年度 发行后 |
        |---|---|---|---|---|
        | 总股本（万股） | 11,350.00 | 11,350.00 | 11,350.00 | 15,170.00 |
        | 净利润（万元） | 21,846.37 | 24,513.82 | 27,135.49 | 27,135.49 |
        | 基本每股收益（元） | 1.925 | 2.160 | 2.391 | 2.264 |
    """,
    "a value that is struck afresh at each date": """
        | | Options | Aggregate intrinsic value |
        |---|---|---|
        | Outstanding at December 31, 2024 | 1,846,215 | 3,174 |
        | Granted | 412,730 | 218 |
        | Exercised | (183,417) | (946) |
        | Forfeited | (37,164) | (55) |
        | Outstanding at December 31, 2025 | 2,038,364 | 6,917 |
    """,
    "a half year's growth on the year before, annualised": """
        | 项目 | 2025年1-6月 | 2024年度 | 变化率 |
        |---|---|---|---|
        | 预付账款 | 463.58 | 835.71 | -44.53% |
        | 存货 | 16,946.91 | 15,612.09 | 8.55% |
        | 应收账款 | 7,318.44 | 6,125.37 | 19.48% |
        | 应付账款 | 3,271.65 | 2,918.06 | 12.12% |
        | 营业成本 | 4,782.48 | 8,316.45 | 15.01% |
    """,
    "a mean that counts dashes": """
        | 公司 | 跌价准备 | 存货余额 | 占比 |
        |---|---|---|---|
        | 松屿阀门 | 531.52 | 121,714.89 | 0.44% |
        | 澄川泵业 | 8,940.90 | 129,312.30 | 6.91% |
        | 云栈机电 | - | 34,521.24 | - |
        | 岚溪传动 | 2,173.09 | 65,917.49 | 3.30% |
        | 青屏轴承 | 791.32 | 40,957.59 | 1.93% |
        | 平均 | 2,487.37 | 78,484.70 | 2.52% |
    """,
    "an average price beside another year's quantity": """
        | | Shares 2025 | Shares 2024 | Average price 2025 | Average price 2024 |
        |---|---|---|---|---|
        | First quarter | 5,712,604 | - | 251.74 | - |
        | Second quarter | 6,131,552 | 493,327 | 204.06 | 226.91 |
        | Total | 11,844,156 | 493,327 | 227.06 | 226.91 |
    """,
    "net assets that once equal total assets": """
        | 项目 | 2024年末 | 2025年末 |
        |---|---|---|
        | 总资产（万元） | 617.46 | 617.45 |
        | 净资产（万元） | 617.40 | 617.45 |
    """,
    "years that date another figure": """
        2023年-2025年，公司销售费用有所下降，主要系公司分别于2023和2024年度计提了136.52万元和81.27万元的股份支付，\
剔除股份支付后，公司销售费用分别为392.18万元、474.51万元和505.36万元。
    """,
    "words that close the comments on the table above": """
        ## Results

        | Wireless (in millions) | 2025 | 2024 |
        |---|---|---|
        | Operating income | 6,613 | 6,048 |

        {}

        Operating income increased in 2025.

        | Wireline (in millions) | 2025 | 2024 |
        |---|---|---|
        | Operating income | 396 | 490 |
    """.format("\n\n        ".join(["Demand held up."] * 15)),
}


@pytest.mark.parametrize("name", SOUND)
def test_what_is_right_is_not_raised(check_markdown, name):
    result = check_markdown(SOUND[name])
    assert [one.subject.text for one in (*result.conflicts, *result.doubts)] == []


def test_a_label_that_names_its_operands_is_held_to_them(flagged):
    assert flagged(TURNOVER.format("63,714.83")) == []
    assert flagged(TURNOVER.format("73,714.83")) == [("73,714.83", "63,714.83")]


def test_a_stray_subtotal_does_not_hide_a_wrong_total(flagged):
    table = """
        | 项目 | 2025年度 | 2024年度 | 2023年度 |
        |---|---|---|---|
        | 运输 | 21,384.72 | 19,516.43 | 12,871.85 |
        | 酒店 | 7,946.91 | 7,528.36 | 6,834.77 |
        | 场馆 | 19,713.58 | 14,062.39 | 11,452.56 |
        | 其他小计 | 1,174.63 | 963.08 | 31,159.18 |
        | 营业成本合计 | 49,045.21 | 41,107.18 | 11,452.56 |
    """
    assert ("11,452.56", "31,159.18") in flagged(table)


def test_a_slip_in_earnings_per_share_is_still_caught(flagged):
    table = """
        | | 2025 | 2024 | 2023 |
        |---|---|---|---|
        | Net income | 584,417 | 501,236 | 400,182 |
        | Net income per share: | | | |
        | Basic | 13.17 | 11.31 | 9.35 |
        | Shares used: | | | |
        | Basic | 44,365 | 44,308 | 44,229 |
    """
    assert flagged(table) == [("9.35", "9.05")]
