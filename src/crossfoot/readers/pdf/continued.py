"""A table that runs on in the next column or on the next page, with its header repeated or not."""

from bisect import bisect
from itertools import pairwise, takewhile

from crossfoot.readers.pdf.draft import Draft, Row, Slot, has_values
from crossfoot.readers.pdf.figures import completes, has_digit, is_begun, is_value, is_whole
from crossfoot.readers.pdf.page import Line
from crossfoot.readers.pdf.rows import starts_item

_ALIGNED = 4.0
_PADDING = 5.5  # points between a cell's border and its text


def join(table: Draft, rest: Draft) -> bool:
    """Add `rest` to `table` if it is its continuation."""
    repeated = _repeated_rows(table.rows, rest.rows)
    if not repeated and _has_own_header(table, rest):
        return False
    if not _share_columns(table, rest, bool(repeated)):
        return False
    rows = rest.rows[repeated:]
    if rows and ((table.ruled and rest.ruled) or any(is_begun(slot.text) for slot in table.rows[-1])):
        _mend_split_row(table, rows)
    table.rows += rows
    table.uncertain |= rest.uncertain
    table.top, table.bottom, table.frame = rest.top, rest.bottom, rest.frame
    return True


def rejoin(table: Draft, between: list[Line], rest: Draft) -> bool:
    """Add `rest`, which has no header, to the table just above it. The lines between them head a section."""
    heights = [table.bottom, *(line.middle for line in between), rest.top]
    size = next(slot.spans[0].size for row in rest.rows for slot in row if slot.spans)
    near = all(-size < lower - upper < 5 * size for upper, lower in pairwise(heights))
    headless = any(has_values(row) for row in rest.rows[:3]) and not _has_header(rest)
    if not (near and headless and len(rest.edges) > 2 and _share_columns(table, rest, same_header=False)):
        return False
    table.rows += [[Slot(0, 0, line.spans)] for line in between] + rest.rows
    table.uncertain |= rest.uncertain
    table.bottom = rest.bottom
    return True


def _has_header(table: Draft) -> bool:
    top = takewhile(lambda row: not has_values(row), table.rows)
    return any(slot.first and slot.spans for row in top for slot in row)


def _texts(row: Row) -> list[str]:
    return [slot.text.replace(" ", "") for slot in row if slot.spans]


def _repeats(old: list[str], new: list[str]) -> bool:
    """Where only the header's first row is repeated, a merged corner cell shows only its first words."""
    return old == new or (len(old) > 2 and old[1:] == new[1:] and old[0].startswith(new[0]))


def _repeated_rows(rows: list[Row], rest: list[Row]) -> int:
    """How many rows repeat the header. A header that is only partly the same heads another table."""
    count = 0
    for old, new in zip(rows, rest, strict=False):
        if not _repeats(_texts(old), _texts(new)) or has_values(new):
            break
        count += 1
    whole = all(r + slot.rows <= count for r, row in enumerate(rest[:count]) for slot in row)
    return count if whole and any(len(_texts(row)) > 1 for row in rest[:count]) else 0


def _has_own_header(table: Draft, rest: Draft) -> bool:
    """Words in its first row, over columns where the table so far has figures."""
    first = rest.rows[0]
    if has_values(first) or not any(has_values(row) for row in table.rows):
        return False
    words = [slot for slot in first if slot.first and slot.spans and not is_whole(slot.text)]
    if len(table.edges) != len(rest.edges):
        return bool(words)
    recent = [slot for row in table.rows[-3:] for slot in row if slot.spans]
    numeric = {slot.first for slot in recent if is_value(slot.text) and has_digit(slot.text)}
    names = [slot for slot in words if any(map(str.isalnum, slot.text)) and slot.text[0] not in ".,"]
    unnamed = numeric.difference(*(range(slot.first, slot.last + 1) for slot in names))
    is_row_end = rest.ruled and len(unnamed) > len(numeric) / 2 and _same_edges(table, rest)
    return any(slot.first in numeric for slot in names) and not is_row_end


def _same_edges(table: Draft, rest: Draft) -> bool:
    return all(abs(old - table.left - new + rest.left) < 1 for old, new in zip(table.edges, rest.edges, strict=True))


def _share_columns(table: Draft, rest: Draft, same_header: bool) -> bool:
    """Renumber the cells of both, if need be, so that they have the same columns."""
    old, new = table.edges, rest.edges
    if same_header and len(old) == len(new):
        return True
    if not rest.ruled or not table.ruled:
        return _fit_unruled(table, rest)
    new = [x + old[0] - new[0] for x in new]
    if len(old) == len(new):
        return all(abs(a - b) < 0.1 * (old[-1] - old[0]) for a, b in zip(old, new, strict=True))
    extra = [x for x in new if min(abs(x - edge) for edge in old) > _ALIGNED]
    subdivides = all(min(abs(x - old[slot.first]) for x in new) <= _ALIGNED for slot in table.rows[-1])
    if abs(old[-1] - new[-1]) > _ALIGNED or not (same_header or subdivides or len(extra) <= 0.3 * len(new)):
        return False
    table.edges = sorted(old + extra)
    if extra:
        _renumber(table.rows, old, table.edges)
    _renumber(rest.rows, new, table.edges)
    return True


