"""Find the titles, notes and tables on a sheet."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from crossfoot.readers import flow, limits
from crossfoot.readers.patterns import CONTENTS_LINK, FULL_STOP, UNIT_LINE, is_amount, is_figure, width
from crossfoot.readers.pictures import is_large, with_pictures_read
from crossfoot.readers.raw import Inset, Item, Line, Look, RawCell, RawTable
from crossfoot.readers.text import SPACE_POINTS, clean, leading_space
from crossfoot.records.document import Anchor, Document, SheetCell, Text, Unread, UnreadKind
from crossfoot.records.progress import Progress
from crossfoot.workers import ALONE, Team

UNKNOWN = "?"
"""Stands for a formula whose value was not saved."""

_COLUMN_POINTS, _ROW_POINTS = 48, 15


@dataclass(frozen=True, slots=True)
class Value:
    """A cell as shown. Rows and columns count from 0."""

    row: int
    column: int
    reference: str
    string: str
    bold: bool = False
    indent: int = 0
    rule_above: bool = False
    rule_below: bool = False
    unsaved: bool = False


@dataclass(frozen=True, slots=True)
class Drawn:
    """A picture or an embedded file, or with no kind a text box, by the cell at its top left."""

    reference: str
    kind: UnreadKind | None = None
    name: str = ""
    image: bytes = b""
    size: tuple[float, float] | None = None  # in points
    paragraphs: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Sheet:
    name: str  # empty for a CSV file
    values: Sequence[Value]  # in reading order
    merged: dict[tuple[int, int], tuple[int, int]]  # the rows and columns that each merged cell covers
    hidden: bool = False
    drawn: Sequence[Drawn] = ()
    titles: Sequence[str] = ()  # the outermost first, where the name is only their start


Row = list[RawCell]


def span_in_points(top: int, left: int, bottom: int, right: int) -> tuple[float, float]:
    """Return the width and height of a range of cells, if they are of the usual size."""
    return _COLUMN_POINTS * (right - left + 1), _ROW_POINTS * (bottom - top + 1)


def document_of(
    sheets: Iterable[Sheet], progress: Progress, format: str = "workbook", team: Team = ALONE, ocr: bool = False
) -> Document:
    items: list[Item] = []
    warnings = []
    budget = limits.Budget()
    for sheet in sheets:
        name = clean(sheet.name)
        if sheet.hidden and (sheet.drawn or any(value.string for value in sheet.values)):
            warnings.append(f"the hidden sheet {name} was not read; unhide it to have it checked")
            items.append(Inset(Unread(UnreadKind.SHEET, name)))
            continue
        if unsaved := [value.reference for value in sheet.values if value.unsaved]:
            cells = ", ".join(unsaved[:5]) + (f" and {len(unsaved) - 5} more" if len(unsaved) > 5 else "")
            warnings.append(f"formulas in {name} have no saved value ({cells}); open the workbook and save it again")
        found = [item for part in _side_by_side(list(_cells(sheet, budget))) for item in _items(part)]
        found += (item for drawn in sheet.drawn for item in _drawn_items(drawn, sheet.name))
        if found:
            titles = sheet.titles or [sheet.name] * bool(sheet.name)
            items += [*(Line(Text(clean(each) or UNKNOWN), level=at) for at, each in enumerate(titles, 1)), *found]
    return flow.document(format, with_pictures_read(items, progress, team, ocr), progress, tuple(warnings))


def _drawn_items(drawn: Drawn, sheet: str) -> Iterator[Item]:
    corner = SheetCell(sheet, drawn.reference)
    for words in filter(None, map(clean, drawn.paragraphs)):
        yield Line(Text(words, (Anchor(0, len(words), corner),)))
    if drawn.kind and (drawn.size is None or is_large(*drawn.size)):
        yield Inset(Unread(drawn.kind, clean(drawn.name), origin=corner), drawn.image, (drawn.size or (0, 0))[0])


def _cells(sheet: Sheet, budget: limits.Budget) -> Iterator[RawCell]:
    for value in sheet.values:
        string = clean(value.string)
        text = Text(string, (Anchor(0, len(string), SheetCell(sheet.name, value.reference)),))
        indent = SPACE_POINTS * (leading_space(value.string) + 3 * value.indent)
        shown = (Line(text, Look(value.bold), indent),) if string and not CONTENTS_LINK.fullmatch(string) else ()
        # A title may be merged across the whole sheet.
        rows, columns = (min(span, limits.SPAN) for span in sheet.merged.get((value.row, value.column), (1, 1)))
        budget.spend(0, 0, rows, columns)
        yield RawCell(shown, value.row, value.column, rows, columns, 0.0, value.rule_above, value.rule_below)


def _string(cell: RawCell) -> str:
    return "".join(line.text.string for line in cell.lines())


def _side_by_side(cells: list[RawCell]) -> list[list[RawCell]]:
    """A table stands beside another where an empty column has amounts to its left, and labels to its right."""
    covered = {cell.column + step for cell in cells if cell.content for step in range(cell.columns)}
    by_column: dict[int, list[str]] = {}
    for cell in cells:
        if cell.content:
            by_column.setdefault(cell.column, []).append(_string(cell))
    amounts = [column for column, strings in by_column.items() if sum(map(is_amount, strings)) > 1]
    starts = [
        column
        for column, strings in by_column.items()
        if column - 1 not in covered
        and min(amounts, default=column) < column < max(amounts, default=column)
        and sum(width(string) > 3 and not is_figure(string) for string in strings) > max(2, 0.8 * len(strings))
    ]
    parts: list[list[RawCell]] = [[] for _ in range(len(starts) + 1)]
    for cell in cells:
        parts[sum(start <= cell.column for start in starts)].append(cell)
    return parts


def _items(cells: list[RawCell]) -> Iterator[Item]:
    rows = [list(row) for _, row in groupby((cell for cell in cells if cell.content), key=lambda cell: cell.row)]
    rules: dict[int, Row] = {}
    for cell in cells:
        if not cell.content:
            rules.setdefault(cell.row, []).append(cell)
    left = min((row[0].column for row in rows), default=0)
    for region in _regions(rows, left):
        first = _title_rows(region, left)
        end = len(region)
        while end > first and len(region[end - 1]) == 1 and not is_figure(_string(region[end - 1][0])):
            end -= 1
        yield from (line for row in region[:first] for cell in row for line in cell.content)
        if body := [cell for row in region[first:end] for cell in row]:
            drawn = [cell for r in range(body[0].row, body[-1].row + 1) for cell in rules.get(r, ())]
            yield RawTable((*body, *drawn), uncertain=any(_string(cell) == UNKNOWN for cell in body))
        yield from (line for row in region[end:] for line in row[0].content)


def _regions(rows: list[Row], left: int) -> Iterator[list[Row]]:
    """A new table begins where a header follows figures and a gap. The titles after the gap go with it."""
    start, gap, has_figures = 0, None, False
    for r, row in enumerate(rows):
        if gap is None and r and row[0].row > max(cell.row + cell.rows for cell in rows[r - 1]):
            gap = r
        values = [_string(cell) for cell in row if cell.column > left]
        if any(map(is_amount, values)) or (values and all(map(_stands_for_a_figure, values))):
            gap, has_figures = None, True
        elif values and has_figures and gap is not None:
            yield rows[start:gap]
            start, gap, has_figures = gap, None, False
        elif not has_figures:
            gap = None
    yield rows[start:]


def _stands_for_a_figure(string: str) -> bool:
    """A dash does, and so does an error value such as `#REF!`."""
    return not any(map(str.isalnum, string)) or (string.startswith("#") and is_figure(string))


def _title_rows(region: list[Row], left: int) -> int:
    """How many rows stand over the table. A form's number, alone at the right, does if the line of units is below."""
    count = 0
    for r, row in enumerate(region):
        if _is_title(row, region[r + 1 : r + 2], left) and (count == r or _has_unit(row)):
            count = r + 1
        elif len(row) > 1 or is_amount(_string(row[0])):
            break
    return count


def _has_unit(row: Row) -> bool:
    return any(UNIT_LINE.search(_string(cell)) for cell in row)


def _is_title(row: Row, following: list[Row], left: int) -> bool:
    """A line over the table: alone at the left, or giving the unit above a header that is whole without it."""
    if len(row) == 1:
        return row[0].column == left or _has_unit(row) or bool(FULL_STOP.search(_string(row[0])))
    header = following[0] if following else []
    is_whole = len(header) >= len(row) and header[0].column == left
    return _has_unit(row) and is_whole and not any(is_amount(_string(cell)) for cell in header)
