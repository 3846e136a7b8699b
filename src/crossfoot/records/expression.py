"""The arithmetic of a check, as a tree over the places of its operands."""

from collections.abc import Callable, Iterator
from decimal import ROUND_HALF_UP, Decimal
from functools import reduce
from operator import add, mul, sub, truediv
from typing import Literal

from crossfoot.records.document import Place
from crossfoot.records.interval import Interval, last_place
from crossfoot.records.record import record

ONE = Decimal(1)

Operator = Literal["+", "-", "*", "/", "abs", "root"]


@record()
class Operand:
    """A printed figure. Its value is `number` times `scale`: 10000 for 万元, 0.01 for per cent."""

    place: Place
    number: Decimal  # signed, with as many decimals as were printed
    scale: Decimal = ONE
    exact: bool = False  # a dash for nil is not rounded

    @property
    def interval(self) -> Interval:
        if self.exact:
            return Interval.exactly(self.number * self.scale)
        return Interval.rounding_to(self.number, self.scale)


@record()
class Operation:
    """`abs` takes one term and `root` two; the others take any number, from left to right."""

    operator: Operator
    terms: tuple["Expression", ...]


Expression = Operand | Operation | Decimal

_ON_INTERVALS: dict[str, Callable[[Interval, Interval], Interval]] = {
    "+": Interval.plus,
    "-": Interval.minus,
    "*": Interval.times,
    "/": Interval.over,
    "root": Interval.root,
}
_ON_NUMBERS: dict[str, Callable[[Decimal, Decimal], Decimal]] = {
    "+": add,
    "-": sub,
    "*": mul,
    "/": truediv,
    "root": lambda number, degree: Interval.exactly(number).root(Interval.exactly(degree)).low,
}


def apply(operator: Operator, *terms: Expression) -> Operation:
    return Operation(operator, terms)


def growth(earlier: Expression, later: Expression) -> Operation:
    """(later − earlier) / |earlier|, written with each term once, which keeps the interval tight."""
    ratio = apply("/", later, earlier)
    return apply("-", ratio, ONE) if value(earlier) > 0 else apply("-", ONE, ratio)


def bounds(expression: Expression) -> Interval:
    """Every result that the operands' rounding allows. Raises ArithmeticError where there is none."""
    if isinstance(expression, Operand):
        return expression.interval
    if isinstance(expression, Decimal):
        return Interval.exactly(expression)
    terms = list(map(bounds, expression.terms))
    return terms[0].magnitude() if expression.operator == "abs" else reduce(_ON_INTERVALS[expression.operator], terms)


def value(expression: Expression) -> Decimal:
    """The result from the figures just as they are printed. Raises ArithmeticError where there is none."""
    if isinstance(expression, Operand):
        return expression.number * expression.scale
    if isinstance(expression, Decimal):
        return expression
    terms = list(map(value, expression.terms))
    return abs(terms[0]) if expression.operator == "abs" else reduce(_ON_NUMBERS[expression.operator], terms)


def operands(expression: Expression | None) -> Iterator[Operand]:
    if isinstance(expression, Operand):
        yield expression
    elif isinstance(expression, Operation):
        for term in expression.terms:
            yield from operands(term)


def rewritten(expression: Expression, rewrite: Callable[[Operand], Operand]) -> Expression:
    """The same arithmetic on other operands."""
    if isinstance(expression, Operation):
        return Operation(expression.operator, tuple(rewritten(term, rewrite) for term in expression.terms))
    return rewrite(expression) if isinstance(expression, Operand) else expression


def places_in(expression: Expression | None) -> list[Place]:
    if isinstance(expression, Operation):
        return [place for term in expression.terms for place in places_in(term)]
    return [expression.place] if isinstance(expression, Operand) else []


def rounded_like(result: Decimal, stated: Operand) -> Decimal:
    """A result in the stated figure's unit and to its last place."""
    step = last_place(stated.number)
    return (result / stated.scale / step).to_integral_value(ROUND_HALF_UP) * step + 0 * step
