"""Find the unit of a table that declares none, from the tables that do."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from decimal import Decimal

from crossfoot.language.units import Kind, Unit
from crossfoot.observations.model import Fact, Grid
from crossfoot.records.checks import Basis
from crossfoot.records.slips import significant_digits

_TELLING_DIGITS = 4  # of one figure that two tables share
_ENOUGH_DIGITS = 8  # of all of them together
_USUAL_SHARE = 0.9  # of the tables in the statements and their notes
_FEWEST_TABLES = 5
_MOST_TIMES_LARGER = 10  # than any amount that is declared to be in the unit


def implied_units(grids: Sequence[Grid]) -> dict[Grid, Unit]:
    """Return a unit for each grid whose amounts lack one, where the rest of the filing shows it.

    A table that repeats another's long figures is in that table's unit. Failing that, a note to the statements is in
    the unit of nearly all the other notes. Neither holds for figures that dwarf those, such as numbers of shares.
    """
    units_of: dict[Decimal, set[Unit]] = defaultdict(set)
    unscaled: dict[Grid, list[Fact]] = defaultdict(list)
    for grid in grids:
        unit = _money_unit(grid)
        for fact in grid.facts.values():
            if fact.unit.scale is None and fact.number and unit is None:
                unscaled[grid].append(fact)
            elif unit and fact.unit.scale == unit.scale:
                units_of[abs(fact.number)].add(unit)
    largest = {unit: number for number in sorted(units_of) for unit in units_of[number]}
    implied = {grid: unit for grid, facts in unscaled.items() if (unit := _by_shared_figures(facts, units_of))}
    notes = {grid: implied.get(grid) or _money_unit(grid) for grid in grids if grid.basis is not Basis.TABLE}
    if usual := _usual([unit for unit in notes.values() if unit]):
        implied = {grid: usual for grid in unscaled if grid in notes and _look_like_money(unscaled[grid])} | implied
    return {
        grid: unit
        for grid, unit in implied.items()
        if all(abs(fact.number) <= largest.get(unit, 0) * _MOST_TIMES_LARGER for fact in unscaled[grid])
    }


def _money_unit(grid: Grid) -> Unit | None:
    unit = grid.unit or grid.filing.settings[grid.block].unit
    return unit._replace(name="") if unit.scale and unit.kind in (Kind.MONEY, Kind.PLAIN) else None


def _by_shared_figures(facts: Sequence[Fact], units_of: dict[Decimal, set[Unit]]) -> Unit | None:
    digits: Counter[Unit] = Counter()
    for number in {abs(fact.number) for fact in facts}:
        if number in units_of and (count := significant_digits(number)) >= _TELLING_DIGITS:
            digits.update(dict.fromkeys(units_of[number], count))
    scales = {unit.scale for unit in digits}
    return digits.most_common(1)[0][0] if len(scales) == 1 and max(digits.values()) >= _ENOUGH_DIGITS else None


def _usual(units: Sequence[Unit]) -> Unit | None:
    if len(units) < _FEWEST_TABLES:
        return None
    commonest = Counter(units).most_common(1)[0][0]
    return commonest if sum(unit.scale == commonest.scale for unit in units) >= _USUAL_SHARE * len(units) else None


def _look_like_money(facts: Sequence[Fact]) -> bool:
    """Tell amounts, which have a currency sign or both thousands and cents, from counts and years."""
    return any(
        fact.unit.kind is Kind.MONEY or (abs(fact.number) >= 1000 and fact.number.as_tuple().exponent == -2)
        for fact in facts
    )
