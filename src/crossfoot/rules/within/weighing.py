"""How much the figures speak for a sum, in bits: each bit halves the chance that they fit it by accident."""

from dataclasses import dataclass
from math import floor, inf, log2, log10
from typing import NamedTuple

from crossfoot.observations.model import Role
from crossfoot.rules.within.cues import Rank
from crossfoot.rules.within.lines import Frame, Line

Terms = tuple[tuple[int, Line], ...]  # signs and lines, in reading order

_FAILURE = 6.0  # what a lane that should add up, and does not, takes from the evidence
_COPIES = 8.0  # the most that the lanes give in which one figure only repeats another
_DWARFED = 64  # two figures that dwarf the rest may be alike for other reasons
_TYPOS_A_DECADE = 12  # about as many gaps between one power of ten and the next can come from one slip of the finger


class Outcome(NamedTuple):
    """A sum in one lane."""

    lane: int
    holds: bool
    bits: float  # where it fails: how near it comes, and how much the gap looks like a typing slip
    gap: float  # the parts less the total
    parts: int  # that are not nil
    typo: float | None  # the bits that come from the look of the gap; None where no one slip could leave it


@dataclass(frozen=True, slots=True, eq=False)
class Sum:
    total: Line
    terms: Terms
    outcomes: tuple[Outcome, ...]
    cost: float  # of supposing this sum
    support: float  # the evidence of the lanes that hold, less the cost
    score: float  # with the lanes that fail too
    flawless: bool  # no lane fails that should add up
    echoes: frozenset[int]  # lanes of totals that fail only by taking in another lane's gap

    @property
    def heads_its_parts(self) -> bool:
        return self.terms[0][1].index > self.total.index

    @property
    def members(self) -> frozenset[int]:
        return frozenset((self.total.index, *(line.index for _, line in self.terms)))


def weigh(frame: Frame, total: Line, terms: Terms, cost: float) -> Sum:
    unread = total.unread.union(*(line.unread for _, line in terms))
    outcomes = tuple(
        outcome
        for lane in frame.lanes
        if lane.index not in unread and lane.role is not Role.GROWTH and (outcome := _outcome(total, terms, lane.index))
    )
    # A column that repeats another says nothing new, and nor does one copy after another.
    held = {abs(total.values[outcome.lane]): outcome for outcome in outcomes if outcome.holds}.values()
    copied = sum(outcome.bits for outcome in held if outcome.parts < 2)
    if total.rank < Rank.TOTAL:
        copied = min(copied, _COPIES * (1 + total.rank) * (2 if len(terms) == 1 else 1))
    support = sum(outcome.bits for outcome in held if outcome.parts > 1) + copied - cost
    # One lane may hold a slip. More than one speaks against the sum.
    failed = [outcome for outcome in outcomes if not outcome.holds and frame.lanes[outcome.lane].adds_up]
    slip = max((outcome.bits for outcome in failed if outcome.typo is not None), default=0.0)
    echoes = _echoes(frame, total, failed) if len(failed) == 2 else frozenset()
    score = support + slip - _FAILURE * (len(failed) - len(echoes))
    return Sum(total, terms, outcomes, cost, support, score, not failed, echoes)


def _echoes(frame: Frame, total: Line, failed: list[Outcome]) -> frozenset[int]:
    """A spreadsheet carries a wrong cell into its total, which then shows that all the other lanes are right."""
    part, whole = sorted(failed, key=lambda outcome: frame.lanes[outcome.lane].rank)
    is_total = frame.lanes[whole.lane].rank is Rank.TOTAL > frame.lanes[part.lane].rank
    slack = 4 * total.halves[whole.lane]
    alike = abs(whole.gap - part.gap) < slack < abs(part.gap) / 8
    return frozenset([whole.lane] if is_total and alike and whole.parts > 1 else [])


def _outcome(total: Line, terms: Terms, lane: int) -> Outcome | None:
    fact = total.facts[lane]
    if fact is None or (fact.role is Role.GROWTH and not _is_rate(terms[0][1], lane)):
        return None
    stated = total.values[lane]
    slack = total.halves[lane] + sum([line.halves[lane] for _, line in terms])
    parts = [sign * line.values[lane] for sign, line in terms if line.values[lane]]
    if not parts:
        return None
    gap = sum(parts) - stated
    grain = min(total.grains[lane], *[line.grains[lane] for _, line in terms])
    size = _size(stated, parts, grain)
    # Where the rest cancel out, the total only repeats one part.
    count = 1 if stated in parts else len(parts)
    if abs(gap) < slack * 0.999:
        return Outcome(lane, True, max(0.0, log2(size / (3 * abs(gap) + grain))), gap, count, None)
    typo = typo_bits(abs(gap), slack, grain) if stated else None
    near = max(0.0, log2(size / abs(gap)) - 1)
    return Outcome(lane, False, near + (typo or 0.0), gap, len(parts), typo)


def _is_rate(line: Line, lane: int) -> bool:
    fact = line.facts[lane]
    return fact is not None and fact.unit.is_rate


def _size(stated: float, parts: list[float], grain: float) -> float:
    """How far from the total the parts might have come by chance. Figures much alike give a − b + c much alike."""
    sizes = sorted(map(abs, (stated, *parts)))
    if len(parts) > 2 and sizes[0] * 2 > sizes[-1]:
        return max(grain, sizes[-1] - sizes[0])
    return min(sizes[-1], max(grain, sizes[-3]) * _DWARFED) if len(sizes) > 2 else sizes[-1]


def typo_bits(gap: float, slack: float, grain: float) -> float | None:
    """A wrong digit leaves a gap such as 300, and two digits transposed leave nine times such a gap."""
    miss = inf
    for factor in (1, 9):
        place = factor * 10.0 ** floor(log10(gap / factor))
        miss = min(miss, abs(gap - round(gap / place) * place))
    if miss >= slack * 0.999:
        return None
    return max(0.0, log2(gap / (3 * miss + grain) / _TYPOS_A_DECADE))
