"""Work out which lines of a table are the sums of which others, from the arithmetic and the labels together.

Totals that stand above their parts are found first, from the bottom up. Then the table is read from the top, and each
total takes the place of its parts, so that the next one sees only what is not yet counted.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import log2

from crossfoot.observations.model import Role
from crossfoot.rules.within.cues import Rank
from crossfoot.rules.within.lines import Frame, Line
from crossfoot.rules.within.sums import SumSearch, probe_lanes
from crossfoot.rules.within.weighing import Sum, weigh

_CLEAR = 4.0  # a flawless sum with this score needs no rival
_FARTHEST = 1000  # parts of one total
_MOST_SCATTERED = 60  # lines among which any two may give a third


def find_sums(frame: Frame) -> list[Sum]:
    """Also the sums that only a label vouches for, which have no score above nought."""
    found: dict[frozenset[int], Sum] = {}
    figured = [line for line in frame.lines if any(line.values) and line.role is not Role.GROWTH]
    for rates in (False, True):
        lines = [line for line in figured if line.is_rate is rates or (line.is_rate and not line.is_marked)]
        if len(lines) > 1:
            _keep(found, _Reading(frame, lines, 0.0).sums())
            for alike in _alike(lines):
                _keep(found, _unsettled(found, _Reading(frame, alike, 3.0).sums()))
            _keep(found, _scattered(frame, lines, found.values()))
    return _without_redundant(sorted(found.values(), key=lambda known: (known.cost, len(known.terms))))


def _keep(found: dict[frozenset[int], Sum], sums: Iterable[Sum]) -> None:
    for new in list(sums):
        if new.members not in found or _is_better(new, found[new.members]):
            found[new.members] = new
    explained = {known.total for known in found.values() if known.flawless and known.score > _CLEAR}
    for members in [key for key, known in found.items() if known.score <= 0 and known.total in explained]:
        del found[members]


def _without_redundant(sums: list[Sum]) -> list[Sum]:
    """A sum that takes in the whole of another, total and parts, holds largely because that one does."""
    kept: list[Sum] = []
    for found in sums:
        members = found.members
        if not any(len(other.terms) > 1 and other.score > 0 and other.members < members for other in kept):
            kept.append(found)
    return kept


def _unsettled(found: dict[frozenset[int], Sum], sums: Iterable[Sum]) -> list[Sum]:
    return [new for new in sums if new.score > 0 and len(new.terms) > 1 and new.members not in found]


def _alike(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """Lines with one name: a product under each of revenue, cost and profit, or a year under each segment."""
    groups: dict[str, list[Line]] = defaultdict(list)
    for line in lines:
        groups[line.name or line.label[-4:]].append(line)
    return (group for group in groups.values() if 2 < len(group) < len(lines))


class _Reading:
    def __init__(self, frame: Frame, lines: Sequence[Line], cost: float) -> None:
        self._frame, self._lines, self._cost = frame, lines, cost
        self._heads: dict[Line, Sum] = {}  # by the last of their parts

    def sums(self) -> list[Sum]:
        heads = self._above_their_parts()
        feet = list(self._below_their_parts(heads))
        return [*heads, *feet]

    def _above_their_parts(self) -> list[Sum]:
        heads: list[Sum] = []
        below: list[Line] = []
        runs = [0]  # for each length of `below`, how many of its last lines come before a total
        for line in reversed(self._lines):
            reach = len(below) if line.rank is Rank.TOTAL and line.opens else runs[-1]
            if reach and (found := self._head(line, below[: -min(reach + 1, _FARTHEST) : -1])):
                heads.append(found)
                del below[below.index(found.terms[-1][1]) :]
                del runs[len(below) + 1 :]
            below.append(line)
            runs.append(runs[-1] + 1 if line.rank < Rank.TOTAL or line.is_part else 0)
        return heads

    def _head(self, line: Line, near: list[Line]) -> Sum | None:
        search = SumSearch(self._frame, line, near, self._cost)
        found = search.plain()
        announced = near[0].is_part > line.is_part or (line.rank is Rank.TOTAL and line.opens)
        if announced and not _is_clear(found):
            found = _better(found, search.natural())
        if found and not found.flawless and found.score > 0:
            found = _better(found, search.varied(found))
        if not found or found.score <= 0 or not self._is_plausible(found):
            return None
        last = found.terms[-1][1]
        return None if last.rank is Rank.TOTAL and len(found.terms) == 1 else found

    def _below_their_parts(self, heads: list[Sum]) -> Iterator[Sum]:
        ending: dict[Line, list[Sum]] = defaultdict(list)
        for head in heads:
            ending[head.terms[-1][1]].append(head)
        hidden: set[Line] = set()
        above: list[Line] = []
        for at, line in enumerate(self._lines):
            found = self._foot(at, above[:-_FARTHEST:-1], hidden) if above else None
            rivals = [head for head in ending[line] if found and head.members == found.members]
            if found and all(_is_better(found, head) for head in rivals):
                yield found
                if (first := found.terms[0][1]) in above:
                    del above[above.index(first) :]
            else:
                rivals = []
            hidden.update(part for head in ending[line] if head not in rivals for _, part in head.terms)
            above.append(line)

    def _foot(self, at: int, above: list[Line], hidden: set[Line]) -> Sum | None:
        line = self._lines[at]
        uncounted = [other for other in above if other not in hidden] or above
        search = SumSearch(self._frame, line, uncounted, self._cost)
        found = search.plain()
        if line.rank and not _is_clear(found):
            earlier = list(self._lines[max(0, at - 40) : at][::-1])
            for view in (above, earlier, [other for other in earlier if other.rank is Rank.TOTAL]):
                if view and view != uncounted[: len(view)]:
                    found = _better(found, SumSearch(self._frame, line, view, self._cost + 3).plain())
        if not _is_clear(found) and (line.rank or (found and found.score > 0)):
            found = _better(found, search.natural())
            if len(uncounted) > 1:
                found = _better(found, search.varied(found))
        if found and found.score > 0 and self._is_plausible(found):
            return found
        return self._by_label(line, uncounted) if line.rank is Rank.TOTAL and not self._cost else None

    def _by_label(self, total: Line, near: list[Line]) -> Sum | None:
        """What the label alone says: the lines back to the start of the section, or to the total before."""
        parts: list[Line] = []
        for line in near:
            if line.rank is Rank.TOTAL:
                break
            parts.append(line)
            if line.opens:
                break
        terms = tuple((1, line) for line in reversed(parts) if not line.is_part)
        found = weigh(self._frame, total, terms, 0.0) if terms else None
        return found if found and found.score <= 0 else None

    def _is_plausible(self, found: Sum) -> bool:
        """Two columns, or two items, are often equal without one being the total of the other."""
        if len(found.terms) > 1:
            return True
        part = found.terms[0][1]
        if self._frame.down:
            return bool(found.total.rank or part.is_part)
        return found.total.rank > part.rank and found.total.name != part.name


def _is_better(one: Sum, other: Sum) -> bool:
    """Of two ways to write a sum of the same lines."""
    return (one.score > 0, one.flawless, -one.cost) > (other.score > 0, other.flawless, -other.cost)


def _is_clear(found: Sum | None) -> bool:
    return found is not None and found.flawless and found.score > _CLEAR


def _better(first: Sum | None, second: Sum | None) -> Sum | None:
    return second if second and (not first or second.score > first.score) else first


def _scattered(frame: Frame, lines: Sequence[Line], known: Iterable[Sum]) -> list[Sum]:
    """A line that is the sum or the difference of two others anywhere in the table, such as a change."""
    if not 2 < len(lines) <= _MOST_SCATTERED:
        return []
    sure = [found for found in known if found.score > 0]
    reached = {index for found in sure for index in found.members}
    totals = {found.total for found in sure if found.flawless}
    sums = []
    for line in lines:
        if line not in totals and (line.rank or line.index not in reached):
            cost = 2 * log2(len(lines)) + (2 if line.role is Role.CHANGE else 8 if line.rank else 13)
            pairs = {pair for lane in probe_lanes(frame, line)[:2] for pair in _pairs(line, lines, lane)}
            guesses = [
                weigh(frame, line, ((1, frame.lines[a]), (sign, frame.lines[b])), cost)
                for a, sign, b in sorted(pairs)[:12]
                if not any({line.index, a, b} <= found.members for found in sure)
            ]
            sums += [best for best in [max(guesses, key=lambda g: g.score, default=None)] if best and best.score > 0]
    return sums


def _pairs(total: Line, lines: Sequence[Line], lane: int) -> Iterator[tuple[int, int, int]]:
    others = sorted((line.values[lane], line.index) for line in lines if line is not total and line.values[lane])
    stated, slack = total.values[lane], 3 * total.halves[lane]
    for value, first in others:
        for sign in (1, -1):
            wanted = sign * (stated - value)
            at = bisect_left(others, (wanted - slack, 0))
            for other, second in others[at : at + 2]:
                if other < wanted + slack and first != second and (sign < 0 or first < second):
                    yield first, sign, second
