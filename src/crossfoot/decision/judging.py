"""The one decision: from the chance that two figures are the same fact, and how their values meet, to a verdict."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from crossfoot.decision import thresholds
from crossfoot.decision.proneness import proneness
from crossfoot.decision.swaps import holding
from crossfoot.decision.weighing import Weights
from crossfoot.matching.arrays import Flags, Floats, Ints, added
from crossfoot.matching.differences import ASPECTS, leftovers
from crossfoot.matching.fits import Outcome
from crossfoot.matching.links import Link, link_of
from crossfoot.matching.matcher import Matching
from crossfoot.records.checks import Aspect, Verdict
from crossfoot.records.fit import Fit
from crossfoot.records.slips import Slip
from crossfoot.workers import give_back_memory

_VERDICTS = list(Verdict)


class Judgement(NamedTuple):
    """What one list of candidates says of a figure. Where it is unchecked, `link` is the nearest of them."""

    link: Link
    verdict: Verdict
    chance: float  # that the link is the same fact, before the figure's digits were read
    odds: float = 0.0  # that the figure is wrong
    slip: Slip | None = None
    meant: Link | None = None  # what the digits do fit, where they are another period's or another whole's
    differs: Aspect | None = None


def judge(matching: Matching | None) -> list[Judgement]:
    """A judgement for each list of the prose, and for each list of a cell that gives a verdict."""
    if matching is None or not len(matching.candidates):
        return []
    chances = matching.chances()
    give_back_memory()
    weights = Weights(matching, *chances)
    return list(_judgements(weights, proneness_of(weights)))


def proneness_of(weights: Weights) -> Floats:
    """By list, how much likelier the other mistakes make one. Only those count that would be conflicts alone."""
    is_right, odds = _is_borne_out(weights, 1.0), weights.odds_of(weights.fault)
    is_tied = is_right & (weights.chance[weights.best(weights.right)] >= thresholds.LIKELY)
    gravity = odds * ~is_right / _for_conflict(weights.matching, 1.0)
    return proneness(weights, gravity, is_tied)


def _for_conflict(matching: Matching, prone: Floats | float) -> Floats:
    """The least odds for a conflict. Of the reasons to lower them, only the strongest counts."""
    job, short = thresholds.JOBS[matching.job], thresholds.SHORT[matching.job] / len(matching.asked)
    return np.asarray(np.maximum(job.conflict / np.maximum(prone, short), job.doubt))


def verdicts(weights: Weights, prone: Floats) -> Ints:
    """For each list, the place of its verdict among `Verdict`."""
    matching, row, odds = weights.matching, weights.best(weights.fault), weights.odds_of(weights.fault)
    length = max(1, len(matching.asked) / thresholds.LONG[matching.job])
    is_in_doubt = odds * prone >= thresholds.JOBS[matching.job].doubt * length**2
    is_right = _is_borne_out(weights, prone)
    if matching.asked.is_prose:
        # A figure that prints what a doubted one of its sentence should may have changed places with it.
        is_holding = np.isin(matching.candidates.figure[row], holding(matching, row[is_in_doubt & ~is_right]))
        is_right &= ~is_holding | (weights.chance[weights.best(weights.right)] >= thresholds.SURE)
        is_right &= ~_fits_alone(weights, is_in_doubt & ~is_right)
    cases = {
        Verdict.AGREES: is_right,
        Verdict.CONFLICTS: odds >= _for_conflict(matching, prone),
        Verdict.DOUBTFUL: is_in_doubt | _is_slight(weights) | _is_another_rows(weights),
    }
    return np.select(list(cases.values()), list(map(_VERDICTS.index, cases)), _VERDICTS.index(Verdict.UNCHECKED))


def _is_borne_out(weights: Weights, prone: Floats | float) -> Flags:
    """By list, whether a figure may be ticked. Where the words point to another row, it takes more equal digits."""
    right, wrong, off_by_one, other = weights.totals
    row = weights.best(weights.right)
    fitting, rival = weights.chance[row], weights.chance[weights.best(weights.chance * (weights.right == 0))]
    is_outdone = (rival >= thresholds.RIVAL) & (fitting < thresholds.OUTDONE * rival)
    is_unlikely = (fitting < thresholds.UNLIKELY) & (weights.named_alike[row] < thresholds.LIKELY)
    is_vague = (weights.named_alike[row] < thresholds.UNNAMED) | weights.matching.fits.is_bound[row]
    is_against_words = is_outdone | (weights.differs[row] > 0) | (is_vague & (fitting < thresholds.LIKELY))
    needed = np.select(
        [is_against_words, is_unlikely, fitting >= thresholds.LIKELY],
        [thresholds.TICK_AGAINST_WORDS, thresholds.TICK_UNLIKELY, thresholds.TICK_LIKELY],
        thresholds.TICK,
    )
    is_meant = fitting >= thresholds.JOBS[weights.matching.job].chance_for_tick
    is_meant &= ~weights.is_out_of_order(row)
    borne_out: Flags = is_meant & (right >= needed * (other + off_by_one + thresholds.FEAR * prone * wrong))
    return borne_out


def _fits_alone(weights: Weights, is_doubted: Flags) -> Flags:
    """By list, whether a figure fits an unlikely candidate while all the rest of its series is doubted."""
    asked, row = weights.matching.asked, weights.best(weights.right)
    series = asked.line[weights.matching.candidates.figure[row]]
    is_alone = added(series, is_doubted)[series] >= np.maximum(2, asked.members.counts[series] - 1)
    alone: Flags = is_alone & (weights.chance[row] < thresholds.LIKELY)
    return alone


def _is_another_rows(weights: Weights) -> Flags:
    """By list, whether a figure has the digits of another row than the one that its words surely name."""
    fitting = weights.outcomes[:, : Outcome.OFF_BY_ONE].sum(1) * weights.is_overruled
    is_anothers: Flags = (added(weights.matching.list, fitting) >= thresholds.TICK) & (weights.totals.wrong > 0)
    return is_anothers


def _is_slight(weights: Weights) -> Flags:
    """By list, whether a figure of three digits or more is a likely match's but for one in the last place."""
    matching, totals, row = weights.matching, weights.totals, weights.best(weights.off_by_one)
    is_long = np.abs(matching.fits.stated[row]) >= 100 * matching.asked.step[matching.candidates.figure[row]]
    is_off = totals.off_by_one > thresholds.OFF_BY_ONE * (totals.right + totals.other)
    slight: Flags = is_off & is_long & (weights.chance[row] >= thresholds.LIKELY)
    return slight


