"""How ready to believe in a mistake, given how many others the filing shows.

Mistakes come together. A draft whose tables were updated has many stale figures, and an audited report has almost none,
so a miss of the same likely match is a conflict in the one and a doubt in the other.
"""

import numpy as np

from crossfoot.decision import thresholds
from crossfoot.matching.arrays import Flags, Floats, Ints, added, best_sharing, key_of
from crossfoot.matching.matcher import Matching


def proneness(matching: Matching, rows: Ints, gravity: Floats, is_ticked: Flags) -> Floats:
    """By list, how many times likelier a mistake is than where the filing shows no other.

    `rows` are the candidates that may fault each list, and `gravity` is their odds over those for a conflict.
    A sentence counts once, and so do all the sentences that miss one row, since one misreading may be behind them all.
    So does a pair of tables. None counts towards itself.
    """
    asked, printed, found = matching.asked, matching.printed, matching.candidates
    figure, later = found.figure[rows], found.later[rows]
    if asked.is_prose:
        place = asked.row[figure]
        cause = printed.row[later][best_sharing(place, gravity + 1)]
    else:
        tables = [asked.table[figure], printed.table[later]]
        place = cause = key_of(*(tables if matching.is_apart else np.sort(tables, 0)))
    cause = np.unique(cause, return_inverse=True)[1]
    is_wrong = added(cause, gravity >= 1) > 0
    others = np.maximum(is_wrong.sum() - is_wrong[cause] - thresholds.FALSE_ALARMS, 0)
    rate: Floats = others / (others + len(np.unique(place[is_ticked])) + thresholds.TAKEN_AS_RIGHT)
    return np.minimum(1 + rate / thresholds.USUAL_RATE, thresholds.MOST_LOWERED)
