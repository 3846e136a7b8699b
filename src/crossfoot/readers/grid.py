"""Turn a table as it was laid out into the table that a reader sees."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from crossfoot.readers import limits
from crossfoot.readers.columns import Entry, logical_columns
from crossfoot.readers.patterns import BULLET, OPEN_END, PREFIX, SUFFIX, YEAR, is_amount, is_figure
from crossfoot.readers.pipes import BAR
from crossfoot.readers.raw import RawCell, RawTable
from crossfoot.readers.text import EMPTY, joined
from crossfoot.records.document import Cell, Table

_SLOT_INDENT = 100.0  # a label that starts one slot further in is deeper than any padding makes it
_SEVERAL_FIGURES = re.compile(
    r"(?:[-$]?\d{1,3}(?:,\d{3})*\.\d\d%? ?){2,}|(?:[-$]?\d{1,3}(?:,\d{3})+ ){1,9}[-$]?[\d,]{5,}"
)

Row = list[Entry]


def tidy(raw: RawTable) -> Table:
    """No spacers, each figure whole and in one column, each label in one row."""
    rows = [list(row) for _, row in groupby(_entries(raw.cells), key=lambda entry: entry.top)]
    rows = [_glued(row) for row in rows]
    _collapse_columns([entry for row in rows for entry in row])
    rows = _with_labels_joined(rows)
    _keep_telling_rules(rows)
    return build(rows, raw.uncertain or _has_lost_cells(rows))


def _has_lost_cells(rows: list[Row]) -> bool:
    """Converters run the figures of several rows or columns into one cell. One misprint may look like two figures."""
    texts = [entry.text.string for row in rows for entry in row]
    crowded = [text for text in texts if len(text) > 8 and _SEVERAL_FIGURES.fullmatch(text)]
    return len(crowded) > 1 or any(len(text) > 20 for text in crowded) or any(BAR in text for text in texts)


def _entries(cells: Sequence[RawCell]) -> Iterator[Entry]:
    ruled = _ruled_slots(cells)
    for cell in cells:
        if lines := cell.lines():
            text = lines[0].text if len(lines) == 1 else joined(line.text for line in lines)
            right = cell.column + cell.columns - 1
            yield Entry(
                text,
                top=cell.row,
                bottom=cell.row + cell.rows - 1,
                left=cell.column,
                right=right,
                figure=is_figure(text.string),
                indent=round(cell.indent + lines[0].indent, 1),
                bold=all(line.look.bold for line in lines),
                rule_above=(cell.row, cell.column) in ruled or (cell.row, right) in ruled,
            )


def _ruled_slots(cells: Sequence[RawCell]) -> set[tuple[int, int]]:
    """The slots with a line over them. A line drawn in an empty row belongs to the next row with text."""
    filled = {cell.row for cell in cells if cell.content}
    last = max(filled, default=0)
    following = {}
    for row in range(last, -1, -1):
        last = row if row in filled else last
        following[row] = last
    return {
        (following[row], column)
        for cell in cells
        for row, drawn in ((cell.row, cell.rule_above), (cell.row + cell.rows, cell.rule_below))
        if drawn and row in following
        for column in range(cell.column, cell.column + cell.columns)
    }


def _glued(row: Row) -> Row:
    """Put `$`, `)` and `%` back on their figure."""
    glued: Row = []
    for entry in row:
        before = glued[-1] if glued else None
        if before and len(glued) == 1 and not entry.figure and BULLET.fullmatch(before.text.string):
            glued[-1] = entry
        elif before and (entry.figure or entry.text.string[0].isdigit()) and PREFIX.fullmatch(before.text.string):
            glued[-1] = replace(entry, text=joined((before.text, entry.text), ""), left=before.left)
        elif before and before.figure and _ends(before.text.string, entry.text.string):
            gap = " " if entry.text.string[0].isalpha() and len(entry.text.string) > 1 else ""
            before.text = joined((before.text, entry.text), gap)
        else:
            glued.append(entry)
    return glued


def _ends(figure: str, ending: str) -> bool:
    # In a header, `%` after a year heads a column of its own.
    return bool(SUFFIX.fullmatch(ending)) and not YEAR.fullmatch(figure) and not figure.endswith(ending)


def _collapse_columns(entries: list[Entry]) -> None:
    for entry in entries:
        entry.figure = entry.figure and not YEAR.fullmatch(entry.text.string)
    places = logical_columns(entries)
    figures = Counter(first for e, (first, last) in zip(entries, places, strict=True) if e.figure and first == last)
    starts = sorted({entry.left for entry, (first, _) in zip(entries, places, strict=True) if first == 0})
    depths = {start: depth for depth, start in enumerate(starts)}
    for entry, (first, last) in zip(entries, places, strict=True):
        if first == 0:
            entry.indent += _SLOT_INDENT * depths[entry.left]
        if entry.figure and first < last:
            first = last = max(range(first, last + 1), key=lambda column: figures[column])
        entry.left, entry.right = first, last


def _with_labels_joined(rows: list[Row]) -> list[Row]:
    """A label too long for its row may go on in the next, where the figures stand."""
    kept: list[Row] = []
    for row in rows:
        above = kept[-1] if kept else []
        if len(above) == 1 and above[0].left == row[0].left == 0 and _runs_on(above[0], row[0]):
            row[0].text, row[0].indent = joined((above[0].text, row[0].text)), above[0].indent
            kept.pop()
        kept.append(row)
    return kept


def _runs_on(first: Entry, second: Entry) -> bool:
    start, rest = first.text.string, second.text.string
    if first.figure or second.figure or len(start) > 500 or start.endswith((":", "：")):
        return False
    unclosed = sum(map(start.count, "(（")) > sum(map(start.count, ")）"))
    return unclosed or (rest.split()[0].rstrip(",").islower() and rest[0].islower()) or bool(OPEN_END.search(start))


def _keep_telling_rules(rows: list[Row]) -> None:
    """The line under the header says nothing, and nor do lines over every row."""
    body = [row for row in rows if any(is_amount(entry.text.string) for entry in row)]
    everywhere = all(any(entry.rule_above for entry in row) for row in body[1:]) and len(body) > 2
    telling = set() if everywhere else {row[0].top for row in body[1:]}
    for row in rows:
        for entry in row:
            entry.rule_above = entry.rule_above and entry.top in telling


def build(rows: Sequence[Row], uncertain: bool) -> Table:
    """Close up the rows, and fill the slots that no entry covers."""
    width = max((entry.right + 1 for row in rows for entry in row), default=0)
    limits.require(width, limits.COLUMNS, "the number of columns in a table")
    limits.require(width * len(rows), limits.TABLE_SLOTS, "the number of cells in a table")
    slots: list[list[Cell | None]] = [[None] * width for _ in rows]
    for r, row in enumerate(rows):
        for entry in row:
            cell = Cell(entry.text, r, entry.left, entry.indent, entry.bold, entry.rule_above)
            below = r
            while below < len(rows) and rows[below][0].top <= entry.bottom:
                slots[below][entry.left : entry.right + 1] = [cell] * (entry.right - entry.left + 1)
                below += 1
    filled = (tuple(cell or Cell(EMPTY, r, c) for c, cell in enumerate(row)) for r, row in enumerate(slots))
    return Table(tuple(filled), uncertain)
