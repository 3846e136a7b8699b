"""The words on one side only that make another indicator of the same name, such as `current` or 母公司."""

from collections.abc import Sequence

import numpy as np

from crossfoot.linking.lines import Line
from crossfoot.linking.runs import Floats, Ints

Words = frozenset[str]


class Contrasts:
    """Lines have few different sets of such words, so each set is a row of a small matrix."""

    def __init__(self, lines: Sequence[Line]) -> None:
        sets: dict[Words, int] = {}
        own = [line.row.contrasts | line.column.contrasts for line in lines]
        wide = [words | line.parents.contrasts | line.title.contrasts for words, line in zip(own, lines, strict=True)]
        self._own, self._wide = (
            np.array([sets.setdefault(s, len(sets)) for s in side], np.intp) for side in (own, wide)
        )
        self._numbers = {word: at for at, word in enumerate(frozenset().union(*sets))}
        self._sets = self._matrix(list(sets))

    def _matrix(self, sets: Sequence[Words]) -> Floats:
        matrix = np.zeros((len(sets), len(self._numbers)), np.float32)
        for at, words in enumerate(sets):
            for word in words & self._numbers.keys():
                matrix[at, self._numbers[word]] = 1
        return matrix

    def lacking(self, lines: Ints, group: Ints, words: Sequence[Words]) -> Floats:
        """How many of its group's words each line lacks, even in its parents and title. At most 2."""
        counts = np.array([len(own) for own in words], np.float32)[:, None] - self._matrix(words) @ self._sets.T
        return np.asarray(np.minimum(counts[group, self._wide[lines]], 2))

    def added(self, lines: Ints, group: Ints, words: Sequence[Words]) -> Floats:
        """How many each line has in its own labels that its group's words lack. At most 2."""
        counts = (1 - self._matrix(words)) @ self._sets.T
        return np.asarray(np.minimum(counts[group, self._own[lines]], 2))
