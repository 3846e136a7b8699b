"""Read a PowerPoint deck: each slide under its title, and then its speaker notes."""

import io
import zipfile
from collections.abc import Iterator
from typing import Any

import pptx
from lxml import etree
from pptx.exc import PythonPptxError

from crossfoot.errors import CrossfootError
from crossfoot.readers import limits
from crossfoot.readers.grid import tidy
from crossfoot.readers.halves import stacked
from crossfoot.readers.layout import without_layout_tables
from crossfoot.readers.patterns import UNIT_LINE
from crossfoot.readers.pictures import apart, embedded_warnings, with_pictures_read
from crossfoot.readers.raw import Inset, Item, Line, RawTable
from crossfoot.readers.slides.order import items_of
from crossfoot.readers.slides.shapes import notes_of, shapes_of
from crossfoot.readers.word.package import without_dangling_references
from crossfoot.records.document import Block, Document, Heading, Paragraph, Unread
from crossfoot.records.progress import Progress
from crossfoot.workers import ALONE, Team

_DAMAGE = (
    PythonPptxError,
    zipfile.BadZipFile,
    etree.XMLSyntaxError,
    LookupError,
    ValueError,
    AttributeError,
    TypeError,
)


def read_slides(data: bytes, progress: Progress, team: Team = ALONE, ocr: bool = False) -> Document:
    try:
        slides = list(_slides(pptx.Presentation(io.BytesIO(without_dangling_references(data))), progress))
    except _DAMAGE:
        raise CrossfootError("the PowerPoint file is damaged; open it in PowerPoint and save it as .pptx") from None
    items = with_pictures_read([item for slide in slides for item in slide], progress, team, ocr)
    blocks, unread = apart(block for item in without_layout_tables(items) for block in _blocks(item))
    units = {page: line for page, slide in enumerate(slides, 1) if (line := _unit_line(slide))}
    return Document(
        "slides", blocks, len(slides), running_headers=units, warnings=embedded_warnings(unread), unread=unread
    )


def _slides(deck: Any, progress: Progress) -> Iterator[list[Item]]:
    budget, count = limits.Budget(), len(deck.slides)
    limits.require(count, limits.SLIDES, "the number of slides")
    for page, slide in enumerate(deck.slides, 1):
        shapes = list(shapes_of(slide, page, (deck.slide_width, deck.slide_height), budget))
        yield [*items_of(shapes, page, budget), *notes_of(slide, page)]
        progress("reading", page, count)


def _blocks(item: Item) -> Iterator[Block | Unread]:
    if isinstance(item, Line):
        yield Heading(item.text, item.level) if item.level else Paragraph(item.text)
    elif isinstance(item, Inset):
        yield from item.blocks or [item.part]
    elif isinstance(item, RawTable) and (table := tidy(item)).rows:
        yield stacked(table)


def _unit_line(slide: list[Item]) -> str:
    """Return the unit that a slide states once for all its tables and charts, often at its foot."""
    lines = {item.text.string for item in slide if isinstance(item, Line) and UNIT_LINE.search(item.text.string)}
    return lines.pop() if len(lines) == 1 else ""
