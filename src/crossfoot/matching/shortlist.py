"""The few lines that are worth comparing with each figure: those with like words, and those with its digits."""

from typing import NamedTuple

import numpy as np

from crossfoot.matching.arrays import Flags, Floats, Ints, Ragged, ranges, rank_in
from crossfoot.matching.index import Index
from crossfoot.matching.words import OF_TABLE, SLOTS, Postings

_CHUNK = 32  # topics, whose scores then stay in the processor's cache
_LEAST_NUMBER = 100  # with fewer than three digits, a figure is equal to too many by chance
_LEAST_MISTYPED = 10**6  # and with fewer than seven, it is one slip away from too many
_MOST_EQUALS, _KEPT_EQUALS = 48, 4
_NEIGHBOURS = 4  # figures on each side, which are offered the lines that one of them equals
_NEARNESS, _SAME_SECTION, _SAME_WORDS = 0.7, 0.3, 0.3


class Links(NamedTuple):
    """Pairs of a figure or a topic that is asked about, and a printed line."""

    asked: Ints
    line: Ints
    likeness: Floats
    is_blind: Flags  # it was chosen without the figure's own digits

    def take(self, rows: Ints | Flags) -> "Links":
        return Links(self.asked[rows], self.line[rows], self.likeness[rows], self.is_blind[rows])


def joined(*links: Links) -> Links:
    return Links(*map(np.concatenate, zip(*links, strict=True)))


class _Search:
    """The likeness of topics to the lines, or to the tables, that hold their words."""

    def __init__(self, asked: Postings, printed: Postings, size: int, parts: int) -> None:
        order = np.argsort(printed.part, kind="stable")
        self._asked, self._size, self._lists = asked, size, Ragged.of(printed.part, parts)
        self._topic, self._mass, self._presence = printed.topic[order], printed.mass[order], printed.presence[order]

    def likeness(self, start: int, count: int) -> Floats:
        topic, part, mass, presence = self._asked.take(
            slice(*np.searchsorted(self._asked.topic, [start, start + count]))
        )
        at, counts = self._lists.members(part), self._lists.counts[part]
        weight = mass.repeat(counts) * self._presence.take(at) + presence.repeat(counts) * self._mass.take(at)
        cell = ((topic - start) * self._size).repeat(counts) + self._topic.take(at)
        return np.bincount(cell, weight, count * self._size).reshape(count, self._size).astype(np.float32)


