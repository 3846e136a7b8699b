"""The cells of an Excel 97-2003 workbook."""

import io
import re
import struct
from collections.abc import Iterator
from typing import Any

import xlrd
from xlrd.compdoc import CompDoc, CompDocError

from crossfoot.errors import CrossfootError
from crossfoot.readers import limits
from crossfoot.readers.files import ADVICE
from crossfoot.readers.workbook.formats import BUILT_IN, shown
from crossfoot.readers.workbook.sheets import Drawn, Sheet, Value, document_of, span_in_points
from crossfoot.records.document import Document, UnreadKind
from crossfoot.records.progress import Progress

_UNSEEN = (0, 6)  # no line, and a double one
# xlrd skips drawings. A picture is an anchor between two cells, an end mark, and an object record of the eighth type.
_PICTURE = re.compile(
    rb"\x10\xf0\x12\0\0\0(.{18})\0\0\x11\xf0\0\0\0\0\x5d\0..\x15\0\x12\0\x08\0",
    re.DOTALL,
)


def read_xls(data: bytes, progress: Progress) -> Document:
    return document_of(sheets_of(data), progress)


def sheets_of(data: bytes) -> list[Sheet]:
    try:
        return list(_sheets(data))
    except (
        xlrd.XLRDError,
        CompDocError,
        struct.error,
        LookupError,
        ValueError,
        AssertionError,
        OverflowError,
        RecursionError,  # a directory that holds itself
    ) as error:
        raise CrossfootError(ADVICE["encrypted" if "encrypted" in str(error) else "broken"]) from None


def _sheets(data: bytes) -> Iterator[Sheet]:
    _require_streams_to_end(data)
    options = {"formatting_info": True, "ragged_rows": True, "on_demand": True, "logfile": io.StringIO()}
    book = xlrd.open_workbook(file_contents=data, **options)
    slots = 0
    for sheet in book:
        slots += sum(map(sheet.row_len, range(sheet.nrows)))
        limits.require(slots, limits.DOCUMENT_SLOTS, "the number of cells")
        filled = ((r, c, cell) for r, row in enumerate(sheet) for c, cell in enumerate(row) if cell.ctype)
        values = [_value(book, *found) for found in filled]
        merged = {(top, left): (end - top, right - left) for top, end, left, right in sheet.merged_cells}
        yield Sheet(sheet.name, values, merged, sheet.visibility != 0, list(_pictures(book, sheet.number)))


def _pictures(book: Any, number: int) -> Iterator[Drawn]:
    starts = book._sh_abs_posn
    start = starts[number] if number < len(starts) else 0
    end = min((later for later in starts if later > start), default=book.base + book.stream_len)
    for found in _PICTURE.finditer(book.mem, start, end):
        left, top, right, bottom = struct.unpack("<9H", found[1])[1::2]
        yield Drawn(xlrd.cellname(top, left), UnreadKind.PICTURE, size=span_in_points(top, left, bottom, right))


def _require_streams_to_end(data: bytes) -> None:
    """xlrd would follow for ever a small stream whose sectors lead round in a circle."""
    container = CompDoc(data, logfile=io.StringIO())
    for stream in container.dirlist:
        if stream.name.lower() in ("workbook", "book") and stream.tot_size < container.min_size_std_stream:
            sector, seen = stream.first_SID, set()
            while sector >= 0:
                if sector in seen:
                    raise CompDocError
                seen.add(sector)
                sector = container.SSAT[sector]


def _value(book: Any, row: int, column: int, cell: Any) -> Value:
    style, value = book.xf_list[cell.xf_index], cell.value
    if cell.ctype == xlrd.XL_CELL_DATE:
        value = xlrd.xldate_as_datetime(value, book.datemode)
    elif cell.ctype == xlrd.XL_CELL_BOOLEAN:
        value = bool(value)
    elif cell.ctype == xlrd.XL_CELL_ERROR:
        value = xlrd.error_text_from_code[value]
    return Value(
        row,
        column,
        xlrd.cellname(row, column),
        shown(value, book.format_map[style.format_key].format_str or BUILT_IN.get(style.format_key, "")),
        bold=book.font_list[style.font_index].weight > 500,
        indent=style.alignment.indent_level,
        rule_above=style.border.top_line_style not in _UNSEEN,
        rule_below=style.border.bottom_line_style not in _UNSEEN,
    )
