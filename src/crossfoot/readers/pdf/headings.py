"""Which passages are headings, from their numbering and how they are set."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from crossfoot.readers.patterns import CAPTION, COUNTING, NUMBERING, UNIT_LINE
from crossfoot.readers.pdf.draft import Draft
from crossfoot.readers.pdf.outline import DECIMAL, Title, nest
from crossfoot.readers.pdf.page import Line, body_size
from crossfoot.readers.pdf.prose import Passage
from crossfoot.readers.pdf.text import has_wide
from crossfoot.readers.pdf.words import TABLE_NOTE

_DECIMAL = re.compile(r"\d{1,2}((?:\.\d{1,2}){1,4})\.?(?![\d%％,.])")
_LETTERED = (re.compile(r"[A-Z][.．、](?![A-Z]\.)"), re.compile(r"[(（]?[a-z][)）]"))
_PLAIN_NUMBER = next(kind for kind, pattern in enumerate(NUMBERING) if pattern.match("1. "))
_COUNT = re.compile(rf"\d+|[{COUNTING['digits']}{COUNTING['ten']}]+|[{COUNTING['circled']}]")
_SENTENCE = re.compile(r"[；;，,]$|。|[a-z)]\.$|^.{60,}:$")
_TITLE_CASE = re.compile(r"[A-Z][\w’'-]+(?:,? (?:[A-Z(][\w’'()-]*|[a-z&–-]{1,4})){0,7}")
_AMOUNT = re.compile(r"\d,\d{3}|\d\s?[%％]|[$£€]\s?\d|\d\.\d\d(?![\d.])|[=＝]")
_LARGEST_BODY = 24.0  # points. A deck of charts and key figures has more words in its titles than under them


def heading_levels(parts: Sequence[Passage | Draft]) -> dict[int, int]:
    """The level of each heading, by its index."""
    lines = [line for part in parts if isinstance(part, Passage) for line in part.lines]
    size = min(body_size(line.spans[0] for line in lines), _LARGEST_BODY)
    weights = Counter(line.spans[0].bold for line in lines if line.size == size)
    all_bold = weights[True] > weights[False]
    titles = []
    for index, part in enumerate(parts):
        opens = any(isinstance(after, Passage) and _is_prose(after) for after in parts[index + 1 : index + 2])
        if (
            isinstance(part, Passage)
            and (title := _title(index, part, size, all_bold, opens))
            and not _is_caption(title, part, parts[index + 1 : index + 2], size)
        ):
            titles.append(title)
    return nest(titles)


def _is_prose(passage: Passage) -> bool:
    first = passage.lines[0]
    return len(first.spans[0].text) > 60 and first.text[0].isupper() and passage.lines[-1].text.endswith((".", ":"))


def _title(index: int, passage: Passage, size: float, all_bold: bool, opens_prose: bool) -> Title | None:
    lines, first = passage.lines, passage.lines[0]
    if len(lines) > 3:
        return None
    text = " ".join(line.text for line in lines)
    chinese = has_wide(text)
    if len(text) > (70 if chinese else 160) or not _reads_as_title(text, first):
        return None
    bold = not all_bold and all(line.bold for line in lines)
    italic = all(span.italic for line in lines for span in line.spans)
    capitals = text.isupper() and not chinese
    kind, number = _numbering(text, first)
    if (kind is None and UNIT_LINE.search(text)) or (_SENTENCE.search(text) and (kind is None or not bold)):
        return None
    short = len(lines) == 1 and len(text) < (45 if chinese else 90)
    numbered = kind is not None and "，" not in text and (kind < 3 or not re.search("[:：].", text))
    # Colour, or a face whose name does not tell its weight, may be all that sets a heading off.
    titled = opens_prose and len(first.spans) == 1 and _TITLE_CASE.fullmatch(text)
    if not (
        bold
        or first.size > 1.12 * size
        or (short and first.size > 0.92 * size and (italic or capitals or numbered or titled))
    ):
        return None
    emphasis = 4 * bold + 2 * capitals + 2 * _is_centred(passage) - italic
    return Title(index, first.frame.page, kind, number, round(first.size), emphasis)


def _reads_as_title(text: str, first: Line) -> bool:
    cells = sum(b.left - a.right > 2.5 * first.size and len(a.text) > 1 for a, b in pairwise(first.spans[1:]))
    named = CAPTION.match(text) or TABLE_NOTE.match(text)
    return sum(map(str.isalpha, text)) > 1 and not (cells or named or _AMOUNT.search(text, 6) or text[0] == "•")


def _is_centred(passage: Passage) -> bool:
    line, measure = passage.lines[0], passage.measure
    axes = measure.left + measure.right, line.frame.width
    centred = any(abs(line.left + line.right - axis) < 3 * line.size for axis in axes)
    return centred and line.left - measure.left > 2.5 * line.size


def _is_caption(title: Title, passage: Passage, following: Sequence[Passage | Draft], size: float) -> bool:
    """Where headings are numbered, a centred title over a table names only that table."""
    if title.kind is not None or title.size > size + 1 or not has_wide(passage.lines[0].text):
        return False
    return _is_centred(passage) and any(isinstance(p, Draft) or UNIT_LINE.search(p.lines[0].text) for p in following)


def _numbering(text: str, first: Line) -> tuple[int | None, int]:
    """The kind of numbering and the number, or 0 where that is unknown."""
    if decimal := _DECIMAL.match(text):
        return DECIMAL + decimal[1].count("."), int(decimal[1].rpartition(".")[2])
    if len(first.spans) > 1 and len(number := first.spans[0].text) < 3 and number.isdecimal():
        return _PLAIN_NUMBER, int(number)
    for kind, pattern in enumerate((*NUMBERING, *_LETTERED)):
        if match := pattern.match(text):
            lettered = kind >= len(NUMBERING)
            return kind, ord(match[0][-2].lower()) - ord("a") + 1 if lettered else _count(match[0])
    return None, 0


def _count(marker: str) -> int:
    found = _COUNT.search(marker)
    word = found[0] if found else "0"
    if word.isdecimal():
        return int(word[:6])
    if word in COUNTING["circled"]:
        return COUNTING["circled"].index(word) + 1
    tens, ten, ones = word.rpartition(COUNTING["ten"])
    return (10 * max(1, COUNTING["digits"].find(tens)) if ten else 0) + max(0, COUNTING["digits"].find(ones))
