"""The stretches of a line that are set alike: how the whole looks, and which of them are footnote marks."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from crossfoot.readers.raw import Look
from crossfoot.readers.text import UNSEEN
from crossfoot.records.document import Anchor, Run, Text

_WORDS_OR_SPACE = re.compile(rf"([^\s{UNSEEN}]+(?: [^\s{UNSEEN}]+)*)|\s+")
_MARK = re.compile(
    r"(?:[\s,，、]*(?:[(（\[]\s*\w{1,2}(?:,\s?\w{1,2}){0,4}\s*[)）\]]|\w?\d{1,2}(?!\d)|[a-z](?![a-z])|[*†‡])){1,6}[\s,]*"
)


class Piece(NamedTuple):
    string: str
    look: Look
    raised: bool = False
    origin: Run | None = None


def text_of(pieces: Iterable[Piece]) -> Text:
    """The words with single spaces between them, each stretch anchored where it stands in its paragraph."""
    strings: list[str] = []
    anchors: list[Anchor] = []
    length, spaced = 0, False
    for piece in pieces:
        for match in _WORDS_OR_SPACE.finditer(piece.string):
            if not match[1]:
                spaced = length > 0
                continue
            strings.append(" " * spaced + match[1])
            start, length, spaced = length + spaced, length + len(strings[-1]), False
            if run := piece.origin:
                origin = run._replace(start=run.start + match.start(), end=run.start + match.end())
                _extend(anchors, Anchor(start, length, origin), origin)
    return Text("".join(strings), tuple(anchors))


def _extend(anchors: list[Anchor], anchor: Anchor, run: Run) -> None:
    """Word cuts runs anywhere, even inside a figure. Neighbours in both the text and the file share an anchor."""
    last = anchors[-1].origin if anchors else None
    if isinstance(last, Run) and last[:2] == run[:2] and run.start - last.end == anchor.start - anchors[-1].end:
        anchors[-1] = Anchor(anchors[-1].start, anchor.end, last._replace(end=run.end))
    else:
        anchors.append(anchor)


def look_of(pieces: Sequence[Piece]) -> Look:
    """What all the words share. Punctuation and footnote marks are often set otherwise."""
    if len(pieces) == 1:
        return pieces[0].look
    looks = {p.look for p in pieces if not p.raised and any(map(str.isalnum, p.string))} or {pieces[0].look}
    return Look(
        all(look.bold for look in looks),
        all(look.italic for look in looks),
        all(look.underline for look in looks),
        all(look.centred for look in looks),
        max(look.size for look in looks),
    )


def with_marks_apart(pieces: Sequence[Piece], in_table: bool) -> Iterator[Piece]:
    """Drop raised footnote marks, which would read as digits of a figure, or as a negative one.

    The mark that opens a footnote is kept.
    """
    if not any(piece.raised for piece in pieces):
        yield from pieces
        return
    groups = [(raised, list(group)) for raised, group in groupby(pieces, key=lambda piece: piece.raised)]
    opening = True
    for index, (raised, group) in enumerate(groups):
        string = "".join(piece.string for piece in group)
        if not (raised and _MARK.fullmatch(string)):
            yield from group
        elif opening and (not in_table or any(p.string.strip() for _, later in groups[index + 1 :] for p in later)):
            yield Piece(f"({string.strip().strip('()（）[]')}) ", group[0].look)
        elif string != string.strip() or (index + 1 < len(groups) and groups[index + 1][1][0].string[:1].isalnum()):
            yield Piece(" ", group[0].look)
        opening = opening and not string.strip()
