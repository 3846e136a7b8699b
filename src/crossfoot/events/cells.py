"""The cells of a CSV file or a workbook as they stand, with no table looked for."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from crossfoot.errors import CrossfootError
from crossfoot.language.text import fold
from crossfoot.readers import files
from crossfoot.readers.delimited import rows_of
from crossfoot.readers.text import clean

_DELIMITED = (".csv", ".tsv")
ENDINGS = (*_DELIMITED, ".xlsx", ".xlsm", ".xls")
_HEADER_WITHIN = 20  # rows that hold something


class Cell(NamedTuple):
    sheet: str
    row: int  # from 1, as is the column
    column: int
    text: str

    @property
    def where(self) -> str:
        return f"{self.sheet}{'!' * bool(self.sheet)}{_letters(self.column)}{self.row}"


def read_cells(path: Path, columns: Sequence[str] = ()) -> tuple[list[Cell], list[str]]:
    """The cells of the columns with these headers, letters or numbers, or else all of them; and warnings."""
    data = files.text_bytes(path) if path.suffix.lower() in _DELIMITED else None
    try:
        cells, warnings = _of_workbook(path) if data is None else (list(_of_text(files.decode(data))), [])
        cells = [cell for cell in cells if cell.text]
        if not columns:
            return cells, warnings
        chosen = {cell for column in columns for cell in _column(cells, column.strip())}
    except CrossfootError as error:
        raise CrossfootError(f"{path.name}: {error}") from error
    lacking = sorted({cell.sheet for cell in cells} - {cell.sheet for cell in chosen} - {""})
    warnings += [f"the sheet {sheet} has nothing in that column, and was not read" for sheet in lacking]
    return [cell for cell in cells if cell in chosen], warnings


def _of_text(text: str) -> Iterator[Cell]:
    for row, strings in enumerate(rows_of(text), 1):
        yield from (Cell("", row, column, clean(string)) for column, string in enumerate(strings, 1))


def _of_workbook(path: Path) -> tuple[list[Cell], list[str]]:
    from crossfoot.readers.workbook import xls, xlsx

    kind, data = files.load(path)
    sheets = (xls if kind == "xls" else xlsx).sheets_of(data)
    cells = [
        Cell(sheet.name, value.row + 1, value.column + 1, clean(value.string))
        for sheet in sheets
        if not sheet.hidden
        for value in sheet.values
    ]
    return cells, [f"the hidden sheet {sheet.name} was not read" for sheet in sheets if sheet.hidden]


def _column(cells: Sequence[Cell], name: str) -> list[Cell]:
    headers = {cell.sheet: cell for cell in reversed(cells) if fold(cell.text) == fold(name)}
    if headers:
        return [c for c in cells if (top := headers.get(c.sheet)) and c.column == top.column and c.row > top.row]
    if found := [cell for cell in cells if name.upper() in (str(cell.column), _letters(cell.column))]:
        return found
    rows = [list(row) for _, row in groupby(cells, lambda cell: cell[:2])][:_HEADER_WITHIN]
    names = ", ".join(cell.text[:20] for cell in max(rows, key=len, default=[]))
    raise CrossfootError(f"there is no column {name!r}: give a letter, a number, or one of {names}")


def _letters(column: int) -> str:
    return _letters((column - 1) // 26) + chr(ord("A") + (column - 1) % 26) if column else ""
