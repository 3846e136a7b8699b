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
