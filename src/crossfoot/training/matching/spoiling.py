"""Drafts of a filing with mistakes in them, so that the matcher learns to do without a figure's neighbours."""

from collections.abc import Iterator

import numpy as np

from crossfoot.matching.arrays import Floats, key_of
from crossfoot.matching.fits import Fits, Printed
from crossfoot.matching.index import ROLES, Index
from crossfoot.matching.matcher import Matching
from crossfoot.observations.model import Role

_DRAFTS, _PARTS = 3, 4  # each draft has another part of the sentences and columns stale
_STALE_ALONE, _SWAPPED = 0.03, 0.14  # of the figures
_LEAST_DRIFT, _MOST_DRIFT = 0.03, 0.3


def spoiled_drafts(matching: Matching, rng: np.random.Generator) -> Iterator[Fits]:
    """How the figures of each draft fit the candidates."""
    asked, figures = matching.asked, Printed(matching.asked)
    right, columns = figures.value, np.unique(key_of(asked.table, asked.period >> 4), return_inverse=True)[1]
    group = asked.row if asked.is_prose else columns
    part = rng.integers(_PARTS, size=len(asked))[group]
    # A share or a growth is often still right where all the amounts beside it are stale.
    may_drift = ~asked.is_rate | (asked.role == ROLES.index(Role.LEVEL))
    for draft in range(_DRAFTS):
        alone = np.where(rng.random(len(asked)) < _STALE_ALONE, _drifts(len(asked), rng), 1)
        factor = np.where((part == draft) & may_drift, _drifts(len(asked), rng)[group], alone)
        figures.value = _swapped(asked, right + np.rint(right * (factor - 1) / asked.step) * asked.step, rng)
        yield Fits(asked, matching.printed, matching.candidates, figures)


def _drifts(count: int, rng: np.random.Generator) -> Floats:
    drifts: Floats = 1 + rng.choice([-1, 1], count) * rng.uniform(_LEAST_DRIFT, _MOST_DRIFT, count)
    return drifts


def _swapped(asked: Index, values: Floats, rng: np.random.Generator) -> Floats:
    """The values, with a few pairs of one sentence or row in each other's places."""
    first = np.flatnonzero(rng.random(len(asked)) < _SWAPPED)
    second = np.minimum(first + rng.choice([1, 1, 1, 2, 2, 3, 4], len(first)), len(asked) - 1)
    is_alike = (asked.row[first] == asked.row[second]) & (asked.step[first] == asked.step[second])
    is_alike &= ~np.isin(second, first)
    first, second = first[is_alike], second[is_alike]
    values[first], values[second] = values[second], values[first]
    return values
