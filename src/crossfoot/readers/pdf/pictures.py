"""The pictures on pages that also have text: which may hold figures, and where each belongs among the blocks."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial

from crossfoot.readers.pdf.engine import open_pdf
from crossfoot.readers.pdf.page import Page
from crossfoot.readers.pdf.pasted import read_pasted
from crossfoot.readers.pdf.scans.rendering import part_of, parts_of
from crossfoot.readers.pdf.workers import PDFIUM
from crossfoot.readers.pixels import SCALE, Content, content_of
from crossfoot.records.document import Block, Box, Table, Unread, UnreadKind
from crossfoot.records.progress import Progress
from crossfoot.workers import Team

_TEXT_OVER_A_BACKDROP = 80  # characters

Found = dict[Box, Sequence[Block | Unread]]


def read_pictures(data: bytes, contents: dict[Box, Content], progress: Progress, team: Team, ocr: bool) -> Found:
    """Return for each picture that may hold figures what OCR read in it, or else that it was not read."""
    found: Found = {
        box: [Unread(UnreadKind.PICTURE, page=box.page, origin=box)]
        for box, content in contents.items()
        if content is not Content.ORNAMENT
    }
    if ocr and (printed := [box for box in found if contents[box] is Content.PRINT]):
        read = zip(printed, read_pasted(partial(part_of, data), printed, progress, team), strict=True)
        found |= {box: blocks for box, blocks in read if blocks is not None}
    return found


def picture_contents(data: bytes, pages: Sequence[Page]) -> dict[Box, Content]:
    """A letterhead or a background is on many pages, and is looked at once."""
    pictures = [picture for page in pages for picture in page.pictures if not _is_backdrop(picture.box, page)]
    firsts = {picture.likeness: picture.box for picture in reversed(pictures)}
    boxes = sorted(firsts.values())
    if not boxes:
        return {}
    with PDFIUM, closing(open_pdf(data)) as pdf:
        seen = {
            box: content_of(shown.pixels[..., 1]) if shown else Content.DRAWING
            for shown, box in zip(parts_of(pdf, boxes, SCALE), boxes, strict=True)
        }
    return {picture.box: seen[firsts[picture.likeness]] for picture in pictures}


def _is_backdrop(box: Box, page: Page) -> bool:
    """Return whether the page's own text runs over the middle of a picture, and so is all that there is to read."""
    margin = 0.1 * (box.top - box.bottom)
    spans = (span for sheet in page.sheets for span in sheet.spans)
    centres = ((span.frame.box(span.centre, span.middle, span.centre, span.middle), len(span.text)) for span in spans)
    over = (
        n for at, n in centres if box.left < at.left < box.right and box.bottom + margin < at.top < box.top - margin
    )
    return sum(over) > _TEXT_OVER_A_BACKDROP


def among(blocks: Sequence[Block], pictures: Found) -> Iterator[Block | Unread]:
    """Yield the blocks, with each picture's content after the last block that begins above it."""
    starts = [_start(block) for block in blocks] if pictures else []
    pages = [start.page for start in starts]
    after: dict[int, list[Block | Unread]] = {}
    for box in sorted(pictures, key=lambda box: (box.page, -box.top)):
        first, end = bisect(pages, box.page - 1), bisect(pages, box.page)
        above = [at for at in range(first, end) if starts[at].top > box.top - 6 and starts[at].left < box.right]
        after.setdefault(max(above, default=first - 1), []).extend(pictures[box])
    yield from after.get(-1, ())
    for index, block in enumerate(blocks):
        yield block
        yield from after.get(index, ())


def _start(block: Block) -> Box:
    texts = (cell.text for cell in block.cells()) if isinstance(block, Table) else [block.text]
    boxes = (anchor.origin for text in texts for anchor in text.anchors if isinstance(anchor.origin, Box))
    return next(boxes, Box(0, 0, 0, 0, 0))
