"""Sheets as the headings, paragraphs and tables of a document."""

from crossfoot.readers.halves import stacked
from crossfoot.readers.pdf.draft import Draft, finish
from crossfoot.readers.pdf.headings import heading_levels
from crossfoot.readers.pdf.layout import Layout, joined_up
from crossfoot.readers.pdf.text import text_of
from crossfoot.records.document import Block, Heading, Paragraph


def blocks_of(layouts: list[Layout]) -> list[Block]:
    parts = joined_up(layouts)
    levels = heading_levels(parts)
    blocks: list[Block] = []
    for index, part in enumerate(parts):
        if isinstance(part, Draft):
            blocks.append(stacked(finish(part)))
        else:
            text = text_of([span for line in part.lines for span in line.spans])
            blocks.append(Heading(text, levels[index]) if index in levels else Paragraph(text))
    return blocks
