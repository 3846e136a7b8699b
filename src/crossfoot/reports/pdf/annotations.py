"""Place annotations on figures, upright however the page or its text is turned."""

import secrets
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

import pikepdf
from pikepdf import Array, Dictionary, Matrix, Name, Rectangle

from crossfoot.records.document import Box, Place
from crossfoot.reports.pdf.drawing import BLUE, PALE, Colour, Drawing, Label, Painter

OURS = "crossfoot-"  # begins the name of each annotation that we add
PRINTED = 4  # the flag that has an annotation printed with its page
LABEL_SIZE, BANNER_SIZE = 5.0, 7.0
HEADROOM = 6.0  # points between the rows of a table, if a label is to fit over a figure


class Annotator:
    def __init__(self, pdf: pikepdf.Pdf, figures: Collection[Place]) -> None:
        self._pdf, self._pages, self._painter = pdf, list(pdf.pages), Painter(pdf)
        self._added: dict[int, list[pikepdf.Object]] = defaultdict(list)
        self._framed: set[Place] = set()
        self._highlighted: set[Place] = set()
        self._prefix = f"{OURS}{secrets.token_hex(3)}-"
        self._banners: dict[int, float] = defaultdict(float)  # how much of each top margin they take
        self._sideways: Counter[int] = Counter()
        for place in figures:
            if len(place.text) >= 5 and len(boxes := _boxes(place)) == 1:
                page, left, bottom, right, top = boxes[0]
                self._sideways[page] += 1 if top - bottom > right - left else -1
        self._tight = self._tight_tables(figures)

    def _tight_tables(self, figures: Collection[Place]) -> set[int]:
        """The blocks of tables in which a figure has another close above it."""
        cells = {(place.block, *place.cell): place for place in figures if place.cell}
        tight = set()
        for (block, row, column), place in cells.items():
            above, page = cells.get((block, row - 1, column)), _boxes(place)[0].page
            upper = self._lines(above, page) if above and block not in tight else []
            if upper and upper[-1].lly - self._lines(place, page)[0].ury < HEADROOM:
                tight.add(block)
        return tight

    def highlight(self, place: Place, colour: Colour, note: str) -> None:
        self._highlighted.add(place)
        for page in dict.fromkeys(box.page for box in _boxes(place)):
            lines, back = [_padded(line, 1) for line in self._lines(place, page)], self._from_upright(page)
            boxes = [back.transform(line) for line in lines]
            corners = [(x, y) for line in lines for y in (line.ury, line.lly) for x in (line.llx, line.urx)]
            whole = _around(boxes)
            made = self._add(page, Name.Highlight, whole, note, self._painter.marker(boxes, whole, PALE[colour]))
            made.QuadPoints = Array([value for corner in corners for value in back.transform(corner)])
            made.C = Array(PALE[colour])

    def labels(self, place: Place, labels: Sequence[tuple[Label, Place | None]], note: str = "") -> None:
        """Each may link to a place. They stand over the figure's end, or beside it where rows are set tight."""
        page = _boxes(place)[-1].page
        # Of a figure that breaks across lines, the longer part has the digits and the other only its unit.
        line, turn = max(self._lines(place, page), key=lambda part: part.width), self._turn(page)
        drawings = [self._painter.label(label, LABEL_SIZE, turn) for label, _ in labels]
        if place.block in self._tight:
            x, y = line.urx + 0.5, line.ury - LABEL_SIZE + 0.5
        else:
            x, y = line.urx - sum(drawing.width + 2 for drawing in drawings) + 2, line.ury - 1.2
            if place in self._framed or place in self._highlighted:
                y += 1.8  # clear of the frame or the colour, in which it could not be read
        for drawing, (label, target) in zip(drawings, labels, strict=True):
            area = self._stamp(page, drawing, x, y, note or label.text, turn)
            if target:
                self._link(page, area, target)
            x += drawing.width + 2

    def frame(self, place: Place, target: Place, note: str) -> None:
        """A thin box round a piece of evidence, which leads back to the figure that it bears on."""
        if place not in self._framed:
            self._link(_boxes(place)[0].page, self.outline(place, BLUE, note), target)

    def outline(self, place: Place, colour: Colour, note: str) -> Rectangle:
        """Draw a thin box round a figure or a picture, and return it."""
        self._framed.add(place)
        page = _boxes(place)[0].page
        area = self._from_upright(page).transform(_padded(_around(self._lines(place, page)), 1))
        self._add(page, Name.Square, area, note, self._painter.frame(area, colour)).C = Array(colour)
        return area

    def banner(self, page: int, lines: Sequence[Sequence[Label]], note: str) -> None:
        """In the page's top margin, as the viewer shows it."""
        turn = self._rotation(page)
        sheet = Matrix().rotated(-turn).transform(self._shown(page))
        drawing = self._painter.banner(lines, BANNER_SIZE, turn)
        self._banners[page] += drawing.height + 2
        y = sheet.ury - 4 - self._banners[page]
        self._stamp(page, drawing, sheet.llx + 12, y, note, turn)
        self._added[page][-1].Subj = "banner"

    def destination(self, place: Place) -> Array:
        """A view that has the figure a few lines below its top, at the reader's own zoom."""
        page = _boxes(place)[0].page
        back = Matrix().rotated(self._rotation(page))
        sheet = back.inverse().transform(self._shown(page))
        figure = back.inverse().transform(Rectangle(*_boxes(place)[0][1:]))
        x, y = back.transform((sheet.llx, min(sheet.ury, figure.ury + 120)))
        return Array([self._pages[page - 1].obj, Name.XYZ, round(x), round(y), None])

    def finish(self) -> None:
        """Other people's annotations stay. Ours from an earlier run go, unless someone has replied to them."""
        for number, page in enumerate(self._pages, 1):
            old = page.obj.get("/Annots")
            before = [each for each in old if isinstance(each, Dictionary)] if isinstance(old, Array) else []
            answered = {each.IRT.objgen for each in before if isinstance(each.get("/IRT"), Dictionary)}
            stale = {each.objgen for each in before if str(each.get("/NM", "")).startswith(OURS)} - answered
            kept = [each for each in before if _owner(each).objgen not in stale]
            if stale or number in self._added:
                page.obj.Annots = Array([*kept, *self._added[number]])

    def _shown(self, page: int) -> Rectangle:
        """Return the part of a page that a viewer shows. A crop box may reach beyond the paper."""
        crop, paper = Rectangle(self._pages[page - 1].cropbox), Rectangle(self._pages[page - 1].mediabox)
        return Rectangle(
            max(crop.llx, paper.llx), max(crop.lly, paper.lly), min(crop.urx, paper.urx), min(crop.ury, paper.ury)
        )

    def _rotation(self, page: int) -> int:
        return int(self._pages[page - 1].obj.get("/Rotate", 0)) // 90 % 4 * 90

    def _turn(self, page: int) -> int:
        """How far the text is turned anticlockwise: a wide table may lie sideways on a page that is not rotated."""
        rotation, votes = self._rotation(page), self._sideways[page]
        if not votes or (votes > 0) == (rotation in (90, 270)):
            return rotation
        return 90 if votes > 0 else 0

    def _from_upright(self, page: int) -> Matrix:
        return Matrix().rotated(self._turn(page))

    def _lines(self, place: Place, page: int) -> list[Rectangle]:
        """The figure's boxes as one rectangle for each line that it is on, in the space where its text is upright."""
        upright, lines = self._from_upright(page).inverse(), list[Rectangle]()
        for box in (upright.transform(Rectangle(*box[1:])) for box in _boxes(place) if box.page == page):
            if lines and lines[-1].lly < (box.lly + box.ury) / 2 < lines[-1].ury:
                box = _around([lines.pop(), box])
            lines.append(box)
        return lines

    def _stamp(self, page: int, drawing: Drawing, x: float, y: float, note: str, turn: int) -> Rectangle:
        area = Matrix().rotated(turn).transform(Rectangle(x, y, x + drawing.width, y + drawing.height))
        self._add(page, Name.Stamp, area, note, drawing.stream)
        return area

    def _link(self, page: int, area: Rectangle, target: Place) -> None:
        link = self._add(page, Name.Link, area)
        link.Dest, link.Border = self.destination(target), Array([0, 0, 0])

    def _add(
        self, page: int, kind: Name, area: Rectangle, note: str = "", appearance: pikepdf.Object | None = None
    ) -> pikepdf.Object:
        name = f"{self._prefix}{page}-{len(self._added[page])}"
        made = Dictionary(Type=Name.Annot, Subtype=kind, Rect=area.as_array(), F=PRINTED, NM=name)
        if appearance is not None:
            made.T, made.Contents, made.AP = "crossfoot", note, Dictionary(N=appearance)
        self._added[page].append(self._pdf.make_indirect(made))
        return self._added[page][-1]


def is_on_page(place: Place) -> bool:
    """Say whether a place can be marked: it is in the filing itself, and its box is known."""
    return place.document == 0 and bool(_boxes(place))


def _owner(annotation: pikepdf.Object) -> pikepdf.Object:
    """A viewer may have given one of ours a pop-up window, which goes when it goes."""
    parent = annotation.get("/Parent")
    return parent if annotation.get("/Subtype") == Name.Popup and isinstance(parent, Dictionary) else annotation


def _boxes(place: Place) -> list[Box]:
    return [origin for origin in place.origins if isinstance(origin, Box)]


def _around(boxes: Sequence[Rectangle]) -> Rectangle:
    left, bottom = min(box.llx for box in boxes), min(box.lly for box in boxes)
    return Rectangle(left, bottom, max(box.urx for box in boxes), max(box.ury for box in boxes))


def _padded(box: Rectangle, by: float) -> Rectangle:
    return Rectangle(box.llx - by, box.lly - by, box.urx + by, box.ury + by)
