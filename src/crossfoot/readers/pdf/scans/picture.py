"""A page as pixels, and rectangles in it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossfoot.readers.pdf.native import Floats
from crossfoot.readers.pdf.page import Frame
from crossfoot.records.document import Box

POINT = 3.5  # pixels, which is 252 to the inch

Pixels = NDArray[np.uint8]


class Picture(NamedTuple):
    page: int
    pixels: Pixels
    to_page: Floats  # a matrix that takes a pixel's column (x, y, 1) to the page's own space

    @property
    def frame(self) -> Frame:
        height, width = (side / POINT for side in self.pixels.shape[:2])
        matrix = self.to_page @ [[POINT, 0, 0], [0, -POINT, POINT * height], [0, 0, 1]]
        return Frame(self.page, 0, 0.0, 0.0, width, height, ocr=True, matrix=tuple(matrix[:2].T.ravel().tolist()))

    def area_of(self, box: Box) -> "Area":
        corners = _corners(box.left, box.bottom, box.right, box.top)
        xs, ys, _ = np.linalg.solve(self.to_page, corners).clip(0).astype(int).tolist()
        return Area(min(xs), min(ys), max(xs), max(ys))

    def box_of(self, area: "Area") -> Box:
        xs, ys, _ = (self.to_page @ _corners(*area)).tolist()
        return Box(self.page, min(xs), min(ys), max(xs), max(ys))

    def turned(self, quarters: int) -> "Picture":
        """Clockwise."""
        if not quarters:
            return self
        to_page = self.to_page @ [[0, 1, 0], [-1, 0, len(self.pixels)], [0, 0, 1]]
        return Picture(self.page, np.ascontiguousarray(np.rot90(self.pixels, -1)), to_page).turned(quarters - 1)


def _corners(x0: float, y0: float, x1: float, y1: float) -> Floats:
    return np.array([[x0, x1, x0, x1], [y0, y0, y1, y1], [1.0] * 4])


class Area(NamedTuple):
    """Pixels, up to but not including the right and the bottom."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    @property
    def at(self) -> tuple[slice, slice]:
        """Indexes an image."""
        return slice(self.top, self.bottom), slice(self.left, self.right)

    def grown(self, by: int) -> "Area":
        return Area(max(0, self.left - by), max(0, self.top - by), self.right + by, self.bottom + by)

    def holds(self, other: "Area") -> bool:
        return self.joined(other) == self

    def joined(self, other: "Area") -> "Area":
        left, top = min(self.left, other.left), min(self.top, other.top)
        return Area(left, top, max(self.right, other.right), max(self.bottom, other.bottom))
