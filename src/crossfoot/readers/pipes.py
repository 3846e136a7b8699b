"""Rows that a converter wrote with bars between the cells, but with no rule under the header and no empty cells."""

from collections.abc import Iterator
from html import escape

from crossfoot.readers import patterns

BAR = " | "
_LABELS_BETWEEN = 12


def with_bare_rows_as_html(source: str) -> str:
    lines, done = source.splitlines(), 0
    written = []
    for start, end in _tables(lines):
        written += [*lines[done:start], "", _as_html([line.strip().split(BAR) for line in lines[start:end]]), ""]
        done = end
    return "\n".join(written + lines[done:]) if done else source


def _tables(lines: list[str]) -> Iterator[tuple[int, int]]:
    """The first line of each table, and one past its last."""
    start = end = 0
    valued = False
    for index, line in enumerate([*lines, ""]):
        is_row = BAR in line and not line.lstrip().startswith(("|", "<", "#"))
        amounts = is_row and _has_amounts(line.split(BAR))
        new_header = is_row and valued and not amounts and not any(map(patterns.is_figure, line.split(BAR)[1:]))
        if end > start and (new_header or not (is_row or (index - end < _LABELS_BETWEEN and _is_label(line)))):
            if valued and end - start > 1 and lines[start + 1].strip("-:| "):
                yield start, end
            start = end
        if is_row:
            if start == end:
                start, valued = index, False
            end, valued = index + 1, valued or amounts


def _has_amounts(cells: list[str]) -> bool:
    return any(patterns.is_amount(cell.strip()) for cell in cells[1:])


def _is_label(line: str) -> bool:
    text = line.strip()
    if not 0 < len(text) < 40 or text[0] in "#|<" or patterns.FULL_STOP.search(text):
        return False
    return not (patterns.UNIT_LINE.search(text) or patterns.CAPTION.match(text))


def _as_html(rows: list[list[str]]) -> str:
    width = max(map(len, rows))
    body = next(index for index, row in enumerate(rows) if _has_amounts(row))
    made = (_header(row, width, index) if index < body else _body(row, width) for index, row in enumerate(rows))
    cells = ("".join(f'<td colspan="{span}">{escape(text)}</td>' for text, span in row) for row in made)
    return "<table>" + "".join(f"<tr>{row}</tr>" for row in cells) + "</table>"


def _header(row: list[str], width: int, index: int) -> list[tuple[str, int]]:
    """The corner cell is often empty, and a group's name stands once for all its columns."""
    if len(row) == width - 1 and (index or row[0][:1].isdigit()):
        return [(text, 1) for text in ("", *row)]
    if not index and len(row) > 1 and (width - 1) % (len(row) - 1) == 0:
        return [(row[0], 1), *((text, (width - 1) // (len(row) - 1)) for text in row[1:])]
    return _body(row, width)


def _body(row: list[str], width: int) -> list[tuple[str, int]]:
    """Nothing tells which cells a short row has lost, so it is left as one cell, bars and all."""
    return [(text, 1) for text in row] if len(row) == width else [(BAR.join(row), 1)]
