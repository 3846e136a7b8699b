"""A line is one indicator through its periods: mostly a row of a table, under columns that differ only by date."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from crossfoot.language.periods import Period
from crossfoot.language.terms import Glossary, Terms
from crossfoot.language.text import fold
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.model import Fact, Grid, Role


@dataclass(frozen=True, slots=True, eq=False)
class Line:
    row: Terms  # empty for a bare total
    column: Terms
    parents: Terms
    title: Terms
    around: Terms  # the headings, and the row's other words
    gross: int  # 1 where the labels say gross, -1 where they say net
    restated: bool
    facts: list[Fact] = field(repr=False)

    @property
    def first(self) -> Fact:
        return self.facts[0]

    @property
    def grid(self) -> Grid:
        return self.facts[0].grid

    @property
    def role(self) -> Role:
        return self.facts[0].role

    @property
    def name(self) -> str:
        """For a message."""
        fact = self.first
        if self.grid.is_prose:
            return fact.row.label
        row = fact.row.label if self.row.size else ""
        column = fact.column.headers[-1] if self.column.size else ""
        # A bare total says nothing without what it is the total of.
        total = " ".join([*fact.grid.headings[-1:], fact.row.label]).strip()
        return " ".join(filter(None, (row, column))) or total or fact.grid.caption

    def at(self, period: Period | None) -> Fact | None:
        """None asks for the figure of a table that names no period."""
        if period is None:
            return self.first if self.first.period is None else None
        matching = [fact for fact in self.facts if fact.period and fact.period.matches(period)]
        if len(matching) > 1:
            return max(matching, key=lambda fact: (fact.period == period, fact.period))
        return matching[0] if matching else None


@lru_cache(maxsize=8192)
def basis_of(folded: str) -> int:
    return says("labels.gross", folded) - says("labels.net", folded)


def find_lines(grids: Iterable[Grid], glossary: Glossary) -> list[Line]:
    """Tables of one section under one caption, such as one for each year, add their periods to the same lines."""
    lines: list[Line] = []
    open_lines: dict[object, Line] = {}
    for grid in grids:
        title = glossary.terms(grid.caption)
        headings = tuple(heading[:40] for heading in reversed(grid.headings[-2:]))
        family = (grid.filing.index, grid.filing.settings[grid.block].section, title.key)
        columns = [(column, _naming_terms(column.headers, glossary)) for column in grid.columns]
        for row in grid.rows:
            name, parents = _naming_terms([row.label], glossary), _naming_terms(row.parents, glossary)
            row_key = (family, name.key, parents.key, row.is_total)
            for column, qualifier in columns:
                if fact := grid.at(row, column):
                    key = (row_key, qualifier.key, fact.role, fact.scope, basis_of(fold(column.label)))
                    line = open_lines.get(key)
                    if line and fact.period and all(other.period not in (None, fact.period) for other in line.facts):
                        line.facts.append(fact)
                    else:
                        around = glossary.joined([*filter(None, [row.notes[:20]]), *headings])
                        open_lines[key] = _line(fact, name, qualifier, parents, title, around)
                        lines.append(open_lines[key])
    return lines


def _naming_terms(labels: Iterable[str], glossary: Glossary) -> Terms:
    return glossary.joined(map(_without_role, labels))


@lru_cache(maxsize=8192)
def _without_role(label: str) -> str:
    return pattern("links.role_word").sub(" ", fold(label))


def _line(fact: Fact, row: Terms, column: Terms, parents: Terms, title: Terms, around: Terms) -> Line:
    labels = fold(f"{' '.join(fact.row.parents[-1:])} {fact.column.label} {fact.row.label}")
    restated = says("context.restated", f"{labels} {fold(fact.grid.caption)}")
    return Line(row, column, parents, title, around, basis_of(labels), restated, [fact])
