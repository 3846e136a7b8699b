"""Where the tables without drawn cells are: runs of lines with figures, and the header lines above them."""

from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from crossfoot.readers.patterns import CAPTION, MARKER, OPEN_END, SENTENCE_END, UNIT_LINE
from crossfoot.readers.pdf.figures import has_digit, is_value
from crossfoot.readers.pdf.page import Line, Rule, Span

_MAX_LINES_BETWEEN = 20


class Region(NamedTuple):
    """Indexes of lines: the header's first, the body's first, and one past the last."""

    start: int
    body: int
    end: int


class _Shape:
    """The extent of the rows with figures found so far."""

    def __init__(self, line: Line) -> None:
        self.left, self.right = line.left, line.right
        self.values: list[Span] = []
        self.first = _values(line)[0]  # the leftmost figure
        self.add(line)

    def add(self, line: Line) -> None:
        values = _values(line)
        self.values += values
        self.left, self.right = min(self.left, line.left), max(self.right, line.right)
        self.first = min(self.first, values[0], key=lambda span: span.left)

    def crossed_by(self, line: Line) -> bool:
        """Whether text runs from the labels' side through the first column of figures."""
        margin = self.left + 0.25 * (self.first.left - self.left)
        return any(span.left <= margin and span.right > self.first.right - 1 for span in line.spans[:2])

    def over_figures(self, line: Line) -> list[Span]:
        margin = self.left + 0.25 * (self.first.left - self.left)
        return [span for span in line.spans if span.left > margin and span.right > self.first.left - span.size]

    def aligns(self, spans: list[Span]) -> bool:
        recent = self.values[-60:]
        hits = sum(any(old.left < span.right and span.left < old.right for old in recent) for span in spans)
        return hits >= 0.5 * len(spans)


def _values(line: Line) -> list[Span]:
    """The figures of a row. A first span is its label or number unless the line is all figures."""
    spans = line.spans
    if len(spans) < 2:
        return []
    values = [span for span in spans[1:] if is_value(span.text)]
    if len(values) == len(spans) - 1 and len(spans[0].text) > 4 and is_value(spans[0].text):
        return spans if spans[1].left - spans[0].right < 8 * spans[0].size else values
    return values


def _is_row(line: Line) -> bool:
    values = _values(line)
    if not values:
        return False
    if any(has_digit(span.text) and not MARKER.fullmatch(span.text) for span in values):
        return True
    return 2 * len(values) >= len(line.spans) - 1 and (len(values) > 1 or values[0] is line.spans[-1])


def find_regions(lines: list[Line], rules: list[Rule], centre: float) -> Iterator[Region]:
    """`centre` is the middle of the column of text, where titles stand."""
    seeds = [_is_row(line) for line in lines]
    done = 0
    for first in range(len(lines)):
        if first < done or not seeds[first]:
            continue
        shape = _Shape(lines[first])
        last = _last_row(lines, seeds, first, shape)
        start, body = _head(lines, first, done, shape, rules, centre)
        rows = sum(seeds[first : last + 1])
        several = rows > 1 or sum(has_digit(span.text) for span in shape.values) > 1
        if several or start < body or (first == 0 and _ruled(lines[0], shape, rules)):
            done = _tail(lines, seeds, last, shape, rules)
            yield Region(start, body, done)


def _last_row(lines: list[Line], seeds: list[bool], last: int, shape: _Shape) -> int:
    for i in range(last + 1, len(lines)):
        line = lines[i]
        if line.baseline - lines[i - 1].baseline > 4.6 * line.size or i - last > _MAX_LINES_BETWEEN:
            break
        if seeds[i]:
            if i > last + 1 and _parts_tables(lines[last : i + 1], shape):
                break
            shape.add(line)
            last = i
    return last


def _parts_tables(lines: list[Line], shape: _Shape) -> bool:
    """Whether the lines between two rows with figures are prose or a new header, rather than labels."""
    crossing = [line for line in lines[1:-1] if shape.crossed_by(line)]
    if len(crossing) > 2 or any(line.text.endswith((".", "。")) for line in crossing):
        return True
    new = _values(lines[-1])
    if not shape.aligns(new) and (crossing or min(len(new), len(shape.values)) > 1):
        return True
    recent = [span for span in shape.values[-60:] + new if has_digit(span.text)]
    for before, line in pairwise(lines[:-1]):
        heads = [span for span in shape.over_figures(line) if not is_value(span.text) and len(span.text) > 1]
        if not any(old.left < span.right and span.left < old.right for span in heads for old in recent):
            continue
        far = lines[-1].baseline - lines[0].baseline > 6 * line.size
        apart = far or line.baseline - before.baseline > 1.6 * line.size or line.bold
        if (len(heads) > 1 or (heads and len(lines) > 3)) and (apart or len(heads) >= len(new)):
            return True
    return False


