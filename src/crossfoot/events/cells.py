"""The cells of a CSV file or a workbook as they stand, with no table looked for."""

import re
from collections.abc import Sequence
from itertools import groupby, takewhile
from pathlib import Path
from typing import NamedTuple

from crossfoot.errors import CrossfootError
from crossfoot.language.text import fold, is_chinese
from crossfoot.readers import files
from crossfoot.readers.delimited import rows_of
from crossfoot.readers.text import clean

_DELIMITED = (".csv", ".tsv")
ENDINGS = (*_DELIMITED, ".xlsx", ".xlsm", ".xls")
_HEADER = re.compile(r"[^\d。，！？]{1,8}|[A-Za-z_ ]+")
_HEADER_WITHIN = 20  # rows that hold something


class Cell(NamedTuple):
    sheet: str
    row: int  # from 1, as is the column
    column: int
    text: str

    @property
    def where(self) -> str:
        return f"{self.sheet}{'!' * bool(self.sheet)}{_letters(self.column)}{self.row}"


class Cells(NamedTuple):
    chosen: list[Cell]
    every: list[Cell]
    warnings: list[str]


def read_cells(path: Path, columns: Sequence[str] = ()) -> Cells:
    """Returns the cells that hold something. Those chosen are in the columns with these headers, letters or numbers."""
    data = files.text_bytes(path) if path.suffix.lower() in _DELIMITED else None
    try:
        cells, warnings = _of_workbook(path) if data is None else (_of_text(files.decode(data)), [])
        cells = [cell for cell in cells if cell.text]
        chosen = [cell for column in columns for cell in _column(cells, column.strip())] if columns else cells
    except CrossfootError as error:
        raise CrossfootError(f"{path.name}: {error}") from error
    lacking = sorted({cell.sheet for cell in cells} - {cell.sheet for cell in chosen} - {""})
    warnings += [f"the sheet {sheet} has nothing in that column, and was not read" for sheet in lacking]
    wanted = set(chosen)
    chosen = [cell for cell in cells if cell in wanted]
    return Cells(chosen if data is None else _rejoined(chosen, cells), cells, warnings)


def _of_text(text: str) -> list[Cell]:
    rows = enumerate(rows_of(text), 1)
    return [Cell("", row, column, clean(string)) for row, strings in rows for column, string in enumerate(strings, 1)]


def _rejoined(chosen: Sequence[Cell], cells: Sequence[Cell]) -> list[Cell]:
    """Returns the chosen cells, with the text that unquoted commas have pushed out of them put back.

    A row with N cells more than the header has N commas too many, and nothing says in which column. So the N cells
    after the last chosen one are read as well, and all is joined from the first chosen cell that holds Chinese.
    """
    rows = {number: list(row) for number, row in groupby(cells, lambda cell: cell.row)}
    width, joined = _width(list(rows.values())), list[Cell]()
    for number, group in groupby(chosen, lambda cell: cell.row):
        own, surplus = list(group), rows[number][-1].column - width
        if surplus > 0:
            first = next((cell for cell in own if is_chinese(cell.text)), own[0])
            parts = [cell.text for cell in rows[number] if first.column <= cell.column <= own[-1].column + surplus]
            own = [*own[: own.index(first)], first._replace(text=",".join(parts))]
        joined += own
    return joined


def _width(rows: Sequence[Sequence[Cell]]) -> int:
    """Returns the number of columns: that of the header or, where there is none, of the shortest row."""
    headers = takewhile(lambda row: all(_HEADER.fullmatch(cell.text) for cell in row), rows[:_HEADER_WITHIN])
    shortest = min((row[-1].column for row in rows), default=0)
    return max((row[-1].column for row in headers), default=shortest)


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
