"""What a draft hands on to the next: its outline, its ties, and what reviewers said of them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from typing import Literal, NamedTuple

from crossfoot.drafts.outline import Outline, Position
from crossfoot.records.checks import Basis, Check
from crossfoot.records.expression import Expression, Operand, Operation, Operator


class Term(NamedTuple):
    """A figure as a tie took it. A rule may have set its sign aside, or assumed its scale."""

    position: Position
    number: Decimal
    scale: Decimal


class Step(NamedTuple):
    operator: Operator
    terms: tuple["Formula", ...]


Formula = Term | Step | Decimal


class Tie(NamedTuple):
    """An agreeing check, over positions. `was` has its figures' texts from when it last held, if it no longer does."""

    rule: str
    stated: Term
    formula: Formula
    relation: Literal["=", "<", ">"] = "="
    basis: Basis | None = None
    sureness: float = 1.0
    was: tuple[str, ...] = ()

    @property
    def terms(self) -> list[Term]:
        return [self.stated, *terms_of(self.formula)]


class Mark(NamedTuple):
    """A reviewer's word that a figure is one or more others, or with `≠` that it is not the same fact as they are."""

    subject: Position
    operator: Literal["=", "+", "-", "/", "≠"]
    others: tuple[Position, ...]
    who: str
    when: datetime


@dataclass(frozen=True, eq=False)
class Memory:
    outline: Outline
    ties: tuple[Tie, ...] = ()
    marks: tuple[Mark, ...] = ()
    raised: Mapping[str, Position] = field(default_factory=dict)  # the subjects of conflicts and doubts, by id


def terms_of(formula: Formula) -> list[Term]:
    if isinstance(formula, Step):
        return [term for part in formula.terms for term in terms_of(part)]
    return [formula] if isinstance(formula, Term) else []


def tie_of(check: Check) -> Tie | None:
    """The tie that a check makes, if it has arithmetic."""
    if check.stated is None or check.expression is None:
        return None
    formula = _formula(check.expression)
    return Tie(check.rule, _term(check.stated), formula, check.relation, check.basis, round(check.sureness, 3))


def _term(operand: Operand) -> Term:
    return Term(operand.place.position, operand.number, operand.scale)


def _formula(expression: Expression) -> Formula:
    if isinstance(expression, Operation):
        return Step(expression.operator, tuple(map(_formula, expression.terms)))
    return _term(expression) if isinstance(expression, Operand) else expression
