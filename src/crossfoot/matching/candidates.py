"""The ways in which each figure may follow from its shortlisted lines: a level, a change, a growth or a share."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from enum import IntEnum
from functools import cached_property
from typing import Self

import numpy as np

from crossfoot.language.periods import Period
from crossfoot.language.units import Kind
from crossfoot.matching.arrays import Flags, Floats, Ints, Ragged, key_of, rank_in
from crossfoot.matching.index import KINDS, UNDATED, Index, code_of, periods_match
from crossfoot.matching.shortlist import Links
from crossfoot.observations.claims import Claim
from crossfoot.observations.derived import Derived

READINGS = {"stated": 3, "nearest": 3, "current": 3, "named": 8, "context": 6, "earlier": 3}
"""The fields of a `Timing` that hold periods, and how many of each are looked at."""
_MOST_PARTS, _MOST_WHOLES = 7, 5  # lines that are tried on each side of a share
_LARGEST_RATE = 1000  # of a cell with no per-cent sign that may still be a rate


class Form(IntEnum):
    LEVEL = 0  # the line holds it, or its share of the whole is it
    CHANGE = 1
    GROWTH = 2
    COMPOUND = 3  # a compound annual rate


@dataclass(frozen=True)
class Candidates:
    """The fields that name an observation hold its index among those printed, or -1 for none."""

    figure: Ints
    form: Ints
    later: Ints
    earlier: Ints
    later_whole: Ints
    earlier_whole: Ints
    likeness: Floats
    is_blind: Flags

    def __len__(self) -> int:
        return len(self.figure)

    def take(self, rows: slice | Ints | Flags) -> Self:
        return type(self)(*(getattr(self, field.name)[rows] for field in fields(self)))

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        return cls(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(cls)))


class Expectations:
    """What each figure that is asked about says of its own period and form."""

    def __init__(self, asked: Index) -> None:
        self._asked = asked
        self.claims = [fact for fact in asked.facts if isinstance(fact, Claim)]

    @cached_property
    def periods(self) -> dict[str, Ints]:
        """A padded row of codes for each figure, under each reading."""
        return {name: _padded([getattr(c.timing, name) for c in self.claims], n) for name, n in READINGS.items()}

    def fits(self, reading: str, figure: Ints, period: Ints, count: int | None = None) -> Flags:
        """Whether a period is among the first of those that a reading gives a figure."""
        found = np.zeros(len(figure), bool)
        for codes in self.periods[reading].T[:count]:
            found |= periods_match(codes[figure], period)
        return found

    def plausibility(self, figure: Ints, period: Ints) -> Floats:
        """A rough order for choosing which candidates to weigh: 1 for the likeliest period, and 0 for a stranger."""
        _, first, which = np.unique(key_of(figure, period), return_index=True, return_inverse=True)
        figure, period = figure[first], period[first]
        likely = self.fits("stated", figure, period) | self.fits("nearest", figure, period)
        possible = np.any([self.fits(reading, figure, period) for reading in ("current", "named", "context")], 0)
        best = periods_match(self._asked.period[figure], period)
        return np.select([best, likely, possible | (period == UNDATED)], [1.0, 0.8, 0.5], 0.0)[which]

    @cached_property
    def is_plainly_dated(self) -> Flags:
        """Whether the words give the year, and the formula and the order of the words agree on it."""
        dated: Flags = self._asked.is_dated & periods_match(self.periods["stated"][:, 0], self.periods["nearest"][:, 0])
        return dated

    def having(self, operator: str) -> Flags:
        return np.array([operator in claim.shape.operators for claim in self.claims], bool)

    @cached_property
    def may_move(self) -> Flags:
        return np.array([claim.is_move or claim.direction is not None for claim in self.claims], bool)


def _padded(rows: list[tuple[Period, ...]], width: int) -> Ints:
    codes = {row: [*map(code_of, row[:width]), *[-99] * (width - len(row))] for row in set(rows)}
    return np.array([codes[row] for row in rows], np.int64).reshape(len(rows), width)


def levels(links: Links, printed: Index) -> Candidates:
    """Every figure of each linked line."""
    link, later = printed.members.pick(links.line)
    none = np.full(len(link), -1)
    return Candidates(links.asked[link], none + 1, later, none, none, none, links.likeness[link], links.is_blind[link])


def of_cells(asked: Index, printed: Index, links: Links) -> Candidates:
    """A cell can only be a copy of another."""
    found = levels(links, printed)
    return found.take(_are_alike(asked, printed, found) & (asked.value[found.figure] != 0))


def of_claims(asked: Index, printed: Index, expected: Expectations, links: Links, wholes: Links) -> Candidates:
    """Each is scored by its likeness, its period, and whether it has the form that the formula gives."""
    parts = links.take(
        ~printed.is_rate[printed.members.starts[links.line]] & (asked.whole_by_line[asked.line[links.asked]] >= 0)
    )
    parts = parts.take(rank_in(key_of(parts.asked, parts.is_blind), parts.likeness) < _MOST_PARTS)
    plain, moved = levels(links, printed), _moves(links, printed, expected)
    shares = _over_wholes(
        asked, printed, Candidates.joined([levels(parts, printed), _moves(parts, printed, expected)]), wholes
    )
    plain = plain.take(_are_alike(asked, printed, plain))
    found = Candidates.joined([plain, *_in_each_form(asked, printed, expected, Candidates.joined([moved, shares]))])
    found = found.take(~_is_circular(asked, printed, found)) if printed.is_prose else found
    figure, is_move = found.figure, (found.form != Form.LEVEL) | printed.is_move[found.later]
    score = found.likeness + 1.2 * expected.plausibility(figure, printed.period[found.later])
    score += 0.7 * ((is_move == asked.is_move[figure]) | (printed.way[found.later] * asked.way[figure] > 0))
    score += 0.5 * ((found.earlier < 0) | expected.fits("earlier", figure, printed.period[found.earlier]))
    score -= 0.5 * ((found.later_whole >= 0) & ~expected.having("/")[figure])
    return replace(found, likeness=score)


def _are_alike(asked: Index, printed: Index, found: Candidates) -> Flags:
    """A rate may be printed with no sign, but an amount is never a rate."""
    small = np.abs(printed.number[found.later]) < _LARGEST_RATE
    return np.where(asked.is_rate[found.figure], printed.is_rate[found.later] | small, ~printed.is_rate[found.later])


def _moves(links: Links, printed: Index, expected: Expectations) -> Candidates:
    links = links.take(expected.may_move[links.asked])
    lists, later, earlier = printed.moves
    link, at = lists.pick(links.line)
    none = np.full(len(link), -1)
    found = Candidates(
        links.asked[link], none + 2, later[at], earlier[at], none, none, links.likeness[link], links.is_blind[link]
    )
    return found.take(expected.plausibility(found.figure, printed.period[found.later]) > 0)


def _over_wholes(asked: Index, printed: Index, parts: Candidates, wholes: Links) -> Candidates:
    """Each part over the lines that its whole's words name, and over the totals of its own column."""
    wholes = wholes.take(rank_in(wholes.asked, wholes.likeness) < _MOST_WHOLES)
    wholes = wholes.take(np.argsort(wholes.asked, kind="stable"))
    which, at = Ragged.of(wholes.asked, len(asked.topics)).pick(asked.whole_by_line[asked.line[parts.figure]])
    each, own = np.arange(len(parts)), printed.line[parts.later]
    line = np.concatenate([*printed.totals(own), wholes.line[at]])
    which, cost = (
        np.concatenate([each, each, which]),
        np.concatenate([0 * each, 0 * each, 0.1 * rank_in(which, wholes.likeness[at])]),
    )
    _, kept = np.unique(key_of(which, line), return_index=True)
    kept = kept[(line[kept] >= 0) & (line[kept] != own[which[kept]])]
    found, line = parts.take(which[kept]), line[kept]
    later = printed.at(line, printed.period[found.later])
    earlier = np.where(found.earlier < 0, -1, printed.at(line, printed.period[found.earlier]))
    found = replace(found, later_whole=later, earlier_whole=earlier, likeness=found.likeness - cost[kept])
    return found.take((later >= 0) & ((earlier >= 0) == (found.earlier >= 0)) & ~printed.is_move[found.later])


