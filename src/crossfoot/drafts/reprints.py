"""A companion's table that the filing prints again, as it does last year's or the auditors'.

The matcher weighs each cell alone, and cannot be sure of a bare `Total` or `Other`. Where two tables are plainly one,
a cell under the same names and period is the same fact, however many of its column differ.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cached_property
from heapq import nlargest

from crossfoot.drafts.names import Named, parts_in, same_lines, share
from crossfoot.drafts.pairing import overlap
from crossfoot.drafts.sureness import significant_digits
from crossfoot.drafts.words import YEAR
from crossfoot.observations.model import Fact
from crossfoot.records.expression import value
from crossfoot.records.fit import fit

_RIVALS = 6  # of the companion's tables, those with the likest words are tried
_LEAST_LINES = 0.6  # the share of their lines that two tables have in common
_LEAST_TITLE = 0.8  # the share of one table's caption, or of its heading, that the other has
_FEWEST_LINES = 3  # for tables that share only a heading, since any two short ones may be alike
_STATEMENT_LINES = 6  # for a financial statement to be known by its rows alone
_SOME_AGREE = 0.25  # a share of their cells
_NEAR = Decimal("1.5")  # times as large
_MUCH_CLOSER = 0.3
_TELLING = 3  # digits
_CLEAR_LEAD = 0.1  # in likeness, over a table that gives another figure


class _Table:
    def __init__(self, lines: Sequence[Named]) -> None:
        self.grid, self.lines, self.titles = lines[0].facts[0].grid, lines, lines[0].titles
        self.words = frozenset(word for line in lines for word in line.words)
        self.in_titles = parts_in(*self.titles)
        self.in_context = self.words | self.in_titles
        self.ends = {end for line in lines for end in line.ends}

    @cached_property
    def told_apart(self) -> set[Fact]:
        """The cells whose names and period no other figure has.

        Where headers that differ only in their years were taken for periods of other lengths, one is wrong.
        """
        dated = ((one.label, one.period.months) for one in self.grid.columns if one.period and one.period.months)
        lengths = {(YEAR.sub("", label), months) for label, months in dated}
        is_misdated = len(lengths) > len(dict(lengths))
        return {
            own
            for line in self.lines
            for own in line.facts
            if not (is_misdated and own.period and own.period.months)
            if all(own is other or agree(own, other) for other in line.facts if _same_period(own, other))
        }

    def titles_overlap(self, other: "_Table") -> float:
        return sum(overlap(one.parts, two.parts) for one, two in zip(self.titles, other.titles, strict=True)) / 2


class _Pair:
    """One of our tables beside one of theirs.

    From one report to the next a row that is named anew was often regrouped, so only those of one date match loosely.
    """

    def __init__(self, ours: _Table, theirs: _Table) -> None:
        self.ours, self.theirs = ours, theirs
        self._is_one_date = ours.grid.filing.calendar.current.end == theirs.grid.filing.calendar.current.end
        self._lines = dict(same_lines(ours.lines, theirs.lines, self._is_one_date))
        self.cells = {
            (own, other): line
            for line, original in self._lines.items()
            for own in line.facts
            for other in original.facts
            if is_comparable(own, other)
        }

    @cached_property
    def agreement(self) -> float:
        """The share of their cells of the same names that agree in enough digits to tell."""
        agreeing = [agree(own, other) for own, other in self.cells if significant_digits(own.number) >= _TELLING]
        return sum(agreeing) / len(agreeing) if sum(agreeing) > 1 else 0.0

    @cached_property
    def closeness(self) -> float:
        """From 0 to 1: a cell that is near the other counts half as much as one that agrees."""
        return sum(agree(*cells) + _is_near(*cells) for cells in self.cells) / max(1, 2 * len(self.cells))

    @cached_property
    def likeness(self) -> float:
        """It is nil for tables that are not plainly one. At one date, one may be a part of the other."""
        ours, theirs, count = self.ours, self.theirs, len(self._lines)
        sizes = [sum(bool(line.ends & ours.ends & theirs.ends) for line in table.lines) for table in (ours, theirs)]
        shared = 2 * count / sum(sizes)
        is_whole = shared >= _LEAST_LINES
        if not is_whole and not (self._is_one_date and count >= _LEAST_LINES * min(sizes)):
            return 0.0
        captions, headings = (self._share_a_title(which, is_whole and self._is_one_date) for which in (0, 1))
        is_statement = is_whole and (ours.grid.is_statement or theirs.grid.is_statement) and count >= _STATEMENT_LINES
        is_one = captions or (headings and count >= _FEWEST_LINES) or is_statement or self.agreement >= _SOME_AGREE
        return shared + ours.titles_overlap(theirs) if is_one else 0.0

    def _share_a_title(self, which: int, anywhere: bool) -> bool:
        """What one table has as its title, the other may have in each of its rows."""
        return any(
            share([one.titles[which]], other.in_context if anywhere else other.in_titles) >= _LEAST_TITLE
            for one, other in ((self.ours, self.theirs), (self.theirs, self.ours))
            if one.titles[which].size
        )

    def misleads(self, own: Fact, other: Fact) -> bool:
        """Whether the other cell is not the same fact after all.

        It may stand in a section that our table lacks, such as sales at wholesale prices. Or the other table gives our
        figure in a line that is left over, so that the name has passed to another. Where the names are only alike, any
        line of either table that has the other's figure is believed before them, and so are figures that are far apart
        in every period: `Restricted cash in other assets` is only a part of `Other assets`.
        """
        line = self.cells[own, other]
        original, taken = self._lines[line], set(self._lines.values())
        if line.section.size and share([original.section], self.ours.in_context) < 1:
            return True
        if line.key == original.key:
            return _gives([one for one in self.theirs.lines if one not in taken], own)
        is_far = not any(_is_near(*cells) for cells, of in self.cells.items() if of is line)
        return is_far or _gives(self.theirs.lines, own) or _gives(self.ours.lines, other)


def differing(ours: Sequence[list[Named]], theirs: Sequence[list[Named]]) -> Iterator[tuple[Fact, Fact]]:
    """Each cell of the filing that differs from its original, together with that.

    A table that shares few figures with the companion's is no copy of it where another of ours is much closer, as a
    guarantor's statements are not beside the issuer's.
    """
    others = list(map(_Table, theirs))
    pairs = [_Pair(table, other) for table in map(_Table, ours) for other in _rivals(table, others)]
    alike = sorted((pair for pair in pairs if pair.likeness), key=lambda pair: pair.closeness)
    closest = {pair.theirs: pair.closeness for pair in alike}
    agreeing = {own for pair in pairs for own, other in pair.cells if agree(own, other)}
    originals: dict[Fact, list[tuple[Fact, _Pair]]] = defaultdict(list)
    for pair in alike:
        is_copy = pair.agreement >= _SOME_AGREE or closest[pair.theirs] - pair.closeness < _MUCH_CLOSER
        for own, other in pair.cells if is_copy else ():
            if own not in agreeing and own in pair.ours.told_apart:
                originals[own].append((other, pair))
    for own, found in originals.items():
        best, pair = max(found, key=lambda one: one[1].likeness)
        is_clear = all(agree(other, best) for other, rival in found if pair.likeness - rival.likeness < _CLEAR_LEAD)
        if is_clear and not pair.misleads(own, best):
            yield own, best


def _rivals(table: _Table, others: Sequence[_Table]) -> list[_Table]:
    near = (one for one in others if one.ends & table.ends and not one.words.isdisjoint(table.words))
    return nlargest(_RIVALS, near, lambda one: overlap(table.words, one.words) + table.titles_overlap(one))


def _gives(lines: Sequence[Named], figure: Fact) -> bool:
    return any(is_comparable(figure, fact) and agree(figure, fact) for line in lines for fact in line.facts)


def _is_near(one: Fact, other: Fact) -> bool:
    low, high = sorted(abs(value(fact.operand)) for fact in (one, other))
    return high <= _NEAR * low


def _same_period(one: Fact, other: Fact) -> bool:
    return bool(one.period and other.period and one.period.matches(other.period))


def is_comparable(own: Fact, other: Fact) -> bool:
    first, second = own.unit, other.unit
    is_alike = first.is_rate == second.is_rate and (first.scale is None) == (second.scale is None)
    is_one_currency = first.name == second.name or not (first.name and second.name)
    return is_alike and is_one_currency and _same_period(own, other) and not own.nil and not other.nil


def agree(own: Fact, other: Fact) -> bool:
    """A table may take to bracketing what it deducts. Equal digits at another scale are for the matcher to judge."""
    if abs(own.number) == abs(other.number):
        return True
    first, second = (replace(fact.operand, number=abs(fact.number)) for fact in (own, other))
    return fit(first, second).holds or fit(second, first).holds
