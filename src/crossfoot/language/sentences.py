"""Split a paragraph into sentences, and a sentence into clauses."""

import re

from crossfoot.language.text import Span, fold
from crossfoot.language.vocabulary import source

_END = re.compile(r"[。！？]+[”」』）)]*|[.!?][”\"’)]*(?=\s+[“\"(•]?[A-Z$£€])")
_ABBREVIATION = re.compile(source("prose.abbreviation") + r"\.$")
_OPENER = re.compile(r"\s+" + source("prose.opener") + " ")
_CLAUSE_END = re.compile(source("prose.clause_end"))


def split_sentences(text: str) -> list[Span]:
    ends = [end.end() for end in _END.finditer(text) if not _abbreviated(text, end.end())]
    spans = []
    for start, end in zip([0, *ends], [*ends, len(text)], strict=True):
        piece = text[start:end]
        if piece.strip():
            spans.append((end - len(piece.lstrip()), start + len(piece.rstrip())))
    return spans


def _abbreviated(text: str, end: int) -> bool:
    """`U.S. Retail` goes on, but `in the U.S. The` does not."""
    return bool(_ABBREVIATION.search(fold(text[max(0, end - 8) : end]))) and not _OPENER.match(
        fold(text[end : end + 12])
    )


def split_clauses(folded: str) -> list[Span]:
    breaks = [match.span() for match in _CLAUSE_END.finditer(folded)]
    return list(zip([0, *(end for _, end in breaks)], [*(start for start, _ in breaks), len(folded)], strict=True))
