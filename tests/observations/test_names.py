"""What is left as the name of a row, a column or a figure, once its numbering, times and idle words are out."""

import pytest

from crossfoot.observations.topics import Measure


@pytest.mark.parametrize(
    ("caption", "name"),
    [
        ("图表5-6：发行人2022-2024年度营业收入结构情况", ("营业收入",)),
        ("The following table summarizes our long-term debt (in millions):", ("long", "term", "debt")),
    ],
)
def test_a_bare_total_takes_only_the_subject_of_its_caption(material_of, caption, name):
    table = "| | 2024 | 2023 |\n|---|---|---|\n| A | 412 | 265 |\n| B | 174 | 683 |\n| Total | 586 | 948 |"
    assert material_of(f"{caption}\n\n{table}").lines[-1].topic.concept.pieces == name


def test_a_header_keeps_a_last_character_that_is_no_part_of_a_time(material_of):
    [line] = material_of("| 银行 | 授信额度 |\n|---|---|\n| 沅湾银行 | 4,316.58 |").lines
    assert line.topic.dimensions.pieces == ("授信额度",)


@pytest.mark.parametrize(("move", "measure"), [("13%", Measure.PLAIN), ("$52 million", Measure.CONSTANT)])
def test_a_basis_after_a_second_rate_is_that_rates_alone(material_of, move, measure):
    first, second = material_of(f"Interest expense increased {move} (15% in constant currencies) in 2023.").claims
    assert first.topic.measure & Measure.CONSTANT == measure
    assert Measure.CONSTANT in second.topic.measure
