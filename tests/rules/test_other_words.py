"""The same fact in other words than its row's, and other facts in nearly the same words."""

import pytest

from crossfoot.language.abbreviations import abbreviations
from crossfoot.language.definitions import definitions_in, read_definition
from crossfoot.language.indicators import bare_label, spellings_of

ENGLISH = """
    # Marlow Quay Ferries plc Annual Report 2025

    ## Financial review

    {}

    ## Group income statement

    | | 2025 £m | 2024 £m |
    |---|---|---|
    | Revenue | 846.3 | 791.8 |
    | Research and development | (37.9) | (35.2) |
    | Operating profit | 128.6 | 104.7 |
    | Funds from operations (FFO) | 163.4 | 149.5 |
    | Free cash flow (non-GAAP) | 92.7 | 81.6 |

    ## Group cash flow statement

    | | 2025 £m | 2024 £m |
    |---|---|---|
    | Net cash used in financing activities | (57.3) | (48.1) |

    ## Group balance sheet

    | As at 31 December | 2025 £m | 2024 £m |
    |---|---|---|
    | Inventories | 74.8 | 61.3 |
"""
CHINESE = """
    # 澜汀食品股份有限公司2025年年度报告

    ## 经营情况

    {}

    ## 合并利润表

    单位：万元

    | 项目 | 2025年度 | 2024年度 | 2023年度 |
    |---|---|---|---|
    | 营业收入 | 73,518.46 | 66,204.91 | 58,937.25 |
    | 销售费用 | 6,381.27 | 5,742.63 | 5,106.84 |
    | 利润/（亏损）总额 | (2,916.58) | 4,473.19 | 3,865.72 |

    ## 合并资产负债表

    单位：万元

    | 项目 | 2025年末 | 2024年末 |
    |---|---|---|
    | 货币资金 | 18,462.39 | 15,137.85 |
    | 存货 | 27,953.14 | 24,608.77 |

    ## 现金流量表补充资料

    单位：万元

    | 项目 | 2025年度 | 2024年度 |
    |---|---|---|
    | 经营性应收项目的减少（增加以“－”号填列） | -3,274.61 | 1,528.93 |
"""
QUARTERS = """
    # Marlow Quay Ferries Reports Third Quarter 2025 Results

    {}

    (in millions of dollars)

    | | Q3 2025 | Q2 2025 | Q3 2024 | Nine months ended September 30, 2025 | Nine months ended September 30, 2024 |
    |---|---|---|---|---|---|
    | Revenue | 241.7 | 226.3 | 218.9 | 672.4 | 611.5 |
"""
SENTENCES = [
    # Words that change nothing.
    (ENGLISH, "R&D spending was £41.6m in 2025.", "41.6", "conflicts"),
    (ENGLISH, "We closed 2025 with stocks of £69.2m.", "69.2", "conflicts"),
    (ENGLISH, "FFO came in at £155.1m in 2025.", "155.1", "conflicts"),
    (ENGLISH, "Free cash flow was £86.4m in 2025.", "86.4", "conflicts"),
    (CHINESE, "2025年度，公司发生销售费用6,907.35万元。", "6,907.35", "conflicts"),
    (CHINESE, "2025年度，公司营业收入约为人民币753,185,000元。", "753,185,000", "conflicts"),
    # Another company's figure, or a part of the row.
    (ENGLISH, "Our main rival, a Danish operator, reported revenue of £846.3m in 2025.", "846.3", "unchecked"),
    (ENGLISH, "Our largest customer is a haulier. Its operating profit was £128.6m in 2025.", "128.6", "unchecked"),
    (ENGLISH, "In its separate accounts, the parent undertaking had revenue of £486.3m in 2025.", "486.3", "unchecked"),
    (ENGLISH, "Deferred revenue was £864.3m in 2025.", "864.3", "unchecked"),
    (CHINESE, "子公司青浦冷链有限公司主营运输。2025年末，其存货为27,953.14万元。", "27,953.14", "unchecked"),
    (CHINESE, "2025年度，按母公司报表口径，营业收入为37,518.46万元。", "37,518.46", "unchecked"),
    (CHINESE, "2025年度，公司经销渠道营业收入为53,518.46万元。", "53,518.46", "unchecked"),
    (CHINESE, "2025年度，销售费用占全市食品行业销售总投入的6.88%。", "6.88", "unchecked"),
    # Signs and directions.
    (ENGLISH, "Financing activities provided £57.3m in 2025.", "57.3", "conflicts"),
    (ENGLISH, "Financing activities used £57.3m in 2025 compared to £48.1m in 2024.", "48.1", "agrees"),
    (CHINESE, "2025年度，公司取得利润总额2,916.58万元。", "2,916.58", "conflicts"),
    (CHINESE, "2025年度，公司经营性应收项目减少3,274.61万元。", "3,274.61", "conflicts"),
    (CHINESE, "2025年度，经营性应收项目使现金减少3,274.61万元。", "3,274.61", "agrees"),
    # A move or a level.
    (ENGLISH, "In 2025, revenue was £54.5m, or 6.9%, higher than in the prior year.", "54.5", "agrees"),
    (ENGLISH, "Revenue increased by £17.4m in 2025.", "17.4", "conflicts"),
    (ENGLISH, "Revenue was £846.3m, up 6.9% on the £791.8m earned last year.", "791.8", "agrees"),
    (CHINESE, "2025年末，存货余额27,953.14万元，比年初多3,344.37万元。", "3,344.37", "agrees"),
    # Times.
    (
        ENGLISH,
        "Inventories at 31 December 2025 were £15.3m higher than when the merger closed in April.",
        "15.3",
        "unchecked",
    ),
    (CHINESE, "与年中相比，公司2025年末存货增加3,344.37万元。", "3,344.37", "unchecked"),
    (
        CHINESE,
        "由近及远，最近三年公司营业收入依次为73,518.46万元、66,204.91万元和58,937.25万元。",
        "73,518.46",
        "agrees",
    ),
    (
        QUARTERS,
        "Revenue was $218.9 million and $611.5 million for the prior-year quarter and year-to-date period.",
        "611.5",
        "agrees",
    ),
    (
        QUARTERS,
        "Revenue rose from $226.3 million in the prior quarter, and beat the $218.9 million of a year earlier.",
        "218.9",
        "agrees",
    ),
    (QUARTERS, "Revenue was $672.4 million from July through September 2025.", "672.4", "conflicts"),
    (ENGLISH, "In 2025, revenue was 6.9% above budget.", "6.9", "unchecked"),
    (
        CHINESE,
        "最近三年各项业务向前推进，公司营业收入分别为58,937.25万元、66,204.91万元和73,518.46万元。",
        "73,518.46",
        "agrees",
    ),
    (QUARTERS, "Last year revenue was $218.9 million in the third quarter.", "218.9", "agrees"),
    # A part above its whole.
    (ENGLISH, "Included in inventories are written-down goods with an original cost of £83.5m.", "83.5", "unchecked"),
    (ENGLISH, "Of our inventories at 31 December 2025, £83.5m was pledged to the bank.", "83.5", "conflicts"),
    (ENGLISH, "Of our inventories at 31 December 2025, £33.5m was pledged to the bank.", "33.5", "unchecked"),
    (CHINESE, "2025年末，公司货币资金中使用受限的金额为21,370.52万元。", "21,370.52", "conflicts"),
]


