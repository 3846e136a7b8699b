"""The cells of an .xlsx workbook."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.cell import range_boundaries
from openpyxl.utils.datetime import from_excel
from openpyxl.xml.constants import ARC_STYLE

from crossfoot.errors import CrossfootError
from crossfoot.readers import limits
from crossfoot.readers.workbook.drawings import Drawings
from crossfoot.readers.workbook.formats import BUILT_IN, shown
from crossfoot.readers.workbook.sheets import UNKNOWN, Drawn, Sheet, Value, document_of
from crossfoot.readers.workbook.xbrl import as_tables
from crossfoot.records.document import Document, UnreadKind
from crossfoot.records.progress import Progress
from crossfoot.workers import ALONE, Team

_LAST_DAY = 2_950_000  # in the year 9976
_CELL, _FORMULA = re.compile(rb"<(?:\w{1,8}:)?c[ >]"), re.compile(rb"<(?:\w{1,8}:)?f[ >/]")
_FILL = re.compile(rb"<fill ?/>|<fill>(?:(?!</?fill>).)*+</fill>", re.DOTALL)
_ORNAMENT = re.compile(rb"<(?:color|family|charset|scheme) [^<>]*/>")
_RICH = re.compile(rb'c r="([A-Z]{1,3}\d{1,7})"[^<>]{0,80} vm="')
_MERGED = re.compile(rb"""mergeCell ref=["']([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})""")


def read_xlsx(data: bytes, progress: Progress, team: Team = ALONE, ocr: bool = False) -> Document:
    return document_of(as_tables(sheets_of(data)), progress, team=team, ocr=ocr)


def sheets_of(data: bytes) -> list[Sheet]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about drawings and extensions, which hold no cells
            return list(_sheets(data))
    except (
        zipfile.BadZipFile,
        SyntaxError,
        LookupError,
        ValueError,
        TypeError,
        OSError,
        AttributeError,
        OverflowError,
    ):
        raise CrossfootError("the workbook is damaged; open it in Excel and save it as .xlsx") from None


def _sheets(data: bytes) -> Iterator[Sheet]:
    saved, written = _opened(data, values=True), None
    cells, drawings = 0, Drawings(saved._archive)
    for sheet in saved.worksheets:
        # Read row by row, openpyxl skips merged cells; read whole, it makes an object for every slot that they cover.
        with sheet._get_source() as source:
            markup = source.read()
        cells += len(_CELL.findall(markup))
        limits.require(cells, limits.DOCUMENT_SLOTS, "the number of cells")
        limits.require(
            markup.count(b"v>") // 2 + markup.count(b"</is>"), limits.TABLE_SLOTS, "the number of cells on a sheet"
        )
        formulas: set[str] = set()
        if _FORMULA.search(markup):
            written = written or _opened(data, values=False)
            formulas = {cell.coordinate for cell in _cells(written[sheet.title]) if cell.data_type == "f"}
        ranges = (range_boundaries(found.decode()) for found in _MERGED.findall(markup))
        merged = {(top - 1, left - 1): (bottom - top + 1, right - left + 1) for left, top, right, bottom in ranges}
        values = [value for cell in _cells(sheet) if (value := _value(cell, formulas))]
        values, pictures = _pictures_apart(values, markup)
        drawn = [*pictures, *drawings.on(sheet._worksheet_path)]
        yield Sheet(sheet.title, values, merged, sheet.sheet_state != "visible", drawn)


def _pictures_apart(values: list[Value], markup: bytes) -> tuple[list[Value], list[Drawn]]:
    """Excel saves a picture in a cell as an error with metadata, and WPS as a call of a function of its own."""
    rich = {found.decode() for found in _RICH.findall(markup)} if b" vm=" in markup else set()
    plain, pictures = [], []
    for value in values:
        if (value.reference in rich and value.string == "#VALUE!") or value.string.startswith("=DISPIMG("):
            pictures.append(Drawn(value.reference, UnreadKind.PICTURE))
        else:
            plain.append(value)
    return plain, pictures


def _opened(data: bytes, values: bool) -> Any:
    """openpyxl refuses a workbook for a fill, colour or date that WPS and others write loosely. None matters here."""
    reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=values, keep_links=False)
    part = reader.archive.read
    reader.archive.read = lambda name: _plain_styles(part(name)) if name == ARC_STYLE else part(name)
    reader.read_properties = reader.read_custom = lambda: None
    reader.read()
    return reader.wb


def _plain_styles(markup: bytes) -> bytes:
    return _ORNAMENT.sub(b"", _FILL.sub(b"<fill><patternFill/></fill>", markup))


def _cells(sheet: Any) -> Iterator[Any]:
    sheet.reset_dimensions()  # some programs state them wrongly
    slots = 0
    for row in sheet.iter_rows():
        slots += len(row) or 1
        limits.require(slots, limits.DOCUMENT_SLOTS, "the number of cells")
        yield from (cell for cell in row if hasattr(cell, "row"))


def _value(cell: Any, formulas: set[str]) -> Value | None:
    unsaved = cell.value is None and cell.data_type == "n" and cell.coordinate in formulas
    string = UNKNOWN if unsaved else _shown(cell)
    above, below = (bool(side) and side.style not in (None, "double") for side in (cell.border.top, cell.border.bottom))
    if not (string or above or below):
        return None
    bold, indent = bool(cell.font.b), int(cell.alignment.indent)
    return Value(cell.row - 1, cell.column - 1, cell.coordinate, string, bold, indent, above, below, unsaved)


def _shown(cell: Any) -> str:
    value, built_in = cell.value, BUILT_IN.get(cell.style_array.numFmtId)
    if built_in and built_in.startswith("y") and cell.data_type == "n" and value and 1 <= value <= _LAST_DAY:
        value = from_excel(value, cell.parent.parent.epoch)
    return shown(value, built_in or cell.number_format)
