"""Which printed lines make one row of a table: labels and figures wrap, and cells are centred on one another."""

import re
from bisect import bisect
from collections.abc import Callable
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from crossfoot.readers.patterns import MARKER, NUMBERING, OPEN_END, is_wide
from crossfoot.readers.pdf.draft import Row, Slot
from crossfoot.readers.pdf.figures import completes, has_digit, is_begun, is_value, is_whole
from crossfoot.readers.pdf.page import Line, Span
from crossfoot.readers.pdf.words import LABEL_START, OPEN_LABEL

_LETTERED = re.compile(r"[a-z][.)][\u4e00-\u9fff]")


class Strip(NamedTuple):
    """A printed line of a table, by column."""

    cells: dict[int, list[Span]]
    baseline: float
    size: float
    values: frozenset[int]  # the columns, after the first, that hold a figure

    @property
    def middle(self) -> float:
        return self.baseline - 0.35 * self.size


class _Setting(NamedTuple):
    """How a table is set."""

    limits: dict[int, float]
    pitch: float | None  # from one row of a single line to the next
    banded: bool  # rules or shading part nearly all its rows
    low: bool  # figures stand level with the last line of a wrapped cell


def strips_of(lines: list[Line], column_of: Callable[[Span], int]) -> list[Strip]:
    strips = []
    for line in lines:
        cells: dict[int, list[Span]] = {}
        for span in line.spans:
            cells.setdefault(column_of(span), []).append(span)
        values = frozenset(column for column, spans in cells.items() if column and is_value(spans[0].text))
        strips.append(Strip(cells, line.baseline, line.size, values))
    return strips


def rows_of(strips: list[Strip], limits: dict[int, float], dividers: list[float]) -> list[Row]:
    """`limits` say how far right each column's text may run; `dividers` are the y of rules across the labels."""
    bands = [bisect(dividers, strip.middle) for strip in strips]
    valued = [band for band, strip in zip(bands, strips, strict=True) if strip.values]
    banded = len(valued) > 2 and len(set(valued)) > 0.75 * len(valued)
    pitches = [b.baseline - a.baseline for a, b in pairwise(strips) if a.values & b.values]
    pitch = median(pitches) if pitches else None
    centred = _centred(strips, bands)
    setting = _Setting(limits, pitch, banded, _sits_low(strips))
    groups: list[list[Strip]] = []
    for i, strip in enumerate(strips):
        ahead = strips[i : min(i + 7, bisect(bands, bands[i]))]
        joins = i > 0 and bands[i] == bands[i - 1]
        if i in centred or i - 1 in centred:
            joins = centred.get(i) == centred.get(i - 1)
        else:
            joins = joins and _continues(groups[-1], ahead, setting)
        if joins:
            groups[-1].append(strip)
        else:
            groups.append([strip])
    return [_row(group) for group in groups]


def _row(group: list[Strip]) -> Row:
    columns = sorted({column for strip in group for column in strip.cells})
    return [Slot(c, c, [span for strip in group for span in strip.cells.get(c, ())]) for c in columns]


def _centred(strips: list[Strip], bands: list[int]) -> dict[int, int]:
    """Rows whose figures stand at the middle of their wrapped cells: for each of their lines, the figures' line."""
    ends: dict[int, float] = {}
    for strip in strips:
        for column, spans in strip.cells.items():
            ends[column] = max(ends.get(column, 0.0), spans[-1].right)
    owners: dict[int, int] = {}
    halved = False
    for i, strip in enumerate(strips):
        for top, bottom in zip(range(i - 1, -1, -1), range(i + 1, len(strips)), strict=False) if strip.values else ():
            above, below = strips[top], strips[bottom]
            if top in owners or bands[top] != bands[bottom] or not _mirrored(above, strip, below):
                break
            column = min(above.cells.keys() & below.cells.keys())
            inner = next(line for line in strips[top + 1 : bottom + 1] if column in line.cells)
            step = (inner.baseline - above.baseline) / strip.size
            full = above.cells[column][-1].right + first_word_width(inner.cells[column][0]) > ends[column] - strip.size
            if step > 2.3 or not (
                inner is below or (full and not _is_parallel(above.cells[column], inner.cells[column]))
            ):
                break
            halved |= inner is below
            owners |= {top: i, i: i, bottom: i}
    # With an odd number of lines in every cell, the figures may as well stand level with each cell's last.
    return owners if halved else {}


