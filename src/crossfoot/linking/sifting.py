"""A quick test in floats that passes every candidate which fits at either sign, and few others.

Only those that pass are worked out in decimals, which is far slower.
"""

import numpy as np

from crossfoot.linking.candidates import Candidates
from crossfoot.linking.claim import Claim
from crossfoot.linking.index import LineIndex
from crossfoot.linking.recomputing import is_bound
from crossfoot.linking.runs import Flags
from crossfoot.linking.scales import possible_scales
from crossfoot.linking.ways import Form, Way
from crossfoot.observations.model import Fact
from crossfoot.records.interval import last_place

_ROUNDING = 0.6  # of a last place: a half, and some to spare
_HEDGE = 0.2  # of the figure


def may_fit(candidates: Candidates, index: LineIndex) -> Flags:
    printed = {claim: _as_printed(claim) for claim in {way.claim for way in candidates.ways}}
    size, step, rounding, hedged = np.array([printed[way.claim] for way in candidates.ways])[candidates.way].T
    a, b = np.abs(index.value[candidates.fact]), np.abs(index.value[candidates.other_fact])
    a_step, b_step = index.step[candidates.fact], index.step[candidates.other_fact]
    single, move = candidates.other_fact < 0, candidates.form == Form.MOVE
    with np.errstate(all="ignore"):
        ratio = a / b
        slack = ratio * (a_step / a + b_step / b)
        sign = np.sign(index.value[candidates.fact] * index.value[candidates.other_fact])
        # The second row is for a move as a rate of growth.
        results = np.abs([np.where(single, a, np.where(move, a - sign * b, ratio)), np.where(move, ratio - sign, 0)])
        widths = np.array([np.where(single, a_step, np.where(move, a_step + b_step, slack)), slack])
        decades = np.log10(results / size)
        room = widths / results + rounding / np.maximum(size, step) + _HEDGE * hedged
        near = np.abs(10 ** (decades - np.round(decades)) - 1) <= room
    # So far only the digits agree. A bound may hold at any distance, and so may the arithmetic of coarse cells.
    for row, at in np.argwhere(near & (hedged == 0) & (2 * widths < results)).tolist():
        way, cells = candidates.ways[candidates.way[at]], (candidates.fact[at], candidates.other_fact[at])
        near[row, at] = _is_in_scale(round(decades.item(row, at)), way, row == 1, *map(index.facts.__getitem__, cells))
    nil = ((results[0] <= widths[0]) | (move & (results[1] <= 0.05))) & (size <= step)
    return np.asarray(near.any(0) | nil | (candidates.form == Form.FORMULA))


def _as_printed(claim: Claim) -> tuple[float, float, float, bool]:
    """The figure's size, its last place that counts, how far from it a result may be, and whether it is hedged."""
    step, hedged = claim.coarseness, claim.figure.hedge is not None or is_bound(claim)
    # Zeros at the end give room only to a move that may be reversed, and to thousands.
    last = step if claim.earlier or step >= 1000 else float(last_place(claim.figure.number))
    return abs(float(claim.figure.number)), step, step if hedged else _ROUNDING * last, hedged


def _is_in_scale(decades: int, way: Way, as_growth: bool, fact: Fact, other: Fact) -> bool:
    """Whether the result may stand so many powers of ten above the printed number."""
    if way.form is Form.SHARE and (fact.unit.scale is None) != (other.unit.scale is None):
        return True
    if as_growth or way.form is Form.SHARE:
        return decades == way.claim.stated.scale.adjusted()
    scales = possible_scales(way.claim.figure, fact)
    return any(decades == (one.figure * fact.operand.scale / one.fact).adjusted() for one in scales)
