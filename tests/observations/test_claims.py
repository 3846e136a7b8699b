import random

import pytest

from crossfoot.language.periods import Period
from crossfoot.observations.topics import Measure

TITLE = "# Quillon Valves, Inc. results for the quarter ended September 30, 2023\n\n"


@pytest.fixture
def claims(material_of):
    return lambda text: [claim for line in material_of(text).claims for claim in line.facts]


@pytest.mark.parametrize(
    ("sentence", "entity"),
    [
        ("Net sales in Brazil were $48 million in 2023.", "brazil"),
        ("Our rival's net sales were $48 million in 2023.", "rivals"),
        ("Dunmore Castings Ltd had net sales of $48 million in 2023.", "dunmore castings"),
        ("Quillon Valves, Inc. had net sales of $48 million in 2023.", ""),
        ("2023年，子公司沅湾水务有限公司营业收入为48.20万元。", "沅湾水务"),
    ],
)
def test_a_named_company_or_place_is_the_entity_unless_it_is_the_issuer(claims, sentence, entity):
    [claim] = claims(TITLE + sentence)
    assert " ".join(claim.topic.entity.pieces).endswith(entity)
    assert bool(claim.topic.entity.size) == bool(entity)


@pytest.mark.parametrize(
    ("sentence", "is_loss"),
    [
        ("We had a net loss of $12.4 million in 2023.", True),
        ("Net income/(loss) was $12.4 million in 2023.", False),
        ("The discount rate used to measure the obligation was 5.4% in 2023.", False),
        ("Cash used in investing activities was $12.4 million in 2023.", True),
    ],
)
def test_words_give_a_figure_its_sign(claims, sentence, is_loss):
    assert claims(sentence)[0].topic.is_negative is is_loss


def test_an_opening_gives_the_whole_sentence_its_basis(claims):
    [claim] = claims("Excluding the sale of the foundry, net income was $12.4 million in 2023.")
    assert Measure.ADJUSTED in claim.topic.measure


def test_a_subject_is_carried_from_the_sentence_before(claims):
    _, change = claims("Freight revenue was $48 million in 2023. This was an increase of $5 million.")
    assert change.topic.concept.pieces == ("freight", "revenue")


def test_the_first_of_two_times_takes_its_year_from_the_second(claims):
    found = claims(TITLE + "Fees were $8 million and $21 million in the third quarter and first nine months of 2022.")
    assert [claim.period for claim in found] == [Period.ending(2022, 9, 3), Period.ending(2022, 9, 9)]


@pytest.mark.parametrize(
    "sentence",
    [
        "Net sales rose 16% to $4,816 million, driven by sales at the branches opened in 2021.",
        "Segment profit decreased $92.8 million, reflecting the gain on the foundry in the prior year.",
        "Gross profit increased $282.0 million, or 10 percent, as compared to the prior year.",
        "本年由在建工程转入固定资产的金额为3,479.06万元（2022年：124.40万元）。",
    ],
)
def test_a_time_in_a_cause_a_comparison_or_another_figures_brackets_does_not_date_a_figure(claims, sentence):
    first, *_ = claims(f"# Quillon Valves, Inc. Annual Report 2023\n\n{sentence}")
    assert first.period.end == Period.ending(2023, 12, 12).end


def test_an_amount_and_its_share_under_one_date_are_on_lines_of_their_own(material_of):
    material = material_of(
        """
        | | 2023 | 2023 | 2022 | 2022 |
        |---|---|---|---|---|
        | Net sales | $4,816 | 100.0% | $4,273 | 100.0% |
        | Gross profit | 1,711 | 35.5% | 1,379 | 32.3% |
        """
    )
    assert [[fact.place.text for fact in line.facts] for line in material.lines[2:]] == [
        ["1,711", "1,379"],
        ["35.5%", "32.3%"],
    ]


def test_a_time_that_is_only_compared_with_does_not_date_the_next_sentence(claims):
    text = "# Quillon Valves, Inc. Annual Report 2023\n\nOrders rose 9% from 2022. Net income was $12.4 million."
    assert claims(text)[-1].period == Period.ending(2023, 12, 12)


