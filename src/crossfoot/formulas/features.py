"""Numbers for the network: what each token is, and how each pair of entities stands in the sentence."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from crossfoot.formulas.formula import Span
from crossfoot.formulas.tokens import Run, Tokens
from crossfoot.language.cues import CUES

Ints = NDArray[np.int64]

IT, NOW, VALUE, TIME, INDICATOR, CUE, PADDING = range(7)
"""The kinds of node. `it` and `now` have no words, and a cue is a word such as "steadily" that may state a trend."""

_KINDS = {"v": VALUE, "t": TIME, "i": INDICATOR}
_STOP, _OPEN, _CLOSE, _STEADY, _RISE, _FALL = map(CUES.index, ("stop", "open", "close", "steady", "rise", "fall"))

# The number of values that each feature takes. They share one table, so each has an offset.
_TOKEN_SIZES = (len(CUES), 3, 7, 7, 8, 8, 9, 2)
_PAIR_SIZES = (49, 13, 9, 5, 9, 4, 5, 5, 4, 3, 6, 3, 7)
TOKEN_FEATURES, PAIR_FEATURES = sum(_TOKEN_SIZES), sum(_PAIR_SIZES)
_PLACES, _WINDOWS = 13, 8
SURROUNDINGS = _WINDOWS * len(CUES) + 9
_TOKEN_OFFSETS = np.array([0, *accumulate(_TOKEN_SIZES[:-1])])
_PAIR_OFFSETS = np.array([0, *accumulate(_PAIR_SIZES[:-1])])
_DISTANCES = np.array([-40, -20, -10, -5, -2, 0, 1, 3, 6, 11, 21, 41])


@dataclass(frozen=True)
class Vocabulary:
    """The known words, and the known pairs of neighbouring words. Number 0 is any other."""

    words: Sequence[str]
    pairs: Ints  # sorted keys, see `keys`

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words, 1)}

    def numbers(self, words: Sequence[str]) -> Ints:
        known = self._numbers
        return np.array([known.get(word, 0) for word in words], dtype=np.int64)

    def keys(self, numbers: Ints) -> Ints:
        """A key for each word together with the one before it."""
        return np.concatenate([[0], numbers[:-1] * (len(self.words) + 1) + numbers[1:]])

    def pair_numbers(self, numbers: Ints) -> Ints:
        keys = self.keys(numbers)
        at = np.searchsorted(self.pairs, keys, side="right")
        return np.where(at > np.searchsorted(self.pairs, keys), at, 0)


def token_features(tokens: Tokens, vocabulary: Vocabulary) -> Ints:
    """A row for each token: its word, its pair, then its features."""
    rows = np.zeros((len(tokens.words), 2 + len(_TOKEN_SIZES)), dtype=np.int64)
    rows[:, 0] = vocabulary.numbers(tokens.words)
    rows[:, 1] = vocabulary.pair_numbers(rows[:, 0])
    rows[:, 2] = tokens.cues
    if not tokens.text.islower():
        capitals = [(at, start) for at, start in enumerate(tokens.starts) if "A" <= tokens.text[start] <= "Z"]
        for at, start in capitals:
            rows[at, 3] = (1 + tokens.text[start : tokens.ends[at]].isupper()) * (tokens.words[at][0] != "<")
    for column, kind in ((4, "t"), (5, "i")):
        for first, last in tokens.runs(kind):
            shift = 3 * tokens.given
            rows[first:last, column] = 2 + shift
            rows[last, column] = 3 + shift
            rows[first, column] = 1 + shift
    values = tokens.runs("v")
    for (first, _), (position, length) in zip(values, tokens.lists(values), strict=True):
        rows[first, 6:8] = min(position, 7), min(length, 7)
    latest = max(tokens.years.values(), default=0)
    for at, year in tokens.years.items():
        rows[at, 8] = 1 + min(latest - year, 7)
    rows[:, 9] = tokens.given
    rows[:, 2:] += _TOKEN_OFFSETS
    return rows


@dataclass(frozen=True, slots=True)
class Nodes:
    """The leaves that a sentence's formulas may use: `it`, `now`, values, times, indicators; then the cues."""

    names: list[str]
    kinds: list[int]
    runs: list[Run]
    wording: list[int]  # the first node of the same kind that is spelled alike
    lists: list[tuple[int, int]]
    years: list[int]  # the last year that a time names, or 0
    table: Ints  # a row a node: its place, the number of cues of each class before it, and its surroundings

    def of(self, *kinds: int) -> list[int]:
        return [node for node, kind in enumerate(self.kinds) if kind in kinds]


