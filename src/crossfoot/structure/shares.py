"""Find what a lane of shares is a share of: which amounts, and which total."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import inf, log2
from typing import NamedTuple

from crossfoot.observations.model import Fact, Role
from crossfoot.structure.evidence import Range
from crossfoot.structure.labels import Rank
from crossfoot.structure.lines import Frame, Line
from crossfoot.structure.thresholds import ENOUGH, MOST_WEIGHED, PROBES


class Entry(NamedTuple):
    """One share, its amount, and the base that the two imply."""

    line: Line
    share: Fact
    amount: Fact
    base: Range
    bits: float  # how unlikely it is that an unrelated figure fits the base

    @property
    def is_whole(self) -> bool:
        return abs(self.share.number) == 100


Peers = tuple[Entry, ...]  # shares that agree on one base, the most precise first


@dataclass(frozen=True, slots=True, eq=False)
class Shares:
    lane: Line
    amounts: Line  # the lane beside it
    entries: tuple[Entry, ...]
    bases: dict[Line, Line]  # for each line whose share fits a total in the table, that total
    peers: dict[Line, Peers]  # for each of the rest, those round it that agree on a base outside the table
    support: float

    def fits(self, line: Line) -> bool:
        return line in self.bases or any(peer.line is line for peer in self.peers.get(line, ()))

    @property
    def fitting(self) -> int:
        return sum(self.fits(entry.line) for entry in self.entries)

    def is_like(self, other: "Shares") -> bool:
        """Tell whether these are the same shares for another period."""
        own, others = ((one.lane.name, one.amounts.name, one.lane.index - one.amounts.index) for one in (self, other))
        return own == others and self is not other


def find_shares(frame: Frame) -> Iterator[Shares]:
    """Yield each lane of shares with the amounts that fit it best, or with those beside it if none do."""
    amounts = [lane for lane in frame.lanes if not lane.is_rate and lane.role in (Role.LEVEL, Role.CHANGE)]
    for lane in (lane for lane in frame.lanes if amounts and lane.is_rate and lane.role in (Role.SHARE, Role.LEVEL)):
        tries: list[Shares] = []
        for other in sorted(amounts, key=lambda other: abs(lane.index - 0.6 - other.index))[:MOST_WEIGHED]:
            tries.append(_against(frame, lane, other, 2.0 * bool(tries) + 8.0 * (lane.role is not Role.SHARE)))
            if tries[-1].support > 4 * ENOUGH and tries[-1].fitting * 2 > len(tries[-1].entries):
                break
        best = max(tries, key=lambda found: (found.support > 0, found.fitting, found.support))
        if best.support > 0 or lane.role is Role.SHARE:
            yield best if best.support > 0 else tries[0]


def _against(frame: Frame, lane: Line, amounts: Line, cost: float) -> Shares:
    at = amounts.index
    entries = tuple(filter(None, (_entry(line, lane.index, at) for line in frame.lines)))
    sizes = sorted((abs(line.values[at]), line.index) for line in frame.lines if line.values[at])
    proposed = [entry.line for entry in entries if entry.is_whole]
    for entry in (entry for entry in entries if entry.bits > 3):
        first = bisect_left(sizes, (entry.base.low - entry.line.halves[at], 0))
        near = (frame.lines[index] for _, index in sizes[first : first + PROBES])
        proposed += [line for line in near if line is not entry.line and entry.base.meets(line.range_in(at))]
    ranges = {total: total.range_in(at) for total in proposed}
    fitting = {total: [entry for entry in entries if entry.base.meets(size)] for total, size in ranges.items()}
    bases, support = _assigned(fitting, [entry.line for entry in entries if entry.is_whole], len(sizes))
    peers, agreement = _outside([entry for entry in entries if entry.line not in bases and not entry.is_whole])
    return Shares(lane, amounts, entries, bases, peers, support + agreement - cost)


def _entry(line: Line, shares: int, amounts: int) -> Entry | None:
    share, amount = line.facts[shares], line.facts[amounts]
    if not share or not amount or share.nil or not amount.number or not share.unit.is_rate or line.is_marked:
        return None
    low, high = base = line.range_in(amounts).over(line.range_in(shares).scaled(0.01))
    bits = log2(low / (high - low)) if 0 < low < high < inf else 0.0
    # Round shares, such as 50%, fit by chance more often than their decimals suggest.
    return Entry(line, share, amount, base, max(0.0, bits - log2(line.grains[shares] / (2 * line.halves[shares])) / 2))


def _assigned(fitting: dict[Line, list[Entry]], wholes: list[Line], choices: int) -> tuple[dict[Line, Line], float]:
    """Return each share's base and the evidence: first the total that explains most, then the next, and so on."""
    bases: dict[Line, Line] = {}
    support = 0.0
    evident = {total for total in fitting if total.rank is Rank.TOTAL or (total in wholes and len(wholes) < 4)}
    while fitting:
        worth = {
            total: sum(entry.bits for entry in fits if entry.line not in bases and not entry.is_whole)
            - (1 if total in evident else log2(choices) + 3 - total.rank)
            - log2(1 + len(bases))
            for total, fits in fitting.items()
        }
        total = max(worth, key=lambda line: (worth[line], line.rank))
        if worth[total] < ENOUGH - 3 * (total in evident):
            break
        support += worth[total]
        bases = {entry.line: total for entry in fitting.pop(total)} | bases
    return bases, support


def _outside(entries: Sequence[Entry]) -> tuple[dict[Line, Peers], float]:
    """Return the shares that agree on a base, for the whole lane or else for each section, and the evidence."""
    sections: list[list[Entry]] = []
    for entry in entries:
        last = sections[-1] if sections else []
        is_closed = len(last) > 1 and (last[-1].line.rank is Rank.TOTAL or _make_a_whole(last))
        if not last or is_closed or last[-1].amount.period != entry.amount.period:
            sections.append([])
        sections[-1].append(entry)
    groups = [_agreeing(section) for section in sections]
    overall, worth = _agreeing(entries) if len({entry.amount.period for entry in entries}) == 1 else ((), 0.0)
    if overall and all(group[0] in overall for group, _ in groups if group):
        return {entry.line: overall for entry in entries}, worth
    peers = {entry.line: group for own, (group, _) in zip(sections, groups, strict=True) for entry in own if group}
    return peers, sum(worth for _, worth in groups)


def _make_a_whole(entries: Sequence[Entry]) -> bool:
    """Tell whether some shares add up to 100%."""
    return len(entries) > 1 and abs(sum(float(entry.share.number) for entry in entries) - 100) * 100 <= len(entries)


def _agreeing(entries: Sequence[Entry]) -> tuple[Peers, float]:
    ordered = sorted(entries, key=lambda entry: -entry.bits)
    best: tuple[Peers, float] = (), 0.0
    for at, anchor in enumerate(ordered[:PROBES]):
        # Only coarser shares join it, since two that merely meet a share of 0.01% need not meet each other.
        group = tuple(entry for entry in ordered[at:] if entry.base.meets(anchor.base))
        distinct = {entry.base: entry.bits for entry in group if entry.base != anchor.base}
        worth = sum(distinct.values()) - log2(len(ordered)) - 2
        if worth > max(best[1], ENOUGH - 2) and len(group) * 2 > len(ordered):
            best = group, worth
    return best
