"""What the digits of the other figures say of a candidate: last year's column ties, or the rest of the series does."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from crossfoot.matching.arrays import Columns, Flags, Floats, Ints, added, highest, key_of, look_up, numbered
from crossfoot.matching.candidates import Candidates
from crossfoot.matching.fits import Fits, Outcome
from crossfoot.matching.index import Index, periods_match

# A rough guess at the odds of a candidate, from its likeness alone: those of the likeliest, and how fast they fall.
_ODDS, _FALL = 0.03, 2.5


class _Others:
    """Adds up a weight over the figures that share some key, each figure once, leaving out a candidate's own."""

    def __init__(self, figure: Ints, weight: Floats) -> None:
        self._figure, self._rows = figure, np.flatnonzero(weight)
        self._weight = weight[self._rows]

    def sharing(self, *columns: NDArray[Any]) -> Floats:
        key = key_of(*columns)
        own = key_of(key[self._rows], self._figure[self._rows])
        owns, first, which = np.unique(own, return_index=True, return_inverse=True)
        best = highest(which, self._weight, len(owns))
        keys, which = np.unique(key[self._rows[first]], return_inverse=True)
        total = look_up(keys, added(which, best, len(keys)), key, 0)
        shared = np.flatnonzero(total)
        total[shared] -= look_up(owns, best, key_of(key[shared], self._figure[shared]), 0)
        return total.clip(min=0.0)


def of_neighbours(
    asked: Index, printed: Index, found: Candidates, fits: Fits, is_dated: Flags, hidden: Flags
) -> Columns:
    """The features of each candidate. Training marks some as `hidden`, to count as stale figures would."""
    ratio = fits.ratios[:, : Outcome.OFF_BY_ONE].max(1, initial=0) * ~hidden
    figure, later = found.figure, found.later
    odds = ratio * _ODDS * np.exp(_FALL * (found.likeness - highest(figure, found.likeness, len(asked))[figure]))
    ties = _Others(asked.original[figure], odds / (odds + 1))
    own_line, own_row, own_table = asked.line[figure], asked.row[figure], asked.table[figure]
    line, table, period = printed.line[later], printed.table[later], printed.period[later]
    whole = np.where(found.later_whole >= 0, printed.line[found.later_whole], -1)
    names = numbered(line.topic.concept.key for line in asked.lines)[own_line]
    sums = {
        "list ties to line": ties.sharing(own_line, line, whole, found.form),
        "list ties in order": ties.sharing(
            own_line, line, whole, found.form, printed.rank[later] - asked.position[figure]
        ),
        "list ties in reverse": ties.sharing(
            own_line, line, whole, found.form, printed.rank[later] + asked.position[figure]
        ),
        "name ties anywhere": ties.sharing(names),
        "table ties anywhere": ties.sharing(own_table),
        "list ties anywhere": ties.sharing(own_line),
        "row ties to line": ties.sharing(own_row, line),
        "row ties to row": ties.sharing(own_row, printed.row[later]),
        "row ties to table": ties.sharing(own_row, table),
        "row ties anywhere": ties.sharing(own_row),
        "table ties to table": ties.sharing(own_table, table),
        "table ties to column": ties.sharing(own_table, printed.column[later]),
        "name ties to line": ties.sharing(names, line),
    }
    if asked.is_prose:
        sums["row ties to period"] = ties.sharing(own_row, period)
        sums["row ties to whole"] = ties.sharing(own_row, whole) * (whole >= 0)
        sums["table ties to line"] = ties.sharing(own_table, line)
        sums["table ties to period"] = ties.sharing(own_table, period)
        for name, key in (("table", table), ("column", printed.column[later]), ("period", period), ("line", line)):
            sums[f"section ties to {name}"] = ties.sharing(asked.section[figure], key)
        sums["section ties anywhere"] = ties.sharing(asked.section[figure])
        sums["namesakes"] = _Others(asked.original[figure], np.ones(len(figure))).sharing(names)
        sums["row ties in same form"] = ties.sharing(own_row, table, found.form, period)
        # Where a sentence gives each period in full, a list that ties one place along has been left behind.
        sums["list ties in order"] *= ~is_dated[figure]
        sums["list ties in reverse"] *= ~is_dated[figure]
    else:
        sums |= _between_tables(asked, printed, found, ties, ratio)
    features: Columns = {name: np.log1p(np.maximum(total, 0)) for name, total in sums.items()}
    others = asked.members.counts[own_line] - 1
    features["share of list that ties"] = sums["list ties to line"] / np.maximum(others, 1)
    features["list misses line"] = np.log1p(np.maximum(others - sums["list ties to line"], 0))
    return features


def _between_tables(asked: Index, printed: Index, found: Candidates, ties: _Others, ratio: Floats) -> dict[str, Floats]:
    """How many of two tables' like-named rows tie and miss, in this period and in others."""
    figure, later = found.figure, found.later
    own_table, table, end = asked.table[figure], printed.table[later], asked.period[figure] >> 4
    keys = numbered(
        (line.topic.concept.key, line.topic.dimensions.key) for side in (asked, printed) for line in side.lines
    )
    line = printed.line[later]
    alike = keys[asked.line[figure]] == keys[len(asked.lines) + line]
    due = periods_match(asked.period[figure], printed.period[later]) | (asked.period[figure] == printed.period[later])
    misses = _Others(figure, (due & (ratio == 0)).astype(float))
    named_misses, namesakes = _Others(figure, (due & alike & (ratio == 0)) * 1.0), _Others(figure, (due & alike) * 1.0)
    in_period = ties.sharing(own_table, table, end), named_misses.sharing(own_table, table, end)
    return {
        "line misses in other periods": misses.sharing(asked.line[figure], printed.line[later]),
        "tables tie in this period": in_period[0],
        "tables tie in other periods": ties.sharing(own_table, table) - in_period[0],
        "tables miss in this period": in_period[1],
        "tables miss in other periods": named_misses.sharing(own_table, table) - in_period[1],
        "column ties to column": ties.sharing(asked.column[figure], printed.column[later]),
        "column ties to table": ties.sharing(asked.column[figure], table),
        "column has namesakes": namesakes.sharing(asked.column[figure], printed.column[later]),
        "another cell here ties to it": ties.sharing(own_table, later),
        "another line here ties to its line": ties.sharing(own_table, line) - ties.sharing(asked.line[figure], line),
    }
