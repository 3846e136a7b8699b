"""Two figures of one sentence that stand in each other's places."""

import numpy as np

from crossfoot.decision import thresholds
from crossfoot.matching.arrays import Flags, Floats, Ints, added
from crossfoot.matching.fits import Outcome
from crossfoot.matching.matcher import Matching

_STEPS = (*range(-thresholds.SWAP_REACH, 0), *range(1, thresholds.SWAP_REACH + 1))


def swapped(matching: Matching, same: Floats, outcomes: Floats) -> Floats:
    """For each candidate, how well a swap explains the digits: its value stands beside its figure, and the reverse.

    `same` is each candidate's chance, and `outcomes` is how well it explains its figure as that is printed.
    """
    figure, fits, count = matching.candidates.figure, matching.fits, len(matching.asked)
    missing = np.flatnonzero((same > thresholds.REMOTE) & ~fits.ratios[:, : Outcome.RESCALED].any(1))
    meeting = {step: _met_by_another(matching, missing, step) for step in _STEPS}
    as_printed = added(figure, outcomes.sum(1) * fits.accident, count) + thresholds.REMOTE
    ratio = np.zeros(len(figure))
    for step, rows in meeting.items():
        exchanged = added(figure[meeting[-step]], same[meeting[-step]], count)
        # One misreading of the sentence would mislead us about both figures, so the other counts only by its root.
        partner = np.sqrt(exchanged / as_printed)[figure[rows] + step]
        ratio[rows] = np.maximum(ratio[rows], partner / fits.accident[rows] / fits.width[rows])
    return ratio


def holding(matching: Matching, rows: Ints) -> Ints:
    """The figures that print the value of one of some candidates, in the same sentence as that candidate's figure."""
    figure = matching.candidates.figure
    return np.concatenate([figure[_met_by_another(matching, rows, step)] + step for step in _STEPS])


def is_held(matching: Matching, rows: Ints) -> Flags:
    """Whether another figure of its own figure's sentence prints the value of each of some candidates."""
    return np.isin(rows, np.concatenate([_met_by_another(matching, rows, step) for step in _STEPS]))


def _met_by_another(matching: Matching, rows: Ints, step: int) -> Ints:
    """Those of some candidates whose value is that of the figure so many places along their own figure's sentence."""
    asked, fits, own = matching.asked, matching.fits, matching.candidates.figure[rows]
    other = (own + step) % len(asked)
    gap = np.abs(np.abs(asked.value[other]) - np.abs(fits.value[rows]))
    is_beside = (other == own + step) & (asked.row[other] == asked.row[own])
    met: Ints = rows[is_beside & (gap < fits.half[rows] + asked.half[other])]
    return met
