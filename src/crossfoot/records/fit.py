"""How well a printed figure fits the arithmetic that should give it."""

from enum import IntEnum

from crossfoot.records.checks import Verdict
from crossfoot.records.expression import Expression, Operand, bounds, rounded_like, value
from crossfoot.records.interval import last_place


class Fit(IntEnum):
    """The best first."""

    EXACT = 0  # the operands as printed give the figure as printed
    ROUNDED = 1  # only within the operands' rounding
    OFF_BY_ONE = 2  # one more in the last place would do
    FAILS = 3

    @property
    def holds(self) -> bool:
        return self <= Fit.ROUNDED

    @property
    def verdict(self) -> Verdict:
        """On a link that is certain."""
        return Verdict.AGREES if self.holds else Verdict.DOUBTFUL if self is Fit.OFF_BY_ONE else Verdict.CONFLICTS


def fit(stated: Operand, expression: Expression) -> Fit:
    """Raises ArithmeticError where the expression has no value, as when it divides by nil."""
    possible, printed = bounds(expression), stated.interval
    step = last_place(stated.number) * stated.scale
    if printed.meets(possible):
        if rounded_like(value(expression), stated) == stated.number:
            return Fit.EXACT
        return Fit.ROUNDED
    return Fit.OFF_BY_ONE if not stated.exact and printed.widened(step).meets(possible) else Fit.FAILS