@pytest.mark.parametrize(("filing", "sentence", "figure", "expected"), SENTENCES, ids=[one[1] for one in SENTENCES])
def test_verdict(check_markdown, filing, sentence, figure, expected):
    checks = check_markdown(filing.format(sentence)).checks
    assert [one.verdict for one in checks if figure in one.subject.text and not one.subject.cell] == [expected]


def test_a_date_that_no_column_has_is_left_behind(flagged):
    sentence = "截至2023年末，公司货币资金为18,462.39万元，存货为27,953.14万元。"
    assert flagged(CHINESE.format(sentence)) == [("2023年末", "2025年末")]


def test_a_loss_against_a_profit_is_worded_so(check_markdown):
    [conflict] = check_markdown(ENGLISH.format("We made an operating loss of £128.6m in 2025.")).conflicts
    assert "is a positive £128.6m, where the sentence gives a negative £128.6m" in conflict.message


def test_flat_allows_less_than_stable(flagged):
    sentence = "Operating profit was flat in 2025."
    assert flagged(ENGLISH.format(sentence), verdict="doubtful") == [("flat", None)]


def test_headers_of_a_note_that_stand_a_year_back(flagged):
    note = """
    ## Note 4. Revenue

    | | 2024 £m | 2023 £m |
    |---|---|---|
    | Passengers | 512.7 | 486.2 |
    | Vehicles | 333.6 | 305.6 |
    | Total revenue | 846.3 | 791.8 |
    """
    assert flagged(ENGLISH.format("") + note) == [("2024 £m", "2025 £m")]


