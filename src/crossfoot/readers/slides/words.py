"""The paragraphs of a text box or a cell on a slide."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from crossfoot.readers.marks import Piece, look_of, with_marks_apart
from crossfoot.readers.panels import is_key_figure
from crossfoot.readers.raw import Line, Look
from crossfoot.readers.tabbed import with_cells
from crossfoot.readers.text import SPACE_POINTS, clean, joined, leading_space
from crossfoot.readers.word.runs import Element
from crossfoot.readers.word.styles import number
from crossfoot.records.document import Anchor, Slide, Text

A = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
USUAL_SIZE = 18.0
_LEVEL_POINTS = 18.0


def on_slide(string: str, page: int) -> Text:
    return Text(string, (Anchor(0, len(string), Slide(page)),) if string else ())


def lines_of(body: Element, page: int, size: float = USUAL_SIZE, in_table: bool = False) -> list[Line]:
    """Return a line for each paragraph, and for each part of one that a break or a key figure's size sets off."""
    lines: list[Line] = []
    for paragraph in body.iterchildren(f"{A}p"):
        said = paragraph.find(f"{A}pPr")
        level = 0 if said is None else number(said.get("lvl"))
        stretches = (list(run) for broken, run in groupby(_pieces(paragraph, size), _is_break) if not broken)
        parts = [
            line for pieces in stretches for part in _figure_apart(pieces) if (line := _line(part, page, in_table))
        ]
        if len(parts) > 1 and not any(is_key_figure(part.text.string) or part.tabbed for part in parts):
            parts = [replace(parts[0], text=joined(part.text for part in parts))]
        lines += [replace(part, indent=part.indent + _LEVEL_POINTS * level) for part in parts]
    return lines


def _is_break(piece: Piece) -> bool:
    return piece.string == "\n"


def _pieces(paragraph: Element, size: float) -> Iterator[Piece]:
    usual = paragraph.find(f"{A}pPr/{A}defRPr")
    align = next((said.get("algn") for said in paragraph.iterchildren(f"{A}pPr")), None)
    for run in paragraph.iterchildren(f"{A}r", f"{A}fld", f"{A}br"):
        said = {
            str(key): str(value)
            for own in (usual, run.find(f"{A}rPr"))
            if own is not None
            for key, value in own.items()
        }
        look = Look(said.get("b") in ("1", "true"), centred=align == "ctr", size=number(said.get("sz")) / 100 or size)
        if run.tag == f"{A}br":
            yield Piece("\n", look)
        elif said.get("strike", "noStrike") == "noStrike" and run.get("type") != "slidenum":
            for index, string in enumerate((run.findtext(f"{A}t") or "").split("\t")):
                yield from [Piece("\t", look)] * bool(index)
                yield Piece(string, look, raised=number(said.get("baseline")) > 0)


def _figure_apart(pieces: list[Piece]) -> list[list[Piece]]:
    """Return a line in two where a large figure, with its unit, and a smaller label share it."""
    for cut in range(len(pieces) - 1, 0, -1) if len(pieces) < 12 else ():
        for figure, label in ((pieces[:cut], pieces[cut:]), (pieces[-cut:], pieces[:-cut])):
            is_larger = max(piece.look.size for piece in figure) > 1.4 * max(piece.look.size for piece in label)
            if is_larger and is_key_figure(_string(figure, False)) and not is_key_figure(_string(pieces, False)):
                return [figure, label] if figure[0] is pieces[0] else [label, figure]
    return [pieces]


def _string(pieces: list[Piece], in_table: bool) -> str:
    return clean("".join(piece.string for piece in with_marks_apart(pieces, in_table)))


def _line(pieces: list[Piece], page: int, in_table: bool) -> Line | None:
    if not (string := _string(pieces, in_table)):
        return None
    indent = SPACE_POINTS * leading_space("".join(piece.string for piece in pieces))
    line = with_cells(Line(on_slide(string, page), look_of(pieces), indent), pieces)
    return replace(line, tabbed=tuple(replace(cell, text=on_slide(cell.text.string, page)) for cell in line.tabbed))
