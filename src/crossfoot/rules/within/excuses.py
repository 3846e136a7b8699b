"""The honest reasons for which a sum that holds in some lanes fails in another."""

from crossfoot.facts.model import Role
from crossfoot.language.text import fold
from crossfoot.language.vocabulary import says
from crossfoot.rules.within.lines import Frame
from crossfoot.rules.within.weighing import Outcome, Sum

_REACH = 12  # lines on either side of a sum that may belong to it
_LONGEST_RUN = 6
_TELLING_DIGITS = 5


def is_excused(frame: Frame, found: Sum, outcome: Outcome) -> bool:
    return (
        not found.total.values[outcome.lane]
        or _is_other_sign(found, outcome)
        or _has_other_parts(frame, found, outcome)
        or _is_balance_of_several_periods(frame, found, outcome)
        or _stands_among_words(found, outcome)
    )


def is_average(found: Sum, outcome: Outcome) -> bool:
    parts = [line.values[outcome.lane] for _, line in found.terms if line.values[outcome.lane]]
    added = all(sign > 0 for sign, _ in found.terms)
    stated = found.total.values[outcome.lane]
    return added and len(parts) > 1 and min(parts) * max(parts) > 0 and min(parts) <= stated <= max(parts)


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
