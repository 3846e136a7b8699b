"""Lines into paragraphs, within a column and from one column or page to the next."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from crossfoot.readers.patterns import CAPTION, MARKER, OPEN_END, UNIT_LINE
from crossfoot.readers.pdf.page import Line
from crossfoot.readers.pdf.rows import first_word_width, starts_item
from crossfoot.readers.pdf.text import has_wide
from crossfoot.readers.pdf.words import TABLE_NOTE, names_unit

_STOP = re.compile(r"[.。!！?？:：;；][\"'”’)）」]*$")
_BULLET = re.compile(r"[•●○◦▪■□◆◇➢►▸√☐☑☒✓\ue000-\uf8ff]")
_DISPLAY_SIZE = 18.0  # points. Such type is a title's or a slide's, and does not run on to the next page
_NEVER_FIRST = "，。、；：）%％,.;)"


@dataclass(slots=True, frozen=True)
class Measure:
    """The margins of a column of text, and the usual distance between its lines in font sizes."""

    left: float
    right: float
    leading: float


@dataclass(slots=True, eq=False)
class Passage:
    """A paragraph or heading. The measure is that of its last line."""

    lines: list[Line]
    measure: Measure


def measure_of(lines: list[Line], left: float, right: float) -> Measure:
    long = [line for line in lines if line.right - line.left > 0.6 * (right - left)]
    if len(long) > 2:
        # Punctuation may hang over the margin, and a table may be wider than the text.
        left, right = min(line.left for line in long), sorted(line.right for line in long)[int(0.8 * len(long))]
    steps = Counter(
        round((below.baseline - above.baseline) / above.size, 1)
        for above, below in pairwise(lines)
        if above.right > right - 4 * above.size and not _STOP.search(above.spans[-1].text[-4:])
    )
    return Measure(left, right, steps.most_common(1)[0][0] if steps else 2.0)


def passages_of(lines: list[Line], measure: Measure) -> list[Passage]:
    passages: list[Passage] = []
    for i, line in enumerate(lines):
        if passages and _goes_on(passages[-1], line, lines[i + 1] if i + 1 < len(lines) else None):
            passages[-1].lines.append(line)
        else:
            passages.append(Passage([line], measure))
    return passages


def _goes_on(passage: Passage, line: Line, following: Line | None) -> bool:
    last, measure = passage.lines[-1], passage.measure
    step = (line.baseline - last.baseline) / max(line.size, last.size)
    if step < 0.7:
        return True  # a raised mark or a bullet on a baseline of its own
    stopped = _STOP.search(last.spans[-1].text[-4:])
    usual = measure.leading
    if len(passage.lines) > 1 and last.baseline - passage.lines[-2].baseline > 0.9 * last.size:
        usual = (last.baseline - passage.lines[-2].baseline) / last.size
    chinese = has_wide(last.spans[-1].text)
    if step > (usual + 0.25 if stopped else max(usual + 0.45, 2.8 if chinese else 1.6)) or line.left > last.right:
        return False
    right = measure.right
    if len(passage.lines) > 1 and abs(passage.lines[-2].right - last.right) < 0.6 * last.size:
        right = last.right  # a justified block narrower than the column
    elif following and abs(line.right - last.right) < 0.6 * last.size and last.right - last.left > 14 * last.size:
        right = min(right, last.right + (measure.right - last.right) * bool(stopped))
    return _runs_into(passage, line, right, line.left - last.left)


def continues(passage: Passage, following: Passage) -> bool:
    """Whether the first passage of a column or page is the rest of the last one before it."""
    last, line = passage.lines[-1], following.lines[0]
    if last.size >= _DISPLAY_SIZE and last.frame.page != line.frame.page:
        return False
    # The margin may have moved, or may be unclear on a page of tables.
    shift = min(line.left - last.left, line.left - following.measure.left - last.left + passage.measure.left, key=abs)
    if _STOP.search(last.text[-4:]):
        indented = len(following.lines) > 1 and line.left - following.lines[1].left > line.size
        flush = abs(last.right - passage.measure.right) < 1.2 * last.size
        if indented or not flush or not has_wide(last.text):
            return False
    return _runs_into(passage, line, passage.measure.right, shift)


def _runs_into(passage: Passage, line: Line, right: float, shift: float) -> bool:
    """`shift` is how much further in than the passage's last line the new line starts."""
    last, opening = passage.lines[-1], len(passage.lines) == 1
    stopped = _STOP.search(last.spans[-1].text[-4:])
    if abs(line.size - last.size) > 0.13 * last.size + 0.5 * (not stopped) or _BULLET.match(line.spans[0].text):
        return False
    if _stands_alone(line) or (opening and last.right < right - 2 * last.size and _stands_alone(last, line)):
        return False
    room = (right - last.right - first_word_width(line.spans[0])) / last.size
    if stopped:
        return room < 0.3 and _after_stop(passage, line, shift / line.size)
    return _within_sentence(passage, line, room, shift / line.size)


