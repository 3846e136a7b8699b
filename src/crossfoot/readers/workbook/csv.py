"""A CSV file is a sheet with no name and no formats."""

import re
from collections.abc import Iterator
from itertools import pairwise

from crossfoot.errors import CrossfootError
from crossfoot.readers import limits
from crossfoot.readers.delimited import rows_of
from crossfoot.readers.files import decode
from crossfoot.readers.patterns import is_amount
from crossfoot.readers.workbook.sheets import Sheet, Value, document_of
from crossfoot.records.document import Document
from crossfoot.records.progress import Progress

# How exports stop a spreadsheet from reformatting a figure: `="1,200.00"`, or an apostrophe or a tab before it.
_KEPT_AS_TEXT = re.compile(r"""="([^"]*)"|['\t]([-(]?\d[^']*)""")
_MINUS_AFTER = re.compile(r"^ *((?!(?:19|20)\d\d-)\d[\d,.]*)- *$")  # as ledgers export it. `2023-` is an open range
_CUT_FIGURE = re.compile(r"[-($£€¥ ]{0,3}\d{1,3}\n\d{3}(?:\.\d+)?[%) ]{0,2}")


def read_csv(data: bytes, progress: Progress) -> Document:
    rows = rows_of(decode(data))
    limits.require(sum(len(row) - row.count("") for row in rows), limits.TABLE_SLOTS, "the number of cells in a table")
    _require_figures_whole(rows)
    return document_of([Sheet("", list(_values(rows)), {})], progress, "csv")


def _values(rows: list[list[str]]) -> Iterator[Value]:
    for r, row in enumerate(rows):
        for c, string in enumerate(row):
            if string.strip():
                yield Value(r, c, f"{_letters(c)}{r + 1}", _as_shown(string))


def _as_shown(string: str) -> str:
    kept = _KEPT_AS_TEXT.fullmatch(string)
    return _MINUS_AFTER.sub(r"-\1", kept[1] or kept[2] or "" if kept else string)


def _letters(column: int) -> str:
    before, last = divmod(column, 26)
    return (_letters(before - 1) if before else "") + chr(ord("A") + last)


def _require_figures_whole(rows: list[list[str]]) -> None:
    """Typed without quotation marks, `1,200` is two cells, and moves the rest of its row under the wrong headers."""
    header = 0
    for number, row in enumerate(rows, 1):
        if len(row) <= header:
            continue
        if not any(is_amount(cell.strip()) for cell in row[1:]):
            header = len(row) if len(row) > 1 else header
        elif header and (cut := next(filter(_CUT_FIGURE.fullmatch, map("\n".join, pairwise(row))), None)):
            figure = cut.strip().replace("\n", ",")
            advice = f'if {figure} is one figure, write it as "{figure}"'
            raise CrossfootError(f"row {number} has more cells than the header; {advice}")