def _head(lines: list[Line], first: int, done: int, shape: _Shape, rules: list[Rule], centre: float) -> tuple[int, int]:
    """Where the header starts and where the body does. Labels may stand between the header and the first figures."""
    start = body = None
    i = first
    while i > done and first - i < 16:
        line, below = lines[i - 1], lines[i]
        gap = below.baseline - line.baseline
        far = start is None or _names_same_columns(line, below) or _is_ruled_header(line, below, shape, rules)
        if gap > (4.6 if far else 2.7) * max(line.size, below.size, shape.first.size):
            break
        if shape.crossed_by(line):
            if start is not None or first - i > 2 or (SENTENCE_END.search(line.text) and line.text[-1] not in ":："):
                break
        elif heads := shape.over_figures(line):
            boxed = any(0 < line.middle - rule.at < 1.6 * line.size and _spans_table(rule, shape) for rule in rules)
            topped = start is not None and not boxed and _divided(line, below, shape, rules)
            lone = len(line.spans) == 1 and not (boxed or (i - 1 > done and _hangs_from(lines[i - 2], line, shape)))
            if lone and _is_title(heads[0], shape, centre, topped, below):
                break
            if (topped and len(heads) < min(2, len(line.spans))) or _states_unit(heads[-1]):
                break
            start, body = i - 1, body or i
        elif first - i > 5 if start is None else start > i + 1 or _set_off(line, below, shape, rules):
            break
        i -= 1
    if start is None or body is None:
        body = _labels_above(lines, first, done, shape)
        return body, body
    return _trimmed(lines, start, body, first, done, shape, rules)


def _trimmed(
    lines: list[Line], start: int, body: int, first: int, done: int, shape: _Shape, rules: list[Rule]
) -> tuple[int, int]:
    """The header without a unit line over it, and with the lines that are set a little above or below it."""
    while start < body - 1 and len(lines[start].spans) == 1 and UNIT_LINE.search(lines[start].text):
        start += 1
    body = _under_header_rule(lines, start, body, shape, rules)
    # The label column's own header may be centred on the others, and so lie a little lower or higher.
    if body < first and _interleaved(lines[body - 1], lines[body], rules):
        body += 1
    while start > done and _goes_with_header(lines[start - 1], lines[start], shape, rules):
        start -= 1
    return start, body


def _names_same_columns(above: Line, below: Line) -> bool:
    """Two lines of as many cells, each flush right with the other's, are one header even across a gap."""
    pairs = zip(above.spans[::-1], below.spans[::-1], strict=False)
    return len(above.spans) == len(below.spans) > 1 and all(abs(a.right - b.right) < 2 for a, b in pairs)


def _is_ruled_header(line: Line, below: Line, shape: _Shape, rules: list[Rule]) -> bool:
    """Many names over a rule are the header, and the few words found so far only begin the first row's cells."""
    return len(line.spans) > max(3, 2 * len(below.spans)) and _divided(line, below, shape, rules)


def _hangs_from(above: Line, line: Line, shape: _Shape) -> bool:
    """Whether a lone word ends one of the names in the line above it, as `(unaudited)` does."""
    names = [span for span in shape.over_figures(above) if not is_value(span.text)]
    under = sum(span.left < line.right and line.left < span.right for span in names)
    return len(names) > 1 and under == 1 and line.baseline - above.baseline < 1.7 * line.size


def _goes_with_header(above: Line, top: Line, shape: _Shape, rules: list[Rule]) -> bool:
    """Whether a line over the labels' column is part of that column's own header."""
    if shape.crossed_by(above) or shape.over_figures(above) or SENTENCE_END.search(above.text):
        return False
    alike = abs(above.left - top.left) < 1 and above.size == top.size and above.bold == top.spans[0].bold
    return _interleaved(above, top, rules, 1.3 if alike and above.text.isascii() else 0.85)


def _interleaved(above: Line, below: Line, rules: list[Rule], within: float = 0.85) -> bool:
    ruled = any(above.middle < rule.at < below.middle for rule in rules)
    return below.baseline - above.baseline < within * below.size and not ruled


def _states_unit(span: Span) -> bool:
    return (":" in span.text or "：" in span.text) and span.text[0] not in "(（" and bool(UNIT_LINE.search(span.text))


