"""The words of many topics as arrays: which are alike, and which words of one the other leaves over."""

from collections.abc import Iterator, Sequence, Set
from functools import lru_cache
from itertools import chain, pairwise, starmap
from struct import Struct
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from crossfoot.language.terms import Terms, parts_of
from crossfoot.matching.arrays import Columns, Flags, Floats, Ints, Ragged, added, highest, numbered
from crossfoot.observations.topics import Topic


class Slot(NamedTuple):
    name: str
    length: int  # the words or characters that are compared
    level: int  # how closely a word that is found here belongs to the figure
    mass: float  # for the shortlist: how much it matters that the other side has these words
    presence: float  # and how much it counts that the other side's words are here


SLOTS = (
    Slot("concept", 24, 6, 1.0, 1.0),
    Slot("dimensions", 14, 5, 0.5, 0.9),
    Slot("group", 14, 5, 0.35, 0.8),
    Slot("entity", 8, 4, 0.2, 0.6),
    Slot("title", 16, 4, 0.25, 0.55),
    Slot("heading", 12, 4, 0.25, 0.55),
    Slot("outer", 10, 3, 0.12, 0.4),
    Slot("previous", 8, 3, 0.12, 0.3),
    Slot("carried", 8, 3, 0.15, 0.45),
)
_NEARBY, _AROUND = 2, 1  # the levels of the words that are only looked in
_LEVELS = {"in concept": 6, "in labels": 5, "in titles": 4, "nearby": 2, "anywhere": 1}
_IN_TITLES = 4
OF_TABLE = (4, 5, 6)  # the slots that the lines of one table share
BAG = 6
"""How many words are kept of each kind that is left over."""
_CHUNK = 128  # topics, whose words then stay in the processor's cache
_UNSEEN_RARITY = 0.7
_TOKEN = Struct("=3i")


@lru_cache(maxsize=65536)
def hashed(word: str) -> int:
    """The number by which the weights know a word. It is never 0, which pads."""
    return crc32(word.encode(errors="replace")) >> 1 | 1


