import pytest

from crossfoot.decision.conventions import Conventions

ASSETS = """
    ## 资产结构分析

    单位：万元

    | 项目 | 2023年末 | 2022年末 | 2021年末 |
    |---|---|---|---|
    | 货币资金 | 31,482.57 | 27,305.19 | 22,916.44 |
    | 存货 | 58,271.36 | 61,940.82 | 49,873.05 |
    | 流动资产合计 | 89,753.93 | 89,246.01 | 72,789.49 |
    | 固定资产 | 40,118.62 | 36,572.48 | 33,204.71 |
    | 资产总计 | 129,872.55 | 125,818.49 | 105,994.20 |

    {}
"""

RESULTS = """
    ## Results of operations

    (In millions)

    | | 2023 | 2022 |
    |---|---|---|
    | Net sales | $4,816 | $4,273 |
    | Cost of sales | 3,105 | 2,894 |
    | Gross profit | 1,711 | 1,379 |

    {}
"""


def test_share_of_the_wrong_total_conflicts(flagged):
    filing = """
        单位：万元

        | 项目 | 2023年末 |
        |---|---|
        | 存货 | 200.00 |
        | 流动资产合计 | 800.00 |
        | 资产总计 | 1,000.00 |

        2023年末，存货为200.00万元，占流动资产的比例为20.00%。
    """
    assert flagged(filing) == [("20.00%", "25.00%")]


@pytest.mark.parametrize(
    ("table", "sentence"),
    [
        (ASSETS, "2021-2023年末，公司存货分别为49,873.05万元、61,940.82万元和58,271.36万元。"),
        (ASSETS, "2023年末，公司存货为5.83亿元，占流动资产的比例为64.92%。"),
        (ASSETS, "2023年末，公司货币资金较2022年末增加4,177.38万元，增幅为15.30%。"),
        (ASSETS, "2023年末，公司货币资金和存货合计89,753.93万元。"),
        (RESULTS, "Net sales increased $543 million, or 12.7%, to $4,816 million in 2023."),
        (RESULTS, "Gross profit was $1.7 billion in 2023, compared with $1.4 billion in 2022."),
    ],
)
def test_right_figures_are_ticked_with_their_cells(check_markdown, table, sentence):
    prose = [found for found in check_markdown(table.format(sentence)).checks if found.subject.cell is None]
    assert prose
    assert {(found.verdict, any(place.cell for place in found.evidence)) for found in prose} == {("agrees", True)}


@pytest.mark.parametrize(
    ("table", "sentence", "printed", "expected"),
    [
        (
            ASSETS,
            "2021-2023年末，公司存货分别为49,873.05万元、61,490.82万元和58,271.36万元。",
            "61,490.82万元",
            "61,940.82万元",
        ),
        (ASSETS, "2023年末，公司货币资金较2022年末增加4,177.38万元，增幅为18.30%。", "18.30%", "15.30%"),
        (ASSETS, "2023年末，公司固定资产为40,118.62亿元。", "40,118.62亿元", "40,118.62万元"),
        (RESULTS, "Net sales increased $543 million, or 17.2%, to $4,816 million in 2023.", "17.2%", "12.7%"),
        (
            RESULTS,
            "Cost of sales was $3,150 million in 2023 and $2,894 million in 2022.",
            "$3,150 million",
            "$3,105 million",
        ),
    ],
)
def test_a_slip_conflicts_and_is_corrected(flagged, table, sentence, printed, expected):
    assert flagged(table.format(sentence)) == [(printed, expected)]


def test_one_wrong_direction_word_is_one_conflict(check_markdown):
    result = check_markdown(ASSETS.format("2023年末，公司货币资金较2022年末减少4,177.38万元，降幅为15.30%。"))
    [conflict] = result.conflicts
    assert "方向相反" in conflict.message


def test_a_wrong_direction_is_told_as_the_move_that_there_was(check_markdown):
    [conflict] = check_markdown(ASSETS.format("2023年末，公司货币资金较2022年末减少4,177.38万元。")).conflicts
    assert conflict.message == "货币资金自2022年末至2023年末的增加额为4,177.38万元，文中“减少”的方向相反"


