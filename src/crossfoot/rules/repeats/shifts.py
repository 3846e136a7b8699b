"""A row left over from last year's draft: under each year it holds what another table gives for the year before."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal

from crossfoot.language.text import fold
from crossfoot.language.vocabulary import says
from crossfoot.observations.model import Fact, Grid, Role
from crossfoot.records.checks import Basis, Blanks, Check, Message, Verdict
from crossfoot.records.slips import Slip, significant_digits
from crossfoot.rules.citing import name_of, where
from crossfoot.rules.lines import Line
from crossfoot.rules.repeats.pairs import some_of

_LEAST_DIGITS = 5
_YEAR = 12

_Shifted = list[tuple[Fact, Fact]]  # each figure, and its equal of a year before


def shifted_rows(rule: str, lines: Iterable[Line]) -> Iterator[Check]:
    """One check a table, as its rows are mostly left over together."""
    stale: dict[Grid, list[_Shifted]] = defaultdict(list)
    for (late, early), shifted in _a_year_apart(lines).items():
        if _is_a_run(late, early, shifted) and _may_be_one(late, early):
            if late.grid.basis is Basis.STATEMENTS and early.grid.basis is not Basis.STATEMENTS:
                shifted = [(theirs, ours) for ours, theirs in shifted]
            stale[shifted[0][0].grid].append(shifted)
    for grid, rows in stale.items():
        if not grid.filing.index:
            yield _check(rule, rows)


def _a_year_apart(lines: Iterable[Line]) -> dict[tuple[Line, Line], _Shifted]:
    seen: dict[tuple[int, Decimal], list[tuple[Line, Fact]]] = defaultdict(list)
    for line in lines:
        for end, fact in line.facts.items():
            if fact.role is Role.LEVEL and significant_digits(fact.number) >= _LEAST_DIGITS and _names_its_year(fact):
                seen[end, fact.number].append((line, fact))
    found: dict[tuple[Line, Line], _Shifted] = defaultdict(list)
    for (end, number), equals in seen.items():
        for early, theirs in some_of(seen.get((end - _YEAR, number), [])):
            for late, ours in some_of(equals):
                if late.grid.table is not early.grid.table:
                    found[late, early].append((ours, theirs))
    return found


def _names_its_year(fact: Fact) -> bool:
    """The date of `本期` or `期末` is our guess."""
    return bool(fact.period and str(fact.period.year) in fact.column.label)


def _is_a_run(late: Line, early: Line, shifted: _Shifted) -> bool:
    """Every year that can be compared is a year out, and the figure is not one that stays the same."""
    comparable = sum(end - _YEAR in early.facts for end in late.facts)
    return len(shifted) == comparable and len({ours.number for ours, _ in shifted}) > 1


def _may_be_one(late: Line, early: Line) -> bool:
    words = fold(" ".join(word for line in (late, early) for word in (line.row.label, *line.row.parents, line.measure)))
    return late.scope is early.scope and bool(late.name & early.name) and not says("statements.lagging", words)


def _check(rule: str, rows: list[_Shifted]) -> Check:
    fact, other = rows[0][0]
    values: Blanks = {"name": name_of(fact), "stated": fact.place.text, "other": name_of(other), "where": where(other)}
    return Check(
        rule,
        Verdict.CONFLICTS,
        fact.place,
        Message("statements.shifted", values),
        cited=tuple(theirs.place for _, theirs in rows[0]),
        also=tuple(dict.fromkeys(ours.place for row in rows for ours, _ in row if ours is not fact)),
        slip=Slip.PERIOD.message,
        basis=other.grid.basis,
        sureness=0.85,
    )
