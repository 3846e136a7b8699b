"""What a sure match may overrule, and the equal digits that are no reason for a tick."""

import pytest

ASSETS = """
    # 沅湾水务股份有限公司2023年年度报告

    ## 固定资产

    单位：万元

    | 项目 | 2023年末 | 2022年末 |
    |---|---|---|
    | 固定资产原值 | 9,612.45 | 10,874.38 |
    | 累计折旧 | 5,217.67 | 5,106.14 |
    | 固定资产净值 | 4,394.78 | 5,768.24 |

    {}
"""
PROFIT = """
    # 沅湾水务股份有限公司2023年年度报告

    ## 经营成果

    {caption}

    单位：万元

    | 项目 | 2023年度 | 2022年度 |
    |---|---|---|
    | 营业收入 | 48,163.52 | 41,207.36 |
    | 营业成本 | 31,574.18 | 26,318.47 |
    | 净利润 | 6,412.37 | 5,127.84 |

    {sentence}
"""


@pytest.fixture
def verdict(check_markdown):
    def of(text, figure):
        [found] = [one for one in check_markdown(text).checks if figure in one.subject.text and not one.subject.cell]
        return found.verdict.value

    return of


@pytest.mark.parametrize(("fall", "expected"), [("1,261.93", "agrees"), ("1,373.46", "conflicts")])
def test_the_digits_of_another_row_than_the_one_named_get_no_tick(verdict, fall, expected):
    assert verdict(ASSETS.format(f"2023年末，公司固定资产原值比2022年末减少了{fall}万元。"), fall) == expected


def test_revenue_is_never_ticked_against_its_cost(verdict):
    text = PROFIT.format(caption="", sentence="2023年度，公司实现销售收入31,574.18万元。")
    assert verdict(text, "31,574.18") != "agrees"


def test_a_caption_puts_its_statement_on_the_basis_that_a_sentence_names(verdict):
    sentence = "2023年度，剔除松屿阀门后的营业收入为48,613.52万元，净利润为6,142.37万元。"
    text = PROFIT.format(caption="剔除松屿阀门后的利润表", sentence=sentence)
    assert verdict(text, "48,613.52") == verdict(text, "6,142.37") == "conflicts"


def test_a_bound_that_only_picks_shareholders_out_is_not_ticked(verdict):
    text = """
        ## 持股5%以上的股东

        | 股东名称 | 持股比例 |
        |---|---|
        | 松屿投资有限公司 | 6.12% |
    """
    assert verdict(text, "5%") == "unchecked"


def test_equal_digits_in_a_row_of_another_name_are_no_tick(verdict):
    text = """
        ## 税金

        单位：万元

        | 项目 | 2023年度 |
        |---|---|
        | 印花税 | 46.28 |
        | 房产税 | 17.54 |

        设备的价格为46.28万元。
    """
    assert verdict(text, "46.28") == "unchecked"


def test_two_figures_that_we_cannot_tell_apart_are_no_conflict(verdict):
    text = """
        # Quillon Valves, Inc. annual report for 2023

        | (in millions) | 2023 | 2022 |
        |---|---|---|
        | Goodwill | $3,164 | $3,052 |
        | Other intangible assets, net | 1,742 | 1,816 |

        As of December 31, 2023, other intangible assets, net were $1,724 million and $1,742 million, respectively.
    """
    assert verdict(text, "1,724") == "doubtful"


def test_a_share_of_an_adjusted_whole_is_not_faulted_by_the_plain_one(verdict):
    text = """
        # Quillon Valves, Inc. annual report for 2023

        | (in millions) | 2023 | 2022 |
        |---|---|---|
        | Income before income taxes | $116.4 | $152.7 |
        | Adjusted provision for income taxes | 31.7 | 36.2 |

        Adjusted provision for income taxes in 2023 was $31.7 million, or 25.1 percent of adjusted income before
        income taxes.
    """
    assert verdict(text, "25.1") == "unchecked"


def test_assumptions_for_the_obligation_are_not_those_for_the_cost(flagged):
    table = """
        Weighted-average assumptions used to determine {}:

        | | 2023 | 2022 |
        |---|---|---|
        | Discount rate | 5.15% | 5.15% |
        | Expected return on plan assets | 6.75% | 6.75% |
        | Rate of compensation increase | {}% | 3.75% |
    """
    first = table.format("benefit obligations", "4.25")
    assert flagged(first + table.format("net periodic benefit cost", "4.52")) == []
    assert flagged(first + table.format("benefit obligations", "4.52"))


def test_a_compound_rate_with_no_result_leaves_its_figure_unchecked(verdict):
    text = """
        单位：万元

        | 项目 | 2023年度 | 2022年度 |
        |---|---|---|
        | 营业利润 | 528.16 | -203.72 |
        | 净利润 | 412.37 | -174.55 |

        2021年至2023年，公司净利润的年均复合增长率为18.37%。
    """
    assert verdict(text, "18.37") == "unchecked"


@pytest.mark.parametrize(("words", "expected"), [("增加1,284.53万元", "agrees"), ("减少1,284.53万元", "conflicts")])
def test_a_figure_beside_it_that_equals_the_gap_excuses_no_wrong_direction(verdict, words, expected):
    sentence = f"2023年度，公司净利润较上年{words}，缴纳税费2,569.06万元。"
    assert verdict(PROFIT.format(caption="", sentence=sentence), "1,284.53") == expected


