"""The header of a table without drawn cells: which columns each of its words stands over."""

import re
from itertools import groupby, pairwise
from typing import NamedTuple

from crossfoot.readers.pdf.columns import Column, column_of
from crossfoot.readers.pdf.draft import Row, Slot
from crossfoot.readers.pdf.page import Line, Rule, Span
from crossfoot.readers.pdf.text import has_wide
from crossfoot.readers.pdf.words import names_unit

_DAY = re.compile(r"\d\d?,")  # of a date whose month is on the line above
_REPEATED = re.compile(r"(\S{2,8})(?=\1)")


class _Head(NamedTuple):
    span: Span
    first: int
    last: int
    underlined: bool = False


def header_rows(lines: list[Line], columns: list[Column], rules: list[Rule]) -> list[Row]:
    """Lines over the same columns are one cell, and a cell with nothing under it reaches down to the body."""
    columns = [Column(column.left, column.right, numeric=column.numeric) for column in columns]
    lines, unit_row = _unit_apart(lines, columns)
    heads: list[_Head] = []
    for line in reversed(_groups_first(lines, columns)):
        spans = [piece for span in line.spans for piece in _cut_between(span, columns, heads)]
        underlines = [rule for rule in rules if _runs_under(rule, line, heads)]
        level = [other for other in lines if 0 < abs(other.baseline - line.baseline) < 0.95 * line.size]
        taken = {column_of(span, columns) for other in level for span in other.spans}
        new = _shared_evenly(_placed(spans, columns, underlines, heads, taken), heads)
        for span, first, last, _ in new:
            if first == last and _nearest(heads, first) is None:
                columns[first].absorb(Column(span.left, span.right))
        heads = new + heads
    return _stacked(heads, len(columns)) + unit_row


def _runs_under(rule: Rule, line: Line, below: list[_Head]) -> bool:
    """Whether the rule is just under the line, with no name in between."""
    between = (head.span for head in below if line.baseline + 3 < head.span.middle <= rule.at)
    near = line.middle < rule.at < line.middle + 1.7 * line.size
    return near and not any(span.left < rule.end and rule.start < span.right for span in between)


def units_apart(line: Line) -> Line:
    """Over narrow columns, the same unit may be printed again and again with no gap."""
    spans = []
    for span in line.spans:
        repeats = _REPEATED.finditer(span.text) if has_wide(span.text) else ()
        cuts = [repeat.end() for repeat in repeats if names_unit(repeat[0])]
        spans += [span.cut(i, j) for i, j in pairwise([0, *cuts, len(span.text)])] if cuts else [span]
    return line._replace(spans=spans)


def letters_joined(line: Line, header: list[Line]) -> Line:
    """A name of two Chinese characters is often spread over the width of its columns."""
    spans: list[Span] = []
    for lone, group in groupby(line.spans, key=lambda span: len(span.text) == 1 and has_wide(span.text)):
        run = list(group)
        spread = lone and len(run) == 2 and not any(_goes_on_in(run, other, line) for other in header)
        spans += [run[0].joined(run[1])] if spread else run
    return line._replace(spans=spans)


def _goes_on_in(letters: list[Span], other: Line, own: Line) -> bool:
    """Whether each letter is rather the end of a name above it, or one of a name that is written downwards."""
    names = [span for span in other.spans if other.baseline < own.baseline or len(span.text) == 1]
    over = [next((span for span in names if span.left < letter.centre < span.right), None) for letter in letters]
    return other is not own and None not in over and over[0] is not over[1]


def _unit_apart(lines: list[Line], columns: list[Column]) -> tuple[list[Line], list[Row]]:
    """A unit under the columns' names holds for all of them, unless it is set flush with one."""
    if len(lines) < 2:
        return lines, []
    *labels, unit = lines[-1].spans
    own = column_of(unit, columns)
    if not own or not names_unit(unit.text) or any(column_of(label, columns) for label in labels):
        return lines, []
    central = abs(unit.centre - (columns[1].left + columns[-1].right) / 2) < 2 * unit.size
    if not central and any(_flush(unit, name) for name in lines[-2].spans) and len(lines[-2].spans) > 2:
        return lines, []
    return lines[:-1], [[Slot(0, 0, labels)] * bool(labels) + [Slot(1, len(columns) - 1, [unit])]]


def _groups_first(lines: list[Line], columns: list[Column]) -> list[Line]:
    """A period may stand under the last of its columns' names instead of over them all."""
    if len(lines) < 2:
        return lines
    names, groups = ([span.text for span in line.spans if column_of(span, columns)] for line in lines[-2:])
    width = len(names) // max(1, len(groups))
    repeating = len(groups) > 1 and width > 1 and names == names[:width] * len(groups)
    return [lines[-1], *lines[:-1]] if repeating and len(set(groups)) == len(groups) else lines


def _cut_between(span: Span, columns: list[Column], below: list[_Head]) -> list[Span]:
    """The names of neighbouring columns may be hardly further apart than words."""
    under = _under(span, columns)
    lowest = not any(head.span.left < span.right and span.left < head.span.right for head in below)
    cuts = []
    for one, other in pairwise(under):
        gaps = [
            (span.lefts[i] - span.rights[i - 1 - (span.text[i - 1] == " ")], i)
            for i in range(1, len(span.text))
            if span.text[i] != " " and one.right - span.size < span.lefts[i] < other.left + span.size
        ]
        flush = abs(span.right - under[-1].right) < 0.7 * span.size
        if gaps and max(gaps)[0] > (0.2 if lowest and flush else 0.45) * span.size:
            cuts.append(max(gaps)[1])
    return [span.cut(i, j) for i, j in pairwise(sorted({0, *cuts, len(span.text)}))]


