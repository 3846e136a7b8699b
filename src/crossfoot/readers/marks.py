"""The stretches of a line that are set alike: how the whole looks, and which of them are footnote marks."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from crossfoot.document import Run
from crossfoot.readers.raw import Look

_MARK = re.compile(
    r"(?:[\s,，、]*(?:[(（\[]\s*\w{1,2}(?:,\s?\w{1,2}){0,4}\s*[)）\]]|\w?\d{1,2}(?!\d)|[a-z](?![a-z])|[*†‡])){1,6}[\s,]*"
)


class Piece(NamedTuple):
    string: str
    look: Look
    raised: bool = False
    origin: Run | None = None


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
