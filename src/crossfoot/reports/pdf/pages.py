"""A PDF's pages as a viewer shows them: their sizes, where a box falls on one, and their pictures."""

import io
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import pypdfium2

from crossfoot.records.document import Box

TALLEST = 6000  # pixels


@dataclass(frozen=True, slots=True)
class Sheet:
    """The part of a page that is shown, in the page's own space, and how far it is turned clockwise."""

    left: float
    bottom: float
    right: float
    top: float
    rotation: int

    @property
    def size(self) -> tuple[float, float]:
        width, height = self.right - self.left, self.top - self.bottom
        return (height, width) if self.rotation in (90, 270) else (width, height)

    def areas(self, boxes: Sequence[Box]) -> list[tuple[float, float, float, float]]:
        """Left, top, width and height as fractions of the page that is shown. Boxes that adjoin become one."""
        joined: list[Box] = []
        for box in boxes:
            if joined and _adjoin(last := joined[-1], box):
                joined[-1] = Box(box.page, *map(min, last[1:3], box[1:3]), *map(max, last[3:], box[3:]))
            else:
                joined.append(box)
        return [self._area(box) for box in joined]

    def _area(self, box: Box) -> tuple[float, float, float, float]:
        (x0, y0), (x1, y1) = self._shown(box.left, box.top), self._shown(box.right, box.bottom)
        return round(min(x0, x1), 4), round(min(y0, y1), 4), round(abs(x1 - x0), 4), round(abs(y1 - y0), 4)

    def _shown(self, x: float, y: float) -> tuple[float, float]:
        across, down = (x - self.left) / (self.right - self.left), (self.top - y) / (self.top - self.bottom)
        for _ in range(self.rotation // 90):
            across, down = 1 - down, across
        return across, down


def _adjoin(a: Box, b: Box) -> bool:
    """On one line, whichever way it runs, and less than a few characters apart."""
    gaps = max(a.left, b.left) - min(a.right, b.right), max(a.bottom, b.bottom) - min(a.top, b.top)
    same_line = abs(a.bottom - b.bottom) + abs(a.top - b.top) < 6 or abs(a.left - b.left) + abs(a.right - b.right) < 3
    return same_line and max(gaps) < 30


def sheets(path: Path) -> list[Sheet]:
    with closing(pypdfium2.PdfDocument(path)) as pdf:
        return [_sheet(pdf, index) for index in range(len(pdf))]


def _sheet(pdf: pypdfium2.PdfDocument, index: int) -> Sheet:
    try:
        with closing(pdf[index]) as page:
            left, bottom, right, top = page.get_bbox()
            if left < right and bottom < top:
                return Sheet(left, bottom, right, top, page.get_rotation())
    except pypdfium2.PdfiumError:
        pass  # the reader has listed it as unread; it still needs its place among the others
    return Sheet(0, 0, 595, 842, 0)


def picture(path: Path, number: int, width: int) -> bytes:
    """A PNG. PDFium may crash on a bad file and is not safe in threads, so call this in a process of its own."""
    output = io.BytesIO()
    with closing(pypdfium2.PdfDocument(path)) as pdf, closing(pdf[number - 1]) as page:
        scale = min(width / page.get_width(), TALLEST / page.get_height())
        page.render(scale=scale).to_pil().save(output, "PNG", compress_level=1)
    return output.getvalue()
