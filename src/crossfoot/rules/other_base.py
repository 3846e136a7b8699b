"""A share of another base than the one that its sentence names: `占非流动负债的24%`, worked on current liabilities.

Such a share is far from the right one, and so would be one of a subsidiary or a segment. It is raised only where the
base that was used shows: another line of the statements, or the total of the main items listed under the sentence.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal

from crossfoot.language.figures import reprint
from crossfoot.language.indicators import concept
from crossfoot.language.text import fold
from crossfoot.language.vocabulary import pattern, says, topic
from crossfoot.linking.attempts import Attempt
from crossfoot.linking.recomputing import Method
from crossfoot.linking.statements import Statement
from crossfoot.observations.model import Fact, Grid
from crossfoot.records.checks import Basis, Blanks, Check, Message, Verdict
from crossfoot.records.expression import apply, rounded_like, value
from crossfoot.records.fit import fit
from crossfoot.records.slips import Slip, significant_digits
from crossfoot.rules.cell_checks import as_one
from crossfoot.rules.material import Material
from crossfoot.rules.statements.accounts import accounts_of

_FAR = Decimal("0.25")  # of the share. Nearer, the base may be the same item before a provision
_TELLING_DIGITS = 3
_NEAR = 4  # blocks


def shares_of_another_base(rule: str, material: Material) -> Iterator[Check]:
    lists: dict[object, list[Check]] = defaultdict(list)
    grids = {grid.block: grid for grid in material.grids}
    for statement in material.statements:
        passage, figure = statement.passage, statement.figure
        if not figure.unit.is_rate or significant_digits(figure.number) < _TELLING_DIGITS:
            continue
        found = material.judgements.get(passage.sentence.place((figure.start, figure.end)))
        if found and found.attempt.sum.method is Method.SHARE and len(found.attempt.facts) == 2:
            name = _base_named(statement)
            used = _base_used(found.attempt, concept(name), grids) if concept(name) else None
            with suppress(ArithmeticError):
                if used and (check := _check(rule, material, found.attempt, name, used)):
                    lists[passage, passage.run_of(figure)[0]].append(check)
    for checks in lists.values():
        yield from as_one(checks)


def _base_named(statement: Statement) -> str:
    passage = statement.passage
    run, folded = passage.run_of(statement.figure), passage.sentence.folded
    match = pattern("review.base_before").search(folded, passage.clause_at(run[0].start + 1)[0], run[0].start)
    match = match or pattern("review.base_after").match(folded, run[-1].end)
    return match[1] if match else ""


def _base_used(attempt: Attempt, named: str | None, grids: dict[int, Grid]) -> Fact | None:
    part, base = attempt.facts
    if attempt.fit.holds:
        used = concept(base.row.label)
        loosely = any(named in names and used in names for names in topic("review")["loosely_named"]["concepts"])
        return base if used and used != named and not loosely else None
    block = attempt.claim.sentence.block
    below = (grid for at in range(block + 1, block + _NEAR + 1) if (grid := grids.get(at)))
    totals = (
        fact
        for grid in below
        if says("footing.selection", fold(grid.caption))
        for fact in grid.facts.values()
        if fact.row.is_total and fact.number
    )
    return next((t for t in totals if fit(attempt.sum.stated, apply("/", part.operand, t.operand)).holds), None)


def _check(rule: str, material: Material, attempt: Attempt, name: str, used: Fact) -> Check | None:
    stated, part = attempt.sum.stated, attempt.facts[0]
    facts = (line.at(part.period) for line in accounts_of(material).lines(name))
    bases = [fact for fact in facts if fact and fact.number and fact.scope is part.scope and not fact.unit.is_rate]
    bases.sort(key=lambda fact: list(Basis).index(fact.grid.basis))
    shares = [apply("/", part.operand, base.operand) for base in bases]
    if not shares or any(abs(abs(value(share)) / abs(value(stated)) - 1) < _FAR for share in shares):
        return None
    expected = reprint(stated.place.text, rounded_like(value(shares[0]), stated))
    values: Blanks = {"part": part.place.text, "base": bases[0].row.label, "printed": stated.place.text}
    values |= {"expected": expected, "other": f"{used.row.label} {used.place.text}"}
    return Check(
        rule,
        Verdict.CONFLICTS,
        stated.place,
        Message("claims.other_base", values),
        stated,
        shares[0],
        expected=expected,
        slip=Slip.DENOMINATOR.message,
        basis=bases[0].grid.basis,
        sureness=0.85,
    )
