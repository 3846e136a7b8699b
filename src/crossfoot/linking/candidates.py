"""A candidate is one way of reading a figure, with a line for each of its indicators."""

from dataclasses import dataclass

import numpy as np

from crossfoot.language.figures import Figure
from crossfoot.language.units import Kind
from crossfoot.linking.claim import Mention, amounts
from crossfoot.linking.index import LineIndex, best
from crossfoot.linking.matching import OTHER_WIDTH, Pool
from crossfoot.linking.ways import Form, Way
from crossfoot.linking.words import Flags, Floats, Ints

_MOST_CANDIDATES = 72
_MOST_HEADS, _MOST_PARTNERS = 5, 3


@dataclass(frozen=True, slots=True)
class Candidates:
    """The arrays are by candidate."""

    ways: list[Way]
    way: Ints
    lines: list[tuple[int, ...]]  # for each indicator of the way's claim
    first: Ints  # the line of the first indicator
    last: Ints  # of the last, where there are several, or else -1
    fact: Ints  # of the first line, in the way's period
    other_fact: Ints  # the earlier value of a move, or the whole of a share, or else -1
    is_copy: Flags  # its one fact is a figure of the prose


def find_candidates(figure: Figure, ways: list[Way], pool: Pool, index: LineIndex) -> tuple[Candidates, Floats] | None:
    """With their features."""
    found = [
        (score - way.cost, at, places)
        for at, way in enumerate(ways)
        for score, places in _Chooser(figure, way, pool, index).choices()
    ]
    if not found:
        return None
    scores, way, places = zip(*sorted(found, key=lambda choice: -choice[0])[:_MOST_CANDIDATES], strict=True)
    numbers, way_of = pool.lines.tolist(), np.array(way)
    heads, tails = np.array([own[0] for own in places]), np.array([own[-1] if own[1:] else -1 for own in places])
    first, last = pool.lines[heads], np.where(tails < 0, -1, pool.lines[tails])
    fact, other_fact = np.full((2, len(way)), -1)
    for at in set(way):
        own, chosen = ways[at], way_of == at
        fact[chosen] = index.at(own.period)[first[chosen]]
        if own.form in (Form.MOVE, Form.SHARE):
            other_fact[chosen] = index.at(own.periods[-1])[(first if own.form is Form.MOVE else last)[chosen]]
    lines = [tuple(numbers[place] for place in own) for own in places]
    is_copy = index.is_prose[first] & (other_fact < 0) & (last < 0)
    candidates = Candidates(ways, way_of, lines, first, last, fact, other_fact, is_copy)
    of_last = pool.as_others[-1][0][tails] * (tails >= 0)[:, None] if pool.as_others else None
    features = [
        np.array([own.features for own in ways], np.float32)[way_of],
        pool.features[heads],
        np.zeros((len(way), OTHER_WIDTH), np.float32) if of_last is None else of_last,
        _of_facts(candidates, index, np.array(scores)),
    ]
    return candidates, np.hstack(features, dtype=np.float32)