@pytest.mark.parametrize("label", ["Balance at May 1,", "Reserve, beginning balances"])
def test_an_opening_balance_is_of_the_year_before_in_any_fiscal_year(material_of, label):
    table = "| | Year ended April 30, 2024 | Year ended April 30, 2023 |\n|---|---|---|\n"
    table += f"| {label} | 5.3 | 6.5 |\n| Releases | (0.7) | (1.2) |\n| Balance at April 30, | 4.6 | 5.3 |\n"
    assert material_of(table).lines[0].first.period.end == Period.ending(2023, 4, 0).end


@pytest.mark.parametrize(
    ("sentence", "names"),
    [
        ("截至2023年末，沅湾水务、澧北港务和云岑燃气分别持有85%、9%和6%的股份。", ["沅湾水务", "澧北港务", "云岑燃气"]),
        ("2023年，阀门和铸件分别实现收入48.20万元、12.40万元，同比分别增长5.20%、3.10%。", ["阀门", "铸件"] * 2),
        ("In 2023, valves and castings were 44% and 24%, respectively, of net sales.", ["valves", "castings"]),
    ],
)
def test_each_figure_of_a_list_takes_the_name_in_the_same_place(claims, sentence, names):
    found = claims(sentence)
    assert [claim.topic.concept.pieces[0] for claim in found] == names
    assert {claim.period.year for claim in found} == {2023}


def test_a_list_with_a_time_for_each_figure_keeps_its_name_whole(claims):
    first, second = claims("Tools and dies were $48 million and $44 million in 2023 and 2022, respectively.")
    assert first.topic is second.topic
    assert (first.period.year, second.period.year) == (2023, 2022)


def test_that_company_is_the_one_that_the_heading_names(claims):
    [claim] = claims(TITLE + "## 1、沅湾水务有限公司\n\n2023年度，该公司实现营业收入229.78万元。")
    assert claim.topic.entity.pieces == ("沅湾水务",)


def test_a_comparative_in_brackets_does_not_date_the_next_sentence(claims):
    found = claims("# 2023年年度报告\n\n存货为5.00万元(2022年:3.00万元)。转入固定资产的金额为347.54万元。")
    assert [claim.period.year for claim in found] == [2023, 2022, 2023]


def test_a_clause_that_sets_something_aside_governs_the_figures_after_it(claims):
    before, after = claims("2023年销售费用为412.30万元，剔除股份支付后，销售费用为392.15万元。")
    assert [Measure.ADJUSTED in claim.topic.measure for claim in (before, after)] == [False, True]


def test_a_sum_of_several_years_is_not_the_last_year_s_figure(claims):
    assert claims("2021-2023年累计实现净利润14,240.97万元。")[0].is_over_periods
    assert not claims("截至2023年末，累计折旧为14,240.97万元。")[0].is_over_periods


def test_a_time_belongs_to_the_figure_before_a_comparison_and_not_the_one_after(claims):
    found = claims(
        TITLE + "Fees fell to $8 million in the first six months of 2023 from $9 million in the 2022 period."
    )
    assert [claim.timing.nearest[0].year for claim in found] == [2023, 2022]


def test_the_quarter_is_a_time_of_its_own_beside_the_year_to_date(claims):
    found = claims(TITLE + "Fees rose 8.7% for the quarter (up 6.0% year to date).")
    assert [claim.timing.nearest[0].months for claim in found] == [3, 9]


@pytest.mark.parametrize(("figure", "is_bound"), [("150,000", True), ("158,583", False)])
def test_a_limit_with_many_digits_is_an_exact_figure(claims, figure, is_bound):
    [claim] = claims(f"The plan provides for the sale of up to {figure} shares.")
    assert claim.is_bound is is_bound


@pytest.mark.parametrize(
    ("sentence", "ends"),
    [
        ("Twelve months earlier, deposits were $248 million.", [(2022, 9)]),
        ("Six months ago, deposits were $248 million.", [(2023, 3)]),
        ("一年前，本行贷款总额为106.35亿元。", [(2022, 9)]),
        (
            "In the three- and nine-month periods of the prior year, fees were $7 million and $19 million.",
            [(2022, 9)] * 2,
        ),
        ("2022年第三季度及前三季度，研发费用分别为183.25万元和416.48万元。", [(2022, 9)] * 2),
        ("This compares to fees of $28 million and net income of $9 million in the prior quarter.", [(2023, 6)] * 2),
        ("The operating ratio of 59.9% improved 2.4 points compared to 2022.", [(2023, 9)] * 2),
        ("We repaid $73.5 million of the Toggle Notes due 2026.", [(2023, 9)]),
    ],
)
def test_a_time_may_be_named_by_its_distance_and_a_base_or_a_name_is_no_date(claims, sentence, ends):
    found = claims(TITLE + "## Results\n\n" + sentence)
    assert [(claim.period.year, claim.period.month) for claim in found] == ends


