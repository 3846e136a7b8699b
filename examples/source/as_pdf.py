"""Write a Chinese filing as a PDF with ruled tables, a running header and page numbers."""

import io
from pathlib import Path
from typing import Any

from reportlab.lib.enums import TA_CENTER, TA_RIGHT
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, KeepTogether, PageBreak, Paragraph, SimpleDocTemplate, Spacer
from reportlab.platypus import Table as Grid

from source.filing import Filing, Heading, Part, Table, Title
from source.wrapping import Prose

_FONT, _MARGIN = "Chinese", 62
_WIDTH = A4[0] - 2 * _MARGIN


def write(filing: Filing, font: Path) -> bytes:
    registerFont(TTFont(_FONT, str(font)))

    def edges(canvas: Canvas, _: object) -> None:
        canvas.setFont(_FONT, 8.5)
        canvas.drawCentredString(A4[0] / 2, A4[1] - 46, filing.name)
        canvas.setLineWidth(0.4)
        canvas.line(_MARGIN, A4[1] - 51, A4[0] - _MARGIN, A4[1] - 51)
        canvas.drawCentredString(A4[0] / 2, 38, str(canvas.getPageNumber()))

    story = [flowable for page in filing.pages for flowable in (PageBreak(), *map(_flowable, page))][1:]
    output = io.BytesIO()
    margins = {"leftMargin": _MARGIN - 6, "rightMargin": _MARGIN - 6, "topMargin": 60, "bottomMargin": 54}
    template = SimpleDocTemplate(output, pagesize=A4, title=filing.name, invariant=True, **margins)
    template.build(story, onFirstPage=edges, onLaterPages=edges)
    return output.getvalue()


def _line(text: str, size: float, **style: Any) -> Paragraph:
    return Paragraph(text, ParagraphStyle("", fontName=_FONT, fontSize=size, leading=size * 1.6, **style))


def _flowable(part: Part) -> Flowable:
    if isinstance(part, Title):
        return _line(part.text, 18, alignment=TA_CENTER, spaceBefore=10, spaceAfter=14)
    if isinstance(part, Heading):
        alignment = TA_CENTER if part.level == 1 else 0
        size = {1: 15, 2: 13, 3: 11.5}[part.level]
        return _line(part.text, size, alignment=alignment, spaceBefore=size - 4, spaceAfter=4, keepWithNext=True)
    return _table(part) if isinstance(part, Table) else Prose(part, _FONT, 10.5)


def _table(table: Table) -> Flowable:
    span = len(table.subheads) or 1
    header = [[table.heads[0], *(text for head in table.heads[1:] for text in [head] + [""] * (span - 1))]]
    style: list[tuple[Any, ...]] = [("GRID", (0, 0), (-1, -1), 0.4, "black"), ("ALIGN", (1, 0), (-1, -1), "RIGHT")]
    widths = [(_WIDTH - 140) / (table.width - 1)] * (table.width - 1)
    if table.subheads:
        header.append(["", *list(table.subheads) * (len(table.heads) - 1)])
        style += [("SPAN", (0, 0), (0, 1)), *(("SPAN", (c, 0), (c + span - 1, 0)) for c in range(1, table.width, span))]
        widths = [58.0, 40.0] * (len(table.heads) - 1)
    last = (-1, len(header) - 1)
    style += [("FONT", (0, 0), (-1, -1), _FONT, 8.5), ("VALIGN", (0, 0), (-1, -1), "MIDDLE")]
    style += [("ALIGN", (0, 0), last, "CENTER"), ("BACKGROUND", (0, 0), last, "#e4e4e4")]
    style += [("BACKGROUND", (0, r), (-1, r), "#f4f4f4") for r, row in enumerate(table.rows, len(header)) if row.total]
    body = [[row.label, *(row.figures or [""] * (table.width - 1))] for row in table.rows]
    parts = [_line(table.caption, 10, alignment=TA_CENTER, spaceBefore=4)]
    parts += [_line(table.unit, 8.5, alignment=TA_RIGHT)] if table.unit else []
    grid = Grid(header + body, [_WIDTH - sum(widths), *widths], 16, style=style, repeatRows=len(header))
    return KeepTogether([*parts, grid, Spacer(0, 8)])
