"""Fold the many ways of writing a character into one, keeping every offset."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Any

Span = tuple[int, int]

_HAN = re.compile(r"[一-鿿]")
_LATIN_WORD = re.compile(r"[A-Za-z]{2,}")
_ALIKE = {
    **dict.fromkeys("−‐‑‒–—―﹣─", "-"),
    **dict.fromkeys("‘’", "'"),
    **dict.fromkeys("“”「」", '"'),
    **dict.fromkeys("\u200b\u2060\ufeff", " "),
    "〜": "~",
    "╱": "/",
    "帐": "账",
}


@cache
def _converter() -> Any:
    import opencc

    return opencc.OpenCC("t2s")


class _Folding(dict[int, str]):
    def __missing__(self, code: int) -> str:
        char = chr(code)
        folded = " " if char.isspace() else unicodedata.normalize("NFKC", char).lower()
        if _HAN.match(folded):
            folded = _converter().convert(folded)
        # Superscripts and circled numbers are footnote marks, and must not become digits.
        if len(folded) != 1 or unicodedata.category(char) == "No":
            folded = char
        self[code] = _ALIKE.get(folded, folded)
        return self[code]


_FOLDING = _Folding()


@lru_cache(maxsize=16384)
def fold(text: str) -> str:
    """Half-width, simplified and lower case, one character for one."""
    return text.translate(_FOLDING)


def is_chinese(text: str) -> bool:
    return _HAN.search(text) is not None


def language_of(text: str) -> str:
    return "zh" if len(_HAN.findall(text)) > len(_LATIN_WORD.findall(text)) else "en"
