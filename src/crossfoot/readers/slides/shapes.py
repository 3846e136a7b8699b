"""The shapes of a slide: where each stands, and the text, table, chart or picture in it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from lxml import etree

from crossfoot.readers import limits
from crossfoot.readers.pictures import is_large
from crossfoot.readers.raw import Inset, Item, Line, RawCell, RawTable
from crossfoot.readers.slides.charts import chart_items
from crossfoot.readers.slides.words import USUAL_SIZE, A, lines_of
from crossfoot.readers.text import clean
from crossfoot.readers.word.insets import RELATION, Part, related
from crossfoot.readers.word.runs import COMPATIBILITY, Element
from crossfoot.readers.word.styles import number
from crossfoot.records.document import Slide, Unread, UnreadKind

_EMU = 12700  # to the point
_FURNITURE = ("sldNum", "dt", "sldImg", "hdr")
_TYPE_ON_PAPER = 0.75  # a slide's type is larger than a page's, so its pictures are looked at this much smaller
_PARSER = etree.XMLParser(resolve_entities=False, no_network=True)


class Area(NamedTuple):
    """In points from the slide's top left corner."""

    left: float
    top: float
    right: float
    bottom: float


class Shape(NamedTuple):
    area: Area
    items: list[Item]
    is_title: bool = False
    anchor: float = 0.0  # the share of its spare height that is above its text
    is_chart: bool = False


class _Frame(NamedTuple):
    """Leads from a group's own coordinates to the slide's."""

    left: float = 0.0
    top: float = 0.0
    across: float = 1 / _EMU
    down: float = 1 / _EMU

    def area(self, x: int, y: int, width: int, height: int) -> Area:
        left, top = self.left + self.across * x, self.top + self.down * y
        return Area(left, top, left + self.across * width, top + self.down * height)


def shapes_of(slide: Any, page: int, size: tuple[int | None, int | None], budget: limits.Budget) -> Iterator[Shape]:
    """Yield the shapes that show. One that is parked beside the slide does not."""
    width, height = ((side or 10**9) / _EMU for side in size)
    tree = slide.shapes._spTree
    limits.require(sum(1 for _ in tree.iter("{*}cNvPr")), limits.SHAPES, "the number of shapes on a slide")
    for shape in _Reader(slide, page, budget).shapes(tree, _Frame()):
        left, top, right, bottom = shape.area
        if shape.items and left < width and top < height and right >= 0 and bottom >= 0:
            yield shape


def notes_of(slide: Any, page: int) -> list[Line]:
    frame = slide.notes_slide.notes_text_frame if slide.has_notes_slide else None
    return [] if frame is None else lines_of(frame._txBody, page)


def _sides(transform: Element | None, origin: str = "off", size: str = "ext") -> tuple[int, int, int, int] | None:
    corner, extent = (None if transform is None else transform.find(f"{A}{tag}") for tag in (origin, size))
    if corner is None or extent is None:
        return None
    return number(corner.get("x")), number(corner.get("y")), number(extent.get("cx")), number(extent.get("cy"))


def _transform(element: Element) -> Element | None:
    return next((found for path in ("{*}xfrm", f"*/{A}xfrm") for found in element.iterfind(path)), None)


