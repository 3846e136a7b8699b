"""`part-whole`: a part that is larger than the whole that it is part of.

Under `存货 5,120.40`, the row `其中：原材料 6,310.75` conflicts. So does a debtor who is listed as owing 9,000 for
`1-2年`, where the same account's table of ages has only 7,000 in that band, and so does "Of our inventories, $248
million was pledged" where inventories are 213. No sum shows these, since the other parts are not printed.
Profits and net figures are left alone: their other parts may be negative.
"""

from collections.abc import Iterator, Sequence

from crossfoot.language.indicators import bare_label
from crossfoot.language.text import fold
from crossfoot.language.times import in_digits
from crossfoot.language.units import Kind
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.accounts import Accounts
from crossfoot.observations.claims import Claim
from crossfoot.observations.filing import Scope
from crossfoot.observations.model import Fact, Grid, Observation, Role, Row
from crossfoot.records.checks import Check, Message, Verdict
from crossfoot.rules.citing import describe, name_of
from crossfoot.rules.material import Material
from crossfoot.rules.reporting import as_one

RULE = "part-whole"

_MOST_BLOCKS_APART = 30  # from a table of ages to the list of the same account's largest items


def find_checks(material: Material) -> Iterator[Check]:
    for grid in material.grids:
        yield from _of_which(grid)
        if account := _account(grid):
            near = (other for other in material.grids if 0 < abs(grid.block - other.block) <= _MOST_BLOCKS_APART)
            yield from _in_age_bands(grid, [other for other in near if _account(other) == account])
    for claim in (claim for line in material.claims for claim in line.facts):
        if claim.unit.kind is Kind.MONEY and _is_amount(claim) and not claim.is_supposed:
            yield from _in_prose(claim, material.accounts)


def _in_prose(claim: Claim, accounts: Accounts) -> Iterator[Check]:
    """Yield a check where a sentence gives a part of a well-known account, and every size of that account is less."""
    passage, start = claim.passage, claim.figure.start
    if claim.figure is not passage.sentence.figures[0] or claim.scope is not Scope.GROUP:
        return
    if says("parts.before_deductions", passage.sentence.folded[: claim.trail[1]]):
        return
    for a, b in (span for span in passage.names if span[1] <= start):
        marked = f"{passage.sentence.folded[:a]}⌷{passage.sentence.folded[b:start]}"
        lines = accounts.named(passage.sentence.folded[a:b]) if says("parts.of_an_account", marked) else []
        sizes = accounts.other_sizes(lines[0], claim.period) if lines and not lines[0].topic.is_signed else ()
        wholes = [one for one in sizes if isinstance(one, Fact)]
        if wholes and all(one.unit.scale and _is_amount(one) and _exceeds(claim, one) for one in wholes):
            yield _check(claim, wholes[0], Verdict.CONFLICTS)


def _of_which(grid: Grid) -> Iterator[Check]:
    """Yield a check for each 其中 row that exceeds the row above it, if another period shows that to be its whole."""
    for above, row in zip(grid.rows, grid.rows[1:], strict=False):
        if not row.of_which or above.of_which or says("footing.may_be_net", bare_label(above.label)):
            continue
        pairs = [(part, grid.at(above, part.column)) for part in grid.across(row) if _is_amount(part)]
        pairs = [pair for pair in pairs if not says("footing.may_be_net", fold(pair[0].column.label))]
        amounts = [(part, whole) for part, whole in pairs if whole and _is_amount(whole) and whole.unit == part.unit]
        over = [(part, whole) for part, whole in amounts if _exceeds(part, whole)]
        has_negatives = any(fact.number < 0 for fact in grid.facts.values() if fact.role is Role.LEVEL)
        if len(over) * 2 <= len(amounts) and not has_negatives:
            yield from as_one([_check(part, whole, Verdict.CONFLICTS) for part, whole in over])


def _in_age_bands(items: Grid, ages: Sequence[Grid]) -> Iterator[Check]:
    """Yield a check for each item whose age is one band, and whose balance is more than all of that band."""
    for row in items.rows:
        band = next(filter(None, (_band(cell.text.string) for cell in items.table.rows[row.index][1:])), "")
        part = next((fact for fact in items.across(row) if _is_amount(fact)), None) if band else None
        if part and part.period and part.unit.scale:
            wholes = [fact for grid in ages for fact in _band_amounts(grid, band, part)]
            if wholes and all(_exceeds(part, whole) for whole in wholes):
                whole = max(wholes, key=lambda fact: fact.number * fact.operand.scale)
                # A table of provisions by age may leave out debtors that are assessed singly.
                in_part = says("footing.provided_by_age", fold(whole.grid.caption))
                yield _check(part, whole, Verdict.DOUBTFUL if in_part else Verdict.CONFLICTS)


def _band_amounts(grid: Grid, band: str, part: Fact) -> Iterator[Fact]:
    """Yield a band's amounts at an item's date, from a table of ages whose total is large enough to hold the item."""

    def alike(row: Row) -> Iterator[Fact]:
        facts = (fact for fact in grid.across(row) if _is_amount(fact) and fact.unit.scale and fact.scope is part.scope)
        return (fact for fact in facts if fact.period and part.period and fact.period.end == part.period.end)

    if any(not _exceeds(part, total) for row in grid.rows if row.is_total for total in alike(row)):
        yield from (fact for row in grid.rows if _band(row.label) == band for fact in alike(row))


def _account(grid: Grid) -> str:
    """Return the kind of receivable or payable that a table's caption or its nearest headings name."""
    found = (pattern("footing.aged_account").search(fold(title)) for title in (grid.caption, *grid.headings[:-3:-1]))
    return next((match[0] for match in found if match), "")


def _band(words: str) -> str:
    """Return an age band in one spelling: `1-2` for 一至二年（含2年）, or nothing for other words."""
    match = pattern("footing.age_band").fullmatch(in_digits(words)) if len(words) < 20 else None
    return "-".join(filter(None, match.groups())) if match else ""


def _is_amount(fact: Observation) -> bool:
    return fact.role is Role.LEVEL and not fact.unit.is_rate and fact.number > 0


def _exceeds(part: Observation, whole: Fact) -> bool:
    return part.operand.interval.low > whole.operand.interval.high


def _check(part: Fact | Claim, whole: Fact, verdict: Verdict) -> Check:
    words = {"printed": part.place.text, "whole": whole.row.label, "total": whole.place.text}
    name = name_of(part) if isinstance(part, Fact) else describe(part.topic, part.period)
    said = Message("footing.part-exceeds", {"name": name, **words})
    return Check(RULE, verdict, part.place, said, part.operand, whole.operand, "<", basis=whole.grid.basis)
