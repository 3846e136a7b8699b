"""The pages' contents as a `Document`."""

from functools import partial

from crossfoot.readers.pdf.blocks import blocks_of
from crossfoot.readers.pdf.furniture import strip_furniture
from crossfoot.readers.pdf.layout import Layout, set_out
from crossfoot.readers.pdf.page import Page, Sheet
from crossfoot.readers.pdf.panels import without_panels
from crossfoot.readers.pdf.pictures import among, picture_contents, read_pictures
from crossfoot.readers.pdf.scans import start_recognising
from crossfoot.readers.pdf.scans.rendering import picture_of
from crossfoot.readers.pictures import apart
from crossfoot.records.document import Box, Document, Paragraph
from crossfoot.records.progress import Progress
from crossfoot.workers import Team

_FEW_CHARACTERS = 40  # a title or a stamp on a page that is otherwise a picture
_PICTURED = 0.2
_MARGIN = 0.08


def assemble(data: bytes, pages: list[Page], progress: Progress, team: Team, ocr: bool) -> Document:
    labels: dict[int, str] = {}
    headers: dict[int, str] = {}
    bodies = _bodies([sheet for page in pages for sheet in page.sheets], labels, headers)
    textless = {page.number: page for page in _textless(pages, bodies)}
    recognised = start_recognising(partial(picture_of, data), list(textless.values()) if ocr else [], progress, team)
    # What needs no scan is done while they are read.
    layouts, panels = _set_out(bodies)
    contents = picture_contents(data, [page for page in pages if page.number not in textless])
    read, warnings = recognised()
    scans = [sheet for sheet in read if sheet]
    scanned = tuple(sheet.frame.page for sheet in scans)
    unread_pages = tuple(number for number in textless if number not in scanned)
    pictures = read_pictures(data, contents, progress, team, ocr)
    team.warm()  # the workers have nothing else to do while the pages are put together
    more_layouts, more_panels = _set_out(_bodies(scans, labels, headers))
    layouts = sorted(layouts + more_layouts, key=lambda layout: layout.sheet.frame.page)
    blocks, unread = apart(among(blocks_of(layouts), {**pictures, **panels, **more_panels}))
    return Document("pdf", blocks, len(pages), unread_pages, labels, headers, warnings, scanned, unread)


def _set_out(sheets: list[Sheet]) -> tuple[list[Layout], dict[Box, list[Paragraph]]]:
    """The layout of each sheet less its panels, and the panels' sentences."""
    parted = [without_panels(sheet) for sheet in sheets]
    panels = {box: sentence for _, sentences in parted for box, sentence in sentences.items()}
    return set_out(sheet for sheet, _ in parted), panels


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
