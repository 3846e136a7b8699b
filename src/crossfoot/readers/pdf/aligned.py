"""Tables whose cells are not drawn: unruled, shaded, or with rules across only."""

from itertools import pairwise

from crossfoot.readers.patterns import YEAR
from crossfoot.readers.pdf.columns import Column, column_of, find_columns
from crossfoot.readers.pdf.draft import Draft, Row, Slot, has_values, set_indents
from crossfoot.readers.pdf.figures import as_cells, has_digit, is_value
from crossfoot.readers.pdf.header import header_rows, letters_joined, units_apart
from crossfoot.readers.pdf.page import Drawing, Line, Rule
from crossfoot.readers.pdf.regions import find_regions
from crossfoot.readers.pdf.rows import rows_of, strips_of
from crossfoot.readers.pdf.words import names_unit


def with_aligned_tables(lines: list[Line], drawing: Drawing, centre: float) -> list[Line | Draft]:
    """The lines, with each run of them that is a table replaced by that table."""
    cells = [as_cells(line) for line in lines]
    items: list[Line | Draft] = []
    done = 0
    for start, body, end in find_regions(cells, drawing.across, centre):
        items += [*lines[done:start], _table(cells[start:body], cells[body:end], drawing)]
        done = end
    return items + list(lines[done:])


def _table(header: list[Line], body: list[Line], drawing: Drawing) -> Draft:
    first, last = (header or body)[0], body[-1]
    top, bottom = first.baseline - first.size, last.baseline + 0.3 * last.size
    header = [units_apart(letters_joined(line, header)) for line in header]
    columns = find_columns(header, body)
    header, yearlike = _yearlike_apart(header, columns)
    rules = _within(drawing.across, top, bottom, columns)
    stub = columns[0]
    dividers = sorted(
        rule.at
        for rule in rules + _within(drawing.shade_edges, top, bottom, columns)
        if rule.start < stub.left + 12 and rule.end > rule.start + 20
    )
    strips = strips_of(body, lambda span: column_of(span, columns))
    rows = rows_of(strips, _limits(columns, first.size), dividers)
    _mark_rules(rows, rules)
    edges = [stub.left, *((one.right + other.left) / 2 for one, other in pairwise(columns)), columns[-1].right]
    crowded = any(sum(is_value(span.text) for span in spans) > 1 for strip in strips for spans in strip.cells.values())
    draft = Draft(edges, rows, top, bottom, first.frame, ruled=False, uncertain=crowded)
    set_indents(draft)
    draft.rows = header_rows(header, columns, rules) + yearlike + rows
    return draft


def _yearlike_apart(header: list[Line], columns: list[Column]) -> tuple[list[Line], list[Row]]:
    """A named line of years under a line of years is a row of its own, and may be one of figures such as `2012`."""
    if len(header) < 2:
        return header, []
    label, *figures = header[-1].spans
    above = [span for span in header[-2].spans if column_of(span, columns)]
    is_named = not column_of(label, columns) and not has_digit(label.text) and not names_unit(label.text)
    if not (is_named and len(figures) == len(above) == len(columns) - 1):
        return header, []
    if not all(YEAR.fullmatch(span.text.rstrip("年度末")) for span in (*above, *figures)):
        return header, []
    return header[:-1], [[Slot(column, column, [span]) for column, span in enumerate(header[-1].spans)]]


def _within(rules: list[Rule], top: float, bottom: float, columns: list[Column]) -> list[Rule]:
    return [r for r in rules if top < r.at < bottom and r.start < columns[-1].right and r.end > columns[0].left]


def _limits(columns: list[Column], size: float) -> dict[int, float]:
    """How far each column's text could run: at least as far as its longest line, at most to the next column."""
    ends = [max(one.right, other.left - 3 * size) for one, other in pairwise(columns)]
    return dict(enumerate([*ends, columns[-1].right]))


def _mark_rules(rows: list[Row], rules: list[Rule]) -> None:
    """A rule over a row's figures marks a total, unless it closes the header or nearly every row has one."""
    marked = []
    valued = [row for row in rows if has_values(row)]
    for above, row in pairwise(rows[rows.index(valued[0]) :] if valued else []):
        floor = max(slot.spans[-1].middle for slot in above)
        figures = [slot.spans[0] for slot in row if slot.first and is_value(slot.text)]
        near = [rule for rule in rules if figures and floor < rule.at < figures[0].middle]
        if any(rule.start < figure.centre < rule.end for rule in near for figure in figures):
            marked.append(row)
    if len(marked) < len(valued) - 1 or len(valued) < 3:
        for slot in (slot for row in marked for slot in row):
            slot.rule_above = True
