"""Choose among the attempts at one figure, and decide how much the best of them is worth."""

import math
from typing import NamedTuple

from crossfoot.checks import Basis, Verdict
from crossfoot.expression import Operand
from crossfoot.fit import Fit, fit
from crossfoot.linking.attempts import Attempt
from crossfoot.linking.linker import Link
from crossfoot.linking.recomputing import Method, is_bound
from crossfoot.slips import Slip, find_slip

# All in log-odds to base 10.
_TICK = 0.6
_CONFLICT = 1.75
_DOUBT = 1.2
_OFF_BY_ONE_DOUBT = 1.0
_MOST_FROM_A_FIT = 3.2
_MOST_FROM_A_SLIP = 1.9


class Judgement(NamedTuple):
    attempt: Attempt
    verdict: Verdict
    slip: Slip | None = None


def _odds(attempt: Attempt) -> float:
    sureness = min(max(attempt.sureness, 1e-9), 1 - 1e-6)
    return math.log10(sureness / (1 - sureness))


def support(attempt: Attempt) -> float:
    """For a fit: the odds of the link, and of so many digits meeting by chance. Digits alone are never enough."""
    return _odds(attempt) + min(_MOST_FROM_A_FIT, attempt.digits + 0.6 * (attempt.digits > 0))


def weigh(link: Link) -> Judgement | None:
    """None where nothing bears on the figure."""
    attempts = link.attempts
    fits = [attempt for attempt in attempts if attempt.fit.holds and support(attempt) >= _TICK]
    failures = [a for a in attempts if not a.fit.holds and a.sureness > 0.1 and not (a.claim.guessed and link.claims)]
    against = max((_against(attempt, link) for attempt in failures), key=lambda found: found[0], default=None)
    if fits and not (against and _outweighs(against[0], against[1].attempt, max(fits, key=support))):
        return Judgement(_most_authoritative(fits), Verdict.AGREES)
    if not against:
        return None
    weight, judgement = against
    if judgement.attempt.fit is Fit.OFF_BY_ONE:
        return judgement._replace(verdict=Verdict.DOUBTFUL, slip=None) if weight >= _OFF_BY_ONE_DOUBT else None
    if weight >= _CONFLICT and not fits and not any(fact.grid.table.uncertain for fact in judgement.attempt.facts):
        return judgement
    return judgement._replace(verdict=Verdict.DOUBTFUL) if weight >= _DOUBT else None


def _outweighs(weight: float, failure: Attempt, best_fit: Attempt) -> bool:
    """A mistyped short figure may fit some other row, so a tick needs a link about as good as the one that fails."""
    return failure.sureness > 2 * best_fit.sureness and weight + 1.2 > support(best_fit) + _odds(best_fit) / 2


def _most_authoritative(fits: list[Attempt]) -> Attempt:
    best = max(attempt.sureness for attempt in fits)
    return min(
        (attempt for attempt in fits if attempt.sureness >= best / 2),
        key=lambda a: (
            a.sum.method is Method.PRINTED,
            max(list(Basis).index(f.grid.basis) for f in a.facts),
            a.fit,
            -a.sureness,
        ),
    )


def _against(attempt: Attempt, link: Link) -> tuple[float, Judgement]:
    """A failure weighs as its link does, and more where the printed figure is the right one with a usual slip in it."""
    slip = None if is_bound(attempt.claim) else _slip(attempt, link)
    weight = _odds(attempt) + _slip_weight(attempt, slip) - 0.5 * (attempt.claim.figure.hedge is not None)
    return weight, Judgement(attempt, Verdict.CONFLICTS, slip)


def _slip_weight(attempt: Attempt, slip: Slip | None) -> float:
    printed = len(attempt.sum.stated.number.as_tuple().digits)
    if attempt.fit is Fit.OFF_BY_ONE:
        return min(_MOST_FROM_A_SLIP, max(0.0, attempt.digits - 2))
    if slip in (Slip.DIGIT, Slip.TRANSPOSED, Slip.POINT):
        return min(_MOST_FROM_A_SLIP, 0.55 * (printed - 1))
    if slip is Slip.SIGN or (slip and attempt.sum.unsigned and slip is Slip.DIRECTION):
        return 0.0 if attempt.sum.unsigned else min(1.0, attempt.digits / 2)
    return min(_MOST_FROM_A_SLIP, 0.2 + 0.6 * attempt.digits) if slip else 0.0


def _slip(attempt: Attempt, link: Link) -> Slip | None:
    stated, claim = attempt.sum.stated, attempt.claim
    slip = find_slip(stated, attempt.sum.expression)
    if slip is Slip.SIGN and claim.earlier and claim.sign and stated.number > 0:
        return Slip.DIRECTION
    if slip is None and _is_another_periods(attempt, stated):
        return Slip.PERIOD
    if slip is None and attempt.sum.method is Method.SHARE and _is_of_another_whole(attempt, link):
        return Slip.DENOMINATOR
    return slip


def _is_another_periods(attempt: Attempt, stated: Operand) -> bool:
    if attempt.sum.method not in (Method.STATED, Method.PRINTED):
        return False
    return any(fit(stated, fact.operand).holds for fact in attempt.lines[0].facts if fact is not attempt.facts[0])


def _is_of_another_whole(attempt: Attempt, link: Link) -> bool:
    return any(other.fit.holds and other.facts[0] is attempt.facts[0] and other.digits > 2 for other in link.attempts)
