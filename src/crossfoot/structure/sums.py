"""A line as the sum of others, and how much the figures of each lane speak for that."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from math import log2
from typing import NamedTuple

from crossfoot.observations.model import Fact, Role
from crossfoot.structure.evidence import typo_bits
from crossfoot.structure.labels import Rank
from crossfoot.structure.lines import Frame, Line
from crossfoot.structure.thresholds import COPIES, DWARFED, FAILED_SUM

Terms = tuple[tuple[int, Line], ...]  # signs and lines, in reading order


class Footing(NamedTuple):
    """A sum in one lane."""

    lane: int
    total: Fact
    holds: bool
    bits: float  # where it fails: how near it comes, and how much the gap looks like a typing slip
    gap: float  # the parts less the total
    slack: float  # the largest gap that rounding explains
    parts: int  # that are not nil
    typo: float | None  # the bits that come from the look of the gap; None where no one slip could leave it


@dataclass(frozen=True, eq=False)
class Sum:
    total: Line
    terms: Terms
    footings: tuple[Footing, ...]
    cost: float  # of supposing this sum
    support: float  # the evidence of the lanes that hold, less the cost
    score: float  # with the lanes that fail too
    held: int  # lanes that show the sum
    failed: int  # lanes that should add up and do not

    @property
    def heads_its_parts(self) -> bool:
        return self.terms[0][1].index > self.total.index

    @property
    def is_expected(self) -> bool:
        """Whether the labels or the indents say that the total is one."""
        return bool(self.total.rank) or (self.heads_its_parts and self.parts[0].is_part)

    @cached_property
    def parts(self) -> list[Line]:
        return [line for _, line in self.terms]

    @cached_property
    def members(self) -> frozenset[int]:
        return frozenset((self.total.index, *(line.index for line in self.parts)))

    @cached_property
    def holds_in(self) -> frozenset[int]:
        return frozenset(footing.lane for footing in self.footings if footing.holds)


def weigh(frame: Frame, total: Line, terms: Terms, cost: float) -> Sum:
    """Return a sum with the evidence for it. One lane may hold a slip, but more than one speaks against the sum."""
    unread = total.unread.union(*(line.unread for _, line in terms))
    lanes = (lane.index for lane in frame.lanes if lane.index not in unread and lane.role is not Role.GROWTH)
    footings = tuple(footing for lane in lanes if (footing := _foot(total, terms, lane)))
    # A column that repeats another says nothing new, and nor does one copy after another.
    distinct = {abs(total.values[footing.lane]): footing for footing in footings if footing.holds}.values()
    copied = sum(footing.bits for footing in distinct if footing.parts < 2 and frame.lanes[footing.lane].adds_up)
    if total.rank < Rank.TOTAL:
        copied = min(copied, COPIES * (1 + total.rank) * (2 if len(terms) == 1 else 1))
    support = sum(footing.bits for footing in distinct if footing.parts > 1) + copied - cost
    failed = [footing for footing in footings if not footing.holds and frame.lanes[footing.lane].adds_up]
    slip = max((footing.bits for footing in failed if footing.typo is not None), default=0.0)
    carried = len(failed) == 2 and _is_carried(frame, total, failed)
    held = sum(footing.holds and (footing.parts > 1 or len(terms) == 1) for footing in footings) + carried
    # A lane that comes near speaks less against the sum than one that is far out.
    against = sum(max(FAILED_SUM / 2, FAILED_SUM - (footing.typo is None) * footing.bits) for footing in failed)
    score = support + slip - against + FAILED_SUM * carried
    return Sum(total, terms, footings, cost, support, score, held, len(failed) - carried)


def best_of(sums: Iterable[Sum | None]) -> Sum | None:
    return max(filter(None, sums), key=lambda found: found.score, default=None)


def _is_carried(frame: Frame, total: Line, failed: list[Footing]) -> bool:
    """Tell whether one lane's gap was carried into the lane of totals, which then shows the others to be right."""
    part, whole = sorted(failed, key=lambda footing: frame.lanes[footing.lane].rank)
    is_total = frame.lanes[whole.lane].rank is Rank.TOTAL > frame.lanes[part.lane].rank and whole.parts > 1
    return is_total and abs(whole.gap - part.gap) < 4 * total.halves[whole.lane] < abs(part.gap) / 8


def _foot(total: Line, terms: Terms, lane: int) -> Footing | None:
    fact, stated = total.facts[lane], total.values[lane]
    if fact is None or (fact.role is Role.GROWTH and not terms[0][1].is_rate_in(lane)):
        return None
    parts = [sign * line.values[lane] for sign, line in terms if line.values[lane]]
    if not parts:
        return None
    gap, slack = sum(parts) - stated, total.halves[lane] + sum([line.halves[lane] for _, line in terms])
    grain = min(total.grains[lane], *[line.grains[lane] for _, line in terms])
    # How far from the total the parts might have come by chance. Figures much alike give a − b + c much alike.
    sizes = sorted(map(abs, (stated, *parts)))
    if len(parts) > 2 and sizes[0] * 2 > sizes[-1]:
        spread = max(grain, sizes[-1] - sizes[0])
    else:
        spread = min(sizes[-1], max(grain, sizes[-3]) * DWARFED) if len(parts) > 1 else sizes[-1]
    if abs(gap) < slack * 0.999:
        count = 1 if stated in parts else len(parts)  # where the rest cancel out, the total only repeats one part
        return Footing(lane, fact, True, max(0.0, log2(spread / (3 * abs(gap) + grain))), gap, slack, count, None)
    typo = typo_bits(abs(gap), slack, grain) if stated else None
    near = max(0.0, log2(spread / abs(gap)) - 1)
    return Footing(lane, fact, False, near + (typo or 0.0), gap, slack, len(parts), typo)
