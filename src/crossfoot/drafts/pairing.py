"""Pair the items of one list with those of its next version, where some were changed, moved, added or removed."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence, Set
from typing import Generic, TypeVar

_Item = TypeVar("_Item")

_CANDIDATES = 6  # for each item, those that share the most features with it
_COMMON = 60  # a feature that more items have tells nothing
_CLEAR_LEAD = 0.04  # in likeness, over a rival
_IN_PLACE = 0.1  # what it adds to a likeness to stand just where the neighbours lead one to look


class Pairing(Generic[_Item]):
    """Each step pairs some of what is left, so the surest come first. What stays unpaired could not be told."""

    def __init__(self, earlier: Sequence[_Item], later: Sequence[_Item]) -> None:
        self._earlier, self._later = earlier, later
        self._pairs: dict[int, int] = {}

    @property
    def pairs(self) -> dict[_Item, _Item]:
        return {self._earlier[old]: self._later[new] for old, new in self._pairs.items()}

    def by_key(self, key: Callable[[_Item], Hashable]) -> None:
        """Pair the items whose keys are equal and not None: in order if there are as many, else by neighbours."""
        groups: dict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for side, (items, free) in enumerate(zip((self._earlier, self._later), self._free(), strict=True)):
            for index in free:
                groups[key(items[index])][side].append(index)
        groups.pop(None, None)
        for olds, news in groups.values():
            if len(olds) == len(news):
                self._pairs.update(zip(olds, news, strict=True))
        uneven = [(olds, news) for olds, news in groups.values() if 0 < len(olds) != len(news) <= _COMMON]
        self._take({(old, new): 1.0 for olds, news in uneven for old in olds for new in news}, 0.0)

    def by_likeness(
        self, features: Callable[[_Item], Set[Hashable]], likeness: Callable[[_Item, _Item], float], least: float
    ) -> None:
        """Pair the items that are at least so alike, and clearly more so than either is to any other."""
        olds, news = self._free()
        having: dict[Hashable, list[int]] = defaultdict(list)
        for new in news if olds else ():
            for feature in features(self._later[new]):
                having[feature].append(new)
        scores = {}
        for old in olds if news else ():
            sharing = (having.get(feature, ()) for feature in features(self._earlier[old]))
            shared = Counter(new for others in sharing if len(others) <= _COMMON for new in others)
            for new in sorted(shared, key=lambda new: (-shared[new], new))[:_CANDIDATES]:
                scores[old, new] = likeness(self._earlier[old], self._later[new])
        self._take(scores, least)

    def _free(self) -> tuple[list[int], list[int]]:
        taken = set(self._pairs.values())
        return (
            [old for old in range(len(self._earlier)) if old not in self._pairs],
            [new for new in range(len(self._later)) if new not in taken],
        )

    def _take(self, likeness: dict[tuple[int, int], float], least: float) -> None:
        anchors = sorted(self._pairs)
        scores = {
            pair: score + _IN_PLACE / (1 + self._astray(*pair, anchors))
            for pair, score in likeness.items()
            if score >= least
        }
        rivals: dict[tuple[int, int], list[tuple[int, int]]] = defaultdict(list)
        for pair in scores:
            for side in (0, 1):
                rivals[side, pair[side]].append(pair)
        closed: set[tuple[int, int]] = set()
        for pair in sorted(scores, key=lambda pair: (-scores[pair], pair)):
            ends = set(enumerate(pair))
            if closed.isdisjoint(ends):
                others = (o for end in ends for o in rivals[end] if o != pair and closed.isdisjoint(enumerate(o)))
                tied = [other for other in others if scores[pair] - scores[other] < _CLEAR_LEAD]
                closed.update(ends, *map(enumerate, tied))
                if not tied:
                    self._pairs[pair[0]] = pair[1]

    def _astray(self, old: int, new: int, anchors: list[int]) -> int:
        """How many places an item stands from where its nearest paired neighbour on either side would put it."""
        at = bisect(anchors, old)
        shifts = [self._pairs[anchor] - anchor for anchor in anchors[max(0, at - 1) : at + 1]]
        return min(abs(new - old - shift) for shift in shifts or [0])


def overlap(first: Iterable[Hashable], second: Iterable[Hashable]) -> float:
    """The share of two sets' members that they have in common, from 0 to 1."""
    one, other = set(first), set(second)
    return 2 * len(one & other) / (len(one) + len(other)) if one or other else 0.0
