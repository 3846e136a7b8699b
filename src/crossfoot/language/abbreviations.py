"""The abbreviations that a document defines for itself: `funds from operations ("FFO")`."""

import re
from collections.abc import Iterable

_DEFINED = re.compile(r"\((?:the |or )?[\"“]?([A-Z][A-Z&]{2,6})s?[\"”]?\)")
_WORD = re.compile(r"[A-Za-z]+")
_SMALL = frozenset(("and", "of", "the", "on", "for", "from", "to", "in", "per", "before"))
_LONGEST = 120  # characters


def abbreviations(texts: Iterable[str]) -> dict[str, list[str]]:
    """Each name with its abbreviation. One that the document also uses as a plain word, such as CARE, is left out."""
    whole = "\n".join(texts)
    found = {
        match[1]: _name(whole[max(0, match.start() - _LONGEST) : match.start()], match[1])
        for match in _DEFINED.finditer(whole)
    }
    return {name: [short] for short, name in found.items() if name and f" {short.lower()} " not in whole}


def _name(before: str, short: str) -> str:
    """The last words, where their initials spell the abbreviation. A small word may give a letter or not."""
    letters = list(short.lower().replace("&", ""))
    for word in reversed(list(_WORD.finditer(before))):
        if word[0][0].lower() == letters[-1]:
            letters.pop()
        elif word[0].lower() not in _SMALL:
            break
        if not letters:
            return before[word.start() :].strip()
    return ""
