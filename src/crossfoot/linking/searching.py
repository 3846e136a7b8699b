"""Which lines share words with a name or a sentence, found from the lines that hold each word."""

from collections.abc import Sequence

import numpy as np

from crossfoot.language.terms import Terms
from crossfoot.linking.runs import Flags, Floats, Ints, Runs, best_first
from crossfoot.linking.words import WordTable

ROW, COLUMN, PARENTS, TITLE, AROUND = range(5)
"""The labels of a line."""

_WORTH = np.array([3, 3, 3, 2, 1]) / 3  # of a word of the name, by the nearest label that holds it
_MOST_SEARCHED_PARTS = 12
_MOST_TABLED, _MOST_STATED = 400, 100  # lines for one name


class Search:
    """`labels` are by kind of label and then by line."""

    def __init__(self, words: WordTable, labels: Ints, is_prose: Flags) -> None:
        self._words, self._labels, self._is_prose = words, labels, is_prose
        self._own_weight = words.weights[labels[ROW]] + words.weights[labels[COLUMN]] + 0.2
        self._is_bare = words.sizes[labels[ROW]] == 0
        self._named: dict[Terms, tuple[Ints, Floats]] = {}
        self._index_lines()
        self._index_own_labels()

    def _index_lines(self) -> None:
        """For each part: the lines that hold it, its worth there to a name, and its weight in their own words."""
        words, count = self._words, len(self._is_prose)
        slot, held = words.by_label.pick(self._labels.ravel())
        kind, line = np.divmod(slot, max(count, 1))
        pairs, kind = np.divmod(np.sort((words.parts[held] * count + line) * len(_WORTH) + kind), len(_WORTH))
        firsts = np.flatnonzero(np.diff(pairs, prepend=-1))
        part, self._lines = np.divmod(pairs[firsts], max(count, 1))
        self._worth = _WORTH[kind[firsts]] * words.rarity[part]
        self._own = np.add.reduceat(kind <= COLUMN, firsts, dtype=np.float32) * words.rarity[part]
        self._by_part = Runs.of(part, len(words.rarity))

    def _index_own_labels(self) -> None:
        """For each part, the labels of rows and columns that hold it."""
        own = np.unique(self._labels[: COLUMN + 1])
        label, held = self._words.by_label.pick(own)
        parts = self._words.parts[held]
        self._own_labels = own[label][np.argsort(parts, kind="stable")]
        self._own_by_part = Runs.of(parts, len(self._words.rarity))

    def named(self, name: Terms) -> tuple[Ints, Floats]:
        """The lines that share most with the name, and a score for each."""
        if name not in self._named:
            self._named[name] = self._scored(name)
        return self._named[name]

    def _scored(self, name: Terms) -> tuple[Ints, Floats]:
        rarity, parts = self._words.rarity, self._words.encoded(name)[0]
        parts = parts[parts > 0]
        parts = parts[np.argsort(-rarity[parts], kind="stable")]
        owner, held = self._by_part.pick(parts)
        holders, searched = self._lines[held], np.searchsorted(owner, _MOST_SEARCHED_PARTS)
        worth = np.bincount(holders[:searched], self._worth[held[:searched]])
        lines = np.flatnonzero(worth > 0)
        asked = worth[lines] / max(float(rarity[parts[:_MOST_SEARCHED_PARTS]].sum()), 1e-6)
        answered = (np.bincount(holders, self._own[held])[lines] + 0.1) / self._own_weight[lines]
        # A bare total has no words of its own, so it is as good as its caption.
        own = np.where(self._is_bare[lines], np.maximum(answered, asked) + 0.4 * asked, answered)
        scores = (1.3 * asked + own).astype(np.float32)
        if len(lines) <= _MOST_STATED:
            return lines, scores
        prose = self._is_prose[lines]
        order, tabled = best_first(prose.astype(np.intp), scores), len(lines) - np.count_nonzero(prose)
        kept = np.concatenate([order[:tabled][:_MOST_TABLED], order[tabled:][:_MOST_STATED]])
        return lines[kept], scores[kept]

    def weights_in(self, texts: Sequence[Ints]) -> Floats:
        """For each text, the weight of each row's or column's label that its parts hold."""
        parts, count = np.concatenate(texts), len(self._words.sizes)
        part, held = self._own_by_part.pick(parts)
        keys = (Runs([len(text) for text in texts]).owner * count)[part] + self._own_labels[held]
        weights = np.bincount(keys, self._words.rarity[parts][part], len(texts) * count)
        return weights.astype(np.float32).reshape(len(texts), count)

    def accounted(self, lines: Ints, texts: Ints, weights: Floats) -> Floats:
        """The share of each line's own words that is in the text beside it, given `weights_in` those texts."""
        flat, rows = weights.ravel(), texts * weights.shape[1]
        found = flat[rows + self._labels[ROW][lines]] + flat[rows + self._labels[COLUMN][lines]]
        accounted: Floats = (found + 0.1) / self._own_weight[lines]
        return accounted
