import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crossfoot.language.separators import Style, may_be_unusual, restyled, standard, tally

seeded = settings(derandomize=True, max_examples=100, deadline=None, database=None)
styles = st.builds(Style, st.booleans(), st.booleans(), st.just(False), st.none())


@pytest.mark.parametrize(
    ("lines", "style"),
    [
        ("Sales were €1.234,56 million.", Style(True, False)),
        ("1 234,56\n987,10", Style(True, True)),
        ("Up 12,5% to €3,4 billion on 31.12.2023; see 3.2.", Style(True, False)),
        ("1 234\n12 500\n950", Style(False, True)),
        ("1,234.56\n987.10\n238,98\n14,50", Style()),
        ("Sales of $1,234 million and $2,500 million, up 4,5% and 3,2%.", Style()),
        ("See notes 1,2 and 4,5 on pages 100 200.", Style()),
    ],
)
def test_the_figures_of_a_text_tell_its_style(lines, style):
    votes = tally(lines)
    assert (votes.has_decimal_comma, votes.has_spaces) == style[:2]
    assert may_be_unusual(lines) or not any(style)


@pytest.mark.parametrize(
    "text", ["on 31.12.2023", "December 31,2023", "in 2022,2023", "Q1 250", "section 3.2", "1,2,3"]
)
def test_dates_and_lists_are_left_alone(text):
    assert standard(text, Style(True, True)) == text


@seeded
@given(st.decimals(-(10**12), 10**12, places=2), styles)
def test_any_figure_comes_back_from_any_style(number, style):
    text = f"Sales were €{number:,f} million in 2023."
    assert standard(restyled(text, style), style) == text


@seeded
@given(st.text("0123456789,. \u202f%q", max_size=30), styles)
def test_rewriting_moves_no_digit(text, style):
    assert [c if c.isdigit() else "" for c in standard(text, style)] == [c if c.isdigit() else "" for c in text]
