"""The columns of a table without drawn cells, from how its figures and labels line up."""

from dataclasses import dataclass, field
from itertools import pairwise

from crossfoot.readers.pdf.figures import is_value
from crossfoot.readers.pdf.page import Line, Span

_HEADER = -1  # in place of a line's index


@dataclass(slots=True)
class Column:
    left: float
    right: float
    lines: set[int] = field(default_factory=set)  # those that have something in it
    numeric: bool = False

    def overlap(self, span: Span) -> float:
        return min(self.right, span.right) - max(self.left, span.left)

    def absorb(self, other: "Column") -> None:
        self.left, self.right = min(self.left, other.left), max(self.right, other.right)
        self.lines |= other.lines
        self.numeric |= other.numeric


def find_columns(header: list[Line], body: list[Line]) -> list[Column]:
    """Figures set the columns, since labels and notes may run across several."""
    margin = min(line.left for line in body)
    size = body[0].size
    values: list[tuple[int, Span]] = []
    words: list[tuple[int, Span]] = []
    for i, line in enumerate(body):
        for span in line.spans:
            figure = is_value(span.text) and (span is not line.spans[0] or span.left > margin + 4 * size)
            (values if figure else words).append((i, span))
    columns = _stacks(values, numeric=True)
    words = [(i, span) for i, span in words if not any(column.overlap(span) > 0 for column in columns)]
    columns = sorted(columns + _stacks(_without_bridges(_respaced(words))), key=lambda column: column.left)
    for leaf in _leaves(header):
        if under := [column for column in columns if column.overlap(leaf) > 0]:
            max(under, key=lambda column: column.overlap(leaf)).lines.add(_HEADER)
        elif leaf.left > columns[0].left:
            columns.append(Column(leaf.left, leaf.right, {_HEADER}))
    columns = _merged(sorted(columns, key=lambda column: column.left), size, bool(header))
    while len(columns) > 2 and _is_split_label(columns[0], columns[1], len(body)):
        columns[0].absorb(columns.pop(1))
    return columns


def _is_split_label(first: Column, second: Column, lines: int) -> bool:
    """A few labels may have a number before them, or a wide gap inside."""
    sparse = min(first, second, key=lambda column: len(column.lines))
    words = not first.numeric and not second.numeric
    return words and _HEADER not in sparse.lines and len(sparse.lines) < 0.4 * lines and second.left - first.right < 40


def _stacks(spans: list[tuple[int, Span]], numeric: bool = False) -> list[Column]:
    """Spans that overlap from line to line are one column. Those that would make one of two are left out."""
    columns = _overlapping(spans, numeric)
    if numeric and sum(len(column.lines) for column in columns) < len(spans):
        return _overlapping(_without_bridges(spans), numeric)
    return columns


def _overlapping(spans: list[tuple[int, Span]], numeric: bool) -> list[Column]:
    columns: list[Column] = []
    for i, span in sorted(spans, key=lambda item: item[1].left):
        if columns and span.left < columns[-1].right - 0.5:
            columns[-1].right = max(columns[-1].right, span.right)
            columns[-1].lines.add(i)
        else:
            columns.append(Column(span.left, span.right, {i}, numeric))
    return columns


def _respaced(words: list[tuple[int, Span]]) -> list[tuple[int, Span]]:
    """A letter-spaced word, or a bullet with its text, as one span."""
    joined: list[tuple[int, Span]] = []
    for i, span in words:
        last = joined[-1][1] if joined and joined[-1][0] == i else None
        spaced = last and len(span.text) == 1 == len(last.text.split()[-1]) and span.left - last.right < 5 * span.size
        if last and (spaced or (len(last.text) == 1 and not last.text.isdigit() and span.left - last.right < 20)):
            joined[-1] = i, last.joined(span, space=True)
        else:
            joined.append((i, span))
    return joined


def _without_bridges(spans: list[tuple[int, Span]]) -> list[tuple[int, Span]]:
    """Leave out the few spans that run over a gap which more lines keep open."""
    gaps = [(a.right, b.left) for (i, a), (j, b) in pairwise(spans) if i == j]
    for left, right in sorted(set(gaps), key=lambda gap: gap[1] - gap[0])[:200]:
        bridges = [item for item in spans if item[1].left < left and item[1].right > right]
        if bridges and len(bridges) < sum(start < right - 1 < end for start, end in gaps):
            spans = [item for item in spans if item[1].left >= left or item[1].right <= right]
    return spans


def _leaves(header: list[Line]) -> list[Span]:
    """The header's spans that name one column each: nothing is below them, nor close by on both sides below."""
    leaves: list[Span] = []
    below: list[Span] = []
    for line in reversed(header):
        lower = [other for other in below if other.baseline - line.baseline > 1.05 * line.size]
        for span in line.spans:
            covers = any(other.left < span.right and span.left < other.right for other in below)
            before = any(0 <= span.left - other.right < 6 * span.size for other in lower)
            if not covers and not (before and any(0 <= other.left - span.right < 6 * span.size for other in lower)):
                leaves.append(span)
        below += line.spans
    return leaves


def _merged(columns: list[Column], size: float, headed: bool) -> list[Column]:
    """Neighbours that no line uses both of are one column: a centred dash, a total set further right, an indent."""
    while True:
        pairs = [
            (b.left - a.right, i)
            for i, (a, b) in enumerate(pairwise(columns))
            if a.lines.isdisjoint(b.lines) and _may_merge(a, b, i, size) and (headed or not _both_wide(a, b, size))
        ]
        if not pairs:
            return columns
        i = min(pairs)[1]
        columns[i].absorb(columns.pop(i + 1))


def _both_wide(one: Column, other: Column, size: float) -> bool:
    """On the later pages of a table, with no header to tell, two columns of long figures are two."""
    return all(column.numeric and column.right - column.left > 3.5 * size for column in (one, other))


def _may_merge(one: Column, other: Column, index: int, size: float) -> bool:
    if index == 0 and not one.numeric:
        return not other.numeric
    header_only = {_HEADER} in (one.lines, other.lines)
    return other.left - one.right < (4 if header_only else 2.2) * size


def column_of(span: Span, columns: list[Column]) -> int:
    """Words belong where they begin, and a figure where most of it is."""
    best, most = 0, -1e9
    for index, column in enumerate(columns):
        if (overlap := column.overlap(span)) > most:
            best, most = index, overlap
    if (
        best
        and span.left < columns[0].right
        and not is_value(span.text)
        and span.left - columns[0].left < 6 * span.size
    ):
        return 0
    return best
