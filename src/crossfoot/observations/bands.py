"""Tell a table's header rows from its body, and its figure columns from its labels."""

import re
from dataclasses import dataclass
from itertools import pairwise

from crossfoot.language.figures import Figure, read_cell
from crossfoot.language.text import fold
from crossfoot.language.times import without_times
from crossfoot.language.vocabulary import says
from crossfoot.records.document import Cell, Table

_YEAR = re.compile(r"(?:19[89]\d|20[0-4]\d)(?:\.(?:0?[369]|12))?(?: ?\(\w\))?\**")
_MOST_HEADER_ROWS = 7
_SHORTEST_COUNT = 5


@dataclass(frozen=True, slots=True)
class Band:
    """Header rows and the body under them, as indexes into the table."""

    header: list[int]
    body: list[int]
    columns: list[int]  # those that hold figures
    figures: dict[tuple[int, int], Figure]

    def holds_amounts(self, column: int) -> bool:
        """Shares do not run into thousands, whatever the header over them says."""
        figures = [figure for row in self.body if (figure := self.figures.get((row, column))) and not figure.nil]
        large = sum(abs(figure.number) >= 1000 and not figure.unit.is_rate for figure in figures)
        return large > max(1, len(figures) / 2)


def split_bands(table: Table) -> list[Band]:
    figures = [_row_figures(row, index) for index, row in enumerate(table.rows)]
    parts: list[tuple[list[int], list[int]]] = [([], [])]
    for index, row in enumerate(table.rows):
        header, body = parts[-1]
        started = any(figures[above] for above in body)
        if not started and _counts([row[column].text.string for column, one in figures[index].items() if not one.nil]):
            continue
        if figures[index]:
            body.append(index)
        elif not started and _heads_columns(row) and len(header) < _MOST_HEADER_ROWS:
            header += [*body, index]
            body.clear()
        elif started and _starts_again(row, index, {column for above in body for column in figures[above]}):
            parts.append(([index], []))
        else:
            body.append(index)
    bands = [_band(table, header, body, figures) for header, body in parts]
    return [band for band in bands if band.columns]


def _row_figures(row: tuple[Cell, ...], index: int) -> dict[int, Figure]:
    """None for a row whose only numbers are years."""
    own = [cell for column, cell in enumerate(row) if (cell.row, cell.column) == (index, column) and cell.column]
    found = {cell.column: figure for cell in own if cell.text.string and (figure := read_cell(cell.text.string))}
    numbers = [column for column, figure in found.items() if not figure.nil]
    return {} if numbers and all(_YEAR.fullmatch(row[column].text.string.strip()) for column in numbers) else found


def _heads_columns(row: tuple[Cell, ...]) -> bool:
    return any(cell.column and cell.text.string for cell in row)


def _starts_again(row: tuple[Cell, ...], index: int, numeric: set[int]) -> bool:
    """A row with dates is no header if its cells for figures are empty, or are merged with those above."""
    if not any(row[column].text.string and row[column].row == index for column in numeric):
        return False
    texts = [fold(cell.text.string) for cell in row if cell.column and cell.text.string]
    if len(texts) * 2 < len(row) - 1:
        return False
    heading = [
        text for text in texts if len(text) < 60 and (without_times(text) != text or says("tables.header_word", text))
    ]
    return len(heading) * 2 >= len(texts) > 0


def _band(table: Table, header: list[int], body: list[int], figures: list[dict[int, Figure]]) -> Band:
    columns = [
        column
        for column in sorted({column for row in body for column in figures[row]})
        if not _is_index(table, header, column)
        and not _counts([table.rows[row][column].text.string for row in body if figures[row]])
        and _holds_figures(table, body, column, figures)
    ]
    kept = {(row, column): figures[row][column] for row in body for column in columns if column in figures[row]}
    return Band(header, body, columns, kept)


def _is_index(table: Table, header: list[int], column: int) -> bool:
    own = [table.rows[row][column].text.string for row in header]
    last = next((text for text in reversed(own) if text), "")
    folded = fold(last).replace(" ", "") if not last.isascii() else fold(last)
    return says("tables.index_column", folded) and not any(char.isdigit() for char in folded[:5])


def _counts(texts: list[str]) -> bool:
    """1, 2, 3… number the lines or the columns of a form, whatever their header says.

    The count may go on from an earlier page, and a scan may lose a few of its numbers.
    """
    steps = [a.isdecimal() and len(a) < 4 and b == str(int(a) + 1) for a, b in pairwise(texts)]
    return len(texts) >= _SHORTEST_COUNT and sum(steps) > 0.8 * len(steps)


def _holds_figures(table: Table, body: list[int], column: int, figures: list[dict[int, Figure]]) -> bool:
    """A column of words may have a dash where it has nothing to say."""
    if any(not figures[row][column].nil for row in body if column in figures[row]):
        return True
    cells = [table.rows[row][column] for row in body if column not in figures[row]]
    return not any(cell.text.string and cell.column == column for cell in cells)
