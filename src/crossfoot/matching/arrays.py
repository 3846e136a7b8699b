"""Operations on ragged lists, which let a whole filing be matched in a few passes over arrays."""

from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]
Columns = dict[str, NDArray[Any]]
"""Features by name, each with a value for every row."""

_MIXER = np.int64(0x2545F4914F6CDD1D)


class Ragged:
    """Lists that stand one after another in a flat array."""

    def __init__(self, counts: Iterable[int] | Ints) -> None:
        self.counts: Ints = counts if isinstance(counts, np.ndarray) else np.fromiter(counts, np.int64)
        self.starts: Ints = np.cumsum(self.counts) - self.counts

    @classmethod
    def of(cls, owners: Ints, size: int) -> "Ragged":
        """The lists that a sorted array of owners makes."""
        return cls(np.bincount(owners, minlength=size))

    def places(self) -> Ints:
        """For every member: how many of its list stand before it."""
        return np.arange(self.counts.sum()) - np.repeat(self.starts, self.counts)

    def pick(self, lists: Ints) -> tuple[Ints, Ints]:
        """For every member of some lists: which of those lists it is in, and its index in the flat array."""
        return ranges(self.starts[lists], self.counts[lists])

    def members(self, lists: Ints) -> Ints:
        """The indexes alone."""
        return _numbers(self.starts[lists], self.counts[lists])


def ranges(starts: Ints, counts: Ints) -> tuple[Ints, Ints]:
    """For every number of some ranges: which range it is in, and the number."""
    return np.repeat(np.arange(len(counts)), counts), _numbers(starts, counts)


def _numbers(starts: Ints, counts: Ints) -> Ints:
    numbers: Ints = np.repeat(starts - np.cumsum(counts) + counts, counts)
    numbers += np.arange(len(numbers))
    return numbers


def numbered(things: Iterable[Hashable]) -> Ints:
    """A number for each thing, the same for equal ones, in order of first appearance."""
    numbers: dict[Hashable, int] = {}
    return np.fromiter((numbers.setdefault(thing, len(numbers)) for thing in things), np.int64)


def key_of(*columns: NDArray[Any]) -> Ints:
    """One number for each row of some columns, which differs where the rows do, but for a chance in 2 to the 64th."""
    key = columns[0].astype(np.int64)
    for column in columns[1:]:
        key ^= key >> 29
        key *= _MIXER
        key += column.astype(np.int64, copy=False)
    return key


def rank_in(groups: Ints, scores: NDArray[Any]) -> Ints:
    """How many of its group score higher than each row. Of equals, the earlier row ranks first."""
    _, group, counts = np.unique(groups, return_inverse=True, return_counts=True)
    pairs = group.astype(complex)
    pairs.imag = -scores
    order = np.argsort(pairs, kind="stable")  # twice as quick as `lexsort` where the groups are in order already
    rank = np.empty(len(order), np.int64)
    rank[order] = Ragged(counts).places()
    return rank


def added(groups: Ints, values: Floats | Flags, size: int = 0) -> Floats:
    """The sum of each group's values."""
    return np.asarray(np.bincount(groups, values, size), float)


def highest(groups: Ints, values: Floats, size: int) -> Floats:
    """The largest of each group's values, or 0."""
    found = np.zeros(size, values.dtype)
    np.maximum.at(found, groups, values)
    return found


def look_up(keys: Ints, values: NDArray[Any], wanted: Ints, missing: float) -> NDArray[Any]:
    """The value of each wanted key, from sorted keys."""
    if not len(keys):
        return np.full(len(wanted), missing, values.dtype)
    # Bisection is slow, so it is kept for the few keys that share their place in a hash table.
    bits = len(keys).bit_length() + 3
    places, asked = (numbers * _MIXER >> 64 - bits & (1 << bits) - 1 for numbers in (keys, wanted))
    table = np.zeros(1 << bits, np.int32)
    table[places] = np.arange(len(keys))
    table[places[table[places] != np.arange(len(keys))]] = -1
    at = table.take(asked).astype(np.int64)
    shared = np.flatnonzero(at < 0)
    at[shared] = np.minimum(np.searchsorted(keys, wanted[shared]), len(keys) - 1)
    return np.where(keys.take(at) == wanted, values.take(at), missing)


def best_sharing(keys: Ints, weights: Floats) -> Ints:
    """For each row, the row with the same key and the most weight, or -1 where none of them has any."""
    rows = np.flatnonzero(weights)
    rows = rows[rank_in(keys[rows], weights[rows]) == 0]
    rows = rows[np.argsort(keys[rows])]
    return look_up(keys[rows], rows, keys, -1)


def stacked(columns: Columns) -> Floats:
    """The features as a matrix with a column for each."""
    return np.array(list(columns.values()), np.float32).T


class Stacked:
    """Features that stand in for their matrix, of which only the rows that are asked for are made, to save memory."""

    def __init__(self, columns: Columns) -> None:
        self._columns = columns

    def __len__(self) -> int:
        return len(next(iter(self._columns.values())))

    def __getitem__(self, rows: slice | Ints | Flags) -> Floats:
        return stacked({name: column[rows] for name, column in self._columns.items()})