def _hangs(passage: Passage) -> bool:
    """Whether it is the first line of a list item, whose other lines are indented."""
    [first, *others] = passage.lines
    return not others and bool(starts_item(first.text) or len(first.spans) > 1 or _BULLET.match(first.text))


def _after_stop(passage: Passage, line: Line, shift: float) -> bool:
    """The last line is full and ends a sentence. `shift` is in characters."""
    last, opening = passage.lines[-1], len(passage.lines) == 1
    if starts_item(line.text) or (last.bold != line.bold and (line.bold or opening)):
        return False
    if shift > 0.9:
        return _hangs(passage)
    # A line that starts where an indented first line did is another first line.
    indented = opening and last.left - passage.measure.left > 1.5 * last.size and has_wide(last.text)
    return not (indented and shift > -0.9)


def _within_sentence(passage: Passage, line: Line, room: float, shift: float) -> bool:
    """The last line ends with no stop: it is cut short by the margin, or it is a heading or a list item.

    `room` is what would be left of it, in characters, had the new line's first word stood on it.
    """
    last, opening = passage.lines[-1], len(passage.lines) == 1
    end, start = last.spans[-1].text, line.spans[0].text
    length = (last.right - last.left) / last.size
    if starts_item(start):
        return room < 0.3 and shift < 0.9 and len(line.spans) == 1 and not line.bold and not starts_item(last.text)
    if (length > 12 or not opening) and (start[0].islower() or start[0] in _NEVER_FIRST or OPEN_END.search(end[-12:])):
        return True
    if last.bold != line.bold and (line.bold or opening) and room > 0:
        return False
    if (
        last.size >= 13
        and line.baseline - last.baseline < 1.35 * last.size
        and end.isascii()
        and last.bold == line.bold
    ):
        return True  # a title in large type, broken where its designer chose
    if opening and room < 2 and shift > 1 and abs(last.left + last.right - line.left - line.right) < line.size:
        return True  # a centred title
    if has_wide(end) or has_wide(start):
        if shift > 0.9:
            return room < 0.3 and opening and shift < max(8, 0.35 * length)
        running = shift < -0.9 or not opening or ("，" in end and _is_long_and_alike(last, line))
        return room < (min(7.0, 0.25 * length) if running else 2.2)
    if shift > 0.9 and not (_hangs(passage) or (opening and shift < 6)):
        return False
    return room < (1.0 if start[0].isupper() else 0.4 * length)


def _is_long_and_alike(line: Line, below: Line) -> bool:
    return line.right - line.left > 30 * line.size and abs(line.size - below.size) < 0.3


def _stands_alone(line: Line, below: Line | None = None) -> bool:
    """A table's caption or unit line, or a line of cells. A long note on a table starts a passage but may go on."""
    text = line.spans[0].text
    wide_gaps = sum(b.left - a.right > 3 * line.size and not MARKER.fullmatch(a.text) for a, b in pairwise(line.spans))
    unit = len(text) < 90 and UNIT_LINE.match(text) and names_unit(text) and not _STOP.search(text)
    note = TABLE_NOTE.match(text) and not (below and _is_long_and_alike(line, below))
    return bool(wide_gaps or (CAPTION.match(text) and not _STOP.search(text)) or unit or note)