def leaves(tokens: Tokens, entities: Mapping[str, Span]) -> Nodes:
    end = len(tokens.words) - 1
    names, kinds, runs, lists = ["it", "now"], [IT, NOW], [(0, end), (0, end)], [(0, 0), (0, 0)]
    for letter, kind in _KINDS.items():
        found = sorted((tokens.run(span), name) for name, span in entities.items() if name[0] == letter)
        names += [name for _, name in found]
        kinds += [kind] * len(found)
        runs += [run for run, _ in found]
        lists += tokens.lists([run for run, _ in found])
    cues = tokens.cues
    steady = [at for at, cue in enumerate(cues) if cue == _STEADY and (at == end or cues[at + 1] != _STEADY)][:4]
    names, kinds = names + [""] * len(steady), kinds + [CUE] * len(steady)
    runs, lists = runs + [(at, min(at + 2, end)) for at in steady], lists + [(0, 0)] * len(steady)

    spelled = [
        (kind, tokens.text[slice(*entities[name])].lower() if kind in (TIME, INDICATOR) else node)
        for node, (kind, name) in enumerate(zip(kinds, names, strict=True))
    ]
    wording = [spelled.index(words) for words in spelled]
    years = [
        max((year for at, year in tokens.years.items() if first <= at <= last), default=0) if kind == TIME else 0
        for kind, (first, last) in zip(kinds, runs, strict=True)
    ]
    table = np.array([kinds, *zip(*runs, strict=True), wording, *zip(*lists, strict=True), years]).T
    clauses = _clauses(tokens, kinds, runs, lists)
    parts = [table, _places(tokens, kinds, runs, clauses), _cue_counts(tokens, kinds, runs, lists, clauses)]
    return Nodes(names, kinds, runs, wording, lists, years, np.hstack(parts))


def _clauses(tokens: Tokens, kinds: list[int], runs: list[Run], lists: list[tuple[int, int]]) -> Ints:
    """The number of each token's clause. A comma within a list or a name ends none."""
    commas = np.array([word == "," for word in tokens.words])
    for node, (position, _) in enumerate(lists):
        if position > 1:
            commas[runs[node - 1][0] : runs[node][0]] = False
        elif kinds[node] in (TIME, INDICATOR):
            commas[runs[node][0] : runs[node][1]] = False
    return np.cumsum(commas | (np.array(tokens.cues) == _STOP))


def _cue_counts(tokens: Tokens, kinds: list[int], runs: list[Run], lists: list[tuple[int, int]], clauses: Ints) -> Ints:
    """The cues before each node; then which cues stand in some windows around its list, and the nearest directions.

    The Bi-LSTM could learn all this, but from a few thousand sentences it learns far better when told.
    """
    end = len(tokens.words)
    counts = np.zeros((end + 1, len(CUES)), np.int64)
    counts[np.arange(1, end + 1), tokens.cues] = 1
    counts = counts.cumsum(0)
    turns = [at for at, cue in enumerate(tokens.cues) if cue in (_RISE, _FALL)]
    values = [-1, *(run[0] for kind, run in zip(kinds, runs, strict=True) if kind == VALUE), end]
    numbers, windows, directions = clauses.tolist(), [], []
    for node, (position, length) in enumerate(lists):
        first, last = runs[node - max(position - 1, 0)][0], runs[node + length - position][1] + 1
        opening, closing = bisect_left(numbers, numbers[first]), bisect_right(numbers, numbers[last - 1])
        earlier = bisect_left(numbers, numbers[first] - 1)
        previous, following = values[bisect_left(values, first) - 1] + 1, values[bisect_left(values, last)]
        windows.append(
            [
                *[(max(first - 2, 0), first), (max(opening, previous), first), (earlier, opening), (0, first)],
                *[(last, min(last + 2, end)), (last, min(closing, following)), (closing, end), (first, last)],
            ]
        )
        turn = bisect_left(turns, first)
        before = 1 + (tokens.cues[turns[turn - 1]] == _FALL) + 2 * (turns[turn - 1] < previous) if turn else 0
        after = 5 + (tokens.cues[turns[turn]] == _FALL) + 2 * (turns[turn] > last + 2) if turn < len(turns) else 0
        directions.append((before, after))
    bounds, nearest = np.array(windows), np.zeros((len(kinds), 9), np.int64)
    np.put_along_axis(nearest, np.array(directions), 1, axis=1)
    present = (counts[bounds[..., 1]] > counts[bounds[..., 0]]).reshape(len(kinds), -1)
    return np.hstack([counts[[first for first, _ in runs]], present, nearest])


