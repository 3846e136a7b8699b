"""The header of a table without drawn cells: which columns each of its words stands over."""

from itertools import pairwise

from crossfoot.readers.pdf.columns import Column, column_of
from crossfoot.readers.pdf.draft import Row, Slot
from crossfoot.readers.pdf.page import Line, Rule, Span

Range = tuple[int, int]


def header_rows(lines: list[Line], columns: list[Column], rules: list[Rule]) -> list[Row]:
    """Lines over the same columns are one cell, and a cell with nothing under it reaches down to the body."""
    widened = [Column(column.left, column.right, numeric=column.numeric) for column in columns]
    placed: list[tuple[Span, Range]] = []
    for line in reversed(_groups_first(lines, columns)):
        spans = [piece for span in line.spans for piece in _cut_between(span, widened, placed)]
        ranges = _ranges(
            spans, widened, [rule for rule in rules if 0 < rule.at - line.middle < 1.7 * line.size], placed
        )
        for span, (first, last) in zip(spans, ranges, strict=True):
            if first == last and not any(a <= first <= b for _, (a, b) in placed):
                widened[first].absorb(Column(span.left, span.right))
        placed = [*zip(spans, ranges, strict=True), *placed]
    return _stacked(placed, len(columns))


def _groups_first(lines: list[Line], columns: list[Column]) -> list[Line]:
    """A period may stand under the last of its columns' names instead of over them all."""
    if len(lines) < 2:
        return lines
    names, groups = ([span.text for span in line.spans if column_of(span, columns)] for line in lines[-2:])
    width = len(names) // max(1, len(groups))
    repeating = len(groups) > 1 and width > 1 and names == names[:width] * len(groups)
    return [lines[-1], *lines[:-1]] if repeating and len(set(groups)) == len(groups) else lines


def _cut_between(span: Span, columns: list[Column], below: list[tuple[Span, Range]]) -> list[Span]:
    """The names of neighbouring columns may be no further apart than words. A wider space between columns parts them."""
    under = [column for column in columns if column.overlap(span) > 0.3 * (column.right - column.left)]
    cuts = []
    for one, other in pairwise(under):
        gaps = [
            (span.lefts[i] - span.rights[i - 1 - (span.text[i - 1] == " ")], i)
            for i in range(1, len(span.text))
            if span.text[i] != " " and one.right - span.size < span.lefts[i] < other.left + span.size
        ]
        lowest = not any(upper.left < span.right and span.left < upper.right for upper, _ in below)
        flush = abs(span.right - under[-1].right) < 0.7 * span.size
        if gaps and max(gaps)[0] > (0.2 if lowest and flush else 0.45) * span.size:
            cuts.append(max(gaps)[1])
    bounds = sorted({0, *cuts, len(span.text)})
    return [span.cut(i, j) for i, j in pairwise(bounds)]


def _ranges(
    spans: list[Span], columns: list[Column], rules: list[Rule], below: list[tuple[Span, Range]]
) -> list[Range]:
    own = [column_of(span, columns) for span in spans]
    ranges: list[Range] = []
    for i, span in enumerate(spans):
        low = min(own[i], max(ranges[-1][1] + 1 if ranges else 0, 0 if columns[0].numeric else 1))
        high = max(own[i], own[i + 1] - 1 if i + 1 < len(spans) else len(columns) - 1)
        if own[i] == 0 and not columns[0].numeric:
            ranges.append((0, 0))
        else:
            underlined = _underlined(span, spans, columns, rules)
            first, last = underlined or _centred_over(span, own[i], (low, high), columns, below)
            ranges.append((max(first, low), min(last, high)) if first <= own[i] <= last else (own[i], own[i]))
    return _shared_evenly(spans, ranges, below)


def _underlined(span: Span, line: list[Span], columns: list[Column], rules: list[Rule]) -> Range | None:
    for rule in rules:
        if rule.start < span.centre < rule.end and sum(rule.start < other.centre < rule.end for other in line) == 1:
            covered = [i for i, c in enumerate(columns) if rule.start < (c.left + c.right) / 2 < rule.end]
            merely_underlines = abs(rule.start - span.left) + abs(rule.end - span.right) < 4
            if covered and (covered[0] or columns[0].numeric) and not merely_underlines:
                return covered[0], covered[-1]
    return None


def _centred_over(span: Span, own: int, room: Range, columns: list[Column], below: list[tuple[Span, Range]]) -> Range:
    """The widest run of columns on whose middle the span stands."""
    under = [column for column in columns if column.overlap(span) > 0.3 * (column.right - column.left)]
    nearest = next(((other, columns) for other, columns in below if columns[0] <= own <= columns[1]), None)
    if len(under) < 2 and columns[own].overlap(span) > 0:
        if nearest is None:
            return own, own
        # The upper lines of a column's name are set flush with the last.
        name, (first, last) = nearest
        flush = min(abs(span.right - name.right), abs(span.left - name.left)) < 0.3 * span.size
        central = abs(span.centre - name.centre) < 0.3 * span.size
        if first == last and (flush or central) and not (central and own - room[0] == room[1] - own):
            return own, own
    options = []
    for first in range(room[0], own + 1):
        for last in range(own, room[1] + 1):
            if any(a < first <= b or a <= last < b for _, (a, b) in below if b - a < room[1] - room[0]):
                continue
            left, right = columns[first].left, columns[last].right
            miss = abs((left + right) / 2 - span.centre) + max(0, left - span.left, span.right - right)
            options.append((miss - 0.06 * (right - left), first, last))
    return min(options)[1:] if options else (own, own)


def _shared_evenly(spans: list[Span], ranges: list[Range], below: list[tuple[Span, Range]]) -> list[Range]:
    """Where the names below repeat as many times as there are spans above, each span has one round of them."""
    names: dict[int, str] = {}
    for span, (first, last) in below:
        if first == last and first:
            names[first] = names.get(first, "") + span.text
    heads = [i for i, (first, _) in enumerate(ranges) if first]
    columns = sorted(names)
    for start in range(min(3, len(columns)) if len(heads) > 1 else 0):
        texts = [names[column] for column in columns[start:]]
        width = len(texts) // len(heads)
        if width > 1 and texts == texts[:width] * len(heads) and len(set(texts)) == width:
            even = [(columns[start + k * width], columns[start + (k + 1) * width - 1]) for k in range(len(heads))]
            if all(a <= ranges[i][1] and ranges[i][0] <= b for i, (a, b) in zip(heads, even, strict=True)):
                return ranges[: heads[0]] + even
    return ranges


def _stacked(placed: list[tuple[Span, Range]], width: int) -> list[Row]:
    rows: list[Row] = []
    lowest: list[tuple[int, Slot] | None] = [None] * width
    for span, (first, last) in placed:
        over = lowest[first : last + 1]
        if over[0] and (over[0][1].first, over[0][1].last) == (first, last) and over.count(over[0]) == len(over):
            over[0][1].spans.append(span)
            continue
        depth = max((above[0] + 1 for above in over if above), default=0)
        rows += [[] for _ in range(depth + 1 - len(rows))]
        rows[depth].append(slot := Slot(first, last, [span]))
        lowest[first : last + 1] = [(depth, slot)] * len(over)
    for depth, row in enumerate(rows):
        row.sort(key=lambda slot: slot.first)
        for slot in row:
            under = (
                r for r in range(depth + 1, len(rows)) for s in rows[r] if s.first <= slot.last and slot.first <= s.last
            )
            slot.rows = next(under, len(rows)) - depth
    return rows
