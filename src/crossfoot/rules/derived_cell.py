"""`derived-cell`: growth rates, margins, unit prices and averages, against the figures that they come from.

Beside 1,954 and 1,702, growth of 18.4% conflicts: it is 14.8%. Which figures those are is found from the arithmetic: a
formula that holds for the other rows, or the other periods, must hold for this one. Growth on a negative base may have
either sign, and the change in a rate may be in points or relative. Changes by an amount are checked by `footing`.
"""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from crossfoot.decision.solving import holds_with
from crossfoot.language.text import fold
from crossfoot.language.units import Kind
from crossfoot.language.vocabulary import says
from crossfoot.observations.model import Fact, Role
from crossfoot.records.checks import Check, Verdict
from crossfoot.records.expression import ONE, Expression, apply, growth, rounded_like, value
from crossfoot.records.fit import Fit, fit
from crossfoot.records.interval import last_place
from crossfoot.records.slips import digits_kept, significant_digits
from crossfoot.rules.material import Material
from crossfoot.rules.reporting import as_one, failure, ticks
from crossfoot.structure.arithmetic import Arithmetic
from crossfoot.structure.averages import find_means, find_weighted_means
from crossfoot.structure.lines import Frame, Line, in_unit_of
from crossfoot.structure.ratios import Form, Ratio, Trial, is_year_on_year
from crossfoot.structure.thresholds import CLEAR, ENOUGH, MANY_FAILURES, SURE, TELLING_DIGITS, TELLING_GAP

RULE = "derived-cell"


def find_checks(material: Material) -> Iterator[Check]:
    """Yield the checks. A figure in a line of averages may be the mean of those beside it, whatever else it is not."""
    tables = material.arithmetic
    means = [check for table in tables for check in _mean_checks(table)]
    ratios = (check for table in tables for ratio in table.ratios for check in _ratio_checks(table, ratio))
    averaged = {check.subject for check in means if check.verdict is Verdict.AGREES and check.expression}
    return (check for check in (*means, *ratios) if check.verdict is Verdict.AGREES or check.subject not in averaged)


def _ratio_checks(table: Arithmetic, ratio: Ratio) -> Iterator[Check]:
    doubts, conflicts = [], []
    # A line that is the sum or difference of others where it stands was not worked out as a quotient.
    summed = {lane for one in table.sums if one.total is ratio.result and one.score > 0 for lane in one.holds_in}
    is_per_share = says("footing.per_share", fold(f"{ratio.result.group} {ratio.result.label} {ratio.guess.b.label}"))
    for trial in ratio.trials:
        stated, a, b = ratio.figures_in(trial.lane)
        readings = {reading: fit(stated.operand, reading) for reading in _readings(ratio, stated, a, b)}
        formula = min(readings, key=lambda one: (readings[one], abs(value(one) - value(stated.operand))))
        if (result := readings[formula]).holds:
            used = (a, b) if trial.bits > ENOUGH + 1 else ()
            yield from ticks(RULE, "derived-agrees", stated, formula, result is Fit.EXACT, used)
        elif trial.lane in summed or (is_per_share and not _shows_a_slip(trial, stated, formula)):
            continue
        elif (trial.holds or stated not in table.explained) and (verdict := _verdict(table.frame, ratio, trial, a, b)):
            doubt = failure(RULE, "derived-differs", stated, formula, Verdict.DOUBTFUL, 0)
            is_plugged = any(_is_plugged(replace(doubt, expression=one), a, b) for one in readings)
            is_slight = result is Fit.OFF_BY_ONE or is_plugged
            if is_slight and is_per_share:
                continue
            if is_slight or verdict is Verdict.DOUBTFUL or _may_lack_a_term(ratio, trial, stated, formula):
                doubts.append(doubt)
            else:
                conflicts.append(failure(RULE, "derived-differs", stated, formula, verdict, ratio.score))
    yield from as_one(doubts)
    yield from as_one(conflicts) if len(conflicts) >= MANY_FAILURES else conflicts


def _readings(ratio: Ratio, stated: Fact, a: Fact, b: Fact) -> list[Expression]:
    """Return the ways in which filings work such a figure out, all of them fair."""
    form = ratio.guess.form
    over = a.operand if form is Form.RATIO else in_unit_of(a, b)
    factor = ONE.scaleb(ratio.guess.power) * stated.operand.scale * b.operand.scale / a.operand.scale
    readings = [_formula(ratio, factor, over, b.operand)]
    if form is Form.GROWTH and (a.unit.is_rate or (ratio.result.is_marked and "%" not in fold(stated.place.text))):
        readings.append(apply("-", *(in_unit_of(fact, a if a.unit.is_rate else stated) for fact in (a, b))))
    if min(a.number, b.number) < 0 or form is not Form.GROWTH or ratio.is_signed_by_favour:
        readings += [apply("-", Decimal(0), reading) for reading in readings]
    # An interim figure may be brought to a year's first, whether it is above the line or below it.
    months = (a.period.months or a.filing.calendar.months_into_year(a.period.end)) if a.period else 12
    if months < 12 and form is not Form.MARGIN and significant_digits(stated.number) >= TELLING_DIGITS:
        times = apply("/", Decimal(12), Decimal(months))
        pairs = (apply("*", over, times), b.operand), (over, apply("*", b.operand, times))
        yearly = (_formula(ratio, factor, *pair) for pair in pairs)
        readings += [one for one in yearly if fit(stated.operand, one).holds]
    return readings