def _mirrored(above: Strip, strip: Strip, below: Strip) -> bool:
    even = abs(above.baseline + below.baseline - 2 * strip.baseline) < 0.6 * strip.size
    return even and not (above.values or below.values) and not above.cells.keys().isdisjoint(below.cells)


def _is_parallel(upper: list[Span], lower: list[Span]) -> bool:
    """Labels that end alike, or of which the second is numbered, are two items."""
    first, second = upper[-1].text, lower[0].text
    ended = _closed(first) or first.endswith("）")
    begins = starts_item(second) or second[0] in "—－" or LABEL_START.match(second) is not None
    return ended or begins or (len(first) > 5 and first[-5:] == second[-5:])


def _sits_low(strips: list[Strip]) -> bool:
    return bool(strips[-1].values) and not strips[0].values and max(strips[0].cells) > 0


def _continues(group: list[Strip], ahead: list[Strip], setting: _Setting) -> bool:
    """Whether the first strip ahead belongs to the row so far."""
    strip = ahead[0]
    gap = strip.baseline - group[-1].baseline
    above = {column: spans for earlier in group for column, spans in earlier.cells.items()}
    values = frozenset().union(*(earlier.values for earlier in group))
    if gap > 2.1 * strip.size:
        return False
    if clashing := values & strip.values:
        pieces = [(_so_far(group, column), strip.cells[column][0].text) for column in clashing]
        if any(_is_broken_off(start, rest) for start, rest in pieces):
            return all(completes(start, rest) or is_begun(start + rest) for start, rest in pieces)
        return all(_ends_figure(group, strip, column, setting.banded) for column in clashing)
    if gap < 0.8 * strip.size:
        return True
    if not values and len(strip.values & above.keys()) > max(1, len(strip.values) / 2):
        return False  # figures under the names of their columns
    shared = above.keys() & strip.cells.keys()
    if values and strip.values:
        return setting.banded and not shared
    if values:
        return _trails(above, ahead, gap, setting, wrapped=len(group) > 1 and bool(group[-1].values))
    if not shared:
        return setting.banded or not _closed(above[min(above)][-1].text)
    upper, lower = above[min(shared)], strip.cells[min(shared)]
    if max(above) > 0 or _must_go_on(upper[-1].text, lower[0].text):
        return True
    return not _closed(upper[-1].text) and (_hangs(group[0].cells[0], ahead) or _wraps(upper, lower, setting, gap))


def _trails(above: dict[int, list[Span]], ahead: list[Strip], gap: float, setting: _Setting, wrapped: bool) -> bool:
    """Words below a row's figures may end its cells, but may as well begin the next row's or head a section."""
    strip = ahead[0]
    next_gap = ahead[1].baseline - strip.baseline if len(ahead) > 1 else 1e9
    if _leads_to_figures(ahead):
        return False
    if setting.banded and not _closed(strip.cells[max(strip.cells)][-1].text):
        return True
    if 0 in strip.cells and 0 not in above:
        return False
    if 0 not in strip.cells:
        return gap < 0.9 * next_gap or (gap < 1.1 * next_gap and not setting.low)
    upper, lower = above[0], strip.cells[0]
    if lower[0].left < upper[0].left - 0.6 * strip.size and (wrapped or not is_wide(lower[0].text[0])):
        return False
    nearer = gap < (1.05 if wrapped else 0.9) * next_gap
    return _must_go_on(upper[-1].text, lower[0].text) or (nearer and _wraps(upper, lower, setting, gap))


