"""Growth rates, margins, ratios, unit prices and averages in a table, against the figures that they come from.

Which figures those are is found from the arithmetic: a formula that holds for the other rows, or the other periods,
must hold for this one. Growth on a negative base may have either sign, and the change in a rate may be in points or
relative. Changes by an amount are checked as totals.
"""

from collections.abc import Iterator
from decimal import Decimal

from crossfoot.language.text import fold
from crossfoot.language.vocabulary import says
from crossfoot.observations.model import Fact, Role
from crossfoot.records.checks import Check, Verdict
from crossfoot.records.expression import ONE, Expression, apply, growth, rounded_like, value
from crossfoot.records.fit import Fit, fit
from crossfoot.records.interval import last_place
from crossfoot.rules.within.lines import Frame, Line
from crossfoot.rules.within.ratios import Form, Ratio, Trial, is_year_on_year
from crossfoot.rules.within.verdicts import as_one, failure, in_unit_of, operand_ticks, tick

RULE = "derived-cell"

_SURE = 8.0  # bits
_NEAR = 3.0  # bits of a miss by less than a sixteenth
_MANY = 3  # failures in one line, which then have one cause


def check_ratio(frame: Frame, ratio: Ratio) -> Iterator[Check]:
    slight, unexplained = [], []
    for trial in ratio.trials:
        stated = ratio.result.facts[trial.lane]
        a, b = ratio.guess.a.facts[trial.lane], ratio.guess.b.facts[trial.lane + ratio.guess.shift]
        if not stated or not a or not b:
            continue
        if ratio.guess.shift and not trial.holds and _differ_in_length(a, b):
            continue
        try:
            readings = {reading: fit(stated.operand, reading) for reading in _readings(ratio, stated, a, b)}
        except ArithmeticError:
            continue
        expression = min(readings, key=lambda reading: (readings[reading], abs(value(reading) - value(stated.operand))))
        if readings[expression].holds:
            yield (check := tick(RULE, "derived-agrees", stated, expression, readings[expression] is Fit.EXACT))
            yield from operand_ticks("operand-agrees", check, (a, b) if trial.bits > 6 else ())
        elif verdict := _verdict(frame, ratio, trial, min(a.number, b.number) < 0):
            if _is_unnamed_margin(frame, ratio) or _is_nearly_the_formula(ratio, trial, stated, expression):
                verdict = Verdict.DOUBTFUL
            sureness = min(1.0, 0.5 + ratio.score / 100)
            if readings[expression] is Fit.OFF_BY_ONE or _is_divisor_off_by_one(ratio, trial):
                slight.append(failure(RULE, "derived-differs", stated, expression, Verdict.DOUBTFUL, 0.5))
            else:
                unexplained.append(failure(RULE, "derived-differs", stated, expression, verdict, sureness))
    yield from as_one(slight)
    yield from as_one(unexplained) if len(unexplained) >= _MANY else unexplained


def _readings(ratio: Ratio, stated: Fact, a: Fact, b: Fact) -> list[Expression]:
    """The ways in which filings work such a figure out, all of them fair."""
    guess = ratio.guess
    if guess.form is Form.RATIO:
        quotient: Expression = apply("/", a.operand, b.operand)
        factor = ONE.scaleb(guess.power) * stated.operand.scale * b.operand.scale / a.operand.scale
        usual = quotient if factor == 1 else apply("*", quotient, Decimal(f"{factor.normalize():f}"))
    elif guess.form is Form.MARGIN:
        usual = apply("-", ONE, apply("/", in_unit_of(a, b), b.operand))
    else:
        usual = growth(b.operand, in_unit_of(a, b))
    readings: list[Expression] = [usual]
    if guess.form is Form.GROWTH and a.unit.is_rate:
        readings.append(apply("-", a.operand, in_unit_of(b, a)))
    elif guess.form is Form.GROWTH and ratio.result.is_marked and "%" not in fold(stated.place.text):
        readings.append(apply("-", in_unit_of(a, stated), in_unit_of(b, stated)))
    if min(a.number, b.number) < 0 or guess.form is not Form.GROWTH or _signed_by_favour(ratio):
        readings += [apply("-", Decimal(0), reading) for reading in readings]
    return readings


def _differ_in_length(a: Fact, b: Fact) -> bool:
    """A half year grows on the half year before, and not on the whole year printed beside it."""
    return a.period is not None and b.period is not None and 0 != a.period.months != b.period.months != 0


