"""Find the two lines that a line of rates or prices is worked out from."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import permutations, product
from math import log2
from typing import NamedTuple

from crossfoot.language.text import fold
from crossfoot.language.units import Kind
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.model import Fact, Role
from crossfoot.structure.evidence import Range, slip_bits, typo_bits
from crossfoot.structure.labels import base_name
from crossfoot.structure.lines import Frame, Line
from crossfoot.structure.thresholds import FAILED_RATIO, MOST_LINES, MOST_WEIGHED, NAMED, PROBES

_POWERS = (0, 3, -3, 4, -4, 6, -6, 8, -8)  # between the units of an amount, a quantity and a price
_SHIFTS = (1, -1, 2, -2, 3, 4)


class Form(Enum):
    GROWTH = auto()  # a / b − 1
    RATIO = auto()  # a / b
    MARGIN = auto()  # 1 − a / b


_SIGNS = {Form.GROWTH: 1, Form.MARGIN: -1}  # of the result in a / b = 1 ± result


class Guess(NamedTuple):
    form: Form
    a: Line
    b: Line
    shift: int = 0  # b is read this many lanes on: it is the same line as a, for another period
    power: int = 0  # of ten, by which a / b as printed gives the result as printed


class Trial(NamedTuple):
    """A formula in one lane. Its `bits` and `typo` are as in a `Footing`."""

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
    held: int
    failed: int  # lanes, other than those of rates

    def figures_in(self, lane: int) -> list[Fact]:
        """Return the result and its two operands, in a lane that was tried."""
        facts = self.result.facts[lane], self.guess.a.facts[lane], self.guess.b.facts[lane + self.guess.shift]
        return list(filter(None, facts))

    @property
    def is_signed_by_favour(self) -> bool:
        """Whether the table signs a rise in a cost as a fall, or prints no signs."""
        guess, result = self.guess, self.result
        pairs = [(guess.a.values[t.lane], guess.b.values[t.lane + guess.shift], t.lane) for t in self.trials if t.holds]
        against = sum((a - b) * result.values[lane] < 0 for a, b, lane in pairs if a > 0 and b > 0)
        return against > 1 or min(result.values) >= 0 or says("footing.by_favour", fold(result.label))


def find_ratios(frame: Frame) -> Iterator[Ratio]:
    """Yield the best formula for each line of rates or prices that has one."""
    lines = [line for line in frame.lines if any(line.values)]
    operands = [line for line in lines if line.role is not Role.GROWTH]
    for line in lines if len(lines) <= MOST_LINES else ():
        rated = [lane for lane, value in enumerate(line.values) if value and line.is_rate_in(lane)]
        if line.is_rate or not line.adds_up or (line.role is Role.CHANGE and rated) or _named(line, operands):
            guesses = _guesses(frame, line, [other for other in operands if other is not line], rated)
            best = max((_weigh(frame, line, *guess) for guess in guesses), key=lambda ratio: ratio.score, default=None)
            if best and (best.score > 0 or is_year_on_year(frame, best)):
                yield best


def is_year_on_year(frame: Frame, ratio: Ratio) -> bool:
    """Tell whether a growth stands beside two years and nothing else, so that one row that fits it is proof."""
    others = [line for line in frame.lines if line is not ratio.result and any(line.values)]
    if len(others) != 2 or ratio.guess not in _labelled(frame, ratio.result, others) or ratio.support < FAILED_RATIO:
        return False
    later, earlier = ({fact.period for fact in line.facts if fact} for line in (ratio.guess.a, ratio.guess.b))
    return all(period and period.months and {period.earlier(12)} == earlier for period in later)


def _guesses(frame: Frame, result: Line, others: list[Line], rated: list[int]) -> list[tuple[Guess, float]]:
    """Return the formulas that fit in the most telling lanes, with their costs, the cheapest first."""
    lanes = rated or [lane for lane, value in enumerate(result.values) if value]
    hits: Counter[Guess] = Counter()
    for lane in sorted(lanes, key=lambda lane: -abs(result.values[lane]) / result.grains[lane])[:PROBES]:
        hits.update(_quotients(result, others, lane, bool(rated)))
        hits.update(_changes(result, others, lane) if rated and result.role is not Role.SHARE else ())
    named = _named(result, others)
    costs = {guess: _cost(result, guess, others) for guess in hits}
    costs |= dict.fromkeys(_labelled(frame, result, others), 0.0)
    costs |= {guess: -NAMED for guess in hits if guess.form is Form.RATIO and (guess.a, guess.b) in named}
    best = sorted(costs, key=lambda guess: costs[guess] - 8 * hits.get(guess, 1))[:MOST_WEIGHED]
    return sorted(((guess, costs[guess]) for guess in best), key=lambda guess: guess[1])


def _labelled(frame: Frame, result: Line, others: list[Line]) -> list[Guess]:
    """Return the formulas for a growth beside the only two periods of its table."""
    levels = [other for other in others if other.role is Role.LEVEL]
    is_growth = not frame.down and result.role is Role.GROWTH and len(levels) == 2
    return [Guess(Form.GROWTH, a, b) for a, b in permutations(levels if is_growth else (), 2)]


def _named(result: Line, others: list[Line]) -> list[tuple[Line, Line]]:
    """Return the pairs of lines that a label divides, as 销售收入/营运资金 or "Debt to equity" does."""
    if not (match := pattern("footing.quotient").fullmatch(result.name)):
        return []
    plain = [one for one in others if one is not result and "/" not in one.name]
    sides = ([one for one in plain if name in one.name] for name in match.groups())
    return [(a, b) for a, b in product(*sides) if a is not b]


def _cost(result: Line, guess: Guess, others: list[Line]) -> float:
    """Return the cost of a guess. Near lines are likelier than far ones, and a label may say which form to expect."""
    a, b = guess.a, guess.b
    cost = 1.5 * log2(1 + abs(a.index - result.index)) + min(log2(len(others)), 1.5 * log2(1 + abs(a.index - b.index)))
    changes = result.role in (Role.GROWTH, Role.CHANGE)
    if guess.form is Form.GROWTH:
        cost += (0 if changes else 7) + (abs(guess.shift) > 1) * 2
    else:
        cost += 4 if changes or guess.form is Form.MARGIN else 2 if result.is_rate else 6
    # A label may name only what it is a share of, or only what is divided: "% of net sales", 毛利率.
    base = base_name(result.label)
    is_named = (base and base in b.name) or (len(a.name) > 1 and a.name in result.name)
    cost -= NAMED * bool(is_named and result.is_rate and guess.form is Form.RATIO)
    of_rates = 0 if changes and a.is_rate and b.is_rate else a.is_rate + b.is_rate
    return cost + of_rates * 5 + 2 * (not result.is_rate and guess.power != 0)


def _quotients(result: Line, others: list[Line], lane: int, rated: bool) -> Iterator[Guess]:
    sizes = sorted((abs(line.values[lane]), at) for at, line in enumerate(others) if line.values[lane])
    stated, half = result.values[lane], result.halves[lane]
    forms = [(Form.RATIO, power, abs(stated) / 10**power, half / 10**power) for power in ((2,) if rated else _POWERS)]
    if rated:
        forms += [(form, 0, abs(1 + sign * stated / 100), half / 100) for form, sign in _SIGNS.items()]
    for form, power, ratio, slack in forms:
        for size, at in sizes:
            b = others[at]
            wanted, reach = size * ratio, size * slack + b.halves[lane] * (ratio + 1)
            first = bisect_left(sizes, (wanted - reach, 0))
            for other, index in sizes[first : first + 2]:
                if other <= wanted + reach and index != at:
                    yield Guess(form, others[index], b, 0, power)


def _changes(result: Line, others: list[Line], lane: int) -> Iterator[Guess]:
    """Yield the changes that fit: of one line from lane to lane, and from one rate to another in points."""
    guesses = [Guess(Form.GROWTH, line, line, shift) for line in others if line.values[lane] for shift in _SHIFTS]
    yield from (guess for guess in guesses if _try(result, guess, lane, if_it_holds=True))
    rates = [line for line in others if line.is_rate_in(lane) and result.role is not Role.LEVEL]
    for a, b in permutations(rates[:MOST_WEIGHED], 2):
        change = a.values[lane] - b.values[lane]
        if change * result.values[lane] > 0 and _try_points(result, a, lane, abs(change)).holds:
            yield Guess(Form.GROWTH, a, b)


def _weigh(frame: Frame, result: Line, guess: Guess, cost: float) -> Ratio:
    trials = tuple(filter(None, (_try(result, guess, lane.index) for lane in frame.lanes)))
    held = [trial for trial in trials if trial.holds]
    support = sum({result.values[trial.lane]: trial.bits for trial in held}.values()) - cost
    failed = [trial for trial in trials if not trial.holds and not frame.lanes[trial.lane].is_rate]
    slip = max((trial.bits + trial.typo for trial in failed if trial.typo is not None), default=0.0)
    return Ratio(result, guess, trials, support, support + slip - FAILED_RATIO * len(failed), len(held), len(failed))


def _try(result: Line, guess: Guess, lane: int, *, if_it_holds: bool = False) -> Trial | None:
    """Return how a formula fares in one lane, if it has its figures. Signs are left aside: filings differ on them."""
    other = lane + guess.shift
    if not result.halves[lane] or not 0 <= other < len(result.values):
        return None
    a, b = guess.a.values[lane], guess.b.values[other]
    if not b or not a or (guess.form is not Form.RATIO and not result.is_rate_in(lane)):
        return None
    fact = result.facts[lane]
    if fact and fact.unit.kind is Kind.POINTS and not (guess.form is Form.GROWTH and guess.a.is_rate_in(lane)):
        return None
    over, under = guess.a.range_in(lane), guess.b.range_in(other)
    quotient, printed = over.over(under), result.range_in(lane)
    if guess.form is Form.RATIO:
        possible = quotient.scaled(10.0**guess.power)
    else:
        ends = [100 * ((end if a * b > 0 else -end) - 1) for end in quotient]
        possible = Range(0.0 if ends[0] * ends[1] < 0 else min(map(abs, ends)), max(map(abs, ends)))
    if guess.form is Form.GROWTH and guess.a.is_rate_in(lane) and not possible.meets(printed):
        trial = _try_points(result, guess.a, lane, abs(a - b))
        return trial if trial.holds or not if_it_holds else None
    if possible.meets(printed):
        width = max(possible.high - possible.low, 0) + (result.grains[lane] * (printed.high - printed.low)) ** 0.5
        return Trial(lane, True, max(0.0, log2(max(printed.middle, width) / width)) if a != b else 0.0, None)
    if if_it_holds:
        return None
    near = max(0.0, log2(printed.high / abs(possible.middle - printed.middle)) - 1)
    # A slip in any one of the three figures may account for the failure.
    if guess.form is Form.RATIO:
        needed = printed.scaled(10.0**-guess.power)
    else:
        sign = _SIGNS[guess.form] * (1 if result.values[lane] > 0 else -1)
        needed = Range(*sorted(abs(1 + sign * end / 100) for end in printed))
    slips = slip_bits(printed, possible), slip_bits(over, under.times(needed)), slip_bits(under, over.over(needed))
    return Trial(lane, False, near, max((bits for bits in slips if bits is not None), default=None))


def _try_points(result: Line, rate: Line, lane: int, change: float) -> Trial:
    fact = result.facts[lane]
    a_point = 0.01 / float(fact.operand.scale) if fact and fact.unit.is_rate else 1.0  # in the result's units
    stated, slack = abs(result.values[lane]), result.halves[lane] + 2 * rate.halves[lane] * a_point
    gap = abs(change * a_point - stated)
    if gap < slack:
        return Trial(lane, True, log2(max(stated, slack) / slack), None)
    return Trial(lane, False, max(0.0, log2(max(stated, gap) / gap) - 1), typo_bits(gap, slack, slack))
