"""Which way the words beside a figure say that it moved, and since when."""

import re
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache

from crossfoot.language.text import Span
from crossfoot.language.vocabulary import pattern, source

_WORD = re.compile(f"(?P<fall>{source('links.fall')})|(?P<rise>{source('links.rise')})|{source('links.move')}")
_WORD_AFTER = re.compile(source("links.before_noun") + f"(?P<word>{_WORD.pattern})" + source("links.own_figure"))
_BREAK = re.compile(",| and | but ")


@dataclass(frozen=True, slots=True)
class Direction:
    sign: int  # 1 for a rise, -1 for a fall, 0 for a word such as `changed`
    span: Span
    adjacent: bool  # nothing but `by` or 了 stands between it and the figure


class Since(Enum):
    YEAR_END = "links.since_year_end"
    YEAR_AGO = "links.since_year_ago"
    LAST_QUARTER = "links.since_last_quarter"


def _sign(word: re.Match[str]) -> int:
    return 1 if word["rise"] else -1 if word["fall"] else 0


@lru_cache(maxsize=8192)
def direction_of(folded: str, figure: Span) -> Direction | None:
    """The word straight before or after the figure, or else the nearest before it."""
    before = [*_WORD.finditer(folded, 0, figure[0])]
    if before and pattern("links.by").fullmatch(folded, before[-1].end(), figure[0]):
        return Direction(_sign(before[-1]), before[-1].span(), True)
    if after := _WORD_AFTER.match(folded, figure[1]):
        return Direction(_sign(after), after.span("word"), True)
    return Direction(_sign(before[-1]), before[-1].span(), False) if before else None


def compared_since(folded: str, figure: Span) -> Since | None:
    """By the nearest wording: Chinese puts it before the figure, and English mostly after."""
    found = [(_distance(folded, figure, words), since) for since, words in _comparisons(folded)]
    return Since(min(found)[1]) if found else None


@lru_cache(maxsize=4096)
def _comparisons(folded: str) -> list[tuple[str, re.Match[str]]]:
    return [(since.value, words) for since in Since for words in pattern(since.value).finditer(folded)]


def _distance(folded: str, figure: Span, words: re.Match[str]) -> int:
    """Wording on the unusual side of a figure, or in an English clause before it, counts only if there is no other."""
    if words.end() <= figure[0]:
        between = folded[words.end() : figure[0]]
        return figure[0] - words.end() + len(folded) * bool(words[0].isascii() and _BREAK.search(between))
    return words.start() - figure[1] + (0 if words[0].isascii() else len(folded))
