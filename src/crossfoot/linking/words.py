"""The labels of a filing's tables as arrays, so that a name is compared with many of them at once."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossfoot.language.terms import Terms

Ints = NDArray[np.intp]
Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]
Bits = NDArray[np.uint64]

_BITS = 64
_ALL_BITS = 2**_BITS - 1
_MOST_PARTS = 24  # of one label
_MOST_SEARCHED_PARTS = 12


class Cover(NamedTuple):
    """How much of some words is found, from 0 to 1, and how telling those are that are not."""

    share: Floats
    missing: Floats


class WordTable:
    """A part's rarity runs from 0, for one that every label holds, to 1."""

    def __init__(self, labels: Sequence[Terms]) -> None:
        self._numbers: dict[str, int] = {}
        self._parts = np.zeros((len(labels), _MOST_PARTS), np.intp)
        self._masks = np.zeros((len(labels), _MOST_PARTS), np.uint64)
        holders: dict[int, list[int]] = defaultdict(list)
        for at, label in enumerate(labels):
            for place, (part, mask) in enumerate(islice(label.parts.items(), _MOST_PARTS)):
                number = self._numbers.setdefault(part, len(self._numbers) + 1)
                self._parts[at, place], self._masks[at, place] = number, mask & _ALL_BITS
                holders[number].append(at)
        self._holders = {number: np.array(held, np.intp) for number, held in holders.items()}
        counts = np.array([len(labels), *map(len, holders.values())], np.float32)
        # A short filing has too few labels to say which words are rare.
        self._rarity: Floats = (1 - np.log(np.maximum(counts, 1)) / np.log(len(labels) + 200)).astype(np.float32)
        self._rarity[0] = 0
        self.sizes: Floats = np.bitwise_count(np.bitwise_or.reduce(self._masks, 1)).astype(np.float32)
        self.weights: Floats = self._rarity[self._parts].sum(1)

    def shared(self, parts: Iterable[str]) -> Floats:
        """For each label, the share of its weight that these parts hold."""
        found = np.zeros(len(self.sizes), np.float32)
        for number in filter(None, map(self._numbers.get, parts)):
            found[self._holders[number]] += self._rarity[number]
        found /= np.maximum(self.weights, 1e-6)
        return found

    def held(self, name: Terms) -> tuple[NDArray[np.uint16], Floats]:
        """For each label a bit for each part of the name that it holds, and the share that any bits make."""
        known = sorted(filter(None, map(self._numbers.get, name.parts)), key=lambda number: -self._rarity[number])
        bits, shares = np.zeros(len(self.sizes), np.uint16), np.zeros(1, np.float32)
        for place, number in enumerate(known[:_MOST_SEARCHED_PARTS]):
            bits[self._holders[number]] |= 1 << place
            shares = np.concatenate([shares, shares + self._rarity[number]])
        return bits, shares / max(float(shares[-1]), 1e-6)

    def select(self, labels: Ints) -> "Selection":
        parts = self._parts[labels]
        width = max(1, int(np.count_nonzero(parts, -1).max(initial=0)))
        return Selection(self, parts[..., :width], self._masks[labels][..., :width], self.sizes[labels])

    def spread(self, parts: Iterable[tuple[str, int]]) -> Bits:
        """Each part's mask at its number."""
        masks = np.zeros(len(self._rarity), np.uint64)
        for part, mask in parts:
            masks[self._numbers.get(part, 0)] = mask & _ALL_BITS
        masks[0] = 0
        return masks

    def rarity_of(self, name: Terms) -> Floats:
        return np.array([self._rarity[n] if (n := self._numbers.get(part)) else 0.7 for part in name.parts], np.float32)

    def rarity_at(self, parts: Ints) -> Floats:
        return self._rarity[parts]


class Selection:
    """Some lines, each with its labels from the nearest to the widest. The arrays are by line and label."""

    def __init__(self, table: WordTable, parts: Ints, masks: Bits, sizes: Floats) -> None:
        self._table, self._parts, self._masks, self.sizes = table, parts, masks, sizes
        self._rarity = table.rarity_at(parts)

    def asked(self, name: Terms) -> Cover:
        """Of the name, in each label together with those before it."""
        found = np.bitwise_or.reduce(self._table.spread(name.parts.items())[self._parts], -1)
        found = np.bitwise_or.accumulate(found, 1)
        own = np.array([mask & _ALL_BITS for mask in name.parts.values()], np.uint64)
        missing = (own & ~found[..., None] > 0) @ self._table.rarity_of(name)
        return Cover((np.bitwise_count(found) / max(1, min(_BITS, name.size))).astype(np.float32), missing)

    def answered(self, words: Iterable[str]) -> Cover:
        """Of each label, in the words. Of a label with no words, nothing is missing."""
        hits = self._table.spread((word, _ALL_BITS) for word in words)[self._parts]
        found = np.bitwise_or.reduce(self._masks & hits, -1)
        missing = ((self._masks & ~found[..., None] > 0) * self._rarity).sum(-1)
        return Cover(np.where(self.sizes > 0, np.bitwise_count(found) / np.maximum(self.sizes, 1), 1), missing)
