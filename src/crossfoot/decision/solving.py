"""What each figure of a check would have to be, for the check to hold with the others as printed."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from crossfoot.records.checks import Check
from crossfoot.records.document import Place
from crossfoot.records.expression import Expression, Operand, Operation, bounds, operands, rewritten
from crossfoot.records.interval import Interval

# Rules may sign and scale one figure differently. So a correction is a number in the figure's printed unit, which is
# positive where the figure keeps its sign.
Corrections = Mapping[Place, Decimal]


class Solution(NamedTuple):
    operand: Operand
    allowed: Interval  # the corrections that the other figures' rounding allows

    @property
    def best(self) -> Decimal:
        return (self.allowed.low + self.allowed.high) / 2


def figures_of(check: Check) -> list[Operand]:
    return [*operands(check.stated), *operands(check.expression)]


def solve(check: Check) -> dict[Place, Solution]:
    """Without the figures that stand twice in the arithmetic, or that no value would mend."""
    if check.stated is None or check.expression is None or check.relation != "=":
        return {}
    try:
        allowed = [(check.stated, bounds(check.expression)), *_needed(check.expression, check.stated.interval)]
    except ArithmeticError:
        return {}
    uses = Counter(operand.place for operand in figures_of(check))
    return {
        operand.place: Solution(operand, Interval.around(signed(operand, end / operand.scale) for end in interval))
        for operand, interval in allowed
        if uses[operand.place] == 1 and operand.number
    }


def holds_with(check: Check, corrections: Corrections) -> bool:
    if check.stated is None or check.expression is None:
        return False
    try:
        stated, result = (bounds(corrected(side, corrections)) for side in (check.stated, check.expression))
    except ArithmeticError:
        return False
    if check.relation == "=":
        return stated.meets(result)
    return stated.low < result.high if check.relation == "<" else stated.high > result.low


def signed(operand: Operand, correction: Decimal) -> Decimal:
    return -correction if operand.number < 0 else correction


def corrected(expression: Expression, corrections: Corrections) -> Expression:
    def mended(one: Operand) -> Operand:
        return replace(one, number=signed(one, corrections[one.place])) if one.place in corrections else one

    return rewritten(expression, mended)


def _needed(expression: Expression, result: Interval) -> Iterator[tuple[Operand, Interval]]:
    if isinstance(expression, Operand):
        yield expression, result
    elif isinstance(expression, Operation):
        terms, whole = list(map(bounds, expression.terms)), bounds(expression)
        for at, term in enumerate(expression.terms):
            with suppress(ArithmeticError):
                yield from _needed(term, _needed_term(expression, terms, at, whole, result))


def _needed_term(operation: Operation, terms: list[Interval], at: int, whole: Interval, result: Interval) -> Interval:
    operator, term = operation.operator, terms[at]
    if operator in ("+", "-"):
        taken_away = operator == "-" and at > 0
        own = term.negated() if taken_away else term
        needed = result.minus(Interval(whole.low - own.low, whole.high - own.high))
        return needed.negated() if taken_away else needed
    if operator == "abs":
        return result.negated() if term.high <= 0 else result
    if operator == "root":
        return result.root(Interval.exactly(Decimal(1)).over(terms[1]))  # its degree is never a printed figure
    rest = Interval.exactly(Decimal(1))
    for index, other in enumerate(terms):
        if index != at:
            rest = rest.over(other) if operator == "/" and index else rest.times(other)
    return rest.over(result) if operator == "/" and at else result.over(rest)
