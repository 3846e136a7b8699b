"""Read by OCR a picture that was pasted among text, and keep it only if it is a table or sentences."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from crossfoot.readers.patterns import SENTENCE_END, YEAR, is_amount
from crossfoot.readers.pdf.blocks import blocks_of
from crossfoot.readers.pdf.layout import set_out
from crossfoot.readers.pdf.page import Sheet
from crossfoot.readers.pdf.scans import start_recognising
from crossfoot.readers.pdf.scans.picture import Picture
from crossfoot.records.document import Block, Cell, Heading, Paragraph, Table
from crossfoot.records.progress import Progress
from crossfoot.workers import Team

_Piece = TypeVar("_Piece")
_IN_ROWS = 0.8  # the least share of a table's amounts that have a label. A chart's axis has none


def read_pasted(
    draw: Callable[[_Piece], Picture | None], pieces: Sequence[_Piece], progress: Progress, team: Team
) -> list[tuple[Block, ...] | None]:
    """Return the blocks of each picture: none where it holds no figure, and None where it is left unread."""
    sheets, _ = start_recognising(draw, pieces, progress, team)()
    return [sheet and _blocks(sheet) for sheet in sheets]


def _blocks(sheet: Sheet) -> tuple[Block, ...] | None:
    if not any(character.isdigit() for span in sheet.spans for character in span.text):
        return ()
    parts = blocks_of(set_out([sheet]))
    # A title inside a picture ends no section of the filing.
    blocks = tuple(Paragraph(block.text) if isinstance(block, Heading) else block for block in parts)
    rows = [row for block in blocks if isinstance(block, Table) for row in block.rows]
    amounts = [sum(is_amount(cell.text.string) for cell in row) for row in rows]
    labelled = [count for row, count in zip(rows, amounts, strict=True) if count and _has_label(row[:3])]
    lines = [block.text.string for block in blocks if isinstance(block, Paragraph)]
    loose = sum(is_amount(word) for line in lines if not SENTENCE_END.search(line) for word in line.split())
    is_table = len(labelled) > 1 and sum(labelled) >= _IN_ROWS * (sum(amounts) + loose)
    is_prose = not (any(amounts) or loose) and any(map(SENTENCE_END.search, lines))
    return blocks if is_table or is_prose else None


def _has_label(cells: Sequence[Cell]) -> bool:
    return any(sum(map(str.isalpha, cell.text.string)) > 1 or YEAR.match(cell.text.string) for cell in cells)
