"""Decide what the candidates say of a figure: that it agrees, that it slipped, or that no table bears on it."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import NamedTuple

import numpy as np

from crossfoot.language.text import is_chinese
from crossfoot.linking import ranker
from crossfoot.linking.accounts import SLIPS_FEARED, Accounts, accounts_of
from crossfoot.linking.attempts import Attempt
from crossfoot.linking.failures import of_failure
from crossfoot.linking.link import Link, Ranked
from crossfoot.linking.recomputing import is_bound
from crossfoot.linking.runs import Floats
from crossfoot.linking.swaps import find_swaps
from crossfoot.records.checks import Basis, Verdict
from crossfoot.records.document import Place
from crossfoot.records.fit import Fit
from crossfoot.records.slips import Slip, significant_digits

# Odds. Those of a slip are against every innocent account, as if slips were as common as right figures.
_TICK = 8.0
_CONFLICT = 18.0
_DOUBT = 9.0
_OFF_BY_ONE = 20.0
_SWAP = 8.0
_UNTICK = 0.5  # of a swap

# English figures are short, so a slip in one can never be as sure, and would seldom be raised at Chinese odds. But
# English filings seldom hold a stale figure, so a miss with no slip of the hand is nearly always our own.
_ENGLISH_SLIP, _ENGLISH_STALE = 2.2, 0.15

_SURE, _CERTAIN = 0.9, 0.985  # of a link to the tables
_COARSEST = 50  # cells that leave a figure this many values vouch only for its first digits


class Judgement(NamedTuple):
    attempt: Attempt
    verdict: Verdict
    sureness: float
    slip: Slip | None = None
    certain: bool = False  # the labels leave no doubt of the link


def judge(links: Iterable[Ranked]) -> dict[Place, Judgement]:
    """For each figure that anything bears on."""
    judgements: dict[Place, Judgement] = {}
    for _, group in groupby(links, lambda ranked: ranked.link.passage):
        sentence = list(group)
        weighed = {link: found for link, _, chances in sentence if (found := _weigh(link, chances))}
        judgements |= {link.claim.stated.place: _in_its_list(link, weighed) for link in weighed}
        for swap in sorted(find_swaps(sentence), key=lambda swap: swap.odds):
            if swap.odds > _UNTICK:
                both = (_against(attempt, swap.odds * _CONFLICT / _SWAP, Slip.SWAP) for attempt in swap.attempts)
                judgements |= {judgement.attempt.claim.stated.place: judgement for judgement in both}
    return judgements


def _in_its_list(link: Link, weighed: Mapping[Link, Judgement]) -> Judgement:
    """A miss with no slip of the hand is as often another scope or basis, unless the rest of its list ties."""
    judgement, run = weighed[link], link.passage.run_of(link.figure)
    if judgement.verdict is not Verdict.CONFLICTS or judgement.slip not in (None, Slip.PERIOD) or judgement.certain:
        return judgement
    tied = any(found.verdict is Verdict.AGREES for other, found in weighed.items() if other.figure in run)
    return judgement if tied else judgement._replace(verdict=Verdict.DOUBTFUL)


def _weigh(link: Link, chances: Floats) -> Judgement | None:
    accounts = accounts_of(link, chances)
    if accounts.leans_to_right:
        odds = accounts.fits / (accounts.unrelated + SLIPS_FEARED * accounts.slipped)
        source = _most_authoritative(link, accounts.fitting)
        sure = odds >= _TICK and source.width <= _COARSEST * source.claim.coarseness
        return Judgement(source, Verdict.AGREES if sure else Verdict.UNCHECKED, odds / (1 + odds))
    if not accounts.leans_to_slip:
        return None
    attempt, slip = accounts.misses[0][0]
    if is_bound(attempt.claim) and not accounts.chance_of_tables:
        return None  # another sentence's figure may be a bound too
    return _against(attempt, _odds_of_slip(link, accounts), slip)._replace(certain=accounts.chance_of_tables > _CERTAIN)


def _odds_of_slip(link: Link, accounts: Accounts) -> float:
    attempt, slip = accounts.misses[0][0]
    if attempt.fit is Fit.OFF_BY_ONE:
        return accounts.slipped / (accounts.fits + accounts.unrelated + accounts.misread)
    odds = ranker.odds(ranker.shipped("slips"), of_failure(link, accounts))
    # The network takes the filings' real mistakes for innocent misses, so it is too unsure of the plainest.
    digits, scaled = significant_digits(link.figure.number), (link.figure.unit.scale or 1) > 1
    plain = slip is Slip.UNIT and scaled and not attempt.sum.assumed_unit and digits > 4
    plain &= sum(prior for _, prior in accounts.agreeing) > 0.2
    if is_chinese(link.passage.sentence.folded):
        plain |= accounts.chance_of_tables >= _SURE and slip is not Slip.PERIOD
        if _is_often_innocent(attempt, slip):
            return min(odds, _DOUBT)
    else:
        odds *= _ENGLISH_STALE if slip in (None, Slip.PERIOD) else _ENGLISH_SLIP
    return max(odds, _CONFLICT) if plain else odds


def _is_often_innocent(attempt: Attempt, slip: Slip | None) -> bool:
    """Like sentences about different things differ in one digit of a short figure, and an outflow grows either way."""
    number, is_copy = attempt.claim.figure.number, len(attempt.facts) == 1 and attempt.facts[0].grid.is_prose
    is_short = len(number.as_tuple().digits) < 2 or (is_copy and significant_digits(number) < 4)
    return is_short or (slip is Slip.DIRECTION and any(fact.number < 0 for fact in attempt.facts))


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
