"""What holds in every set of statements: assets are liabilities plus equity, and a period opens as the last one closed.

The rows stand in one table, or in the two halves of a statement. Many statements have further items, such as redeemable
interests, so a failure is a conflict only where the identity holds in another period of the same rows.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from crossfoot.language.definitions import Definition, items, read_definition
from crossfoot.language.figures import reprint
from crossfoot.language.indicators import bare_label
from crossfoot.language.vocabulary import says, topic
from crossfoot.linking.lines import Line
from crossfoot.observations.model import Fact, Grid, Role
from crossfoot.records.checks import Check, Message, Verdict
from crossfoot.records.expression import Expression, apply, rounded_like, value
from crossfoot.records.fit import Fit, fit
from crossfoot.records.slips import find_slip, significant_digits
from crossfoot.rules.citing import name_of
from crossfoot.rules.material import Material
from crossfoot.rules.statements.accounts import Accounts, Sources, accounts_of, worded, worked

RULE = "identity"
_MOST_BLOCKS_APART = 4
_TELLING_DIGITS = 4


def check_identities(material: Material) -> Iterator[Check]:
    accounts = accounts_of(material)
    for name, texts in topic("ratios")["identities"].items():
        further = topic("ratios")["further_items"].get(name)
        others = [line for item in further or () for line in accounts.lines(item)]
        for definition in map(read_definition, texts):
            for line in accounts.lines(name):
                if not line.grid.filing.index and (sources := _beside(line, definition, accounts)):
                    sides = [side for side in _sides(line, definition, sources) if not _lacks_one(*side, others)]
                    words = worded(definition, sources)
                    yield from _judged(sides, "identity_holds", "identity_fails", words, is_whole=further == [])
    for grid in material.grids:
        for pairs in _carried(grid):
            # Each year is copied from its own audit report, which may have restated the cash that it opened with.
            years = {fact.place for fact, _ in pairs if fact.column.period and fact.column.period.months == 12}
            for check in _judged(pairs, "carried", "not_carried", ""):
                may_be_restated = check.verdict is Verdict.CONFLICTS and check.subject in years and not check.slip
                yield replace(check, verdict=Verdict.DOUBTFUL) if may_be_restated else check


def _lacks_one(fact: Fact, expression: Expression, further: list[Line]) -> bool:
    """Whether it fails only by a further item that the filing prints somewhere."""
    found = (other for line in further if (other := line.at(fact.period)) and other.scope is fact.scope)
    mended = (fit(fact.operand, apply("+", expression, other.operand)).holds for other in found)
    return not fit(fact.operand, expression).holds and any(mended)


def _beside(line: Line, definition: Definition, accounts: Accounts) -> Sources | None:
    """The only row of each name in the line's own table, or else in the next."""
    sources = {}
    for item in items(definition):
        alike = [other for other in accounts.lines(item.name) if _goes_with(line, other)]
        own = [other for other in alike if other.grid is line.grid] or alike
        if len(own) != 1:
            return None
        sources[item.name] = own[0]
    return sources


def _goes_with(line: Line, other: Line) -> bool:
    near = other.grid.filing is line.grid.filing and 0 <= other.grid.block - line.grid.block <= _MOST_BLOCKS_APART
    return near and other.first.scope is line.first.scope and not other.first.unit.is_rate


def _sides(line: Line, definition: Definition, sources: Sources) -> Iterator[tuple[Fact, Expression]]:
    for fact in line.facts:
        if fact.period and fact.number and not fact.unit.is_rate:
            with suppress(LookupError):
                yield fact, worked(definition, sources, fact.period)


def _carried(grid: Grid) -> Iterator[list[tuple[Fact, Expression]]]:
    """For a table with one row of opening balances and one of closing: each opening, with the closing before it."""
    openings, closings = (
        [row for row in grid.rows if row.has_figures and says(f"ratios.{end}_balance", bare_label(row.label))]
        for end in ("opening", "closing")
    )
    if len(openings) == len(closings) == 1:
        closed: dict[int, list[Fact]] = defaultdict(list)
        for fact in grid.across(closings[0]):
            if fact.column.period and fact.role is Role.LEVEL:
                closed[fact.column.period.end].append(fact)
        spans = [
            (fact, period) for fact in grid.across(openings[0]) if (period := fact.column.period) and period.months
        ]
        before = [(fact, closed[period.end - period.months]) for fact, period in spans if fact.number]
        yield [(fact, apply("+", facts[0].operand)) for fact, facts in before if len(facts) == 1]


def _judged(
    sides: list[tuple[Fact, Expression]], holds: str, fails: str, definition: Message | str, *, is_whole: bool = False
) -> Iterator[Check]:
    """An identity that `is_whole` can have no further items, so one period that holds shows the rows to be right."""
    fits = [fit(fact.operand, expression) for fact, expression in sides]
    shown = sum(
        f.holds and significant_digits(s[0].number) >= _TELLING_DIGITS for f, s in zip(fits, sides, strict=True)
    )
    for (fact, expression), found in zip(sides, fits, strict=True):
        slip = None if found.holds else find_slip(fact.operand, expression)
        expected = reprint(fact.place.text, rounded_like(value(expression), fact.operand))
        words = {"name": name_of(fact), "definition": definition, "stated": fact.place.text, "expected": expected}
        message = Message(f"statements.{holds if found.holds else fails}", words)
        common = (fact.place, message, fact.operand, expression)
        if found.holds:
            yield Check(RULE, Verdict.AGREES, *common, basis=fact.grid.basis, exact=found is Fit.EXACT)
        elif shown and (slip or shown * 2 >= len(sides)):
            verdict = found.verdict if slip or is_whole or shown >= max(2, len(sides) - 1) else Verdict.DOUBTFUL
            yield Check(RULE, verdict, *common, expected=expected, slip=slip.message if slip else None, sureness=0.9)
