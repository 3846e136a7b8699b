"""Find what a line of shares is a share of: which amounts, and which total."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from math import log2
from typing import NamedTuple

from crossfoot.facts.model import Role
from crossfoot.rules.within.lines import Frame, Line, Rank
from crossfoot.rules.within.quotients import Range, range_of

_ENOUGH = 5.0  # bits
_MOST_AMOUNTS = 8  # lanes that a lane of shares is tried against
_MOST_PROPOSED = 3


class Implied(NamedTuple):
    """The base that one share and its amount imply."""

    line: Line
    base: Range
    bits: float


@dataclass(frozen=True, slots=True, eq=False)
class Shares:
    shares: Line  # a lane
    amounts: Line  # a lane
    implied: tuple[Implied, ...]
    bases: dict[Line, Line]  # for each line whose share fits a total in the table, that total
    outside: tuple[Implied, ...]  # those of the rest that agree on one base, the most precise first
    support: float


def find_shares(frame: Frame) -> Iterator[Shares]:
    amounts = [lane for lane in frame.lanes if not lane.is_rate and lane.role is Role.LEVEL]
    for lane in frame.lanes:
        if lane.is_rate and lane.role in (Role.SHARE, Role.LEVEL):
            near = sorted(amounts, key=lambda other: abs(lane.index - 0.6 - other.index))[:_MOST_AMOUNTS]
            tries = []
            for rank, other in enumerate(near):
                tries.append(_against(frame, lane, other, (2.0 if rank else 0.0) + (lane.role is not Role.SHARE) * 8))
                if tries[-1].support > 8 * _ENOUGH and len(tries[-1].bases) * 2 > len(tries[-1].implied):
                    break
            best = max(tries, key=lambda found: found.support, default=None)
            if best and (best.support > 0 or lane.role is Role.SHARE):
                yield best if best.support > 0 else tries[0]


def _against(frame: Frame, shares: Line, amounts: Line, cost: float) -> Shares:
    implied = [_implied(line, shares.index, amounts.index) for line in frame.lines]
    usable = tuple(found for found in implied if found)
    totals = sorted(
        (abs(line.values[amounts.index]), line.index) for line in frame.lines if line.values[amounts.index]
    )
    proposed: dict[Line, None] = {}
    for found in usable:
        at = bisect_left(totals, (found.base.low - found.line.halves[amounts.index], 0))
        near = [frame.lines[index] for _, index in totals[at : at + _MOST_PROPOSED]] if found.bits > 3 else []
        proposed |= {line: None for line in near if line is not found.line and _fits(found, line, amounts)}
    bases, support = _assigned(usable, list(proposed), amounts, len(totals))
    rest = [found for found in usable if found.line not in bases and not _is_whole(found.line, shares.index)]
    outside, agreement = _agreeing(rest)
    return Shares(shares, amounts, usable, bases, outside, support + agreement - cost)


def _is_whole(line: Line, lane: int) -> bool:
    return abs(line.values[lane]) == 100


def _implied(line: Line, shares: int, amounts: int) -> Implied | None:
    share, amount = line.facts[shares], line.facts[amounts]
    if not share or not amount or share.nil or not amount.number or not share.unit.is_rate or line.is_marked:
        return None
    base = range_of(line, amounts).over(range_of(line, shares).scaled(0.01))
    # Round shares, such as 50%, fit by chance more often than their decimals suggest.
    roundness = log2(line.grains[shares] / (2 * line.halves[shares])) / 2 if share.number else 0.0
    return Implied(line, base, max(0.0, base.bits - roundness))


def _fits(found: Implied, total: Line, amounts: Line) -> bool:
    return found.base.meets(range_of(total, amounts.index))


def _assigned(
    implied: tuple[Implied, ...], proposed: list[Line], amounts: Line, choices: int
) -> tuple[dict[Line, Line], float]:
    """Greedily: the total that explains the most shares, then the one that explains the most of the rest."""
    bases: dict[Line, Line] = {}
    support = 0.0
    fitting = {total: [found for found in implied if _fits(found, total, amounts)] for total in proposed}
    while fitting:
        worth = {
            total: sum(found.bits for found in fits if found.line not in bases and found.line is not total)
            - (1 if total.rank is Rank.TOTAL else log2(choices) + 3 - total.rank)
            - log2(1 + len(bases))
            for total, fits in fitting.items()
        }
        total = max(worth, key=worth.__getitem__)
        if worth[total] < _ENOUGH - 3 * (total.rank is Rank.TOTAL):
            break
        support += worth[total]
        bases = {found.line: total for found in fitting.pop(total)} | bases
    return bases, support


def _agreeing(implied: list[Implied]) -> tuple[tuple[Implied, ...], float]:
    ordered = sorted(implied, key=lambda found: -found.bits)
    best: tuple[tuple[Implied, ...], float] = (), 0.0
    for anchor in ordered[:_MOST_PROPOSED]:
        group = tuple(found for found in ordered if found.base.meets(anchor.base))
        distinct = {found.base: found.bits for found in group if found.base != anchor.base}
        worth = sum(distinct.values()) - log2(len(ordered)) - 2
        if worth > max(best[1], _ENOUGH - 2) and len(group) * 2 > len(ordered):
            best = group, worth
    return best
