"""What each figure of a check would have to be, for the check to hold with the others as printed."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from crossfoot.records.checks import Check
from crossfoot.records.document import Place
from crossfoot.records.expression import Expression, Operand, Operation, bounds, operands, value
from crossfoot.records.interval import Interval

# Rules may sign and scale one figure differently. So a correction is a number in the figure's printed unit, which is
# positive where the figure keeps its sign.
Corrections = Mapping[Place, Decimal]


class Solution(NamedTuple):
    operand: Operand
    allowed: Interval  # the corrections that the other figures' rounding allows
    best: Decimal  # from the other figures just as they are printed


def figures_of(check: Check) -> list[Operand]:
    return [*operands(check.stated), *operands(check.expression)]


def solve(check: Check) -> dict[Place, Solution]:
    """Without the figures that stand twice in the arithmetic, or that no value would mend."""
    if check.stated is None or check.expression is None or check.relation != "=":
        return {}
    stated, expression = check.stated, check.expression
    try:
        allowed = {stated: bounds(expression), **dict(_needed(expression, stated.interval, bounds))}
        best = {stated: _point(expression), **dict(_needed(expression, _point(stated), _point))}
    except ArithmeticError:
        return {}
    uses = Counter(operand.place for operand in figures_of(check))
    return {
        operand.place: Solution(operand, _as_printed(operand, interval), _as_printed(operand, best[operand]).low)
        for operand, interval in allowed.items()
        if uses[operand.place] == 1 and operand.number and operand in best
    }


def holds_with(check: Check, corrections: Corrections) -> bool:
    if check.stated is None or check.expression is None:
        return False
    try:
        stated, result = (bounds(_corrected(side, corrections)) for side in (check.stated, check.expression))
    except ArithmeticError:
        return False
    if check.relation == "=":
        return stated.meets(result)
    return stated.low < result.high if check.relation == "<" else stated.high > result.low


def signed(operand: Operand, correction: Decimal) -> Decimal:
    return -correction if operand.number < 0 else correction


def _corrected(expression: Expression, corrections: Corrections) -> Expression:
    if isinstance(expression, Operation):
        return replace(expression, terms=tuple(_corrected(term, corrections) for term in expression.terms))
    if isinstance(expression, Operand) and expression.place in corrections:
        return replace(expression, number=signed(expression, corrections[expression.place]))
    return expression


def _point(expression: Expression) -> Interval:
    return Interval.exactly(value(expression))


def _as_printed(operand: Operand, interval: Interval) -> Interval:
    return Interval.around(signed(operand, end / operand.scale) for end in interval)


def _needed(
    expression: Expression, result: Interval, read: Callable[[Expression], Interval]
) -> Iterator[tuple[Operand, Interval]]:
    if isinstance(expression, Operand):
        yield expression, result
    elif isinstance(expression, Operation):
        terms = [read(term) for term in expression.terms]
        whole = read(expression)
        for at, term in enumerate(expression.terms):
            try:
                needed = _needed_term(expression, terms, at, whole, result)
            except ArithmeticError:
                continue
            yield from _needed(term, needed, read)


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
        if at:
            raise ArithmeticError("the degree is not solved for")
        return result.root(Interval.exactly(Decimal(1)).over(terms[1]))
    rest = Interval.exactly(Decimal(1))
    for index, other in enumerate(terms):
        if index != at:
            rest = rest.over(other) if operator == "/" and index else rest.times(other)
    return rest.over(result) if operator == "/" and at else result.over(rest)
