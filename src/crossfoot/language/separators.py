"""Figures with a decimal comma, spaces between the thousands, or Indian groups: `1.234,56`, `1 234.56`, `3,37,505`.

One figure often cannot tell (`1.234`, `12,5`, `100 200`), so a whole text's figures are counted.
"""

import re
from functools import cache
from itertools import islice
from typing import NamedTuple

from crossfoot.language import units
from crossfoot.language.signs import Signs, with_own_sign
from crossfoot.language.vocabulary import pattern

NARROW_SPACE = "\u202f"
# Looks like a comma, and stands for one before a group of two digits in a filing that is known to count in lakhs.
LAKH_MARK = "\u201a"

_START, _END = r"(?<!\d)(?<!\d[.,])", r"(?![.,]?\d)"
_LEAD = r"[1-9]\d{0,2}"
_SPACED = rf"(?<!\b[qh]){_LEAD}(?:[ {NARROW_SPACE}]\d{{3}}){{1,6}}"
_DOTTED = rf"{_LEAD}(?:\.\d{{3}}){{1,6}}"
# `December 31,2023` and `2022,2023` are no fractions.
_FRACTION = r"(?!(?:[1-9]\d?|(?:19|20)\d\d),(?:19|20)\d\d(?!\d))\d{1,20},\d{1,10}"


@cache
def _figure(body: str) -> re.Pattern[str]:
    """Some of these are slow to compile, and most filings need few of them."""
    return re.compile(rf"(?=\d){_START}(?:{body}){_END}", re.IGNORECASE | re.MULTILINE)


def _measured(digits: str) -> str:
    """With a currency or a unit, or alone on its line: no list, date or number of a section."""
    unit, sign = rf" ?(?:{units.SCALE}|{units.NAME})", "[-−(+$£€¥]"
    opens = rf"(?:^|(?<=^{sign})|(?<=^{sign}{{2}}))"
    return rf"(?:(?<=[$£€¥])|(?<=[$£€¥] )){digits}|{digits}(?={unit})|{opens}{digits}(?=\)?$)"


_SURE_COMMA = rf"(?:{_DOTTED}|{_SPACED}),\d{{1,4}}|{_LEAD}(?:\.\d{{3}}){{2,6}}"
_VOTES = (
    _SURE_COMMA,
    _measured(r"(?:\d{1,20},\d\d?|0,\d{3,10}|\d{4,20},\d{3})"),
    rf"{_LEAD}(?:,\d{{3}}){{1,6}}\.\d+|{_LEAD}(?:,\d{{3}}){{2,6}}|" + _measured(r"(?:\d{1,20}\.\d\d?|0\.\d+)"),
    rf"{_LEAD},\d{{3}}",
    rf"{_LEAD}\.\d{{3}}(?! ?%)",
    rf"{_SPACED}[.,]\d{{1,4}}|{_measured(_SPACED)}",
    rf"{_LEAD}(?:[.,]\d{{3}}){{1,6}}(?:[.,]\d+)?",
    r"\d{4,20}[.,]\d+",
)
_ANY = _figure(rf"(?P<spaced>{_SPACED}(?:[.,]\d{{1,10}})?)|{_DOTTED}(?:,\d{{1,10}})?|{_FRACTION}")
_USUAL = _figure(r"\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+\.\d+")
# Each begins with a character, which is found quickly.
_HINTS = tuple(map(re.compile, (r",(?<=\d,)\d\d?(?![\d,])", r"\.(?<=\d\.)\d{3}[.,]\d", r" (?<=\d )\d{3}")))
_LAKHS = re.compile(rf"(?=\d){_START}[1-9]\d?(?:,\d\d){{1,7}},\d{{3}}(?!,?\d)")
_OVER_A_LAKH = re.compile(rf"(?=\d){_START}(?:[1-9]\d\d(?:,\d{{3}})+|{_LEAD}(?:,\d{{3}}){{2,}})(?!,?\d)")
_LAKH_HINT = re.compile(r",\d\d,\d{3}")
_SWAPPED = str.maketrans(",.", ".,")
_MAJORITY = 4


