"""Gather the lines that a figure may be about: those that its words name, those nearby, and their tables' totals."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from crossfoot.language.terms import Terms
from crossfoot.linking.discourse import Passage
from crossfoot.linking.index import LineIndex
from crossfoot.linking.naming import Naming
from crossfoot.linking.runs import Floats, Ints, Runs, best_first

_BY_NAME, _BY_OTHER_WORDS, _BY_PLACE, _FOR_TOTALS, _TOTALS = 36, 12, 20, 6, 16
_NEAR_BLOCKS = 12


class Query(NamedTuple):
    """The words that stand for a figure. Those of one list have the same."""

    passage: Passage
    naming: Naming
    basis: int  # 1 where the words say gross, and -1 where they say net


class _Ranking(NamedTuple):
    """Lines, the best first."""

    tabled: list[int]
    stated: list[int]

    def best(self, most: int) -> list[int]:
        """So many of the tables, and then a few of the prose, which must not crowd them out."""
        return self.tabled[:most] + self.stated[: most // 4]


def gather_lines(queries: Sequence[Query], index: LineIndex) -> list[list[int]]:
    """For each query, in the order of the index."""
    ranker = _Ranker(list(dict.fromkeys(query.passage for query in queries)), index)
    wanted = [_wanted(query.naming) for query in queries]
    named = ranker.named(
        {(query.passage, name): None for query, own in zip(queries, wanted, strict=True) for name in own}
    )
    nearby = ranker.nearby()
    gathered = []
    for (passage, naming, _), own in zip(queries, wanted, strict=True):
        found = [nearby[passage].best(_BY_PLACE), *(named[passage, name].best(most) for name, most in own.items())]
        if naming.others:
            found.append(
                index.totals_beside(named[passage, naming.name].best(_FOR_TOTALS), passage.sentence.block, _TOTALS)
            )
        gathered.append(sorted(set(chain.from_iterable(found))))
    return gathered


def _wanted(naming: Naming) -> dict[Terms, int]:
    others = naming.lead, naming.trail, naming.previous, naming.opening, *naming.others
    return dict.fromkeys(others, _BY_OTHER_WORDS) | {naming.name: _BY_NAME}


class _Ranker:
    """Prefers the lines that stand near a sentence, and those whose words it or its surroundings hold."""

    def __init__(self, passages: list[Passage], index: LineIndex) -> None:
        self._index, self._numbers = index, {passage: at for at, passage in enumerate(passages)}
        self._blocks = np.array([passage.sentence.block for passage in passages])
        own = index.by_words.weights_in([index.words.numbers(passage.words) for passage in passages])
        around = index.by_words.weights_in([index.words.numbers(p.surroundings - p.words) for p in passages])
        self._weights = own + 0.4 * around

    def named(self, asked: dict[tuple[Passage, Terms], None]) -> dict[tuple[Passage, Terms], _Ranking]:
        index = self._index
        found = [index.by_words.named(name) for _, name in asked]
        lines, scores = map(np.concatenate, zip(*found, strict=True))
        owner = Runs([len(own) for own, _ in found]).owner
        passage = np.array([self._numbers[passage] for passage, _ in asked])[owner]
        scores += 0.8 * index.nearness(lines, self._blocks[passage])
        scores += 0.5 * index.by_words.accounted(lines, passage, self._weights)
        return dict(zip(asked, self._rankings(lines, scores, owner, len(asked)), strict=True))

    def nearby(self) -> dict[Passage, _Ranking]:
        index = self._index
        passage, lines = index.within(_NEAR_BLOCKS, self._blocks)
        scores = index.by_words.accounted(lines, passage, self._weights) + index.nearness(lines, self._blocks[passage])
        scores += np.float32(0.2) * index.is_total[lines]
        return dict(zip(self._numbers, self._rankings(lines, scores, passage, len(self._blocks)), strict=True))

    def _rankings(self, lines: Ints, scores: Floats, owner: Ints, count: int) -> list[_Ranking]:
        groups = 2 * owner + self._index.is_prose[lines]
        ordered = lines[best_first(groups, scores)]
        best = [ordered[run][:_BY_NAME].tolist() for run in Runs.of(groups, 2 * count).slices]
        return list(map(_Ranking, best[::2], best[1::2]))