def _places(tokens: Tokens, kinds: list[int], runs: list[Run], clauses: Ints) -> Ints:
    """For each node: its clause, its part between stops, its bracket, its sort, and its rank among that sort."""
    cues = np.array(tokens.cues)
    opened = np.cumsum(cues == _OPEN)
    brackets = opened * (opened > np.cumsum(cues == _CLOSE))
    firsts = [first for first, _ in runs]
    sorts = [tokens.words[first] if kind == VALUE else kind for kind, first in zip(kinds, firsts, strict=True)]
    places = [clauses[firsts], np.cumsum(cues == _STOP)[firsts], brackets[firsts]]
    ranks = [sorts[:node].count(sort) for node, sort in enumerate(sorts)]
    return np.array([*places, [sorts.index(sort) for sort in sorts], ranks, [sorts.count(sort) for sort in sorts]]).T


def pair_features(table: Ints) -> Ints:
    """From the padded tables of a batch (sentence, node, column) to features (sentence, node, other node, feature)."""
    kind, first, last, wording, position, length, year, clause, part, bracket, sort, rank, count = (
        (table[:, :, None, column], table[:, None, :, column]) for column in range(_PLACES)
    )
    placed = (kind[0] >= VALUE) & (kind[1] >= VALUE)
    distance = np.maximum(first[1] - last[0], 0) + np.minimum(last[1] - first[0], 0)
    # How many nodes of the other's kind stand nearer on the same side: the nearest time, the next but one.
    peers = (kind[0] == kind[1])[:, None]
    nearer = (peers & (np.sign(distance)[..., None] == np.sign(distance)[:, :, None])) & (
        np.abs(distance)[:, :, None] < np.abs(distance)[..., None]
    )
    dated = (year[0] > 0) & (year[1] > 0)
    features = [
        kind[0] * 7 + kind[1],
        np.digitize(distance, _DISTANCES) * placed,
        (np.clip(clause[1] - clause[0], -4, 4) + 4) * placed,
        (np.clip(part[1] - part[0], -2, 2) + 2) * placed,
        (np.sign(distance) * np.minimum(nearer.sum(-1) + 1, 4) + 4) * placed,
        (wording[0] == wording[1]) + 2 * (sort[0] == sort[1]),
        (np.clip(position[1] - position[0], -2, 2) + 2) * placed,
        (np.clip(length[1] - length[0], -2, 2) + 2) * placed,
        (length[0] > 1) + 2 * ((position[0] - 1) % np.maximum(length[1], 1) == position[1] - 1),
        (rank[0] % np.maximum(count[1], 1) == rank[1]) * (1 + (count[0] % np.maximum(count[1], 1) == 0)),
        (np.clip(year[1] - year[0], -2, 2) + 3) * dated,
        (bracket[1] > 0) * (1 + (bracket[0] == bracket[1])),
        np.minimum(length[1], 6) + 0 * kind[0],
    ]
    return np.asarray(np.stack(features, axis=-1) + _PAIR_OFFSETS)


def cues_between(table: Ints) -> NDArray[np.float32]:
    """For each pair of nodes, which classes of cue stand between them."""
    counts = table[..., _PLACES : _PLACES + len(CUES)].astype(np.int16)
    between: NDArray[np.float32] = (counts[:, :, None] != counts[:, None]).astype(np.float32)
    return between


def surroundings(table: Ints) -> NDArray[np.float32]:
    return table[..., -SURROUNDINGS:].astype(np.float32)


def padded(arrays: Sequence[Ints], fill: int = 0) -> Ints:
    batch = np.full((len(arrays), max(map(len, arrays)), *arrays[0].shape[1:]), fill, dtype=np.int64)
    for row, array in zip(batch, arrays, strict=True):
        row[: len(array)] = array
    return batch
