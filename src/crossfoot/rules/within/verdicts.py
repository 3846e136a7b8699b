"""Turn a relation between the cells of a table into checks."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from crossfoot.language.figures import reprint
from crossfoot.observations.model import Fact
from crossfoot.records.checks import Check, Message, Verdict
from crossfoot.records.expression import Expression, Operand, rounded_like, value
from crossfoot.records.slips import find_slip

Words = Mapping[str, "str | Message"]

_LONGEST_NAME = 60


def name_of(fact: Fact) -> "str | Message":
    row, column = (label.strip(" :：")[:_LONGEST_NAME] for label in (fact.row.label, fact.column.label))
    if row and column:
        return Message("footing.cell", {"row": row, "column": column})
    return row or column or Message("footing.unnamed")


def in_unit_of(fact: Fact, other: Fact) -> Operand:
    """Figures that the arithmetic ties together are in one unit, whatever their labels seemed to say."""
    scale = other.operand.scale
    return fact.operand if fact.operand.scale == scale else replace(fact.operand, scale=scale)


def tick(rule: str, key: str, fact: Fact, expression: Expression, exact: bool, words: Words | None = None) -> Check:
    message = Message(f"footing.{key}", {"name": name_of(fact), **(words or {})})
    return Check(
        rule, Verdict.AGREES, fact.place, message, fact.operand, expression, basis=fact.grid.basis, exact=exact
    )


def operand_ticks(key: str, result: Check, facts: Iterable[Fact]) -> Iterator[Check]:
    """Each cites only the result that it helps to give, which holds the arithmetic."""
    message = Message(f"footing.{key}", {"name": result.message.values["name"], "total": result.subject.text})
    cited = (result.subject,)
    for fact in facts:
        if not fact.nil:
            yield Check(
                result.rule, Verdict.AGREES, fact.place, message, cited=cited, basis=result.basis, exact=result.exact
            )


def failure(
    rule: str,
    key: str,
    fact: Fact,
    expression: Expression,
    verdict: Verdict,
    sureness: float,
    words: Words | None = None,
) -> Check:
    expected = reprint(fact.place.text, rounded_like(value(expression), fact.operand))
    values = {"name": name_of(fact), "printed": fact.place.text, "expected": expected, **(words or {})}
    slip = find_slip(fact.operand, expression)
    return Check(
        rule,
        verdict,
        fact.place,
        Message(f"footing.{key}", values),
        fact.operand,
        expression,
        expected=expected,
        slip=slip.message if slip else None,
        basis=fact.grid.basis,
        sureness=sureness,
    )


def as_one(failures: Sequence[Check]) -> Iterator[Check]:
    """Failures with one cause, such as a row left out of every column."""
    if failures:
        first = min(failures, key=lambda check: check.verdict is not Verdict.CONFLICTS)
        yield replace(first, also=tuple(check.subject for check in failures if check is not first))
