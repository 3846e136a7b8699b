"""Tables that exist only to the eye: lines that a web page or a slide places by their coordinates."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from crossfoot.readers import limits
from crossfoot.readers.patterns import is_amount, is_figure, width
from crossfoot.readers.raw import Item, Line, RawCell, RawTable, Spot
from crossfoot.readers.tabbed import is_label
from crossfoot.readers.text import joined

USUAL_SIZE = 10.0  # points, where the file states none
# As shares of the font size.
_LETTER = 0.47
_WORD_GAP = 0.6
_LEVEL = 0.45
_ROW_GAP = 4.5
_DEEPEST_LABEL = 36  # points by which a row's label may be indented
_SLOT = 4.0  # points across one slot of the table


class _Piece(NamedTuple):
    line: Line
    spot: Spot
    sources: tuple[int, ...]  # the lines that it was made from, by their order in the file

    @property
    def string(self) -> str:
        return self.line.text.string

    @property
    def size(self) -> float:
        return self.line.look.size or USUAL_SIZE


Row = list[_Piece]


def spot_of(line: Line, left: float, right: float, top: float, share: float) -> Spot:
    """Return where a line stands in a box. `share` is how much of the spare room is left of it: 1 for flush right."""
    length = _LETTER * (line.look.size or USUAL_SIZE) * width(line.text.string)
    start = left + share * (right - left - length)
    return Spot(start, start + length, top)


def with_placed_tables(items: Iterable[Item], budget: limits.Budget) -> Iterator[Item]:
    """Return the items, with each table where its first line was. All else keeps the file's order, as columns need."""
    for is_placed, group in groupby(items, key=lambda item: isinstance(item, Line) and item.spot is not None):
        run = list(group)
        pieces = [_Piece(it, it.spot, (at,)) for at, it in enumerate(run) if isinstance(it, Line) and it.spot]
        made: dict[int, Item | None] = dict(enumerate(run))
        for rows in _tables(_rows(pieces)) if is_placed else ():
            sources = [source for row in rows for piece in row for source in piece.sources]
            made |= {**dict.fromkeys(sources), min(sources): _table(rows, budget)}
        yield from filter(None, made.values())


def _rows(pieces: list[_Piece]) -> list[Row]:
    rows: list[Row] = []
    for piece in sorted(pieces, key=lambda piece: piece.spot.top):
        if not rows or piece.spot.top - rows[-1][0].spot.top > _LEVEL * piece.size:
            rows.append([])
        rows[-1].append(piece)
    return [_with_words_joined(sorted(row, key=lambda piece: piece.spot.left)) for row in rows]


def _with_words_joined(row: Row) -> Row:
    """Some converters place each word. Widths are estimates, so a figure joins only what goes on after it."""
    joined_up = row[:1]
    for index, piece in enumerate(row[1:], 1):
        last = joined_up[-1]
        ends_the_row = all(is_figure(later.string) for later in row[index : index + 8])
        if ends_the_row or piece.spot.left - last.spot.right > _WORD_GAP * piece.size:
            joined_up.append(piece)
        else:
            line = replace(last.line, text=joined((last.line.text, piece.line.text)))
            joined_up[-1] = _Piece(line, replace(last.spot, right=piece.spot.right), last.sources + piece.sources)
    return joined_up


def _is_body(row: Row) -> bool:
    figures = sum(is_figure(piece.string) for piece in row[1:])
    return any(is_amount(piece.string) for piece in row[1:]) and 2 * figures >= len(row) - 1


def _tables(rows: list[Row]) -> Iterator[list[Row]]:
    """Yield each run of rows with amounts, with the labels between them and the headers over them."""
    done = start = 0
    while start < len(rows):
        if not _is_body(rows[start]):
            start += 1
            continue
        end = _end_of_body(rows, start)
        if sum(map(_is_body, rows[start:end])) > 1:
            yield rows[_start_of_header(rows, start, done) : end]
            done = end
        start = end


def _is_section(row: Row) -> bool:
    return len(row) == 1 and is_label(row[0].string)


def _end_of_body(rows: list[Row], start: int) -> int:
    end = start + 1
    for index in range(start + 1, len(rows)):
        row = rows[index]
        if _is_body(row):
            end = index + 1
        elif index > end + 2 or not (_is_section(row) or all(_is_blank(piece.string) for piece in row[1:] or row)):
            break
    return end


def _is_blank(string: str) -> bool:
    return is_figure(string) and not any(map(str.isdigit, string))


def _start_of_header(rows: list[Row], body: int, limit: int) -> int:
    """A header has words right of the labels. Under it may stand the label of the first section."""
    start, labels_end = body, rows[body][0].spot.right
    for index in range(body - 1, max(limit, body - 6) - 1, -1):
        row = rows[index]
        is_over_figures = row[-1].spot.left > labels_end and all(width(piece.string) < 60 for piece in row)
        gap = rows[index + 1][0].spot.top - row[0].spot.top
        if is_over_figures and (len(row) > 1 or (gap < _ROW_GAP * row[0].size and is_label(row[0].string))):
            start = index
        elif start < body or not _is_section(row):
            break
    return start


def _table(rows: list[Row], budget: limits.Budget) -> RawTable:
    """Where every row has a piece for each column, their order tells the columns better than their widths can."""
    count = max(map(len, rows))
    margin = min(row[0].spot.left for row in rows)
    is_full = all(len(row) == count or _is_section(row) for row in rows if row[0].spot.left < margin + _DEEPEST_LABEL)
    is_full = is_full and all(len(row) == count - 1 for row in rows if row[0].spot.left >= margin + _DEEPEST_LABEL)
    cells = []
    for r, row in enumerate(rows):
        skipped = count - len(row) if row[0].spot.left >= margin + _DEEPEST_LABEL else 0
        for c, (piece, following) in enumerate(zip(row, [*row[1:], None], strict=True)):
            left, span = (c + skipped, 1) if is_full else _slots(piece, following, margin)
            budget.spend(r, c, 1, 1)
            cells.append(RawCell((piece.line,), r, left, 1, span, indent=round(piece.spot.left - margin)))
    return RawTable(tuple(cells))


def _slots(piece: _Piece, following: _Piece | None, margin: float) -> tuple[int, int]:
    right = min(piece.spot.right, following.spot.left - _SLOT) if following else piece.spot.right
    first, last = (int((edge - margin) / _SLOT) for edge in (piece.spot.left, right))
    return first, min(limits.SPAN, max(1, last - first + 1))
