"""Tables that were typed as lines, with tabs between the cells."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from crossfoot.readers import limits
from crossfoot.readers.marks import Piece, look_of, text_of, with_marks_apart
from crossfoot.readers.patterns import FULL_STOP, MARKER, PREFIX, SUFFIX, UNIT_LINE, is_amount, is_figure, width
from crossfoot.readers.raw import Item, Line, RawCell, RawTable
from crossfoot.readers.text import joined

_LABEL = 60  # the greatest width of a line that may be a row of a table, though it has no other cell
_LONGEST_CELL = 120
_TAB_POINTS = 18.0

Row = Sequence[Line]
"""The cells of a line, empty ones among them."""


def with_cells(line: Line, pieces: Sequence[Piece]) -> Line:
    """Return the line with the stretches between its tabs, if it has any. Each tab is a piece of its own."""
    tabs = [index for index, piece in enumerate(pieces) if piece.string == "\t"]
    if not tabs:
        return line
    parts = (pieces[start + 1 : end] for start, end in pairwise([-1, *tabs, len(pieces)]))
    cells = (
        Line(text_of(with_marks_apart(part, in_table=True)), look_of(part) if part else line.look, line.indent)
        for part in parts
    )
    return replace(line, tabbed=tuple(cells))


def with_tabbed_tables(items: Iterable[Item], budget: limits.Budget) -> Iterator[Item]:
    """Return the items, with each run of lines whose tabs part labels from amounts as a table."""
    for may_be_rows, group in groupby(items, key=_may_be_a_row):
        run = list(group)
        lines = [item for item in run if isinstance(item, Line)] if may_be_rows else []
        tabbed = [index for index, line in enumerate(lines) if _has_cells(line)]
        rows = [line.tabbed or (line,) for line in lines[tabbed[0] : tabbed[-1] + 1]] if tabbed else []
        if _is_table(rows):
            yield from lines[: tabbed[0]]
            yield table_of(rows, budget)
            yield from lines[tabbed[-1] + 1 :]
        else:
            yield from run


def is_label(words: str) -> bool:
    """Return whether a line of one cell may head a section of a table."""
    return 0 < width(words) <= _LABEL and not FULL_STOP.search(words) and not UNIT_LINE.search(words)


def _may_be_a_row(item: Item) -> bool:
    return isinstance(item, Line) and not item.level and (_has_cells(item) or is_label(item.text.string))


def _has_cells(line: Line) -> bool:
    """A tab also indents a paragraph, and parts a bullet or a number from its words."""
    cells = _strings(line.tabbed)
    if len(cells) == 1:
        return is_figure(cells[0]) and not line.tabbed[0].text.string
    is_listed = len(cells) == 2 and MARKER.fullmatch(cells[0]) and not is_figure(cells[1])
    return bool(cells) and not is_listed and max(map(width, cells)) < _LONGEST_CELL


def _strings(row: Row) -> list[str]:
    return [cell.text.string for cell in row if cell.text.string]


def _has_amounts(row: Row) -> bool:
    return any(is_amount(cell.text.string) for cell in row[1:])


def _is_table(rows: Sequence[Row]) -> bool:
    """A list of contents has page numbers alone, in rising order."""
    amounts = [[cell for cell in _strings(row[1:]) if is_amount(cell)] for row in rows if _has_amounts(row)]
    pages = [int(found[0]) for found in amounts if len(found) == 1 and found[0].isdecimal() and len(found[0]) < 4]
    return len(amounts) > 1 and not (len(pages) == len(amounts) and pages == sorted(pages))


def table_of(rows: Sequence[Row], budget: limits.Budget) -> RawTable:
    """Return the rows as a table. Where some have more tabs than others, the typist pressed Tab until it looked right.

    Then empty cells mean nothing, and a row with fewer figures than the rest may have lost any of them.
    """
    uncertain = False
    if len({len(row) for row in rows if _has_amounts(row) or len(_strings(row)) > 1}) > 1:
        filled = [_filled(row) for row in rows if _strings(row)]
        columns = max(map(len, filled))
        uncertain = any(1 < len(row) < columns and _has_amounts(row) for row in filled)
        rows = [_from_the_right(row, columns) for row in filled]
    cells = []
    for r, row in enumerate(rows):
        for c, cell in enumerate(row):
            budget.spend(r, c, 1, 1)
            if cell.text.string:
                cells.append(RawCell((cell,), r, c))
    return RawTable(tuple(cells), uncertain)


def _filled(row: Row) -> list[Line]:
    """Return the label, which may be empty, and the other cells that have text, each figure with its signs."""
    first = next(index for index, cell in enumerate(row) if cell.text.string)
    cells: list[Line] = []
    for cell in row[first:]:
        before, string = cells[-1].text.string if cells else "", cell.text.string
        if (PREFIX.fullmatch(before) and is_figure(string)) or (is_amount(before) and SUFFIX.fullmatch(string)):
            cells[-1] = replace(cell, text=joined((cells[-1].text, cell.text), ""))
        elif string:
            cells.append(cell)
    has_label = not first or (not is_figure(cells[0].text.string) and (len(cells) == 1 or _has_amounts(cells)))
    return (
        [replace(cells[0], indent=cells[0].indent + first * _TAB_POINTS), *cells[1:]] if has_label else [row[0], *cells]
    )


def _from_the_right(row: list[Line], columns: int) -> list[Line]:
    blank = replace(row[0], text=joined(()))
    return row if len(row) == 1 else [row[0], *[blank] * (columns - len(row)), *row[1:]]
