"""The lines of a filing as arrays: where each stands, what kind it is, and what it holds in a period."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Hashable, Iterable

import numpy as np
from numpy.typing import NDArray

from crossfoot.language.periods import Calendar, Period
from crossfoot.language.terms import Terms
from crossfoot.language.text import fold
from crossfoot.language.units import Kind
from crossfoot.language.vocabulary import says
from crossfoot.linking.contrasts import Contrasts
from crossfoot.linking.lines import Line
from crossfoot.linking.runs import Flags, Floats, Ints, Runs
from crossfoot.linking.searching import AROUND, Search
from crossfoot.linking.words import WordTable
from crossfoot.observations.filing import Scope
from crossfoot.observations.model import Fact, Grid, Role
from crossfoot.records.checks import Basis
from crossfoot.records.document import Place
from crossfoot.records.expression import Operand
from crossfoot.records.interval import last_place

FAR = 2000  # blocks: how far off a companion's tables are taken to stand


def numbered(things: Iterable[Hashable]) -> Ints:
    """The same number for equal things."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(thing, len(numbers)) for thing in things], np.intp)


class LineIndex:
    """Lines and facts go by their positions in `lines` and `facts`."""

    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines
        labels = [label for line in lines for label in (line.row, line.column, line.parents, line.title, line.around)]
        self.words = WordTable(list(dict.fromkeys(labels)))
        self.labels = numbered(labels).reshape(-1, AROUND + 1).T.copy()  # by kind of label, and then by line
        self.grids = list(dict.fromkeys(line.grid for line in lines))
        self.grid, self.row = numbered(line.grid for line in lines), numbered(line.first.row for line in lines)
        self.column = numbered((line.grid, line.column.key, line.role) for line in lines)
        self.block = np.array([-FAR if line.grid.filing.index else line.grid.block for line in lines], np.intp)
        self.is_rate = self._flags(line.first.unit.is_rate for line in lines)
        self.may_be_rate = self.is_rate | self._flags(abs(line.first.number) < 1000 for line in lines)
        self.is_prose = self._flags(line.grid.is_prose for line in lines)
        self.is_move = self._flags(line.role in (Role.CHANGE, Role.GROWTH) for line in lines)
        self.is_total = self._flags(line.first.row.is_total or not line.first.row.label for line in lines)
        self.is_total &= ~self.is_prose
        self.gross = np.array([line.gross for line in lines], np.intp)
        of_grids = np.array([_grid_traits(grid) for grid in self.grids], np.float32)
        self.traits = np.column_stack([np.array([_traits(line) for line in lines], np.float32), of_grids[self.grid]])
        self.by_words = Search(self.words, self.labels, self.is_prose)
        self.contrasts = Contrasts(lines)
        self._by_block = np.argsort(self.block, kind="stable")
        self._totals: dict[int, list[int]] = defaultdict(list)
        for line in np.flatnonzero(self.is_total & ~self.is_rate).tolist():
            self._totals[self.grid.item(line)].append(line)
        self.facts = facts = [fact for line in lines for fact in line.facts]
        self._owner = np.repeat(np.arange(len(lines)), [len(line.facts) for line in lines])
        self._end, self._months = np.array([fact.period or (-1, -1) for fact in facts], np.intp).reshape(-1, 2).T
        self.value: NDArray[np.float64] = np.array([float(f.number * f.operand.scale) for f in facts])
        self.step: NDArray[np.float64] = np.array([float(last_place(f.number) * f.operand.scale) for f in facts])
        self._line_of = {fact.place: at for at, line in enumerate(lines) if line.grid.is_prose for fact in line.facts}
        self._tabled = _periods_by_block(facts)
        self._periods = sorted({period for _, periods in self._tabled for period in periods})
        self._at: dict[Period | None, Ints] = {}

    @staticmethod
    def _flags(flags: Iterable[bool]) -> Flags:
        return np.fromiter(flags, np.bool_)

    def at(self, period: Period | None) -> Ints:
        """Each line's fact, or -1. None asks for the figures of tables that name no period."""
        if period not in self._at:
            end, months = period or (-1, -1)
            found = np.flatnonzero((self._end == end) & ((self._months == months) | (self._months * months == 0)))
            found = found[np.lexsort((self._months[found], self._months[found] == months))]
            self._at[period] = np.full(len(self.lines), -1)
            self._at[period][self._owner[found]] = found
        return self._at[period]

    def has(self, period: Period | None) -> Flags:
        return self.at(period) >= 0

    def periods_near(self, block: int) -> list[tuple[Period, ...]]:
        """Those of each of the nearest dated tables, oldest first. Prose more often follows its table than leads it."""
        at = bisect(self._tabled, (block, ()))
        near = sorted(self._tabled[max(0, at - 3) : at + 2], key=lambda table: abs(table[0] + 0.5 - block))
        return [periods for _, periods in near]

    def rival_interims(self, calendar: Calendar) -> list[Period]:
        return calendar.rival_interims(self._periods)

    def line_of(self, place: Place) -> int:
        """The line that a figure of the prose is itself a part of, or -1."""
        return self._line_of.get(place, -1)

    def holding(self, stated: Operand) -> Ints:
        """The lines, other than its own, with a figure that rounds to this one."""
        size, step = abs(float(stated.number * stated.scale)), float(last_place(stated.number) * stated.scale)
        lines = self._owner[(np.abs(np.abs(self.value) - size) <= step / 2) & (self.step <= step)]
        return np.asarray(lines[lines != self.line_of(stated.place)])

    def months(self, facts: Ints) -> Ints:
        return self._months[facts]

    def search(self, name: Terms, block: int, most: int) -> list[Line]:
        """The lines of the tables that share most with the name, those near the block first."""
        lines, scores = self.by_words.named(name)
        best = lines[np.argsort(-(scores + 0.8 * self.nearness(lines, block)), kind="stable")]
        return [self.lines[line] for line in best[~self.is_prose[best]][:most].tolist()]

    def nearness(self, lines: Ints, block: int | Ints) -> Floats:
        return np.asarray(1 / (1 + np.abs(self.block[lines] - block) / 8), np.float32)

    def within(self, reach: int, blocks: Ints) -> tuple[Ints, Ints]:
        """Each line so near each block, after that block's place in `blocks`."""
        first, end = np.searchsorted(self.block, [blocks - reach, blocks + reach + 1], sorter=self._by_block)
        near = Runs(end - first)
        return near.owner, self._by_block[first[near.owner] + near.place]

    def totals_beside(self, lines: list[int], block: int, most: int) -> list[int]:
        """Of amounts, in the tables of these lines. The nearest to the block first."""
        totals = (total for grid in set(map(self.grid.item, lines)) for total in self._totals[grid][:most])
        return sorted(totals, key=lambda total: (abs(self.block.item(total) - block), total))[:most]


