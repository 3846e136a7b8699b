"""Join a table to the part of it that stands on the next page."""

from collections.abc import Sequence
from dataclasses import replace

from crossfoot.readers.patterns import CONTINUED, is_amount
from crossfoot.records.document import Cell, Table

Rows = Sequence[tuple[Cell, ...]]


def repeated_rows(first: Table, second: Table) -> int | None:
    """How many header rows the second table repeats if it goes on from the first; None if it is another table."""
    if len(first.rows[0]) != len(second.rows[0]) or (header := _header_length(first.rows)) is None:
        return None
    repeated = 0
    while repeated < min(header, len(second.rows)) and _words(first.rows[repeated]) == _words(second.rows[repeated]):
        repeated += 1
    rest = second.rows[repeated:]
    own_header = rest[: _header_length(rest)]
    return None if any(_heads_a_column(row) for row in own_header) or not rest else repeated


def appended(parts: Sequence[tuple[Table, int]]) -> Table:
    """One table from its parts, each without so many of its first rows."""
    rows: list[tuple[Cell, ...]] = []
    for table, skipped in parts:
        top = len(rows)
        moved = {id(cell): replace(cell, row=top + max(0, cell.row - skipped)) for cell in table.cells()}
        rows += [tuple(moved.get(id(cell), cell) for cell in row) for row in table.rows[skipped:]]
    return Table(tuple(rows), any(table.uncertain for table, _ in parts))


def _header_length(rows: Rows) -> int | None:
    """The rows before the first amount."""
    return next((r for r, row in enumerate(rows) if any(is_amount(cell.text.string) for cell in row[1:])), None)


def _heads_a_column(row: tuple[Cell, ...]) -> bool:
    return any(cell.column and any(map(str.isalnum, cell.text.string)) for cell in row)


def _words(row: tuple[Cell, ...]) -> list[str]:
    return ["".join(CONTINUED.sub("", cell.text.string).split()) for cell in row]
