"""Opens a PDF and reads each page's spans and drawing. PDFium is used here and in the modules that this one calls."""

from collections.abc import Iterator
from contextlib import closing

import numpy as np
import pypdfium2
import pypdfium2.raw as raw

from crossfoot.errors import CrossfootError
from crossfoot.readers.pdf.drawing import find_pictures, make_drawing, read_marks
from crossfoot.readers.pdf.fallback_font import for_reading, install_fallback_font
from crossfoot.readers.pdf.glyphs import SLANTED, Glyphs
from crossfoot.readers.pdf.objects import groups_of
from crossfoot.readers.pdf.page import Frame, Page, Sheet
from crossfoot.readers.pdf.spans import make_spans
from crossfoot.readers.pdf.unseen import visible_glyphs

MAX_PAGES = 5000
_SECOND_DIRECTION = 120  # fewer characters across the page's main text are a margin note or a chart's axis
_CURVES_ON_A_FULL_PAGE = 20000


def open_pdf(data: bytes) -> pypdfium2.PdfDocument:
    if b"%PDF-" not in data[:1024]:
        raise CrossfootError("this is not a PDF; check that the file's ending is right, or export it again")
    # PDFium would make what it can of a file cut short, and lose the rest in silence.
    if (end := data.rfind(b"%%EOF")) < 0 or data.find(b" obj", end) > 0:
        raise CrossfootError("the PDF is truncated; download or export it again")
    install_fallback_font()
    try:
        pdf = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        raise CrossfootError(_refusal(error.err_code)) from None
    if (count := len(pdf)) > MAX_PAGES:
        pdf.close()
        raise CrossfootError(f"the PDF has {count:,} pages and the limit is {MAX_PAGES:,}; split it into parts")
    return pdf


def _refusal(code: int | None) -> str:
    if code == raw.FPDF_ERR_PASSWORD:
        return "the PDF needs a password; open it with the password and save a copy without one"
    if code == raw.FPDF_ERR_SECURITY:
        return "the PDF is locked by a certificate or rights management; ask for a copy that is not protected"
    return "the PDF is damaged or has no pages; download or export it again"


def read_page(pdf: pypdfium2.PdfDocument, index: int) -> Page:
    try:
        with for_reading(), closing(pdf[index]) as page:
            groups = groups_of(page.raw)
            marks = read_marks(groups)
            glyphs, garbled = visible_glyphs(page, groups, marks)
            scanned = glyphs is not None and marks.image_area > 0 and bool(glyphs.hidden.mean() > 0.5)
            upright = Frame(index + 1, 0, *page.get_bbox())._replace(ocr=scanned)
    except pypdfium2.PdfiumError:
        return Page(index + 1, [], 0.0, True)
    sheets = [
        Sheet(frame, make_spans(part, frame), make_drawing(marks, frame))
        for frame, part in (_directions(glyphs, upright) if glyphs and not garbled else ())
    ]
    pictured = marks.image_area / max(1.0, upright.width * upright.height) + marks.curves / _CURVES_ON_A_FULL_PAGE
    return Page(index + 1, sheets, pictured, garbled, () if scanned else find_pictures(marks, upright))


def _directions(glyphs: Glyphs, upright: Frame) -> Iterator[tuple[Frame, Glyphs]]:
    """The visible characters by direction, the main one first. Slanted ones are watermarks and stamps."""
    left, bottom, right, top = glyphs.boxes.T
    inside = (right > upright.left) & (left < upright.right) & (top > upright.bottom) & (bottom < upright.top)
    glyphs = glyphs.where(inside & (glyphs.turns != SLANTED) & (glyphs.sizes > 1.5))
    counts = np.bincount(glyphs.turns, minlength=4)
    for rank, turns in enumerate(np.argsort(-counts, kind="stable").tolist()):
        if counts[turns] >= (_SECOND_DIRECTION if rank else 1):
            yield upright._replace(turns=turns), glyphs.where(glyphs.turns == turns)
