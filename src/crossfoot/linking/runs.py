"""Lists of unequal length in one flat array, so that numpy works on those of many figures in one call."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.intp]
Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]
Array = TypeVar("Array", bound=NDArray[Any])


class Runs:
    """Where each list stands in the flat array."""

    def __init__(self, counts: Sequence[int] | Ints) -> None:
        self.counts: Ints = np.asarray(counts, np.intp)
        self.ends: Ints = np.cumsum(self.counts)
        self.starts: Ints = self.ends - self.counts

    @classmethod
    def of(cls, owner: Ints, count: int) -> "Runs":
        """From the run that each item is in."""
        return cls(np.bincount(owner, minlength=count))

    @cached_property
    def owner(self) -> Ints:
        """The run that each item is in."""
        return np.repeat(np.arange(len(self.counts)), self.counts)

    @cached_property
    def place(self) -> Ints:
        """Of each item in its run."""
        return np.arange(len(self.owner)) - self.starts[self.owner]

    @cached_property
    def slices(self) -> list[slice]:
        return list(map(slice, self.starts.tolist(), self.ends.tolist()))

    def pick(self, runs: Ints) -> tuple[Ints, Ints]:
        """The items of these runs, one run after another: for each, its place in `runs` and its own position."""
        picked = Runs(self.counts[runs])
        return picked.owner, np.arange(len(picked.owner)) + np.repeat(self.starts[runs] - picked.starts, picked.counts)

    def padded(self, items: Array, fill: float) -> Array:
        """A row for each run. Even the longest ends in the fill."""
        rows: Any = np.full((len(self.counts), self.counts.max(initial=0) + 1), fill, items.dtype)
        rows[self.owner, self.place] = items
        return rows  # type: ignore[no-any-return]


def best_first(groups: Ints, scores: Floats) -> Ints:
    """The order by group and then by falling score, in which equals keep their places. No score is negative."""
    bits = len(scores).bit_length()
    if int(groups.max(initial=0)).bit_length() + bits > 32:
        return np.lexsort((-scores, groups))
    # Ten times as quick: the bits of a positive float sort as it does, so all three keys fit in one integer.
    keys = (groups << 31 | 0x7FFFFFFF - scores.view(np.int32)) << bits | np.arange(len(scores))
    return np.sort(keys) & (1 << bits) - 1