def test_a_listed_date_takes_the_length_of_the_period_before_it(claims):
    found = claims("For the six months ended June 30, 2023 and June 30, 2022, fees were $8 million and $7 million.")
    assert [claim.period for claim in found] == [Period.ending(2023, 6, 6), Period.ending(2022, 6, 6)]


def test_each_of_two_moves_has_the_base_that_follows_it(claims):
    sentence = "Fees were $21.6 million, down 3% from the linked quarter and up 5% from the year-ago quarter."
    _, *moves = claims(TITLE + sentence)
    assert [move.timing.earlier[0].end for move in moves] == [Period.ending(2023, 6).end, Period.ending(2022, 9).end]


def test_the_words_between_two_figures_part_at_their_conjunction(claims):
    first, second = claims("We held $73.5 million of corporate bonds and $8.4 million of treasury bills.")
    assert "corporate" not in (*second.topic.concept.pieces, *second.topic.dimensions.pieces)
    assert "corporate" in (*first.topic.concept.pieces, *first.topic.group.pieces)


def test_a_remark_between_commas_is_no_part_of_a_name(claims):
    [claim] = claims("Our secured debt, net of unamortized discounts, was $17.7 billion.")
    assert claim.topic.concept.pieces == ("secured", "debt")


def test_a_basis_after_a_rate_holds_for_the_amount_that_it_restates(claims):
    found = claims("Revenues increased $1.2 billion (7%) organically, on higher prices.")
    assert [Measure.CONSTANT in claim.topic.measure for claim in found] == [True, True]


def test_a_time_in_one_cause_does_not_date_the_next(claims):
    sentence = "Profit rose in 2023, reflecting the sale of a plant in 2022, and an $8.8 million decrease in freight."
    assert claims(sentence)[0].period.year == 2023


@pytest.mark.parametrize(
    ("sentence", "words"),
    [
        (
            "(2) The Company's valuation allowance of $54 million was primarily related to credits.",
            "valuation allowance",
        ),
        ("Goodwill (see Note 7) amounted to $54 million.", "goodwill"),
        ("（3）2023年，利息收入仅为54.20万元。", "利息收入"),
    ],
)
def test_numbering_references_and_explanations_are_no_part_of_a_name(claims, sentence, words):
    topic = claims(sentence)[-1].topic
    assert " ".join((*topic.concept.pieces, *topic.dimensions.pieces, *topic.group.pieces)) == words


def test_a_long_phrase_is_not_cut_inside_a_word(claims):
    [claim] = claims("Payments " + "for pumps and rail brakes " * 6 + "were $54 million.")
    assert claim.passage.sentence.text[claim.lead[0]] == " "


QUARTERLY = "# Quillon Valves, Inc. Quarterly Report for the quarter ended June 30, 2023\n\n"
ANNUAL = "# Quillon Valves, Inc. Annual Report 2023\n\n"


def test_the_same_periods_of_a_year_are_the_sentence_s_own_in_their_order(claims):
    found = claims(
        QUARTERLY + "Fees were $21 million and $8 million for the six and three months ended June 30, 2023, "
        "compared with $19 million and $7 million for the same periods in 2022."
    )
    assert [claim.period for claim in found[2:]] == [Period.ending(2022, 6, 6), Period.ending(2022, 6, 3)]


def test_the_like_period_of_a_whole_year_is_a_whole_year(claims):
    _, growth = claims("# 2024年半年度报告\n\n2023年度公司营业收入为5,120.40万元，较2022年同期增长6.10%。")
    assert growth.timing.earlier[0] == Period.ending(2022, 12, 12)


@pytest.mark.parametrize(
    "sentence",
    [
        "Fees were $61 million for the first six months of 2023, $9 million lower than 2022.",
        "Fees for the first six months of 2023 were $61 million versus $70 million in 2022.",
    ],
)
def test_a_bare_year_that_a_half_year_is_compared_with_is_that_half(claims, sentence):
    _, second = claims(QUARTERLY + sentence)
    assert Period.ending(2022, 6, 6) in (second.period, *second.timing.earlier[:1])


