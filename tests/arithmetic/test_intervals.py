from decimal import Decimal
from operator import add, mul, sub, truediv

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from crossfoot.records.interval import Interval, last_place

seeded = settings(derandomize=True, max_examples=100, deadline=None, database=None)
numbers = st.builds(
    lambda whole, places: Decimal(whole).scaleb(-places), st.integers(-(10**9), 10**9), st.integers(0, 6)
)


def between(low, high):
    return Interval(Decimal(low), Decimal(high))


def test_a_figure_stands_for_all_that_rounds_to_it():
    assert Interval.rounding_to(Decimal("1.20"), Decimal(10000)) == between(11950, 12050)
    assert last_place(Decimal("1200")) == 1


def test_intervals_that_only_touch_do_not_meet_unless_one_is_a_number():
    assert not between(1, 2).meets(between(2, 3))
    assert between(1, 2).meets(between(2, 2))


def test_what_has_no_value_raises():
    with pytest.raises(ArithmeticError):
        between(1, 2).over(between(-1, 1))
    with pytest.raises(ArithmeticError):
        between(-1, 2).root(between(2, 2))


@seeded
@given(
    numbers,
    numbers,
    st.sampled_from([("plus", add), ("minus", sub), ("times", mul), ("over", truediv)]),
    st.integers(0, 6),
)
def test_the_true_result_lies_within_that_of_the_rounded_figures(left, right, operation, places):
    method, exact = operation
    rounded = [round(number, places) for number in (left, right)]
    assume(rounded[1])
    result = getattr(Interval.rounding_to(rounded[0]), method)(Interval.rounding_to(rounded[1]))
    assert result.low <= exact(left, right) <= result.high


@seeded
@given(numbers, numbers)
def test_magnitude_holds_the_size_of_both_ends(left, right):
    size = Interval.around([left, right]).magnitude()
    assert 0 <= size.low <= min(abs(left), abs(right))
    assert size.high == max(abs(left), abs(right))
