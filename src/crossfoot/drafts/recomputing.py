"""Work an earlier draft's tie again, on the figures that stand in its places now."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import NamedTuple

from crossfoot.drafts.locating import Locator, PeriodMap
from crossfoot.drafts.memory import Formula, Step, Term, Tie, terms_of
from crossfoot.drafts.outline import KeptSentence, KeptTable, Position
from crossfoot.drafts.sentences import same_clause
from crossfoot.drafts.words import content_words, digits_of
from crossfoot.language.directions import direction_of
from crossfoot.language.indicators import bare_label
from crossfoot.language.text import fold
from crossfoot.records.document import Place
from crossfoot.records.expression import ONE, Expression, Operand, Operation, apply, bounds, value
from crossfoot.records.fit import Fit, fit
from crossfoot.records.interval import last_place

_WIDEST_HEDGE = Decimal("0.1")
_NOWHERE = Place(0, 0, None, 0, "", "", 0)


class Recomputed(NamedTuple):
    tie: Tie
    stated: Operand
    expression: Expression
    was: tuple[str, ...]  # the texts of the stated figure and of the operands, when the tie last held
    now: tuple[Operand, ...]  # in the same order
    changed: tuple[bool, ...]

    @property
    def fit(self) -> Fit:
        """With the room that the tie had before: `about 500` may have stood for 496."""
        stated, result = self.stated.interval, bounds(self.expression)
        if self.tie.relation != "=":
            holds = stated.low < result.high if self.tie.relation == "<" else stated.high > result.low
            return Fit.ROUNDED if holds else Fit.FAILS
        strict = fit(self.stated, self.expression)
        return Fit.ROUNDED if not strict.holds and stated.widened(self._room()).meets(result) else strict

    @property
    def is_approximate(self) -> bool:
        """Whether the tie held only by a hedge, or as a round number."""
        return self._slack() > 0

    @property
    def is_unsigned(self) -> bool:
        return isinstance(self.expression, Operation) and self.expression.operator == "abs"

    def _slack(self) -> Decimal:
        """By how much the tie used to miss, beyond its figures' rounding."""
        before, earlier = _operand_of(self.tie.stated), as_it_was(self.tie.formula)
        if self.tie.was or fit(before, earlier).holds:
            return Decimal(0)
        return abs(value(before) - value(earlier))

    def _room(self) -> Decimal:
        size, scale = abs(self.stated.number), self.stated.scale
        if slack := self._slack():
            return max(slack, min(roundness(size) / 2, size * _WIDEST_HEDGE) * scale)
        # $490,000 is rounded to thousands.
        return Decimal(500 if scale == ONE and roundness(size) >= 1000 and not self.stated.place.cell else 0)


def roundness(number: Decimal) -> Decimal:
    """One unit of the last digit that is not a nought at the end of a whole number: 100 for 4,500."""
    return last_place(number.normalize()) if number and last_place(number) == ONE else last_place(number)


def build(formula: Formula, operand_of: Callable[[Term], Expression | None]) -> Expression | None:
    """The expression of a formula, or None where one of its terms has no figure."""
    if isinstance(formula, Step):
        terms = [term for part in formula.terms if (term := build(part, operand_of)) is not None]
        return Operation(formula.operator, tuple(terms)) if len(terms) == len(formula.terms) else None
    return operand_of(formula) if isinstance(formula, Term) else formula


def as_it_was(formula: Formula) -> Expression:
    """The expression of a formula over the earlier draft's figures, with their rounding."""
    return build(formula, _operand_of) or Decimal(0)


def _operand_of(term: Term) -> Operand:
    return Operand(_NOWHERE, term.number, term.scale)


def value_of(formula: Formula) -> Decimal:
    """The result that a formula had. Raises ArithmeticError where it had none."""
    return value(as_it_was(formula))


