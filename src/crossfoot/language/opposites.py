"""Turn a word of direction round."""

import re
from functools import cache

from crossfoot.language.text import Span, fold, is_chinese
from crossfoot.language.vocabulary import topic

_ARTICLE = re.compile(r"(?<![A-Za-z])([Aa])n? $")


def turned(text: str, span: Span) -> tuple[Span, str] | None:
    """The words to replace and their opposite, in the same case and script. None where the word has no opposite."""
    word = text[slice(*span)]
    opposite = _opposites().get(fold(word))
    if opposite is None:
        return None
    if is_chinese(word):
        return span, _traditional(opposite) if _is_traditional(text) else opposite
    opposite = opposite.upper() if word.isupper() else opposite.capitalize() if word[0].isupper() else opposite
    if article := _ARTICLE.search(text, 0, span[0]):
        return (article.start(), span[1]), f"{article[1]}{'n' * (opposite[0] in 'aeiou')} {opposite}"
    return span, opposite


@cache
def _opposites() -> dict[str, str]:
    words = topic("drafts")
    back = {opposite: word for word, opposite in reversed(words["opposites"].items())}
    return {**back, **words["turns_back_to"], **words["opposites"]}


def _is_traditional(text: str) -> bool:
    return sum(is_chinese(char) and char != folded for char, folded in zip(text, fold(text), strict=True)) > 1


def _traditional(word: str) -> str:
    import opencc

    return str(opencc.OpenCC("s2t").convert(word))
