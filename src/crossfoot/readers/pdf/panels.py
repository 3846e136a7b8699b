"""The panels of key figures on a PDF's pages, taken out of the page and read as sentences."""

import re

from crossfoot.readers.panels import Scrap, find_panels, is_key_figure
from crossfoot.readers.patterns import is_wide, width
from crossfoot.readers.pdf.page import Sheet, Span
from crossfoot.readers.pdf.text import text_of
from crossfoot.records.document import Box, Paragraph

_LEAST_SIZE = 14.0  # points, of a key figure
_LARGER = 1.4  # than its label
_DIGIT, _LETTER = 0.55, 0.5  # their widths, as shares of the font size
_OPENING = re.compile(r"(?:[A-Z]{0,3}[$£€¥₹]|RMB)? ?[-+(]?\d")
_TOUCHING = 0.4  # the gap between a figure and its smaller unit, as a share of the figure's size


def without_panels(sheet: Sheet) -> tuple[Sheet, dict[Box, list[Paragraph]]]:
    """Return the sheet less its panels, and their sentences by the box of each one's figure."""
    if not any(_may_open_with_a_key_figure(span) for span in sheet.spans):
        return sheet, {}
    spans = [part for span in sheet.spans for part in _label_apart(span)]
    large = [span for span in spans if span.size >= _LEAST_SIZE and is_key_figure(span.text)]
    groups = [_with_unit(figure, spans) for figure in large]
    taken = {id(span) for group in groups for span in group}
    groups += [[span] for span in spans if id(span) not in taken and not _is_in_a_row(span, spans)]
    scraps = [_scrap(group) for group in groups]
    panels = [panel for panel in find_panels(scraps, _LARGER) if panel.scraps[0] < len(large)]
    used = {id(span) for panel in panels for at in panel.scraps for span in groups[at]}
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
    ends = range(min(len(span.text) - 2, 20), 0, -1) if opening and not is_key_figure(span.text) else ()
    end = next((end for end in ends if is_key_figure(span.text[:end]) and _is_between_words(span.text, end)), None)
    if opening is None or end is None:
        return [span]
    digit, label = opening.end() - 1, span.cut(end, len(span.text))
    size = (span.rights[digit] - span.lefts[digit]) / _DIGIT
    label_size = min(span.size, (label.right - label.left) / (_LETTER * width(label.text)))
    parts = [span.cut(0, end)._replace(size=size), label._replace(size=label_size)]
    return parts if size > _LARGER * label_size else [span]


def _is_between_words(text: str, at: int) -> bool:
    return text[at] == " " or (is_wide(text[at]) and text[at - 1] != " ")


def _with_unit(figure: Span, spans: list[Span]) -> list[Span]:
    """Return a figure with the currency and the unit that are set beside it in another size, from the left."""
    group, reach = [figure], _TOUCHING * figure.size
    level = (span for span in spans if span is not figure and -figure.size < span.middle - figure.baseline < 0)
    for span in level:
        touches = -1 < span.left - group[-1].right < reach or -1 < group[0].left - span.right < reach
        longer = sorted([*group, span], key=lambda part: part.left)
        if touches and is_key_figure("".join(part.text for part in longer)):
            group = longer
    return group


def _is_in_a_row(span: Span, spans: list[Span]) -> bool:
    """Return whether a span has a figure of its own size level with it, as the label of a table's row has."""
    level = (other for other in spans if abs(other.baseline - span.baseline) < 1 and other.size == span.size)
    return not is_key_figure(span.text) and any(other.left > span.left and is_key_figure(other.text) for other in level)


def _scrap(group: list[Span]) -> Scrap:
    main = max(group, key=lambda span: span.size)
    whole = group[0]
    for span in group[1:]:
        whole = whole.joined(span, space=span.text[:3].isalpha() and len(span.text) > 2 and span.text.isascii())
    text = text_of([whole._replace(baseline=main.baseline, size=main.size)])
    return Scrap(
        text, whole.left, main.baseline - 0.8 * main.size, whole.right, main.baseline + 0.1 * main.size, main.size
    )