def _judgements(weights: Weights, prone: Floats) -> Iterator[Judgement]:
    matching, found, is_slight = weights.matching, verdicts(weights, prone), _is_slight(weights)
    is_audited = matching.printed.is_audited[matching.candidates.later]
    rows = {
        # Of the candidates that bear a figure out about as well, the audited one is shown.
        Verdict.AGREES: weights.best(weights.right * np.where(is_audited, 4, 1)),
        Verdict.CONFLICTS: weights.best(weights.fault),
        Verdict.DOUBTFUL: np.where(is_slight, weights.best(weights.off_by_one), weights.best(weights.fault)),
        Verdict.UNCHECKED: weights.best(_nearness(weights)),
    }
    aspects = np.where(weights.differs, weights.differs, leftovers(matching))
    matching.forget_words()
    give_back_memory()
    for at in np.flatnonzero((found != _VERDICTS.index(Verdict.UNCHECKED)) | matching.asked.is_prose).tolist():
        verdict, odds = _VERDICTS[found[at]], float(weights.odds[at])
        row = rows[verdict][at]
        with suppress(ArithmeticError):
            link = _link(weights, row)
            _ = link.fit  # a candidate with no result, such as a compound rate from a loss, is none to show
            if verdict is Verdict.UNCHECKED:
                yield Judgement(link, verdict, float(weights.nearness[row]), odds, differs=ASPECTS[aspects[row]])
            else:
                yield _in_decimals(Judgement(link, verdict, float(weights.chance[row]), odds), weights, row)


def _nearness(weights: Weights) -> Floats:
    """A candidate is near if it fits or, failing that, if it is likely and of the figure's own period."""
    is_other_period = weights.differs == ASPECTS.index(Aspect.PERIOD)
    near: Floats = weights.nearness * np.where(is_other_period, 1e-3, 1) + weights.outcomes[:, Outcome.SAME]
    return near


def _link(weights: Weights, row: int) -> Link:
    """A candidate in the way that it fits or, where it does not, with whichever sign it may have that is nearer."""
    fits = weights.matching.fits
    if weights.right[row] > weights.wrong[row]:
        return link_of(weights.matching, row, Outcome(int(weights.outcomes[row, : Outcome.OFF_BY_ONE].argmax())))
    is_turned = fits.stated[row] * fits.value[row] < 0 and weights.may_turn(row)
    return link_of(weights.matching, row, Outcome.TURNED if is_turned else Outcome.SAME)


def _in_decimals(judgement: Judgement, weights: Weights, row: int) -> Judgement:
    """The floats only search. A bound holds however far it is passed, and the intervals have the last word."""
    found = judgement.link.fit
    if found.holds != (judgement.verdict is Verdict.AGREES):
        return judgement._replace(verdict=Verdict.UNCHECKED, odds=0.0)
    if found is not Fit.FAILS:
        return judgement._replace(verdict=found.verdict)
    slip = max(weights.slips, key=lambda slip: weights.slips[slip][row])
    meant = _link(weights, weights.misplaced[slip][1][row]) if slip in (Slip.PERIOD, Slip.DENOMINATOR) else None
    is_direction = slip is Slip.SIGN and judgement.link.is_move and weights.matching.asked.is_prose
    return judgement._replace(slip=Slip.DIRECTION if is_direction else slip, meant=meant)
