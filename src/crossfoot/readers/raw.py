"""What a reader finds in a file, before it is known which lines are headings and which tables only lay text out."""

from dataclasses import dataclass, field

from crossfoot.records.document import Block, Text, Unread


@dataclass(frozen=True, slots=True)
class Look:
    """How all the words of a line are set. Sizes are in points, and 0 where the file gives none."""

    bold: bool = False
    italic: bool = False
    underline: bool = False
    centred: bool = False
    size: float = 0.0


@dataclass(frozen=True, slots=True)
class Spot:
    """Where a line stands that the file places by coordinates, in points from the left and from the top."""

    left: float
    right: float
    top: float


@dataclass(frozen=True, slots=True)
class Line:
    """A paragraph of the source, or the part of one before a forced line break."""

    text: Text
    look: Look = field(default_factory=Look)
    indent: float = 0.0  # in points
    level: int | None = None  # where the file itself says that this is a heading
    broken: bool = False  # a forced line break follows, not the end of the paragraph
    running: bool = False  # part of a running header, which a paragraph may run past
    tabbed: "tuple[Line, ...]" = ()  # where it has tabs, what stands before, between and after them
    spot: Spot | None = None


@dataclass(frozen=True, slots=True)
class RawCell:
    """`row` and `column` are slots of the table as the file lays it out, spacers and all."""

    content: "tuple[Item, ...]"
    row: int
    column: int
    rows: int = 1
    columns: int = 1
    indent: float = 0.0
    rule_above: bool = False
    rule_below: bool = False

    def lines(self) -> list[Line]:
        return [item for item in self.content if isinstance(item, Line)]


@dataclass(frozen=True, slots=True)
class RawTable:
    cells: tuple[RawCell, ...]  # in reading order; an empty cell with no rule may be left out
    uncertain: bool = False


@dataclass(frozen=True, slots=True)
class PageBreak:
    """Running headers and page numbers may stand on either side."""


@dataclass(frozen=True, slots=True)
class Inset:
    """A picture, a chart or an embedded file among the text. The width is in points, as it is shown."""

    part: Unread
    image: bytes = b""
    width: float = 0.0
    blocks: tuple[Block, ...] = ()  # what OCR read in it


Item = Line | RawTable | PageBreak | Inset
