"""Which printed lines make one row of a table: labels and figures wrap, and cells are centred on one another."""

from bisect import bisect
from collections.abc import Callable
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from crossfoot.readers.patterns import MARKER, NUMBERING, OPEN_END, is_wide
from crossfoot.readers.pdf.draft import Row, Slot
from crossfoot.readers.pdf.figures import completes, is_value, is_whole
from crossfoot.readers.pdf.page import Line, Span
from crossfoot.readers.pdf.words import OPEN_LABEL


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
        ahead = strips[i : i + 1 + (bands[i + 1 : i + 2] == [bands[i]])]
        joins = i and bands[i] == bands[i - 1]
        if joins and (i in centred or _continues(groups[-1], ahead, setting)):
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
        if not (wrapped and between and bands[i - 1] == bands[i + 1] and max(up, down) < 1.15 * strip.size):
            continue
        joining |= {i, i + 1}
        for top, bottom in zip(range(i - 2, -1, -1), range(i + 2, len(strips)), strict=False):
            steps = (
                strips[top + 1].baseline - strips[top].baseline,
                strips[bottom].baseline - strips[bottom - 1].baseline,
            )
            words = not strips[top].values and not strips[bottom].values and bands[top] == bands[bottom]
            if not words or any(abs(step - up - down) > 0.5 for step in steps):
                break
            joining |= {top + 1, bottom}
    return joining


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
        return all(_ends_figure(group, column, strip.cells[column][0].text) for column in clashing)
    if gap < 0.8 * strip.size:
        return True
    shared = above.keys() & strip.cells.keys()
    if values and strip.values:
        return setting.banded and not shared
    if values:
        return _trails(above, ahead, gap, setting, wrapped=len(group) > 1 and bool(group[-1].values))
    if not shared:
        return setting.banded or not _closed(above[min(above)][-1].text)
    upper, lower = above[min(shared)], strip.cells[min(shared)]
    if max(above) > 0 or _must_go_on(upper[-1].text, lower[0].text) or _hangs(upper, ahead, setting):
        return True
    return _wraps(upper, lower, setting, gap)


def _trails(above: dict[int, list[Span]], ahead: list[Strip], gap: float, setting: _Setting, wrapped: bool) -> bool:
    """Words below a row's figures may end its cells, but may as well begin the next row's or head a section."""
    strip = ahead[0]
    next_gap = ahead[1].baseline - strip.baseline if len(ahead) > 1 else 1e9
    labels = [line.cells[0] for line in ahead if 0 in line.cells]
    if len(labels) > 1 and ahead[1].values and _must_go_on(labels[0][-1].text, labels[1][0].text):
        return False
    if setting.banded and not _closed(strip.cells[max(strip.cells)][-1].text):
        return True
    if 0 in strip.cells and 0 not in above:
        return False
    if 0 not in strip.cells:
        return gap < 0.9 * next_gap or (gap < 1.1 * next_gap and not setting.low)
    upper, lower = above[0], strip.cells[0]
    if lower[0].left < upper[0].left - 0.6 * strip.size and not is_wide(lower[0].text[0]):
        return False
    nearer = gap < (1.05 if wrapped else 0.9) * next_gap
    return _must_go_on(upper[-1].text, lower[0].text) or (nearer and _wraps(upper, lower, setting, gap))


def _hangs(upper: list[Span], ahead: list[Strip], setting: _Setting) -> bool:
    """A long label, then one indented line and no more: a heading would have several under it."""
    start, lower = upper[0], ahead[0].cells[0][0]
    following = ahead[1].cells.get(0) if len(ahead) > 1 else None
    indented = 0.4 * start.size < lower.left - start.left < 2.5 * start.size
    alone = not following or following[0].left < lower.left - 0.4 * start.size
    long = upper[-1].right - start.left > (8 if is_wide(start.text[0]) else 15) * start.size
    alike = start.bold == lower.bold and not _closed(upper[-1].text) and not starts_item(lower.text)
    return indented and alone and long and alike


def _ends_figure(group: list[Strip], column: int, rest: str) -> bool:
    start = "".join(span.text for strip in group for span in strip.cells.get(column, ()))
    if not completes(start, rest):
        return False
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
    if _closed(end.text) or end.bold != start.bold or abs(end.size - start.size) > 0.6:
        return False
    if starts_item(start.text) or (pitch and gap > 1.12 * pitch):
        return False
    room = setting.limits[0] - end.right - first_word_width(start)
    if pitch and gap < 0.88 * pitch:
        return room < 3 * end.size
    return room < 0 and end.right - upper[0].left > (3.5 if is_wide(end.text[-1]) else 5) * end.size


def first_word_width(span: Span) -> float:
    """With the space before it. Chinese may break after any character, but not inside a figure."""
    for i, char in enumerate(span.text):
        if char == " " or is_wide(char):
            return span.rights[i] - span.left
    return span.right - span.left + 0.3 * span.size


def starts_item(text: str) -> bool:
    return bool(MARKER.fullmatch(text.split(" ", 1)[0])) or any(pattern.match(text) for pattern in NUMBERING)
