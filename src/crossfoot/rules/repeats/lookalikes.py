"""Figures one slip of the hand apart, in rows or columns that are otherwise copies of each other.

This needs no line to be named alike in both tables, so it reaches a segment's own table against its column in the
segment note, and tables whose headers were not understood.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from decimal import Decimal

from crossfoot.language.terms import Glossary, Terms
from crossfoot.observations.filing import Scope
from crossfoot.observations.model import Column, Fact, Grid, Role, Row
from crossfoot.records.expression import ONE
from crossfoot.records.slips import significant_digits, typo
from crossfoot.rules.lines import footing_of, is_restated
from crossfoot.rules.repeats.pairs import Twins, some_of
from crossfoot.rules.repeats.vouching import adds_up, is_bridged, takes_up_rounding

_LEAST_DIGITS = 3
_ENOUGH = 8  # digits in common, between the two figures and their neighbours
_MOST_FROM_A_COLUMN = 6
_LONGEST_STRIP = 120

_Strip = Hashable  # a column, or the rows of one name in tables of one title, such as one for each year


class Lookalikes:
    def __init__(self, grids: Iterable[Grid], glossary: Glossary) -> None:
        self._glossary = glossary
        self._shared: dict[tuple[_Strip, _Strip], dict[Decimal, int]] = defaultdict(dict)
        self._facts: dict[_Strip, list[Fact]] = defaultdict(list)
        self._rows: dict[Row, _Strip] = {}
        self._seen: dict[Decimal, list[Fact]] = defaultdict(list)
        for grid in grids:
            title = (grid.filing.index, grid.filing.settings[grid.block].section, glossary.terms(grid.caption).key)
            self._rows |= {row: (title, self._name(row).key or row, row.parents[-1:]) for row in grid.rows}
            for fact in grid.facts.values():
                if fact.number:
                    self._add(fact)

    def _add(self, fact: Fact) -> None:
        self._facts[self._rows[fact.row]].append(fact)
        self._facts[fact.column].append(fact)
        size = abs(fact.number)
        if (digits := significant_digits(size)) >= _LEAST_DIGITS:
            for other in some_of(self._seen[size]):
                if other.grid.table is not fact.grid.table and _may_be_one(other, fact):
                    self._shared[self._rows[other.row], self._rows[fact.row]][size] = digits
                    self._shared[other.column, fact.column][size] = digits
            self._seen[size].append(fact)

    def __iter__(self) -> Iterator[Twins]:
        found: set[tuple[Fact, Fact]] = set()
        for (one, other), shared in self._shared.items():
            if len(shared) > 1 or not isinstance(one, Column):
                found.update(self._one_slip_apart(one, other))
        for first, second in sorted(found, key=lambda pair: (pair[0].place.position, pair[1].place.position)):
            twins = Twins(first, second, ONE.copy_sign(first.number * second.number), agree=False)
            if not twins.nearly and self._convinces(twins) and not _could_be_two(twins):
                yield twins

    def _one_slip_apart(self, one: _Strip, other: _Strip) -> Iterator[tuple[Fact, Fact]]:
        theirs: dict[int, list[Fact]] = defaultdict(list)
        for fact in self._unmatched(other, one):
            theirs[fact.number.adjusted()].append(fact)
        for first in self._unmatched(one, other) if theirs else ():
            for second in theirs.get(first.number.adjusted(), ()):
                alike = _may_be_one(first, second) and first.number.same_quantum(second.number)
                if alike and typo(abs(first.number), abs(second.number)):
                    yield first, second

    def _unmatched(self, strip: _Strip, other: _Strip) -> list[Fact]:
        theirs = {abs(fact.number) for fact in self._facts[other]}
        return [fact for fact in self._facts[strip][:_LONGEST_STRIP] if abs(fact.number) not in theirs]

    def _convinces(self, twins: Twins) -> bool:
        first, second = twins.first, twins.second
        column = self._shared.get((first.column, second.column), {})
        if twins.digits_kept < (2 if column else 3) or not self._named_alike(first.row, second.row):
            return False
        along = sum(self._shared.get((self._rows[first.row], self._rows[second.row]), {}).values())
        if self._apart_in_row(first, second) or self._apart_in_column(first, second) * 3 > len(column) + along // 3:
            return False
        dated = first.period and second.period
        beside = min(sum(column.values()), _MOST_FROM_A_COLUMN) if dated or along else 0
        return twins.digits_kept + along + beside >= _ENOUGH + (not dated)

    def _name(self, row: Row) -> Terms:
        return self._glossary.terms(row.label)

    def _named_alike(self, one: Row, other: Row) -> bool:
        a, b = self._name(one), self._name(other)
        if not a.size or not b.size:
            return one.is_total and other.is_total
        return a.contrasts == b.contrasts and max(a.share_in(b.parts.keys()), b.share_in(a.parts.keys())) > 0.7

    def _apart_in_row(self, first: Fact, second: Fact) -> bool:
        """Whether the two rows differ in some other column that the tables have in common."""
        one, other = self._rows[first.row], self._rows[second.row]
        ours = [fact for fact in self._unmatched(one, other) if fact is not first and fact.role is first.role]
        theirs = [fact for fact in self._unmatched(other, one) if fact is not second and fact.role is first.role]
        return any(
            (a.column, b.column) in self._shared or (all(map(_is_relative, (first, a, b))) and _may_be_one(a, b))
            for a in ours
            for b in theirs
        )

    def _apart_in_column(self, first: Fact, second: Fact) -> int:
        """How many other rows of the same name differ."""
        ours, theirs = self._unmatched(first.column, second.column), self._unmatched(second.column, first.column)
        names = {self._name(fact.row).key for fact in theirs if fact is not second}
        return len(names.intersection(self._name(fact.row).key for fact in ours if fact is not first) - {()})


def _is_relative(fact: Fact) -> bool:
    return fact.role is not Role.LEVEL or fact.unit.is_rate


def _could_be_two(twins: Twins) -> bool:
    first, second = twins.first, twins.second
    if first.operand.scale != second.operand.scale or is_restated(first) != is_restated(second):
        return True
    if takes_up_rounding(first, second) or (first.row.label != second.row.label and is_bridged(first, second)):
        return True
    return bool((footing_of(first) ^ footing_of(second)) - {"of_a_part"}) or (adds_up(first) and adds_up(second))


def _may_be_one(first: Fact, second: Fact) -> bool:
    if first.period and second.period and not first.period.matches(second.period):
        return False
    return first.scope is second.scope or Scope.PARENT not in (first.scope, second.scope)
