"""Find the lines that a name may mean, the likeliest first."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import NDArray

from crossfoot.facts.model import Grid
from crossfoot.language.terms import Glossary, Terms
from crossfoot.linking.lines import Line, find_lines

_BITS = 64
_ALL_BITS = 2**_BITS - 1
Shares = NDArray[np.float32]


class _Postings:
    """For each part of a name, the lines that hold it and the characters that it covers there."""

    def __init__(self, names: list[Mapping[str, int]]) -> None:
        lists: dict[str, list[tuple[int, int]]] = defaultdict(list)
        for line, parts in enumerate(names):
            for part, mask in parts.items():
                lists[part].append((line, mask & _ALL_BITS))
        self._lists, self._count = lists, len(names)
        self._arrays: dict[str, tuple[NDArray[np.intp], NDArray[np.uint64]]] = {}

    def covered(self, terms: Terms, of_query: bool) -> Shares:
        """For each line, how many characters the two names share, counted in the query or in the line's name."""
        bits = np.zeros(self._count, np.uint64)
        for part, mask in terms.parts.items():
            if part in self._lists:
                if part not in self._arrays:
                    held, masks = zip(*self._lists[part], strict=True)
                    self._arrays[part] = np.array(held, np.intp), np.array(masks, np.uint64)
                lines, own = self._arrays[part]
                bits[lines] |= np.uint64(mask & _ALL_BITS) if of_query else own
        return np.bitwise_count(bits).astype(np.float32)


class LineIndex:
    def __init__(self, grids: Iterable[Grid], glossary: Glossary) -> None:
        self.lines = find_lines(grids, glossary)
        self._rows = _Postings([line.row.parts for line in self.lines])
        self._columns = _Postings([line.column.parts for line in self.lines])
        self._near = _Postings([dict.fromkeys(line.near, 0) for line in self.lines])
        self._wide = _Postings([dict.fromkeys(line.wide, 0) for line in self.lines])
        self._sizes = np.array([line.row.size + line.column.size for line in self.lines], np.float32)
        self._blocks = np.array(
            [-1e6 if line.grid.filing.index else line.grid.block for line in self.lines], np.float32
        )
        self._totals: dict[Grid, list[Line]] = defaultdict(list)
        for line in self.lines:
            if line.first.row.is_total or not line.first.row.label:
                self._totals[line.grid].append(line)

    def totals(self, grid: Grid) -> list[Line]:
        return self._totals.get(grid, [])

    def search(self, name: Terms, block: int, most: int, around: Terms | None = None) -> list[Line]:
        """Lines that share words with the name, and those of the tables next to the block.

        `around` holds words, such as a heading's, that may account for the rest of a line's label.
        """
        size = max(1, min(_BITS, name.size))
        asked = (self._near.covered(name, True) + self._wide.covered(name, True)) / (2 * size)
        answered = self._own_covered(name)
        if around:
            answered = np.minimum(answered + 0.7 * self._own_covered(around), self._sizes)
        # A bare total has no words of its own, so it is as good as its caption.
        answered = np.where(self._sizes > 0, answered / np.maximum(self._sizes, 1), asked)
        nearness = 1 / (1 + np.abs(self._blocks - block) / 6)
        scores = asked + answered * (0.4 + 0.6 * (asked > 0)) + 0.6 * nearness
        kept = np.flatnonzero(((asked > 0) & (scores > 0.6)) | (nearness > 0.6))
        return [self.lines[line] for line in kept[np.argsort(-scores[kept], kind="stable")[:most]]]

    def _own_covered(self, terms: Terms) -> Shares:
        return self._rows.covered(terms, False) + self._columns.covered(terms, False)
