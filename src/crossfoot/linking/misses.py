"""How likely a figure that misses its cells is to come from a slip, and how likely from an innocent cause."""

import math
from typing import NamedTuple

import numpy as np

from crossfoot.language.units import Kind
from crossfoot.linking.attempts import Attempt, chance
from crossfoot.linking.link import Link
from crossfoot.linking.recomputing import Method, is_bound
from crossfoot.linking.runs import Floats
from crossfoot.records.fit import Fit, fit
from crossfoot.records.slips import Slip, find_slip

_SHARE_OF_SLIPS = {
    Slip.DIGIT: 0.35,
    Slip.TRANSPOSED: 0.12,
    Slip.PERIOD: 0.05,
    Slip.DIRECTION: 0.12,
    Slip.UNIT: 0.08,
    Slip.DENOMINATOR: 0.002,
    Slip.POINT: 0.005,
    Slip.SIGN: 0.002,
}
_OTHER_SLIPS = 0.12


class Miss(NamedTuple):
    attempt: Attempt
    slip: Slip | None

    @property
    def if_slipped(self) -> float:
        """The likelihood of just this figure, if these are the facts meant and something slipped."""
        attempt, slip = self
        if attempt.fit is Fit.OFF_BY_ONE:
            return 0.3
        likelihood = _OTHER_SLIPS * (chance(attempt.claim) + self.if_akin)
        if slip:
            digits = len(attempt.sum.stated.number.as_tuple().digits)
            choices = {Slip.DIGIT: 9 * digits, Slip.TRANSPOSED: digits - 1}.get(slip, 1)
            likelihood += _SHARE_OF_SLIPS[slip] * self._exactness / choices
        return likelihood * (0.2 if attempt.claim.figure.hedge else 1)

    @property
    def if_akin(self) -> float:
        """The likelihood for a kindred measure, which is as likely to be 1% off as 10% or 0.1%."""
        step, printed = self.attempt.claim.coarseness, abs(float(self.attempt.claim.figure.number))
        gap, size = abs(abs(self.attempt.value) - printed), max(printed, step)
        return step / (2 * max(gap, step) * math.log(2 + size / step)) if step / 2 < gap < size else 0.0

    def if_misread(self, doubt: float) -> float:
        """The likelihood that we took the wrong period, sign or unit. `doubt` is the chance that no cell is meant."""
        attempt, slip = self
        if slip is Slip.PERIOD:
            return (0.001 + 0.1 * doubt) * self._exactness
        if slip in (Slip.DIRECTION, Slip.SIGN):
            direction = attempt.claim.direction
            plain = slip is Slip.DIRECTION and direction and direction.adjacent
            return (0.02 if attempt.sum.unsigned else 0.0004 if plain else 0.002) * self._exactness
        if slip in (Slip.UNIT, Slip.POINT):
            unit = attempt.claim.figure.unit
            plain = unit.scale is not None and unit.kind is not Kind.QUANTITY and not attempt.sum.assumed_unit
            return (0.0004 if plain else 0.02) * self._exactness
        return 0.0

    @property
    def _exactness(self) -> float:
        """Coarse cells allow many figures, each of which is then less likely."""
        attempt = self.attempt
        step = attempt.claim.coarseness / max(abs(float(attempt.claim.figure.number)), 1e-9)
        return step / (step + attempt.width / max(abs(attempt.value), 1e-12))


def miss_of(attempt: Attempt, link: Link) -> Miss:
    return Miss(attempt, None if is_bound(attempt.claim) else _slip(attempt, link))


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


def likeliest_failures(link: Link, chances: Floats, most: int, least: float) -> list[tuple[Attempt, float]]:
    """With the chance of each."""
    likely = np.argsort(-chances[:-1], kind="stable")[:most]
    failing = likely[(chances[likely] >= least) & (link.likelihoods[likely] == 0)].tolist()
    return [(found, float(chances[at])) for at in failing if (found := link.attempt(at)) and not found.fit.holds]
