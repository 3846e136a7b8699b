"""Find the two lines that a line of rates or prices is worked out from."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import permutations
from math import inf, log2
from typing import NamedTuple

from crossfoot.observations.model import Role
from crossfoot.rules.within.lines import Frame, Line
from crossfoot.rules.within.quotients import Range, range_of, slip_bits
from crossfoot.rules.within.weighing import typo_bits

_MOST_LINES = 80
_MOST_WEIGHED = 10
_FAILURE = 4.0  # bits
_POWERS = (0, 3, -3, 4, -4, 6, -6, 8, -8)  # between the units of an amount, a quantity and a price
_SHIFTS = (1, -1, 2, -2, 3, 4)


class Form(Enum):
    GROWTH = auto()  # a / b − 1
    RATIO = auto()  # a / b
    MARGIN = auto()  # 1 − a / b


class Guess(NamedTuple):
    form: Form
    a: Line
    b: Line
    shift: int = 0  # b is read this many lanes on: it is the same line as a, for another period
    power: int = 0  # of ten, by which a / b as printed gives the result as printed


class Trial(NamedTuple):
    lane: int
    holds: bool
    bits: float
    typo: float | None


@dataclass(frozen=True, slots=True, eq=False)
class Ratio:
    result: Line
    guess: Guess
    trials: tuple[Trial, ...]
    support: float
    score: float


def find_ratios(frame: Frame) -> Iterator[Ratio]:
    lines = [line for line in frame.lines if any(line.values)]
    for line in lines if len(lines) <= _MOST_LINES else ():
        if line.is_rate or not line.adds_up or (line.role is Role.CHANGE and _rated_lanes(line)):
            guesses = _guesses(frame, line, [other for other in lines if other is not line])
            found = [_weigh(frame, line, guess, guesses[guess]) for guess in sorted(guesses, key=guesses.__getitem__)]
            best = max(found, key=lambda ratio: ratio.score, default=None)
            if best and (best.score > 0 or is_year_on_year(frame, best)):
                yield best


def is_year_on_year(frame: Frame, ratio: Ratio) -> bool:
    """A growth beside two years and nothing else has no other formula, so one row that fits it closely is proof."""
    others = [line for line in frame.lines if line is not ratio.result and any(line.values)]
    if len(others) != 2 or ratio.guess not in _labelled(frame, ratio.result, others) or ratio.support < _FAILURE:
        return False
    later, earlier = ({fact.period for fact in line.facts if fact} for line in (ratio.guess.a, ratio.guess.b))
    return all(period and period.months and {period.earlier(12)} == earlier for period in later)


def _rated_lanes(line: Line) -> list[int]:
    return [lane for lane, fact in enumerate(line.facts) if fact and fact.unit.is_rate and fact.number]


def _guesses(frame: Frame, result: Line, others: list[Line]) -> dict[Guess, float]:
    rated = _rated_lanes(result)
    lanes = rated or [lane for lane, value in enumerate(result.values) if value]
    probes = sorted(lanes, key=lambda lane: -abs(result.values[lane]) / result.grains[lane])[:3]
    others = [other for other in others if other.role is not Role.GROWTH]
    hits: dict[Guess, int] = {}
    for lane in probes:
        of_rates = (*_shifted(result, others, lane), *_in_points(result, others, lane)) if rated else ()
        for guess in (*_fitting(result, others, lane, bool(rated)), *of_rates):
            hits[guess] = hits.get(guess, 0) + 1
    costs = {guess: _cost(result, guess, others) for guess in (*hits, *_labelled(frame, result, others))}
    best = sorted(costs, key=lambda guess: costs[guess] - 8 * hits.get(guess, 1))[:_MOST_WEIGHED]
    return {guess: costs[guess] for guess in best}


def _labelled(frame: Frame, result: Line, others: list[Line]) -> list[Guess]:
    """A growth beside the only two periods of its table."""
    levels = [other for other in others if other.role is Role.LEVEL]
    if frame.down or result.role is not Role.GROWTH or len(levels) != 2:
        return []
    return [Guess(Form.GROWTH, levels[0], levels[1]), Guess(Form.GROWTH, levels[1], levels[0])]


def _cost(result: Line, guess: Guess, others: list[Line]) -> float:
    """Near lines are likelier than far ones, and a label may say which form to expect."""
    a, b = guess.a, guess.b
    cost = 1.5 * log2(1 + abs(a.index - result.index)) + min(log2(len(others)), 1.5 * log2(1 + abs(a.index - b.index)))
    changes = result.role in (Role.GROWTH, Role.CHANGE)
    if guess.form is Form.GROWTH:
        cost += (0 if changes else 7) + (abs(guess.shift) > 1) * 2
    else:
        cost += 4 if changes or guess.form is Form.MARGIN else 2 if result.is_rate else 6
    of_rates = 0 if changes and a.is_rate and b.is_rate else a.is_rate + b.is_rate
    return cost + of_rates * 5 + 2 * (not result.is_rate and guess.power != 0)


def _fitting(result: Line, others: list[Line], lane: int, rated: bool) -> Iterator[Guess]:
    sizes = sorted((abs(line.values[lane]), at) for at, line in enumerate(others) if line.values[lane])
    stated, half = result.values[lane], result.halves[lane]
    forms = [(Form.RATIO, power, abs(stated) / 10**power, half / 10**power) for power in ((2,) if rated else _POWERS)]
    if rated:
        forms += [
            (Form.GROWTH, 0, abs(1 + stated / 100), half / 100),
            (Form.MARGIN, 0, abs(1 - stated / 100), half / 100),
        ]
    for form, power, ratio, slack in forms:
        for size, at in sizes:
            b = others[at]
            wanted, reach = size * ratio, size * slack + b.halves[lane] * (ratio + 1)
            first = bisect_left(sizes, (wanted - reach, 0))
            for other, index in sizes[first : first + 2]:
                if other <= wanted + reach and index != at:
                    yield Guess(form, others[index], b, 0, power)


def _in_points(result: Line, others: list[Line], lane: int) -> Iterator[Guess]:
    rates = [line for line in others if _is_rate(line, lane)] if result.role in (Role.GROWTH, Role.CHANGE) else []
    for a, b in permutations(rates[:_MOST_WEIGHED], 2):
        if abs((a.values[lane] - b.values[lane]) * _points(result, lane) - result.values[lane]) < _slack(
            result, a, lane
        ):
            yield Guess(Form.GROWTH, a, b)


def _is_rate(line: Line, lane: int) -> bool:
    fact = line.facts[lane]
    return fact is not None and fact.unit.is_rate and not fact.nil


def _points(result: Line, lane: int) -> float:
    """How many of the result's units make one percentage point."""
    fact = result.facts[lane]
    return 0.01 / float(fact.operand.scale) if fact and fact.unit.is_rate else 1.0


