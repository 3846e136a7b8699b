"""Panels of key figures, where a large number stands beside a short label, read as the sentences that they stand for.

`$4.8 billion` over `Revenue` over `▲12%` becomes `Revenue was $4.8 billion, up 12%.`, and is checked as any other is.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from crossfoot.language.figures import Figure, read_cell
from crossfoot.language.text import fold, is_chinese
from crossfoot.language.units import NO_UNIT
from crossfoot.language.vocabulary import pattern, says, topic
from crossfoot.readers.patterns import FULL_STOP, UNIT_LINE, width
from crossfoot.readers.text import joined, sliced
from crossfoot.records.document import Text

_WORDS = topic("panels")
_LONGEST_LABEL = 70
_MOST_FIGURES = 40  # on one page. More are the labels of a chart or a map
_REACH = 1.6  # between a figure and its label, as a share of the figure's size
_TOUCHING = 0.4  # and between a figure and the currency before it
_ARROW = re.compile(r"(?:(?P<rose>[+▲△↑])|[-▼▽↓]) ?(?=[$£€¥]?\d)")


class Scrap(NamedTuple):
    """A line of a page and where it stands, in points from the top left corner."""

    text: Text
    left: float
    top: float
    right: float
    bottom: float
    size: float


class Panel(NamedTuple):
    sentence: Text
    scraps: tuple[int, ...]  # the indexes of those that it was made from, its figure first


_Gap = Callable[[Scrap, Scrap], float | None]


def find_panels(scraps: Sequence[Scrap], larger: float) -> list[Panel]:
    """Return a panel for each figure that has a label, and is so many times larger than it."""
    figures = [index for index, scrap in enumerate(scraps) if is_key_figure(scrap.text.string)]
    if len(figures) > _MOST_FIGURES:
        return []
    scraps, units = _with_units(scraps, figures)
    others = set(range(len(scraps))).difference(*units.values())
    free = {index for index in others if _is_label(scraps[index].text.string)}
    remarks = {index for index in others if is_comparison(scraps[index].text.string)}
    pairs = _paired(scraps, figures, free, larger)
    free, remarks = free - {*pairs.values()}, remarks - {*pairs}
    panels = []
    for figure, first in pairs.items():
        label = _whole_label(scraps, first, free)
        after = _remarks(scraps, [figure, *label], remarks)
        words = joined(scraps[at].text for at in label)
        sentence = _sentence(scraps[figure].text, words, [scraps[at].text for at in after])
        if sentence and not _runs_on(scraps, label[-1], {*after, *pairs, *pairs.values()}):
            free, remarks = free - {*label}, remarks - {*after}
            panels.append(Panel(sentence, (figure, *units[figure], *label, *after)))
    return panels


def _with_units(scraps: Sequence[Scrap], figures: list[int]) -> tuple[list[Scrap], dict[int, list[int]]]:
    """Return the scraps, each figure with the currency and unit that are set beside it, and which those are."""
    whole, units = list(scraps), {figure: list[int]() for figure in figures}
    loose = [at for at, scrap in enumerate(scraps) if re.fullmatch(r"\D{1,12}", scrap.text.string)]
    for figure in figures:
        near = ((gap, at) for at in loose if (gap := _unit_gap(scraps[figure], scraps[at])) is not None)
        for _, at in sorted(near):
            longer = _side_by_side(whole[figure], scraps[at])
            if is_key_figure(longer.text.string):
                whole[figure] = longer
                units[figure].append(at)
                loose.remove(at)
    return whole, units


def _unit_gap(figure: Scrap, unit: Scrap) -> float | None:
    """The boxes of a slide are wider than their words, so they may overlap."""
    is_level = figure.top - figure.size / 4 < (unit.top + unit.bottom) / 2 < figure.bottom
    gap = unit.left - figure.right if unit.left > figure.left else figure.left - unit.right
    reach = _REACH if unit.left > figure.left else _TOUCHING
    return abs(gap) if is_level and gap < reach * figure.size else None


def _side_by_side(figure: Scrap, unit: Scrap) -> Scrap:
    first, second = sorted((figure, unit), key=lambda scrap: scrap.left)
    text = joined((first.text, second.text), " " if re.match("[A-Za-z]{3}", second.text.string) else "")
    return figure._replace(text=text, left=first.left, right=max(first.right, second.right))


def _paired(scraps: Sequence[Scrap], figures: list[int], labels: set[int], larger: float) -> dict[int, int]:
    """Return the label of each figure that has one.

    The labels of one page are taken to be on the same side of their figures where they can be, since in a grid the
    label of one panel is also next to the figure of another.
    """
    paired: dict[int, int] = {}
    while True:
        left, free = [figure for figure in figures if figure not in paired], labels - {*paired.values()}
        sides = [_pairs(scraps, left, free, gap, larger) for gap in (_under, _over, _beside)]
        if not (best := max(sides, key=lambda pairs: (len(pairs), -sum(gap for gap, *_ in pairs)))):
            return paired
        paired |= {figure: label for _, figure, label in best}


def _runs_on(scraps: Sequence[Scrap], last: int, taken: set[int]) -> bool:
    """Return whether a label is only the first lines of a paragraph."""
    end = scraps[last]
    others = (scrap for at, scrap in enumerate(scraps) if at not in taken and abs(scrap.size - end.size) < 0.5)
    under = (scrap for scrap in others if (gap := _under(end, scrap)) is not None and gap < end.size / 2)
    return any(not scrap.text.string[0].isupper() for scrap in under)


def _figure_in(string: str) -> Figure | None:
    return read_cell(pattern("panels.around_a_figure").sub("", fold(string))) if len(string) < 24 else None


def is_key_figure(string: str) -> bool:
    """Return whether some text is a figure alone, and not a year."""
    figure = _figure_in(string)
    return figure is not None and not figure.nil and not re.fullmatch(r"(?:19|20)\d\d", string)


def is_comparison(string: str) -> bool:
    """Return whether some text compares a figure with another period's, as `up 4%` does."""
    return says("panels.comparison", fold(string))