def _is_title(span: Span, shape: _Shape, centre: float, topped: bool, below: Line) -> bool:
    if CAPTION.match(span.text):
        return True
    centred = abs(span.centre - centre) < span.size and shape.first.left > centre - 0.3 * (shape.right - shape.left)
    overhangs = span.left < shape.first.left - 2 * span.size
    close = below.baseline - span.baseline < 1.4 * span.size and (span.size, span.bold) == (below.size, below.bold)
    larger = span.size > 1.25 * below.size
    if below.baseline - span.baseline < span.size:
        return False
    if (
        close
        and not topped
        and any(abs(span.centre - s.centre) < 3 or abs(span.right - s.right) < 2 for s in below.spans)
    ):
        return overhangs and len(below.spans) == 1
    return (centred and (topped or overhangs or len(below.spans) > 1)) or ((overhangs or topped) and larger)


def _under_header_rule(lines: list[Line], start: int, body: int, shape: _Shape, rules: list[Rule]) -> int:
    """Where the body starts if the upper lines of the first row's cells were taken for the header."""
    for i in range(body, start, -1):
        drawn = sum(r.end - r.start for r in rules if lines[i - 1].middle < r.at < lines[i].middle)
        if drawn > 0.75 * (shape.right - shape.left):
            tight = lines[body].baseline - lines[body - 1].baseline < 1.6 * lines[body].size
            fewer = all(len(line.spans) < len(lines[i - 1].spans) - 1 for line in lines[i:body])
            return i if tight and fewer and not any(UNIT_LINE.search(line.text) for line in lines[i:body]) else body
    return body


def _set_off(above: Line, below: Line, shape: _Shape, rules: list[Rule]) -> bool:
    return below.baseline - above.baseline > 1.5 * above.size or _divided(above, below, shape, rules)


def _divided(above: Line, below: Line, shape: _Shape, rules: list[Rule]) -> bool:
    """Whether a rule as wide as the table runs between two lines."""
    return any(above.middle < rule.at < below.middle and _spans_table(rule, shape) for rule in rules)


def _spans_table(rule: Rule, shape: _Shape) -> bool:
    return rule.start < shape.left + 10 and rule.end > shape.right - 10


def _ruled(line: Line, shape: _Shape, rules: list[Rule]) -> bool:
    return any(0 < rule.at - line.middle < 2 * line.size and _spans_table(rule, shape) for rule in rules)


def _labels_above(lines: list[Line], first: int, done: int, shape: _Shape) -> int:
    """With no header, only the first row's own label is taken, unless the table goes on from the page before."""
    start = first
    while start > done and first - start < 4:
        line, below = lines[start - 1], lines[start]
        if shape.crossed_by(line) or below.baseline - line.baseline > 2.2 * line.size or line.text[-1] in ".。":
            break
        start -= 1
    if start == 0 or start == first:
        return start
    above, row = lines[first - 1], lines[first]
    wraps = row.text[0].islower() or OPEN_END.search(above.text) or row.baseline - above.baseline < 0.9 * row.size
    return first - 1 if wraps else first


def _tail(lines: list[Line], seeds: list[bool], last: int, shape: _Shape, rules: list[Rule]) -> int:
    """Past the last row with figures: the rest of its cells, a total with no label, or rows above the bottom rule."""
    end = last + 1
    floor = next((rule.at for rule in rules if rule.at > lines[last].middle and _spans_table(rule, shape)), None)
    rest = list(takewhile(lambda line: floor is None or line.middle < floor, lines[end : end + _MAX_LINES_BETWEEN]))
    if rest and _are_rows(lines[last], rest, lines[end + len(rest) :], shape, rules):
        return end + len(rest)
    while end < len(lines) and not seeds[end] and not shape.crossed_by(line := lines[end]):
        gap = (line.baseline - lines[end - 1].baseline) / line.size
        lone = gap < 3.2 and all(is_value(span.text) for span in line.spans) and shape.aligns(line.spans)
        wraps = gap < 0.9 or (gap < 1.5 and (line.text[0].islower() or line.left > shape.first.right))
        if not lone and not (wraps and (floor is None or line.middle < floor)):
            break
        end += 1
    return end


def _are_rows(last: Line, rest: list[Line], after: list[Line], shape: _Shape, rules: list[Rule]) -> bool:
    """Whether lines without figures, down to the next full rule or the page's end, are still inside a ruled table."""
    if any(_is_row(line) or shape.crossed_by(line) or line.text[-1] in ".。" for line in rest):
        return False
    if any(below.baseline - above.baseline > 2.6 * below.size for above, below in pairwise([last, *rest])):
        return False
    if any(last.middle < rule.at < rest[0].middle for rule in rules) or max(line.size for line in rest) > last.size + 1:
        return False
    closing = [rule for rule in rules if 0 < rule.at - rest[-1].middle < 2 * last.size and _spans_table(rule, shape)]
    if not after:
        return bool(closing) or any(rule.at < last.middle and _spans_table(rule, shape) for rule in rules)
    opens_table = bool(closing) and after[0].baseline - closing[0].at < 2 * last.size and shape.over_figures(after[0])
    return bool(closing) and not opens_table
