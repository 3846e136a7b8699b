"""Decide what the candidates say of a figure: that it agrees, that it slipped, or that no table bears on it.

Each account has a chance before the digits are seen, which the ranker gives, and a likelihood of just these digits.
"""

import math
from typing import NamedTuple

import numpy as np

from crossfoot.checks import Basis, Verdict
from crossfoot.fit import Fit, fit
from crossfoot.linking.attempts import Attempt, chance, coarseness
from crossfoot.linking.link import Link
from crossfoot.linking.recomputing import Method, is_bound
from crossfoot.linking.words import Floats
from crossfoot.slips import Slip, find_slip

_MOST_FAILURES = 6
_LEAST_FAILING_CHANCE = 0.004
_LEAST_FITTING_CHANCE = 0.0005  # digits alone are never enough

# Odds. A conflict needs those of a slip against every innocent account, as if slips were as common as right figures.
_TICK = 3.0
_CONFLICT = 200.0
_DOUBT = 50.0
_OFF_BY_ONE = 30.0
_SLIPS_FEARED = 0.2  # far more than filings hold, since a wrong tick costs most
_MISREAD = 0.002  # the share of sure links whose cells or arithmetic we get wrong
_RELATED = 0.15  # the share of other figures that are close to the likeliest cell, such as the same item before a provision

_SHARE_OF_SLIPS = {
    Slip.DIGIT: 0.35,
    Slip.TRANSPOSED: 0.12,
    Slip.PERIOD: 0.08,
    Slip.DIRECTION: 0.12,
    Slip.UNIT: 0.08,
    Slip.DENOMINATOR: 0.002,
    Slip.POINT: 0.005,
    Slip.SIGN: 0.002,
    None: 0.12,
}


class Judgement(NamedTuple):
    attempt: Attempt
    verdict: Verdict
    sureness: float
    slip: Slip | None = None


class _Failure(NamedTuple):
    attempt: Attempt
    prior: float
    slip: Slip | None
    weight: float  # the prior, times the likelihood of this slip


def weigh(link: Link, chances: Floats) -> Judgement | None:
    """None where nothing bears on the figure. `chances` are for each candidate, and last for none."""
    fitting = chances[:-1] * link.likelihoods
    failures = _failures(link, chances)
    fits, slips = float(fitting.sum()), sum(failure.weight for failure in failures)
    unrelated = _unrelated(link, float(chances[-1]), failures)
    if chances[:-1][fitting > 0].sum() >= _LEAST_FITTING_CHANCE:
        odds = fits / (unrelated + _SLIPS_FEARED * slips)
        if odds >= _TICK:
            return Judgement(_most_authoritative(link, fitting), Verdict.AGREES, odds / (1 + odds))
    if not failures:
        return None
    worst, odds = max(failures, key=lambda failure: failure.weight), slips / (fits + unrelated)
    sureness = odds / (odds + _CONFLICT / 9)
    if worst.attempt.fit is Fit.OFF_BY_ONE:
        return Judgement(worst.attempt, Verdict.DOUBTFUL, sureness) if odds >= _OFF_BY_ONE else None
    if odds >= _CONFLICT:
        return Judgement(worst.attempt, Verdict.CONFLICTS, sureness, worst.slip)
    return Judgement(worst.attempt, Verdict.DOUBTFUL, sureness, worst.slip) if odds >= _DOUBT else Judgement(worst.attempt, Verdict.UNCHECKED, sureness, worst.slip)


def _failures(link: Link, chances: Floats) -> list[_Failure]:
    likely = np.argsort(-chances[:-1], kind="stable")[:_MOST_FAILURES]
    failures = []
    for at in likely[(chances[likely] >= _LEAST_FAILING_CHANCE) & (link.likelihoods[likely] == 0)].tolist():
        if (attempt := link.attempt(at)) and not attempt.fit.holds:
            slip = None if is_bound(attempt.claim) else _slip(attempt, link)
            failures.append(_Failure(attempt, chances[at], slip, float(chances[at]) * _likelihood(attempt, slip)))
    return failures


def _unrelated(link: Link, none: float, failures: list[_Failure]) -> float:
    """The weight of the figure's being something that no candidate is, though it may be akin to one."""
    akin = sum(failure.prior * _closeness(failure.attempt) for failure in failures)
    return (none + _MISREAD) * (chance(link.claim) + _RELATED * akin)


def _closeness(attempt: Attempt) -> float:
    """The likelihood of this figure for a kindred measure, which is as likely to be 1% off as 10% or 0.1%."""
    step, printed = coarseness(attempt.claim), abs(float(attempt.claim.figure.number))
    gap, size = abs(abs(attempt.value) - printed), max(printed, step)
    if gap < step + attempt.width and attempt.fit is Fit.FAILS:
        return 0.2 if attempt.sum.unsigned else 0.02  # the other sign
    return step / (2 * max(gap, step) * math.log(2 + size / step)) if gap < size else 0.0


def _likelihood(attempt: Attempt, slip: Slip | None) -> float:
    """Of just this figure, if these are the facts meant and something slipped."""
    digits, step = len(attempt.sum.stated.number.as_tuple().digits), coarseness(attempt.claim)
    exactness = step / (step + attempt.width)
    if attempt.fit is Fit.OFF_BY_ONE:
        return 0.3
    choices = {Slip.DIGIT: 9 * digits, Slip.TRANSPOSED: digits - 1}.get(slip, 1) if slip else math.inf
    anyhow = _SHARE_OF_SLIPS[None] * (chance(attempt.claim) + _closeness(attempt))
    return (anyhow + _SHARE_OF_SLIPS[slip] * exactness / choices) * (0.2 if attempt.claim.figure.hedge else 1)


def _most_authoritative(link: Link, fitting: Floats) -> Attempt:
    likely = np.flatnonzero(fitting >= fitting.max() / 4)
    found = [attempt for at in likely[np.argsort(-fitting[likely])].tolist() if (attempt := link.attempt(at))]
    return min(found, key=lambda a: (max(list(Basis).index(fact.grid.basis) for fact in a.facts), a.fit))


def _slip(attempt: Attempt, link: Link) -> Slip | None:
    stated, claim = attempt.sum.stated, attempt.claim
    slip = find_slip(stated, attempt.sum.expression)
    if slip is Slip.SIGN and claim.earlier and claim.sign and stated.number > 0:
        return Slip.DIRECTION
    if slip not in (Slip.SIGN, Slip.UNIT) and _is_another_periods(attempt):
        return Slip.PERIOD
    if slip is None and attempt.sum.method is Method.SHARE and _is_of_another_whole(attempt, link):
        return Slip.DENOMINATOR
    return slip


def _is_another_periods(attempt: Attempt) -> bool:
    if attempt.sum.method not in (Method.STATED, Method.PRINTED):
        return False
    others = (fact for fact in attempt.lines[0].facts if fact is not attempt.facts[0])
    return any(fit(attempt.sum.stated, fact.operand).holds for fact in others)


def _is_of_another_whole(attempt: Attempt, link: Link) -> bool:
    fitting = (link.attempt(at) for at in np.flatnonzero(link.likelihoods).tolist())
    return any(other and other.facts[0] is attempt.facts[0] for other in fitting)
