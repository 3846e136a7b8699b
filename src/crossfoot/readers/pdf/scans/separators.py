"""Mends the commas and points of figures. In a scan they differ by a pixel or two, but their places tell them apart.

No digit is ever changed.
"""

import re
from collections.abc import Sequence

from crossfoot.readers.pdf.figures import is_whole
from crossfoot.readers.pdf.page import Span

_CELL = re.compile(r"[-−–(（$£€¥ ]*\d[\d ,.，．;:]*[ )）%％]*")
_NARROW = str.maketrans("，．", ",.")
_STRAY_SPACE = re.compile(r"(?<=\d) (?=[,.]\d)|(?<=\d[,.]) (?=\d)")
_WITH_CENTS = re.compile(r"\d,\d{3}\.\d\d$")
_LOST_POINT = re.compile(r"[-(]?[\d,]+,\d{3}([ ;:])\d\d\)?")
_GROUPED = re.compile(r"(?<![\d,.])[1-9]\d{0,2}(?:[,.]\d{3})+[,.]\d{1,4}(?![,.]?\d)")
_CENTS = re.compile(r"(?<![\d,.])\d{1,3},\d\d(?![,.]?\d)")
_WITH_POINT = re.compile(r"\d,\d{3}\.\d|(?<![\d,.])\d+\.\d\d(?![,.]?\d)")
_WITH_COMMA = re.compile(r"\d\.\d{3},\d\d?(?![,.]?\d)")
_THOUSANDTHS = re.compile(r"[^\d]*[1-9]\d{0,2}(?:,\d{3})*\.\d{3}\)?")
_THOUSANDS = re.compile(r"[^\d]*\d{1,3}(?:,\d{3})+\)?")


def with_separators_mended(spans: Sequence[Span]) -> list[Span]:
    spans = [_closed_up(span) if _CELL.fullmatch(span.text) else span for span in spans]
    if sum(len(_WITH_COMMA.findall(s.text)) - len(_WITH_POINT.findall(s.text)) for s in spans) > 1:
        return list(spans)  # the page is printed with decimal commas
    spans = [span._replace(text=_mended(span.text)) for span in spans]
    if sum(bool(_WITH_CENTS.search(span.text)) for span in spans) > 2:
        spans = [_with_point(span) for span in spans]
    return [span._replace(text=span.text.replace(".", ",")) if _is_thousands(span, spans) else span for span in spans]


def _closed_up(span: Span) -> Span:
    span = span._replace(text=span.text.translate(_NARROW))
    if not (stray := _STRAY_SPACE.search(span.text)):
        return span
    closed = _closed_up(span.cut(0, stray.start()).joined(span.cut(stray.end(), len(span.text))))
    return closed if all(map(is_whole, _mended(closed.text).strip("$£€¥ ").split())) else span


def _mended(text: str) -> str:
    text = _GROUPED.sub(lambda found: _regrouped(found[0]), text)
    # In prose, a comma before two digits may be the filing's own mistake or a list, unless a per-cent sign follows.
    cell = _CELL.fullmatch(text)
    return _CENTS.sub(lambda c: c[0].replace(",", ".") if cell or text.startswith("%", c.end()) else c[0], text)


def _regrouped(figure: str) -> str:
    """Only the last separator can be a point, and it must be one unless three digits follow it."""
    if is_whole(figure):
        return figure
    *groups, last = re.split("[,.]", figure)
    return ",".join(groups) + ("," if len(last) == 3 else ".") + last


def _with_point(span: Span) -> Span:
    """Among amounts with cents, a gap no wider than a point before the last two digits is one too faint to see."""
    lost = _LOST_POINT.fullmatch(span.text)
    if not lost or span.rights[at := lost.start(1)] - span.lefts[at] > 0.6 * span.size:
        return span
    return span._replace(text=f"{span.text[:at]}.{span.text[at + 1 :]}")


def _is_thousands(span: Span, spans: Sequence[Span]) -> bool:
    """`1.234` is `1,234` where its row and its column have whole thousands, and neither has three decimals."""
    if not _THOUSANDTHS.fullmatch(span.text):
        return False
    row = [s.text for s in spans if s is not span and abs(s.baseline - span.baseline) < 0.5 * span.size]
    column = [s.text for s in spans if s is not span and abs(s.right - span.right) < span.size]
    return all(any(map(_THOUSANDS.fullmatch, t)) and not any(map(_THOUSANDTHS.fullmatch, t)) for t in (row, column))
