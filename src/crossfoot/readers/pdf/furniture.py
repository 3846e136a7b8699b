"""Running headers, footers and page numbers: what stands at a page's edge, and again on the pages near it."""

import re
from bisect import bisect_left
from collections import defaultdict
from typing import NamedTuple

from crossfoot.readers.patterns import CONTENTS_LINK, PAGE_NUMBER
from crossfoot.readers.pdf.figures import is_value
from crossfoot.readers.pdf.page import Line, Sheet, Span, body_size, lines_of
from crossfoot.readers.pdf.text import text_of

_DEPTH = 6  # lines from the edge
_NEAR = 4  # pages either way
_DIGITS = re.compile(r"\d+")
_LABEL = re.compile(r"(?:[A-Z]{1,3}-)?\d+(?:-\d+)*|\b[ivxIVX]+\b")


class Stripped(NamedTuple):
    spans: list[Span]
    header: str
    label: str | None


class _Edge(NamedTuple):
    """A page's outermost lines, from the top or the bottom inwards."""

    lines: list[Line]
    keys: list[str]


def strip_furniture(sheets: list[Sheet]) -> list[Stripped]:
    pages = [lines_of(sheet.spans) for sheet in sheets]
    tops = _repeated([_edge(lines[:_DEPTH], top=True) for lines in pages], sheets)
    bottoms = _repeated([_edge(lines[: -_DEPTH - 1 : -1], top=False) for lines in pages], sheets)
    size = body_size(span for sheet in sheets for span in sheet.spans)
    stripped: list[Stripped] = []
    recent: list[set[str]] = [set(), set()]
    for lines, top, bottom in zip(pages, tops, bottoms, strict=True):
        end = max(top, len(lines) - bottom)
        header = "\n".join(text_of(line.spans).string for line in lines[:top])
        label = _label([*reversed(lines[end:]), *lines[:top]])
        # A chapter's title may be printed nowhere but over each of its pages, and then the first time is its heading.
        titles = [line for line in lines[:top] if line.size > 1.1 * size and _key(line) not in recent[0] | recent[1]]
        recent = [recent[1], {_key(line) for line in lines[:top]}]
        stripped.append(Stripped([span for line in titles + lines[top:end] for span in line.spans], header, label))
    return stripped


def _edge(lines: list[Line], top: bool) -> _Edge:
    # A page printed from the web ends where its text does, so a footer may stand at any height.
    lines = [line for line in lines if not top or line.baseline < 0.25 * line.frame.height]
    return _Edge(lines, [_key(line) for line in lines])


def _key(line: Line) -> str:
    """The same for left and right pages, whatever the page number."""
    return "".join(sorted(_DIGITS.sub("", span.text).replace(" ", "") for span in line.spans))


def _repeated(edges: list[_Edge], sheets: list[Sheet]) -> list[int]:
    """How many lines of each page are furniture."""
    seen: dict[str, list[tuple[int, Line]]] = defaultdict(list)
    for index, edge in enumerate(edges):
        for line, key in zip(*edge, strict=True):
            seen[key].append((index, line))
    counts = []
    for index, (edge, sheet) in enumerate(zip(edges, sheets, strict=True)):
        count = 0
        for depth, (line, key) in enumerate(zip(*edge, strict=True)):
            inner = edge.lines[depth + 1] if depth + 1 < len(edge.lines) else None
            if _is_page_number(line, inner, sheet) or CONTENTS_LINK.fullmatch(line.text):
                count = depth + 1
            elif _in_table(line, sheet) or not _recurs(index, line, seen[key], len(edges)):
                break
            elif inner is None or abs(inner.baseline - line.baseline) > 1.45 * line.size or _is_small_print(line):
                count = depth + 1
        counts.append(count)
    return counts


def _is_margin(line: Line) -> bool:
    return not 0.075 < line.baseline / line.frame.height < 0.92


def _is_small_print(line: Line) -> bool:
    return _is_margin(line) and line.size < 13


def _is_page_number(line: Line, inner: Line | None, sheet: Sheet) -> bool:
    if len(line.spans) > 5 or not PAGE_NUMBER.fullmatch(line.text) or _in_grid(line, sheet):
        return False
    central = abs((line.left + line.right) / 2 - line.frame.width / 2) < 0.06 * line.frame.width
    apart = inner is None or abs(inner.baseline - line.baseline) > 1.5 * line.size
    return _is_margin(line) or (apart and (central or line.baseline > 0.85 * line.frame.height))


def _in_grid(line: Line, sheet: Sheet) -> bool:
    return any(r.start < line.middle < r.end and 0.15 < r.at / line.frame.width < 0.85 for r in sheet.drawing.down)


def _in_table(line: Line, sheet: Sheet) -> bool:
    """A table's header is repeated from page to page too, and its rows differ only in their digits."""
    if _is_margin(line) and len(line.spans) < 4 and not any(len(s.text) > 4 and is_value(s.text) for s in line.spans):
        return len(line.spans) > 2 and _in_grid(line, sheet)
    values = sum(is_value(span.text) and not span.text.isdigit() for span in line.spans)
    return len(line.spans) > 2 or values > 0 or _in_grid(line, sheet)


def _recurs(index: int, line: Line, others: list[tuple[int, Line]], pages: int) -> bool:
    numbers = _DIGITS.findall(line.text)
    start, end = (bisect_left(others, index + reach, key=lambda other: other[0]) for reach in (-_NEAR, _NEAR + 1))
    alike = [
        i
        for i, other in others[start:end]
        if i != index
        and (abs(other.baseline - line.baseline) < 4 or line.baseline > 0.25 * line.frame.height)
        and _same_but_for_page(numbers, _DIGITS.findall(other.text), index - i)
    ]
    if _is_margin(line):
        return bool(alike) or (_is_small_print(line) and len(others) > max(2, 0.3 * pages))
    # The titles and unit lines of statements recur too, but on a few pages only.
    return len(alike) >= min(3, pages - 1) > 0 and len(others) > min(8, 0.7 * pages)


def _same_but_for_page(numbers: list[str], others: list[str], distance: int) -> bool:
    mine, theirs = set(numbers) - set(others), set(others) - set(numbers)
    if len(mine) > 1 or len(theirs) > 1:
        return False
    return not (mine and theirs) or (all(len(n) < 5 for n in mine | theirs) and int(*mine) - int(*theirs) == distance)


def _label(lines: list[Line]) -> str | None:
    texts = [line.text for line in lines] + [line.spans[end].text for line in lines for end in (-1, 0)]
    for text in texts:
        if PAGE_NUMBER.fullmatch(text) and (label := _LABEL.search(text.replace(" ", ""))):
            return label[0]
    return None
