"""What the rules inside one table share: its arithmetic, and the wording of their checks."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from crossfoot.observations.model import Fact
from crossfoot.records.checks import Check, Message, Verdict
from crossfoot.records.expression import Expression, Operand
from crossfoot.rules.citing import name_of
from crossfoot.rules.comparing import compared
from crossfoot.rules.material import Material, once_a_filing
from crossfoot.structure.arithmetic import Arithmetic, find_arithmetic


@once_a_filing
def arithmetic_of(material: Material) -> list[Arithmetic]:
    """Return the arithmetic of the filing's own tables."""
    return list(find_arithmetic(material.grids))


def message(key: str, fact: Fact, **words: "str | Message") -> Message:
    """Return a message of `footing.toml` that names a cell by its row and column."""
    return Message(f"footing.{key}", {"name": name_of(fact), **words})


def in_unit_of(fact: Fact, other: Fact) -> Operand:
    """Return a figure in another's unit. Those that add up are in one, whatever their labels seemed to say."""
    scale = other.operand.scale
    return fact.operand if fact.operand.scale == scale else replace(fact.operand, scale=scale)


def ticks(
    rule: str, key: str, fact: Fact, formula: Expression, exact: bool, used: Iterable[Fact], **words: "str | Message"
) -> Iterator[Check]:
    """Yield a tick for a result, and one for each figure `used`, which cites only the result."""
    said, basis, cited = message(key, fact, **words), fact.grid.basis, (fact.place,)
    yield Check(rule, Verdict.AGREES, fact.place, said, fact.operand, formula, basis=basis, exact=exact)
    key = "part-agrees" if key == "total-agrees" else "operand-agrees"
    helps = Message(f"footing.{key}", {"name": said.values["name"], "total": fact.place.text})
    yield from (Check(rule, Verdict.AGREES, one.place, helps, cited=cited, basis=basis, exact=exact) for one in used)


def failure(
    rule: str, key: str, fact: Fact, formula: Expression, verdict: Verdict, bits: float, **words: "str | Message"
) -> Check:
    """Return a conflict or a doubt about a cell, which is the surer the more `bits` speak for its formula."""
    said = message(key, fact, **words)
    check = compared(rule, verdict, fact.operand, formula, fact.grid.basis, said.key, **said.values)
    return replace(check, sureness=0.5 if verdict is Verdict.DOUBTFUL else min(1.0, 0.6 + max(0.0, bits) / 75))


def as_one(failures: Sequence[Check]) -> Iterator[Check]:
    """Yield one check for failures with one cause, such as a row left out of every column."""
    if failures:
        first = min(failures, key=lambda check: check.verdict is not Verdict.CONFLICTS)
        yield replace(first, also=tuple(check.subject for check in failures if check is not first))
