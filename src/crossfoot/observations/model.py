"""A table as understood: rows with their labels, columns with their periods, and a fact in each cell with a figure."""

from collections.abc import Iterator
from dataclasses import field
from decimal import Decimal
from enum import StrEnum

from crossfoot.language.periods import Period
from crossfoot.language.units import Unit
from crossfoot.observations.filing import Filing, Scope
from crossfoot.records.checks import Basis
from crossfoot.records.document import Place, Table
from crossfoot.records.expression import Expression, Operand
from crossfoot.records.record import record


class Role(StrEnum):
    LEVEL = "level"  # an amount, or a ratio with a name of its own
    SHARE = "share"
    CHANGE = "change"  # by an amount or by points
    GROWTH = "growth"


@record(eq=False)
class Column:
    index: int  # in the table
    headers: tuple[str, ...]  # from the top down, as printed
    period: Period | None  # for a change, the later of the two
    role: Role
    unit: Unit | None  # where the headers declare one
    scope: Scope | None

    @property
    def label(self) -> str:
        return " ".join(self.headers)


@record(eq=False)
class Row:
    """A row of the body. One with no figures is the title of a section."""

    index: int  # in the table
    label: str  # as printed
    parents: tuple[str, ...]  # the labels of the sections and rows that it stands under, outermost first
    notes: str  # the row's other words
    period: Period | None  # from its label, its section, or the balances above and below it
    indent: float
    bold: bool
    rule_above: bool
    has_figures: bool
    is_total: bool  # by its label alone
    of_which: bool  # its own label begins with 其中
    less: bool  # its own label begins with 减：


@record(eq=False)
class Observation:
    """A figure with its unit and period. Its other aspects are the `Topic` of the line that it stands on."""

    operand: Operand  # its scale is 1 where the unit has none
    unit: Unit
    period: Period | None  # for a move, the later of the two
    role: Role
    scope: Scope

    @property
    def place(self) -> Place:
        return self.operand.place

    @property
    def number(self) -> Decimal:
        return self.operand.number

    @property
    def nil(self) -> bool:
        return self.operand.exact

    @property
    def expression(self) -> Expression:
        """The arithmetic that gives it, which for a printed figure is the figure itself."""
        return self.operand


@record(eq=False)
class Fact(Observation):
    """An observation in a cell."""

    row: Row
    column: Column
    grid: "Grid" = field(repr=False)

    @property
    def filing(self) -> Filing:
        return self.grid.filing


@record(eq=False)
class Grid:
    """The part of a table under one header. A table that starts again with a new header is several grids."""

    filing: Filing = field(repr=False)
    block: int
    table: Table = field(repr=False)
    caption: str  # its title, or the sentence that leads in to it
    scope: Scope
    rows: tuple[Row, ...]
    columns: tuple[Column, ...]  # only those that hold figures
    facts: dict[tuple[int, int], Fact] = field(repr=False)  # by row and column index
    is_statement: bool = False  # by its caption, wherever it stands
    unit: Unit | None = None  # where the table itself declares one for its amounts
    is_prose: bool = False  # the figures of one sentence, which is its caption

    def at(self, row: Row, column: Column) -> Fact | None:
        return self.facts.get((row.index, column.index))

    def across(self, row: Row) -> Iterator[Fact]:
        return filter(None, (self.at(row, column) for column in self.columns))

    def down(self, column: Column) -> Iterator[Fact]:
        return filter(None, (self.at(row, column) for row in self.rows))

    @property
    def headings(self) -> tuple[str, ...]:
        return self.filing.settings[self.block].headings

    @property
    def basis(self) -> Basis:
        if self.is_prose:
            return Basis.PROSE
        if self.filing.index:
            return Basis.DOCUMENT
        audited = self.is_statement or self.filing.settings[self.block].in_statements
        return Basis.STATEMENTS if audited else Basis.TABLE