class Recomputer:
    def __init__(self, locator: Locator, figures: Mapping[Position, Operand]) -> None:
        self._locator, self._figures = locator, figures

    def operand(self, term: Term, periods: PeriodMap) -> Operand | None:
        """The figure in a term's place, taken with the same sign and scale unless it has a new unit."""
        position, shown = self._locator.find(term.position, periods), self._locator.earlier.shown(term.position)
        now = self._figures.get(position) if position else None
        if now is None or shown is None or min(now.scale, shown.scale) < ONE < max(now.scale, shown.scale):
            return None  # a row of rates is never one of amounts, however alike their labels
        number = -now.number if term.number * shown.number < 0 else now.number
        return Operand(now.place, number, term.scale if now.scale == shown.scale else now.scale, now.exact)

    def recompute(self, tie: Tie, periods: PeriodMap) -> Recomputed | None:
        """None where a figure is gone, where two have become one, or where the arithmetic has no result."""
        found = {term: operand for term in tie.terms if (operand := self.operand(term, periods))}
        expression = build(tie.formula, found.get)
        if expression is None or tie.stated not in found:
            return None
        if len({operand.place for operand in found.values()}) < len({term.position for term in found}):
            return None
        if self.turned(tie) and found[tie.stated].number * tie.stated.number > 0:
            expression = _negated(expression)
        now = tuple(found[term] for term in tie.terms)
        was = tie.was or tuple(
            shown.text for term in tie.terms if (shown := self._locator.earlier.shown(term.position))
        )
        if len(was) != len(now):
            return None
        changed = tuple(
            digits_of(text) != digits_of(operand.place.text) or value(operand) != term.number * term.scale
            for text, term, operand in zip(was, tie.terms, now, strict=True)
        )
        recomputed = Recomputed(tie, now[0], expression, was, now, changed)
        try:
            _ = recomputed.fit, value(expression)
        except ArithmeticError:
            return None
        return recomputed

    def reads_the_same(self, tie: Tie) -> bool:
        """A clause that was reworded round a new figure may be about something else."""
        old = self._locator.earlier.holding(tie.stated.position)
        if not isinstance(old, KeptSentence) or (new := self._locator.sentences[old]).text == old.text:
            return True
        offset = tie.stated.position[3] - old.start
        start, end = self._locator.spans(old)[offset]
        return old.text.startswith(new.text[start:end], offset) or same_clause(old.text, offset, new.text, start)

    def may_lack_a_row(self, tie: Tie) -> bool:
        """A sum may now have a further part, where its table has gained a row, unless its sentence names each part."""
        pairs = self._locator.pairs_holding(term.position for term in tie.terms[1:])
        return uses(tie.formula, "+") and any(pair.gained_rows for pair in pairs) and not self._names_its_rows(tie)

    def _names_its_rows(self, tie: Tie) -> bool:
        stated, *parts = (self._locator.earlier.holding(term.position) for term in tie.terms)
        rows = (
            content_words(bare_label(table.rows[term.position[2][0]].label))
            for table, term in zip(parts, tie.terms[1:], strict=True)
            if isinstance(table, KeptTable)
        )
        return isinstance(stated, KeptSentence) and all(row and row <= content_words(stated.text) for row in rows)

    def turned(self, tie: Tie) -> bool:
        """Whether the figure is a change, and its sentence now says that it went the other way."""
        return is_move(tie.formula) and self.direction_turned(tie.stated.position)

    def direction_turned(self, position: Position) -> bool:
        later = self._locator.find(position)
        ways = [_direction(self._locator.earlier.holding(position), position)]
        ways += [_direction(self._locator.later.holding(later), later)] if later else [0]
        return ways[0] * ways[1] < 0


def is_move(formula: Formula) -> bool:
    """Whether a formula takes one thing from another, as a change and a rate of growth do."""
    return isinstance(formula, Step) and formula.operator == "-" and bool(terms_of(formula))


def uses(formula: Formula, *operators: str) -> bool:
    if not isinstance(formula, Step):
        return False
    return formula.operator in operators or any(uses(term, *operators) for term in formula.terms)


def _direction(sentence: object, position: Position) -> int:
    if not isinstance(sentence, KeptSentence) or (figure := sentence.figure_at(position)) is None:
        return 0
    direction = direction_of(fold(sentence.text), (figure.start, figure.end))
    return direction.sign if direction else 0


def _negated(expression: Expression) -> Expression:
    if isinstance(expression, Operation) and expression.operator == "-" and len(expression.terms) == 2:
        first, second = expression.terms
        return second if first == 0 else apply("-", second, first)
    return apply("-", Decimal(0), expression)