def test_two_years_that_changed_places_are_one_conflict_and_neither_is_ticked(check_markdown):
    result = check_markdown(ASSETS.format("2021-2023年末，公司存货分别为49,873.05万元、58,271.36万元和61,940.82万元。"))
    assert len(result.conflicts) == 1
    ticked = [found.subject.text for found in result.checks if found.verdict == "agrees" and not found.subject.cell]
    assert ticked == ["49,873.05万元"]


def test_a_figure_that_no_table_holds_is_left_unchecked(flagged):
    filing = ASSETS.format("2023年，公司与某银行签订借款合同，合同金额为6,500.00万元。")
    assert flagged(filing, verdict="unchecked") == [("6,500.00万元", None)]


def test_the_interim_of_a_series_is_that_of_the_table_beside_it(flagged):
    filing = """
        报告期指2021年、2022年、2023年及2024年1-9月。

        单位：万元

        | 项目 | 2024年3月末 | 2023年末 | 2022年末 | 2021年末 |
        |---|---|---|---|---|
        | 存货 | 60,417.93 | 58,271.36 | 61,940.82 | 49,873.05 |

        近三年及一期末，公司存货分别为49,873.05万元、61,940.82万元、58,271.36万元和60,417.93万元。
    """
    assert ("60,417.93万元", None) in flagged(filing, verdict="agrees")


def test_the_period_of_another_year_is_as_long_as_the_one_named(flagged):
    filing = """
        (In millions)

        | | Three months ended June 30, 2023 | Three months ended June 30, 2022 | Six months ended June 30, 2023 | Six months ended June 30, 2022 |
        |---|---|---|---|---|
        | Net sales | $1,216 | $1,073 | $2,398 | $2,141 |

        Net sales in the second quarter of 2023 were $1,216 million, compared with $1,073 million in the 2022 period.
    """  # noqa: E501
    assert ("$1,073 million", None) in flagged(filing, verdict="agrees")


def test_a_sentence_is_held_to_its_own_figures(flagged):
    assert flagged("Net sales rose 20% from $100 million in 2022 to $125 million in 2023.") == [("20%", "25%")]
    assert flagged("Net sales rose 25% from $100 million in 2022 to $125 million in 2023.") == []


def test_a_figure_far_finer_than_its_cell_is_not_ticked(flagged):
    filing = "单位：亿元\n\n| 项目 | 2023年末 | 2022年末 |\n|---|---|---|\n| 存货 | 5.83 | 6.19 |\n\n"
    filing += "2023年末，存货为{}。"
    assert flagged(filing.format("5.83亿元"), verdict="agrees") == [("5.83亿元", None)]
    assert flagged(filing.format("58,271.36万元"), verdict="agrees") == []


def test_a_sentence_that_is_its_tables_caption_rests_on_the_table(check_markdown):
    filing = "2023年末，公司存货为58,271.36万元。\n\n| 项目（万元） | 2023年末 |\n|---|---|\n| 存货 | 58,271.36 |\n"
    [tick] = check_markdown(filing).agreements
    assert (tick.rule, tick.check.basis) == ("claim-table", "table")


def test_two_figures_of_one_sentence_are_not_copies_of_each_other(check_markdown):
    result = check_markdown("Our workforce was 57% part-time and 43% full-time. Fees were $139 and $85, respectively.")
    assert result.conflicts + result.doubts == []


def test_the_interim_of_a_series_may_be_either_of_a_filings_two(flagged):
    table = "单位：万元\n\n| 项目 | {} | 2023年度 | 2022年度 |\n|---|---|---|---|\n"
    table += "| 营业收入 | {} | 58,271.36 | 61,940.82 |\n\n"
    sentence = "近两年及一期，公司营业收入分别为61,940.82万元、58,271.36万元和14,417.93万元。\n\n"
    filing = table.format("2024年1-3月", "14,417.93") + table.format("2024年1-9月", "47,305.18") + sentence
    assert flagged(filing) == []


