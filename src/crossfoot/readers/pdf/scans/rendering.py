"""Pages, and parts of them, as pictures, within a limit on their pixels."""

from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from itertools import groupby, repeat
from math import sqrt

import numpy as np
import pypdfium2
import pypdfium2.raw as raw

from crossfoot.readers.pdf import native
from crossfoot.readers.pdf.engine import open_pdf
from crossfoot.readers.pdf.objects import groups_of
from crossfoot.readers.pdf.page import Page
from crossfoot.readers.pdf.scans.picture import POINT, Picture
from crossfoot.readers.pdf.workers import PDFIUM
from crossfoot.records.document import Box

MAX_PIXELS = 16_000_000  # a larger page is drawn smaller. A3 takes 12,300,000
MAX_IMAGE_PIXELS = 150_000_000  # in a page's images, which PDFium unpacks whole. A3 at 600 to the inch has 70,000,000
_PAPER = 400, 900  # points across. Outside this, a scanner has saved a sheet of paper at a size that is not its own
_A4 = 595
_LEAST_SIDE = 50  # pixels
_LEAST_CONTRAST = 40


def picture_of(data: bytes, page: Page) -> Picture | None:
    """Return a page in colour, as a viewer shows it. None for one that is blank or cannot be drawn."""
    # Opened for each page, because PDFium keeps what it has unpacked for as long as the file is open.
    with (
        PDFIUM,
        closing(open_pdf(data)) as pdf,
        suppress(pypdfium2.PdfiumError),
        closing(pdf[page.number - 1]) as loaded,
    ):
        picture = _drawn(loaded, Box(page.number, *loaded.get_bbox()), _scale(*loaded.get_size()))
        return picture if picture and _has_marks(_without_text_layer(picture, page)) else None
    return None


def part_of(data: bytes, box: Box) -> Picture | None:
    """Return a picture on a page, large enough for OCR."""
    with PDFIUM, closing(open_pdf(data)) as pdf:
        return next(parts_of(pdf, [box], POINT))


def parts_of(pdf: pypdfium2.PdfDocument, boxes: Sequence[Box], scale: float) -> Iterator[Picture | None]:
    """Yield what each box shows without the page's own text, which is read already. The boxes are in order of page."""
    for number, on_page in groupby(boxes, key=lambda box: box.page):
        with closing(pdf[number - 1]) as page:
            for group in groups_of(page.raw):
                list(map(native.set_active, group.handles[group.kinds == raw.FPDF_PAGEOBJ_TEXT].tolist(), repeat(0)))
            for box in on_page:
                area = (box.right - box.left) * (box.top - box.bottom)
                yield _drawn(page, box, min(scale, 0.99 * sqrt(MAX_PIXELS / area)))


def _drawn(page: pypdfium2.PdfPage, box: Box, scale: float) -> Picture | None:
    left, bottom, right, top = page.get_bbox()
    images = (image.get_px_size() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    if min(box.right - box.left, box.top - box.bottom) * scale < _LEAST_SIDE:
        return None
    if sum(width * height for width, height in images) > MAX_IMAGE_PIXELS:
        return None
    margins = np.array([box.left - left, box.bottom - bottom, right - box.right, top - box.top]).clip(0)
    crop = np.roll(margins, -page.get_rotation() // 90).tolist()
    bitmap = page.render(scale, crop=crop, draw_annots=False, force_bitmap_format=raw.FPDFBitmap_BGR)
    to_page = bitmap.get_posconv(page).to_page
    origin, across, down = np.array([to_page(0, 0), to_page(bitmap.width, 0), to_page(0, bitmap.height)])
    columns = np.column_stack([(across - origin) / bitmap.width, (down - origin) / bitmap.height, origin])
    return Picture(box.page, bitmap.to_numpy(), np.vstack([columns, [0, 0, 1]]))


def _scale(width: float, height: float) -> float:
    across = max(1.0, min(width, height))
    scale = POINT if _PAPER[0] <= across <= _PAPER[1] else POINT * _A4 / across
    return min(scale, 0.99 * sqrt(MAX_PIXELS / max(1.0, width * height)))  # each side is rounded up


def _without_text_layer(picture: Picture, page: Page) -> Picture:
    """The little text that the page has, such as its number or a title, is read exactly, and must not be read twice."""
    for span in (span for sheet in page.sheets for span in sheet.spans):
        box = span.frame.box(span.left, span.baseline - span.size, span.right, span.baseline + 0.25 * span.size)
        picture.pixels[picture.area_of(box).grown(2).at] = 255
    return picture


def _has_marks(picture: Picture) -> bool:
    return int(np.ptp(picture.pixels[::3, ::3, 1])) >= _LEAST_CONTRAST
