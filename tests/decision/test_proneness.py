"""A figure that misses a likely match is judged with the rest of its filing in view."""

from crossfoot.decision.judging import proneness_of
from crossfoot.decision.weighing import Weights

ROWS = {
    "Net sales": 4816,
    "Cost of sales": 3105,
    "Research and development": 412,
    "Interest expense": 187,
    "Income taxes": 263,
    "Net income": 849,
}
TABLE = "## Results of operations\n\n(In millions)\n\n| | 2023 | 2022 |\n|---|---|---|\n" + "".join(
    f"| {name} | {amount:,} | {round(amount * 0.61):,} |\n" for name, amount in ROWS.items()
)


def said(name, is_stale):
    return f"\n\n{name} was ${round(ROWS[name] * (1.13 if is_stale else 1)):,} million in 2023."


def proneness(material_of, sentences):
    material = material_of(TABLE + "".join(sentences))
    matching = material.sides.prose_against(material.claims)
    return proneness_of(Weights(matching, *matching.chances())).tolist()


def test_many_stale_figures_make_another_likelier(material_of):
    assert min(proneness(material_of, [said(name, True) for name in ROWS])) > 5


def test_a_sound_filing_is_not_prone_to_mistakes(material_of):
    assert set(proneness(material_of, [said(name, False) for name in ROWS])) == {1}


def test_two_conflicts_do_not_vouch_for_each_other(material_of):
    found = proneness(material_of, [said(name, at < 2) for at, name in enumerate(ROWS)])
    assert found[:2] == [1, 1]


def test_sentences_that_miss_one_row_count_once(material_of):
    sentences = [f"\n\nNet sales were ${amount} million in 2023." for amount in ("5,390", "5,412", "5,467", "5,503")]
    assert set(proneness(material_of, sentences)) == {1}


def test_figures_that_seem_to_be_of_the_other_year_make_no_mistake_likelier(material_of):
    sentences = [f"\n\n{name} was ${round(amount * 0.61):,} million in 2023." for name, amount in ROWS.items()]
    assert set(proneness(material_of, sentences)) == {1}