def test_growth_at_constant_rates_is_not_held_to_the_reported_levels(flagged):
    assert flagged("Revenue was $947.2 million, up 10.5% at constant exchange rates, from $873.9 million.") == []


def test_a_figure_with_no_scale_may_repeat_one_in_millions(flagged):
    sentence = "As of December 31, 2023, total outstanding lease liabilities were {}.\n\n"
    assert flagged(sentence.format("$147.3 million") + sentence.format("$147,312")) == []


def test_a_stale_member_of_a_list_that_otherwise_ties_conflicts(flagged):
    filing = ASSETS.format("2021-2023年末，公司存货分别为49,873.05万元、60,118.47万元和58,271.36万元。")
    assert flagged(filing) == [("60,118.47万元", "61,940.82万元")]


def test_a_bound_is_not_held_to_another_sentences_bound(flagged):
    sentence = "As of December 31, 2023, the share capital may be increased by up to ${}.\n\n"
    assert flagged(sentence.format("4,162,537") + sentence.format("4,162,538")) == []


def test_an_outflow_that_grows_may_be_said_to_rise(flagged):
    filing = """
        单位：万元

        | 项目 | 2023年度 | 2022年度 |
        |---|---|---|
        | 投资活动产生的现金流量净额 | -9,418.27 | -6,105.83 |

        2023年度，公司投资活动产生的现金流量净额较2022年度增加3,312.44万元。
    """
    assert flagged(filing) == []


def test_long_equal_digits_are_ticked_though_the_words_lean_to_another_row(check_markdown):
    sentence = "2023年末，固定资产占资产总额的比重较高，2023年末发行人资产规模为129,872.55万元。"
    assert "129,872.55万元" in [
        found.subject.text for found in check_markdown(ASSETS.format(sentence)).checks if found.verdict == "agrees"
    ]


def test_a_swap_is_found_from_one_series_into_the_next(check_markdown):
    sentence = (
        "2021年末、2022年末和2023年末，公司货币资金分别为61,940.82万元、27,305.19万元和31,482.57万元，"
        "存货分别为49,873.05万元、22,916.44万元和58,271.36万元。"
    )
    [conflict] = check_markdown(ASSETS.format(sentence)).conflicts
    assert {place.text for place in (conflict.subject, *conflict.also)} == {"61,940.82万元", "22,916.44万元"}


def test_a_change_after_two_dated_levels_is_between_those_two(flagged):
    table = (
        "(In millions)\n\n| | 2024 | 2023 | 2022 |\n|---|---|---|---|\n| Net sales | $6,805 | $11,599 | $11,018 |\n\n"
    )
    sentence = "Net sales for the years ended December 31, 2024 and 2023 were $6,805 million and $11,599 million, "
    assert flagged(f"{table}{sentence}respectively, a decrease of $4,794 million, or 41%.") == []


@pytest.mark.parametrize(
    "sentence",
    [
        "Cash equivalents were $8.1 billion at December 31, 2024.",
        "Cash flows from operating activities resulted in a use of funds of $1,428 million in 2024.",
        "Cash and cash equivalents were $9.0 billion at December 31, 2024, not including the trust's.",
    ],
)
def test_words_that_narrow_a_row_or_give_its_sign_raise_no_conflict(flagged, sentence):
    table = "(In millions)\n\n| | 2024 | 2023 |\n|---|---|---|\n| Cash and cash equivalents | $9,733 | $8,246 |\n"
    assert flagged(f"{table}| Net cash used in operating activities | (1,428) | (976) |\n\n{sentence}") == []


def test_a_sum_of_two_rows_that_was_left_behind_conflicts(flagged):
    table = "(In millions)\n\n| | 2024 | 2023 |\n|---|---|---|\n| Cash and cash equivalents | $4,812 | $5,602 |\n"
    table += "| Marketable securities | 3,071 | 1,993 |\n| Inventories | 1,406 | 1,288 |\n\n"
    sentence = "Cash, cash equivalents and marketable securities totaled $7,214 million at December 31, 2024."
    assert flagged(table + sentence) == [("$7,214 million", "$7,883 million")]


