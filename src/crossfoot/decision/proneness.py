"""How ready to believe in a mistake, given how many others the filing shows.

Mistakes come together. A draft whose tables were updated has many stale figures, and an audited report has almost none,
so a miss of the same likely match is a conflict in the one and a doubt in the other. Misreadings come together too, so
the false alarms that a filing of its length usually has do not count, and figures that seem misplaced count against it.
"""

import numpy as np

from crossfoot.decision import thresholds
from crossfoot.decision.weighing import MISPLACED, Weights
from crossfoot.matching.arrays import Flags, Floats, Ints, added, best_sharing, key_of
from crossfoot.matching.matcher import Matching


def proneness(weights: Weights, gravity: Floats, is_tied: Flags) -> Floats:
    """By list, how many times likelier a mistake is than where the filing shows no other. None counts towards itself.

    `gravity` is each list's odds of a mistake over those for a conflict. Between sentences nothing is made likelier,
    since the further conflicts that this gave in unlabelled filings were nearly all false.
    """
    if weights.matching.printed.is_prose:
        return np.ones(len(gravity))
    rows = weights.best(weights.fault)
    place, cause = _places_and_causes(weights.matching, rows, gravity)
    misplaced = sum(weights.slips[slip][rows] for slip in MISPLACED if slip in weights.slips)
    is_misplaced = 2 * misplaced > sum(weight[rows] for weight in weights.slips.values())
    votes = np.sign(added(cause, (gravity >= 1) * np.where(is_misplaced, -1.0, 1.0)))
    tied = len(np.unique(place[is_tied]))
    others = np.maximum(votes.sum() - votes[cause].clip(0) - 1 - thresholds.FALSE_ALARMS * tied, 0)
    rate: Floats = others / (others + tied + thresholds.TAKEN_AS_RIGHT)
    return np.minimum(1 + rate / thresholds.USUAL_RATE, thresholds.MOST_LOWERED)


def _places_and_causes(matching: Matching, rows: Ints, gravity: Floats) -> tuple[Ints, Ints]:
    """Each list's sentence or pair of tables, and a number that is the same for the sentences that miss one row."""
    asked, printed, found = matching.asked, matching.printed, matching.candidates
    figure, later = found.figure[rows], found.later[rows]
    if asked.is_prose:
        place = asked.row[figure]
        cause = printed.row[later][best_sharing(place, gravity + 1)]
    else:
        tables = [asked.table[figure], printed.table[later]]
        place = cause = key_of(*(tables if matching.is_apart else np.sort(tables, 0)))
    return place, np.unique(cause, return_inverse=True)[1]
