"""Tell the tables that hold data from those that only place bullets, footnotes, titles or whole pages."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from crossfoot.readers.patterns import MARKER, SENTENCE_END, is_amount, is_figure, width
from crossfoot.readers.raw import Item, Line, RawCell, RawTable
from crossfoot.readers.text import joined

Row = list[RawCell]


def without_layout_tables(items: Iterable[Item]) -> Iterator[Item]:
    for item in items:
        if isinstance(item, RawTable):
            yield from _taken_apart(item)
        else:
            yield item


def _taken_apart(table: RawTable) -> Iterator[Item]:
    table = replace(table, cells=tuple(map(_with_inner_layout_gone, table.cells)))
    filled = [cell for cell in table.cells if cell.content]
    rows = [list(row) for _, row in groupby(filled, key=lambda cell: cell.row)]
    if any(map(_holds_a_table, filled)):
        yield from (item for cell in filled for item in cell.content)
    elif all(map(_is_text, rows)) or (len(rows) == 1 and sum(is_amount(_string(cell)) for cell in filled) < 2):
        yield from _as_lines(rows)
    else:
        yield from _with_titles_and_notes_apart(table, rows)


def _with_titles_and_notes_apart(table: RawTable, rows: list[Row]) -> Iterator[Item]:
    left, right = min(row[0].column for row in rows), max(row[-1].column for row in rows if len(row) > 1)

    def is_across(row: Row) -> bool:
        return _is_text(row) and row[0].column <= left and row[-1].column + row[-1].columns > right

    first = next((index for index, row in enumerate(rows) if not is_across(row)), 0)
    end = len(rows)
    while end > first + 1 and (is_across(rows[end - 1]) or _is_note(rows[end - 1])):
        end -= 1
    top, bottom = rows[first][0].row, rows[end - 1][0].row
    yield from _as_lines(rows[:first])
    yield replace(table, cells=tuple(_unstacked([cell for cell in table.cells if top <= cell.row <= bottom])))
    yield from _as_lines(rows[end:])


def _unstacked(cells: list[RawCell]) -> Iterator[RawCell]:
    """One row may hold several, as the same number of lines in each of its cells."""
    added = 0
    for _, group in groupby(cells, key=lambda cell: cell.row):
        row = [replace(cell, row=cell.row + added) if added else cell for cell in group]
        stacks = [(cell, cell.content) for cell in row if cell.content]
        depth = len(stacks[0][1]) if stacks else 0
        even = depth > 2 and len(stacks) > 1 and all(len(lines) == depth and cell.rows == 1 for cell, lines in stacks)
        if even and all(isinstance(line, Line) and is_figure(line.text.string) for line in stacks[-1][1]):
            for step in range(depth):
                yield from (
                    RawCell(lines[step : step + 1], c.row + step, c.column, 1, c.columns) for c, lines in stacks
                )
            added += depth - 1
        else:
            yield from row


def _with_inner_layout_gone(cell: RawCell) -> RawCell:
    return replace(cell, content=tuple(without_layout_tables(cell.content))) if _holds_a_table(cell) else cell


def _holds_a_table(cell: RawCell) -> bool:
    return any(isinstance(item, RawTable) for item in cell.content)


def _is_text(row: Row) -> bool:
    """One cell, or a bullet and its words."""
    return len(row) == 1 or (
        len(row) == 2 and bool(MARKER.fullmatch(_string(row[0]))) and not is_figure(_string(row[1]))
    )


def _is_note(row: Row) -> bool:
    words = _string(row[-1])
    return _is_text(row) and width(words) > 40 and bool(SENTENCE_END.search(words))


def _string(cell: RawCell) -> str:
    return " ".join(line.text.string for line in cell.lines())


def _as_lines(rows: list[Row]) -> Iterator[Item]:
    """A short cell runs on into the next, as a number does into its heading."""
    for row in rows:
        items: list[Item] = []
        for cell in row:
            content = list(cell.content)
            before = items[-1] if items else None
            if isinstance(before, Line) and width(before.text.string) < 60 and content and isinstance(content[0], Line):
                content[0] = replace(content[0], text=joined((before.text, content[0].text), " "))
                items.pop()
            items += content
        yield from items
