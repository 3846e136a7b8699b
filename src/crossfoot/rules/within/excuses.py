"""The honest reasons for which a sum that holds in some lanes fails in another."""

import re
from itertools import accumulate

from crossfoot.language.periods import Period
from crossfoot.language.text import fold
from crossfoot.language.vocabulary import says
from crossfoot.observations.model import Role
from crossfoot.rules.within.cues import Rank
from crossfoot.rules.within.lines import Frame, Line
from crossfoot.rules.within.weighing import Outcome, Sum

_REACH = 12  # lines on either side of a sum that may belong to it
_LONGEST_RUN = 6
_TELLING_DIGITS = 5
_RATE_DIGITS = 3
_NEAR_FOR_A_RATE = 0.1  # of the total
_FEWEST_ALIKE = 3  # rows of a section that all fail
_DECIMAL = re.compile(r"\d[\d,]*\.\d+")


def is_excused(frame: Frame, found: Sum, outcome: Outcome) -> bool:
    return (
        not found.total.values[outcome.lane]
        or _is_other_sign(found, outcome)
        or _has_other_parts(frame, found, outcome)
        or _is_balance_of_several_periods(frame, found, outcome)
        or _stands_among_words(found, outcome)
        or _stands_in_the_header(frame, found, outcome)
        or _spans_an_unread_cell(frame, found, outcome)
        or _is_not_broken_down(frame, found, outcome)
        or _is_rate_of_its_own(frame, found, outcome)
        or _is_in_another_section(frame, found, outcome)
        or _holds_as_printed(frame, found, outcome)
        or _lacks_a_change(frame, found, outcome)
        or _has_unsigned_deduction(found, outcome)
        or _has_dashes_read_as_ones(found, outcome)
    )


def lacks_parts(frame: Frame, found: Sum, outcome: Outcome) -> bool:
    """The lane does not print all of its parts, so only a plain slip of the finger can be told in it."""
    lane = frame.lanes[outcome.lane]
    if any(lane.index in line.withheld for _, line in found.terms):
        return True
    blank = any(line.facts[lane.index] is None for _, line in found.terms)
    if frame.down:
        return blank and (lane.rank is Rank.TOTAL or (outcome.parts == 1 and found.total.rank < Rank.TOTAL))
    # A row of net values has the two balances of a roll-forward, and no movements.
    return outcome.parts == 1 < len(found.terms) and found.total.rank < Rank.TOTAL


def has_untried_part(found: Sum, outcome: Outcome) -> bool:
    """A part is nil wherever the sum holds, so its sign is only a guess."""
    shown = [other.lane for other in found.outcomes if other.holds]
    return any(line.values[outcome.lane] and not any(line.values[at] for at in shown) for _, line in found.terms)


def is_average(frame: Frame, found: Sum, outcome: Outcome) -> bool:
    """The total lies among its parts, in a lane that is not just another period of those that add up."""
    lane = frame.lanes[outcome.lane]
    shown = [frame.lanes[other.lane] for other in found.outcomes if other.holds and other.parts > 1]
    if frame.down and _period(lane) and sum(other.name == lane.name and bool(_period(other)) for other in shown) > 1:
        return False
    parts = [line.values[lane.index] for _, line in found.terms if line.values[lane.index]]
    if len(parts) < 2 or any(sign < 0 for sign, _ in found.terms):
        return False
    # With no header, the lane may be one of growth rates, which have either sign.
    alike = min(parts) * max(parts) > 0 or not lane.label
    return alike and min(parts) <= found.total.values[lane.index] <= max(parts)


def _period(lane: Line) -> Period | None:
    return next((fact.column.period for fact in lane.facts if fact), None)


def is_of_short_rates(found: Sum, outcome: Outcome) -> bool:
    """Whole percentages add up by chance, and any gap between them looks like a wrong digit."""
    fact = found.total.facts[outcome.lane]
    if fact is None or not fact.unit.is_rate or abs(fact.number) == 100:
        return False
    return len(fact.number.as_tuple().digits) < _RATE_DIGITS


def _is_other_sign(found: Sum, outcome: Outcome) -> bool:
    """A change may be signed by whether it is favourable."""
    total, lane = found.total, outcome.lane
    return total.role is Role.CHANGE and abs(outcome.gap + 2 * total.values[lane]) < 4 * total.halves[lane]


def _has_other_parts(frame: Frame, found: Sum, outcome: Outcome) -> bool:
    """The gap is a line, or a run of lines, whose place in the sum the other lanes do not show."""
    lane, members = outcome.lane, found.members
    shown = [other.lane for other in found.outcomes if other.holds]
    slack = sum(frame.lines[index].halves[lane] for index in members)
    runs: list[float] = []
    for line in frame.lines[max(0, min(members) - _REACH) : max(members) + _REACH]:
        if line is found.total or any(line.values[other] for other in shown):
            runs = []
        elif value := line.values[lane]:
            runs = [value, *(run + value for run in runs[: _LONGEST_RUN - 1])]
            options = [*runs, 2 * value] if line.index in members else runs
            if any(abs(abs(run) - abs(outcome.gap)) < min(slack, abs(run) / 50) for run in options):
                return True
    return False


