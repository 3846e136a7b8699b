"""Headers that stand apart from their table: at the foot of the page before, or over rules that begin below them."""

from crossfoot.readers.patterns import SENTENCE_END, UNIT_LINE
from crossfoot.readers.pdf.columns import Column
from crossfoot.readers.pdf.draft import Draft, has_values
from crossfoot.readers.pdf.figures import as_cells, is_value
from crossfoot.readers.pdf.header import header_rows
from crossfoot.readers.pdf.page import Line, Rule, line_of

_DEEPEST = 5  # lines of a header


def loose_header(lines: list[Line]) -> list[Line]:
    """The last of the lines, as far as they could be the names of columns."""
    count = 0
    for depth, line in enumerate(lines[: -_DEEPEST - 1 : -1], 1):
        if depth > 1 and not 0 < lines[1 - depth].baseline - line.baseline < 2.7 * line.size:
            break
        spans = as_cells(line).spans
        if any(is_value(span.text) or span.right - span.left > 16 * span.size for span in spans):
            break
        if SENTENCE_END.search(line.text) or UNIT_LINE.search(spans[-1].text.strip("(（")):
            break
        if sum(len(span.text) > 1 for span in spans[1:]) > 1 or (len(spans) > 1 and count):
            count = depth
    return lines[len(lines) - count :]


def moved_above(lines: list[Line], top: float) -> list[Line]:
    """The lines of another page as if they stood just over `top`. Their frame moves too, so their anchors stay."""
    shift = top - 0.5 * lines[-1].size - lines[-1].baseline
    frame = lines[0].frame
    dx, dy = ((0, shift), (-shift, 0), (0, -shift), (shift, 0))[frame.turns]
    frame = frame._replace(left=frame.left + dx, right=frame.right + dx, top=frame.top + dy, bottom=frame.bottom + dy)
    return [line_of([s._replace(baseline=s.baseline + shift, frame=frame) for s in line.spans]) for line in lines]


def put_on(table: Draft, header: list[Line], rules: list[Rule]) -> bool:
    """Give a ruled table that begins with figures the header just above it."""
    if not header or not has_values(table.rows[0]) or not 0 < table.top - header[-1].middle < 2.5 * header[-1].size:
        return False
    if any(line.left < table.left - 10 or line.right > table.right + 10 for line in header):
        return False
    columns = [Column(table.edges[c] + 2, table.edges[c + 1] - 2, numeric=c > 0) for c in range(len(table.edges) - 1)]
    table.rows[:0] = header_rows(header, columns, rules)
    return True