def _under(span: Span, columns: list[Column]) -> list[Column]:
    return [column for column in columns if column.overlap(span) > 0.3 * (column.right - column.left)]


def _nearest(below: list[_Head], column: int) -> _Head | None:
    return next((head for head in below if head.first <= column <= head.last), None)


def _flush(upper: Span, lower: Span) -> bool:
    offsets = upper.left - lower.left, upper.centre - lower.centre, upper.right - lower.right
    return min(map(abs, offsets)) < 0.4 * upper.size


def _placed(
    spans: list[Span], columns: list[Column], rules: list[Rule], below: list[_Head], taken: set[int]
) -> list[_Head]:
    """`rules` run just under the line, and the `taken` columns have names that stand half a line off it."""
    owns = [column_of(span, columns) for span in spans]
    labelled = not columns[0].numeric
    alone = sum(own >= labelled for own in owns) == 1
    heads: list[_Head] = []
    for span, own in zip(spans, owns, strict=True):
        walls = {labelled - 1, len(columns), *taken, *owns, *(head.last for head in heads)}
        low, high = max((c + 1 for c in walls if c < own), default=0), min(c - 1 for c in walls if c > own)
        name = _nearest(below, own)
        ruled_off = any(rule.start < span.left - 2 and span.right + 2 < rule.end for rule in rules)
        if own == 0 and labelled:
            heads.append(_Head(span, 0, 0))
        elif own in (covered := _underlined(span, spans, columns, rules, over_names=bool(below))):
            heads.append(_Head(span, max(covered[0], low), min(covered[-1], high), underlined=True))
        elif name and not ruled_off and _wraps_into(span, name, columns, alone and own - low == high - own > 0):
            heads.append(_Head(span, name.first, name.last))
        elif not name and len(_under(span, columns)) < 2 and columns[own].overlap(span) > 0:
            heads.append(_Head(span, own, own))
        else:
            heads.append(_centred_over(span, range(low, own + 1), range(own, high + 1), columns, below))
    return heads


def _underlined(span: Span, line: list[Span], columns: list[Column], rules: list[Rule], over_names: bool) -> list[int]:
    """The columns of the rule that this span alone stands on."""
    for rule in rules:
        if rule.start < span.centre < rule.end and sum(rule.start < other.centre < rule.end for other in line) == 1:
            covered = [i for i, c in enumerate(columns) if rule.start < (c.left + c.right) / 2 < rule.end]
            merely_underlines = abs(rule.start - span.left) + abs(rule.end - span.right) < 4
            if covered and (covered[0] or over_names) and not merely_underlines:
                return covered
    return []


def _wraps_into(span: Span, name: _Head, columns: list[Column], midway: bool) -> bool:
    """The lines of one name are close and flush. So may a title be with the name `midway` along its columns."""
    close = 0 < name.span.baseline - span.baseline < (1.7 if span.text.isascii() else 2.1) * span.size
    inside = all(column.overlap(span) < 2 for column in columns[: name.first] + columns[name.last + 1 :])
    title = midway and abs(span.right - name.span.right) > 1 and not _DAY.match(name.span.text)
    return close and inside and _flush(span, name.span) and not title


def _centred_over(span: Span, firsts: range, lasts: range, columns: list[Column], below: list[_Head]) -> _Head:
    """The widest run of columns on whose middle the span stands, and which cuts no cell below it in two."""
    options = []
    for first in firsts:
        for last in lasts:
            if not any(head.first < first <= head.last or head.first <= last < head.last for head in below):
                left, right = columns[first].left, columns[last].right
                miss = abs((left + right) / 2 - span.centre) + max(0, left - span.left, span.right - right)
                options.append((miss - 0.06 * (right - left), first, last))
    _, first, last = min(options, default=(0, lasts[0], lasts[0]))
    return _Head(span, first, last)


def _shared_evenly(heads: list[_Head], below: list[_Head]) -> list[_Head]:
    """Where the names below repeat as many times as there are spans above, each span has one round of them."""
    names: dict[int, str] = {}
    for span, first, last, _ in below:
        for column in range(max(first, 1), last + 1):
            names[column] = names.get(column, "") + span.text
    groups = [head for head in heads if head.first and not head.underlined]
    if len({head.span.text for head in groups}) < max(2, len(groups)):
        return heads
    columns = sorted(names)
    texts = [names[column] for column in columns]
    for width in range(len(columns) // len(groups), 1, -1):
        for start in range(len(columns) - width * len(groups) + 1):
            one_round = texts[start : start + width]
            if len(set(one_round)) < width or texts[start : start + width * len(groups)] != one_round * len(groups):
                continue
            ends = zip(groups, columns[start::width], columns[start + width - 1 :: width], strict=False)
            even = {id(head): _Head(head.span, a, b) for head, a, b in ends if a <= head.last and head.first <= b}
            if len(even) == len(groups):
                return [even.get(id(head), head) for head in heads]
    return heads


def _stacked(heads: list[_Head], width: int) -> list[Row]:
    rows: list[Row] = []
    lowest: list[tuple[int, Slot] | None] = [None] * width
    for span, first, last, _ in heads:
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
            later = range(depth + 1, len(rows))
            under = (r for r in later for other in rows[r] if other.first <= slot.last and slot.first <= other.last)
            slot.rows = next(under, len(rows)) - depth
    return rows