@pytest.mark.parametrize("rate", ["cost", "yield"])
def test_a_weighted_mean_is_a_rate_whatever_its_header(check_markdown, rate):
    result = check_markdown(f"""
    | | Branch balance | Branch {rate} | Online balance | Online {rate} | Total balance | Total {rate} |
    |---|---|---|---|---|---|---|
    | Easy access | 53,000 | 1.70 | 38,000 | 2.85 | 91,000 | 2.18 |
    | Junior accounts | 9,000 | 3.90 | - | - | 9,000 | 3.90 |
    | Total | 62,000 | 2.02 | 38,000 | 2.85 | 100,000 | 2.33 |
    """)
    assert not result.conflicts and not result.doubts


def test_a_definition_in_words_divides_all_that_stands_before(flagged):
    conflicts = flagged("""
    | (in thousands) | 2025 | 2024 |
    |---|---|---|
    | Total current assets | 52,817 | 47,364 |
    | Inventories | 21,493 | 19,628 |
    | Total current liabilities | 24,176 | 23,051 |
    | Quick ratio | 1.62 | 1.57 |

    Quick ratio is calculated as total current assets less inventories, divided by total current liabilities.
    """)
    assert set(conflicts) == {("1.62", "1.30"), ("1.57", "1.20")}


@pytest.mark.parametrize(
    "title", ["Marlow Quay Ferries Catering Limited 2025", "Marlow Quay Ferries plc Parent Company Statements 2025"]
)
def test_a_subsidiary_or_the_parent_alone_faults_nothing(flagged, title):
    other = f"""
    # {title}

    | | 2025 £m | 2024 £m |
    |---|---|---|
    | Goodwill | 63.8 | 57.4 |
    """
    assert flagged(ENGLISH.format("Goodwill was £68.3m in 2025."), other) == []


def test_two_sentences_about_their_own_projects(flagged):
    section = "## {}项目\n\n2025年末，该项目累计投资{}万元。\n\n"
    assert flagged(section.format("北区", "8,364.17") + section.format("南区", "8,634.17")) == []


def test_one_sentence_under_two_like_headings(flagged):
    section = "## {} pension plan\n\nContributions were ${} thousand in 2025.\n\n"
    assert flagged(section.format("Crew", "4,683") + section.format("Office", "4,863")) == []


def test_a_multiplier_is_no_part_of_a_divisor():
    [(_, variant)] = definitions_in("Days outstanding is receivables divided by revenue × 365.", 0)
    assert variant.definition == read_definition("(receivables/revenue)*365")


def test_abbreviations_follow_their_initials():
    text = 'Net interest income ("NII") and the Cost Action Review Effort (CARE) take care of sales (EMEA).'
    assert abbreviations([text]) == {"Net interest income": ["NII"]}


def test_choices_in_braces_are_spelled_out():
    assert spellings_of(["{net |}cash {in|out}"]) == ["net cash in", "net cash out", "cash in", "cash out"]


@pytest.mark.parametrize(("label", "bare"), [("2025 £m", "2025"), ("HK$'000", ""), ("年內（虧損）／溢利", "年内溢利")])
def test_a_bare_label_has_no_unit_or_gap(label, bare):
    assert bare_label(label) == bare


@pytest.mark.parametrize("effective", ["21.0%", "24.0%"])
def test_a_statutory_rate_is_not_the_effective_one(check_markdown, effective):
    table = f"| Year ended December 31 | 2024 | 2023 |\n|---|---|---|\n| Effective tax rate | {effective} | 18.4% |"
    checks = check_markdown(f"# Taxes\n\nThe statutory income tax rate was 21.0% in 2024.\n\n{table}").checks
    assert [found.verdict for found in checks if "statutory" in found.subject.context] == ["unchecked"]


@pytest.mark.parametrize(
    "sentence",
    [
        "Selwick Lines, the operator with which we share a berth, reported revenue of £846.3 million in 2025.",
        "Further north, Selwick Lines, with which we have no ties, held inventories of £74.8 million in 2025.",
        "On its own, the holding company had inventories of £74.8 million in 2025.",
        "The largest operator on the coast spent £37.9 million on research and development in 2025.",
    ],
)
def test_a_company_that_is_the_subject_has_figures_of_its_own(check_markdown, sentence):
    checks = check_markdown(ENGLISH.format(sentence)).checks
    assert [found.verdict for found in checks if found.subject.context == sentence] == ["unchecked"]