def _slack(result: Line, rate: Line, lane: int) -> float:
    return result.halves[lane] + 2 * rate.halves[lane] * _points(result, lane)


def _shifted(result: Line, others: list[Line], lane: int) -> Iterator[Guess]:
    if result.role is not Role.SHARE:
        for line in others:
            for shift in _SHIFTS if line.values[lane] else ():
                guess = Guess(Form.GROWTH, line, line, shift)
                if (trial := _try(result, guess, lane)) and trial.holds:
                    yield guess


def _weigh(frame: Frame, result: Line, guess: Guess, cost: float) -> Ratio:
    trials = tuple(filter(None, (_try(result, guess, lane.index) for lane in frame.lanes)))
    support = sum({result.values[trial.lane]: trial.bits for trial in trials if trial.holds}.values()) - cost
    failed = [trial for trial in trials if not trial.holds and not frame.lanes[trial.lane].is_rate]
    slip = max((trial.bits + trial.typo for trial in failed if trial.typo is not None), default=0.0)
    return Ratio(result, guess, trials, support, support + slip - _FAILURE * len(failed))


def _try(result: Line, guess: Guess, lane: int) -> Trial | None:
    """Signs are left aside, since filings differ on them."""
    other = lane + guess.shift
    fact = result.facts[lane]
    if not fact or fact.nil or not 0 <= other < len(result.values):
        return None
    a, b = guess.a.values[lane], guess.b.values[other]
    if not b or not a or (guess.form is not Form.RATIO and not fact.unit.is_rate):
        return None
    over, under = range_of(guess.a, lane), range_of(guess.b, other)
    quotient, printed = over.over(under), range_of(result, lane)
    if guess.form is Form.RATIO:
        possible = quotient.scaled(10.0**guess.power)
    else:
        ends = [100 * ((end if a * b > 0 else -end) - 1) for end in quotient]
        possible = Range(0.0 if ends[0] * ends[1] < 0 else min(map(abs, ends)), max(map(abs, ends)))
    if guess.form is Form.GROWTH and _is_rate(guess.a, lane) and not possible.meets(printed):
        return _try_points(result, guess.a, lane, abs(a - b))
    if possible.high == inf:
        return None
    if possible.meets(printed):
        width = max(possible.high - possible.low, 0) + (result.grains[lane] * (printed.high - printed.low)) ** 0.5
        return Trial(lane, True, max(0.0, log2(max(printed.middle, width) / width)) if a != b else 0.0, None)
    near = max(0.0, log2(printed.high / abs(possible.middle - printed.middle)) - 1)
    return Trial(lane, False, near, _typo(result.values[lane], guess, (printed, possible), over, under))


def _try_points(result: Line, rate: Line, lane: int, change: float) -> Trial:
    stated, slack = abs(result.values[lane]), _slack(result, rate, lane)
    gap = abs(change * _points(result, lane) - stated)
    if gap < slack:
        return Trial(lane, True, max(0.0, log2(max(stated, slack) / slack)), None)
    return Trial(lane, False, max(0.0, log2(max(stated, gap) / gap) - 1), typo_bits(gap, slack, slack))


def _typo(stated: float, guess: Guess, result: tuple[Range, Range], over: Range, under: Range) -> float | None:
    """Whether a slip in any one of the three figures would account for the failure."""
    printed, possible = result
    if guess.form is Form.RATIO:
        quotient = printed.scaled(10.0**-guess.power)
    else:
        sign = (1 if stated > 0 else -1) * (1 if guess.form is Form.GROWTH else -1)
        quotient = Range(*sorted(abs(1 + sign * end / 100) for end in printed))
    slips = [
        slip_bits(printed, possible),
        slip_bits(over, under.times(quotient)),
        slip_bits(under, over.over(quotient)),
    ]
    return max((bits for bits in slips if bits is not None), default=None)
