"""A table while it is being put together, and the `Table` that it becomes."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import accumulate, pairwise

from crossfoot.readers.pdf.figures import is_value
from crossfoot.readers.pdf.page import Frame, Span
from crossfoot.readers.pdf.text import text_of
from crossfoot.records.document import Cell, Table, Text

_EMPTY = Text("")
_TICK = re.compile(r"(-?\d[\d,]*(?:\.\d+)?)%?")


@dataclass(slots=True, eq=False)
class Slot:
    """A cell over the columns `first` to `last`, and over `rows` rows from its own. Spans are in reading order."""

    first: int
    last: int
    spans: list[Span] = field(default_factory=list)
    rows: int = 1
    rule_above: bool = False
    indent: float = 0.0

    @property
    def text(self) -> str:
        return "".join([span.text for span in self.spans])


Row = list[Slot]


@dataclass(slots=True, eq=False)
class Draft:
    """`edges` are the x of the columns' borders. Top, bottom and frame are those of its latest part."""

    edges: list[float]
    rows: list[Row]
    top: float
    bottom: float
    frame: Frame
    ruled: bool
    uncertain: bool = False

    @property
    def left(self) -> float:
        return self.edges[0]

    @property
    def right(self) -> float:
        return self.edges[-1]

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2


def has_values(row: Row) -> bool:
    return any(slot.first and slot.spans and is_value(slot.text) for slot in row)


def finish(draft: Draft) -> Table:
    rows = draft.rows
    filled = [(r, slot) for r, row in enumerate(rows) for slot in row if slot.spans]
    columns = _numbered(_needed([(slot.first, slot.last) for _, slot in filled], draft.edges), len(draft.edges) - 1)
    lines = _numbered({r for r, _ in filled}, len(rows))
    grid: list[list[Cell | None]] = [[None] * columns[-1] for _ in range(lines[-1])]
    for r, slot in filled:
        left, right, top = columns[slot.first], columns[slot.last + 1], lines[r]
        bold = all(span.bold for span in slot.spans)
        cell = Cell(text_of(slot.spans, in_cell=True), top, left, slot.indent, bold, slot.rule_above)
        for line in grid[top : lines[min(r + slot.rows, len(rows))]]:
            line[left:right] = [cell] * (right - left)
    cells = (tuple([cell or Cell(_EMPTY, r, c) for c, cell in enumerate(line)]) for r, line in enumerate(grid))
    return Table(tuple(cells), draft.uncertain or _is_chart(draft) or _is_unnamed(draft))


def _is_chart(draft: Draft) -> bool:
    """The labels of a chart line up too, but its axis counts down in equal steps."""
    texts = (span.text for row in draft.rows for slot in row[:1] for span in slot.spans)
    ticks = [float(tick[1].replace(",", "")) for text in texts if (tick := _TICK.fullmatch(text))]
    steps = Counter(round(upper - lower, 6) for upper, lower in pairwise(ticks))
    return any(count > 2 and step > 0 and not (step == 1 and max(ticks) > 1900) for step, count in steps.items())


def _is_unnamed(draft: Draft) -> bool:
    """Columns with no names and rows with no labels are a piece of some layout that was not understood."""
    body = next((r for r, row in enumerate(draft.rows) if sum(is_value(s.text) for s in row if s.spans) > 2), None)
    if draft.ruled or body is None:
        return False
    above = (slot for row in draft.rows[:body] for slot in row if slot.spans)
    named = {column for slot in above for column in range(slot.first, slot.last + 1)}
    if any(slot.first in named for slot in draft.rows[body][-2:]):
        return False
    valued = [row for row in draft.rows[body:] if has_values(row)]
    return sum(row[0].first > 0 for row in valued) > max(2, len(valued) / 2)


def _needed(ranges: list[tuple[int, int]], edges: list[float]) -> set[int]:
    """The fewest columns that give every cell one. The rest are empty, or slivers between borders out of line."""
    needed: set[int] = set()
    for first, last in sorted(set(ranges), key=lambda columns: (columns[1], -columns[0])):
        if needed.isdisjoint(range(first, last + 1)):
            real = [c for c in range(first, last + 1) if edges[c + 1] - edges[c] > 12]
            needed.add(real[-1] if real else last)
    return needed


def _numbered(kept: set[int], count: int) -> list[int]:
    """For each index up to `count`, how many are kept before it."""
    return list(accumulate((index in kept for index in range(count)), initial=0))


def set_indents(draft: Draft) -> None:
    """How far in from the leftmost label each label starts. Centred labels have no indent."""
    labels = [slot for row in draft.rows for slot in row if slot.spans and not slot.first]
    if not labels:
        return
    margin = min(slot.spans[0].left for slot in labels)
    centres = sorted(slot.spans[0].centre for slot in labels)
    axis = (draft.edges[0] + draft.edges[1]) / 2 if draft.ruled else centres[len(centres) // 2]
    centred = [abs(slot.spans[0].centre - axis) < 1.5 for slot in labels]
    if sum(centred) > 0.7 * len(labels):
        return
    for slot, central in zip(labels, centred, strict=True):
        # Half-character steps, so that the same indent on another page or in another font counts as the same.
        slot.indent = 0.0 if central and draft.ruled else 4.0 * round((slot.spans[0].left - margin) / 4)