class Shortlist:
    """`count` lines of amounts are kept for each topic, and half as many of rates for one that is a rate."""

    def __init__(self, asked: Index, printed: Index, rarity: Floats, count: int, is_apart: bool) -> None:
        self._asked, self._printed, self._count, self._is_apart = asked, printed, count, is_apart
        self._first = printed.members.starts
        _, leaders, self._table = np.unique(printed.table[self._first], return_index=True, return_inverse=True)
        self._leaders = self._first[leaders]
        words, lines = asked.words.postings(rarity, range(len(SLOTS))), len(printed.lines)
        labels = printed.words.postings(rarity, [at for at in range(len(SLOTS)) if at not in OF_TABLE])
        titles = printed.words.postings(rarity, OF_TABLE)
        titles = titles.take(np.isin(titles.topic, leaders))
        self._labels = _Search(words, labels.take(labels.topic < lines), lines, len(rarity))
        self._titles = _Search(words, titles._replace(topic=self._table[titles.topic]), len(leaders), len(rarity))
        # A whole is asked about where the figure that is a share of it stands.
        self._at = asked.members.starts[
            np.append(np.arange(len(asked.lines)), np.flatnonzero(asked.whole_by_line >= 0))
        ]

    def links(self) -> tuple[Links, Links]:
        """The lines for each figure, and those for each topic that is a whole."""
        asked, (equal, is_exact) = self._asked, _equal_lines(self._asked, self._printed)
        topics, found = asked.line[equal.asked], []
        for start in range(0, len(asked.topics), _CHUNK):
            likeness = self._likeness(start, min(_CHUNK, len(asked.topics) - start))
            own = slice(*np.searchsorted(topics, [start, start + _CHUNK]))
            equal.likeness[own] = likeness[topics[own] - start, equal.line[own]]
            found += self._best(likeness, start)
        alike = joined(*found)
        is_whole = alike.asked >= len(asked.lines)
        which, figure = asked.members.pick(alike.asked[~is_whole])
        is_kept = (rank_in(2 * equal.asked + is_exact, equal.likeness) < _KEPT_EQUALS) & (equal.likeness > 0)
        offered = self._offered(equal.take(is_kept & is_exact))
        links = joined(alike.take(~is_whole).take(which)._replace(asked=figure), offered, equal.take(is_kept))
        _, first = np.unique(links.asked * len(self._first) + links.line, return_index=True)
        return links.take(first), alike.take(is_whole)

    def _likeness(self, start: int, count: int) -> Floats:
        asked, printed, at = self._asked, self._printed, self._at[start : start + count, None]
        of_table = self._titles.likeness(start, count)
        if not self._is_apart:
            distance = np.abs(asked.block[at] - printed.block[self._leaders])
            of_table += _NEARNESS / np.sqrt(1 + distance / 3) + _SAME_SECTION * (
                asked.section[at] == printed.section[self._leaders]
            )
            if not asked.is_prose:
                of_table[distance == 0] = -np.inf
        likeness: Floats = self._labels.likeness(start, count) + of_table.take(self._table, 1)
        if printed.is_prose:
            own = at[: max(0, len(asked.lines) - start)]
            reaches = zip(asked.wording.T, printed.wording.T, strict=True)
            likeness[: len(own)] += _SAME_WORDS * sum(here[own] == there[self._first] for here, there in reaches)
        return likeness

    def _best(self, likeness: Floats, start: int) -> list[Links]:
        topics = np.arange(start, start + len(likeness))
        asks_rate = self._asked.is_rate[self._at[topics]] & (topics < len(self._asked.lines))
        is_rate, found = self._printed.is_rate[self._first], []
        for rows, lines, count in ((topics >= 0, ~is_rate, self._count), (asks_rate, is_rate, self._count // 2)):
            columns = np.flatnonzero(lines)
            if count := min(count, len(columns)):
                scores = likeness[rows].take(columns, 1)
                best = np.argpartition(scores, -count, axis=1)[:, -count:]
                score = np.take_along_axis(scores, best, 1).ravel()
                found.append(
                    Links(np.repeat(topics[rows], count), columns[best.ravel()], score, score > 0).take(score > 0)
                )
        return found

    def _offered(self, equal: Links) -> Links:
        """A line that holds one figure of a sentence or a row may hold those beside it."""
        which, figure = ranges(equal.asked - _NEIGHBOURS, np.full(len(equal.asked), 2 * _NEIGHBOURS + 1))
        group = self._asked.row if self._asked.is_prose else self._asked.line
        figure, source = np.clip(figure, 0, len(group) - 1), equal.asked[which]
        offered = equal.take(which)._replace(asked=figure, is_blind=np.ones(len(which), bool))
        return offered.take((group[figure] == group[source]) & (figure != source))


def _equal_lines(asked: Index, printed: Index) -> tuple[Links, Flags]:
    """The lines that hold each figure's digits at any power of ten, or else a long one's but for a slip, and which."""
    known = np.flatnonzero(printed.value)
    mantissa = (np.log10(np.abs(printed.value[known])) + 1e-12) % 1
    order = np.argsort(mantissa)
    digits = np.rint(np.abs(asked.value) / asked.step)
    exact, long = np.flatnonzero(digits >= _LEAST_NUMBER), np.flatnonzero(digits * asked.is_prose >= _LEAST_MISTYPED)
    which, retyped = _retyped(digits[long])
    figure, sought = np.append(exact, long[which]), np.append(digits[exact], retyped)
    own = (np.log10(sought * asked.step[figure]) + 1e-12) % 1
    room = np.log10(1 + 1 / 1.99 / sought)
    low, high = np.searchsorted(mantissa[order], own - room), np.searchsorted(mantissa[order], own + room, "right")
    which, at = ranges(low, np.minimum(high - low, _MOST_EQUALS))
    keys, first = np.unique(figure[which] * len(printed.lines) + printed.line[known[order[at]]], return_index=True)
    links = Links(*np.divmod(keys, len(printed.lines)), np.zeros(len(keys), np.float32), np.zeros(len(keys), bool))
    return links, which[first] < len(exact)


def _retyped(digits: Floats) -> tuple[Ints, Floats]:
    """Every number that one wrong digit, or two transposed, would turn into each of some: which, and the number."""
    which, power = ranges(np.zeros(len(digits), np.int64), np.log10(digits).astype(np.int64) + 1)
    number, place = digits[which], 10.0**power
    digit, above = number // place % 10, number // place // 10 % 10
    others = np.array([(other - digit) * place for other in range(10)] + [9 * (digit - above) * place]) + number
    is_new = (others != number) & (np.floor(np.log10(others + 0.5)) == np.floor(np.log10(number + 0.5)))
    return np.broadcast_to(which, others.shape)[is_new], others[is_new]
