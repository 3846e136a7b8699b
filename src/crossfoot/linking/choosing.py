"""Choose, for each way of reading a figure, the lines that best serve for its indicators."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossfoot.language.units import Kind, Unit
from crossfoot.linking.index import LineIndex
from crossfoot.linking.matching import Pools
from crossfoot.linking.runs import Flags, Ints, Runs
from crossfoot.linking.ways import Form, Way

_MOST_ALONE, _MOST_HEADS, _MOST_PARTNERS = 24, 5, 3

Scores = NDArray[np.float64]


class Choices(NamedTuple):
    """The arrays are by choice. Lines go by their places in the way's pool, and -1 is none."""

    way: Ints
    head: Ints  # for the first indicator
    between: Ints  # a row for those between
    tail: Ints  # for the last, where there are several
    score: Scores

    def only(self, kept: Flags | Ints) -> "Choices":
        return Choices(self.way[kept], self.head[kept], self.between[kept], self.tail[kept], self.score[kept])


class Chooser:
    """For the ways of many figures at once. `pool` is each way's."""

    def __init__(self, ways: Sequence[Way], pool: Ints, pools: Pools, index: LineIndex) -> None:
        self._ways, self._pool, self._pools, self._index = ways, pool, pools, index
        self._indicators = Runs([len(way.claim.mentions) for way in ways])
        self._usable = self._usable_lines()

    def choices(self) -> Choices:
        likeness, counts = self._pools.as_first.likeness, self._indicators.counts
        order = np.argsort(-likeness, kind="stable")[self._pool]
        usable = np.take_along_axis(self._usable[self._indicators.starts], order, 1)
        way, rank = np.nonzero(usable & (usable.cumsum(1) <= np.where(counts > 1, _MOST_HEADS, _MOST_ALONE)[:, None]))
        head, further = order[way, rank], counts[way] - 1
        score = likeness[self._pool[way], head].astype(np.float64)
        nobody = np.full((len(way), max(0, counts.max() - 2)), -1)
        heads = Choices(way, head, nobody, np.full(len(way), -1), score)
        alone, paired = further == 0, (further > 0) & (further <= self._pools.others.counts[self._pool[way]])
        found = [heads.only(alone)]
        if paired.any():
            found.append(self._with_partners(heads.only(paired)))
        return Choices(*map(np.concatenate, zip(*found, strict=True)))

    def _with_partners(self, heads: Choices) -> Choices:
        """The best line for each further indicator, and a few for the last, marked down by how far they are behind."""
        every, further = np.arange(len(heads.way)), self._indicators.counts[heads.way] - 1
        bonus = self._bonus(heads)
        bonus[every, heads.head] = -np.inf
        for step in range(further.max() - 1):
            rows = np.flatnonzero(further > step + 1)
            scores = self._as_partners(heads.way[rows], further[rows] - step) + bonus[rows]
            heads.between[rows, step] = scores.argmax(1)
            bonus[rows, scores.argmax(1)] = -np.inf
            bonus[rows[np.isneginf(scores.max(1))]] = -np.inf
        scores = self._as_partners(heads.way, np.ones_like(further)) + bonus
        tails, best = np.zeros((len(every), _MOST_PARTNERS), np.intp), np.zeros((len(every), _MOST_PARTNERS))
        for turn in range(_MOST_PARTNERS):
            tails[:, turn], best[:, turn] = scores.argmax(1), scores.max(1)
            scores[every, tails[:, turn]] = -np.inf
        row, rank = np.nonzero(np.isfinite(best))
        score = heads.score[row] - (best[row, 0] - best[row, rank]) / 3
        return Choices(heads.way[row], heads.head[row], heads.between[row], tails[row, rank], score)

    def _bonus(self, heads: Choices) -> Scores:
        """For each line as a partner: for standing in the head's table and column, and for being a total there."""
        index, lines = self._index, self._pools.lines[self._pool[heads.way]]
        head = np.take_along_axis(lines, heads.head[:, None], 1)
        beside = index.column[lines] == index.column[head]
        of_whole = np.array([way.form is not Form.FORMULA or way.claim.figure.unit.is_rate for way in self._ways])
        bonus: Scores = 0.5 * (index.grid[lines] == index.grid[head]) + 0.4 * beside
        bonus += beside & index.is_total[lines] & of_whole[heads.way, None]
        return bonus

    def _as_partners(self, way: Ints, from_end: Ints) -> Scores:
        """The likeness of each line that could serve for the indicator which stands so far from the way's last."""
        likeness = self._pools.as_others.likeness[self._pools.others.ends[self._pool[way]] - from_end]
        return np.where(self._usable[self._indicators.ends[way] - from_end], likeness, -np.inf).astype(np.float64)

    def _usable_lines(self) -> Flags:
        """For each indicator of each way, the lines that have a figure for each period in which it is needed."""
        index, ways, way = self._index, self._ways, self._indicators.owner
        lines = self._pools.lines[self._pool[way]]
        needs = [
            (one.form, one.claim.figure.unit, tuple(one.periods[a.slot] for a in one.amounts if a.mention is mention))
            for one in ways
            for mention in one.claim.mentions
        ]
        serving = {
            (form, unit, periods): np.logical_and.reduce([_of_a_kind(form, unit, index), *map(index.has, periods)])
            for form, unit, periods in set(needs)
        }
        usable = np.array([serving[need][own] for need, own in zip(needs, lines, strict=True)])
        own = np.array([index.line_of(one.claim.stated.place) for one in ways])[way, None]
        # A sentence does not say the same thing twice.
        is_one_cell = np.array([one.form in (Form.LEVEL, Form.PRINTED_MOVE) for one in ways])[way, None]
        usable &= (lines >= 0) & (lines != own) & ~(is_one_cell & (index.grid[lines] == index.grid[own]))
        return usable


def _of_a_kind(form: Form, unit: Unit, index: LineIndex) -> Flags:
    """The lines whose figures could serve."""
    rate, move = index.is_rate, index.is_move
    if form is Form.PRINTED_MOVE:
        return rate | move & index.may_be_rate if unit.is_rate else move & ~rate
    if form is Form.LEVEL:
        return (index.may_be_rate if unit.is_rate else ~rate) & ~move
    if form is Form.MOVE and unit.is_rate:
        return ~move & index.may_be_rate if unit.kind is Kind.POINTS else ~move
    return ~move if form is Form.FORMULA and unit.is_rate else ~move & ~rate
