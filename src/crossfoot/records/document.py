"""A filing as the readers hand it on: headings, paragraphs and tables, with no file format in sight."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from crossfoot.records.record import record


class Box(NamedTuple):
    """A rectangle on a 1-based PDF page, in the page's own unrotated space, where annotations are placed."""

    page: int
    left: float
    bottom: float
    right: float
    top: float


class Run(NamedTuple):
    """Characters of a Word paragraph: the package part, the paragraph's index in it, and offsets into its text."""

    part: str
    paragraph: int
    start: int
    end: int


class SheetCell(NamedTuple):
    sheet: str
    reference: str


class Slide(NamedTuple):
    page: int  # from 1, counting hidden slides too, as PowerPoint does


Origin = Box | Run | SheetCell | Slide


class Anchor(NamedTuple):
    """Where the characters from `start` to `end` of a text stand in the file."""

    start: int
    end: int
    origin: Origin

    def __reduce__(self) -> tuple[Callable[..., "Anchor"], tuple[object, ...]]:
        # A filing has tens of thousands, and as one flat tuple each is sent to a worker in half the time.
        return _anchor, (self.start, self.end, type(self.origin), *self.origin)


def _anchor(start: int, end: int, kind: Callable[..., Origin], *values: object) -> Anchor:
    return Anchor(start, end, kind(*values))


@record()
class Text:
    """Characters as printed, and where they came from. In a PDF each run of digits has an anchor of its own."""

    string: str
    anchors: tuple[Anchor, ...] = ()
    ocr: bool = False

    def origins(self, start: int, end: int) -> tuple[Origin, ...]:
        return tuple(
            _narrowed(anchor, start, end) for anchor in self.anchors if anchor.start < end and start < anchor.end
        )

    @property
    def page(self) -> int | None:
        """The page on which the text begins."""
        origin = self.anchors[0].origin if self.anchors else None
        return origin.page if isinstance(origin, Box | Slide) else None


def _narrowed(anchor: Anchor, start: int, end: int) -> Origin:
    before, after = max(0, start - anchor.start), max(0, anchor.end - end)
    origin = anchor.origin
    if not before and not after:
        return origin
    if isinstance(origin, Run) and origin.start < origin.end:  # an empty run is where a picture stands
        return origin._replace(start=origin.start + before, end=origin.end - after)
    if isinstance(origin, Box) and origin.right - origin.left > origin.top - origin.bottom:
        width = (origin.right - origin.left) / (anchor.end - anchor.start)
        return origin._replace(left=origin.left + before * width, right=origin.right - after * width)
    return origin


@dataclass(frozen=True, slots=True)
class Heading:
    """A heading ends the sections of the headings before it whose level is the same or greater."""

    text: Text
    level: int


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: Text


@record()
class Cell:
    """`row` and `column` are the first slot that the cell covers. Only the order of indents has meaning."""

    text: Text
    row: int
    column: int
    indent: float = 0.0
    bold: bool = False
    rule_above: bool = False  # a line is drawn over this cell though not over every row: the mark of a total


@dataclass(frozen=True, slots=True)
class Table:
    """A rectangular grid, header rows included. A merged cell is the same object in every slot that it covers.

    A figure is whole in its cell, with its currency sign, brackets and per-cent sign. There are no spacer columns or
    empty rows, and a header that the next page repeats stands once. The caption and unit line are the blocks before.
    """

    rows: tuple[tuple[Cell, ...], ...]
    uncertain: bool = False  # the reader is not sure of the rows and columns

    def cells(self) -> Iterator[Cell]:
        """Each cell once, in reading order."""
        for r, row in enumerate(self.rows):
            yield from (cell for c, cell in enumerate(row) if (cell.row, cell.column) == (r, c))


Block = Heading | Paragraph | Table


def with_texts(block: Block, change: Callable[[Text], Text]) -> Block:
    """Return the block with each of its texts changed. A merged cell stays one object."""
    if not isinstance(block, Table):
        return replace(block, text=change(block.text))
    cells = {id(cell): replace(cell, text=change(cell.text)) for row in block.rows for cell in row}
    return replace(block, rows=tuple(tuple(cells[id(cell)] for cell in row) for row in block.rows))


class UnreadKind(StrEnum):
    SHEET = "sheet"
    EMBEDDED = "embedded"  # a workbook or a document inside another file
    PICTURE = "picture"  # large enough to hold figures
    CHART = "chart"


@dataclass(frozen=True, slots=True)
class Unread:
    """A part of a file, other than a page, that may hold figures and was not read."""

    kind: UnreadKind
    name: str = ""  # of a sheet, or what the file calls an object
    block: int = 0  # the last block before it, or the first block where it precedes them all
    page: int | None = None
    origin: Origin | None = None  # a picture's box on its page, its Word paragraph, or its top left cell

    @property
    def is_picture(self) -> bool:
        """A picture or a chart is left to the reviewer's eye. Any other part makes the check incomplete."""
        return self.kind in (UnreadKind.PICTURE, UnreadKind.CHART)


@dataclass(frozen=True, slots=True)
class Document:
    format: str  # pdf, word, slides, html, markdown or workbook
    blocks: tuple[Block, ...]
    pages: int | None = None
    unread_pages: tuple[int, ...] = ()
    page_labels: Mapping[int, str] = field(default_factory=dict)  # the number printed on each page
    running_headers: Mapping[int, str] = field(default_factory=dict)  # kept by page, because the unit may stand there
    warnings: tuple[str, ...] = ()  # anything else that could not be read
    ocr_pages: tuple[int, ...] = ()  # scans that we read
    unread: tuple[Unread, ...] = ()  # in reading order

    def place_of(self, part: Unread, document: int) -> "Place":
        """Return where an unread part stands. It has no text, and its context is the start of the block before it."""
        before = self.blocks[part.block]
        return Place(
            document,
            part.block,
            cell=None,
            start=0,
            text="",
            context="" if isinstance(before, Table) else before.text.string[:200],
            offset=0,
            page=part.page,
            page_label=self.page_labels.get(part.page or 0),
            origins=(part.origin,) if part.origin else (),
            caption=part.name,
        )


@record()
class Place:
    """One figure, or the few words that a check is about, and all that a report needs to show where it stands."""

    document: int
    block: int
    cell: tuple[int, int] | None  # row and column, in a table
    start: int  # in the text of the block, or of the cell
    text: str
    context: str = field(compare=False)  # the sentence, or the table row
    offset: int = field(compare=False)  # of `text` in `context`
    page: int | None = field(default=None, compare=False)
    page_label: str | None = field(default=None, compare=False)
    origins: tuple[Origin, ...] = field(default=(), compare=False)
    headings: tuple[str, ...] = field(default=(), compare=False)
    caption: str = field(default="", compare=False)
    row_label: str = field(default="", compare=False)
    column_label: str = field(default="", compare=False)
    ocr: bool = field(default=False, compare=False)
    uncertain: bool = field(default=False, compare=False)  # in a table that may have been misread

    @property
    def position(self) -> tuple[int, int, tuple[int, int], int]:
        """Sorts places in reading order."""
        return self.document, self.block, self.cell or (0, 0), self.start