def _formula(ratio: Ratio, factor: Decimal, a: Expression, b: Expression) -> Expression:
    """Return a line's formula. A quotient takes a `factor` where its unit is not that of its operands."""
    if ratio.guess.form is Form.GROWTH:
        return growth(b, a)
    if ratio.guess.form is Form.MARGIN:
        return apply("-", ONE, apply("/", a, b))
    return apply("/", a, b) if factor == 1 else apply("*", apply("/", a, b), Decimal(f"{factor.normalize():f}"))


def _verdict(frame: Frame, ratio: Ratio, trial: Trial, a: Fact, b: Fact) -> Verdict | None:
    """Return the verdict on a figure that its line's formula does not give, or None if it may have another."""
    result, lane, held, failed = ratio.result, frame.lanes[trial.lane], ratio.held, ratio.failed
    # Rates that move little give one another by chance, and a half year does not grow on the whole year beside it.
    is_a_change = not frame.down and ratio.guess.form is Form.GROWTH and result.role is not Role.LEVEL
    of_rates = ratio.guess.a.is_rate and ratio.guess.b.is_rate and not is_a_change
    by_chance = of_rates and (ratio.support < 2 * SURE or len(ratio.trials) - held > 1)
    unlike = ratio.guess.shift and a.period and b.period and 0 != a.period.months != b.period.months != 0
    other_basis = says("footing.other_basis", fold(f"{result.label} {lane.label}"))
    is_capped = result.values[lane.index] == 100 and ratio.guess.form is Form.RATIO  # a project over budget is complete
    if by_chance or unlike or other_basis or is_capped or _is_in_another_currency(frame, ratio, lane):
        return None
    mistyped = trial.typo is not None and trial.typo + trial.bits >= TELLING_GAP
    if mistyped and ratio.score >= (SURE if result.role is Role.LEVEL else SURE / 2) and failed <= max(1, held):
        return Verdict.CONFLICTS
    in_points = ratio.figures_in(lane.index)[0].unit.kind is Kind.POINTS
    is_of_moves = lane.is_rate or (frame.down and lane.role is Role.CHANGE)  # where a margin has its change in points
    if min(a.number, b.number) < 0 or (is_of_moves and not trial.holds and not in_points):
        return None
    if failed >= MANY_FAILURES and not lane.is_rate and is_year_on_year(frame, ratio):
        return Verdict.CONFLICTS
    # A line that is nil wherever the formula holds, and not here, may be a term of it.
    shown = [other.lane for other in ratio.trials if other.holds]
    untried = any(line.values[trial.lane] and not any(line.values[at] for at in shown) for line in frame.lines)
    if ratio.support < SURE or held < failed or (untried and ratio.guess.form is not Form.GROWTH):
        return None
    if result.role in (Role.LEVEL, Role.SHARE):
        sure = trial.bits > TELLING_GAP + 1 or (failed == 1 and held > MANY_FAILURES)
        return None if held < 2 * failed else Verdict.CONFLICTS if sure else Verdict.DOUBTFUL
    return Verdict.CONFLICTS if held >= 2 * failed or ratio.support > 3 * SURE else Verdict.DOUBTFUL


def _shows_a_slip(trial: Trial, stated: Fact, formula: Expression) -> bool:
    """Tell whether the figure is one slip from its formula, or the gap plainly looks like a slip in an operand."""
    is_plain = trial.typo is not None and trial.typo + trial.bits >= CLEAR
    return is_plain or digits_kept(stated.operand, formula) > 0


def _is_plugged(check: Check, *used: Fact) -> bool:
    """Tell whether a formula holds with an amount one higher or lower, as when it was rounded to make a total foot."""
    nudged = ({one.place: abs(one.number) + step * last_place(one.number)} for one in used for step in (-1, 1))
    return any(holds_with(check, corrections) for corrections in nudged)


def _may_lack_a_term(ratio: Ratio, trial: Trial, stated: Fact, formula: Expression) -> bool:
    """Tell whether a ratio often misses in its last place, or is only by its arithmetic what is left of a whole."""
    words = fold(f"{ratio.result.group} {ratio.result.label} {stated.grid.caption}")
    slightly = abs(rounded_like(value(formula), stated.operand) - stated.number) < 10 * last_place(stated.number)
    again = any(not other.holds and other is not trial and other.bits > TELLING_GAP for other in ratio.trials)
    is_unnamed = ratio.guess.form is Form.MARGIN and not says("footing.margin", words)
    return is_unnamed or (ratio.guess.form is not Form.GROWTH and slightly and again)


def _is_in_another_currency(frame: Frame, ratio: Ratio, lane: Line) -> bool:
    def currencies(row: Line) -> set[str]:
        notes = next((fact.row.notes for fact in row.facts if fact), "")
        return {word for word in fold(notes).split() if says("footing.currency", word)}

    own = set() if frame.down else currencies(lane)
    return bool(own) and not any(own <= currencies(frame.lanes[other.lane]) for other in ratio.trials if other.holds)


def _mean_checks(table: Arithmetic) -> Iterator[Check]:
    means = (*find_means(table.frame), *find_weighted_means(table.frame, table.sums))
    for fact, formula, result, used, is_sure in means:
        if result.holds:
            yield from ticks(RULE, "derived-agrees", fact, formula, result is Fit.EXACT, used)
        elif fact not in table.explained:
            yield failure(RULE, "derived-differs", fact, formula, result.verdict if is_sure else Verdict.DOUBTFUL, 0)