def test_two_changes_of_one_sentence_are_not_held_against_each_other(check_markdown):
    sentence = (
        "截至2023年末，该行各项存款余额1,739亿元，较年初增加229亿元，各项贷款余额达到1,124亿元，较年初增加113亿元。"
    )
    assert {found.verdict for found in check_markdown(sentence).checks} == {"unchecked"}


def test_a_series_with_no_dates_is_not_ticked_out_of_order(check_markdown):
    sentence = "报告期各期末，公司存货分别为49,873.05万元、58,271.36万元和61,940.82万元。"
    findings = check_markdown(ASSETS.format(sentence)).checks
    assert {one.subject.text for one in findings if one.verdict == "agrees" and not one.subject.cell} <= {
        "49,873.05万元"
    }


def test_a_change_that_is_signed_as_better_or_worse_faults_no_direction(flagged):
    filing = """
        (In millions)

        | | 2023 | 2022 | % Change Better (Worse) |
        |---|---|---|---|
        | Depreciation | $1,344 | $1,200 | (12)% |

        Depreciation increased 12% in 2023.
    """
    assert flagged(filing) == flagged(filing, verdict="doubtful") == []


def test_a_transfer_of_shares_is_no_conflict_with_the_holdings_after_it(flagged):
    filing = """
        2021年5月，沅湾水务将其持有公司30%的股权转让给澧北港务。本次股权转让后，股权结构如下：

        | 股东 | 持股比例 |
        |---|---|
        | 沅湾水务 | 40% |
        | 澧北港务 | 60% |
    """
    assert flagged(filing) == []


def test_one_figure_of_a_stale_series_is_not_ticked_by_a_row_that_it_happens_to_equal(check_markdown):
    sentence = "2021-2023年末，公司货币资金分别为25,101.37万元、29,908.44万元和40,118.62万元。"
    findings = check_markdown(ASSETS.format(sentence)).checks
    assert {one.verdict for one in findings if not one.subject.cell} - {"unchecked"} == {"conflicts"}


@pytest.mark.parametrize(
    ("table", "sentence"),
    [
        (ASSETS, "2023年末，公司货币资金较一季度末增加4,477.38万元。"),
        (RESULTS, "Net sales in 2023 were up $513 million since the end of the third quarter."),
        (RESULTS, "Cost of sales was zero, $2,894 million and $2,511 million in 2024, 2022 and 2021, respectively."),
        (RESULTS, "Cost of sales improved $211 million in 2023."),
        (RESULTS, "Net sales were €4,590 million in 2023. Rent was $5 million, $4 million, $3 million and $2 million."),
    ],
)
def test_no_figure_is_faulted_where_its_base_its_place_in_a_list_or_its_currency_is_another(flagged, table, sentence):
    assert flagged(table.format(sentence)) == []


def verdict_of(result, printed):
    return next(found.verdict for found in result.checks if found.subject.text == printed and not found.subject.cell)


def test_a_profit_is_not_ticked_against_a_loss_by_another_name(check_markdown):
    filing = """
        单位：千元

        | 项目 | 2025年 | 2024年 |
        |---|---|---|
        | 营业收入 | 614,803 | 552,157 |
        | 净利润/（亏损） | (45,122) | 70,071 |

        2025年，本集团盈利4,512.2万元。
    """
    assert verdict_of(check_markdown(filing), "4,512.2万元") != "agrees"


def test_a_cost_in_brackets_that_rose_is_not_said_to_fall(check_markdown):
    filing = RESULTS.replace("3,105 | 2,894", "(3,105) | (2,894)").format(
        "Cost of sales decreased $211 million in 2023."
    )
    assert verdict_of(check_markdown(filing), "$211 million") == "conflicts"


