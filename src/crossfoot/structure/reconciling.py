"""The honest reasons for which a sum that holds in some lanes fails in another."""

from collections.abc import Iterator
from itertools import accumulate

from crossfoot.observations.model import Role
from crossfoot.structure.labels import Rank
from crossfoot.structure.lines import Frame, Line
from crossfoot.structure.sums import Footing, Sum
from crossfoot.structure.thresholds import MANY_FAILURES, MANY_PARTS, NEAR_A_RATE, SUMMARY_LINES


def is_reconciled(frame: Frame, found: Sum, footing: Footing) -> bool:
    """Tell whether the table itself prints the gap, so that the sum is only made up otherwise in this lane."""
    gap, items = abs(footing.gap), map(abs, _items(frame, found, footing.lane))
    if any(abs(item - gap) < min(footing.slack, item / 50) for item in items) or _holds_closed_up(found, footing):
        return True
    # A cell is blank, and the figure that it lacks was read as part of the words beside it.
    blank = (fact for line in found.parts if not line.facts[footing.lane] for fact in line.facts if fact)
    return gap >= 1000 and any(f"{gap:,.2f}"[:7] in fact.place.context for fact in blank)


def _holds_closed_up(found: Sum, footing: Footing) -> bool:
    """Tell whether some figures slid sideways: the sum holds when each line's are counted from one end or the other."""
    lanes = [[at for at, fact in enumerate(line.facts) if fact] for line in (found.total, *found.parts)]
    place = lanes[0].index(footing.lane)
    for count in (place, place - len(lanes[0])):
        terms = zip(found.terms, lanes[1:], strict=True)
        parts = sum(sign * line.values[own[count]] for (sign, line), own in terms if -len(own) <= count < len(own))
        if abs(parts - found.total.values[footing.lane]) < footing.slack:
            return True
    return False


def _items(frame: Frame, found: Sum, lane: int) -> Iterator[float]:
    """Yield the amounts that may account for a gap."""
    total, parts = found.total, found.parts
    # A line, or a run of lines, that is nil wherever the sum holds, so that its place and sign were only a guess.
    runs: list[float] = []
    for line in frame.lines[max(0, min(found.members) - SUMMARY_LINES) : max(found.members) + SUMMARY_LINES]:
        if line is total or any(line.values[other] for other in found.holds_in):
            runs = []
        elif value := line.values[lane]:
            runs = [value, *(run + value for run in runs[:MANY_PARTS])]
            yield from (*runs, 2 * value) if line.index in found.members else runs
    # The parts of a subtotal that this lane leaves blank.
    if any(line.rank and line.facts[lane] is None for line in parts):
        yield sum(line.values[lane] for line in frame.lines[min(found.members) : total.index] if line not in parts)
    # A lane that prints no total, or an opening row that lacks the same line as the closing one.
    others = [other for other in found.footings if other.lane != lane]
    opens = not frame.down and not any(line.rank is Rank.TOTAL for line in (total, *frame.lanes))
    yield from (one.gap for one in others if not total.values[one.lane] or (opens and 0 in (lane, one.lane)))
    # Lanes that give only their total, such as securities that have a fair value and no cost.
    bare = [one for at, one in enumerate(total.values) if at != lane and not any(line.values[at] for line in parts)]
    yield from (*bare, sum(bare))
    # A director with two posts is listed under each, and counted once.
    distinct = {(line.label, line.values): line.values[lane] for line in parts}
    yield sum(line.values[lane] for line in parts) - sum(distinct.values())
    if Role.CHANGE in (total.role, frame.lanes[lane].role):  # some changes are signed by whether they are favourable
        yield from accumulate(2 * sign * line.values[lane] for sign, line in reversed(found.terms))
        yield 2 * total.values[lane]
    if not frame.down and lane + 1 < len(frame.lanes) and not frame.lanes[lane + 1].label:  # the row's second line
        yield sum(sign * line.values[lane + 1] for sign, line in found.terms)
    if total.halves[lane] < 0.5:  # text recognition takes a dash for a 1, which then has no decimals
        yield sum(sign for sign, line in found.terms if line.values[lane] == 1 and line.halves[lane] == 0.5)


def is_of_another_kind(frame: Frame, found: Sum, footing: Footing) -> bool:
    """Tell whether the lane is unlike those that add up: percentages of another base, or a row of another section."""
    lane = frame.lanes[footing.lane]
    facts = (frame.lines[index].facts[lane.index] for index in found.members)
    if len({fact.unit.scale for fact in facts if fact and fact.unit.is_rate}) > 1:
        return True  # basis points among percentages
    may_be_rate = lane.is_rate or lane.role is Role.CHANGE  # a column headed only 变动 may be in per cent
    if may_be_rate and abs(footing.gap) >= NEAR_A_RATE * abs(found.total.values[lane.index]):
        return not any(other.kind == lane.kind for other in _shown_in(frame, found))
    if frame.down:
        return False
    sections = list(accumulate(other.opens for other in frame.lanes))
    alike = [other for other in found.footings if sections[other.lane] == sections[lane.index]]
    failed = sum(not other.holds and frame.lanes[other.lane].adds_up for other in alike)
    return failed >= MANY_FAILURES and not any(other.holds and other.parts > 1 for other in alike)


def lacks_parts(frame: Frame, found: Sum, footing: Footing) -> bool:
    """Tell whether the lane leaves some parts unprinted, so that only a plain slip of the finger can be told in it."""
    lane = frame.lanes[footing.lane]
    # A row of net values has the two balances of a roll-forward, and no movements.
    is_lone = footing.parts == 1 < len(found.terms) and found.total.rank < Rank.TOTAL
    blank = any(line.facts[lane.index] is None for line in found.parts)
    withheld = any(lane.index in line.withheld for line in found.parts)
    return withheld or (blank and (lane.rank is Rank.TOTAL or is_lone) if frame.down else is_lone)


def is_average(frame: Frame, found: Sum, footing: Footing) -> bool:
    """Tell whether the total lies among its parts, in a lane that is not just another period of those that add up."""
    lane = frame.lanes[footing.lane]
    periods = [one for one in (lane, *_shown_in(frame, found)) if any(f and f.column.period for f in one.facts)]
    parts = [line.values[lane.index] for _, line in found.terms if line.values[lane.index]]
    if frame.down and lane in periods and sum(other.name == lane.name for other in periods) > 2:
        return False
    # With no header, the lane may be one of growth rates, which have either sign.
    alike = (min(parts) * max(parts) > 0 or not lane.label) and all(sign > 0 for sign, _ in found.terms)
    return alike and len(parts) > 1 and min(parts) <= found.total.values[lane.index] <= max(parts)


def exceeds(found: Sum, footing: Footing) -> bool:
    """Tell whether the parts come to more than the total, which no part left out would explain."""
    total = found.total.values[footing.lane]
    return footing.gap * total > 0 and all(sign * line.values[footing.lane] * total >= 0 for sign, line in found.terms)


def _shown_in(frame: Frame, found: Sum) -> list[Line]:
    return [frame.lanes[footing.lane] for footing in found.footings if footing.holds and footing.parts > 1]