def _periods_by_block(facts: Iterable[Fact]) -> list[tuple[int, tuple[Period, ...]]]:
    found: dict[int, set[Period]] = defaultdict(set)
    for fact in facts:
        if fact.period and not fact.grid.filing.index and not fact.grid.is_prose:
            found[fact.grid.block].add(fact.period)
    return sorted((block, tuple(sorted(periods))) for block, periods in found.items())


def _traits(line: Line) -> list[float]:
    fact = line.first
    return [
        not line.row.size,
        not line.column.size,
        not line.parents.size,
        min(line.row.size, 16) / 16,
        fact.row.is_total,
        fact.row.bold or fact.row.rule_above,
        fact.row.of_which,
        line.restated,
        line.role is Role.SHARE,
        line.role is Role.CHANGE,
        line.role is Role.GROWTH,
        fact.unit.is_rate,
        fact.unit.kind is Kind.QUANTITY,
        fact.unit.scale is None,
        fact.unit.scale == 1,
        abs(fact.number) < 30 and "." in fact.place.text,
        fact.number < 0,
        fact.scope is Scope.PARENT,
        fact.scope is Scope.OTHER,
        min(len(line.facts), 4) / 4,
    ]


def _grid_traits(grid: Grid) -> list[float]:
    named = says("context.company_name", fold(grid.caption[:60]))
    return [
        grid.basis is Basis.STATEMENTS,
        grid.is_statement,
        grid.is_prose,
        grid.table.uncertain,
        named,
        min(len(grid.rows), 30) / 30,
    ]
