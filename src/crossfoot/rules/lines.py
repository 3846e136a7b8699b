"""A table's facts as lines: one indicator over its periods, whichever way the table is turned."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from crossfoot.language.indicators import bare_label
from crossfoot.language.terms import Glossary
from crossfoot.language.text import fold
from crossfoot.language.times import without_times
from crossfoot.language.units import Unit
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.filing import Scope
from crossfoot.observations.model import Column, Fact, Grid, Role, Row

UNDATED = -1
_FOOTINGS = ("of_cash_flows", "of_a_part", "of_a_level", "adjusted")

Name = frozenset[str]


@dataclass(eq=False)
class Line:
    """`facts` are keyed by the month in which their period ends. Dashes are left out: many mean "not shown"."""

    grid: Grid = field(repr=False)
    row: Row
    measure: str  # what the column's header says besides its period
    role: Role
    scope: Scope
    glossary: Glossary = field(repr=False)
    facts: dict[int, Fact] = field(default_factory=dict, repr=False)

    @property
    def unit(self) -> Unit:
        return next(iter(self.facts.values())).unit

    @cached_property
    def footing(self) -> frozenset[str]:
        return footing_of(next(iter(self.facts.values())))

    @cached_property
    def own_name(self) -> Name:
        """Empty for a bare total."""
        parts = {*self.glossary.terms(self.row.label).parts, *self.glossary.terms(self.measure).parts}
        gross = says("labels.gross", f"{fold(self.row.label)} {self.measure}")
        return frozenset({*parts, "gross"} if gross and parts else parts)

    @cached_property
    def name(self) -> Name:
        """A bare total is named by its section or by its table."""
        if self.own_name:
            return self.own_name
        titles = (*self.row.parents[-1:], self.grid.caption, *self.grid.headings[-1:])
        return next(filter(None, (frozenset(self.glossary.terms(title).parts) for title in titles)), frozenset())

    @property
    def contrasts(self) -> frozenset[str]:
        labels = (self.row.label, self.measure) if self.own_name else (self.grid.caption,)
        return frozenset(self.name & {"gross"}).union(*(self.glossary.terms(label).contrasts for label in labels))

    @cached_property
    def is_residual(self) -> bool:
        """`Other` and `Total` are whatever their own table makes them."""
        return not self.own_name or says("statements.residual", bare_label(self.row.label))

    @cached_property
    def is_restated(self) -> bool:
        return is_restated(next(iter(self.facts.values())))


def footing_of(fact: Fact) -> frozenset[str]:
    """The words around a fact that may narrow its name, as "interest-bearing" over a table of debts does."""
    words = fold(" ".join((*fact.grid.headings[-1:], fact.grid.caption, *fact.row.parents, fact.column.label)))
    return frozenset(kind for kind in _FOOTINGS if says(f"statements.{kind}", words))


def is_restated(fact: Fact) -> bool:
    return says("context.restated", fold(" ".join((fact.column.label, *fact.row.parents))))


def end_of(fact: Fact) -> int:
    return fact.period.end if fact.period else UNDATED


def read_lines(grids: Iterable[Grid], glossary: Glossary) -> dict[Grid, list[Line]]:
    return {grid: _lines(grid, glossary) for grid in grids}


def _lines(grid: Grid, glossary: Glossary) -> list[Line]:
    measures = {column: measure_of(column) for column in grid.columns}
    alike: dict[tuple[object, ...], list[Line]] = {}
    for fact in grid.facts.values():
        if not fact.number:
            continue
        row, column, end = fact.row, fact.column, end_of(fact)
        runs_down = row.period is not None and column.period is None
        key = (_undated(row.label), column.index) if runs_down else (row.index, measures[column])
        lines = alike.setdefault((*key, fact.role, fact.scope), [])
        # The quarter and the year to date end on one day, so the second of them starts another line.
        line = next((line for line in lines if end not in line.facts), None)
        if line is None:
            line = Line(grid, row, measures[column], fact.role, fact.scope, glossary)
            lines.append(line)
        line.facts[end] = fact
    return [line for lines in alike.values() for line in lines]


def measure_of(column: Column) -> str:
    """What its headers say besides the period."""
    return " ".join(filter(None, map(_undated, column.headers)))


@lru_cache(maxsize=4096)
def _undated(label: str) -> str:
    words = pattern("statements.period_word").sub(" ", without_times(bare_label(label)))
    return " ".join(words.split()) if any(char.isalpha() for char in words) else ""