def test_a_rise_in_any_operating_asset_agrees_with_its_negative_cash_effect(check_markdown):
    filing = """
        ## Statements of cash flows

        (In millions)

        | | 2023 | 2022 |
        |---|---|---|
        | Changes in operating assets and liabilities: | | |
        | Prepaid expenses and other assets | (237) | (151) |
        | Accounts payable | 342 | 118 |

        Cash was used by a $237 million increase in prepaid expenses and other assets in 2023.
    """
    assert verdict_of(check_markdown(filing), "$237 million") == "agrees"


def test_a_figure_of_one_company_is_not_faulted_by_a_namesake_s_row(flagged):
    filing = """
        单位：万元

        | 关联方 | 注册资本 |
        |---|---|
        | 澄川海瞻投资有限公司 | 7,915.00 |
        | 澄川远帆物流有限公司 | 1,260.00 |

        澄川海瞩投资有限公司的注册资本为4,915.00万元。
    """
    assert flagged(filing) == flagged(filing, verdict="doubtful") == []


def test_a_growth_that_follows_from_its_sentence_s_rounded_levels_is_no_conflict(flagged):
    assert (
        flagged(RESULTS.format("Gross profit increased 21.4% from $1.4 billion in 2022 to $1.7 billion in 2023.")) == []
    )


@pytest.mark.parametrize(
    "sentence",
    [
        "2023年末，公司华东地区存货为38,271.36万元，其余分布于各地。",
        "2023年末，发行人本部货币资金为21,482.57万元。",
    ],
)
def test_a_narrower_figure_is_no_slip_though_it_differs_in_one_digit(flagged, sentence):
    assert flagged(ASSETS.format(sentence)) == []


def test_a_growth_at_constant_currency_that_its_row_prints_is_no_conflict(flagged):
    filing = """
        (In millions)

        | | 2023 | 2022 | Change | Change at constant currency |
        |---|---|---|---|---|
        | Pumps | 2,583 | 2,288 | 12.9% | 15.9% |
        | Valves | 1,177 | 1,378 | (14.6)% | (12.3)% |

        Pumps increased 16% in 2023.
    """
    assert flagged(filing) == []


SEGMENTS = """
    ## Segments

    (In millions)

    | | 2023 | 2022 |
    |---|---|---|
    | Revenue: | | |
    | Marine Pumps | 4,391 | 3,902 |
    | Rail Brakes | 425 | 371 |

    {}
"""


def test_a_sentence_under_a_segments_name_is_not_faulted_by_the_groups_row(flagged):
    sentence = "Gross profit was $1,524 million in 2023."
    assert flagged(RESULTS.format("") + SEGMENTS.format(f"## Overview\n\n    {sentence}")) == [
        ("$1,524 million", "$1,711 million")
    ]
    assert flagged(RESULTS.format("") + SEGMENTS.format(f"## Marine Pumps\n\n    {sentence}")) == []


def test_a_segments_costs_are_not_faulted_by_its_revenue(flagged):
    assert flagged(SEGMENTS.format("Marine Pumps expense was $3,876 million in 2023.")) == []
    assert flagged(SEGMENTS.format("Marine Pumps revenue was $3,876 million in 2023.")) == [
        ("$3,876 million", "$4,391 million")
    ]


def test_a_printed_change_of_a_bracketed_cost_may_have_either_sign(flagged):
    filing = """
        (In millions)

        | | 2023 | 2022 | Change |
        |---|---|---|---|
        | Net interest expense and other | $(2,317) | $(1,904) | $(413) |

        Net interest expense and other increased $413 million in 2023.
    """
    assert flagged(filing) == []


def test_prose_that_leaves_out_the_millions_throughout_is_still_held_to_its_rows(material_of):
    sentences = "Net sales were $4,816 in 2023. Cost of sales was $3,105 in 2023. Net sales were $4,273 in 2022. "
    for others, is_guessed in ((sentences, False), ("", True)):
        material = material_of(RESULTS.format(others + "Gross profit was $1,524 in 2023."))
        matching = material.sides.prose_against(material.claims)
        is_meant = (matching.candidates.figure == len(matching.asked) - 1) & (matching.fits.value.round() == 1711)
        assert set(Conventions(matching, matching.chances()[0]).scale_is_guessed[is_meant]) == {is_guessed}