def _leads_to_figures(ahead: list[Strip]) -> bool:
    """Whether the lines are plainly the start of the next row's label."""
    for upper, lower in pairwise(ahead):
        if not (0 in upper.cells and 0 in lower.cells and _must_go_on(upper.cells[0][-1].text, lower.cells[0][0].text)):
            break
        if lower.values:
            return True
    return False


def _hangs(first: list[Span], ahead: list[Strip]) -> bool:
    """A long label, then indented lines down to one row of figures and no more: a heading would have several rows."""
    start, lower = first[0], ahead[0].cells[0][0]
    long = first[-1].right - start.left > (7.5 if is_wide(start.text[0]) else 15) * start.size
    indented = 0.4 * start.size < lower.left - start.left < 2.5 * start.size
    if not (long and indented) or start.bold != lower.bold or starts_item(lower.text):
        return False
    indents = [strip.cells[0][0].left - lower.left if 0 in strip.cells else -99 for strip in ahead]
    end = next((i for i, strip in enumerate(ahead) if strip.values), None)
    if end is None or any(abs(indent) > 1 for indent in indents[: end + 1]):
        return False
    return end + 1 == len(ahead) or indents[end + 1] < -0.4 * start.size


def _so_far(group: list[Strip], column: int) -> str:
    return "".join(span.text for strip in group for span in strip.cells.get(column, ()))


def _is_broken_off(start: str, rest: str) -> bool:
    """Whether a figure plainly goes on in the next line, which shows that its whole row does."""
    return is_begun(start) or (start == "-" and is_begun(start + rest))


def _ends_figure(group: list[Strip], strip: Strip, column: int, banded: bool) -> bool:
    start = _so_far(group, column)
    if not completes(start, rest := strip.cells[column][0].text):
        return False
    if not has_digit(start):
        # A minus may be left on the line above its figure, but a dash there is more often another row's nil.
        return start == "-" and len(rest) > 5 and (banded or 0 not in strip.cells or 0 not in group[-1].cells)
    cut_short = "," in start and len(rest) == 1 and start[-2] == "."
    return not is_whole(start) or not is_whole(rest) or cut_short


def _closed(text: str) -> bool:
    return text.endswith((":", "："))


def _must_go_on(upper: str, lower: str) -> bool:
    if _closed(upper):
        return False
    unclosed = upper.count("(") + upper.count("（") > upper.count(")") + upper.count("）")
    word = lower.split(" ", 1)[0]
    return (
        unclosed
        or (word[0].islower() and word.islower())
        or bool(OPEN_END.search(upper[-12:]) or OPEN_LABEL.search(upper[-2:]))
    )


def _wraps(upper: list[Span], lower: list[Span], setting: _Setting, gap: float) -> bool:
    """Whether the lower line's first word had no room on the upper line."""
    end, start, pitch = upper[-1], lower[0], setting.pitch
    if _is_parallel(upper, lower) or end.bold != start.bold or abs(end.size - start.size) > 0.6:
        return False
    if pitch and gap > 1.12 * pitch:
        return False
    room = setting.limits[0] - end.right - first_word_width(start)
    if pitch and gap < 0.88 * pitch:
        return room < (0.5 if is_wide(end.text[-1]) else 3) * end.size
    return room < 0 and end.right - upper[0].left > (3.5 if is_wide(end.text[-1]) else 5) * end.size


def first_word_width(span: Span) -> float:
    """With the space before it. Chinese may break after any character, but not inside a figure."""
    for i, char in enumerate(span.text):
        if char == " " or is_wide(char):
            return span.rights[i] - span.left
    return span.right - span.left + 0.3 * span.size


def starts_item(text: str) -> bool:
    return bool(MARKER.fullmatch(text.split(" ", 1)[0])) or any(p.match(text) for p in (*NUMBERING, _LETTERED))
