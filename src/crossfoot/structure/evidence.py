"""Measure in bits how much a fit, or a miss that looks like a typing slip, speaks for a piece of arithmetic."""

from math import floor, inf, log2, log10, remainder
from typing import NamedTuple

from crossfoot.structure.thresholds import TYPOS_A_DECADE


class Range(NamedTuple):
    """The sizes that a printed figure may stand for, in floats. Verdicts come from the decimals instead."""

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


def typo_bits(gap: float, slack: float, grain: float) -> float | None:
    """Return how much a gap looks like a wrong digit (300) or a transposition (2,700), or None if it cannot be one."""
    digit, swap = 10.0 ** floor(log10(gap)), 9 * 10.0 ** floor(log10(gap / 9))
    miss = min(abs(remainder(gap, digit)), abs(remainder(gap, swap)))
    return max(0.0, log2(gap / (3 * miss + grain) / TYPOS_A_DECADE)) if miss < slack * 0.999 else None


def slip_bits(printed: Range, needed: Range) -> float | None:
    """Return how much the way from a printed figure to the one needed looks like a slip, as `typo_bits` does."""
    gap, step = abs(printed.middle - needed.middle), printed.high - printed.low
    if not 0 < gap < inf or not step or gap > 10 * printed.high:
        return None
    slack = (needed.high - needed.low + step) / 2
    return typo_bits(gap, slack, max(step, slack))
