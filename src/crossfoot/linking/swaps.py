"""Two figures of a sentence that stand in each other's places.

Each then fits a cell, and its neighbour seems to confirm the exchange, so only the words can tell.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from crossfoot.linking.attempts import Attempt, chance
from crossfoot.linking.link import Ranked
from crossfoot.linking.misses import likeliest_failures

_MOST_FAILURES = 5
_LEAST_CHANCE = 0.01
_MISREAD = 0.002  # the least chance that we have the order wrong


class Swap(NamedTuple):
    attempts: tuple[Attempt, Attempt]  # what the words say that each figure should be
    odds: float


def find_swaps(sentence: Sequence[Ranked]) -> Iterator[Swap]:
    failing = [(one, likeliest_failures(one.link, one.by_words, _MOST_FAILURES, _LEAST_CHANCE)) for one in sentence]
    for (a, a_wants), (b, b_wants) in combinations([pair for pair in failing if pair[1]], 2):
        if a.link.figure.unit.is_rate == b.link.figure.unit.is_rate:
            first, second = _given(a_wants, b), _given(b_wants, a)
            if first and second:
                yield Swap((first[0][0], second[0][0]), (_odds(a, first) * _odds(b, second)) ** 0.5)


def _given(wanted: list[tuple[Attempt, float]], other: Ranked) -> list[tuple[Attempt, float]]:
    """Those whose result is the other figure. Another sentence would not show which of the two has them wrong."""
    stated = other.link.claim.stated
    printed, half = float(stated.number), float(stated.interval.high - stated.interval.low) / float(stated.scale) / 2
    tabled = [(a, prior) for a, prior in wanted if not any(fact.grid.is_prose for fact in a.facts)]
    return [(a, prior) for a, prior in tabled if abs(a.value - printed) < half + a.width / 2 and a.width < 20 * half]


def _odds(one: Ranked, wanted: list[tuple[Attempt, float]]) -> float:
    as_printed = float(one.by_words[:-1] @ one.link.likelihoods) + float(one.by_words[-1]) * chance(one.link.claim)
    return sum(prior for _, prior in wanted) / (as_printed + _MISREAD)
