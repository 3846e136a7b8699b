"""A figure of the prose that misses its rows for an innocent reason, and the words in which a miss is told."""

import pytest

QUARTER = """
    # Harbor Valve Inc. Form 10-Q for the quarter ended June 30, 2024

    ## Results of operations

    (in thousands)

    | | Three months ended June 30, 2024 | Three months ended June 30, 2023 \
| Six months ended June 30, 2024 | Six months ended June 30, 2023 |
    |---|---|---|---|---|
    | Net sales | 41,240 | 38,062 | 83,917 | 74,385 |
    | Research and development | 1,240 | 1,062 | 2,649 | 2,151 |
    | Interest expense | 812 | 745 | 1,617 | 1,533 |

    {}
"""


@pytest.mark.parametrize(
    ("sentence", "rounded", "wrong", "right"),
    [
        (
            "Research and development was $1.2 million and $1.1 million for the three months ended June 30, 2024 and "
            "2023, respectively, an increase of {}.",
            "9%",
            "27%",
            "17%",
        ),
        (
            "Research and development increased $0.4 million, or {}, to $2.6 million for the six months ended "
            "June 30, 2024.",
            "18%",
            "33%",
            "23%",
        ),
    ],
)
def test_a_growth_that_was_worked_from_rounded_amounts(flagged, sentence, rounded, wrong, right):
    assert flagged(QUARTER.format(sentence.format(rounded))) == []
    assert flagged(QUARTER.format(sentence.format(wrong))) == [(wrong, right)]


@pytest.mark.parametrize(
    "sentence",
    [
        "For the six months ended June 30, 2024, net sales were $83.9 million, compared with {} in 2023.",
        "For the six months ended June 30, net sales were $83.9 million in 2024 and {} in 2023.",
    ],
)
def test_a_bare_year_is_the_part_of_it_that_was_named_before(check_markdown, flagged, sentence):
    ticked = check_markdown(QUARTER.format(sentence.format("$74.4 million"))).agreements
    assert "$74.4 million" in [found.subject.text for found in ticked]
    assert flagged(QUARTER.format(sentence.format("$38.1 million"))) == [("$38.1 million", "$74.4 million")]


def test_a_bare_year_that_is_not_compared_may_be_the_whole_year(flagged):
    sentence = "Net sales were $83.9 million for the six months ended June 30, 2024 and $151.2 million in 2023."
    assert flagged(QUARTER.format(sentence)) == []


IN_YUAN = """
    # 云岚股份有限公司2023年年度报告

    单位：元

    | 项目 | 2023年末 | 2022年末 |
    |---|---|---|
    | 货币资金 | 8,412.37 | 7,265.18 |
    | 应收账款 | 2,174.55 | 1,683.29 |
    | 存货 | 638.00 | 972.31 |

    2023年末，公司存货为{}。
"""


def test_a_table_that_is_headed_with_too_small_a_unit(check_markdown):
    [found] = check_markdown(IN_YUAN.format("638万元")).conflicts
    assert found.expected == "638元" and "单位有误" in found.message


def test_an_amount_is_never_corrected_to_nought(flagged):
    assert flagged(IN_YUAN.format("683万元")) == [("683万元", "0.064万元")]


RECEIVABLES = """
    # 云岚股份有限公司2023年年度报告

    ## 资产分析

    单位：万元

    | 项目 | 2023年末 | 2022年末 | 2021年末 |
    |---|---|---|---|
    | 货币资金 | 31,482.57 | 27,305.19 | 22,916.44 |
    | 应收账款 | 18,271.36 | 16,940.82 | 14,873.05 |
    | 流动资产合计 | 49,753.93 | 44,246.01 | 37,789.49 |

    2021-2023年末，应收账款占流动资产的比例分别为39.36%、38.29%和{}。

    ## 减值准备

    单位：万元

    | 项目 | 2023年末 | 2022年末 | 2021年末 |
    |---|---|---|---|
    | 坏账准备 | 1,214.77 | 982.40 | 871.63 |
    | 存货跌价准备 | 214.08 | 190.35 | 166.12 |
"""


def test_a_share_of_the_balance_before_its_provision_is_only_a_doubt(flagged):
    assert flagged(RECEIVABLES.format("39.71%")) == [("39.71%", "36.72%")]
    assert flagged(RECEIVABLES.format("39.17%")) == []
    assert flagged(RECEIVABLES.format("39.17%"), verdict="doubtful") == [("39.17%", "36.72%")]


INVESTING = """
    # Quillon Valves, Inc. Annual Report 2023

    (In millions)

    | | 2023 | 2022 |
    |---|---|---|
    | Cash flows from investing activities: | | |
    | Capital expenditures | (412.6) | (388.1) |
    | Capitalized software | (31.7) | (24.9) |
    | Acquisitions | (86.2) | (12.4) |

    Capital expenditures were ${} million in 2023.
"""


@pytest.mark.parametrize(("amount", "verdict"), [("444.3", "doubtful"), ("451.9", "conflicts")])
def test_an_amount_that_is_its_row_and_the_next_is_only_a_doubt(check_markdown, amount, verdict):
    found = check_markdown(INVESTING.format(amount)).checks
    assert [one.verdict for one in found if amount in one.subject.text] == [verdict]
