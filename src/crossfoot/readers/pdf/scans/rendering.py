"""Pages as pictures, within a limit on their pixels."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from math import sqrt

import numpy as np
import pypdfium2
import pypdfium2.raw as raw

from crossfoot.readers.pdf.engine import open_pdf
from crossfoot.readers.pdf.page import Page
from crossfoot.readers.pdf.scans.picture import POINT, Picture
from crossfoot.readers.pdf.workers import PDFIUM

MAX_PIXELS = 16_000_000  # a larger page is drawn smaller. A3 takes 12,300,000
MAX_IMAGE_PIXELS = 150_000_000  # in a page's images, which PDFium unpacks whole. A3 at 600 to the inch has 70,000,000
_PAPER = 400, 900  # points across. Outside this, a scanner has saved a sheet of paper at a size that is not its own
_A4 = 595
_LEAST_SIDE = 100  # pixels
_LEAST_CONTRAST = 40


def pictures_of(data: bytes, pages: Sequence[Page]) -> Iterator[Picture | None]:
    """In colour, as a viewer shows them. None for a page that is blank or cannot be drawn."""
    for page in pages:
        # Opened for each page, because PDFium keeps what it has unpacked for as long as the file is open.
        with PDFIUM, closing(open_pdf(data)) as pdf:
            picture = _picture(pdf, page.number)
        yield picture if picture and _has_marks(_without_text_layer(picture, page)) else None


def _picture(pdf: pypdfium2.PdfDocument, number: int) -> Picture | None:
    try:
        with closing(pdf[number - 1]) as page:
            images = (image.get_px_size() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
            scale = _scale(*page.get_size())
            if min(page.get_size()) * scale < _LEAST_SIDE or sum(w * h for w, h in images) > MAX_IMAGE_PIXELS:
                return None
            bitmap = page.render(scale, draw_annots=False, force_bitmap_format=raw.FPDFBitmap_BGR)
            to_page = bitmap.get_posconv(page).to_page
            origin, across, down = np.array([to_page(0, 0), to_page(bitmap.width, 0), to_page(0, bitmap.height)])
    except pypdfium2.PdfiumError:
        return None
    columns = np.column_stack([(across - origin) / bitmap.width, (down - origin) / bitmap.height, origin])
    return Picture(number, bitmap.to_numpy(), np.vstack([columns, [0, 0, 1]]))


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