def _in_each_form(asked: Index, printed: Index, expected: Expectations, found: Candidates) -> Iterator[Candidates]:
    """`Rose 5%` of a margin may be by points or by a rate."""
    is_move, of_rate = found.earlier >= 0, printed.is_rate[found.later] | (found.later_whole >= 0)
    kind = asked.kind[found.figure]
    yield found.take(~is_move)
    yield found.take(is_move & (asked.is_rate[found.figure] == of_rate))
    grown = found.take(is_move & ((kind == KINDS.index(Kind.PERCENT)) | (kind == KINDS.index(Kind.MULTIPLE))))
    yield replace(grown, form=np.where(expected.having("cagr")[grown.figure], Form.COMPOUND, Form.GROWTH))


def _is_circular(asked: Index, printed: Index, found: Candidates) -> Flags:
    """Whether a figure would vouch for itself, or be copied from its own sentence."""
    own = np.array([id(fact) for fact in asked.facts])[found.figure]
    sources = np.array([[id(one) for one in (f.sources if isinstance(f, Derived) else (f, f))] for f in printed.facts])
    uses = [(at >= 0) & (sources[at] == own[:, None]).any(1) for at in (found.later, found.earlier, found.later_whole)]
    is_copy = (found.earlier < 0) & (found.later_whole < 0)
    same_row = asked.sentence[found.figure] == printed.sentence[found.later]
    # A change from a level that another change implies is only a copy of that one.
    is_copy |= (found.form == Form.CHANGE) & (printed.terms[found.earlier] > 1)
    circular: Flags = np.any(uses, 0) | (same_row & is_copy) | (printed.terms[found.later] > 1)
    return circular