def test_each_of_a_list_of_rates_has_its_own_base(claims):
    found = claims("# 2023年年度报告\n\n产量2023年比2022年、2022年比2021年分别增长12.40%、5.10%。")
    first, second = ({base.year for base in claim.timing.earlier} for claim in found)
    assert 2022 in first
    assert 2021 in second


@pytest.mark.parametrize(
    "sentence",
    [
        "Operating income fell from $10 million in the prior year to a loss of $32 million.",
        "Core earnings, which exclude the prior year charge, increased 4% to $68 million.",
        "The book value of the tooling at the year end was $6.2 million.",
    ],
)
def test_a_figure_that_was_come_to_is_of_the_year_reported(claims, sentence):
    assert claims(ANNUAL + sentence)[-1].period.end == Period.ending(2023, 12, 12).end


def test_a_loss_does_not_sign_what_it_is_compared_to(claims):
    [claim] = claims("The EBITDA loss compares to EBITDA of $3.5 million in 2022.")
    assert not claim.topic.is_negative


def test_each_name_of_a_list_has_its_own_basis(claims):
    found = claims(ANNUAL + "Operating margin and adjusted operating margin were 20.4% and 26.9%, respectively.")
    assert [Measure.ADJUSTED in claim.topic.measure for claim in found] == [False, True]


def test_total_expenses_are_not_named_by_the_sentence_before(claims):
    _, total = claims(ANNUAL + "Licence revenue was $8 million in 2023. Total expenses were $77 million in 2023.")
    assert total.topic.concept.pieces == ("expenses",)


def test_two_times_that_are_each_read_from_the_other(claims):
    [claim] = claims("# 2023年年度报告\n\n报告期初2021年公司运费收入为318.20万元。")
    assert claim.period.year == 2021


@pytest.mark.parametrize("seed", range(4))
def test_times_in_any_order_can_be_read(claims, seed):
    times = ["in 2022", "in 2023", "in the prior year", "in the first quarter", "for the 2022 period", "at year end"]
    times += ["than 2022", "in the prior quarter", "for the six months ended June 30", "上年同期", "2022年", "报告期初"]
    rng = random.Random(seed)
    sentences = ["Fees were " + " and ".join(f"$5 million {rng.choice(times)}" for _ in "abc") for _ in range(25)]
    assert len(claims(QUARTERLY + ".\n\n".join(sentences) + ".")) == 75


def _years(found):
    return [claim.period.year for claim in found]


def test_a_sentence_that_names_only_its_comparatives_year_does_not_date_the_next(claims):
    text = """
        # Quillon Valves, Inc. annual report for the year ended December 31, 2023

        Net sales were $48.2 million against $41.7 million in 2022. Gross profit was $16.4 million.
    """
    assert _years(claims(text)) == [2023, 2022, 2023]


def test_a_comparative_with_no_time_of_its_own_is_of_the_year_before(claims):
    text = """
        # Quillon Valves, Inc. annual report for the year ended December 31, 2023

        Diluted earnings per share increased to $6.42, including a $0.02 benefit due to a refund of tax, compared to
        $5.17 including a $0.05 benefit due to a refund of tax, in fiscal 2022.
    """
    assert _years(claims(text))[:3:2] == [2023, 2022]


def test_a_list_of_the_same_periods_takes_those_of_the_sentence_before(claims):
    text = """
        2022年度、2023年度，本公司铁路的货运量分别达到412万吨和468万吨。同期，自沅湾港外运的煤炭达到74.2万吨和81.6万吨，\
占公司同期煤炭销售量的41.3%和43.7%；松屿码头于2022年10月开始试运行，2022年末装船能力为35.0万吨。
    """
    assert _years(claims(text))[2:6] == [2022, 2023, 2022, 2023]


def test_a_first_quarters_report_may_say_only_once_when_its_year_ends(material_of):
    filler = [f"Plant {at} shipped {at + 10} valves during the three months ended July 31, 2024." for at in range(1500)]
    text = "\n\n".join([filler[0], "See our report for the fiscal year ended April 30, 2024.", *filler[1:]])
    assert material_of(text).filing.calendar.year_end == 4


def test_a_month_after_whole_years_heads_the_year_to_date(material_of):
    text = """
        | 项目 | 2021年 | 2022年 | 2023年3月 |
        |---|---|---|---|
        | 利润总额（亿元） | 11.42 | 12.17 | 2.64 |
    """
    assert material_of(text).grids[0].columns[-1].period == Period(12 * 2023 + 2, 3)