def _is_label(string: str) -> bool:
    is_words = sum(map(str.isalpha, string)) > 1 and width(string) <= _LONGEST_LABEL and not is_key_figure(string)
    is_other = FULL_STOP.search(string) or UNIT_LINE.search(string) or is_comparison(string)
    return is_words and not is_other


def _under(one: Scrap, other: Scrap) -> float | None:
    """Return the gap down to another scrap, or None where that is not under this one."""
    overlap = min(one.right, other.right) - max(one.left, other.left)
    is_lined_up = overlap > 0.6 * min(one.right - one.left, other.right - other.left)
    return other.top - one.bottom if is_lined_up and other.top + other.bottom > 2 * one.bottom else None


def _over(one: Scrap, other: Scrap) -> float | None:
    return _under(other, one)


def _beside(one: Scrap, other: Scrap) -> float | None:
    is_level = one.top < (other.top + other.bottom) / 2 < one.bottom
    gap = max(other.left - one.right, one.left - other.right)
    return gap / 2 if is_level and gap > -one.size else None


def _pairs(
    scraps: Sequence[Scrap], figures: list[int], labels: set[int], gap_of: _Gap, larger: float
) -> list[tuple[float, int, int]]:
    """Return the gap, the figure and the label of each pair on one side, the closest first."""
    near = sorted(
        (gap, figure, label)
        for figure in figures
        for label in labels
        if scraps[figure].size >= larger * scraps[label].size
        and (gap := gap_of(scraps[figure], scraps[label])) is not None
        and gap < _REACH * scraps[figure].size
    )
    pairs: list[tuple[float, int, int]] = []
    for gap, figure, label in near:
        if all(figure != taken and label != its for _, taken, its in pairs):
            pairs.append((gap, figure, label))
    return pairs


def _whole_label(scraps: Sequence[Scrap], first: int, free: set[int]) -> list[int]:
    """Return the lines of a label that wraps, from the top."""
    lines = [first]
    for gap_of in (_under, _over, _under, _over):
        end = scraps[lines[-1 if gap_of is _under else 0]]
        close = (
            at for at in sorted(free - {*lines}) if (gap := gap_of(end, scraps[at])) is not None and gap < end.size / 2
        )
        if (more := next((at for at in close if abs(scraps[at].size - end.size) < 0.5), None)) is not None:
            lines.insert(len(lines) if gap_of is _under else 0, more)
    return lines


def _remarks(scraps: Sequence[Scrap], panel: list[int], remarks: set[int]) -> list[int]:
    """Return the smaller lines under or beside a panel that compare its figure with another."""
    size, found = scraps[panel[0]].size, list[int]()
    for at in sorted(remarks, key=lambda at: scraps[at].top):
        gaps = [_under(scraps[part], scraps[at]) for part in (*panel, *found)]
        gaps.append(_beside(scraps[panel[0]], scraps[at]) if scraps[at].left > scraps[panel[0]].left else None)
        if scraps[at].size < size and len(found) < 2 and any(gap is not None and gap < 0.8 * size for gap in gaps):
            found.append(at)
    return found


def _sentence(figure: Text, label: Text, remarks: Sequence[Text]) -> Text | None:
    """Return None for a bare small number, which is more likely that of a step or a chapter."""
    language = "zh" if is_chinese(label.string) else "en"
    words = {name: Text(_WORDS[name][language]) for name in ("link", "rose", "fell", "comma", "stop")}
    read = _figure_in(figure.string)
    if read and read.unit.scale is None and (unit := pattern("panels.label_unit").search(fold(label.string))):
        before, after = (label.string[slice(*unit.span(part))].rstrip("s") for part in ("before", "after"))
        sign = Text("" if read.unit != NO_UNIT else before)
        figure = joined((sign, figure, Text(f" {after}" if after.isascii() and len(after) > 2 else after)), "")
        label = sliced(label, 0, unit.start())
    elif read and read.unit == NO_UNIT and "," not in figure.string:
        return None
    label = sliced(label, 0, len(label.string.rstrip(":： *")))
    # A label in lower case was written to follow its figure: `$30.2B in sales`.
    follows = language == "en" and label.string.split(" ")[0].islower()
    parts = [figure, Text(" "), label] if follows else [label, words["link"], figure]
    for remark in remarks:
        if remark.string[0] in "(（":
            parts += [Text(" "), remark]
        elif ":" in remark.string:
            parts += [Text(" ("), remark, Text(")")]
        else:
            parts += [words["comma"], *_in_words(remark, words)]
    return joined((*parts, words["stop"]), "")


def _in_words(remark: Text, words: dict[str, Text]) -> Iterator[Text]:
    """Yield a comparison with `up` or `down` in place of its first sign or arrow."""
    arrow = _ARROW.search(fold(remark.string))
    if not arrow or re.search(r"\d|[:：]|up|down|增|降|减", fold(remark.string[: arrow.start()])):
        yield remark
    else:
        yield sliced(remark, 0, arrow.start())
        yield words["rose" if arrow["rose"] else "fell"]
        yield sliced(remark, arrow.end(), len(remark.string))