def _renumber(rows: list[Row], old: list[float], edges: list[float]) -> None:
    nearest = [min(range(len(edges)), key=lambda i: abs(edges[i] - x)) for x in old]
    for slot in (slot for row in rows for slot in row):
        first = min(nearest[slot.first], len(edges) - 2)
        slot.first, slot.last = first, max(first, nearest[slot.last + 1] - 1)


def _fit_unruled(table: Draft, rest: Draft) -> bool:
    """By where the cells stand, since a column that is empty in the later part is not seen there."""
    slots = [slot for row in rest.rows for slot in row if slot.spans]
    centres = {slot.first: slot.spans[0].centre for slot in slots if slot.first == slot.last or rest.ruled}
    # Facing pages, and the columns of a page, have margins of their own.
    for shift in (0.0, table.right - rest.right):
        places = {column: bisect(table.edges[1:-1], x + shift) for column, x in centres.items()}
        if 0 in places and rest.left + shift < table.edges[1]:
            places[0] = 0
        inside = all(table.left - 40 < x + shift < table.right + 10 for x in centres.values())
        if inside and len(set(places.values())) == len(places) and all(slot.first in places for slot in slots):
            for slot in slots:
                slot.first, slot.last = places[slot.first], places.get(slot.last, places[slot.first])
            rest.rows = [[slot for slot in row if slot.spans] for row in rest.rows]
            return True
    return False


def _mend_split_row(table: Draft, rows: list[Row]) -> None:
    """A row cut by the page break is made whole, and a merged cell goes on down."""
    above = {s.first: s for up, row in enumerate(table.rows[:-200:-1], 1) for s in row if s.rows == up}
    pairs = [(above.get(slot.first), slot) for slot in rows[0] if slot.spans]
    if _is_remainder(pairs, table.edges, len(rows[0])):
        for slot in rows.pop(0):
            if upper := above.get(slot.first):
                upper.spans += slot.spans
                upper.rows += slot.rows - 1
        return
    in_header = _is_lower_header(table, rows[0], above)
    for slot in rows[0] if in_header else rows[0][:2]:
        upper = above.get(slot.first)
        if upper and upper.last == slot.last and (in_header or (not slot.spans and max(upper.rows, slot.rows) > 1)):
            upper.spans, slot.spans = upper.spans + slot.spans, []
            upper.rows += slot.rows


def _is_lower_header(table: Draft, row: Row, above: dict[int, Slot]) -> bool:
    """Whether the page broke inside the header, and this row names the columns under the last page's groups."""
    if len(table.rows) > 3 or any(map(has_values, [*table.rows, row])):
        return False
    subdivides = any(slot.spans and (upper := above.get(slot.first)) and upper.last > slot.last for slot in row)
    return subdivides or not row[0].spans


def _is_remainder(pairs: list[tuple[Slot | None, Slot]], edges: list[float], cells: int) -> bool:
    """Whether the row's cells read on from those above them."""
    matched = [(upper, lower) for upper, lower in pairs if upper and upper.last == lower.last]
    if len(matched) < len(pairs):
        return False
    filled = [(upper, lower) for upper, lower in matched if upper.spans]
    if not filled:
        # A cell centred in a tall row may fall wholly on the later page.
        return all(lower.first for _, lower in matched)
    figures = [
        (up, low) for up, low in filled if is_value(low.text) or (is_value(up.text) and not up.text[-1].isalpha())
    ]
    if figures:
        return all(completes(upper.text, lower.text) for upper, lower in figures) and any(
            not is_whole(upper.text) or (_is_full(upper, edges) and not upper.text.isdigit()) for upper, _ in figures
        )
    reads_on = all(len(up.spans) > 2 or (_is_cut(up, edges) and not starts_item(low.text)) for up, low in filled)
    return reads_on and (len(pairs) < cells or all(len(upper.spans) > 1 for upper, _ in filled))


def _is_cut(slot: Slot, edges: list[float]) -> bool:
    """Whether the cell's words break off at its border. Those of an indented label do without filling it."""
    end = slot.spans[-1]
    reaches = end.right > edges[slot.last + 1] - end.size - _PADDING and end.left - edges[slot.first] < 4.5 * end.size
    return reaches or _is_full(slot, edges) or slot.text.count("（") > slot.text.count("）")


def _is_full(slot: Slot, edges: list[float]) -> bool:
    end = slot.spans[-1]
    return end.right - end.left > edges[slot.last + 1] - edges[slot.first] - 1.3 * end.size - 2 * _PADDING
