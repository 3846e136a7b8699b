"""Mends the signs about a figure that the recogniser takes for letters, or finds where there are none."""

import re
from collections.abc import Sequence

from crossfoot.readers.pdf.figures import is_value
from crossfoot.readers.pdf.page import Span, lines_of

_DOLLAR = re.compile(r"(?:^|(?<=[ (]))S(?= ?\(?\d{1,3}[,.]\d)")
_MINUS = re.compile(r"^[一−–－](?=\d{1,3}[,.]\d[\d,.]*%?$)")


def with_signs_mended(spans: Sequence[Span]) -> list[Span]:
    mended = []
    for line in lines_of(filter(None, map(_without_borders, spans))):
        for span, following in zip(line.spans, [*line.spans[1:], None], strict=True):
            alone = span.text in ("S", "s", "§") and following and is_value(following.text)
            mended.append(span._replace(text="$" if alone else _MINUS.sub("-", _DOLLAR.sub("$", span.text))))
    return sorted(mended, key=lambda span: span.baseline)


def _without_borders(span: Span) -> Span | None:
    """A scrap of a rule is read as a bar."""
    text = span.text.strip("| ")
    return span.cut(start := span.text.index(text), start + len(text)) if text else None
