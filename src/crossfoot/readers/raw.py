"""What a reader finds in a file, before it is known which lines are headings and which tables only lay text out."""

from dataclasses import dataclass, field

from crossfoot.records.document import Text


@dataclass(frozen=True, slots=True)
class Look:
    """How all the words of a line are set. Sizes are in points, and 0 where the file gives none."""

    bold: bool = False
    italic: bool = False
    underline: bool = False
    centred: bool = False
    size: float = 0.0


@dataclass(frozen=True, slots=True)
class Line:
    """A paragraph of the source, or the part of one before a forced line break."""

    text: Text
    look: Look = field(default_factory=Look)
    indent: float = 0.0  # in points
    level: int | None = None  # where the file itself says that this is a heading
    broken: bool = False  # a forced line break follows, not the end of the paragraph
    running: bool = False  # part of a running header, which a paragraph may run past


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


Item = Line | RawTable | PageBreak
