"""The words of a sentence, a label or a heading, without what changes from draft to draft."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from crossfoot.language.figures import find_figures
from crossfoot.language.indicators import bare_label
from crossfoot.language.periods import Calendar, Period
from crossfoot.language.text import Span, fold
from crossfoot.language.times import find_times, has_year, read_time, without_times
from crossfoot.language.units import Kind

FIGURE, TIME = "#", "@"
YEAR = re.compile(r"(?<!\d)(?<!\d[,.])(?:19|20)\d\d(?!\d)")

_TOKEN = re.compile(r"[a-z]+|\d+|[^\W\d]")
_LONG_WORD = re.compile(r"[a-z]{4,}")
_TWO_CHARACTERS = re.compile(r"(?=([一-鿿]{2}))")
_NOT_A_WORD = re.compile(r"[^\w%]")
_ROUND_A_DATE = re.compile(r"\b(?:for|the|at|as of|and|vs?|versus|compared (?:to|with))\b|(?<!\w)末")
_NUMBERING = re.compile(r"[\d.-]*\d")


class Token(NamedTuple):
    """A word, a Chinese character, or `FIGURE` or `TIME` for the whole of one."""

    word: str
    span: Span


@lru_cache(maxsize=8192)
def tokens(text: str) -> tuple[Token, ...]:
    folded = fold(text)
    whole = [Token(FIGURE, (figure.start, figure.end)) for figure in find_figures(text)]
    folded = blanked(folded, (token.span for token in whole))
    times = [span for span in find_times(text) if folded[slice(*span)] == fold(text)[slice(*span)]]
    words = [Token(word[0], word.span()) for word in _TOKEN.finditer(blanked(folded, times))]
    return tuple(sorted([*whole, *(Token(TIME, span) for span in times), *words], key=lambda token: token.span))


def skeleton(text: str) -> str:
    """The same for two sentences that differ only in their figures, dates, spaces and punctuation."""
    return "".join(token.word for token in tokens(text))


def phrases(text: str) -> set[str]:
    """Each word and each two words in a row, by which two texts are compared."""
    words = [token.word for token in tokens(text)]
    return {*words, *map("".join, pairwise(words))}


@lru_cache(maxsize=16384)
def content_words(text: str) -> frozenset[str]:
    """The stems of the longer English words, and each two Chinese characters in a row."""
    folded = fold(text)
    return frozenset((*(word[:5] for word in _LONG_WORD.findall(folded)), *_TWO_CHARACTERS.findall(folded)))


def times_with_years(text: str) -> list[Span]:
    """The times that name a year, as `本期` and `twelve months` do not."""
    return [span for span in find_times(text) if has_year(text[slice(*span)])]


def periods_named(text: str, calendar: Calendar) -> list[Period]:
    return [period for span in times_with_years(text) for period in read_time(text[slice(*span)], calendar)]


def digits_of(text: str) -> str:
    return "".join(filter(str.isdigit, fold(text)))


def squeezed(text: str) -> str:
    return "".join(fold(text).split())


@lru_cache(maxsize=4096)
def title(text: str) -> str:
    """The same for a heading or a caption that was renumbered or dated anew."""
    return ">".join(_NUMBERING.sub("", skeleton(bare_label(part))) for part in text.split(" > "))


@lru_cache(maxsize=16384)
def label_words(label: str, dated: bool) -> str:
    """A label without its amounts (`net of allowance of $5`), nor its date if that is the period of its cells.

    The words that join a date to the label go with it, so `For the year 2024` is `2024`.
    """
    for figure in reversed(find_figures(label) if "$" in label else []):
        if figure.unit.kind is Kind.MONEY:
            label = label[: figure.start] + label[figure.end :]
    bare = bare_label(label)
    return _NOT_A_WORD.sub("", _ROUND_A_DATE.sub("", without_times(bare)) if dated else bare)


def blanked(folded: str, spans: Iterable[Span]) -> str:
    for start, end in spans:
        folded = f"{folded[:start]}{' ' * (end - start)}{folded[end:]}"
    return folded
