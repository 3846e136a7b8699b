"""Find what a line of shares is a share of: which amounts, and which total."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import log2
from typing import NamedTuple

from crossfoot.observations.model import Fact, Role
from crossfoot.rules.within.cues import Rank
from crossfoot.rules.within.lines import Frame, Line
from crossfoot.rules.within.quotients import Range, range_of

_ENOUGH = 5.0  # bits
_MOST_AMOUNTS = 8  # lanes that a lane of shares is tried against
_MOST_PROPOSED = 3


class Implied(NamedTuple):
    """The base that one share and its amount imply."""

    line: Line
    share: Fact
    amount: Fact
    base: Range
    bits: float


Peers = tuple[Implied, ...]  # shares that agree on one base, the most precise first


@dataclass(frozen=True, slots=True, eq=False)
class Shares:
    shares: Line  # a lane
    amounts: Line  # a lane
    implied: tuple[Implied, ...]
    bases: dict[Line, Line]  # for each line whose share fits a total in the table, that total
    peers: dict[Line, Peers]  # for each of the rest, those round it that agree on a base outside the table
    support: float

    def fits(self, line: Line) -> bool:
        return line in self.bases or any(peer.line is line for peer in self.peers.get(line, ()))

    def is_like(self, other: "Shares") -> bool:
        """The same shares, for another period."""
        named_alike = (self.shares.name, self.amounts.name) == (other.shares.name, other.amounts.name)
        return named_alike and self.amounts is not other.amounts


def find_shares(frame: Frame) -> Iterator[Shares]:
    amounts = [lane for lane in frame.lanes if not lane.is_rate and lane.role in (Role.LEVEL, Role.CHANGE)]
    for lane in frame.lanes:
        if lane.is_rate and lane.role in (Role.SHARE, Role.LEVEL):
            near = sorted(amounts, key=lambda other: abs(lane.index - 0.6 - other.index))[:_MOST_AMOUNTS]
            tries = []
            for rank, other in enumerate(near):
                tries.append(_against(frame, lane, other, (2.0 if rank else 0.0) + (lane.role is not Role.SHARE) * 8))
                if tries[-1].support > 4 * _ENOUGH and len(tries[-1].bases) * 2 > len(tries[-1].implied):
                    break
            best = max(tries, key=lambda found: found.support, default=None)
            if best and (best.support > 0 or lane.role is Role.SHARE):
                yield best if best.support > 0 else tries[0]


def _against(frame: Frame, shares: Line, amounts: Line, cost: float) -> Shares:
    implied = tuple(filter(None, (_implied(line, shares.index, amounts.index) for line in frame.lines)))
    totals = sorted((abs(line.values[amounts.index]), line.index) for line in frame.lines if line.values[amounts.index])
    proposed = {found.line: None for found in implied if is_whole(found)}
    for found in implied:
        at = bisect_left(totals, (found.base.low - found.line.halves[amounts.index], 0))
        near = [frame.lines[index] for _, index in totals[at : at + _MOST_PROPOSED]] if found.bits > 3 else []
        proposed |= {line: None for line in near if line is not found.line and _fits(found, line, amounts)}
    bases, support = _assigned(implied, list(proposed), amounts, len(totals))
    peers, agreement = _outside([found for found in implied if found.line not in bases and not is_whole(found)])
    return Shares(shares, amounts, implied, bases, peers, support + agreement - cost)


def is_whole(found: Implied) -> bool:
    return abs(found.share.number) == 100


def _implied(line: Line, shares: int, amounts: int) -> Implied | None:
    share, amount = line.facts[shares], line.facts[amounts]
    if not share or not amount or share.nil or not amount.number or not share.unit.is_rate or line.is_marked:
        return None
    base = range_of(line, amounts).over(range_of(line, shares).scaled(0.01))
    # Round shares, such as 50%, fit by chance more often than their decimals suggest.
    roundness = log2(line.grains[shares] / (2 * line.halves[shares])) / 2 if share.number else 0.0
    return Implied(line, share, amount, base, max(0.0, base.bits - roundness))


def _fits(found: Implied, total: Line, amounts: Line) -> bool:
    return found.base.meets(range_of(total, amounts.index))


def _assigned(
    implied: tuple[Implied, ...], proposed: list[Line], amounts: Line, choices: int
) -> tuple[dict[Line, Line], float]:
    """Greedily: the total that explains the most shares, then the one that explains the most of the rest."""
    bases: dict[Line, Line] = {}
    support = 0.0
    fitting = {total: [found for found in implied if _fits(found, total, amounts)] for total in proposed}
    wholes = [found.line for found in implied if is_whole(found)]
    evident = {total for total in proposed if total.rank is Rank.TOTAL or (total in wholes and len(wholes) < 4)}
    while fitting:
        worth = {
            total: sum(found.bits for found in fits if found.line not in bases and not is_whole(found))
            - (1 if total in evident else log2(choices) + 3 - total.rank)
            - log2(1 + len(bases))
            for total, fits in fitting.items()
        }
        total = max(worth, key=lambda line: (worth[line], line.rank))
        if worth[total] < _ENOUGH - 3 * (total in evident):
            break
        support += worth[total]
        bases = {found.line: total for found in fitting.pop(total)} | bases
    return bases, support


def _outside(implied: Sequence[Implied]) -> tuple[dict[Line, Peers], float]:
    """One base for the whole lane, or else one for each of its sections, as where the years stand one below another."""
    peers: dict[Line, Peers] = {}
    support = 0.0
    for section in _sections(implied):
        group, worth = _agreeing(section)
        peers |= {found.line: group for found in section if group}
        support += worth
    if len({found.amount.period for found in implied}) == 1:
        group, worth = _agreeing(implied)
        agreeing = {found.line for found in group}
        if group and all(peer.line in agreeing for others in peers.values() for peer in others[:1]):
            return {found.line: group for found in implied}, worth
    return peers, support


def _sections(implied: Sequence[Implied]) -> list[list[Implied]]:
    sections: list[list[Implied]] = []
    for found in implied:
        last = sections[-1][-1] if sections else None
        closed = last is not None and last.line.rank is Rank.TOTAL and len(sections[-1]) > 1
        if last is None or closed or make_a_whole(sections[-1]) or last.amount.period != found.amount.period:
            sections.append([])
        sections[-1].append(found)
    return sections


def make_a_whole(implied: Sequence[Implied]) -> bool:
    whole = sum(float(found.share.number) for found in implied)
    return len(implied) > 1 and abs(whole - 100) * 100 <= len(implied)


def _agreeing(implied: Sequence[Implied]) -> tuple[Peers, float]:
    ordered = sorted(implied, key=lambda found: -found.bits)
    best: tuple[Peers, float] = (), 0.0
    for anchor in ordered[:_MOST_PROPOSED]:
        group = tuple(found for found in ordered if found.base.meets(anchor.base))
        distinct = {found.base: found.bits for found in group if found.base != anchor.base}
        worth = sum(distinct.values()) - log2(len(ordered)) - 2
        if worth > max(best[1], _ENOUGH - 2) and len(group) * 2 > len(ordered):
            best = group, worth
    return best
