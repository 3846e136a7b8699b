"""A printed figure against the quotient of two others, in floats, for searching."""

from math import inf, log2
from typing import NamedTuple

from crossfoot.rules.within.lines import Line
from crossfoot.rules.within.weighing import typo_bits


class Range(NamedTuple):
    """Of magnitudes."""

    low: float
    high: float

    def meets(self, other: "Range") -> bool:
        return self.low < other.high and other.low < self.high

    def over(self, other: "Range") -> "Range":
        return Range(self.low / other.high, self.high / other.low if other.low > 0 else inf)

    def times(self, other: "Range") -> "Range":
        return Range(self.low * other.low, self.high * other.high)

    def scaled(self, factor: float) -> "Range":
        return Range(self.low * factor, self.high * factor)

    @property
    def middle(self) -> float:
        return (self.low + self.high) / 2

    @property
    def bits(self) -> float:
        """How unlikely it is that an unrelated figure of about this size falls inside."""
        return max(0.0, log2(self.low / (self.high - self.low))) if 0 < self.low < self.high < inf else 0.0


def range_of(line: Line, lane: int) -> Range:
    size, half = abs(line.values[lane]), line.halves[lane]
    return Range(max(0.0, size - half), size + half)


def slip_bits(printed: Range, needed: Range) -> float | None:
    """How much the way from one to the other looks like a slip of the finger; None where it cannot be one."""
    gap, step = abs(printed.middle - needed.middle), printed.high - printed.low
    if not 0 < gap < inf or not step or gap > 10 * printed.high:
        return None
    slack = (needed.high - needed.low + step) / 2
    return typo_bits(gap, slack, max(step, slack))
