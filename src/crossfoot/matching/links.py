"""A candidate as the rules need it: its lines, its figures, and its arithmetic in decimals."""

from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

from crossfoot.language.figures import Hedge
from crossfoot.matching.candidates import Form
from crossfoot.matching.fits import Outcome, room_of
from crossfoot.matching.matcher import Matching
from crossfoot.observations.claims import Claim
from crossfoot.observations.lines import Line
from crossfoot.observations.model import Observation
from crossfoot.records.expression import ONE, Expression, Operand, Operation, apply, bounds, value
from crossfoot.records.fit import Fit, fit


@dataclass(frozen=True)
class Link:
    """The filing asserts that `stated`, which is the figure at the scale that it was taken to have, is `expression`."""

    figure: Observation
    own_line: Line[Observation]
    form: Form
    line: Line[Observation]
    whole: Line[Observation] | None
    facts: tuple[Observation, ...]  # the later figure of the line, and then any others that are used
    stated: Operand
    expression: Expression
    is_move: bool

    @property
    def earlier(self) -> Observation | None:
        return None if self.form is Form.LEVEL else self.facts[1]

    @cached_property
    def fit(self) -> Fit:
        """The fit in decimals, with the room that a hedge gives. Raises ArithmeticError where there is no result."""
        hedge = self.figure.hedge if isinstance(self.figure, Claim) else None
        if hedge in (Hedge.ABOVE, Hedge.BELOW):
            possible = bounds(self.expression)
            holds = possible.high >= value(self.stated) if hedge is Hedge.ABOVE else possible.low <= value(self.stated)
            return Fit.ROUNDED if holds else Fit.FAILS
        if (strict := fit(self.stated, self.expression)).holds:
            return strict
        room = room_of(self.figure) * self.stated.scale / self.figure.operand.scale
        return Fit.ROUNDED if room and self.stated.interval.widened(room).meets(bounds(self.expression)) else strict


def link_of(matching: Matching, row: int, outcome: Outcome) -> Link:
    """The candidate in a row, taken in the way that an outcome says."""
    printed, found, fits = matching.printed, matching.candidates, matching.fits
    at, form = found.figure[row], Form(found.form[row])
    used = [int(column[row]) for column in (found.later, found.earlier, found.later_whole, found.earlier_whole)]
    figure, factor = matching.asked.facts[at], ONE
    if fits.is_loose[row] or outcome is Outcome.RESCALED:
        factor = Decimal(f"{fits.factor[row]:.1e}").normalize()
    # Whichever side gives no scale of its own takes the one that was assumed.
    own, other = (ONE, factor) if matching.asked.has_scale[at] else (factor, ONE)
    stated = figure.operand if own == ONE else replace(figure.operand, scale=figure.operand.scale / own)
    new, old = (_level(matching, part, whole, other) for part, whole in (used[::2], used[1::2]))
    assert new is not None
    # The sign that the figure should be printed with, which its words and the way of the outcome decide.
    sign = fits.sign[row] * (-1 if outcome is Outcome.TURNED else 1) * printed.sign[used[0]]
    if old is None:
        turned = outcome is Outcome.RESCALED and (value(new) < 0) != (figure.number < 0)
        expression = _negated(new) if turned or (sign < 0 and outcome is not Outcome.RESCALED) else new
    else:
        months = (printed.period[used[0]] >> 4) - (printed.period[used[1]] >> 4)
        expression = _move(form, old, new, sign * (-1 if fits.are_negative[row] else 1) > 0, int(months))
    own_line, line = matching.asked.lines[matching.asked.line[at]], printed.lines[printed.line[used[0]]]
    whole = printed.lines[printed.line[used[2]]] if used[2] >= 0 else None
    facts = tuple(printed.facts[one] for one in used if one >= 0)
    return Link(figure, own_line, form, line, whole, facts, stated, expression, bool(fits.is_move[row]))


def _level(matching: Matching, part: int, whole: int, factor: Decimal) -> Expression | None:
    if part < 0:
        return None
    level = _rescaled(matching.printed.facts[part].expression, factor)
    return level if whole < 0 else apply("/", level, matching.printed.facts[whole].expression)


def _rescaled(expression: Expression, factor: Decimal) -> Expression:
    if factor == ONE or isinstance(expression, Decimal):
        return expression
    if isinstance(expression, Operation):
        return replace(expression, terms=tuple(_rescaled(term, factor) for term in expression.terms))
    return replace(expression, scale=expression.scale * factor)


def _negated(expression: Expression) -> Expression:
    return apply("abs", expression) if value(expression) < 0 else apply("-", Decimal(0), expression)


def _move(form: Form, old: Expression, new: Expression, is_rise: bool, months: int) -> Expression:
    """How far it rose, or how far it fell, written with each figure once so that the interval is tight."""
    if form is Form.CHANGE:
        return apply("-", new, old) if is_rise else apply("-", old, new)
    ratio: Expression = apply("/", new, old)
    if form is Form.COMPOUND:
        ratio = apply("root", ratio, Decimal(months) / 12)
    return apply("-", ratio, ONE) if is_rise == (value(old) > 0) else apply("-", ONE, ratio)
