"""`unreadable-cell`: a cell that stands for a figure and holds none that can be read.

An error value such as `#REF!` or `#DIV/0!` conflicts, since a formula broke and the figure was never printed. Those of
one table are one finding. Other digits among a column's figures, such as `1,2O4` or `310 275`, are left unchecked with
that reason, so that nobody takes them for checked.
"""

from collections.abc import Iterator

from crossfoot.observations.unreadable import is_error_value, is_unreadable
from crossfoot.records.checks import Check, Message, Verdict
from crossfoot.records.document import Table
from crossfoot.rules.material import Material

RULE = "unreadable-cell"


def find_checks(material: Material) -> Iterator[Check]:
    filing = material.filing
    for block, table in enumerate(filing.document.blocks):
        cells = table.cells() if isinstance(table, Table) else ()
        if errors := [filing.cell_place(block, cell) for cell in cells if is_error_value(cell.text.string)]:
            said = Message("footing.error-value", {"printed": errors[0].text})
            yield Check(RULE, Verdict.CONFLICTS, errors[0], said, also=tuple(errors[1:]))
    for grid in material.grids:
        for row, column in ((row, column) for row in grid.rows for column in grid.columns):
            cell = grid.table.rows[row.index][column.index]
            is_own = (cell.row, cell.column) == (row.index, column.index) and not grid.at(row, column)
            if is_own and is_unreadable(cell.text.string) and not is_error_value(cell.text.string):
                place = filing.cell_place(grid.block, cell, (grid.caption, row.label, column.label))
                yield Check(RULE, Verdict.UNCHECKED, place, Message("footing.unreadable", {"printed": place.text}))
