"""The pages' contents as a `Document`."""

from collections.abc import Callable

from crossfoot.readers.halves import stacked
from crossfoot.readers.pdf.draft import Draft, finish
from crossfoot.readers.pdf.furniture import strip_furniture
from crossfoot.readers.pdf.headings import heading_levels
from crossfoot.readers.pdf.layout import Part, lay_out
from crossfoot.readers.pdf.page import Page, Sheet
from crossfoot.readers.pdf.text import text_of
from crossfoot.records.document import Block, Document, Heading, Paragraph

_FEW_CHARACTERS = 40  # a title or a stamp on a page that is otherwise a picture
_PICTURED = 0.2
_MARGIN = 0.08

Recognise = Callable[[list[Page]], tuple[list[Sheet], tuple[str, ...]]]
"""Given the pages that lack text, what OCR could read of them, and any warnings."""


def assemble(pages: list[Page], recognise: Recognise | None = None) -> Document:
    labels: dict[int, str] = {}
    headers: dict[int, str] = {}
    bodies = _bodies([sheet for page in pages for sheet in page.sheets], labels, headers)
    textless = _textless(pages, bodies)
    scans, warnings = recognise(textless) if recognise and textless else ([], ())
    bodies = sorted(bodies + _bodies(scans, labels, headers), key=lambda sheet: sheet.frame.page)
    scanned = tuple(sheet.frame.page for sheet in scans)
    unread = tuple(page.number for page in textless if page.number not in scanned)
    return Document("pdf", _blocks(lay_out(bodies)), len(pages), unread, labels, headers, warnings, scanned)


def _bodies(sheets: list[Sheet], labels: dict[int, str], headers: dict[int, str]) -> list[Sheet]:
    """The sheets less their page numbers and running headers, which go into `labels` and `headers`."""
    bodies = []
    for sheet, (spans, header, label) in zip(sheets, strip_furniture(sheets), strict=True):
        bodies.append(sheet._replace(spans=spans))
        if header:
            headers[sheet.frame.page] = header
        if label:
            labels[sheet.frame.page] = label
    return bodies


def _textless(pages: list[Page], bodies: list[Sheet]) -> list[Page]:
    """What stands in the margin of a picture does not count: it is a header or footer, though no other page has it."""
    characters = {page.number: 0 for page in pages if page.pictured > _PICTURED}
    for frame, spans, _ in bodies:
        if frame.page in characters:
            characters[frame.page] += sum(len(s.text) for s in spans if _MARGIN < s.middle / frame.height < 1 - _MARGIN)
    return [page for page in pages if page.garbled or characters.get(page.number, _FEW_CHARACTERS) < _FEW_CHARACTERS]


def _blocks(parts: list[Part]) -> tuple[Block, ...]:
    levels = heading_levels(parts)
    blocks: list[Block] = []
    for index, part in enumerate(parts):
        if isinstance(part, Draft):
            blocks.append(stacked(finish(part)))
        else:
            text = text_of([span for line in part.lines for span in line.spans])
            blocks.append(Heading(text, levels[index]) if index in levels else Paragraph(text))
    return tuple(blocks)
