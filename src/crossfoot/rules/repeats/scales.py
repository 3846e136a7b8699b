"""A table headed with the wrong unit: it has the digits of another table, at another scale."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from crossfoot.language.units import Kind
from crossfoot.observations.model import Fact, Grid
from crossfoot.records.checks import Basis, Blanks, Check, Message, Verdict
from crossfoot.records.expression import ONE
from crossfoot.records.slips import Slip
from crossfoot.rules.citing import name_of, where
from crossfoot.rules.repeats.pairs import Pair, Twins

_LEAST_DIGITS = 8


def is_rescaled(pair: Pair) -> bool:
    """Both tables declare a unit of money, and their figures agree only if one of the two is set aside."""
    lines = (pair.first, pair.second)
    declared = all(line.unit == line.grid.unit and line.unit.kind in (Kind.MONEY, Kind.PLAIN) for line in lines)
    return abs(pair.factor) != ONE and declared and all(line.unit.scale for line in lines)


def wrong_units(rule: str, pairs: Iterable[Pair]) -> Iterator[Check]:
    partners: dict[Grid, set[Grid]] = defaultdict(set)
    rescaled = []
    for pair in pairs:
        if pair.digits >= _LEAST_DIGITS and pair.likeness >= 0.5 and len(pair.agreeing) == len(pair.twins):
            if is_rescaled(pair):
                rescaled.append(pair)
            elif abs(pair.factor) == ONE:
                partners[pair.first.grid].add(pair.second.grid)
                partners[pair.second.grid].add(pair.first.grid)

    def standing(grid: Grid) -> tuple[bool, bool, int]:
        audited = any(other.basis is Basis.STATEMENTS for other in (grid, *partners[grid]))
        return bool(grid.filing.index), audited, len(partners[grid])

    wrong: dict[Grid, tuple[Fact, Twins]] = {}
    for pair in rescaled:
        twins = pair.agreeing[0]
        first, second = standing(pair.first.grid), standing(pair.second.grid)
        fact = twins.first if first < second else twins.second
        # A table that other tables bear out in its own unit has at most one row in another.
        if not standing(fact.grid)[1] or not partners[fact.grid]:
            wrong.setdefault(fact.grid, (fact, twins))
    while wrong:
        grid = next(iter(wrong))
        fact, twins = wrong.pop(grid)
        copies = [other for other in list(wrong) if other in partners[grid] and wrong.pop(other)]
        yield _check(rule, fact, twins, [grid, *copies])


def _check(rule: str, fact: Fact, twins: Twins, grids: list[Grid]) -> Check:
    other = twins.other(fact)
    ratio = fact.operand.scale / other.operand.scale
    values: Blanks = {"name": name_of(fact), "stated": fact.place.text, "where": where(other)}
    values["times"] = f"{max(ratio, 1 / ratio).normalize():,f}"
    alike = (each for grid in grids for each in grid.facts.values() if each.unit == fact.unit and each.number)
    check = Check(rule, Verdict.CONFLICTS, fact.place, Message("statements.wrong_unit", values), cited=(other.place,))
    also = tuple(each.place for each in alike if each is not fact)
    return replace(check, also=also, slip=Slip.UNIT.message, basis=other.grid.basis)
