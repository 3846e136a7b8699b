"""What the digits of the other figures say of a candidate: last year's column ties, or the rest of the series does."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossfoot.matching.arrays import Columns, Flags, Floats, Ints, added, highest, key_of, look_up, numbered
from crossfoot.matching.candidates import Candidates
from crossfoot.matching.fits import Fits, Outcome
from crossfoot.matching.index import Index, periods_match

# A rough guess at the odds of a candidate, from its likeness alone: those of the likeliest, and how fast they fall.
_ODDS, _FALL = 0.03, 2.5
_LEAST_BEST = 4.0  # the likeness of a plain match in prose. Where none comes up to it, even the likeliest is unlikely

_AS_LIKELY = 0.2  # candidates whose likenesses differ by less

# For prose, each feature counts the other figures that do something, among those that share some keys with a candidate.
# A row is a sentence, a table is a paragraph, and a phrase is the words next to a figure, which a writer uses again.
# The wording is a dozen words before it, which are seldom the same unless the sentence was copied.
# A place is that in a list of some length. A figure strays where it is far from every row that its words point to.
_IN_PROSE = {
    "tie": (
        "list, its cell; row, its cell; row, its cells; row, its column; row, its period; row, its whole; "
        "row, its line, its span; row, its table, its form, its period; table, its line; table, its row; "
        "table, its period; section; section, its line; section, its table; section, its column; section, its period; "
        "section, its span, its form; section, period, its period; section, kind, its column, its form; "
        "name, its cells; name, its way; name, its table; name, its whole; name, period, kind; "
        "phrase; phrase, its table; phrase, its column, its form; phrase, its span, its form; "
        "wording; wording, its cells; its cells; its line; its row; its table; its column, its form; "
        "row, place, its period; section, place, its period; place, its period; "
        "section, its name; section, its dimensions; table, its dimensions; name, its name"
    ),
    "stand": "row; table; section; name; phrase",
    "meet": "list, its way; row, its line; row, its row; row, its column",
    "miss": "table, its line; name, its line",
    "are near": "list, its way; row, its line; row, its table",
    "are far": "list, its way; row, its line",
    "stray": "table, its table; section, its table; its table; its line",
}


class Said(NamedTuple):
    """What the prose says, as far as the neighbours need it."""

    is_plainly_dated: Flags  # for each figure
    words: Ints  # next to each figure
    is_due: Flags  # for each candidate, whether it has the period and the form that its figure's words give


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


def of_neighbours(asked: Index, printed: Index, found: Candidates, fits: Fits, said: Said | None) -> Columns:
    """The features of each candidate. Figures of the prose come with what is `said` of them."""
    ratio = fits.ratios[:, : Outcome.OFF_BY_ONE].max(1, initial=0)
    figure, later = found.figure, found.later
    best = np.maximum(highest(figure, found.likeness, len(asked)), _LEAST_BEST * asked.is_prose)
    odds = ratio * _ODDS * np.exp(_FALL * (found.likeness - best[figure]))
    ties = _Others(asked.original[figure], odds / (odds + 1))
    own = {"list": asked.line, "row": asked.row, "table": asked.table, "section": asked.section}
    own["name"] = numbered(line.topic.concept.key for line in asked.lines)[asked.line]
    own = {name: key[figure] for name, key in own.items()}
    its = {name: getattr(printed, name)[later] for name in ("line", "row", "table", "column", "period")}
    its["whole"] = np.where(found.later_whole >= 0, printed.line[found.later_whole], -1)
    its["way"] = key_of(its["line"], its["whole"], found.form)
    # Where a sentence gives each period in full, a list that ties one place along has been left behind.
    is_open = ~said.is_plainly_dated[figure] if said else True
    rank, position = printed.rank[later], asked.position[figure]
    sums = {
        "list ties to line": ties.sharing(own["list"], its["way"]),
        "list ties in order": ties.sharing(own["list"], its["way"], rank - position) * is_open,
        "list ties in reverse": ties.sharing(own["list"], its["way"], rank + position) * is_open,
        **{f"{name} ties anywhere": ties.sharing(own[name]) for name in ("name", "table", "list")},
        **{f"row ties to {name}": ties.sharing(own["row"], its[name]) for name in ("line", "row", "table")},
        "row ties anywhere": ties.sharing(own["row"]),
        **{f"table ties to {name}": ties.sharing(own["table"], its[name]) for name in ("table", "column")},
        "name ties to line": ties.sharing(own["name"], its["line"]),
    }
    features = _logarithms(sums.items())
    if said:
        keys = own | {f"its {name}": key for name, key in its.items()}
        keys |= _prose_keys(asked, printed, found, said)
        features |= _logarithms(_in_prose(asked, found, fits, said, ties, keys))
    else:
        features |= _logarithms(_between_tables(asked, printed, found, ties, ratio).items())
    others = asked.members.counts[own["list"]] - 1
    features["share of list that ties"] = sums["list ties to line"] / np.maximum(others, 1)
    features["list misses line"] = np.log1p(np.maximum(others - sums["list ties to line"], 0))
    return features


def _logarithms(sums: Iterable[tuple[str, Floats]]) -> Columns:
    return {name: np.log1p(np.maximum(total, 0)).astype(np.float32) for name, total in sums}


def _prose_keys(asked: Index, printed: Index, found: Candidates, said: Said) -> dict[str, Ints]:
    figure, periods = found.figure, printed.period
    names = [numbered(getattr(line.topic, slot).key for line in printed.lines) for slot in ("concept", "dimensions")]
    return {
        "phrase": key_of(*said.words.T, asked.is_rate)[figure],
        "wording": asked.wording[figure, 1],
        "place": key_of(asked.position, asked.members.counts[asked.line], asked.is_move)[figure],
        "its name": names[0][printed.line[found.later]],
        "its dimensions": names[1][printed.line[found.later]],
        "period": asked.period[figure],
        "kind": asked.is_rate[figure].astype(np.int64),
        "its form": found.form,
        "its cell": found.later,
        "its cells": key_of(found.later, found.earlier, found.later_whole, found.form),
        "its span": np.where(found.earlier >= 0, periods[found.later] - periods[found.earlier], 0),
    }


def _in_prose(
    asked: Index, found: Candidates, fits: Fits, said: Said, ties: _Others, keys: dict[str, Ints]
) -> Iterator[tuple[str, Floats]]:
    """A stale neighbour is still near its cell, where one about something else is mostly far from it."""
    figure, is_due = asked.original[found.figure], said.is_due & found.is_blind
    meets, is_near = (fits.ratios[:, :end].any(1) for end in (Outcome.CLOSE, None))
    weights = {"stand": np.ones(len(figure)), "meet": meets, "miss": is_due & ~meets}
    weights |= {"are near": is_due & is_near, "are far": is_due & ~is_near}
    best = highest(found.figure, found.likeness * is_due, len(asked))[found.figure]
    is_meant = is_due & (found.likeness >= best - _AS_LIKELY)
    is_astray = added(found.figure, is_meant & is_near)[found.figure] == 0
    weights["stray"] = is_meant & is_astray & (found.likeness >= _LEAST_BEST)
    others = {"tie": ties} | {verb: _Others(figure, np.asarray(weight, float)) for verb, weight in weights.items()}
    for verb, listed in _IN_PROSE.items():
        for shared in listed.split("; "):
            yield f"{shared} {verb}", others[verb].sharing(*(keys[name] for name in shared.split(", ")))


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
