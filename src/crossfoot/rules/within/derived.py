"""Growth rates, margins, ratios, unit prices and averages in a table, against the figures that they come from.

Which figures those are is found from the arithmetic: a formula that holds for the other rows, or the other periods,
must hold for this one. Growth on a negative base may have either sign, and the change in a rate may be in points or
relative. Changes by an amount are checked as totals.
"""

from collections.abc import Iterator
from decimal import Decimal

from crossfoot.checks import Check, Verdict
from crossfoot.expression import ONE, Expression, apply, growth, value
from crossfoot.facts.model import Fact, Role
from crossfoot.fit import Fit, fit
from crossfoot.language.text import fold
from crossfoot.language.vocabulary import says
from crossfoot.rules.within.lines import Frame
from crossfoot.rules.within.ratios import Form, Ratio, Trial
from crossfoot.rules.within.verdicts import as_one, failure, in_unit_of, operand_ticks, tick

RULE = "derived-cell"

_SURE = 8.0  # bits
_MANY = 3  # failures in one line, which then have one cause


def check_ratio(frame: Frame, ratio: Ratio) -> Iterator[Check]:
    slight, unexplained = [], []
    for trial in ratio.trials:
        stated = ratio.result.facts[trial.lane]
        a, b = ratio.guess.a.facts[trial.lane], ratio.guess.b.facts[trial.lane + ratio.guess.shift]
        if not stated or not a or not b:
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
            sureness = min(1.0, 0.5 + ratio.score / 100)
            if readings[expression] is Fit.OFF_BY_ONE:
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
    if says("footing.other_basis", fold(f"{result.label} {lane.label}")):
        return None
    mistyped = trial.typo is not None and trial.typo + trial.bits >= 3
    if mistyped and ratio.score >= _SURE - 4 * (result.role is not Role.LEVEL) and failed <= max(1, held):
        return Verdict.CONFLICTS
    if ratio.support < _SURE or (lane.is_rate and not trial.holds) or negative or held < failed:
        return None
    if _has_another_term(frame, ratio, trial):
        return None
    if result.role in (Role.LEVEL, Role.SHARE):
        sure = (trial.bits > 4 and held >= 2 * failed) or (failed == 1 and held > 3)
        return Verdict.CONFLICTS if sure else Verdict.DOUBTFUL if held >= 2 * failed else None
    return Verdict.CONFLICTS if held >= 2 * failed or ratio.support > 3 * _SURE else Verdict.DOUBTFUL


def _has_another_term(frame: Frame, ratio: Ratio, trial: Trial) -> bool:
    """A line that is nil wherever the formula holds, and not here, may be part of it."""
    shown = [other.lane for other in ratio.trials if other.holds]
    return ratio.guess.form is not Form.GROWTH and any(
        line.values[trial.lane] and not any(line.values[lane] for lane in shown) for line in frame.lines
    )
