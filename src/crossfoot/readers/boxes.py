"""How CSS lays out the boxes of a web page, as far as it shows which lines make a table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from crossfoot.readers import css
from crossfoot.readers.patterns import width
from crossfoot.readers.placed import USUAL_SIZE, spot_of
from crossfoot.readers.raw import Item, Line
from crossfoot.readers.text import EMPTY, joined

_PAGE = 5000.0  # points. No page is wider or higher
_LEADING = 1.2
_LONGEST_CELL = 120


class Frame(NamedTuple):
    """The box from which an element's offsets count. One that flows with the text is put below all before it."""

    left: float = 0.0
    top: float = 0.0
    width: float | None = None
    is_placed: bool = False
    from_right: bool = False


def frame_of(style: css.Style, outer: Frame, count: int) -> Frame:
    """Return the frame of an element that has a `position`. `count` rises with each such element."""
    box = style.box
    if style.position == "relative" or box[:4] == (None,) * 4:
        return outer if outer.is_placed else Frame(0.0, _PAGE * count, box.width)
    top = outer.top + (box.top if box.top is not None else -(box.bottom or 0.0))
    if box.left is None and box.right is not None:
        right = outer.left + (outer.width or _PAGE) - box.right
        return Frame(right - (box.width or 0.0), top, box.width, True, from_right=box.width is None)
    return Frame(outer.left + (box.left or 0.0), top, box.width, True)


def placed(line: Line, frame: Frame, flush_right: bool, before: Item | None) -> Line:
    """Return the line with its spot. It goes under the line before it where that was broken inside the same box."""
    top = frame.top
    if isinstance(before, Line) and before.spot:
        top = before.spot.top + _LEADING * (before.look.size or USUAL_SIZE)
    share = 1.0 if frame.from_right else 0.0 if frame.width is None else 1.0 if flush_right else line.look.centred / 2
    return replace(line, spot=spot_of(line, frame.left, frame.left + (frame.width or 0.0), top, share), broken=True)


def as_rows(items: Sequence[Item], starts: Sequence[int], columns: int) -> Iterator[Item]:
    """Yield the content of boxes that stand side by side, each row of short ones as one line with cells.

    `starts` holds the index of each box's first item.
    """
    boxes = [items[start:end] for start, end in pairwise([*starts, len(items)])]
    for first in range(0, len(boxes), columns):
        row = boxes[first : first + columns]
        cells = [cell for box in row if (cell := _as_cell(box))]
        filled = [cell for cell in cells if cell.text.string]
        if len(cells) == len(row) > 1 and filled:
            yield replace(filled[0], text=joined((cell.text for cell in filled), " "), tabbed=tuple(cells), spot=None)
        else:
            yield from (item for box in row for item in box)


def _as_cell(box: Sequence[Item]) -> Line | None:
    lines = [item for item in box if isinstance(item, Line) and not (item.tabbed or item.level)]
    if len(lines) < len(box) or len(lines) > 3 or sum(width(line.text.string) for line in lines) >= _LONGEST_CELL:
        return None
    return replace(lines[0], text=joined(line.text for line in lines), broken=False) if lines else Line(EMPTY)
