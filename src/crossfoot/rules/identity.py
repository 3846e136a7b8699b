"""What holds in every set of statements: assets are liabilities plus equity, and a period opens as the last one closed.

These tie sections that no total joins, and a year to its four quarters. Assets of 129,872.55 conflict with liabilities
of 76,214.90 and equity of 53,567.65. Many statements have further items, such as redeemable interests, so a failure is
a conflict only where the identity holds in other periods of the same rows, in one table or in a statement's two halves.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from crossfoot.language.definitions import Definition, items, read_definition
from crossfoot.language.indicators import bare_label
from crossfoot.language.periods import Period
from crossfoot.language.vocabulary import says, topic
from crossfoot.observations.accounts import Accounts, Working
from crossfoot.observations.lines import Line
from crossfoot.observations.model import Fact, Grid, Role
from crossfoot.observations.topics import Measure
from crossfoot.records.checks import Check, Message, Verdict
from crossfoot.records.expression import Expression, apply, value
from crossfoot.records.fit import fit
from crossfoot.records.slips import significant_digits
from crossfoot.rules.citing import describe, name_of
from crossfoot.rules.material import Material
from crossfoot.rules.reporting import compared

RULE = "identity"
_MOST_BLOCKS_APART = 4  # the halves of a balance sheet, with a repeated title, date and unit between them
_TELLING_DIGITS = 4  # a period that holds with fewer may do so by chance
_SURENESS = 0.9  # by judgement: the statement may still have a further item in this period alone

_Sides = list[tuple[Fact, Expression]]


def find_checks(material: Material) -> Iterator[Check]:
    accounts, known = material.accounts, topic("ratios")
    for name, texts in known["identities"].items():
        further = known["further_items"].get(name)
        others = [line for item in further or () for line in accounts.named(item)]
        for definition in map(read_definition, texts):
            for line in accounts.named(name):
                if working := _beside(line, definition, accounts):
                    sides = {fact.place: (fact, other) for fact, other in _sides(line, working, others)}
                    for check in _judged(list(sides.values()), "identity", working.worded(), is_whole=further == []):
                        yield replace(check, about=describe(line.topic, sides[check.subject][0].period))
    for quarters in _quarters(accounts):
        yield from _judged(quarters, "identity", Message("definitions.quarters"), is_whole=True)
    for grid in material.grids:
        pairs = _carried(grid)
        # Each year is copied from its own audit report, which may have restated the cash that it opened with.
        years = {fact.place for fact, _ in pairs if fact.column.period and fact.column.period.months == 12}
        for check in _judged(pairs, "carrying"):
            may_be_restated = check.verdict is Verdict.CONFLICTS and check.subject in years and not check.slip
            yield replace(check, verdict=Verdict.DOUBTFUL) if may_be_restated else check


def _quarters(accounts: Accounts) -> Iterable[_Sides]:
    """For each table of quarters, each year's figure with the sum of its four. Of several, the nearest is taken."""
    tables: dict[Grid, _Sides] = defaultdict(list)
    for lines in accounts.by_meaning.values():
        for line in (line for line in lines if Measure.PER_SHARE not in line.topic.measure):
            quarters = [one for one in line.facts if one.period and one.period.months == 3 and not one.unit.is_rate]
            ends = sorted(fact.period.end for fact in quarters if fact.period)
            if len(ends) == 4 and ends[-1] - ends[0] == 9:
                added, year = apply("+", *(fact.operand for fact in quarters)), Period(ends[-1], 12)
                years = (fact for other in lines for fact in other.facts if fact.period == year)
                near = [fact for fact in years if abs(value(fact.operand) - value(added)) * 2 < abs(value(added))]
                near.sort(key=lambda fact: abs(value(fact.operand) - value(added)))
                tables[line.first.grid] += [(fact, added) for fact in near[:1]]
    return tables.values()


def _beside(line: Line[Fact], definition: Definition, accounts: Accounts) -> Working | None:
    """The definition on the only row of each name in the line's own table, or else in the next."""
    sources, first = {}, line.first
    for item in items(definition):
        alike = [
            other
            for other in accounts.named(item.name)
            if 0 <= other.first.grid.block - first.grid.block <= _MOST_BLOCKS_APART
            and other.first.scope is first.scope
            and not other.first.unit.is_rate
        ]
        own = [other for other in alike if other.first.grid is first.grid] or alike
        if len(own) != 1:
            return None
        sources[item.name] = own[0]
    return Working(definition, sources)


def _sides(line: Line[Fact], working: Working, further: list[Line[Fact]]) -> Iterator[tuple[Fact, Expression]]:
    """Each figure with its arithmetic, unless its parts are left blank or it lacks only an item printed elsewhere."""
    for fact in line.facts:
        if fact.period and fact.number and not fact.unit.is_rate:
            with suppress(LookupError):
                worked = working.at(fact.period)
                found = (other for row in further if (other := row.at(fact.period)) and other.scope is fact.scope)
                mended = (fit(fact.operand, apply("+", worked, other.operand)).holds for other in found)
                if value(worked) and (fit(fact.operand, worked).holds or not any(mended)):
                    yield fact, worked


def _carried(grid: Grid) -> _Sides:
    """Each opening balance with the closing one before it, in a table that has one row of each."""
    openings, closings = (
        [row for row in grid.rows if row.has_figures and says(f"ratios.{end}_balance", bare_label(row.label))]
        for end in ("opening", "closing")
    )
    if len(openings) != 1 or len(closings) != 1:
        return []
    closed = [(f.column.period.end, f) for f in grid.across(closings[0]) if f.column.period and f.role is Role.LEVEL]
    sides: _Sides = []
    for fact in grid.across(openings[0]):
        if (period := fact.column.period) and period.months and fact.number:
            before = [other for end, other in closed if end == period.end - period.months]
            sides += [(fact, apply("+", before[0].operand))] if len(before) == 1 else []
    return sides


def _judged(sides: _Sides, kind: str, definition: Message | str = "", *, is_whole: bool = False) -> Iterator[Check]:
    """An identity that `is_whole` can have no further items, so one period that holds shows the rows to be right."""
    fits = {fact: fit(fact.operand, expression) for fact, expression in sides}
    shown = sum(found.holds and significant_digits(fact.number) >= _TELLING_DIGITS for fact, found in fits.items())
    for fact, expression in sides:
        found = fits[fact]
        key = f"definitions.{kind}_{'holds' if found.holds else 'fails'}"
        words = {"name": name_of(fact), "definition": definition}
        check = compared(RULE, found.verdict, fact.operand, expression, fact.grid.basis, key, **words)
        if found.holds:
            yield check
        elif shown and (check.slip or shown * 2 >= len(sides)):
            is_sure = check.slip or is_whole or shown >= max(2, len(sides) - 1)
            yield replace(check, verdict=found.verdict if is_sure else Verdict.DOUBTFUL, sureness=_SURENESS)
