"""Figures as a table prints them: set apart from their signs, crowded together, or broken over two lines."""

import re
from functools import lru_cache
from itertools import pairwise

from crossfoot.readers.patterns import PREFIX, SUFFIX, YEAR, is_figure
from crossfoot.readers.pdf.page import Line, Span

_NUMBER = r"(?:\d{1,3}(?:[,，]\d{3})+|\d+)(?:\.\d+)?"
_WHOLE = re.compile(rf"[^\d.,]{{0,5}}(?:{_NUMBER}|\.\d+)[^\d.,]{{0,4}}")
_TWO = re.compile(r"\d \d")  # the spaces inside one figure are narrow: see `grouped`
_PRECISE = re.compile(r"[$£€¥]\s?\(?\d|\d\s?[%％]|\d,\d{3}|\d\.\d")
# Dates, and the thousands of a unit, stand in headers.
_HEADER_NUMBER = re.compile(r"(?:19|20)\d\d(?:[./-]\d\d?){0,2}\W{0,2}|\d{1,3}[./]\d\d?[./]\d\d(?:\d\d)?|\D*000\D*")
_DATED = re.compile(r"(?<![\d,.])(?:19|20)\d\d(?![\d,])")
_LEADER = re.compile(r"(?: ?[.·…．_]){4,} ?|…{2,}|(?: \.){2,}$")
_DATE = r"\d{4}[-/]\d\d?[-/]\d\d?"
_TOKEN = re.compile(_DATE + r"|(?:[$£€] ?)?[(-]?[$£€]?\d[\d,.\u202f]*(?: ?[)%]){0,2}|(?:[$£€] ?)?[-–—]+|[$£€]")
_CROWDED = re.compile(r"[\d,.()%-]{6}$")
_LEAST_GAP, _COLUMN_GAP = 0.9, 0.1  # in points, and as a share of the font size
_LAST_TOKEN = re.compile(rf"(?:^| )({_TOKEN.pattern})$")


@lru_cache(maxsize=4096)
def is_value(text: str) -> bool:
    """What only the body of a table holds: an amount, a dash for one, or one with a word or two such as its unit."""
    if len(text) > 28 or (len(text) == 3 and text[-1] == ",") or _HEADER_NUMBER.fullmatch(text):
        return False
    if is_figure(text) and not _TWO.search(text):
        return True
    letters = sum(map(str.isalpha, text))
    worded = text[0].isalpha() or letters > (8 if text.isascii() else 3) or _DATED.search(text)
    return not worded and _PRECISE.search(text) is not None


def has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def is_whole(text: str) -> bool:
    """A well-formed figure, as opposed to a part of one."""
    return _WHOLE.fullmatch(text) is not None and is_figure(text)


def completes(first: str, rest: str) -> bool:
    """Whether `rest` can be the end of a figure that begins with `first` on the line before."""
    if not has_digit(rest):
        return rest in ("%", "％", ")", "）", "%)") and is_whole(first + rest)
    return is_whole(first + rest) and not YEAR.fullmatch(first)


def is_wrapped(parts: list[str]) -> bool:
    """Whether the lines of a cell are one figure. A column of short whole numbers may look like one too."""
    return len(parts) > 1 and completes("".join(parts[:-1]), parts[-1])


def is_begun(text: str) -> bool:
    """Whether the text is a figure that breaks off, as `-1,329,3` and `1,329.` do."""
    return "," in text and not is_whole(text) and any(is_whole(text + "0" * count) for count in (1, 2, 3))


def closed_up(span: Span) -> Span:
    """A figure with no space between it and its signs."""
    if " " not in span.text or not is_figure(span.text) or any(map(str.isalpha, span.text)) or _TWO.search(span.text):
        return span
    space = span.text.index(" ")
    return closed_up(span.cut(0, space).joined(span.cut(space, len(span.text))))


def as_cells(line: Line) -> Line:
    """The line with each figure a span of its own, signs included, and no dot leaders."""
    pieces = [piece for span in line.spans for part in _without_leaders(span) for piece in _figures_apart(part)]
    pieces = [part for piece in pieces for part in _uncrowded(piece)]
    if len(pieces) < 2:
        return line._replace(spans=pieces, right=pieces[0].right) if pieces else line
    cells = pieces[:1]
    for piece in pieces[1:]:
        last = cells[-1]
        opens = len(last.text) < 5 and PREFIX.fullmatch(last.text) and is_figure(piece.text)
        near = len(piece.text) < 5 and piece.left - last.right < 2 * last.size
        if opens or (near and SUFFIX.fullmatch(piece.text) and is_value(last.text) and last.text[-1] != piece.text[-1]):
            cells[-1] = last.joined(piece, space=len(piece.text) > 1 and piece.text.isalpha())
        else:
            cells.append(piece)
    return line._replace(spans=cells, left=cells[0].left, right=cells[-1].right)


def _without_leaders(span: Span) -> list[Span]:
    if not _LEADER.search(span.text):
        return [span]
    bounds = [0, *(edge for leader in _LEADER.finditer(span.text) for edge in leader.span()), len(span.text)]
    return [span.cut(i, j) for i, j in zip(bounds[::2], bounds[1::2], strict=True) if span.text[i:j].strip()]


def _figures_apart(span: Span) -> list[Span]:
    """Columns may stand no further apart than words do, and a currency sign nearer to the column before."""
    text, starts = span.text, []
    if " " not in text or text[-1].isalpha():
        return [span]
    end = len(text)
    while end > 0 and (token := _LAST_TOKEN.search(text, max(0, end - 32), end)) and token[1][-1] not in ",.":
        starts.append(token.start(1))
        end = token.start()
    if end > 0:  # after words, a lone number or a date belongs to them
        wide = [i for i in starts if span.lefts[i] - span.rights[i - 2] > 0.45 * span.size or text[i:] in "$£€"]
        starts = [i for i in starts if i >= min(wide)] if wide and (len(starts) > 1 or text[-1] in "$£€") else []
    elif len(starts) == 3 and text[starts[1]] in "-–—" and span.lefts[starts[0]] - span.rights[starts[0] - 2] < 3:
        return [span]  # a range
    bounds = sorted({0, *starts, len(text)})
    return [span.cut(i, j) for i, j in pairwise(bounds)]


def _uncrowded(span: Span) -> list[Span]:
    """Columns may stand closer than words do, but the characters of one figure have no gaps between them at all."""
    text = span.text
    if len(text) < 6 or " " in text or not _CROWDED.search(text):
        return [span]
    gaps = [left - right for right, left in zip(span.rights, span.lefts[1:], strict=False)]
    least = max(_LEAST_GAP, sorted(gaps)[len(gaps) // 2] + _COLUMN_GAP * span.size)
    parts = [span.cut(i, j) for i, j in pairwise([0, *(i for i, gap in enumerate(gaps, 1) if gap > least), len(text)])]
    figures = parts if not parts[0].text[-1].isalpha() or len(parts) < 3 else parts[1:]
    return parts if len(parts) > 1 and all(len(part.text) > 1 and is_whole(part.text) for part in figures) else [span]
