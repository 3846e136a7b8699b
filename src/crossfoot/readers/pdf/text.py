"""Spans into a `Text`: lines joined as their script wants, and an anchor for each run of digits."""

import re
from collections.abc import Sequence

from crossfoot.language.separators import NARROW_SPACE
from crossfoot.readers.patterns import is_wide
from crossfoot.readers.pdf.figures import closed_up, completes, is_wrapped
from crossfoot.readers.pdf.page import Span
from crossfoot.records.document import Anchor, Text

_PIECE = re.compile(r"\d(?:[\d,.]*\d)?|[^\d ]\D*")
_HAS_WIDE = re.compile("[\u2e80-\u9fff]")
_SPACE_BEFORE_POINT = re.compile(r"(?<=\d)(?<!\.\d)(?<!\.\d\d) (?=\.\d)")
_FIGURE_AT_END = re.compile(r"[-(]?\d[\d,.]*$")
_FIGURE_AT_START = re.compile(r"[\d,.]*\d%?|%")


def text_of(spans: Sequence[Span], in_cell: bool = False) -> Text:
    string = ""
    anchors: list[Anchor] = []
    before = None
    wrapped = in_cell and len(spans) > 1 and spans[0].right > spans[1].left and is_wrapped([s.text for s in spans])
    for span in spans:
        span = closed_up(span) if in_cell else _point_closed_up(span)
        if before is not None and not wrapped:
            string += _gap(before, span, in_cell)
        offset, box = len(string), span.frame.box
        top, bottom = span.baseline - 0.85 * span.size, span.baseline + 0.2 * span.size
        for piece in _PIECE.finditer(span.text):
            start, end = piece.span()
            anchors.append(
                Anchor(offset + start, offset + end, box(span.lefts[start], top, span.rights[end - 1], bottom))
            )
        string += span.text
        before = span
    return Text(string.replace(NARROW_SPACE, " "), tuple(anchors), ocr=spans[0].frame.ocr or spans[-1].frame.ocr)


def _point_closed_up(span: Span) -> Span:
    """In Chinese prose, `16 .03` is one figure."""
    if " ." not in span.text or not has_wide(span.text) or not (stray := _SPACE_BEFORE_POINT.search(span.text)):
        return span
    return _point_closed_up(span.cut(0, stray.start()).joined(span.cut(stray.end(), len(span.text))))


def has_wide(text: str) -> bool:
    return _HAS_WIDE.search(text) is not None


def _gap(before: Span, after: Span, in_cell: bool) -> str:
    last, first = before.text[-1], after.text[0]
    same_line = after.left > before.left and abs(after.baseline - before.baseline) < 0.5 * after.size
    if is_wide(last) or is_wide(first):
        words = min(len(before.text), len(after.text)) > 1
        return " " if same_line and words and not in_cell and after.left - before.right > 1.5 * after.size else ""
    if same_line:
        return "" if after.left - before.right < 0.1 * after.size and not first.isdigit() else " "
    if last in "-–/" and before.text[-2:-1] != " ":
        return ""
    return "" if _breaks_figure(before.text, after.text) else " "


def _breaks_figure(before: str, after: str) -> bool:
    """Chinese text may be broken anywhere, even inside a figure."""
    if not (has_wide(before) or has_wide(after)):
        return False
    head, tail = _FIGURE_AT_END.search(before[-30:]), _FIGURE_AT_START.match(after)
    return bool(head and tail and completes(head[0], tail[0]))
