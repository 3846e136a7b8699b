"""Tables whose cells are drawn. The outer borders may be missing, and so may the rules between rows."""

import re
from bisect import bisect
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from crossfoot.readers.patterns import CAPTION, UNIT_LINE
from crossfoot.readers.pdf.draft import Draft, Row, Slot, has_values, set_indents
from crossfoot.readers.pdf.figures import as_cells, has_digit, is_begun, is_value, is_whole, is_wrapped
from crossfoot.readers.pdf.page import Drawing, Rule, Span, lines_of
from crossfoot.readers.pdf.rows import rows_of, strips_of

_TOUCH = 3.0
_FIGURE_FIRST = re.compile(r"[\d,]+\.\d\d[^\W\d]")  # set so near the border that it runs into the next cell's words
_MAX_RULES = 1500  # more on one page are a picture


def ruled_tables(spans: list[Span], drawing: Drawing) -> tuple[list[Draft], list[Span]]:
    """The tables, and the spans that stand in none."""
    drafts = []
    for across, down in _lattices(drawing):
        xs, ys = _borders(down, across, 8.0), _borders(across, down, 5.0)
        if len(xs) < 3 or len(ys) < 2:
            continue
        inside: list[Span] = []
        outside: list[Span] = []
        for span in spans:
            (inside if ys[0] < span.middle < ys[-1] and xs[0] < span.centre < xs[-1] else outside).append(span)
        if inside and _stacks_rows(inside, xs, ys):
            across = sorted(across + _band_edges(drawing.shade_edges, xs, ys))
            ys = _borders(across, down, 5.0)
        if inside and (draft := _table(inside, xs, ys, across, down)):
            drafts.append(draft)
            spans = outside + _take_captions(draft)
    headers = [draft for draft in drafts if _heads_unruled_rows(draft, spans)]
    spans += [span for draft in headers for row in draft.rows for slot in row for span in slot.spans]
    return [draft for draft in drafts if draft not in headers], spans


def _stacks_rows(spans: list[Span], xs: list[float], ys: list[float]) -> bool:
    """Whether the rules across are too few for the lines of figures between them."""
    if len(spans) < 2 * (len(xs) - 1) or len(spans) < 1.5 * (len(xs) - 1) * (len(ys) - 1):
        return False
    every = lines_of(spans)
    lines = [line for line in every if any(_FIGURE_FIRST.match(s.text) or is_whole(s.text) for s in line.spans[1:])]
    # With no rule under the header, even one line of figures shares its cells.
    if lines and len(ys) == 2 and every[0].bold and not lines[0].bold:
        return True
    return len(lines) > 1.5 * len({bisect(ys, line.middle) for line in lines})


def _band_edges(edges: list[Rule], xs: list[float], ys: list[float]) -> list[Rule]:
    """Shaded bands as wide as the table part its rows where no rules do."""
    whole = [edge for edge in edges if edge.start < xs[0] + _TOUCH and edge.end > xs[-1] - _TOUCH]
    return [Rule(edge.at, xs[0], xs[-1]) for edge in whole if ys[0] + _TOUCH < edge.at < ys[-1] - _TOUCH]


def _heads_unruled_rows(draft: Draft, spans: list[Span]) -> bool:
    """Where only the header has drawn cells, the table is read by its alignment."""
    if len(draft.rows) > 4 or any(map(has_values, draft.rows)):
        return False
    below = [s for s in spans if 0 < s.middle - draft.bottom < 4 * s.size and draft.left < s.centre < draft.right]
    return any(s.left > draft.edges[1] and is_value(s.text) and not s.text.isdigit() for s in below)


def _take_captions(draft: Draft) -> list[Span]:
    """A caption or unit line may be boxed with its table."""
    taken: list[Span] = []
    while len(draft.rows) > 2 and len(filled := [slot for slot in draft.rows[0] if slot.spans]) == 1:
        [slot] = filled
        if len(draft.rows[0]) > 1 or not (CAPTION.match(slot.text) or UNIT_LINE.search(slot.text)):
            break
        taken += draft.rows.pop(0)[0].spans
        draft.top = max(span.baseline for span in taken)
    return taken


