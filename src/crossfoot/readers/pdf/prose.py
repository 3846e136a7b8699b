"""Lines into paragraphs, within a column and from one column or page to the next."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from crossfoot.readers.patterns import CAPTION, MARKER, OPEN_END, UNIT_LINE, is_wide
from crossfoot.readers.pdf.page import Line
from crossfoot.readers.pdf.rows import first_word_width, starts_item
from crossfoot.readers.pdf.text import has_wide

_STOP = re.compile(r"[.。!！?？:：;；][\"'”’)）」]*$")
_BULLET = re.compile(r"[•●○◦▪■□◆◇➢►▸√☐☑☒✓\ue000-\uf8ff]")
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
    shift = (line.left - following.measure.left) - (last.left - passage.measure.left)
    if _STOP.search(last.text[-4:]):
        indented = len(following.lines) > 1 and line.left - following.lines[1].left > line.size
        flush = abs(last.right - passage.measure.right) < 1.2 * last.size
        if indented or not flush or not has_wide(last.text):
            return False
    return _runs_into(passage, line, passage.measure.right, shift)


def _runs_into(passage: Passage, line: Line, right: float, shift: float) -> bool:
    """`shift` is how much further in than the passage's last line the new line starts."""
    last = passage.lines[-1]
    end, start = last.spans[-1].text, line.spans[0].text
    stopped = _STOP.search(end[-4:])
    if abs(line.size - last.size) > 0.13 * last.size + 0.5 * (not stopped) or _BULLET.match(start):
        return False
    if _stands_alone(line) or (len(passage.lines) == 1 and _stands_alone(last) and last.right < right - 2 * last.size):
        return False
    item = starts_item(start)
    long = last.right - last.left > 12 * last.size
    if (
        not stopped
        and not item
        and long
        and (start[0].islower() or start[0] in _NEVER_FIRST or OPEN_END.search(end[-12:]))
    ):
        return True
    slack = 2.2 if is_wide(end[-1]) or is_wide(start[0]) else 1.0
    if right - last.right - first_word_width(line.spans[0]) > (0.3 if stopped else slack) * last.size:
        return False
    if (
        last.bold != line.bold
        and (line.bold or len(passage.lines) == 1)
        and (stopped or last.right < right - last.size)
    ):
        return False
    if item and (stopped or len(line.spans) > 1 or shift > line.size or line.bold or starts_item(last.text)):
        return False
    hanging = len(passage.lines) == 1 and (starts_item(last.text) or len(last.spans) > 1 or _BULLET.match(last.text))
    if shift > 0.9 * line.size and not hanging:
        return not stopped and shift < 6 * line.size and len(passage.lines) == 1 and not has_wide(end)
    # After a full stop, a line that starts where an indented first line did is another first line.
    indented = last.left - passage.measure.left > 1.5 * last.size and has_wide(end)
    return not (stopped and len(passage.lines) == 1 and indented and shift > -0.9 * line.size)


def _stands_alone(line: Line) -> bool:
    """A table's caption or unit line, or a line of cells."""
    text = line.spans[0].text
    wide_gaps = sum(b.left - a.right > 3 * line.size and not MARKER.fullmatch(a.text) for a, b in pairwise(line.spans))
    unit = len(text) < 90 and UNIT_LINE.match(text) and (text[-1] in ")）" or has_wide(text))
    return bool(wide_gaps or (CAPTION.match(text) and not _STOP.search(text)) or (unit and _names_unit(text)))


def _names_unit(text: str) -> bool:
    """Words in brackets may as well end a sentence."""
    return UNIT_LINE.search(f" {text} ") is not None
