"""What is printed on a page. Coordinates are points, turned so that the text runs left to right and y grows down."""

from array import array
from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import NamedTuple

from crossfoot.records.document import Box


class Frame(NamedTuple):
    """A page's crop box, and the quarter turns anticlockwise by which its text is turned in it."""

    page: int
    turns: int
    left: float
    bottom: float
    right: float
    top: float
    ocr: bool = False  # the text was recognised in a scan, by us or by a program that laid it over the scan unseen
    matrix: tuple[float, ...] = ()  # for a scan that was set straight, PDF's six numbers that lead back to the page

    @property
    def width(self) -> float:
        return self.top - self.bottom if self.turns % 2 else self.right - self.left

    @property
    def height(self) -> float:
        return self.right - self.left if self.turns % 2 else self.top - self.bottom

    def box(self, left: float, top: float, right: float, bottom: float) -> Box:
        """Back to the page's own space."""
        page, turns, x0, y0, x1, y1, _, matrix = self
        if matrix:
            return _moved(Box(page, x0 + left, y1 - bottom, x0 + right, y1 - top), *matrix)
        if turns == 0:
            return Box(page, x0 + left, y1 - bottom, x0 + right, y1 - top)
        if turns == 1:
            return Box(page, x0 + top, y0 + left, x0 + bottom, y0 + right)
        if turns == 2:
            return Box(page, x1 - right, y0 + top, x1 - left, y0 + bottom)
        return Box(page, x1 - bottom, y1 - right, x1 - top, y1 - left)


def _moved(box: Box, a: float, b: float, c: float, d: float, e: float, f: float) -> Box:
    corners = [(x, y) for x in (box.left, box.right) for y in (box.bottom, box.top)]
    xs, ys = [a * x + c * y + e for x, y in corners], [b * x + d * y + f for x, y in corners]
    return Box(box.page, min(xs), min(ys), max(xs), max(ys))


class Span(NamedTuple):
    """Characters on one baseline with no wide gap between them. `lefts` and `rights` hold each character's edges."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    bold: bool
    italic: bool
    lefts: "array[float]"
    rights: "array[float]"
    frame: Frame

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    @property
    def middle(self) -> float:
        return self.baseline - 0.35 * self.size

    def cut(self, start: int, end: int) -> "Span":
        """The characters from `start` to `end`, less spaces at either end. They must not all be spaces."""
        start += self.text[start] == " "
        end -= self.text[end - 1] == " "
        lefts, rights = self.lefts[start:end], self.rights[start:end]
        return Span(self.text[start:end], lefts[0], rights[-1], *self[3:7], lefts, rights, self.frame)

    def joined(self, other: "Span", space: bool = False) -> "Span":
        """This span and the next as one, in the style of the longer."""
        lefts, rights = self.lefts[:], self.rights[:]
        if space:
            lefts.append(self.right)
            rights.append(other.left)
        style = (self if len(self.text) >= len(other.text) else other)[3:7]
        text = self.text + " " * space + other.text
        return Span(text, self.left, other.right, *style, lefts + other.lefts, rights + other.rights, self.frame)

    def __reduce__(self) -> tuple[Callable[..., "Span"], tuple[object, ...]]:
        # An array is slow to pickle, and its bytes are not.
        return _span, (self[:7], self.lefts.tobytes(), self.rights.tobytes(), self.frame)


def _span(look: tuple[str, float, float, float, float, bool, bool], lefts: bytes, rights: bytes, frame: Frame) -> Span:
    return Span(*look, array("f", lefts), array("f", rights), frame)


class Rule(NamedTuple):
    """A drawn line: `at` is its y if it runs across and its x if it runs down."""

    at: float
    start: float
    end: float


class Drawing(NamedTuple):
    across: list[Rule]
    down: list[Rule]
    shade_edges: list[Rule]  # the tops and bottoms of shaded bands


class Sheet(NamedTuple):
    """All on a page that runs in one direction."""

    frame: Frame
    spans: list[Span]
    drawing: Drawing


class Pasted(NamedTuple):
    """A picture that is large enough to hold figures."""

    box: Box
    likeness: tuple[int, ...]  # its place, and the bytes of its images: the same for one picture on several pages


class Page(NamedTuple):
    number: int
    sheets: list[Sheet]
    pictured: float  # the share of the page that images, or letters drawn as outlines, cover
    garbled: bool  # much of its text has no Unicode meaning, or PDFium could not load it
    pictures: tuple[Pasted, ...] = ()


class Line(NamedTuple):
    """The spans that stand side by side, left to right."""

    spans: list[Span]
    left: float
    right: float
    baseline: float
    size: float

    @property
    def middle(self) -> float:
        return self.baseline - 0.35 * self.size

    @property
    def text(self) -> str:
        return " ".join([span.text for span in self.spans])

    @property
    def bold(self) -> bool:
        return all(span.bold or len(span.text) < 3 for span in self.spans) and any(span.bold for span in self.spans)

    @property
    def frame(self) -> Frame:
        return self.spans[0].frame


def line_of(spans: list[Span]) -> Line:
    main = spans[0]
    if len(spans) > 1:
        spans.sort(key=lambda span: span.left)
        main = max(spans, key=lambda span: span.right - span.left)
        if main.right > spans[-1].right:
            spans = _interleaved(main, spans)
    return Line(spans, spans[0].left, spans[-1].right, main.baseline, main.size)


def _interleaved(main: Span, spans: list[Span]) -> list[Span]:
    """Short spans on a baseline of their own, such as a raised `th`, may stand in the gaps of a long one."""
    cuts = {bisect(main.lefts, span.centre) for span in spans if main.left < span.left and span.right < main.right}
    parts = [main.cut(i, j) for i, j in pairwise(sorted({0, *cuts, len(main.text)})) if main.text[i:j].strip()]
    return sorted([*parts, *(span for span in spans if span is not main)], key=lambda span: span.left)


def lines_of(spans: Iterable[Span]) -> list[Line]:
    """Top to bottom."""
    groups: list[list[Span]] = []
    limit = -1e9
    for span in sorted(spans, key=lambda span: span.baseline):
        if span.baseline > limit:
            groups.append([])
            limit = span.baseline + 0.5 * span.size
        groups[-1].append(span)
    return [line_of(group) for group in groups]


def body_size(spans: Iterable[Span]) -> float:
    """The size of the running text, which long spans are."""
    weights: Counter[float] = Counter()
    for span in spans:
        weights[span.size] += len(span.text) ** 2
    return weights.most_common(1)[0][0] if weights else 0.0
