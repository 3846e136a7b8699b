"""Interval arithmetic on decimals: a printed figure stands for every number that rounds to it."""

from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple, Self

INFINITY = Decimal("Infinity")


def last_place(number: Decimal) -> Decimal:
    """One unit of the last digit printed: 0.01 for 56,073.37."""
    # Nought keeps the exponent, and gives it far more quickly than `as_tuple` does.
    return _power_of_ten((number - number).adjusted() if number.is_finite() else 0)


@lru_cache
def _power_of_ten(exponent: int) -> Decimal:
    return Decimal(1).scaleb(exponent)


class Interval(NamedTuple):
    low: Decimal
    high: Decimal

    @classmethod
    def exactly(cls, number: Decimal) -> Self:
        return cls(number, number)

    @classmethod
    def rounding_to(cls, number: Decimal, scale: Decimal = Decimal(1)) -> Self:
        half = last_place(number) / 2
        return cls((number - half) * scale, (number + half) * scale)

    @classmethod
    def around(cls, numbers: Iterable[Decimal]) -> Self:
        ordered = sorted(numbers)
        return cls(ordered[0], ordered[-1])

    def meets(self, other: "Interval") -> bool:
        """Intervals that only touch do not meet, unless one is a single number: an exact half may round either way."""
        if self.low == self.high or other.low == other.high:
            return self.low <= other.high and other.low <= self.high
        return self.low < other.high and other.low < self.high

    def widened(self, by: Decimal) -> "Interval":
        return Interval(self.low - by, self.high + by)

    def negated(self) -> "Interval":
        return Interval(-self.high, -self.low)

    def magnitude(self) -> "Interval":
        if self.low >= 0:
            return self
        return self.negated() if self.high <= 0 else Interval(Decimal(0), max(-self.low, self.high))

    def plus(self, other: "Interval") -> "Interval":
        return Interval(self.low + other.low, self.high + other.high)

    def minus(self, other: "Interval") -> "Interval":
        return Interval(self.low - other.high, self.high - other.low)

    def times(self, other: "Interval") -> "Interval":
        return Interval.around(a * b for a in self for b in other)

    def over(self, other: "Interval") -> "Interval":
        if other.low <= 0 <= other.high:
            raise ZeroDivisionError("the divisor may be zero")
        return Interval.around(a / b for a in self for b in other)

    def root(self, degree: "Interval") -> "Interval":
        if self.low <= 0 or degree.low <= 0:
            raise ArithmeticError("only positive numbers have roots")
        return Interval.around(a ** (1 / b) for a in self for b in degree)
