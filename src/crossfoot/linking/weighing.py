"""Decide what the candidates say of a figure: that it agrees, that it slipped, or that no table bears on it.

Each account has a chance before the digits are seen, which the ranker gives, and a likelihood of just these digits.
"""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

import numpy as np

from crossfoot.checks import Basis, Verdict
from crossfoot.document import Place
from crossfoot.fit import Fit
from crossfoot.linking.attempts import Attempt, chance
from crossfoot.linking.link import Link, Ranked
from crossfoot.linking.misses import likeliest_failures, miss_of
from crossfoot.linking.swaps import find_swaps
from crossfoot.linking.words import Floats
from crossfoot.slips import Slip

_MOST_FAILURES = 6
_LEAST_FAILING_CHANCE = 0.004
_LEAST_FITTING_CHANCE = 0.0005  # digits alone are never enough

# Odds. Those of a slip are against every innocent account, as if slips were as common as right figures.
_TICK = 3.0
_CONFLICT = 25.0
_DOUBT = 12.0
_OFF_BY_ONE = 20.0
_SWAP = 12.0
_SLIPS_FEARED = 0.5  # far more than filings hold, since a wrong tick costs most
_MISREAD = 0.002  # the share of sure links whose cells or arithmetic we get wrong
_AKIN = 0.15  # of the figures that no candidate is, those close to one, such as the same item before a provision


class Judgement(NamedTuple):
    attempt: Attempt
    verdict: Verdict
    sureness: float
    slip: Slip | None = None


def judge(links: Iterable[Ranked]) -> dict[Place, Judgement]:
    """For each figure that anything bears on."""
    judgements: dict[Place, Judgement] = {}
    for _, group in groupby(links, lambda ranked: ranked.link.passage):
        sentence = list(group)
        judgements |= {link.claim.stated.place: found for link, _, odds in sentence if (found := _weigh(link, odds))}
        for swap in sorted(find_swaps(sentence), key=lambda swap: swap.odds):
            if swap.odds > 0.5:
                both = (_against(attempt, swap.odds * _CONFLICT / _SWAP, Slip.SWAP) for attempt in swap.attempts)
                judgements |= {judgement.attempt.claim.stated.place: judgement for judgement in both}
    return judgements


def _weigh(link: Link, chances: Floats) -> Judgement | None:
    chances = link.without_copies(chances)
    fitting, none = chances[:-1] * link.likelihoods, float(chances[-1])
    failures = likeliest_failures(link, chances, _MOST_FAILURES, _LEAST_FAILING_CHANCE)
    misses = [(miss_of(attempt, link), prior) for attempt, prior in failures]
    slips = [prior * miss.if_slipped for miss, prior in misses]
    akin = sum(prior * miss.if_akin for miss, prior in misses)
    fits, unrelated = float(fitting.sum()), (none + _MISREAD) * (chance(link.claim) + _AKIN * akin)
    if chances[:-1][fitting > 0].sum() >= _LEAST_FITTING_CHANCE and fits >= sum(slips) * _SLIPS_FEARED:
        odds = fits / (unrelated + _SLIPS_FEARED * sum(slips))
        verdict = Verdict.AGREES if odds >= _TICK else Verdict.UNCHECKED
        return Judgement(_most_authoritative(link, fitting), verdict, odds / (1 + odds))
    if not misses or (misses[0][1] < 0.2 and sum(slips) < fits + unrelated):
        return None
    misread = sum(prior * miss.if_misread(none) for miss, prior in misses)
    attempt, slip = misses[int(np.argmax(slips))][0]
    return _against(attempt, sum(slips) / (fits + unrelated + misread), slip)


def _against(attempt: Attempt, odds: float, slip: Slip | None) -> Judgement:
    sureness = odds / (odds + _CONFLICT / 4)
    if attempt.fit is Fit.OFF_BY_ONE:
        return Judgement(attempt, Verdict.DOUBTFUL if odds >= _OFF_BY_ONE else Verdict.UNCHECKED, sureness)
    verdict = Verdict.CONFLICTS if odds >= _CONFLICT else Verdict.DOUBTFUL if odds >= _DOUBT else Verdict.UNCHECKED
    return Judgement(attempt, verdict, sureness, slip)


def _most_authoritative(link: Link, fitting: Floats) -> Attempt:
    likely = np.flatnonzero(fitting >= fitting.max() / 4)
    found = [attempt for at in likely[np.argsort(-fitting[likely])].tolist() if (attempt := link.attempt(at))]
    return min(found, key=lambda a: (max(list(Basis).index(fact.grid.basis) for fact in a.facts), a.fit))
