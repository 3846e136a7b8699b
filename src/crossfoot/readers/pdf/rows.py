"""Which printed lines make one row of a table: labels and figures wrap, and cells are centred on one another."""

from bisect import bisect
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from crossfoot.readers.patterns import MARKER, NUMBERING, OPEN_END, is_wide
from crossfoot.readers.pdf.draft import Row, Slot
from crossfoot.readers.pdf.figures import completes, is_value, is_whole
from crossfoot.readers.pdf.page import Span, lines_of


class Strip(NamedTuple):
    """A printed line of a table, by column."""

    cells: dict[int, list[Span]]
    baseline: float
    size: float
    values: frozenset[int]  # the columns, after the first, that hold a figure

    @property
    def middle(self) -> float:
        return self.baseline - 0.35 * self.size


def strips_of(placed: list[tuple[int, Span]]) -> list[Strip]:
    columns = {id(span): column for column, span in placed}
    strips = []
    for line in lines_of(span for _, span in placed):
        cells: dict[int, list[Span]] = {}
        for span in line.spans:
            cells.setdefault(columns[id(span)], []).append(span)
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
    groups: list[list[Strip]] = []
    for i, strip in enumerate(strips):
        joins = i and bands[i] == bands[i - 1]
        if joins and (i in centred or _continues(groups[-1], strips[i : i + 2], limits, pitch, banded)):
            groups[-1].append(strip)
        else:
            groups.append([strip])
    return [_row(group) for group in groups]


def _row(group: list[Strip]) -> Row:
    columns = sorted({column for strip in group for column in strip.cells})
    return [Slot(c, c, [span for strip in group for span in strip.cells.get(c, ())]) for c in columns]


def _centred(strips: list[Strip], bands: list[int]) -> set[int]:
    """The lines that join the one before because figures stand halfway between two lines of their label."""
    joining = set()
    for i, (above, strip, below) in enumerate(zip(strips, strips[1:], strips[2:], strict=False), 1):
        up, down = strip.baseline - above.baseline, below.baseline - strip.baseline
        wrapped = (above.cells.keys() & below.cells.keys()) - strip.cells.keys() - above.values - below.values
        between = strip.values and not strip.values & (above.values | below.values)
        if wrapped and between and bands[i - 1] == bands[i + 1] and max(up, down) < 1.15 * strip.size:
            joining |= {i, i + 1}
    return joining


def _continues(
    group: list[Strip], ahead: list[Strip], limits: dict[int, float], pitch: float | None, banded: bool
) -> bool:
    last, strip = group[-1], ahead[0]
    gap = strip.baseline - last.baseline
    above = {column: spans for earlier in group for column, spans in earlier.cells.items()}
    values = frozenset().union(*(earlier.values for earlier in group))
    if gap > 2.1 * strip.size:
        return False
    if clashing := values & strip.values:
        return all(_ends_figure(above[c][-1], strip.cells[c][0], gap, pitch) for c in clashing)
    if gap < 0.8 * strip.size:
        return True
    shared = above.keys() & strip.cells.keys()
    if not shared:
        return banded or (not values and not _closed(above[min(above)][-1].text)) or (bool(values) and not strip.values)
    column = min(shared)
    upper, lower = above[column], strip.cells[column]
    if values and not strip.values:
        if column or (banded and not _closed(lower[-1].text)):
            return True
        # A label below its figures: the line may as well begin the next row's label, or head a section.
        tighter = len(ahead) == 1 or gap < 0.9 * (ahead[1].baseline - strip.baseline)
        return _must_go_on(upper[-1].text, lower[0].text) or (tighter and _wraps(upper, lower, limits[0], gap, pitch))
    if values:
        return False
    return _must_go_on(upper[-1].text, lower[0].text) or _wraps(upper, lower, limits[column], gap, pitch)


def _ends_figure(upper: Span, lower: Span, gap: float, pitch: float | None) -> bool:
    if not completes(upper.text, lower.text):
        return False
    cut_short = "," in upper.text and "." in upper.text and len(lower.text) == 1 and upper.text[-2] == "."
    return not is_whole(upper.text) or not is_whole(lower.text) or cut_short


def _closed(text: str) -> bool:
    return text.endswith((":", "："))


def _must_go_on(upper: str, lower: str) -> bool:
    if _closed(upper):
        return False
    unclosed = upper.count("(") + upper.count("（") > upper.count(")") + upper.count("）")
    word = lower.split(" ", 1)[0]
    return unclosed or (word[0].islower() and word.islower()) or OPEN_END.search(upper[-12:]) is not None


def _wraps(upper: list[Span], lower: list[Span], limit: float, gap: float, pitch: float | None) -> bool:
    """Whether the lower line's first word had no room on the upper line."""
    end, start = upper[-1], lower[0]
    if _closed(end.text) or end.bold != start.bold or abs(end.size - start.size) > 0.6:
        return False
    if starts_item(start.text) or (pitch and gap > 1.12 * pitch):
        return False
    room = limit - end.right - first_word_width(start)
    if pitch and gap < 0.88 * pitch:
        return room < 3 * end.size
    return room < 0 and end.right - upper[0].left > 5 * end.size


def first_word_width(span: Span) -> float:
    """With the space before it. Chinese may break after any character, but not inside a figure."""
    for i, char in enumerate(span.text):
        if char == " " or is_wide(char):
            return span.rights[i] - span.left
    return span.right - span.left + 0.3 * span.size


def starts_item(text: str) -> bool:
    return bool(MARKER.fullmatch(text.split(" ", 1)[0])) or any(pattern.match(text) for pattern in NUMBERING)
