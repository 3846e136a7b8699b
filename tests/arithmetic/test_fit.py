from decimal import Decimal

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from crossfoot.records.document import Place
from crossfoot.records.expression import Operand, apply, bounds, growth, operands, rounded_like, value
from crossfoot.records.fit import Fit, fit
from crossfoot.records.slips import Slip, find_slip, significant_digits

seeded = settings(derandomize=True, max_examples=100, deadline=None, database=None)
numbers = st.builds(
    lambda whole, places: Decimal(whole).scaleb(-places), st.integers(-(10**14), 10**14), st.integers(0, 4)
)
scales = st.sampled_from(["0.0001", "0.01", "1", "10000", "1000000000000"])


def figure(number, scale="1", exact=False):
    return Operand(Place(0, 0, None, 0, str(number), str(number), 0), Decimal(number), Decimal(scale), exact)


@pytest.mark.parametrize(
    ("total", "expected"),
    [("3.50", Fit.EXACT), ("3.51", Fit.ROUNDED), ("3.52", Fit.OFF_BY_ONE), ("3.53", Fit.FAILS), ("3.5", Fit.EXACT)],
)
def test_a_sum_of_two_rounded_figures(total, expected):
    assert fit(figure(total), apply("+", figure("1.20"), figure("2.30"))) is expected


def test_scales_are_applied():
    assert fit(figure("1.23", "100000000"), figure("12345.67", "10000")) is Fit.EXACT


def test_a_dash_is_exactly_nil():
    assert fit(figure("0", exact=True), figure("1")) is Fit.FAILS


@pytest.mark.parametrize(
    ("earlier", "later", "rate"), [("80", "100", "0.25"), ("-80", "-60", "0.25"), ("-50", "-75", "-0.5")]
)
def test_growth_is_over_the_size_of_the_base(earlier, later, rate):
    assert value(growth(figure(earlier), figure(later))) == Decimal(rate)


def test_operands_are_listed_from_left_to_right():
    a, b = figure("1"), figure("2")
    assert list(operands(apply("/", apply("abs", a), apply("+", b, Decimal(1))))) == [a, b]


@pytest.mark.parametrize(
    ("result", "like", "shown"), [("2.5", "1", "3"), ("7", "1.00", "7.00"), ("-0.001", "1.00", "0.00")]
)
def test_a_result_is_rounded_like_the_stated_figure(result, like, shown):
    assert f"{rounded_like(Decimal(result), figure(like)):f}" == shown


@pytest.mark.parametrize(
    ("printed", "right", "slip"),
    [
        ("-812.40", "812.40", Slip.SIGN),
        ("812.40", "8124000", Slip.UNIT),
        ("81.24", "812.40", Slip.POINT),
        ("821.40", "812.40", Slip.TRANSPOSED),
        ("872.40", "812.40", Slip.DIGIT),
        ("655.13", "812.40", None),
    ],
)
def test_slips(printed, right, slip):
    assert find_slip(figure(printed), figure(right)) is slip


def test_zeros_at_either_end_are_not_significant():
    assert [significant_digits(Decimal(number)) for number in ("0.0120", "5000.00", "10.01")] == [2, 1, 4]


@seeded
@given(numbers, scales, numbers, scales, st.sampled_from("+-*/"), numbers, scales)
def test_the_expected_figure_always_fits(left, left_scale, right, right_scale, operator, printed, scale):
    assume(right)
    expression = apply(operator, figure(left, left_scale), figure(right, right_scale))
    assert bounds(expression).low <= value(expression) <= bounds(expression).high
    expected = rounded_like(value(expression), figure(printed, scale))
    assume(len(expected.as_tuple().digits) < 25)
    assert fit(figure(expected, scale), expression) is Fit.EXACT
    assert find_slip(figure(printed, scale), expression) in (None, *Slip)
