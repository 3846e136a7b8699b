"""A candidate is one way of reading a figure, with a line for each of its indicators."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from crossfoot.linking.choosing import Choices, Chooser, Scores
from crossfoot.linking.index import LineIndex, numbered
from crossfoot.linking.matching import Measured, Pools
from crossfoot.linking.ranker import Columns, rounded
from crossfoot.linking.runs import Flags, Floats, Ints, Runs
from crossfoot.linking.ways import Form, Way

_MOST_CANDIDATES = 72  # of one figure


@dataclass(frozen=True, slots=True)
class Candidates:
    """Of one figure or of many. The arrays are by candidate."""

    ways: list[Way]
    way: Ints
    form: Ints
    period: Ints  # a row of the end and the months of the way's, or of -1
    first: Ints  # the line of the first indicator
    between: Ints  # a row of those of the indicators between, padded with -1
    last: Ints  # of the last, where there are several, or else -1
    fact: Ints  # of the first line, in the way's period
    other_fact: Ints  # the earlier value of a move, or the whole of a share, or else -1
    is_copy: Flags  # its one fact is a figure of the prose

    def lines(self, at: int) -> list[int]:
        """For each indicator of the way's claim."""
        return [line for line in (self.first.item(at), *self.between[at].tolist(), self.last.item(at)) if line >= 0]

    def part(self, run: slice, ways: slice) -> "Candidates":
        columns = self.form, self.period, self.first, self.between, self.last, self.fact, self.other_fact, self.is_copy
        return Candidates(self.ways[ways], self.way[run] - ways.start, *(column[run] for column in columns))  # type: ignore[arg-type]


def find_candidates(
    ways_of: Sequence[list[Way]], pool_of: Ints, pools: Pools, index: LineIndex
) -> tuple[Runs, Candidates, list[Columns]]:
    """Given each figure's ways and pool: which candidates are each figure's, those of all, and their features."""
    ways, figure_of = list(chain.from_iterable(ways_of)), Runs([len(own) for own in ways_of]).owner
    chosen = _best(Chooser(ways, pool_of[figure_of], pools, index).choices(), ways, figure_of, len(ways_of))
    figures, pool = Runs.of(figure_of[chosen.way], len(ways_of)), pool_of[figure_of[chosen.way]]
    candidates = _candidates(chosen, ways, pools.lines, pool, index)
    features = [
        Columns(rounded([way.features for way in ways]), chosen.way),
        _of_lines(pools.as_first, pool, chosen.head),
        _of_lines(pools.as_others, pools.others.ends[pool] - 1, chosen.tail),
        Columns(rounded(_of_facts(candidates, figures, chosen.score, index))),
    ]
    return figures, candidates, features


def _best(choices: Choices, ways: list[Way], figure_of: Ints, figures: int) -> Choices:
    """Each figure's, the likeliest first."""
    choices = choices._replace(score=choices.score - np.array([way.cost for way in ways])[choices.way])
    figure = figure_of[choices.way]
    kept = np.lexsort((choices.way, -choices.score, figure))[Runs.of(figure, figures).place < _MOST_CANDIDATES]
    return choices.only(kept)


def _candidates(chosen: Choices, ways: list[Way], lines: Ints, pool: Ints, index: LineIndex) -> Candidates:
    # A pool's row ends in -1, so the place -1 gives no line.
    first, between, last = lines[pool, chosen.head], lines[pool[:, None], chosen.between], lines[pool, chosen.tail]
    form = np.array([way.form for way in ways])[chosen.way]
    periods = [period for way in ways for period in (way.period, way.periods[-1])]
    distinct, (own, other) = list(dict.fromkeys(periods)), numbered(periods).reshape(-1, 2)[chosen.way].T
    facts = np.array([index.at(period) for period in distinct])
    other_fact = np.select([form == Form.MOVE, form == Form.SHARE], [facts[other, first], facts[other, last]], -1)
    period = np.array([period or (-1, -1) for period in distinct])[own]
    is_copy = index.is_prose[first] & (other_fact < 0) & (last < 0)
    return Candidates(ways, chosen.way, form, period, first, between, last, facts[own, first], other_fact, is_copy)


def _of_lines(measured: Measured, run: Ints, place: Ints) -> Columns:
    """Each chosen line's features once, after a row of zeros for the candidates that have none."""
    has_line, rows = place >= 0, np.zeros(len(place), np.intp)
    used, which = np.unique(measured.runs.starts[run[has_line]] + place[has_line], return_inverse=True)
    rows[has_line] = which + 1
    return Columns(rounded(np.vstack([np.zeros(len(measured.features), np.float32), measured.features.T[used]])), rows)


def _of_facts(candidates: Candidates, figures: Runs, scores: Scores, index: LineIndex) -> Floats:
    """What the cells say of each other and of their rivals, without the figure."""
    first, last, paired = candidates.first, candidates.last, candidates.last >= 0
    value = index.value[candidates.fact]
    other = np.where(candidates.other_fact >= 0, index.value[candidates.other_fact], 0)
    alike = _alike(value, figures) & _alike(other, figures)
    # Each candidate has a row of its figure's scores, the best first.
    rivals, every = figures.padded(scores, -np.inf)[figures.owner], np.arange(len(scores))
    best_unlike = np.maximum(rivals[every, alike.argmin(1)], scores[figures.ends[figures.owner] - 1] - 1)
    columns = [
        np.minimum(rivals[:, 0] - scores, 3) / 3,
        np.clip(rivals[every, alike.argmax(1)] - best_unlike, -2, 2) / 2,
        np.log(np.count_nonzero(alike, axis=1)) / 2,
        np.log1p(np.count_nonzero(~alike & (rivals > scores[:, None] - 0.4), axis=1)) / 3,
        index.months(candidates.fact) != candidates.period[:, 1],
        index.months(candidates.fact) == 3,
        value == 0,
        value * other < 0,
        paired & (index.grid[first] == index.grid[last]),
        paired & (index.column[first] == index.column[last]),
        paired & (index.row[first] == index.row[last]),
        paired & (np.abs(value) >= np.abs(other)) & (other != 0),
    ]
    return np.array(columns, np.float32).T


def _alike(values: Scores, figures: Runs) -> Flags:
    """For each candidate, which of its figure's have all but the same value."""
    padded = figures.padded(values, np.nan)
    gaps = padded[figures.owner]
    gaps -= values[:, None]
    return np.abs(gaps, out=gaps) <= (0.002 * np.abs(padded))[figures.owner]