def _lattices(drawing: Drawing) -> Iterator[tuple[list[Rule], list[Rule]]]:
    """The groups of rules that touch one another, the smallest first, since a frame may hold a table."""
    across, down = drawing.across, drawing.down
    if not across or not down or len(across) + len(down) > _MAX_RULES:
        return
    y, left, right = np.array(across).T[:, :, None]
    x, top, bottom = np.array(down).T
    touch = (left - _TOUCH <= x) & (x <= right + _TOUCH) & (top - _TOUCH <= y) & (y <= bottom + _TOUCH)
    free = touch.any(axis=0)
    groups = []
    while free.any():
        uprights = np.arange(len(down)) == free.argmax()
        while (grown := touch[levels := touch[:, uprights].any(axis=1)].any(axis=0)).sum() > uprights.sum():
            uprights = grown
        free &= ~uprights
        groups.append(([across[i] for i in np.flatnonzero(levels)], [down[i] for i in np.flatnonzero(uprights)]))
    yield from sorted(groups, key=lambda group: max(rule.end - rule.start for rule in group[0]))


def _borders(rules: list[Rule], crossing: list[Rule], least: float) -> list[float]:
    """Where the rules stand, a double one once, and where the rules that cross them end in the open."""
    borders = [rules[0].at]
    for rule in rules:
        if rule.at - borders[-1] > _TOUCH:
            borders.append(rule.at)
    start, end = min(rule.start for rule in crossing), max(rule.end for rule in crossing)
    return [start] * (borders[0] - start > least) + borders + [end] * (end - borders[-1] > least)


def _walls(rules: list[Rule], borders: list[float], others: list[float]) -> list[list[bool]]:
    """For each border, along which of the intervals between `others` it is drawn."""
    middles = [(one + other) / 2 for one, other in pairwise(others)]
    walls = [[False] * len(middles) for _ in borders]
    for rule in rules:
        start, end = bisect(middles, rule.start), bisect(middles, rule.end)
        walls[bisect(borders, rule.at) - 1][start:end] = [True] * (end - start)
    return walls


def _cells(uprights: list[list[bool]], levels: list[list[bool]]) -> tuple[list[Row], list[list[Slot]]]:
    """The cells by the row in which they begin, and the cell at each place of the grid."""
    width = len(uprights) - 1
    rows: list[Row] = []
    grid: list[list[Slot]] = []
    for r in range(len(levels) - 1):
        row: Row = []
        line: list[Slot] = []
        for first, end in pairwise([0, *(c for c in range(1, width) if uprights[c][r]), width]):
            slot = grid[-1][first] if grid else None
            if slot and (slot.first, slot.last) == (first, end - 1) and not any(levels[r][first:end]):
                slot.rows += 1
            else:
                row.append(slot := Slot(first, end - 1))
            line += [slot] * (end - first)
        rows.append(row)
        grid.append(line)
    return rows, grid


def _table(spans: list[Span], xs: list[float], ys: list[float], across: list[Rule], down: list[Rule]) -> Draft | None:
    rows, grid = _cells(_walls(down, xs, ys), _walls(across, ys, xs))
    for span in spans:
        _place(span, grid[bisect(ys, span.middle) - 1], xs)
    filled = [slot for row in rows for slot in row if slot.spans]
    crowded = 0
    for slot in filled:
        if len(slot.spans) > 1:
            lines = [as_cells(line) for line in lines_of(slot.spans)]
            slot.spans = [span for line in lines for span in line.spans]
            crowded += sum(_holds_columns(line.spans) for line in lines)
    values = sum(is_value(span.text) for slot in filled for span in slot.spans)
    side_by_side = any(sum(bool(slot.spans) for slot in row) > 1 for row in rows)
    # A page may hold no more of a long table than the end of a row, or rows that are all empty.
    only_labels = len(xs) > 3 and (len(rows) == 1 or (len(filled) > 2 and not any(slot.first for slot in filled)))
    if (crowded > 1 and crowded > 0.1 * values) or not (side_by_side or only_labels) or _rules_only_totals(rows, xs):
        return None
    rows = [part for row in rows for part in _split(row, xs)]
    unsplit = sum(len(slot.spans) for row in rows for slot in row if len(slot.spans) > 1 and _stacks_figures(slot, xs))
    if unsplit > max(8, 0.3 * values):
        return None
    uncertain = crowded + unsplit > 0.1 * values or any(_overprinted(slot) for slot in filled if len(slot.spans) > 1)
    draft = Draft(xs, rows, ys[0], ys[-1], spans[0].frame, ruled=True, uncertain=uncertain)
    set_indents(draft)
    return draft


