"""However a filing signs and groups its figures, its sums are judged alike, and corrections are in its own manner."""

from decimal import Decimal

import pytest
import saved

from crossfoot import check
from crossfoot.language.figures import find_figures, read_cell, reprint
from crossfoot.language.signs import Signs, signs_of
from crossfoot.language.text import fold
from crossfoot.language.units import declared_units, rescaled
from crossfoot.readers.latex import with_figures_plain

CASH = [
    ("Receipts from customers", 91420, 87135, 80214),
    ("Payments to suppliers", -62736, -59812, -55447),
    ("Interest", -1580, 642, -1377),
    ("Grants", 2530, 1419, 1866),
    ("Total", 29634, 29834, 25256),  # the second is 29,384
]


@pytest.fixture
def checked(tmp_path):
    def run(blocks, ending=".md"):
        content = saved.WRITERS[ending](blocks)
        path = tmp_path / f"filing{ending}"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return check(path, workers=1)

    return run


def cash(positive, negative):
    def cell(number):
        return (positive if number > 0 else negative).format(f"{abs(number):,}")

    return ["Cash flows", [["", "2024", "2023", "2022"], *([label, *map(cell, cells)] for label, *cells in CASH)]]


def conflicts(result):
    return [(found.subject.text, found.expected) for found in result.conflicts]


@pytest.mark.parametrize("ending", [".md", ".pdf"])
@pytest.mark.parametrize(
    ("positive", "negative"),
    [("{}", "{}-"), ("{}", "<{}>"), ("{} Dr", "{} Cr"), ("{}", "{}CR"), ("{}", "{} DR"), ("${} CR", "${} DR")],
)
def test_each_way_of_signing(checked, positive, negative, ending):
    result = checked(cash(positive, negative), ending)
    assert conflicts(result) == [(positive.format("29,834"), positive.format("29,384"))]
    assert {positive.format("29,634"), positive.format("25,256")} <= {found.subject.text for found in result.agreements}


@pytest.mark.parametrize(("positive", "negative"), [("{}", "〈{}〉"), ("{}", "{}（借）"), ("{}借", "{}貸")])
def test_chinese_ways_of_signing(checked, positive, negative):
    assert conflicts(checked(cash(positive, negative))) == [(positive.format("29,834"), positive.format("29,384"))]


@pytest.mark.parametrize("negative", ["△{}", "▲ {}"])
def test_a_triangle_among_unsigned_figures_is_a_minus(checked, negative):
    assert conflicts(checked(cash("{}", negative))) == [("29,834", "29,384")]


def test_a_triangle_beside_one_that_points_down_is_a_rise():
    table = [["Change", "▲12%", "▼3%", "0%"]]
    assert signs_of(table, [table]) == Signs(positive="▲{}")


def test_a_lone_dash_among_usual_signs_is_no_minus():
    table = [["2024", "100.00-", "-12.50", "(3.20)"]]
    assert signs_of(table, [table]) is None


def test_cr_after_rupees_is_crore():
    table = [["FY25", "₹482.15 Cr", "₹12.50 Cr"]]
    assert signs_of(table, [table]) is None
    assert (read_cell("₹482.15 Cr").unit.scale, read_cell("482.15 CR").unit.scale) == (10**7, None)


@pytest.mark.parametrize(
    ("text", "number"),
    [("-0-", "0"), ("$ –0–", "0"), ("$<12.5>", "-12.5"), ("4.125050E+04", "41250.50"), ("-1.2e+11", "-1.2E+11")],
)
def test_a_cell_is_as_precise_as_its_digits(text, number):
    assert str(read_cell(text).number) == number


@pytest.mark.parametrize(
    ("before", "number", "after"),
    [("<12>", "15", "15"), ("△12", "-15", "△15"), ("-0-", "15", "15"), ("1.20E+04", "1.31E+4", "1.31E+04")],
)
def test_a_correction_keeps_the_manner(before, number, after):
    assert reprint(before, Decimal(number)) == after


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("The margin moved from 1.5% to – 2.4% in the year.", ["1.5", "-2.4"]),
        ("增长率为− 6.4%。", ["-6.4"]),
        ("Operating income was △3.2 billion yen.", ["-3.2"]),
        ("Europe – 6.4% of sales", ["6.4"]),
        ("Rates of 3.5% - 4.2%", ["3.5", "4.2"]),
        ("What matters is — 12.5% growth.", ["12.5"]),
    ],
)
def test_a_dash_apart_from_its_figure_is_a_minus_only_where_a_value_is_due(text, numbers):
    assert [str(figure.number) for figure in find_figures(text)] == numbers


def test_indian_groups_and_scales(checked):
    rows = [["Loans", "1,04,81,250.40", "98,12,400.10"], ["Bills", "76,420.15", "1,12,300.25"]]
    table = [["", "2024", "2023"], *rows, ["Total", "1,05,57,670.55", "99,42,700.35"]]
    result = checked(["Advances", "(Rs. in lakhs)", table, "Loans were ₹1,04,812.50 crore in 2024."])
    assert conflicts(result) == [("99,42,700.35", "99,24,700.35")]
    assert {"1,05,57,670.55", "₹1,04,812.50 crore"} <= {found.subject.text for found in result.agreements}


@pytest.mark.parametrize(("words", "scale"), [("(₹ in crore)", 10**7), ("Rs. Lacs", 10**5), ("FY25 (INR Cr)", 10**7)])
def test_indian_units_over_a_table(words, scale):
    assert declared_units(fold(words))[0].scale == scale


def test_a_wrong_scale_is_corrected_within_its_own_family():
    assert rescaled("₹12 lakh", Decimal(100)) == "₹12 crore"
    assert rescaled("$12 million", Decimal(10)) is None


@pytest.mark.parametrize(
    ("source", "plain"),
    [
        (r"rose $$6 . 4 \%$$ in all", "rose 6.4% in all"),
        (r"fell $- 6 . 4 \%$ to $\$ 2 1 . 4$ million", r"fell -6.4% to \$21.4 million"),
        (r"为 $\mathbf { 4 { , } 8 1 6 . 2 0 }$ 万元", "为 4,816.20 万元"),
        (r"\(12.5\%\) of $120^{1}$", "12.5% of 120<sup>1</sup>"),
        ("from $5-$6, $(5) $(6) or US$1,200的部分，超过US$", None),
        (r"$\mathrm { P } _ { 1 }$", None),
    ],
)
def test_a_figure_written_as_a_formula(source, plain):
    assert with_figures_plain(source) == (plain or source)
