"""What a piece of text looks like to a reader. The words are in `language/words/markup.toml`."""

import re
from functools import lru_cache

from crossfoot.language.vocabulary import topic

_WORDS = topic("markup")


def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_SIGN, _SUFFIX, _BLANK = (f"(?:{_WORDS[name]})" for name in ("sign", "suffix", "blank"))
_OPENING, _CLOSING = rf"(?:{_SIGN}|[(（])", rf"(?:{_SUFFIX}|[)）])"

PREFIX = _compiled(rf"(?:{_OPENING} ?){{1,2}}")
SUFFIX = _compiled(rf"(?:{_CLOSING} ?){{1,3}}")
_DIGITS = r"[.．]?\d[\d,.，．]*(?:e[-+]\d\d?|[>＞〉])?|[1-9]\d{0,2}(?:[ \u202f]\d{3})+(?:[.,]\d+)?"
# `-0-`, and a minus after an amount. After a year or a small number, a dash opens a range.
_DASH_AFTER = r"(?<=[-–—])0 ?[-–—]|(?:\d[\d,.]*,\d{2,3}(?:\.\d+)?|(?!(?:19|20)\d\d\.)\d+\.\d\d|\d{3})[-−]"
FIGURE = _compiled(
    rf"(?:(?:{_OPENING}|[-+−–－~<>＜〈△▲▽▼]) ?){{0,3}}(?:{_DIGITS}|{_DASH_AFTER}|{_BLANK})(?: ?{_CLOSING}){{0,3}}\**"
)
YEAR = _compiled(r"(?:19|20)\d\d")
# A bullet, or the number of a list item or footnote.
MARKER = _compiled(r"[•·●○◦▪■□◆◇➢►▸§*†‡\-–—o☐☒✓¨þý\ue000-\uf8ff]{1,3}|[(（\[]?(?:\d{1,2}|[a-z]|[ivx]{2,4})[)）\].、]")
PAGE_NUMBER = _compiled(_WORDS["page_number"])
BULLET = _compiled(r"[•·●◦▪➢►▸\ue000-\uf8ff]")
LIST_ITEM = _compiled(r"[•·●○◦▪■□◆◇➢►▸*†√\ue000-\uf8ff]|\(?(?:[a-z]|[ivx]{2,4})[).][ \u4e00-\u9fff]")
PAGE_HEADING = _compiled(_WORDS["page_heading"])
CONTENTS_LINK = _compiled(_WORDS["contents_link"])
CONTINUED = _compiled(_WORDS["continued"])
UNAUDITED = _compiled(_WORDS["unaudited"])
UNIT_LINE = _compiled(_WORDS["unit_line"])
AMOUNT = _compiled(_WORDS["amount"])
OPEN_END = _compiled(_WORDS["open_end"])
CAPTION = _compiled(_WORDS["caption"])
NUMBERING = tuple(_compiled(pattern) for pattern in _WORDS["numbering"])
SENTENCE_END = _compiled(r"[.．。!！?？:：;；][\"'”’)）]*$")
FULL_STOP = _compiled(r"[.．。][\"'”’)）]*$")
COUNTING: dict[str, str] = _WORDS["counting"]


@lru_cache(maxsize=8192)
def is_figure(text: str) -> bool:
    """An amount, or a dash in its place."""
    return len(text) < 40 and FIGURE.fullmatch(text) is not None


def is_amount(text: str) -> bool:
    """A figure with digits that is not a year, so the row that holds it is no header."""
    return is_figure(text) and any(map(str.isdigit, text)) and not YEAR.fullmatch(text)


def is_wide(character: str) -> bool:
    """Of a script that puts no spaces between words."""
    return "\u2e80" <= character <= "\u9fff" or "\uff00" <= character <= "\uffef"


def width(text: str) -> int:
    """In Latin letters. A wide character, of three bytes, takes the room of two."""
    return (len(text) + len(text.encode("utf-8", "replace"))) // 2
