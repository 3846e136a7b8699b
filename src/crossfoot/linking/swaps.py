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
_LEAST_FITTING = 0.0001
_MISREAD = 0.002  # the least chance that we have the order wrong


class Swap(NamedTuple):
    attempts: tuple[Attempt, Attempt]  # what the words say that each figure should be
    odds: float


def find_swaps(sentence: Sequence[Ranked]) -> Iterator[Swap]:
    if len(sentence) < 2:
        return
    yield from _by_likely_links(sentence)
    tied = [(one, at) for one in sentence if (at := _tie(one)) is not None]
    for (a, a_tie), (b, b_tie) in combinations(tied, 2):
        if (first := _crossing(a, b, b_tie)) and (second := _crossing(b, a, a_tie)):
            yield Swap((first[0], second[0]), (first[1] * second[1]) ** 0.5)


def _tie(one: Ranked) -> int | None:
    fitting = one.chances[:-1] * one.link.likelihoods * ~one.link.index.is_prose[one.link.candidates.first]
    return int(fitting.argmax()) if fitting.any() else None


def _crossing(one: Ranked, other: Ranked, tie: int) -> tuple[Attempt, float] | None:
    """However unlikely the words make both, how much they prefer the other figure's cells to those that this fits."""
    own, theirs = one.link.candidates, other.link.candidates
    same = (own.fact == theirs.fact[tie]) & (own.other_fact == theirs.other_fact[tie]) & (one.link.likelihoods == 0)
    chances = one.by_words[:-1]
    attempt = one.link.attempt(int((chances * same).argmax())) if same.any() else None
    if not attempt or not _given([(attempt, 1)], other):
        return None
    return attempt, float(chances[same].sum() / (chances[one.link.likelihoods > 0].sum() + _LEAST_FITTING))


def _by_likely_links(sentence: Sequence[Ranked]) -> Iterator[Swap]:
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
