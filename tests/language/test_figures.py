from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crossfoot.language.figures import Hedge, find_figures, read_cell, reprint
from crossfoot.language.units import Kind

seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)
numbers = st.builds(
    lambda whole, places: Decimal(whole).scaleb(-places), st.integers(-(10**12), 10**12), st.integers(0, 4)
)
PIECES = [*"0159,.,.-() $%万亿元年和、约余²①٣１", "million", " to ", "000", "2023", "US$", "个百分点"]
noise = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)


def printed(text):
    return [text[figure.start : figure.end] for figure in find_figures(text)]


@pytest.mark.parametrize(
    ("text", "shown", "amount", "kind"),
    [
        ("存货为5,120.37万元。", "5,120.37万元", "51203700", Kind.MONEY),
        ("净额为－1.5亿元", "－1.5亿元", "-150000000", Kind.MONEY),
        ("淨額為１２．５０億元", "１２．５０億元", "1250000000", Kind.MONEY),
        ("上升2.1个百分点", "2.1个百分点", "0.021", Kind.POINTS),
        ("a loss of $(3.2) million", "$(3.2) million", "-3200000", Kind.MONEY),
        ("sales ($3.2 million) rose", "$3.2 million", "3200000", Kind.MONEY),
        ("growth of (4)%", "(4)%", "-0.04", Kind.PERCENT),
        ("down 35 basis points", "35 basis points", "0.0035", Kind.POINTS),
        ("a dividend of $.24", "$.24", "0.24", Kind.MONEY),
        ("sales of €1.234,56 million.", "€1.234,56 million", "1234560000", Kind.MONEY),
        ("a fee of CHF 12’400.50 a year", "CHF 12’400.50", "12400.50", Kind.MONEY),
        ("装机18.5GWh", "18.5GWh", "18500000000", Kind.QUANTITY),
    ],
)
def test_a_figure_is_read_with_its_sign_and_unit(text, shown, amount, kind):
    [figure] = find_figures(text)
    assert text[figure.start : figure.end] == shown
    assert (figure.number * (figure.unit.scale or 1), figure.unit.kind) == (Decimal(amount), kind)


@pytest.mark.parametrize(
    "text",
    [
        "2023年12月31日",
        "见第3.2条",
        "see Note 4.1",
        "Form 10-K for 2023",
        "第5次会议",
        "1.2 经营情况",
        "余额为495,61.88万元",
    ],
)
def test_dates_names_and_malformed_digits_are_no_figures(text):
    assert printed(text) == []


def test_a_dash_between_figures_is_a_range():
    assert [figure.number for figure in find_figures("利率为3.5%-4.2%")] == [Decimal("3.5"), Decimal("4.2")]


def test_a_list_shares_its_last_unit():
    first, second = find_figures("分别上升0.15和4.94个百分点")
    assert (first.unit, first.borrowed, second.borrowed) == (second.unit, True, False)


@pytest.mark.parametrize(
    ("text", "hedge"),
    [
        ("约5亿元", Hedge.ABOUT),
        ("30余万元", Hedge.ABOUT),
        ("不超过5亿元", Hedge.BELOW),
        ("80%以上", Hedge.ABOVE),
        ("nearly 40%", Hedge.NEARLY),
        ("no more than $5 million", Hedge.BELOW),
        ("合约5亿元", None),
    ],
)
def test_hedges(text, hedge):
    assert find_figures(text)[0].hedge is hedge


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("(1,234.50)", "-1234.50"),
        ("$ (12)", "-12"),
        ("(3.1%)", "-3.1"),
        ("1,2 34", None),
        ("12.5 *", "12.5"),
        ("—", "0"),
    ],
)
def test_cells(text, number):
    figure = read_cell(text)
    assert (figure and figure.number) == (number and Decimal(number))


@pytest.mark.parametrize(
    "text", ["", "不适用", "-238,98", "1,23,456.00", "12.34.56", "(12", "007", "2023-12-31", "1-2年"]
)
def test_cells_that_hold_no_figure(text):
    assert read_cell(text) is None


@pytest.mark.parametrize(
    ("before", "number", "after"),
    [
        ("1,204.10万元", "980.00", "980.00万元"),
        ("1204.10", "2310.55", "2310.55"),
        ("$(3.2) million", "4.0", "$4.0 million"),
        ("(1,200)", "-1350", "(1,350)"),
        ("4.5%", "-1.2", "-1.2%"),
        ("-", "1200", "1,200"),
        ("€1.234,56", "2345.60", "€2.345,60"),
        ("12'400", "13500", "13'500"),
    ],
)
def test_reprint_keeps_the_manner(before, number, after):
    assert reprint(before, Decimal(number)) == after


@seeded
@given(numbers, st.sampled_from(["余额为{:,f}万元，", "占{:f}%。", "sales of {:,f} million in", "为{:,f}倍"]))
def test_any_number_in_prose_is_read_with_its_decimals(number, template):
    [figure] = find_figures(template.format(number))
    assert str(figure.number) == str(number)


@seeded
@given(numbers, st.sampled_from(["1,000.00", "(1,000)", "$ 12", "-3.5%", "12.00万元", "$(4.2)", "(7)%", "－1.5"]))
def test_a_reprinted_cell_reads_back(number, manner):
    figure = read_cell(reprint(manner, number))
    assert (figure.number, figure.unit) == (number, read_cell(manner).unit)


@seeded
@given(noise)
def test_figures_of_any_text_are_in_order_and_can_be_reprinted(text):
    end = 0
    for figure in find_figures(text):
        assert end <= figure.start < figure.end <= len(text)
        assert "7" in reprint(text[figure.start : figure.end], Decimal(7))
        end = figure.end
    cell = read_cell(text)
    assert cell is None or (cell.number.is_finite() and "7" in reprint(text, Decimal(7)))


def test_a_minus_in_words_is_a_sign():
    assert [figure.number for figure in find_figures("净额为负1,207万元，误差为正负5%")] == [-1207, 5]
    assert reprint("负1,207万元", Decimal(1207)) == "1,207万元"


def test_a_space_after_a_thousands_comma_does_not_cut_an_amount():
    assert [figure.number for figure in find_figures("成本为12, 345.67万元")] == [Decimal("12345.67")]


def test_a_word_signs_the_rate_in_a_cell():
    cells = ["增加1.70个百分点", "減少0.35個百分點", "下降 2.5%", "增加3项", "减少1,200万元"]
    assert [cell and str(cell.number) for cell in map(read_cell, cells)] == ["1.70", "-0.35", "-2.5", None, None]
    assert reprint("增加1.70个百分点", Decimal("-0.35")) == "减少0.35个百分点"
    assert reprint("下降2.5%", Decimal("-2.6")) == "下降2.6%"


def test_the_letter_that_begins_a_name_is_no_scale():
    assert printed("It bought 8,320 M56S miners.") == ["8,320"]


def test_the_point_of_an_abbreviation_stays_in_a_correction():
    assert reprint("Rs.337.5 million", Decimal("373.5")) == "Rs.373.5 million"


def test_a_change_that_is_written_out_borrows_no_scale():
    assert [figure.unit.scale for figure in find_figures("fell by $614,000 to $15.2 million")] == [None, 10**6]
    assert [figure.unit.scale for figure in find_figures("from $14.6 to $15.2 million")] == [10**6, 10**6]