class Tally(NamedTuple):
    """How many figures of a text speak for each way of writing."""

    sure_comma: int  # 1.234,56
    comma: int  # 12,5%
    point: int  # 1,234.56 and 12.5%
    comma_thousands: int  # 1,234, which seldom has three decimals
    undecided: int  # 1.234
    spaced: int  # 1 234,56
    grouped: int  # by commas or points
    ungrouped: int  # 1234.56

    @property
    def has_decimal_comma(self) -> bool:
        """One `238,98` is a misprint."""
        votes = self.sure_comma + self.comma
        enough = self.sure_comma or self.comma + bool(self.undecided or self.spaced) > 1
        return bool(enough) and votes > _MAJORITY * self.point and votes > self.comma_thousands

    @property
    def has_spaces(self) -> bool:
        return self.spaced > _MAJORITY * self.grouped and _MAJORITY * self.spaced > self.ungrouped


class Style(NamedTuple):
    decimal_comma: bool = False
    spaces: bool = False
    lakhs: bool = False
    signs: Signs | None = None


def tally(lines: str) -> Tally:
    """Each paragraph or cell is a line."""
    return Tally(*(len(_figure(votes).findall(lines)) for votes in _VOTES))


def may_be_unusual(lines: str) -> bool:
    """Far quicker than a tally: no, where no figure surely has a decimal comma and the usual ones outnumber the odd."""
    _, _, point, *_, grouped, _ = map(_figure, _VOTES)
    enough = sum(len(hint.findall(lines)) for hint in _HINTS) // _MAJORITY
    outnumbered = all(next(islice(votes.finditer(lines), enough, None), None) for votes in (point, grouped))
    return not outnumbered or has_sure_comma(lines)


def has_sure_comma(lines: str) -> bool:
    hits = (hit.start() for hint in _HINTS for hit in hint.finditer(lines))
    return any(_figure(_SURE_COMMA).search(lines, max(0, at - 30), at + 30) for at in hits)


def has_spaces(lines: str) -> bool:
    """As a tally says, but quickly where they are few."""
    spaces, commas = (len(re.findall(rf"{mark}(?<=\d.)\d{{3}}", lines)) for mark in " ,")
    return spaces > commas and tally(lines).has_spaces


def has_lakhs(lines: str) -> bool:
    """Return whether large figures are grouped as in India. A lone one is a misprint, unless the text is in rupees."""
    if not _LAKH_HINT.search(lines):
        return False
    lakhs = len(_LAKHS.findall(lines))
    in_rupees = pattern("units.rupee").search(lines.lower()) is not None
    return lakhs > (0 if in_rupees else max(1, _MAJORITY * len(_OVER_A_LAKH.findall(lines))))


def standard(text: str, style: Style) -> str:
    """The text at the same length, with its figures written as `1,234.56`."""
    if style.lakhs:
        return _LAKHS.sub(lambda match: match[0].replace(",", LAKH_MARK, match[0].count(",") - 1), text)

    def rewritten(match: re.Match[str]) -> str:
        digits = match[0]
        if not match["spaced"]:
            return digits.translate(_SWAPPED) if style.decimal_comma else digits
        # A space before a comma's decimals leaves no doubt, unless the text has points between its thousands.
        if style.spaces or (not style.decimal_comma and "," in digits[-3:]):
            is_fraction = style.decimal_comma or "," in digits[-3:]
            return re.sub(r"\s", ",", digits.replace(",", ".") if is_fraction else digits)
        return re.sub(r"\S+", lambda part: _ANY.sub(rewritten, part[0]), digits)

    return _ANY.sub(rewritten, text)


def restyled(text: str, style: Style) -> str:
    """The other way: `1,234.56` as a text in this style writes it."""
    thousands = " " if style.spaces else "." if style.decimal_comma else ","
    marks = str.maketrans({",": thousands, ".": "," if style.decimal_comma else "."})
    text = _USUAL.sub(lambda match: _in_lakhs(match[0]) if style.lakhs else match[0].translate(marks), text)
    return with_own_sign(text, style.signs) if style.signs else text


def _in_lakhs(digits: str) -> str:
    whole, point, decimals = digits.partition(".")
    if "," in whole:
        whole = re.sub(r"(?<=\d)(?=(?:\d\d)*\d{3}$)", ",", whole.replace(",", ""))
    return whole + point + decimals


def spaced_figures(text: str) -> list[tuple[int, int]]:
    return [match.span() for match in _ANY.finditer(text) if match["spaced"]]
