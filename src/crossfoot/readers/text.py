"""Build a `Text` from pieces, keeping each piece's place in the file."""

import re
from collections.abc import Iterable

from crossfoot.readers import limits
from crossfoot.readers.patterns import is_wide
from crossfoot.records.document import Anchor, Text

EMPTY = Text("")
SPACE_POINTS = 2.5
# Control characters, the soft hyphen, and marks of zero width or of direction.
UNSEEN = "\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff"
_INVISIBLE = re.compile(f"[{UNSEEN}]")


def clean(string: str) -> str:
    """Single spaces between the words, and nothing that cannot be seen."""
    limits.require_length(len(string))
    return " ".join(visible(string).split())


def visible(string: str) -> str:
    return _INVISIBLE.sub("", string)


def leading_space(string: str) -> int:
    """The indent that was typed, in spaces."""
    margin = string[: len(string) - len(string.lstrip())]
    return len(margin) + margin.count("\u3000") + 3 * (margin.count("\t") + margin.count("\u2003"))


def joined(texts: Iterable[Text], separator: str | None = None) -> Text:
    """With no separator given, the pieces are lines: a space parts them, unless the script has none."""
    strings: list[str] = []
    anchors: list[Anchor] = []
    length, ocr = 0, False
    for text in texts:
        if not text.string:
            continue
        if strings:
            gap = _gap(strings[-1], text.string) if separator is None else separator
            strings.append(gap)
            length += len(gap)
        anchors += [Anchor(start + length, end + length, origin) for start, end, origin in text.anchors]
        strings.append(text.string)
        length, ocr = length + len(text.string), ocr or text.ocr
    return Text("".join(strings), tuple(anchors), ocr)


def sliced(text: Text, start: int, end: int) -> Text:
    spans = [(max(a.start, start), min(a.end, end)) for a in text.anchors if a.start < end and start < a.end]
    anchors = (Anchor(i - start, j - start, at) for (i, j), at in zip(spans, text.origins(start, end), strict=True))
    return Text(text.string[start:end], tuple(anchors), text.ocr)


def _gap(before: str, after: str) -> str:
    two_numbers = before[-1].isdigit() and after[0].isdigit()
    return "" if (is_wide(before[-1]) or is_wide(after[0])) and not two_numbers else " "