@pytest.mark.parametrize(
    ("filing", "sentence"),
    [
        (ENGLISH, "Since the end of the first quarter, inventories have increased by £15.5 million."),
        (ENGLISH, "Compared with the end of the first quarter, inventories at 31 December 2025 were up £15.3 million."),
        (CHINESE, "与2025年9月30日相比，公司年末存货增加3,434.37万元。"),
        (CHINESE, "与2025年9月30日相比，公司2025年末存货增加3,434.37万元。"),
    ],
)
def test_a_move_from_a_base_that_no_table_has_is_not_faulted(flagged, filing, sentence):
    assert flagged(filing.format(sentence)) == []


def test_each_of_two_moves_keeps_its_own_base(flagged):
    table = "| (in millions) | September 30, 2024 | December 31, 2023 |\n|---|---|---|\n| Time deposits | $612 | $680 |"
    sentence = (
        "Time deposits were $612 million at September 30, 2024, "
        "up 4.1% from the same date last year but down {}% from December 31, 2023."
    )
    assert flagged(f"# Third Quarter 2024 Results\n\n{sentence.format('10.0')}\n\n{table}") == []
    assert flagged(f"# Third Quarter 2024 Results\n\n{sentence.format('12.0')}\n\n{table}") == [("12.0%", "10.0%")]


def test_in_a_short_text_one_name_and_date_are_one_fact(flagged):
    told = "## 业务\n\n截至2025年12月31日，公司在手订单金额为28,519.40万元。\n\n## 前景\n\n2025年末在手订单合计{}万元。"
    assert len(flagged(told.format("31,846.25"))) == 1
    assert flagged(told.format("28,519.40")) == []


def test_a_range_of_months_takes_the_year_before_it(material_of):
    text = "# 2025年第三季度报告\n\n2024年7-9月及1-9月，营业收入分别为1,286.40万元和3,917.52万元。"
    periods = [claim.period for line in material_of(text).claims for claim in line.facts]
    assert [(period.end // 12, period.months) for period in periods] == [(2024, 3), (2024, 9)]


@pytest.mark.parametrize(
    ("filing", "sentence", "conflict"),
    [
        (ENGLISH, "At £138.2 million, operating profit in 2025 was well ahead.", ("£138.2 million", "£128.6 million")),
        (CHINESE, "2025年公司销售费用录得6,925.40万元。", ("6,925.40万元", "6,381.27万元")),
    ],
)
def test_a_name_is_found_after_its_figure_or_beside_a_verb(flagged, filing, sentence, conflict):
    assert flagged(filing.format(sentence)) == [conflict]


def test_the_holding_company_of_a_bank_is_the_issuer(check_markdown):
    sentence = "Marlow Quay, Inc., the holding company of Quay Bank, reported revenue of £846.3 million in 2025."
    checks = check_markdown(ENGLISH.format(sentence)).checks
    assert [found.verdict for found in checks if found.subject.context == sentence] == ["agrees"]


@pytest.mark.parametrize(
    "text",
    [
        "At £135.0 million, capital expenditure in 2025 was above operating profit.",
        "In the United Kingdom, revenue was £816.3 million in 2025.",
        "At £135.0 million, capital expenditure exceeded operating profit in 2025.",
        "## North\n\nBacklog was £41.6 million at 31 December 2025.\n\n"
        "## South\n\nBacklog was £38.1 million at 31 December 2025.",
    ],
)
def test_a_name_that_stands_near_a_figure_need_not_be_its_own(flagged, text):
    assert flagged(ENGLISH.format(text.replace("\n\n", "\n\n    "))) == []


def test_an_effective_rate_on_a_statutory_basis_is_the_effective_one(check_markdown):
    table = "| Year ended December 31 | 2024 | 2023 |\n|---|---|---|\n| Effective tax rate | 24.2% | 18.4% |"
    checks = check_markdown(f"# Taxes\n\nThe statutory effective tax rate was 24.2% in 2024.\n\n{table}").checks
    assert [found.verdict for found in checks if "statutory" in found.subject.context] == ["agrees"]


def test_no_tick_rests_on_a_total_that_could_as_well_be_the_slip(check_markdown):
    rows = "| Cash | 2,154 | 2,871 |\n| Receivables | 4,007 | 3,968 |\n| Inventories | 6,015 | 5,433 |\n"
    table = f"| (in millions) | 2025 | 2024 |\n|---|---|---|\n{rows}| Total current assets | $11,276 | $12,272 |"
    result = check_markdown(f"# Assets\n\nTotal current assets were $11,276 million in 2025.\n\n{table}")
    assert len(result.conflicts) == 1
    assert [found.verdict for found in result.checks if found.subject.text == "$11,276 million"] == ["unchecked"]
