"""A filing's paragraphs and tables with figures marked in them, ready to be laid out as a page of text."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from crossfoot.records.document import Block, Cell, Heading, Place, Table

Mark = tuple[Place, str]  # and whatever its reader wants to know it by


@dataclass(frozen=True, slots=True)
class Piece:
    text: str
    mark: str | None = None


@dataclass(frozen=True, slots=True)
class CellView:
    pieces: list[Piece]
    rows: int
    columns: int
    figure: bool  # so it is set flush right
    bold: bool


@dataclass(frozen=True, slots=True)
class BlockView:
    level: int | None  # of a heading
    pieces: list[Piece]
    rows: list[list[CellView]]  # of a table; an empty row stands for rows that are left out


def view(block: Block, marks: Iterable[Mark], rows: Sequence[int] | None = None) -> BlockView:
    """`rows` chooses some of a table's rows."""
    by_cell: dict[tuple[int, int] | None, list[Mark]] = defaultdict(list)
    for mark in marks:
        by_cell[mark[0].cell].append(mark)
    if not isinstance(block, Table):
        level = block.level if isinstance(block, Heading) else None
        return BlockView(level, pieces(block.text.string, by_cell[None]), [])
    shown: list[list[CellView]] = []
    kept = set(range(len(block.rows)) if rows is None else rows)
    for r, row in enumerate(block.rows):
        if r in kept:
            first = [c for c, cell in enumerate(row) if cell.column == c and (cell.row == r or r - 1 not in kept)]
            shown.append([_cell(block, r, c, kept, by_cell[row[c].row, c]) for c in first])
        elif r - 1 in kept:
            shown.append([])
    return BlockView(None, [], shown)


def _cell(table: Table, r: int, c: int, kept: set[int], marks: list[Mark]) -> CellView:
    cell: Cell = table.rows[r][c]
    height = 1
    while r + height in kept and table.rows[r + height][c].row == cell.row:
        height += 1
    width = sum(other.column == c for other in table.rows[r][c:])
    text = cell.text.string
    figure = c > 0 and sum(map(str.isalpha, text)) <= 2 and any(map(str.isdigit, text))
    return CellView(pieces(text, marks), height, width, figure or (c > 0 and len(text) == 1), cell.bold)


def pieces(text: str, marks: Iterable[Mark]) -> list[Piece]:
    """Where marks overlap, the one that starts first wins, and of two alike the one given first."""
    cut, done = [], 0
    for place, mark in sorted(marks, key=lambda mark: mark[0].start):
        if place.start >= done:
            end = place.start + len(place.text)
            cut += [Piece(text[done : place.start]), Piece(text[place.start : end], mark)]
            done = end
    return [piece for piece in (*cut, Piece(text[done:])) if piece.text]
