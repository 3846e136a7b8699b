"""The panels of key figures on a PDF's pages, taken out of the page and read as sentences."""

import re

from crossfoot.readers.panels import Scrap, find_panels, is_comparison, is_key_figure
from crossfoot.readers.patterns import PREFIX, is_wide, width
from crossfoot.readers.pdf.page import Sheet, Span
from crossfoot.readers.pdf.text import text_of
from crossfoot.records.document import Box, Paragraph

_LEAST_SIZE = 14.0  # points, of a key figure
_LARGER = 1.4  # than its label
_DIGIT, _LETTER = 0.55, 0.5  # their widths, as shares of the font size
_OPENING = re.compile(r"(?:[A-Z]{0,3}[$£€¥₹]|RMB)? ?[-+(]?\d")


def without_panels(sheet: Sheet) -> tuple[Sheet, dict[Box, list[Paragraph]]]:
    """Return the sheet less its panels, and their sentences by the box of each one's figure."""
    if not any(_may_open_with_a_key_figure(span) for span in sheet.spans):
        return sheet, {}
    spans = [part for span in sheet.spans for part in _label_apart(span)]
    loose = [span for span in spans if not _is_in_a_row(span, spans)]
    scraps = [_scrap(span) for span in loose]
    panels = [panel for panel in find_panels(scraps, _LARGER) if scraps[panel.scraps[0]].size >= _LEAST_SIZE]
    used = {id(loose[at]) for panel in panels for at in panel.scraps}
    sentences = {sheet.frame.box(*scraps[panel.scraps[0]][1:5]): [Paragraph(panel.sentence)] for panel in panels}
    return sheet._replace(spans=[span for span in spans if id(span) not in used]) if panels else sheet, sentences


def _may_open_with_a_key_figure(span: Span) -> bool:
    """A span has one size, that of most of it, so a figure before a smaller label shows only by its digits' width."""
    if span.size < _LEAST_SIZE and span.rights[0] - span.lefts[0] < _DIGIT * _LEAST_SIZE:
        return False
    return _OPENING.match(span.text) is not None


def _label_apart(span: Span) -> list[Span]:
    """Return a span in two where a large figure and its smaller label stand on one baseline."""
    opening = _OPENING.match(span.text) if _may_open_with_a_key_figure(span) else None
    if opening is None:
        return [span]
    size = (span.rights[opening.end() - 1] - span.lefts[opening.end() - 1]) / _DIGIT
    if is_key_figure(span.text):  # its unit may be in smaller type, and have more letters than it has digits
        return [span._replace(size=size) if size > _LARGER * span.size and span.text[-1].isalpha() else span]
    ends = range(min(len(span.text) - 2, 20), 0, -1)
    end = next((end for end in ends if is_key_figure(span.text[:end]) and _is_between_words(span.text, end)), None)
    if end is None:
        return [span]
    label = span.cut(end, len(span.text))
    label_size = min(span.size, (label.right - label.left) / (_LETTER * width(label.text)))
    parts = [span.cut(0, end)._replace(size=size), label._replace(size=label_size)]
    return parts if size > _LARGER * label_size else [span]


def _is_between_words(text: str, at: int) -> bool:
    return text[at] == " " or (is_wide(text[at]) and text[at - 1] != " ")


def _is_in_a_row(span: Span, spans: list[Span]) -> bool:
    """Return whether a span has a figure of its own size level with it, as the label of a table's row has."""
    if is_key_figure(span.text) or is_comparison(span.text) or PREFIX.fullmatch(span.text):
        return False
    level = (other for other in spans if abs(other.baseline - span.baseline) < 1 and other.size == span.size)
    return any(other.left > span.left and is_key_figure(other.text) for other in level)


def _scrap(span: Span) -> Scrap:
    top, bottom = span.baseline - 0.8 * span.size, span.baseline + 0.1 * span.size
    return Scrap(text_of([span]), span.left, top, span.right, bottom, span.size)