MARGINS = """
    ## Results

    | | 2023 | 2022 |
    |---|---|---|
    | Gross margin percentage | 10.48% | 11.13% |

    Gross margin percentage decreased 60 basis points in 2023. {}
"""


def test_basis_points_are_taken_as_rounded_only_where_the_filing_rounds_them(verdict):
    assert (
        verdict(
            MARGINS.format("Loans bear interest at SOFR plus 125 basis points, with a fee of 25 basis points."), "60"
        )
        == "agrees"
    )
    assert verdict(MARGINS.format("Freight rose 23 basis points, and fuel fell 17 basis points."), "60") != "agrees"


def test_an_area_is_not_ticked_against_an_amount(verdict):
    text = PROFIT.format(caption="合并利润表", sentence="2023年度，公司营业收入来自面积为48,163.52平方米的仓库。")
    assert verdict(text, "48,163.52") == "unchecked"


def test_a_total_with_a_name_of_its_own_is_not_another_whole(verdict):
    text = """
        ## Current liabilities
        (In millions)

        | | December 31, 2023 | December 31, 2022 |
        |---|---|---|
        | Short-term borrowings | 1,155 | 1,013 |
        | Accounts payable | 5,722 | 5,016 |
        | Total current liabilities | 6,877 | 6,029 |

        Short-term borrowings at December 31, 2023 represented 16.1% of total debt.
    """
    assert verdict(text, "16.1") == "unchecked"


def test_a_name_that_takes_in_the_next_row_is_only_a_doubt(verdict):
    text = """
        ## Cash flows
        (In thousands)

        | | 2023 | 2022 |
        |---|---|---|
        | Purchases of investments | (226,418) | (198,207) |
        | Sales of investments | 141,930 | 120,664 |
        | Business acquisitions | (8,125) | (7,713) |
        | Loans to suppliers | (3,902) | (2,448) |
        | Purchases of property and equipment | (15,536) | (12,871) |
        | Software | (1,204) | (916) |

        Capital expenditures were $16.7 million in 2023.
    """
    assert verdict(text, "16.7") == "doubtful"


def test_the_closing_row_of_a_roll_forward_is_named_by_its_caption(verdict):
    text = """
        ## Income taxes

        The following table summarizes the activity in unrecognized tax benefits (in millions):

        | | 2023 | 2022 |
        |---|---|---|
        | Beginning of year | $3,716 | $3,210 |
        | Additions | 239 | 506 |
        | Settlements | (1,470) | — |
        | End of year | $2,485 | $3,716 |

        At December 31, 2023, unrecognized tax benefits were ${} billion.
    """
    assert verdict(text.format("2.5"), "2.5") == "agrees"
    assert verdict(text.format("2.9"), "2.9") == "conflicts"


def test_names_in_a_list_may_each_move_their_own_way(flagged):
    text = """
        2023年末，公司全部债务变化不大，资产负债率、全部债务资本化比率和长期债务资本化比率较2022年末分别下降0.38个百分点、提高0.07个百分点和提高{}个百分点。

        | 项目 | 2023年末 | 2022年末 |
        |---|---|---|
        | 资产负债率（%） | 45.12 | 45.50 |
        | 全部债务资本化比率（%） | 27.69 | 27.62 |
        | 长期债务资本化比率（%） | 21.40 | 19.71 |
    """
    assert len(flagged(text.format("1.69"), verdict="agrees")) == 3
    assert flagged(text.format("1.96")) == [("1.96个百分点", "1.69个百分点")]


def test_two_moves_of_one_sentence_are_each_from_their_own_time(flagged):
    text = """
        At September 30, 2025, short-term borrowings increased compared with the same date last year but decreased from
        the beginning of the year.

        | (In millions) | September 30, 2025 | December 31, 2024 |
        |---|---|---|
        | Short-term borrowings | 1,436 | 1,648 |
    """
    assert flagged(text) == []


@pytest.mark.parametrize(("item", "expected"), [("depreciation", "conflicts"), ("restructuring", "unchecked")])
def test_a_cost_is_on_its_usual_basis_without_depreciation(verdict, item, expected):
    text = f"""
        ## Results
        (In millions)

        | | 2023 | 2022 |
        |---|---|---|
        | Contract drilling expense, excluding {item} | $4,762 | $4,371 |

        Contract drilling expense was $4,672 million in 2023 and $4,371 million in 2022.
    """
    assert verdict(text, "4,672") == expected


@pytest.mark.parametrize(
    ("name", "is_faulted"),
    [
        ("Inventories at the beginning of the year", False),
        ("Beginning inventories", False),
        ("Ending inventories", True),
    ],
)
def test_an_opening_balance_is_not_faulted_by_the_closing_row(verdict, name, is_faulted):
    text = f"""
        | (In millions) | 2024 | 2023 |
        |---|---|---|
        | Inventories, beginning of year | 412.3 | 377.1 |
        | Net increase | 67.3 | 35.2 |
        | Inventories, end of year | 479.6 | 412.3 |

        {name} were $412.3 million in 2024.
    """
    assert (verdict(text, "412.3") == "conflicts") is is_faulted
