"""Find which of the lines beside a total make it up, and with what signs.

Each guess has a cost in bits, which grows with the number of guesses like it. The labels give a few cheap guesses.
Where those fail, runs of lines are left out or taken with the other sign.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations, islice
from math import log2
from typing import NamedTuple

from crossfoot.observations.model import Role
from crossfoot.structure.labels import Rank
from crossfoot.structure.lines import Frame, Line
from crossfoot.structure.sums import Sum, weigh
from crossfoot.structure.thresholds import LONGEST_VARIED, MOST_WEIGHED, PROBES

_BEING_A_TOTAL = {Rank.TOTAL: 0.0, Rank.RESULT: 5.0, Rank.ITEM: 12.0}
_SHORT = 14  # so few lines that any two may be changed

Signs = tuple[int, ...]  # of the nearest lines, the nearest first


class _Change(NamedTuple):
    shift: float  # of the sum, in the lane being tried
    cost: float
    runs: tuple[tuple[int, int, int], ...]  # the first line, the one after the last, and what multiplies their signs


class PartSearch:
    """A search for the parts of `total` among the lines `near` it, which come nearest first."""

    def __init__(self, frame: Frame, total: Line, near: Sequence[Line], cost: float = 0.0) -> None:
        self._frame, self._total, self._near = frame, total, near
        self._below = near[0].index > total.index
        self._cost = cost + _BEING_A_TOTAL[total.rank]
        if self._below:
            self._cost = cost + (3.0 if near[0].is_part or total.rank is Rank.TOTAL else 9.0)
        self._probes = probe_lanes(frame, total)[: PROBES if total.rank else 2]
        self._readings = self._by_labels()

    def as_labelled(self) -> Sum | None:
        """Return the best of the sums that the labels suggest."""
        guesses: dict[Signs, float] = {}
        for signs, cost in self._readings:
            for lane in self._probes:
                for guess, extra in self._fitting(signs, lane):
                    guesses.setdefault(guess, cost + extra + self._extent_cost(len(guess)))
        return self._best(guesses)

    def by_sections(self) -> Sum | None:
        """Return the best of the sums that end where a section does, whether or not any lane holds."""
        ends = list(islice((count for count in range(1, len(self._near) + 1) if not self._extent_cost(count)), 4))
        guesses: dict[Signs, float] = {}
        for signs, cost in self._readings:
            for count in ends:
                guesses.setdefault(signs[:count], cost + (count != ends[0]))
        return self._best(guesses, MOST_WEIGHED * 2)

    def varied(self, nearest: Sum | None) -> Sum | None:
        """Return the best sum with a few lines left out, or taken with the other sign. `nearest` is the best so far."""
        failing = [footing.lane for footing in nearest.footings if not footing.holds] if nearest else []
        failing = [lane for lane in failing if self._frame.lanes[lane].adds_up and self._total.values[lane]]
        lanes = list(dict.fromkeys([*self._probes[:2], *failing[:1]]))
        guesses: dict[Signs, float] = {}
        for signs, cost in self._readings[:2]:
            for lane in lanes:
                for guess, extra in self._changed(signs[:LONGEST_VARIED], lane):
                    whole = cost + extra + self._extent_cost(len(guess))
                    guesses[guess] = min(whole, guesses.get(guess, whole))
        return self._best(guesses, MOST_WEIGHED * 2)

    def _by_labels(self) -> list[tuple[Signs, float]]:
        """Return the signs that the labels suggest, with their costs: all added or as labelled, with parts or not."""
        near = self._near
        if not any(line.is_part or line.sign < 0 or line.carried < 0 for line in near):
            return [((1,) * len(near), 0.0)]
        counted = [not line.is_part for line in near]
        if self._below and near[0].is_part:
            counted = [True, *(not line.is_part or line.group == near[0].group for line in near[1:])]
        readings: dict[Signs, float] = {}
        unannounced = [not line.of_which for line in near]
        for cost, kept in ((0.0, counted), (1.0, [True] * len(near)), (1.0, unannounced)):
            readings.setdefault(tuple(map(int, kept)), cost)
            readings.setdefault(tuple(line.sign * keep for line, keep in zip(near, kept, strict=True)), cost + 1)
        if not self._below:
            readings.setdefault(tuple(line.carried * (not line.of_which) for line in near), 2.0)
        return list(readings.items())

    def _extent_cost(self, count: int) -> float:
        """Return the cost of stopping after so many lines, which is nothing at the end of a section or at a total."""
        near = self._near
        single = 2.0 if count == 1 and not self._total.rank else 0.0
        if count == len(near):
            return single
        last, beyond = near[count - 1], near[count]
        if self._below:
            return single + (0.0 if beyond.opens or beyond.rank or last.is_part > beyond.is_part else 2.0)
        return single + (0.0 if last.opens or last.rank is Rank.TOTAL or beyond.rank is Rank.TOTAL else 2.0)

    def _fitting(self, signs: Signs, lane: int) -> Iterator[tuple[Signs, float]]:
        stated, slack, run = self._total.values[lane], self._total.halves[lane], 0.0
        for count, (sign, line) in enumerate(zip(signs, self._near, strict=True), 1):
            if not sign:
                continue
            value, before = line.values[lane], run
            run += sign * value
            slack += line.halves[lane]
            if abs(run - stated) < slack:
                yield signs[:count], 0.0
            elif count > 1 and not self._below and abs(value - before - stated) < slack:
                yield (*(-other for other in signs[: count - 1]), 1), 2.0  # the farthest line less the others

    def _changed(self, signs: Signs, lane: int) -> Iterator[tuple[Signs, float]]:
        near = self._near[: len(signs)]
        runs = [0.0, *accumulate(sign * line.values[lane] for sign, line in zip(signs, near, strict=True))]
        slack = self._total.halves[lane] + min(sum(line.halves[lane] for line in near), 3 * self._total.halves[lane])
        changes = self._changes(signs, runs)
        singles = [change for change in changes if change.runs[0][1] - change.runs[0][0] == 1]
        if len(signs) <= _SHORT:
            pairs = (pair for pair in combinations(singles, 2) if pair[0].runs[0][0] != pair[1].runs[0][0])
            changes += [_Change(a.shift + b.shift, a.cost + b.cost - 1, a.runs + b.runs) for a, b in pairs]
        changes.sort()
        shifts = [change.shift for change in changes]
        for count in range(2, len(signs) + 1):
            wanted = self._total.values[lane] - runs[count]
            at = bisect_left(shifts, wanted - slack)
            for change in changes[at : at + MOST_WEIGHED]:
                if change.shift < wanted + slack and (guess := _applied(signs[:count], change.runs)):
                    yield guess, change.cost

    def _changes(self, signs: Signs, runs: list[float]) -> list[_Change]:
        near, choice = self._near, log2(len(signs)) + 1.5
        changes = []
        for start, sign in enumerate(signs):
            for end in range(start + 1, min(len(signs), start + 12) + 1) if sign else ():
                if signs[end - 1]:
                    part, cost = runs[end] - runs[start], choice + (2.0 if end > start + 1 else 0.0)
                    # The rows after a 其中 row are often parts too, without saying so.
                    follows_part = not self._below and end < len(near) and near[end].is_part
                    changes.append(_Change(-part, 2.0 if follows_part else cost + 1, ((start, end, 0),)))
                    if not self._below or end == start + 1:
                        changes.append(_Change(-2 * part, cost, ((start, end, -1),)))
        return changes

    def _best(self, guesses: dict[Signs, float], most: int = MOST_WEIGHED) -> Sum | None:
        sums = []
        for signs in sorted(guesses, key=guesses.__getitem__)[:most]:
            terms = [(sign, line) for sign, line in zip(signs, self._near, strict=False) if sign]
            if terms:
                ordered = tuple(terms if self._below else reversed(terms))
                sums.append(weigh(self._frame, self._total, ordered, self._cost + guesses[signs]))
        return max(sums, key=lambda found: found.score, default=None)


def _applied(signs: Signs, runs: tuple[tuple[int, int, int], ...]) -> Signs | None:
    """Return the signs with some runs changed, or None where the runs overlap or leave out the farthest line."""
    changed, reached = list(signs), 0
    for start, end, factor in sorted(runs):
        if start < reached or end > len(signs):
            return None
        changed[start:end], reached = [sign * factor for sign in signs[start:end]], end
    return tuple(changed) if changed[-1] else None


def probe_lanes(frame: Frame, total: Line) -> list[int]:
    """Return the few lanes in which a chance fit is least likely. One would not do, since it may hold a mistake."""
    lanes = [lane for lane in frame.lanes if total.values[lane.index] and lane.role is not Role.GROWTH]
    lanes.sort(key=lambda lane: (not lane.adds_up, -abs(total.values[lane.index]) / total.grains[lane.index]))
    return [lane.index for lane in lanes[:PROBES]]
