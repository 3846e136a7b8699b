"""Pages into one sequence of passages and tables."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

from crossfoot.readers.patterns import CAPTION, CONTINUED, MARKER
from crossfoot.readers.pdf.aligned import with_aligned_tables
from crossfoot.readers.pdf.continued import join, rejoin
from crossfoot.readers.pdf.draft import Draft
from crossfoot.readers.pdf.flows import Flow, find_flows
from crossfoot.readers.pdf.page import Drawing, Line, Rule, Sheet, Span, body_size, lines_of
from crossfoot.readers.pdf.prose import Passage, continues, measure_of, passages_of
from crossfoot.readers.pdf.ruled import ruled_tables
from crossfoot.readers.pdf.stranded import loose_header, moved_above, put_on

Part = Passage | Draft


class Layout(NamedTuple):
    """A sheet by itself, with the passages and tables of each of its flows."""

    sheet: Sheet
    flows: list[tuple[Flow, list[Part]]]


def set_out(sheets: Iterable[Sheet]) -> list[Layout]:
    layouts, gutter = [], None
    for sheet in (sheet for sheet in sheets if sheet.spans):
        drawing = sheet.drawing
        drafts, spans = ruled_tables(sheet.spans, drawing)
        flows, gutter = find_flows([*spans, *drafts], drawing.across + _stripes(drawing.shade_edges), gutter)
        layouts.append(Layout(sheet, [(flow, _parts(flow, drawing)) for flow in flows]))
    return layouts


def joined_up(layouts: list[Layout]) -> list[Part]:
    parts: list[Part] = []
    page, size = 0, body_size(span for layout in layouts for span in layout.sheet.spans)
    for (frame, _, drawing), flows in layouts:
        for flow, new in flows:
            if parts and frame.page - page < 2:
                new = _with_header_left_behind(parts, new, flow, drawing) if frame.page > page else new
                new = _carried_over(parts, new, size) if parts else new
            parts += new
            page = frame.page
    return parts


def _stripes(edges: list[Rule]) -> list[Rule]:
    """The edges of a table's shaded rows, which repeat as those of a panel behind text do not."""
    counts = Counter((round(edge.start), round(edge.end)) for edge in edges)
    return [edge for edge in edges if counts[round(edge.start), round(edge.end)] > 3]


def _with_header_left_behind(parts: list[Part], new: list[Part], flow: Flow, drawing: Drawing) -> list[Part]:
    """Read a page that begins with an unruled table again, under the header lines with which the last page ends."""
    if not isinstance(first := new[0], Draft) or first.ruled or not (header := _header_at_end(parts)):
        return new
    again = _parts(flow, drawing, moved_above(header, first.top))
    if not isinstance(again[0], Draft) or len(again) != len(new):
        return new
    _drop_lines(parts, len(header))
    return again


def _header_at_end(parts: list[Part]) -> list[Line]:
    passages = takewhile(lambda part: isinstance(part, Passage), parts[:-6:-1])
    return loose_header([line for part in passages if isinstance(part, Passage) for line in part.lines[::-1]][::-1])


def _drop_lines(parts: list[Part], count: int) -> None:
    while count and isinstance(last := parts[-1], Passage):
        last.lines.pop()
        count -= 1
        if not last.lines:
            parts.pop()


def _parts(flow: Flow, drawing: Drawing, header: Sequence[Line] = ()) -> list[Part]:
    lines = [*header, *lines_of(item for item in flow.items if isinstance(item, Span))]
    drafts = [item for item in flow.items if isinstance(item, Draft)]
    ordered: list[Line | Draft] = sorted([*lines, *drafts], key=lambda i: i.top if isinstance(i, Draft) else i.middle)
    items: list[Line | Draft] = []
    for run in _runs(ordered):
        items += [run] if isinstance(run, Draft) else with_aligned_tables(run, drawing, (flow.left + flow.right) / 2)
    measure = measure_of([item for item in items if isinstance(item, Line)], flow.left, flow.right)
    parts: list[Part] = []
    for run in _runs(items):
        if isinstance(run, Draft):
            _add_table(parts, run, drawing.across)
        else:
            parts += passages_of(run, measure)
    return parts


def _add_table(parts: list[Part], table: Draft, rules: list[Rule]) -> None:
    """A gap, or a section's label across the columns, does not make two tables of one."""
    if table.ruled and put_on(table, header := _header_at_end(parts), rules):
        _drop_lines(parts, len(header))
    between: list[Line] = []
    for count, part in enumerate(parts[:-4:-1]):
        if isinstance(part, Draft):
            if rejoin(part, between, table):
                del parts[len(parts) - count :]
                return
            break
        line = part.lines[0]
        long = line.right - line.left > 0.7 * (table.right - table.left) and not line.bold
        if len(part.lines) > 1 or long or line.text[-1] in ".。" or CAPTION.match(line.text):
            break
        between.insert(0, line)
    parts.append(table)


def _runs(items: list[Line | Draft]) -> Iterator[list[Line] | Draft]:
    """Each table, and the lines between the tables."""
    for is_table, group in groupby(items, key=lambda item: isinstance(item, Draft)):
        if is_table:
            yield from (item for item in group if isinstance(item, Draft))
        else:
            yield [item for item in group if isinstance(item, Line)]


def _carried_over(parts: list[Part], new: list[Part], size: float) -> list[Part]:
    """Join the first of the new parts to what it continues, and give the rest."""
    first = new[0]
    if isinstance(first, Passage) and len(new) > 1 and isinstance(new[1], Draft) and isinstance(parts[-1], Draft):
        only_says_so = len(first.lines) == 1 and CONTINUED.match(first.lines[0].text)
        return new[2:] if only_says_so and join(parts[-1], new[1]) else new
    if isinstance(first, Draft):
        end = _before_footnotes(parts, size)
        if not (isinstance(last := parts[end], Draft) and join(last, first)):
            # Footnotes must not come between a caption and its table, but notes on an earlier table stay with that.
            parts.insert(end + 1 if end + 1 < len(parts) and _is_marked(parts[end + 1]) else len(parts), first)
        return new[1:]
    last = parts[_before_footnotes(parts, first.lines[0].size)]
    if isinstance(last, Passage) and continues(last, first):
        last.lines += first.lines
        last.measure = first.measure
        return new[1:]
    return new


def _before_footnotes(parts: list[Part], size: float) -> int:
    """The index of the last part, not counting smaller print at the foot of the page."""
    for index in range(len(parts) - 1, max(-1, len(parts) - 8), -1):
        if isinstance(part := parts[index], Draft):
            return index
        line = part.lines[0]
        if line.size > (0.97 if _is_marked(part) else 0.92) * size or line.baseline < 0.7 * line.frame.height:
            return index
    return len(parts) - 1


def _is_marked(part: Part) -> bool:
    """Whether it opens as a footnote does: with a mark that is set smaller than its words."""
    if isinstance(part, Draft) or len(spans := part.lines[0].spans) < 2:
        return False
    return bool(MARKER.fullmatch(spans[0].text)) and spans[0].right - spans[0].left < 1.1 * spans[1].size
