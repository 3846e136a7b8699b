"""Split a paragraph into sentences, and a sentence into clauses."""

import re
from collections.abc import Iterator
from itertools import pairwise

from crossfoot.language.text import Span, fold
from crossfoot.language.vocabulary import source

_END = re.compile(r"[。！？]+[”」』）)]*|[.!?][”\"’)]*(?=\s+[“\"(•]?[A-Z$£€])")
_ABBREVIATION = re.compile(source("prose.abbreviation") + r"\.$")
_OPENER = re.compile(r"\s+" + source("prose.opener") + " ")
_CLAUSE_END = re.compile(source("prose.clause_end"))
# A longer stretch is a table or a list that lost its form, and the work on a sentence grows as its square.
_LONGEST, _MOST_NUMBERS = 3000, 200
_FULL = re.compile(rf"(?:\D*+\d[\d,.]*+){{{_MOST_NUMBERS}}}")
_CUTS = tuple(
    map(re.compile, (r"(?s).+[;；]", r"(?s).+(?:[，、](?!\d{3})|, )", r"(?s).+\s", r"(?s).+\D(?=\d)(?<![,.])"))
)


def split_sentences(text: str) -> list[Span]:
    ends = [end.end() for end in _END.finditer(text) if not _abbreviated(text, end.end())]
    if len(text) > 2 * _MOST_NUMBERS:
        ends = [cut for start, end in pairwise([0, *ends, len(text)]) for cut in _cuts(text, start, end)]
    spans = []
    for start, end in zip([0, *ends], [*ends, len(text)], strict=True):
        piece = text[start:end]
        if piece.strip():
            spans.append((end - len(piece.lstrip()), start + len(piece.rstrip())))
    return spans


def _cuts(text: str, start: int, end: int) -> Iterator[int]:
    while end - start > 2 * _MOST_NUMBERS:
        full = _FULL.match(text, start, min(end, start + _LONGEST))
        if (limit := full.end() if full else start + _LONGEST) >= end:
            break
        found = (cut.match(text, (start + limit) // 2, limit) for cut in _CUTS)
        start = next((match.end() for match in found if match), limit)
        yield start
    yield end


def _abbreviated(text: str, end: int) -> bool:
    """`U.S. Retail` goes on, but `in the U.S. The` does not."""
    return bool(_ABBREVIATION.search(fold(text[max(0, end - 8) : end]))) and not _OPENER.match(
        fold(text[end : end + 12])
    )


def split_clauses(folded: str) -> list[Span]:
    breaks = [match.span() for match in _CLAUSE_END.finditer(folded)]
    return list(zip([0, *(end for _, end in breaks)], [*(start for start, _ in breaks), len(folded)], strict=True))
