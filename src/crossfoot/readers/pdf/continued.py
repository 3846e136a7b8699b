"""A table that runs on in the next column or on the next page, with its header repeated or not."""

from crossfoot.readers.pdf.draft import Draft, Row, Slot, has_values
from crossfoot.readers.pdf.figures import completes, has_digit, is_value, is_whole
from crossfoot.readers.pdf.rows import starts_item

_ALIGNED = 4.0


def join(table: Draft, rest: Draft) -> bool:
    """Add `rest` to `table` if it is its continuation."""
    repeated = _repeated_rows(table.rows, rest.rows)
    if not repeated and _has_own_header(table, rest):
        return False
    if not _share_columns(table, rest, bool(repeated)):
        return False
    rows = rest.rows[repeated:]
    if rows and table.ruled and rest.ruled:
        _mend_split_row(table, rows)
    table.rows += rows
    table.uncertain |= rest.uncertain
    table.top, table.bottom, table.frame = rest.top, rest.bottom, rest.frame
    return True


def _texts(row: Row) -> list[str]:
    return [slot.text.replace(" ", "") for slot in row if slot.spans]


def _repeated_rows(rows: list[Row], rest: list[Row]) -> int:
    """How many rows repeat the header. A header that is only partly the same heads another table."""
    count = 0
    for old, new in zip(rows, rest, strict=False):
        if _texts(old) != _texts(new) or has_values(new):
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
    return any(
        slot.first in numeric and any(map(str.isalnum, slot.text)) and not slot.text[0] in ".," for slot in words
    )


def _share_columns(table: Draft, rest: Draft, same_header: bool) -> bool:
    """Renumber the cells of both, if need be, so that they have the same columns."""
    old, new = table.edges, rest.edges
    shift = old[0] - new[0] if table.ruled else old[-1] - new[-1]
    if len(old) == len(new):
        slack = 12.0 if table.ruled else 0.08 * (old[-1] - old[0])
        inner = zip(old[1:], new[1:], strict=True) if table.ruled else zip(old[2:], new[2:], strict=True)
        return same_header or all(abs(a - b - shift) < slack for a, b in inner)
    if table.ruled != rest.ruled:
        return False
    if not table.ruled:
        return _fit_unruled(table, rest)
    new = [x + shift for x in new]
    extra = [x for x in new if min(abs(x - edge) for edge in old) > _ALIGNED]
    if abs(old[-1] - new[-1]) > _ALIGNED or (not same_header and len(extra) > 0.3 * len(new) and len(old) > 3):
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
    """A column that is empty on the later page is not seen there."""
    centres = {slot.first: slot.spans[0].centre for row in rest.rows for slot in row if slot.spans}
    places = {
        c: sum(edge < x for edge in table.edges[1:-1]) if c or x > table.edges[1] else 0 for c, x in centres.items()
    }
    if len(set(places.values())) < len(places) or any(s.first != s.last for row in rest.rows for s in row):
        return False
    for slot in (slot for row in rest.rows for slot in row):
        slot.first = slot.last = places[slot.first]
    return True


def _mend_split_row(table: Draft, rows: list[Row]) -> None:
    """A row cut by the page break is made whole, and a merged cell goes on down."""
    last = len(table.rows)
    above = {s.first: s for r, row in enumerate(table.rows) for s in row if r + s.rows == last}
    pairs = [(above.get(slot.first), slot) for slot in rows[0] if slot.spans]
    if _is_remainder(pairs, table.edges, len(rows[0])):
        for slot in rows.pop(0):
            if upper := above.get(slot.first):
                upper.spans += slot.spans
                upper.rows += slot.rows - 1
        return
    for slot in rows[0][:2]:
        upper = above.get(slot.first)
        if upper and not slot.spans and (upper.rows > 1 or slot.rows > 1) and upper.last == slot.last:
            upper.rows += slot.rows


def _is_remainder(pairs: list[tuple[Slot | None, Slot]], edges: list[float], cells: int) -> bool:
    """Whether every cell of the row reads on from the cell above."""
    sure = False
    for upper, lower in pairs:
        if upper is None or upper.last != lower.last:
            return False
        if not upper.spans:
            continue
        end = upper.spans[-1]
        full = end.right - end.left > edges[upper.last + 1] - edges[upper.first] - 1.3 * end.size - 11
        if is_value(upper.text) or is_value(lower.text):
            if not completes(upper.text, lower.text) or (is_whole(upper.text) and upper.text.isdigit()):
                return False
            if not full and is_whole(upper.text):
                return False
            sure = True
        elif not full and len(upper.spans) < 3 or starts_item(lower.text) and len(upper.spans) < 3:
            return False
    empty_above = [lower for upper, lower in pairs if upper and not upper.spans]
    if empty_above and len(empty_above) == len(pairs):
        return all(lower.first for lower in empty_above)
    return sure or (len(pairs) < cells and not any(is_value(lower.text) for lower in empty_above))
