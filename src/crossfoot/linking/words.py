"""The labels of a filing's tables as arrays, so that many names are compared with many of them at once."""

from collections.abc import Iterable, Sequence, Set
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossfoot.language.terms import Terms
from crossfoot.linking.runs import Floats, Ints, Runs

Bits = NDArray[np.uint64]

_BITS = 64
_ALL_BITS = 2**_BITS - 1
_MOST_PARTS = 24  # of one label
_UNKNOWN_RARITY = 0.7  # of a part that no label holds


class Cover(NamedTuple):
    """How much of some words is found, from 0 to 1, and how telling those are that are not."""

    share: Floats
    missing: Floats


class WordTable:
    """Parts go by number, and 0 is any that no label holds. Rarity runs from 0, for one that all hold, to 1."""

    def __init__(self, labels: Sequence[Terms]) -> None:
        self._numbers: dict[str, int] = {}
        self._names: dict[Terms, tuple[Ints, Bits]] = {}
        held = [part for label in labels for part in islice(label.parts.items(), _MOST_PARTS)]
        self.by_label = Runs([min(len(label.parts), _MOST_PARTS) for label in labels])
        self.parts = np.array([self._numbers.setdefault(part, len(self._numbers) + 1) for part, _ in held], np.intp)
        self.masks = _bits(mask for _, mask in held)
        counts = np.bincount(self.parts, minlength=1).astype(np.float32)
        # A short filing has too few labels to say which words are rare.
        self.rarity: Floats = (1 - np.log(np.maximum(counts, 1)) / np.log(len(labels) + 200)).astype(np.float32)
        self.rarity[0] = _UNKNOWN_RARITY
        self.sizes = np.bitwise_count(_united(self.by_label.owner, self.masks, len(labels))).astype(np.float32)
        self.weights = _summed(self.by_label.owner, self.rarity[self.parts], len(labels))

    def numbers(self, parts: Set[str]) -> Ints:
        """Of those that any label holds, in no set order."""
        return np.fromiter(filter(None, map(self._numbers.get, parts)), np.intp)

    def encoded(self, name: Terms) -> tuple[Ints, Bits]:
        """The number and the mask of each part."""
        if name not in self._names:
            numbers = np.array([self._numbers.get(part, 0) for part in name.parts], np.intp)
            self._names[name] = numbers, _bits(name.parts.values())
        return self._names[name]


class Selection:
    """Groups of lines, each to be compared with words of its own.

    The results are by label, from a line's nearest to its widest, and then by line.
    """

    def __init__(self, table: WordTable, groups: Runs, labels: Ints) -> None:
        self._table, self._group, self.sizes = table, groups.owner, table.sizes[labels]
        # The lines of a group have most labels in common, so each pair of a group and a label is compared once.
        pairs, pair_of = np.unique(groups.owner * len(table.sizes) + labels, return_inverse=True)
        group, label = np.divmod(pairs, len(table.sizes))
        self._pairs, self._pair_of = len(pairs), pair_of.reshape(labels.shape)
        self._pair, held = table.by_label.pick(label)
        parts = table.parts[held]
        self._masks, self._rarity, self._keys = (
            table.masks[held],
            table.rarity[parts],
            self._key(group[self._pair], parts),
        )

    def answered(self, words: Sequence[Ints]) -> Cover:
        """Of each label, in its group's words. Of a label with no words, nothing is missing."""
        keys = self._key(Runs([len(own) for own in words]).owner, np.concatenate(words))
        found = self._found(self._hits(keys, len(words)))
        missing = _summed(self._pair, (self._masks & ~found[self._pair] > 0) * self._rarity, self._pairs)
        return Cover(self._share(found), missing[self._pair_of])

    def compared(self, names: Sequence[Terms], missing_in: list[int]) -> tuple[Cover, Floats]:
        """Of its group's name, in each label together with those before it; and the share of each label in the name."""
        numbers, masks = map(np.concatenate, zip(*map(self._table.encoded, names), strict=True))
        parts = Runs([len(name.parts) for name in names])
        keys = self._key(parts.owner, numbers)
        hits, order = self._hits(keys, len(names)), np.argsort(keys)
        hit_masks = masks[order[np.searchsorted(keys[order], self._keys[hits])]]
        found = np.bitwise_or.accumulate(_united(self._pair[hits], hit_masks, self._pairs)[self._pair_of])
        sizes = np.clip(np.array([name.size for name in names], np.float32), 1, _BITS)
        missing = [self._missing(found[label], parts, masks, self._table.rarity[numbers]) for label in missing_in]
        share = np.divide(np.bitwise_count(found), sizes[self._group], dtype=np.float32)
        return Cover(share, np.array(missing)), self._share(self._found(hits))

    def _key(self, groups: Ints, parts: Ints) -> Ints:
        return groups * len(self._table.rarity) + parts

    def _hits(self, keys: Ints, groups: int) -> Ints:
        """Which parts of the labels are among their groups' words."""
        wanted = np.zeros(groups * len(self._table.rarity), np.bool_)
        wanted[keys] = True
        return np.flatnonzero(wanted[self._keys])

    def _found(self, hits: Ints) -> Bits:
        return _united(self._pair[hits], self._masks[hits], self._pairs)

    def _share(self, found: Bits) -> Floats:
        return np.where(self.sizes > 0, np.bitwise_count(found)[self._pair_of] / np.maximum(self.sizes, 1), 1)

    def _missing(self, found: Bits, parts: Runs, masks: Bits, rarity: Floats) -> Floats:
        missing = _summed(parts.owner, (masks > 0) * rarity, len(parts.counts))[self._group]
        some = np.flatnonzero(found)
        line, part = parts.pick(self._group[some])
        missing[some] = _summed(line, (masks[part] & ~found[some][line] > 0) * rarity[part], len(some))
        return missing


def _bits(masks: Iterable[int]) -> Bits:
    return np.array([mask & _ALL_BITS for mask in masks], np.uint64)


def _united(owner: Ints, masks: Bits, count: int) -> Bits:
    united = np.zeros(count, np.uint64)
    np.bitwise_or.at(united, owner, masks)
    return united


def _summed(owner: Ints, weights: Floats, count: int) -> Floats:
    return np.bincount(owner, weights, count).astype(np.float32)
