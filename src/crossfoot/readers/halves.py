"""A table printed in halves side by side, as balance sheets and long lists are, is read one half under the other."""

from dataclasses import replace

from crossfoot.readers.patterns import is_amount, is_figure
from crossfoot.readers.text import EMPTY
from crossfoot.records.document import Cell, Table

Row = tuple[Cell, ...]


def stacked(table: Table) -> Table:
    """The table itself, unless its header repeats over a second column of labels."""
    width = len(table.rows[0])
    for step in range(2, width // 2 + 1):
        if width % step == 0 and (depth := _header_depth(table.rows, step)) and _stand_apart(table.rows, depth, step):
            return replace(table, rows=_one_under_another(table.rows, depth, step))
    return table


def _header_depth(rows: tuple[Row, ...], step: int) -> int:
    """How many rows say the same over each part's figures."""
    for depth, row in enumerate(rows):
        names = [[cell.text.string for cell in row[start + 1 : start + step]] for start in range(0, len(row), step)]
        if not any(names[0]) or any(map(is_amount, names[0])) or names.count(names[0]) < len(names):
            return depth
    return 0


def _stand_apart(rows: tuple[Row, ...], depth: int, step: int) -> bool:
    """No cell reaches from one part into the next, and each part has labels and figures of its own."""
    for start in range(0, len(rows[0]), step):
        labels = [row[start].text.string for row in rows[depth:] if row[start].text.string]
        words = sum(label[0].isalpha() or not (is_figure(label) or label[0].isdigit()) for label in labels)
        amounts = sum(is_amount(cell.text.string) for row in rows[depth:] for cell in row[start + 1 : start + step])
        if words < max(2, 0.6 * len(labels)) or amounts < 2 or any(row[start].column < start for row in rows):
            return False
    return True


def _one_under_another(rows: tuple[Row, ...], depth: int, step: int) -> tuple[Row, ...]:
    lines: list[Row] = [row[:step] for row in rows[:depth]]
    for start in range(0, len(rows[0]), step):
        corner = rows[0][start]
        if corner.text.string not in ("", rows[0][0].text.string):
            lines.append((corner, *(Cell(EMPTY, 0, c) for c in range(1, step))))
        parts = (row[start : start + step] for row in rows[depth:])
        lines += [part for part in parts if any(cell.text.string for cell in part)]
    moved: dict[int, Cell] = {}
    return tuple(
        tuple(moved.setdefault(id(cell), replace(cell, row=r, column=c)) for c, cell in enumerate(line))
        for r, line in enumerate(lines)
    )
