"""Bring a figure of the prose and the facts that may bear on it to one scale."""

from decimal import Decimal
from typing import NamedTuple

from crossfoot.language.figures import Figure
from crossfoot.language.units import PERCENT, Kind, Unit
from crossfoot.observations.model import Fact
from crossfoot.records.expression import ONE, Operand

_USUAL_SCALES = [Decimal(10) ** power for power in (0, 3, 4, 6, 8, 9)]


class Scales(NamedTuple):
    figure: Decimal
    fact: Decimal
    assumed: bool  # the table's own unit is unknown, or was set aside


def scales_for(figure: Figure, fact: Fact, magnitude: Decimal) -> Scales | None:
    """None where the two cannot measure the same thing. `magnitude` is the result in the table's printed numbers.

    A scale that both sides state is never bent to fit, so 万 for 亿 fails.
    """
    options = possible_scales(figure, fact)
    if len(options) < 2 or not magnitude or not figure.number:
        return options[0] if options else None
    ratio = float(abs(figure.number / magnitude))
    return min(
        options, key=lambda option: max(r := ratio * float(option.figure / option.fact), 1 / r) * (1 + option.assumed)
    )


def possible_scales(figure: Figure, fact: Fact) -> list[Scales]:
    return _rate_options(figure.unit, fact) if figure.unit.is_rate else _amount_options(figure, fact)


def _rate_options(unit: Unit, fact: Fact) -> list[Scales]:
    scale = unit.scale or ONE
    if fact.unit.is_rate:
        return [Scales(scale, fact.operand.scale, False)]
    if abs(fact.number) >= 1000 or (
        not fact.place.text[:1].strip("-(").isdigit() and len(fact.place.text) > 1 and fact.unit.kind is Kind.MONEY
    ):
        return []
    options = [Scales(scale, PERCENT.scale or ONE, True)]
    return (
        [*options, Scales(scale, ONE, True)] if fact.unit.kind is not Kind.MONEY and abs(fact.number) < 2 else options
    )


def _amount_options(figure: Figure, fact: Fact) -> list[Scales]:
    unit, own = figure.unit, fact.unit
    if own.is_rate:
        return []
    if own.scale is None:
        return [Scales(unit.scale or ONE, scale, True) for scale in (_USUAL_SCALES if unit.scale else [ONE])]
    if not _same_thing(unit, own):
        return [Scales(unit.scale or ONE, unit.scale or ONE, True), Scales(unit.scale or ONE, own.scale, True)]
    if unit.scale is None:
        # `$30,678` is in the filing's usual scale, and `$0.24` is in none.
        others = [Scales(scale, own.scale, True) for scale in _USUAL_SCALES if fact.grid.is_prose]
        return [Scales(own.scale, own.scale, False), Scales(ONE, own.scale, False), *others]
    options = [Scales(unit.scale, own.scale, False)]
    if figure.borrowed:
        options.append(Scales(ONE, own.scale, True))
    return options


def _same_thing(a: Unit, b: Unit) -> bool:
    if (b.kind is Kind.PLAIN and not b.name) or (a.kind is Kind.PLAIN and a.scale is not None):
        return True
    if Kind.MONEY in (a.kind, b.kind) and Kind.QUANTITY not in (a.kind, b.kind) and a.kind is not Kind.MULTIPLE:
        return not a.name or not b.name or a.name == b.name
    return a.kind is b.kind and a.name == b.name


def scaled(operand: Operand, scale: Decimal) -> Operand:
    return operand if operand.scale == scale else Operand(operand.place, operand.number, scale, operand.exact)