def _is_balance_of_several_periods(frame: Frame, found: Sum, outcome: Outcome) -> bool:
    """The movements of several years add up, but their opening and closing balances do not."""
    periods = {fact.period for _, line in found.terms if (fact := line.facts[outcome.lane]) and fact.row.period}
    label = fold(frame.lanes[outcome.lane].label)
    return frame.down and len(periods) > 1 and (says("tables.opening", label) or says("tables.closing", label))


def _stands_among_words(found: Sum, outcome: Outcome) -> bool:
    """A cell is blank, and the figure that it lacks was read as part of the words beside it."""
    digits = f"{abs(outcome.gap):,.2f}"[: _TELLING_DIGITS + 2]
    blank = (line for _, line in found.terms if line.facts[outcome.lane] is None)
    rows = (next(filter(None, line.facts)).place.context for line in blank)
    return abs(outcome.gap) >= 10**_TELLING_DIGITS / 100 and any(digits in row for row in rows)


def _stands_in_the_header(frame: Frame, found: Sum, outcome: Outcome) -> bool:
    """The first row was read as part of the header."""
    figures = _DECIMAL.findall(frame.lanes[outcome.lane].label) if frame.down else []
    return any(_is_the_gap(float(figure.replace(",", "")), found, outcome) for figure in figures)


def _spans_an_unread_cell(frame: Frame, found: Sum, outcome: Outcome) -> bool:
    between = frame.lines[min(found.members) : max(found.members)]
    return any(outcome.lane in line.unread and not any(line.values) for line in between)


def _is_not_broken_down(frame: Frame, found: Sum, outcome: Outcome) -> bool:
    """The lane takes in others that give only their total, such as securities that have a fair value and no cost."""
    bare = [
        found.total.values[lane.index]
        for lane in frame.lanes
        if lane.index != outcome.lane and not any(line.values[lane.index] for _, line in found.terms)
    ]
    return any(_is_the_gap(value, found, outcome) for value in (*bare, sum(bare)))


def _is_rate_of_its_own(frame: Frame, found: Sum, outcome: Outcome) -> bool:
    """Percentages add up only when they are of one base. Far from their total, they need another lane to show it."""
    lane = frame.lanes[outcome.lane]
    if not lane.is_rate or abs(outcome.gap) < _NEAR_FOR_A_RATE * abs(found.total.values[lane.index]):
        return False
    shown = (frame.lanes[other.lane] for other in found.outcomes if other.holds and other.parts > 1)
    return not any(other.is_rate and other.name == lane.name for other in shown)


def _is_in_another_section(frame: Frame, found: Sum, outcome: Outcome) -> bool:
    """The sum holds in no row of this section, whose columns may mean something else."""
    if frame.down or not any(other.holds for other in found.outcomes):
        return False
    sections = list(accumulate(lane.opens for lane in frame.lanes))
    alike = [other for other in found.outcomes if sections[other.lane] == sections[outcome.lane]]
    failed = sum(not other.holds and frame.lanes[other.lane].adds_up for other in alike)
    return failed >= _FEWEST_ALIKE and not any(other.holds and other.parts > 1 for other in alike)


def _holds_as_printed(frame: Frame, found: Sum, outcome: Outcome) -> bool:
    """Only the other lanes said that a line is taken away, and this one adds it, as its label would have it."""
    turned = [line.values[outcome.lane] for sign, line in found.terms if sign < 0 < min(line.sign, line.carried)]
    return frame.down and found.total.rank is Rank.TOTAL and _is_the_gap(2 * sum(turned), found, outcome)


def _lacks_a_change(frame: Frame, found: Sum, outcome: Outcome) -> bool:
    """A line that is nil in one of two periods often has a dash for its change."""
    dashed = [line for _, line in found.terms if not line.values[outcome.lane]]
    changes = frame.lanes[outcome.lane].role is Role.CHANGE
    return changes and any(_is_the_gap(value, found, outcome) for line in dashed for value in line.values)


def _has_unsigned_deduction(found: Sum, outcome: Outcome) -> bool:
    """A line that its label takes away is in brackets in the other lanes, and bare in this one."""
    bare = (line.values[outcome.lane] for sign, line in found.terms if line.sign < 0 < sign and min(line.values) < 0)
    return found.total.rank < Rank.TOTAL and any(v > 0 and _is_the_gap(2 * v, found, outcome) for v in bare)


def _has_dashes_read_as_ones(found: Sum, outcome: Outcome) -> bool:
    """Text recognition takes a dash for a 1, which then stands with no decimals among figures that have them."""
    lane = outcome.lane
    ones = sum(sign for sign, line in found.terms if line.values[lane] == 1 and line.halves[lane] == 0.5)
    return found.total.halves[lane] < 0.5 and _is_the_gap(ones, found, outcome)


def _is_the_gap(value: float, found: Sum, outcome: Outcome) -> bool:
    slack = found.total.halves[outcome.lane] + sum(line.halves[outcome.lane] for _, line in found.terms)
    return abs(abs(value) - abs(outcome.gap)) < min(slack, abs(value) / 50)