class _Chooser:
    """Chooses lines, by their places in the pool, for one way."""

    def __init__(self, figure: Figure, way: Way, pool: Pool, index: LineIndex) -> None:
        self._figure, self._way, self._pool, self._index = figure, way, pool, index

    def choices(self) -> list[tuple[float, tuple[int, ...]]]:
        first, *others = self._way.claim.mentions
        likeness, usable = self._pool.likeness, np.flatnonzero(self._usable(first))
        heads: list[int] = best(usable, likeness[usable], _MOST_HEADS if others else _MOST_CANDIDATES // 3).tolist()
        if not others:
            return [(score, (head,)) for score, head in zip(likeness[heads].tolist(), heads, strict=True)]
        masks = [self._usable(mention) for mention in others]
        return [(float(likeness[head]) - behind, own) for head in heads for behind, own in self._with(head, masks)]

    def _with(self, head: int, masks: list[Flags]) -> list[tuple[float, tuple[int, ...]]]:
        """The best line for each further indicator, and a few for the last, with how far they are behind the best."""
        index, lines, chosen = self._index, self._pool.lines, [head]
        beside = index.column[lines] == index.column[lines[head]]
        bonus = 0.5 * (index.grid[lines] == index.grid[lines[head]]) + 0.4 * beside
        if self._way.form is not Form.FORMULA or self._figure.unit.is_rate:
            bonus += 1.0 * (beside & index.is_total[lines])
        for at, (mask, (_, likeness)) in enumerate(zip(masks, self._pool.as_others[-len(masks) :], strict=False), 1):
            free = mask.copy()
            free[chosen] = False
            scores = likeness + bonus
            partners = best(np.flatnonzero(free), scores[free], _MOST_PARTNERS).tolist()
            if not partners or at == len(masks):
                return [(float(scores[partners[0]] - scores[last]) / 3, (*chosen, last)) for last in partners]
            chosen.append(partners[0])
        return []

    def _usable(self, mention: Mention) -> Flags:
        """The lines that have a figure for each period in which the indicator is needed, of a kind that could serve."""
        way, lines = self._way, self._pool.lines
        used = amounts(way.claim.quantity) + (amounts(way.claim.earlier) if way.form is not Form.PRINTED_MOVE else [])
        own = self._index.line_of(way.claim.stated.place)
        usable: Flags = self._of_a_kind() & (lines != own)
        if way.form in (Form.LEVEL, Form.PRINTED_MOVE):  # a sentence does not say the same thing twice
            usable &= self._index.grid[lines] != self._index.grid[own]
        for amount in used:
            if amount.mention is mention:
                usable = usable & (self._index.at(way.periods[amount.slot])[lines] >= 0)
        return usable

    def _of_a_kind(self) -> Flags:
        index, lines, form, unit = self._index, self._pool.lines, self._way.form, self._figure.unit
        rate, move = index.is_rate[lines], index.is_move[lines]
        if form is Form.PRINTED_MOVE:
            return rate | move & index.may_be_rate[lines] if unit.is_rate else move & ~rate
        if form is Form.LEVEL:
            return (index.may_be_rate[lines] if unit.is_rate else ~rate) & ~move
        if form is Form.MOVE and unit.is_rate:
            return ~move & (index.may_be_rate[lines] if unit.kind is Kind.POINTS else True)
        return ~move & (~rate | (form is Form.FORMULA and unit.is_rate))


def _of_facts(candidates: Candidates, index: LineIndex, scores: Floats) -> Floats:
    """What the cells say of each other and of their rivals, without the figure."""
    first, last, paired = candidates.first, candidates.last, candidates.last >= 0
    value = index.value[candidates.fact]
    other = np.where(candidates.other_fact >= 0, index.value[candidates.other_fact], 0)
    wanted = np.array([period.months if (period := way.period) else -1 for way in candidates.ways])[candidates.way]
    alike = (np.abs(value[:, None] - value) <= 0.002 * np.abs(value)) & (
        np.abs(other[:, None] - other) <= 0.002 * np.abs(other)
    )
    rival = np.where(alike, scores.min() - 1, scores).max(1)
    columns = [
        np.minimum(scores[0] - scores, 3) / 3,
        np.clip(np.where(alike, scores, -9).max(1) - rival, -2, 2) / 2,
        np.log(alike.sum(1)) / 2,
        np.log1p((~alike & (scores > scores[:, None] - 0.4)).sum(1)) / 3,
        index.months(candidates.fact) != wanted,
        index.months(candidates.fact) == 3,
        value == 0,
        value * other < 0,
        paired & (index.grid[first] == index.grid[last]),
        paired & (index.column[first] == index.column[last]),
        paired & (index.row[first] == index.row[last]),
        paired & (np.abs(value) >= np.abs(other)) & (other != 0),
    ]
    return np.stack(columns, 1).astype(np.float32)
