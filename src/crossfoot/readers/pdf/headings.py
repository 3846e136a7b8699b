"""Which passages are headings, and how they nest."""

import re
from collections import Counter
from typing import NamedTuple

from crossfoot.readers.patterns import CAPTION, NUMBERING, UNIT_LINE
from crossfoot.readers.pdf.prose import Passage
from crossfoot.readers.pdf.text import has_wide

_DECIMAL = re.compile(r"\d{1,2}((?:\.\d{1,2}){1,4})\.?(?![\d%,.])")
_SENTENCE = re.compile(r"[。；;，,]$|。|[a-z)]\.$")
_AMOUNT = re.compile(r"\d,\d{3}|\d\.\d+\s?%|[$£€]\s?\d|\d\.\d\d(?![\d.])")
_TOP_KINDS = 2  # parts, chapters and items nest the same way wherever they stand


class _Style(NamedTuple):
    kind: int | None  # of numbering, outermost first
    size: float
    emphasis: int


def heading_levels(passages: list[Passage]) -> list[int | None]:
    """A level for each passage that is a heading. A style seen in an open section closes the sections inside it."""
    weights: Counter[tuple[float, bool]] = Counter()
    for passage in passages:
        for line in passage.lines:
            weights[line.size, line.spans[0].bold] += len(line.spans[0].text)
    size, bold = weights.most_common(1)[0][0] if weights else (0.0, False)
    levels: list[int | None] = []
    path: list[_Style] = []
    for passage in passages:
        if style := _style(passage, size, bold):
            path = [*path[: _depth(path, style)], style]
        levels.append(len(path) if style else None)
    return levels


def _style(passage: Passage, body_size: float, body_bold: bool) -> _Style | None:
    lines = passage.lines
    if len(lines) > 3:
        return None
    first, text = lines[0], " ".join(line.text for line in lines)
    chinese = has_wide(text)
    if len(text) > (70 if chinese else 160) or sum(map(str.isalpha, text)) < 2 or CAPTION.match(text):
        return None
    bold = not body_bold and all(line.bold for line in lines)
    italic = all(span.italic for line in lines for span in line.spans)
    large = first.size > 1.12 * body_size
    kind = _numbering(text)
    if kind is None and (UNIT_LINE.search(text) or len(first.spans) > 2 and not chinese):
        return None
    if (_SENTENCE.search(text) and not (bold and kind is not None)) or _AMOUNT.search(text, 6):
        return None
    capitals = text.isupper() and not chinese
    if not (bold or large or ((italic or capitals) and len(lines) == 1 and len(text) < 90)):
        short = len(lines) == 1 and len(text) < (40 if chinese else 70) and "，" not in text
        if kind is None or not short or re.search("[:：].", text) and kind >= _TOP_KINDS + 1:
            return None
    centred = abs(first.left + first.right - passage.measure.left - passage.measure.right) < 2 * first.size
    centred &= first.left - passage.measure.left > 3 * first.size
    return _Style(kind, round(first.size), 4 * bold + 2 * capitals + 2 * centred - italic)


def _numbering(text: str) -> int | None:
    if decimal := _DECIMAL.match(text):
        return len(NUMBERING) + decimal[1].count(".")
    return next((kind for kind, pattern in enumerate(NUMBERING) if pattern.match(text)), None)


def _depth(path: list[_Style], style: _Style) -> int:
    """How many of the open headings stay open."""
    for depth, outer in enumerate(path):
        if style.kind is None:
            ends = outer.kind is None and style[1:] >= outer[1:] or style.size > outer.size + 1
        elif outer.kind is None:
            ends = (
                style.kind < _TOP_KINDS or not any(s.kind is not None for s in path[depth:]) and style[1:] > outer[1:]
            )
        else:
            same_system = (style.kind < len(NUMBERING)) == (outer.kind < len(NUMBERING))
            ends = style.kind == outer.kind or style.kind < outer.kind and (same_system or style.kind <= _TOP_KINDS)
        if ends:
            return depth
    return len(path)
