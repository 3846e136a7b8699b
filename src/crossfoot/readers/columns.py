"""Find a table's real columns among the spacers, sign columns and slivers that it was laid out with."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from crossfoot.records.document import Text


@dataclass(slots=True, eq=False)
class Entry:
    """A cell with text, and the slots that it covers, ends included."""

    text: Text
    top: int
    bottom: int
    left: int
    right: int
    figure: bool
    indent: float = 0.0
    bold: bool = False
    rule_above: bool = False


@dataclass(slots=True)
class _Column:
    last: int  # the last of the points that it has taken in
    entries: dict[int, Entry]  # by row


def logical_columns(entries: Sequence[Entry]) -> list[tuple[int, int]]:
    """The first and last real column of each entry."""
    points = _points(entries)
    reach = [(bisect_left(points, entry.left), bisect_right(points, entry.right) - 1) for entry in entries]
    columns = [_Column(index, {}) for index in range(len(points))]
    for entry, (first, last) in zip(entries, reach, strict=True):
        for column in columns[first : last + 1]:
            column.entries.update(dict.fromkeys(range(entry.top, entry.bottom + 1), entry))
    for belong_together in (_share_a_figure, _share_a_cell, _are_one_kind):
        columns = _merged(columns, belong_together)
    ends = [column.last for column in columns]
    return [(bisect_left(ends, first), bisect_left(ends, last)) for first, last in reach]


def _points(entries: Sequence[Entry]) -> list[int]:
    """The fewest slots across such that every entry covers one."""
    points: list[int] = []
    for right, left in sorted({(entry.right, entry.left) for entry in entries}):
        if not points or points[-1] < left:
            points.append(right)
    return points


def _merged(columns: list[_Column], belong_together: Callable[[_Column, _Column], bool]) -> list[_Column]:
    """Neighbours are one column if no row tells them apart. From the right, as a header stands left of its figures."""
    kept = columns[-1:]
    for left, _ in reversed(list(pairwise(columns))):
        right = kept[-1]
        apart = any(right.entries.get(row, entry) is not entry for row, entry in left.entries.items())
        if not apart and belong_together(left, right):
            right.entries.update(left.entries)
        else:
            kept.append(left)
    return kept[::-1]


def _share_a_figure(left: _Column, right: _Column) -> bool:
    return any(entry.figure and row in right.entries for row, entry in left.entries.items())


def _share_a_cell(left: _Column, right: _Column) -> bool:
    return any(row in right.entries for row in left.entries) and _are_one_kind(left, right)


def _are_one_kind(left: _Column, right: _Column) -> bool:
    """Labels do not run into figures, though a header that stands beside its figures does."""
    starts = [min((row for row, e in side.entries.items() if e.figure), default=None) for side in (left, right)]
    if starts[0] is None and starts[1] is not None:
        return max(left.entries) < starts[1]
    if starts[1] is None and starts[0] is not None:
        return max(right.entries) < starts[0]
    return True