class _Reader:
    def __init__(self, slide: Any, page: int, budget: limits.Budget) -> None:
        self._part: Part = slide.part
        self._page, self._budget = page, budget
        self._layout = {shape.placeholder_format.idx: shape for shape in slide.slide_layout.placeholders}
        self._seen: set[Part] = set()

    def shapes(self, parent: Element, frame: _Frame) -> Iterator[Shape]:
        for element in parent.iterchildren("{*}sp", "{*}pic", "{*}graphicFrame", "{*}grpSp", f"{COMPATIBILITY}*"):
            kind = etree.QName(element).localname
            if element.find("*/{*}cNvPr[@hidden='1']") is not None or kind == "Fallback":
                continue
            sides = _sides(_transform(element))
            if kind in ("AlternateContent", "Choice", "grpSp"):
                yield from self.shapes(element, _inner(frame, sides, _sides(_transform(element), "chOff", "chExt")))
                continue
            role = element.find("*/{*}nvPr/{*}ph")
            model = None if role is None else self._layout.get(number(role.get("idx")))
            sides = sides or (model and (model.left or 0, model.top or 0, model.width or 0, model.height or 0))
            area = frame.area(*sides or (0, 0, 0, 0))
            if kind == "sp":
                yield from self._text(element, area, "" if role is None else role.get("type", "body"), model)
            else:
                yield from self._graphic(element, area)

    def _text(self, element: Element, area: Area, role: str, model: Any) -> Iterator[Shape]:
        body = element.find("{*}txBody")
        if body is not None and role not in _FURNITURE:
            sources = [body, *([] if model is None else [model.element])]
            stated = (found for source in sources for found in source.iterfind(f".//{A}lvl1pPr/{A}defRPr[@sz]"))
            size = next((number(found.get("sz")) / 100 for found in stated), USUAL_SIZE)
            anchors = (found.get("anchor") for source in sources for found in source.iterfind(f".//{A}bodyPr[@anchor]"))
            anchor = {"ctr": 0.5, "b": 1.0}.get(next(anchors, None) or "t", 0.0)
            yield Shape(area, [*lines_of(body, self._page, size)], role in ("title", "ctrTitle"), anchor)

    def _graphic(self, element: Element, area: Area) -> Iterator[Shape]:
        name = next((clean(found.get("name", "")) for found in element.iter("{*}cNvPr")), "")
        width, height = area.right - area.left, area.bottom - area.top
        if (table := element.find(f".//{A}tbl")) is not None:
            yield from self._table(table, area)
        elif (chart := element.find(".//{*}graphicData/{*}chart")) is not None:
            root = self._root(chart.get(f"{RELATION}id"))
            items = None if root is None else chart_items(root, self._page, self._budget)
            yield Shape(area, items or [self._inset(UnreadKind.CHART, name)], is_chart=True)
        elif (diagram := element.find(".//{*}graphicData/{*}relIds")) is not None:
            yield from self._diagram(diagram, area, name)
        elif (embedded := element.find(".//{*}oleObj")) is not None:
            # Add-ins keep their settings in objects too small to see.
            if min(width, height) > 5 and "Equation" not in embedded.get("progId", ""):
                yield Shape(area, [self._inset(UnreadKind.EMBEDDED, embedded.get("progId", name))])
        elif (picture := element.find(f".//{A}blip")) is not None and is_large(width, height):
            image = related(self._part, picture.get(f"{RELATION}embed"))
            yield Shape(area, [self._inset(UnreadKind.PICTURE, name, image.blob if image else b"", width)])

    def _inset(self, kind: UnreadKind, name: str, image: bytes = b"", width: float = 0.0) -> Inset:
        return Inset(Unread(kind, name, page=self._page, origin=Slide(self._page)), image, _TYPE_ON_PAPER * width)

    def _root(self, name: str | None) -> Element | None:
        """Return the XML of a part that the slide refers to, the first time only, so that a small file stays small."""
        part = related(self._part, name)
        if part is None or part in self._seen:
            return None
        self._seen.add(part)
        return etree.fromstring(part.blob, _PARSER)

    def _diagram(self, diagram: Element, area: Area, name: str) -> Iterator[Shape]:
        """SmartArt keeps a drawing of itself, in ordinary shapes."""
        model = self._root(diagram.get(f"{RELATION}dm"))
        link = None if model is None else model.find(".//{*}dataModelExt")
        drawing = None if link is None else self._root(link.get("relId"))
        for tree in () if drawing is None else drawing.iterchildren("{*}spTree"):
            yield from self.shapes(tree, _Frame(area.left, area.top))
        if drawing is None:
            yield Shape(area, [self._inset(UnreadKind.CHART, name)])

    def _table(self, table: Element, area: Area) -> Iterator[Shape]:
        cells = []
        for r, row in enumerate(table.iterchildren(f"{A}tr")):
            for c, cell in enumerate(row.iterchildren(f"{A}tc")):
                rows, columns = (max(1, number(cell.get(span))) for span in ("rowSpan", "gridSpan"))
                self._budget.spend(r, c, rows, columns)
                body = cell.find(f"{A}txBody")
                if body is not None and not {cell.get("hMerge"), cell.get("vMerge")} & {"1", "true"}:
                    margin = next((number(said.get("marL")) for said in cell.iterfind(f"{A}tcPr[@marL]")), 91440)
                    lines = lines_of(body, self._page, in_table=True)
                    cells.append(RawCell(tuple(lines), r, c, rows, columns, margin / _EMU))
        yield Shape(area, [RawTable(tuple(cells))])


def _inner(frame: _Frame, outside: tuple[int, ...] | None, inside: tuple[int, ...] | None) -> _Frame:
    """Return the frame of a group, given its place among its neighbours and among its own members."""
    if not (outside and inside and inside[2] and inside[3]):
        return frame
    left, top, right, bottom = frame.area(*outside)
    across, down = (right - left) / inside[2], (bottom - top) / inside[3]
    return _Frame(left - across * inside[0], top - down * inside[1], across, down)
