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
