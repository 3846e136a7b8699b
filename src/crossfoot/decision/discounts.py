"""The innocent reasons for which a figure may miss a candidate that the matcher is sure of."""

import numpy as np

from crossfoot.decision import thresholds
from crossfoot.language.vocabulary import says
from crossfoot.matching.arrays import Flags, Floats, Ints, best_sharing, key_of
from crossfoot.matching.differences import ASPECTS
from crossfoot.matching.fits import Outcome
from crossfoot.matching.matcher import Matching
from crossfoot.matching.other_periods import of_either_interim
from crossfoot.matching.wording import REACHES
from crossfoot.records.checks import Aspect

_LAST_WORDS = REACHES.index(-3)


def discounts(matching: Matching, differs: Ints, fitting: Ints, is_taken: Flags) -> Floats:
    """From 0 to 1, how far each candidate may fault its figure. One that is shown to differ in any aspect may not.

    `fitting` is the candidate of the same line, in another period, that the figure does fit, or -1.
    """
    if not matching.asked.is_prose:
        return np.asarray(differs == 0, float)
    is_open = (fitting >= 0) & (differs[fitting] == 0) & ~is_taken[fitting]
    reasons = [
        (is_open & _may_be_meant(matching, fitting), thresholds.OPEN_PERIOD),
        (_is_another_rate_of_the_row(matching, differs), thresholds.OTHER_RATE),
        (_is_of_a_transfer(matching), thresholds.TRANSFER),
        (_is_a_contrast(matching), thresholds.CONTRAST),
    ]
    return np.asarray(np.prod([np.where(holds, discount, 1) for holds, discount in reasons], 0) * (differs == 0))


def _may_be_meant(matching: Matching, other: Ints) -> Flags:
    """Whether the periods of another candidate are a reading of the figure's times, as a quarter is of a year's."""
    found, fits, periods = matching.candidates, matching.expected.fits, matching.printed.period
    period, earlier = periods[found.later], found.earlier
    is_other_base = fits("named", found.figure, periods[earlier[other]]) & (earlier[other] != earlier)
    is_read = fits("nearest", found.figure, period[other], 1) | of_either_interim(matching)
    names_a_quarter = [[one.months for one in claim.timing.named] == [3] for claim in matching.expected.claims]
    is_read |= (period[other] >> 4 == period >> 4) & ~np.array(names_a_quarter)[found.figure]
    return np.where(period[other] == period, is_other_base, is_read)


def _is_another_rate_of_the_row(matching: Matching, differs: Ints) -> Flags:
    """Whether a growth is one that its row prints for the same period, on a basis that the sentence leaves unsaid."""
    printed, found, fits = matching.printed, matching.candidates, matching.fits
    is_rate = fits.is_move & matching.asked.is_rate[found.figure]
    is_apart = is_rate & (differs == ASPECTS.index(Aspect.BASIS))
    keys = key_of(found.figure, printed.row[found.later], printed.period[found.later])
    is_other: Flags = is_rate & (best_sharing(keys, fits.ratios[:, Outcome.SAME] * is_apart) >= 0)
    return is_other


def _is_a_contrast(matching: Matching) -> Flags:
    """Whether two figures follow the same words in neighbouring sentences. Writers put like things side by side."""
    asked, printed, found = matching.asked, matching.printed, matching.candidates
    if not printed.is_prose:
        return np.zeros(len(found), bool)
    is_next = np.abs(asked.block[found.figure] - printed.block[found.later]) <= 1
    is_next &= asked.section[found.figure] == printed.section[found.later]
    is_alike = asked.wording[found.figure, _LAST_WORDS] == printed.wording[found.later, _LAST_WORDS]
    contrast: Flags = is_next & is_alike & (found.earlier < 0) & (found.later_whole < 0)
    return contrast


def _is_of_a_transfer(matching: Matching) -> Flags:
    """Whether a sentence tells of shares changing hands, and no header says as of when the table lists them."""
    tells = np.array([says("aspects.transfer", one.passage.sentence.folded) for one in matching.expected.claims])
    is_open: Flags = tells[matching.candidates.figure] & ~matching.printed.is_dated[matching.candidates.later]
    return is_open
