"""Measure how well each line that a figure may be about answers to its words.

No figure's value enters here. Features are by feature and then by line, for the lines of many figures together.
"""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from crossfoot.language.terms import Terms
from crossfoot.linking.gathering import Query
from crossfoot.linking.index import LineIndex, numbered
from crossfoot.linking.runs import Floats, Ints, Runs
from crossfoot.linking.searching import AROUND, COLUMN, PARENTS, ROW, TITLE
from crossfoot.linking.settings import DISTANCE, SAME_SECTION, SHARED_WORDS, of_settings
from crossfoot.linking.words import Cover, Selection

_IN_OWN, _IN_TITLE, _IN_TABLE, _OF_ROW, _OF_COLUMN = 0, 2, 3, 6, 7
"""Some of the features of a name."""

OTHER_WIDTH = 58
"""Of the features of a line that stands for a further indicator."""


class Measured(NamedTuple):
    """Lists of lines, each against a name."""

    runs: Runs
    features: Floats
    likeness: Floats  # a rough order, for choosing which to try. A padded row for each list


class Pools(NamedTuple):
    """A pool is the lines gathered for a query."""

    lines: Ints  # a row for each pool, padded with -1
    as_first: Measured  # a list for each pool
    as_others: Measured  # the same list again for each further indicator
    others: Runs  # which of those are each pool's


def measure(queries: Sequence[Query], gathered: Sequence[list[int]], index: LineIndex) -> Pools:
    """Every query has some lines."""
    pools, lines = Runs([len(own) for own in gathered]), np.array(list(chain.from_iterable(gathered)))
    labels = Selection(index.words, pools, index.labels[:, lines])
    names = [(*query.naming[:5], query.passage.inherited.terms, query.passage.heading) for query in queries]
    of_names = [_of_name(labels, pools, one_each) for one_each in zip(*names, strict=True)]
    passages = list(dict.fromkeys(query.passage for query in queries))
    passage = numbered(query.passage for query in queries)
    local, sentence, around = _covers(labels, queries, index)
    setting, contrasts = (
        of_settings(passages, passage[pools.owner], lines, index),
        _contrasts(queries, pools, lines, index),
    )
    placed = around.share[ROW] + around.share[COLUMN] + around.share[PARENTS] / 2
    placed += of_names[-1][_IN_TABLE] / 3 - setting[DISTANCE] / 2 + setting[SAME_SECTION] * 0.7
    # A sentence holds its own words, and those of its paragraph, so there they say less.
    placed += index.is_prose[lines] * (setting[SHARED_WORDS] - 1.2)
    named = [_likeness(of_name) - (0.5 if at else 0) for at, of_name in enumerate(of_names[:5])]
    likeness = 0.7 * np.max(named, 0) + 0.3 * named[0] + placed - contrasts[:2].sum(0) / 3
    covers = [part[:AROUND] for c in (local, sentence, around) for part in (c.share, _squashed(c.missing))]
    traits = index.traits[lines].T
    features = np.vstack([*of_names, *covers, contrasts, setting, traits, _standing(pools, likeness)])
    general = np.vstack([sentence.share[:TITLE], around.share[:AROUND], setting, traits])
    others = Runs([len(query.naming.others) for query in queries])
    as_others = _as_others(queries, pools, others, lines, placed, general, index)
    return Pools(pools.padded(lines, -1), Measured(pools, features, pools.padded(likeness, -np.inf)), as_others, others)


def _as_others(
    queries: Sequence[Query], pools: Runs, others: Runs, lines: Ints, placed: Floats, general: Floats, index: LineIndex
) -> Measured:
    names, runs = [name for query in queries for name in query.naming.others], Runs(pools.counts[others.owner])
    if not names:
        return Measured(runs, np.zeros((OTHER_WIDTH, 0), np.float32), np.zeros((0, 0), np.float32))
    rows = pools.pick(others.owner)[1]
    lines, words = lines[rows], [name.contrasts for name in names]
    of_name = _of_name(Selection(index.words, runs, index.labels[:, lines]), runs, names)
    alike = _likeness(of_name) + placed[rows] / np.float32(2)
    lacking, added = index.contrasts.lacking(lines, runs.owner, words), index.contrasts.added(lines, runs.owner, words)
    features = np.vstack([of_name, lacking, added, general[:, rows], _standing(runs, alike)])
    likeness = np.full((len(names), pools.counts.max() + 1), -np.inf, np.float32)
    likeness[runs.owner, runs.place] = alike - (lacking + added) / 3
    return Measured(runs, features, likeness)


def _covers(labels: Selection, queries: Sequence[Query], index: LineIndex) -> list[Cover]:
    """Of each label: in the words beside the figure, in its sentence, and in that with its surroundings."""
    words = index.words
    beside = [np.concatenate([words.encoded(name)[0] for name in query.naming[:3]]) for query in queries]
    passages = {query.passage for query in queries}
    sentence = {passage: words.numbers(passage.words) for passage in passages}
    around = {passage: words.numbers(passage.surroundings) for passage in passages}
    texts = beside, [sentence[query.passage] for query in queries], [around[query.passage] for query in queries]
    return [labels.answered(own) for own in texts]


def _of_name(labels: Selection, runs: Runs, names: Sequence[Terms]) -> Floats:
    """How much of the name a line holds, in its own labels up to its headings, and how much of those the name holds."""
    asked, answered = labels.compared(names, missing_in=[COLUMN, AROUND])
    own = answered[: COLUMN + 1] * (labels.sizes[: COLUMN + 1] > 0)
    same = (asked.share[COLUMN] == 1) & (answered[: COLUMN + 1] == 1).all(0)
    features = np.vstack([asked.share[COLUMN:], _squashed(asked.missing), own, same], dtype=np.float32)
    features *= np.array([name.size > 0 for name in names])[runs.owner]
    return features


def _likeness(of_name: Floats) -> Floats:
    answered = np.maximum(of_name[_OF_ROW], 0.8 * of_name[_OF_COLUMN])
    likeness: Floats = 0.6 * of_name[_IN_OWN] + 0.6 * of_name[_IN_TITLE] + of_name[_IN_TABLE] + 0.8 * answered
    return likeness


def _contrasts(queries: Sequence[Query], pools: Runs, lines: Ints, index: LineIndex) -> Floats:
    named = [query.naming.name.contrasts for query in queries]
    beside = [query.naming.lead.contrasts | query.naming.trail.contrasts for query in queries]
    basis, gross = np.array([query.basis for query in queries])[pools.owner], index.gross[lines]
    features = [
        index.contrasts.lacking(lines, pools.owner, named),
        index.contrasts.added(lines, pools.owner, list(map(frozenset.union, named, beside))),
        index.contrasts.lacking(lines, pools.owner, list(map(frozenset.difference, beside, named))),
        basis * gross,
        gross * (basis == 0),
        basis * (gross == 0),
    ]
    return np.array(features, np.float32)


def _squashed(weight: Floats) -> Floats:
    return weight / (weight + np.float32(1))


def _standing(runs: Runs, likeness: Floats) -> Floats:
    """Against the other lines of its list: how far behind the best, and how many are about as good."""
    padded = runs.padded(likeness, -np.inf)
    behind = padded.max(1)[runs.owner] - likeness
    rivals = np.count_nonzero(padded[runs.owner] - likeness[:, None] > -0.3, axis=1)
    return np.array([np.minimum(behind, 3) / 3, np.log(rivals) / 3], np.float32)
