import pytest

TABLE = """
    ## 资产分析

    单位：万元

    | 项目 | 2023年末 | 2022年末 | 2021年末 |
    |---|---|---|---|
    | 货币资金 | 31,482.57 | 27,305.19 | 22,916.44 |
    | 存货 | 58,271.36 | 61,940.82 | 49,873.05 |
    | 合计 | 89,753.93 | 89,246.01 | 72,789.49 |

"""

# The rule, its verdict, the text, and the right and the wrong words for its blank.
CASES = [
    ("malformed-figure", "conflicts", "2023年，公司净利润为{}万元。", "-238.98", "-238,98"),
    ("malformed-figure", "conflicts", "2023年，公司净利润为{}万元。", "123,456.00", "1,23,456.00"),
    ("malformed-figure", "conflicts", "2023年，公司毛利率为22.78{}。", "%", "%%"),
    ("series-unit", "conflicts", "2021-2023年，公司收入分别为1,204.31万元、1,352.86{}和1,417.09万元。", "万元", "亿元"),
    (
        "period-count",
        "conflicts",
        "{}，公司收入分别为1,204.31万元、1,352.86万元和1,417.09万元。",
        "2021-2023年",
        "2020-2023年",
    ),
    ("impossible-date", "conflicts", "截至2023年6月{}日，公司经营正常。", "30", "31"),
    (
        "listed-parts",
        "conflicts",
        "公司借款合计5,840.25万元，其中短期借款2,315.10万元，长期借款{}万元。",
        "3,525.15",
        "3,552.15",
    ),
    (
        "stated-balance",
        "conflicts",
        "2023年末，该公司总资产8,412.56万元，总负债5,207.31万元，所有者权益{}万元。",
        "3,205.25",
        "3,250.25",
    ),
    ("shareholdings", "conflicts", "该公司的股权结构为：甲持股45.50%，乙持股30.25%，丙持股{}。", "24.25%", "25.24%"),
    (
        "trend",
        "conflicts",
        "2021-2023年，公司收入分别为1,204.31万元、{}万元和1,417.09万元，逐年上升。",
        "1,352.86",
        "1,152.86",
    ),
    ("direction", "conflicts", "公司毛利率由2022年的25.31%{}至2023年的22.48%。", "下降", "上升"),
    ("capital-numerals", "conflicts", "借款金额为人民币壹亿零伍佰万元整（{}元）。", "105,000,000", "150,000,000"),
    ("movement", "conflicts", TABLE + "    2023年末，公司存货较2022年末有所{}。", "下降", "增加"),
    ("largest", "doubtful", TABLE + "    {}是公司流动资产中最大的组成部分。", "存货", "货币资金"),
    (
        "reference",
        "doubtful",
        "## Note 1. Policies\n\n## Note 2. Debt\n\n## Note 3. Taxes\n\nSee Note {} for more.",
        "2",
        "12",
    ),
    ("reference", "doubtful", "图表6-1：资产情况\n\n图表6-2：负债情况\n\n图表6-{}：收入情况", "3", "2"),
    (
        "prose-prose",
        "conflicts",
        "2021-2023年末，发行人存货分别为4,987.05万元、6,194.82万元和5,827.36万元。\n\n"
        "2021-2023年末，发行人存货分别为4,987.05万元、{}万元和5,827.36万元。",
        "6,194.82",
        "6,914.82",
    ),
    (
        "maturity",
        "conflicts",
        "| 债券 | 发行日期 | 到期日期 | 期限（年） |\n|---|---|---|---|\n| 甲债 | 2021-03-15 | 2024-03-15 | 3 |\n"
        "| 乙债 | 2022-07-08 | {}-07-08 | 5 |\n| 丙债 | 2023-01-20 | 2026-01-20 | 3 |",
        "2027",
        "2022",
    ),
]


@pytest.mark.parametrize(("rule", "verdict", "text", "right", "wrong"), CASES)
def test_the_wrong_words_are_raised_and_the_right_ones_are_not(check_markdown, rule, verdict, text, right, wrong):
    def raised(words):
        findings = check_markdown(text.format(words)).checks
        return [(found.rule, found.verdict) for found in findings if found.verdict in ("conflicts", "doubtful")]

    assert raised(right) == []
    assert raised(wrong) == [(rule, verdict)]


def test_a_margin_that_is_listed_with_amounts_is_in_no_wrong_unit(flagged):
    figures = "were $31.4 million, $33.9 million and 18.2%, respectively."
    assert flagged(f"Profit, adjusted profit and adjusted margin {figures}") == []
    assert flagged(f"Profits in 2021, 2022 and 2023 {figures}") == [("18.2%", "$18.2 million")]


def test_one_backward_range_in_several_rows_is_one_finding(flagged):
    table = """
        截至2024年末，公司抵押物如下：

        | 抵押物 | 2024年末账面价值 | 期限 |
        |---|---|---|
        | 办公楼 | 3,982.13 | 2024/11/22-2023/11/18 |
        | 仓库 | 2,798.47 | 2024/11/22-2023/11/18 |
    """
    assert flagged(table) == [("2023/11/18", None)]