class Vocabulary:
    """Numbers the parts of names, so that the topics of every side of one filing can be compared."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}
        self._pieces: dict[str, bytes] = {}

    def __len__(self) -> int:
        return len(self._numbers)

    def numbers(self, parts: Set[str] | Sequence[str]) -> list[int]:
        numbers = self._numbers
        return [numbers.setdefault(part, len(numbers)) for part in parts]

    def tokens(self, terms: Terms) -> bytes:
        """Packed, for each word or Chinese character: the two parts by either of which it is found, and its hash."""
        return b"".join(map(self._tokens, terms.pieces))

    def _tokens(self, piece: str) -> bytes:
        if piece not in self._pieces:
            parts = parts_of(piece)
            numbers, words = self.numbers(parts), parts if piece.isascii() else piece
            rows = zip(numbers[:1] + numbers, numbers + numbers[-1:], map(hashed, words), strict=False)
            self._pieces[piece] = b"".join(starmap(_TOKEN.pack, rows))
        return self._pieces[piece]


class Postings(NamedTuple):
    """Each distinct part of each topic, with its weights for the shortlist, in order of topic."""

    topic: Ints
    part: Ints
    mass: Floats
    presence: Floats

    def take(self, rows: slice | Flags) -> "Postings":
        return Postings(self.topic[rows], self.part[rows], self.mass[rows], self.presence[rows])


class Words:
    """The words of some topics."""

    def __init__(self, topics: Sequence[Topic], vocabulary: Vocabulary) -> None:
        self.size, self._vocabulary, self._topics = len(topics), vocabulary, topics
        names = [getattr(topic, slot.name) for topic in topics for slot in SLOTS]
        tokens = [vocabulary.tokens(terms) for terms in dict.fromkeys(names)]
        lists, which = Ragged(len(one) // _TOKEN.size for one in tokens), numbered(names)
        flat = np.frombuffer(b"".join(tokens), np.int32).reshape(-1, 3)
        owner, at = lists.pick(which)
        slot = (owner % len(SLOTS)).astype(np.uint8)
        self._held = owner // len(SLOTS), np.array([one.level for one in SLOTS], np.uint8)[slot], flat[at, 1]
        kept = at - lists.starts[which[owner]] < np.array([one.length for one in SLOTS])[slot]
        self.topic, self.slot = self._held[0][kept], slot[kept]
        self.left, self.right, self.word = flat[at[kept]].T.copy()
        self.tokens = Ragged.of(self.topic, self.size)
        wide = [parts for topic in topics for parts in (topic.around, topic.nearby)]
        sets = [vocabulary.numbers(parts) for parts in dict.fromkeys(wide)]
        self._wide = Ragged(map(len, sets)), np.fromiter(chain.from_iterable(sets), np.int64), numbered(wide)

    def rarity(self) -> Floats:
        """For each part, from 0 where every label here holds it to 1 where one does."""
        labelled = self.slot < 2
        held = np.unique(self.topic[labelled] * len(self._vocabulary) + self.left[labelled]) % len(self._vocabulary)
        counts = np.bincount(held, minlength=len(self._vocabulary))
        # A short filing has too few labels to say which words are rare.
        return np.where(counts, 1 - np.log(np.maximum(counts, 1)) / np.log(self.size + 2000), _UNSEEN_RARITY)

    def postings(self, rarity: Floats, slots: Sequence[int]) -> Postings:
        own = np.isin(self.slot, slots)
        topic, slot, part = self.topic[own], self.slot[own], self.right[own]
        name, weight = topic * len(SLOTS) + slot, rarity[part]
        mass = weight / np.bincount(name, weight)[name] * np.array([one.mass for one in SLOTS])[slot]
        keys, which = np.unique(topic * len(rarity) + part, return_inverse=True)
        presence = highest(which, np.array([one.presence for one in SLOTS])[slot], len(keys))
        return Postings(keys // len(rarity), keys % len(rarity), added(which, mass, len(keys)), presence)

    def levels_of(self, topics: Ints, left: Ints, right: Ints) -> NDArray[np.uint8]:
        """How closely each of a few neighbouring topics, which are sorted, holds a word."""
        start, stop = topics[0], topics[-1] + 1
        lists, flat, which = self._wide
        # All the rows of a table have the same words around them, so each such set is spelled out once.
        sets, row = np.unique(which[::2][start:stop], return_inverse=True)
        table = np.zeros((len(sets), len(self._vocabulary)), np.uint8)
        owner, member = lists.pick(sets)
        table[owner, flat[member]] = _AROUND
        table = table[row]
        owner, member = lists.pick(which[1::2][start:stop])
        table[owner, flat[member]] = _NEARBY
        topic, level, part = (column[slice(*np.searchsorted(self._held[0], [start, stop]))] for column in self._held)
        np.maximum.at(table.ravel(), (topic - start) * table.shape[1] + part, level)
        row = (topics - start) * table.shape[1]
        return np.asarray(np.maximum(table.take(row + left), table.take(row + right)))


class Cover(NamedTuple):
    """How the words of one side of each pair are found on the other."""

    features: Columns
    bags: NDArray[Any]  # the words left over of the concept and of the other labels, and those that are found


def cover(words: Words, own: Ints, others: Words, other: Ints, rarity: Floats) -> Cover:
    """For pairs of a topic of `words` and one of `others`."""
    weights = (rarity[words.left] + rarity[words.right]) / 2
    # A Chinese character says about half as much as an English word.
    weights *= np.where(words.left == words.right, 1.0, 0.5)
    found, bags = np.zeros((7, len(SLOTS), len(own)), np.float32), np.zeros((len(own), 3, BAG), np.int32)
    order = np.argsort(other, kind="stable")
    for rows in np.split(order, np.flatnonzero(np.diff(other[order] // _CHUNK)) + 1):
        pair, token = words.tokens.pick(own[rows])
        if not len(pair):
            continue
        level, slot = others.levels_of(other[rows][pair], words.left[token], words.right[token]), words.slot[token]
        sums = np.bincount((pair * 7 + level) * len(SLOTS) + slot, weights[token], 7 * len(SLOTS) * len(rows))
        found[..., rows] = sums.reshape(len(rows), 7, len(SLOTS)).transpose(1, 2, 0)
        is_left = level < _IN_TITLES
        kinds = (slot == 0) & is_left, (slot > 0) & (slot < 4) & is_left, (slot == 0) & (level > 4)
        for at, chosen in enumerate(map(np.flatnonzero, kinds)):
            place = Ragged.of(pair[chosen], len(rows)).places()
            kept = chosen[place < BAG]
            bags[rows[pair[kept]], at, place[place < BAG]] = words.word[token[kept]]
    for higher, lower in pairwise(found[::-1]):
        lower += higher
    return Cover(dict(_features(found)), bags)


def _features(at_least: Floats) -> Iterator[tuple[str, Floats]]:
    for at, slot in enumerate(SLOTS):
        whole = at_least[0, at]
        yield f"{slot.name} size", np.log1p(whole)
        yield f"{slot.name} left over", np.log1p(whole - at_least[_AROUND, at])
        if at < 3:
            yield f"{slot.name} not in titles", np.log1p(whole - at_least[_IN_TITLES, at])
            yield f"{slot.name} all in labels", whole - at_least[5, at] < 1e-4
        for name, level in _LEVELS.items():
            yield f"{slot.name} {name}", at_least[level, at] / np.maximum(whole, 1e-6)
