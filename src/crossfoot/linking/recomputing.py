"""The arithmetic that a claim asks for, over one choice of facts, and whether the figure fits it."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from enum import IntEnum
from typing import NamedTuple

from crossfoot.language.figures import Hedge
from crossfoot.language.text import fold
from crossfoot.language.units import Kind
from crossfoot.language.vocabulary import says
from crossfoot.linking.claim import Amount, Claim, Combined, Quantity, amounts
from crossfoot.linking.scales import scaled, scales_for
from crossfoot.observations.model import Fact, Role
from crossfoot.records.expression import ONE, Expression, Operand, apply, bounds, growth, value
from crossfoot.records.fit import Fit, fit
from crossfoot.records.interval import INFINITY, Interval, last_place

_HEDGE_SLACK = Decimal("0.01")
_WIDEST_HEDGE = Decimal("0.1")


class Method(IntEnum):
    STATED = 0  # a cell holds it
    SHARE = 1
    CHANGE = 2
    GROWTH = 3
    OTHER = 4  # a sum, a product, a compound rate
    PRINTED = 5  # a cell holds the share, change or growth that the claim derives


class Sum(NamedTuple):
    """`stated` is the figure at the scale that it was taken to have."""

    stated: Operand
    expression: Expression
    method: Method
    assumed_unit: bool = False
    unsigned: bool = False  # a sign was set aside


FactOf = Callable[[Amount], Fact]


def sums_for(claim: Claim, fact_of: FactOf) -> Iterator[Sum]:
    """Mostly one. `Rose 5%` of a margin may be points or a rate."""
    if claim.earlier:
        yield from _moves(claim, claim.earlier, fact_of)
    elif isinstance(claim.quantity, Amount):
        yield from _levels(claim, fact_of(claim.quantity))
    elif _is_ratio(claim.quantity):
        yield from _ratios(claim, claim.quantity, fact_of)
    else:
        yield from _in_unit(claim, [claim.quantity], fact_of, lambda terms: terms[0], Method.OTHER)


def printed_sums(claim: Claim, fact: Fact) -> Iterator[Sum]:
    """For a cell that itself holds the claim's share, change or growth."""
    if scales := scales_for(claim.figure, fact, fact.number):
        cell = scaled(fact.operand, scales.fact)
        names_fall = says("links.fall", fold(fact.row.label + fact.column.label)) and not says(
            "links.rise", fold(fact.row.label + fact.column.label)
        )
        moved = (
            directed(claim, apply("-", Decimal(0), cell) if names_fall and cell.number > 0 else cell)
            if claim.earlier
            else cell
        )
        yield Sum(scaled(claim.stated, scales.figure), moved, Method.PRINTED, scales.assumed)


def _is_ratio(quantity: Quantity) -> bool:
    return isinstance(quantity, Combined) and (
        quantity.operator in ("/", "up", "down", "cagr") or (quantity.operator != "*" and _is_ratio(quantity.left))
    )


def _levels(claim: Claim, fact: Fact) -> Iterator[Sum]:
    direction = claim.direction
    if direction and direction.adjacent and direction.sign and not _level_may_be_move(claim, fact, direction.sign):
        return
    if fact.role in (Role.CHANGE, Role.GROWTH) and direction and direction.adjacent:
        return
    if scales := scales_for(claim.figure, fact, fact.number):
        cell: Expression = scaled(fact.operand, scales.fact)
        unsigned = fact.number < 0 < claim.figure.number and _is_outflow(claim, fact)
        yield Sum(
            scaled(claim.stated, scales.figure),
            apply("abs", cell) if unsigned else cell,
            Method.STATED,
            scales.assumed,
            unsigned,
        )


def _level_may_be_move(claim: Claim, fact: Fact, sign: int) -> bool:
    """`增加500万元` may be a cell under 本期增加, and `reduced income by $5` any cell but an increase."""
    labels = fold(f"{' '.join(fact.row.parents[-1:])} {fact.row.label} {fact.column.label}")
    if says("links.rise" if sign > 0 else "links.fall", labels):
        return True
    return not claim.figure.unit.is_rate and not says("links.fall" if sign > 0 else "links.rise", labels)


def _is_outflow(claim: Claim, fact: Fact) -> bool:
    """A table that brackets its negatives brackets costs and payments too, which prose gives as plain amounts."""
    return "(" in fold(fact.place.text) or fact.row.less or says("links.outflow", claim.sentence.folded)


def _moves(claim: Claim, earlier: Quantity, fact_of: FactOf) -> Iterator[Sum]:
    first = fact_of(amounts(claim.quantity)[0])
    of_rate = _is_ratio(claim.quantity) or first.unit.is_rate
    kind = claim.figure.unit.kind
    if kind in (Kind.PERCENT, Kind.MULTIPLE):
        old, new = (_build(quantity, fact_of, _as_printed) for quantity in (earlier, claim.quantity))
        old, new, unsigned = _magnitudes(claim, old, new)
        yield Sum(claim.stated, directed(claim, growth(old, new)), Method.GROWTH, unsigned=unsigned)
        if value(old) < 0:
            # Many filings divide by a negative base as it stands, which turns the sign over.
            yield Sum(
                claim.stated, directed(claim, apply("-", apply("/", new, old), ONE)), Method.GROWTH, unsigned=True
            )
    if _is_ratio(claim.quantity):
        if claim.figure.unit.is_rate:
            old, new = (_build(quantity, fact_of, _as_printed) for quantity in (earlier, claim.quantity))
            yield Sum(claim.stated, directed(claim, apply("-", new, old)), Method.CHANGE)
    elif kind is not Kind.PERCENT or of_rate:
        for found in _in_unit(
            claim, [earlier, claim.quantity], fact_of, lambda terms: _change(claim, *terms), Method.CHANGE
        ):
            yield found._replace(
                unsigned=any(fact_of(amount).number < 0 for amount in amounts(earlier) + amounts(claim.quantity))
            )


