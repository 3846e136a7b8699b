"""The accounts of a printed figure: it is right, it slipped, or no candidate has to do with it.

Each has a chance before the digits are seen, which the ranker gives, and a likelihood of just these digits.
"""

from typing import NamedTuple

import numpy as np

from crossfoot.linking.attempts import Attempt, chance
from crossfoot.linking.link import Link
from crossfoot.linking.misses import Miss, likeliest_failures, miss_of
from crossfoot.linking.runs import Floats

_MOST_FAILURES = 6
_LEAST_FAILING_CHANCE = 0.004
_LEAST_FITTING_CHANCE = 0.0005  # digits alone are never enough
_MISREAD = 0.002  # the share of sure links whose cells or arithmetic we get wrong
_AKIN = 0.15  # of the figures that no candidate is, those close to one, such as the same item before a provision
SLIPS_FEARED = 0.5
"""Slips for each right figure, when a tick is weighed. Filings hold far fewer, but a wrong tick costs most."""


class Accounts(NamedTuple):
    """Each weight is a chance times a likelihood. That of a slip is as if slips were as common as right figures."""

    chances: Floats
    fitting: Floats  # the weight of each candidate that fits
    misses: list[tuple[Miss, float]]  # with the chance of each, the likeliest to have slipped first
    slipped: float
    unrelated: float
    misread: float

    @property
    def fits(self) -> float:
        return float(self.fitting.sum())

    @property
    def agreeing(self) -> list[tuple[Attempt, float]]:
        """The misses that give what the first does."""
        first = self.misses[0][0].attempt
        room = first.claim.coarseness
        return [(miss.attempt, prior) for miss, prior in self.misses if abs(miss.attempt.value - first.value) < room]

    @property
    def chance_of_tables(self) -> float:
        return sum(prior for attempt, prior in self.agreeing if not attempt.facts[0].grid.is_prose)

    @property
    def leans_to_right(self) -> bool:
        likely = self.chances[:-1][self.fitting > 0].sum() >= _LEAST_FITTING_CHANCE
        return bool(likely) and self.fits >= self.slipped * SLIPS_FEARED

    @property
    def leans_to_slip(self) -> bool:
        likely = any(prior >= 0.2 for _, prior in self.misses) or self.slipped >= self.fits + self.unrelated
        return bool(self.misses) and likely and not self.leans_to_right


def accounts_of(link: Link, chances: Floats) -> Accounts:
    chances = link.without_copies(chances)
    none = float(chances[-1])
    failures = likeliest_failures(link, chances, _MOST_FAILURES, _LEAST_FAILING_CHANCE)
    misses = [(miss_of(attempt, link), prior) for attempt, prior in failures]
    misses.sort(key=lambda pair: -pair[1] * pair[0].if_slipped)
    akin = sum(prior * miss.if_akin for miss, prior in misses)
    return Accounts(
        chances,
        np.asarray(chances[:-1] * link.likelihoods),
        misses,
        sum(prior * miss.if_slipped for miss, prior in misses),
        (none + _MISREAD) * (chance(link.claim) + _AKIN * akin),
        sum(prior * miss.if_misread(none) for miss, prior in misses),
    )
