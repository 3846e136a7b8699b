"""Figures one slip of the hand apart, in rows or columns that are otherwise copies of each other.

This needs no line to be named alike in both tables, so it reaches a segment's own table against its column in the
segment note, and tables whose headers were not understood.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal

from crossfoot.context.filing import Scope
from crossfoot.expression import ONE
from crossfoot.facts.model import Column, Fact, Grid, Row
from crossfoot.language.terms import Glossary, Terms
from crossfoot.rules.lines import footing_of, is_restated
from crossfoot.rules.repeats.pairs import Twins, some_of
from crossfoot.slips import significant_digits, typo

_LEAST_DIGITS = 3
_ENOUGH = 8  # digits in common, between the two figures and their neighbours
_MOST_FROM_A_COLUMN = 6
_LONGEST_STRIP = 120

_Strip = Row | Column


class Lookalikes:
    def __init__(self, grids: Iterable[Grid], glossary: Glossary) -> None:
        self._glossary = glossary
        self._shared: dict[tuple[_Strip, _Strip], dict[Decimal, int]] = defaultdict(dict)
        self._facts: dict[_Strip, list[Fact]] = defaultdict(list)
        seen: dict[Decimal, list[Fact]] = defaultdict(list)
        for fact in (fact for grid in grids for fact in grid.facts.values() if fact.number):
            self._facts[fact.row].append(fact)
            self._facts[fact.column].append(fact)
            size = abs(fact.number)
            if (digits := significant_digits(size)) >= _LEAST_DIGITS:
                for other in some_of(seen[size]):
                    if other.grid.block != fact.grid.block or other.grid.filing is not fact.grid.filing:
                        self._note(other, fact, size, digits)
                seen[size].append(fact)

    def _note(self, first: Fact, second: Fact, size: Decimal, digits: int) -> None:
        if _may_be_one(first, second):
            self._shared[first.row, second.row][size] = digits
            self._shared[first.column, second.column][size] = digits

    def __iter__(self) -> Iterator[Twins]:
        found: set[tuple[Fact, Fact]] = set()
        for (one, other), shared in self._shared.items():
            if len(shared) > 1 or isinstance(one, Row):
                found.update(self._one_slip_apart(one, other))
        for first, second in sorted(found, key=lambda pair: (pair[0].place.position, pair[1].place.position)):
            twins = Twins(first, second, ONE.copy_sign(first.number * second.number), agree=False)
            if not twins.nearly and self._convinces(twins):
                yield twins

    def _one_slip_apart(self, one: _Strip, other: _Strip) -> Iterator[tuple[Fact, Fact]]:
        ours, theirs = self._unmatched(one, other), self._unmatched(other, one)
        for first in ours:
            size = abs(first.number)
            for second in theirs:
                twin = abs(second.number)
                if size.adjusted() == twin.adjusted() and size.same_quantum(twin) and typo(size, twin):
                    if _may_be_one(first, second):
                        yield first, second

    def _unmatched(self, strip: _Strip, other: _Strip) -> list[Fact]:
        theirs = {abs(fact.number) for fact in self._facts[other]}
        return [fact for fact in self._facts[strip][:_LONGEST_STRIP] if abs(fact.number) not in theirs]

    def _convinces(self, twins: Twins) -> bool:
        first, second = twins.first, twins.second
        if first.operand.scale != second.operand.scale or twins.digits_kept < 2:
            return False
        if is_restated(first) != is_restated(second) or footing_of(first) != footing_of(second):
            return False
        along = sum(self._shared.get((first.row, second.row), {}).values())
        column = self._shared.get((first.column, second.column), {})
        if not self._named_alike(first.row, second.row) and (along < _ENOUGH + 2 or twins.digits_kept < 3):
            return False
        if self._apart_in_row(first, second) or self._apart_in_column(first, second) * 4 > len(column) + along // 3:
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
        ours, theirs = self._unmatched(first.row, second.row), self._unmatched(second.row, first.row)
        return any(
            (a.column, b.column) in self._shared and a.role is b.role and a.operand.scale == b.operand.scale
            for a in ours
            for b in theirs
            if a is not first and b is not second and a.role is first.role
        )

    def _apart_in_column(self, first: Fact, second: Fact) -> int:
        """How many other rows of the same name differ."""
        ours, theirs = self._unmatched(first.column, second.column), self._unmatched(second.column, first.column)
        names = {self._name(fact.row).key for fact in theirs if fact is not second}
        return len(names.intersection(self._name(fact.row).key for fact in ours if fact is not first) - {()})


def _may_be_one(first: Fact, second: Fact) -> bool:
    if first.period and second.period and not first.period.matches(second.period):
        return False
    return first.scope is second.scope or Scope.PARENT not in (first.scope, second.scope)
