"""The pages' contents as a `Document`."""

from crossfoot.document import Block, Document, Heading, Paragraph
from crossfoot.readers.halves import stacked
from crossfoot.readers.pdf.draft import Draft, finish
from crossfoot.readers.pdf.furniture import strip_furniture
from crossfoot.readers.pdf.headings import heading_levels
from crossfoot.readers.pdf.layout import Part, lay_out
from crossfoot.readers.pdf.page import Page
from crossfoot.readers.pdf.text import text_of

_FEW_CHARACTERS = 40  # a title or a stamp on a page that is otherwise a picture
_PICTURED = 0.2


def assemble(pages: list[Page]) -> Document:
    sheets = [sheet for page in pages for sheet in page.sheets]
    bodies, labels, headers = [], {}, {}
    characters = dict.fromkeys((page.number for page in pages), 0)
    for sheet, (spans, header, label) in zip(sheets, strip_furniture(sheets), strict=True):
        number = sheet.frame.page
        bodies.append(sheet._replace(spans=spans))
        characters[number] += sum(len(span.text) for span in spans)
        if header:
            headers[number] = header
        if label:
            labels[number] = label
    unread = [
        p.number for p in pages if p.garbled or (p.pictured > _PICTURED and characters[p.number] < _FEW_CHARACTERS)
    ]
    return Document("pdf", _blocks(lay_out(bodies)), len(pages), tuple(unread), labels, headers)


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