def _is_divisor_off_by_one(ratio: Ratio, trial: Trial) -> bool:
    """Profit over earnings per share gives the number of shares only as nearly as the earnings are rounded."""
    guess, lane = ratio.guess, trial.lane
    if guess.form is not Form.RATIO or ratio.result.is_rate or guess.b.adds_up:
        return False
    divisor = abs(guess.a.values[lane] / ratio.result.values[lane]) * 10.0**guess.power if trial.bits else 0.0
    return abs(divisor - abs(guess.b.values[lane])) < 3 * guess.b.halves[lane]


def _is_incidental(frame: Frame, ratio: Ratio) -> bool:
    """Rates that move little give one another by chance, unless the evidence is strong."""
    of_rates = frame.down and ratio.guess.a.is_rate and ratio.guess.b.is_rate
    return of_rates and (ratio.support < 2 * _SURE or sum(not trial.holds for trial in ratio.trials) > 1)


def _is_nearly_the_formula(ratio: Ratio, trial: Trial, stated: Fact, expression: Expression) -> bool:
    """A ratio that misses more than once, and only in the last place, probably has a small term that is not shown."""
    miss = abs(rounded_like(value(expression), stated.operand) - stated.number)
    again = any(not other.holds and other is not trial and other.bits > _NEAR for other in ratio.trials)
    return ratio.guess.form is not Form.GROWTH and again and miss < 10 * last_place(stated.number)


def _is_unnamed_margin(frame: Frame, ratio: Ratio) -> bool:
    """What is left of a whole only stands in for the other parts, some of which the rate may leave out."""
    words = fold(f"{ratio.result.group} {ratio.result.label} {frame.grid.caption}")
    return ratio.guess.form is Form.MARGIN and not says("footing.margin", words)


def _signed_by_favour(ratio: Ratio) -> bool:
    """Some tables sign a rise in a cost as a fall, and some print no signs."""
    guess, result = ratio.guess, ratio.result
    pairs = [(guess.a.values[t.lane], guess.b.values[t.lane + guess.shift], t.lane) for t in ratio.trials if t.holds]
    against = sum((a - b) * result.values[lane] < 0 for a, b, lane in pairs if a > 0 and b > 0)
    return against > 1 or min(result.values) >= 0 or says("footing.by_favour", fold(result.label))


def _verdict(frame: Frame, ratio: Ratio, trial: Trial, negative: bool) -> Verdict | None:
    result, lane = ratio.result, frame.lanes[trial.lane]
    held = sum(other.holds for other in ratio.trials)
    failed = sum(not other.holds and not frame.lanes[other.lane].is_rate for other in ratio.trials)
    if says("footing.other_basis", fold(f"{result.label} {lane.label}")) or _is_incidental(frame, ratio):
        return None
    if _is_in_another_currency(frame, ratio, lane):
        return None
    mistyped = trial.typo is not None and trial.typo + trial.bits >= 3
    if mistyped and ratio.score >= _SURE - 4 * (result.role is not Role.LEVEL) and failed <= max(1, held):
        return Verdict.CONFLICTS
    if failed >= _MANY and not lane.is_rate and not negative and is_year_on_year(frame, ratio):
        return Verdict.CONFLICTS
    if ratio.support < _SURE or (lane.is_rate and not trial.holds) or negative or held < failed:
        return None
    if _has_another_term(frame, ratio, trial):
        return None
    if result.role in (Role.LEVEL, Role.SHARE):
        sure = (trial.bits > 4 and held >= 2 * failed) or (failed == 1 and held > 3)
        return Verdict.CONFLICTS if sure else Verdict.DOUBTFUL if held >= 2 * failed else None
    return Verdict.CONFLICTS if held >= 2 * failed or ratio.support > 3 * _SURE else Verdict.DOUBTFUL


def _is_in_another_currency(frame: Frame, ratio: Ratio, lane: Line) -> bool:
    """Its row names a currency that no row names in which the formula holds."""
    own = set() if frame.down else _currencies(lane)
    return bool(own) and not any(own <= _currencies(frame.lanes[other.lane]) for other in ratio.trials if other.holds)


def _currencies(row: Line) -> set[str]:
    fact = next(filter(None, row.facts))
    texts = (fold(cell.text.string) for cell in fact.grid.table.rows[fact.row.index])
    return {text for text in texts if says("footing.currency", text)}


def _has_another_term(frame: Frame, ratio: Ratio, trial: Trial) -> bool:
    """A line that is nil wherever the formula holds, and not here, may be part of it."""
    shown = [other.lane for other in ratio.trials if other.holds]
    return ratio.guess.form is not Form.GROWTH and any(
        line.values[trial.lane] and not any(line.values[lane] for lane in shown) for line in frame.lines
    )