def _change(claim: Claim, old: Expression, new: Expression) -> Expression:
    old, new, _ = _magnitudes(claim, old, new)
    if claim.sign < 0 and claim.figure.number > 0:
        return apply("-", old, new)
    return directed(claim, apply("-", new, old))


def _magnitudes(claim: Claim, old: Expression, new: Expression) -> tuple[Expression, Expression, bool]:
    """A loss or an outflow rises as it grows more negative."""
    if value(old) <= 0 and value(new) <= 0:
        named = " ".join(fold(mention.text) for mention in claim.mentions)
        if says("links.outflow", named) or not says("links.signed", named):
            return apply("abs", old), apply("abs", new), True
    return old, new, value(old) < 0 or value(new) < 0


def directed(claim: Claim, rise: Expression) -> Expression:
    """What the figure should be, given how far the indicator rose. A figure with its own minus needs no word."""
    if claim.figure.number < 0 or claim.sign > 0:
        return rise
    return apply("-", Decimal(0), rise) if claim.sign < 0 else apply("abs", rise)


def _ratios(claim: Claim, quantity: Combined, fact_of: FactOf) -> Iterator[Sum]:
    facts = [fact_of(amount) for amount in amounts(quantity)]
    if len({fact.unit.is_rate for fact in facts}) > 1 or claim.figure.unit.kind is Kind.MONEY:
        return
    assumed = len({fact.unit.scale is None for fact in facts}) > 1
    expression = _build(quantity, fact_of, (lambda fact: scaled(fact.operand, ONE)) if assumed else _as_printed)
    unsigned = claim.figure.number > 0 > value(expression) and any(
        fact.number < 0 and _is_outflow(claim, fact) for fact in facts
    )
    method = Method.SHARE if quantity.operator == "/" else Method.OTHER
    yield Sum(claim.stated, apply("abs", expression) if unsigned else expression, method, assumed, unsigned)


def _in_unit(
    claim: Claim,
    quantities: list[Quantity],
    fact_of: FactOf,
    combine: Callable[[list[Expression]], Expression],
    method: Method,
) -> Iterator[Sum]:
    """For arithmetic whose result is in the unit of its operands."""
    first = fact_of(amounts(quantities[0])[0])
    as_printed = combine([_build(quantity, fact_of, _as_printed) for quantity in quantities])
    if scales := scales_for(claim.figure, first, value(as_printed) / first.operand.scale):
        factor = scales.fact / first.operand.scale
        if factor != ONE:
            as_printed = combine(
                [_build(q, fact_of, lambda fact: scaled(fact.operand, fact.operand.scale * factor)) for q in quantities]
            )
        yield Sum(scaled(claim.stated, scales.figure), as_printed, method, scales.assumed)


def _as_printed(fact: Fact) -> Operand:
    return fact.operand


def _build(quantity: Quantity, fact_of: FactOf, operand_of: Callable[[Fact], Operand]) -> Expression:
    if isinstance(quantity, Amount):
        return operand_of(fact_of(quantity))
    left, right = _build(quantity.left, fact_of, operand_of), _build(quantity.right, fact_of, operand_of)
    match quantity.operator:
        case "+" | "-" | "*" | "/" as operator:
            return apply(operator, left, right)
        case "cagr":
            start, end = (fact_of(amounts(side)[0]).period for side in (quantity.left, quantity.right))
            years = Decimal(end.end - start.end) / 12 if start and end else Decimal(0)
            return apply("-", apply("root", apply("/", right, left), years), ONE)
    rise = growth(left, right)
    return rise if quantity.operator == "up" else apply("-", Decimal(0), rise)


def fit_of(claim: Claim, found: Sum) -> Fit:
    """As `fit`, with the room that the figure's hedge, or its round number, gives it."""
    bound = {">": Hedge.ABOVE, "<": Hedge.BELOW}.get(claim.relation)
    hedge = claim.figure.hedge if bound is None else bound
    if hedge in (Hedge.ABOVE, Hedge.BELOW):
        edge = found.stated.number * found.stated.scale
        allowed = Interval(edge, INFINITY) if hedge is Hedge.ABOVE else Interval(-INFINITY, edge)
        possible = bounds(found.expression)
        return Fit.ROUNDED if possible.low <= allowed.high and allowed.low <= possible.high else Fit.FAILS
    strict = fit(found.stated, found.expression)
    if strict.holds or not (room := _room(found.stated, hedge)):
        return strict
    return Fit.ROUNDED if found.stated.interval.widened(room).meets(bounds(found.expression)) else strict


def _room(stated: Operand, hedge: Hedge | None) -> Decimal:
    size = abs(stated.number)
    roundness = last_place(size.normalize()) if last_place(size) == ONE and size else last_place(size)
    if hedge:
        return (
            min(max(roundness / 2, size * _HEDGE_SLACK if roundness > ONE else roundness / 2), size * _WIDEST_HEDGE)
            * stated.scale
        )
    # $490,000 is rounded to thousands.
    return Decimal(500) if stated.scale == ONE and roundness >= 1000 else Decimal(0)


def is_bound(claim: Claim) -> bool:
    return claim.relation != "=" or claim.figure.hedge in (Hedge.ABOVE, Hedge.BELOW)
