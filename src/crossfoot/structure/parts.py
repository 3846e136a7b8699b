"""Find which of the lines beside a total make it up, and with what signs.

Each guess has a cost in bits, which grows with the number of guesses like it. The labels give a few cheap guesses.
Where those fail, a run of lines is left out or taken with the other sign.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, combinations, islice
from math import log2

from crossfoot.structure.labels import Rank
from crossfoot.structure.lines import Frame, Line
from crossfoot.structure.sums import Sum, best_of, weigh
from crossfoot.structure.thresholds import LONGEST_VARIED, MOST_WEIGHED, PROBES

_BEING_A_TOTAL = {Rank.TOTAL: 0.0, Rank.RESULT: 5.0, Rank.ITEM: 12.0}
_SHORT, _LONGEST_RUN = 14, 12  # among so few lines any two may be changed, and so many in a row

Signs = tuple[int, ...]  # of the nearest lines, the nearest first


class PartSearch:
    """A search for the parts of `total` among the lines `near` it, which come nearest first."""

    def __init__(self, frame: Frame, total: Line, near: Sequence[Line], cost: float = 0.0) -> None:
        self._frame, self._total, self._near = frame, total, near
        self._below = near[0].index > total.index
        heading = 3.0 if near[0].is_part or total.rank is Rank.TOTAL else 9.0
        self._cost = cost + (heading if self._below else _BEING_A_TOTAL[total.rank])
        self._probes = total.probes(frame)[: PROBES if total.rank else 2]
        self._readings = self._by_labels()

    def as_labelled(self) -> Sum | None:
        """Return the best of the sums that the labels suggest."""
        return self._best(guess for one in self._readings for at in self._probes for guess in self._fitting(*one, at))

    def by_sections(self) -> Sum | None:
        """Return the best of the sums that end where a section does, whether or not any lane holds."""
        ends = list(islice((count for count in range(1, len(self._near) + 1) if not self._extent_cost(count)), 4))
        guesses = ((signs[:count], cost + (count != ends[0])) for signs, cost in self._readings for count in ends)
        return self._best(guesses, MOST_WEIGHED * 2)

    def varied(self, nearest: Sum | None) -> Sum | None:
        """Return the best sum with a few lines left out or turned, or else `nearest`, which is the best so far."""
        failing = [one.lane for one in nearest.footings if not one.holds] if nearest else []
        lanes = dict.fromkeys([*self._probes[:2], *failing[:1]])
        varied = (guess for one in self._readings[:2] for at in lanes for guess in self._varied(*one, at))
        return best_of([nearest, self._best(varied, MOST_WEIGHED * 2)])

    def _by_labels(self) -> list[tuple[Signs, float]]:
        """Return the signs that the labels suggest, with their costs: all added or as labelled, with parts or not."""
        near = self._near
        if not any(line.is_part or line.sign < 0 or line.carried < 0 for line in near):
            return [((1,) * len(near), 0.0)]
        heads_them = self._below and near[0].is_part
        counted = [not line.is_part or (heads_them and line.group == near[0].group) for line in near]
        readings: dict[Signs, float] = {}
        for cost, kept in ((0.0, counted), (1.0, [True] * len(near)), (1.0, [not line.of_which for line in near])):
            readings.setdefault(tuple(map(int, kept)), cost)
            readings.setdefault(tuple(line.sign * keep for line, keep in zip(near, kept, strict=True)), cost + 1)
        readings.setdefault(tuple(line.carried * (not line.of_which) for line in near), 2.0)
        return list(readings.items())

    def _extent_cost(self, count: int) -> float:
        """Return the cost of stopping after so many lines, which is nothing at the end of a section or at a total."""
        last, beyond = self._near[count - 1], self._near[min(count, len(self._near) - 1)]
        if self._below:
            is_end = beyond.opens or beyond.rank or last.is_part > beyond.is_part
        else:
            is_end = last.opens or Rank.TOTAL in (last.rank, beyond.rank)
        return 2.0 * (count == 1 and not self._total.rank) + 2.0 * (not is_end and last is not beyond)

    def _fitting(self, signs: Signs, cost: float, lane: int) -> Iterator[tuple[Signs, float]]:
        stated, slack, run = self._total.values[lane], self._total.halves[lane], 0.0
        for count, (sign, line) in enumerate(zip(signs, self._near, strict=True), 1):
            value, before = line.values[lane], run
            run += sign * value
            slack += abs(sign) * line.halves[lane]
            if sign and abs(run - stated) < slack:
                yield signs[:count], cost
            elif sign and count > 1 and not self._below and abs(value - before - stated) < slack:
                yield (*(-other for other in signs[: count - 1]), 1), cost + 2  # the farthest line less the others

    def _varied(self, signs: Signs, cost: float, lane: int) -> Iterator[tuple[Signs, float]]:
        """Yield the sums that hold in a lane once a run of lines, or any two of a few, are left out or turned."""
        near, total = self._near[:LONGEST_VARIED], self._total
        runs = [0.0, *accumulate(sign * line.values[lane] for sign, line in zip(signs, near, strict=False))]
        slack = total.halves[lane] + min(sum(line.halves[lane] for line in near), 3 * total.halves[lane])
        changes = sorted((sum((t - 1) * (runs[b] - runs[a]) for a, b, t in own), own) for own in _changes(signs))
        for count in range(2, len(near) + 1):
            first, last = (bisect_left(changes, (total.values[lane] - runs[count] + by,)) for by in (-slack, slack))
            for _, own in changes[first:last][:MOST_WEIGHED]:
                guess, extra = list(signs[:count]), 1.0 - len(own)
                for start, end, times in own:
                    guess[start:end] = [sign * times for sign in guess[start:end]]
                    # The rows after a 其中 row are often parts too, without saying so.
                    follows_part = not times and not self._below and end < count and near[end].is_part
                    extra += 2.0 if follows_part else log2(len(near)) + 2.5 + times + 2 * (end > start + 1)
                if own[-1][1] <= count and guess[-1]:
                    yield tuple(guess), cost + extra

    def _best(self, guesses: Iterable[tuple[Signs, float]], most: int = MOST_WEIGHED) -> Sum | None:
        costs: dict[Signs, float] = {}
        for signs, cost in sorted(guesses, key=lambda guess: guess[1]):
            costs.setdefault(signs, self._cost + cost + self._extent_cost(len(signs)))
        return best_of(self._weighed(signs, costs[signs]) for signs in sorted(costs, key=costs.__getitem__)[:most])

    def _weighed(self, signs: Signs, cost: float) -> Sum | None:
        terms = tuple((sign, line) for sign, line in zip(signs, self._near, strict=False) if sign)
        return weigh(self._frame, self._total, terms if self._below else terms[::-1], cost) if terms else None


@lru_cache(maxsize=1024)
def _changes(signs: Signs) -> list[tuple[tuple[int, int, int], ...]]:
    """Return each change as its runs: the first line, the one after the last, and what multiplies their signs."""
    counted = [at for at, sign in enumerate(signs[:LONGEST_VARIED]) if sign]
    runs = [(a, b + 1, times) for a in counted for b in counted if 0 <= b - a < _LONGEST_RUN for times in (0, -1)]
    singles = [run for run in runs if run[1] - run[0] == 1 and len(signs) <= _SHORT]
    return [*((run,) for run in runs), *(pair for pair in combinations(singles, 2) if pair[0][0] < pair[1][0])]