def _place(span: Span, line: list[Slot], xs: list[float]) -> None:
    """Put a span in its cell, cutting it where it runs through a border."""
    while True:
        start = min(span.left + 0.4 * span.size, (span.left + span.rights[0]) / 2)
        slot = line[min(max(bisect(xs, start) - 1, 0), len(line) - 1)]
        border = xs[slot.last + 1]
        cut = _cut_at(span, border) if span.right > border + 0.3 * span.size and slot is not line[-1] else 0
        if not cut:
            line[min(max(bisect(xs, span.centre) - 1, 0), len(line) - 1)].spans.append(span)
            return
        slot.spans.append(span.cut(0, cut))
        span = span.cut(cut, len(span.text))


def _cut_at(span: Span, x: float) -> int:
    """The offset of the first character past `x`, or 0 if a word or figure merely overflows its cell."""
    text = span.text
    cut = next((i for i in range(1, len(text)) if text[i] != " " and span.lefts[i] + span.rights[i] > 2 * x), 0)
    if not cut or text[cut - 1] == " " or span.lefts[cut] - span.rights[cut - 1] > 0.08 * span.size:
        return cut
    return 0 if is_whole(text) or (text[cut - 1].isalpha() and text[cut].isalpha()) else cut


def _holds_columns(spans: list[Span]) -> bool:
    """Figures side by side in one cell show that the rules are only a part of the table's structure."""
    values = [is_value(span.text) and has_digit(span.text) for span in spans]
    apart = len(spans) > 1 and spans[-1].left - spans[-2].right > 3 * spans[-1].size
    return sum(values) > 1 or (apart and (values[-1] or (is_value(spans[-1].text) and is_value(spans[-2].text))))


def _overprinted(slot: Slot) -> bool:
    """Whether one figure is printed over another, as when a row has slipped out of its cells."""
    level = ((one, other) for one, other in pairwise(slot.spans) if abs(one.middle - other.middle) < 0.5 * one.size)
    return any(other.right < one.right + 1 and is_value(one.text) and is_value(other.text) for one, other in level)


def _rules_only_totals(rows: list[Row], xs: list[float]) -> bool:
    """Rules that mark totals run under the figures only, so all the labels beside them seem to be one cell."""
    for top, row in enumerate(rows):
        if row and not row[0].first and 3 < row[0].rows < len(row[0].spans):
            beside = rows[top : top + row[0].rows]
            if any(sum(len(slot.spans) > 1 and _stacks_figures(slot, xs) for slot in part) > 1 for part in beside):
                return True
    return False


def _split(row: Row, xs: list[float]) -> list[Row]:
    """Where no rules part the rows, one drawn cell holds a column of figures."""
    stacked = [slot for slot in row if len(slot.spans) > 1 and _stacks_figures(slot, xs)]
    if not stacked or any(slot.rows > 1 for slot in row):
        return [row]
    single = [slot for slot in row if len(slot.spans) == 1 and is_value(slot.text)]
    tallest = max(len(slot.spans) for slot in stacked)
    if len(single) > len(stacked) and tallest < 4:
        return [row]
    if any(len(slot.spans) >= tallest and is_begun(slot.spans[0].text) for slot in row if slot not in stacked):
        return [row]  # one figure wraps over all those lines
    limits = {slot.first: xs[slot.last + 1] - 5 for slot in row}
    firsts, lefts = list(limits), [xs[first] for first in limits]
    lines = lines_of(span for slot in row for span in slot.spans)
    rows = rows_of(strips_of(lines, lambda span: firsts[max(0, bisect(lefts, span.centre) - 1)]), limits, [])
    lasts = {slot.first: slot.last for slot in row}
    for slot in (slot for part in rows for slot in part):
        slot.last = lasts[slot.first]
    return rows


def _stacks_figures(slot: Slot, xs: list[float]) -> bool:
    first, texts = slot.spans[0], [span.text for span in slot.spans]
    if any(text[0] in ",." or text[-1] in ",." for text in texts) or is_begun(slot.text):
        return False  # the pieces of one figure, which may end on the next page
    if is_wrapped(texts):
        filled = first.right - first.left > xs[slot.last + 1] - xs[slot.first] - 2.2 * first.size - 6
        if filled or not slot.text.isdigit():
            return False
    values = [span for span in slot.spans if is_value(span.text)]
    stacked = any(lower.baseline - upper.baseline > 0.7 * upper.size for upper, lower in pairwise(values))
    return stacked and len(values) >= 0.6 * len(texts)
