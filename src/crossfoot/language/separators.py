"""Figures with a decimal comma or with spaces between the thousands: `1.234,56`, `1 234,56`, `1 234.56`.

One figure often cannot tell (`1.234`, `12,5`, `100 200`), so a whole text's figures are counted.
"""

import re
from itertools import islice
from typing import NamedTuple

from crossfoot.language import units

NARROW_SPACE = "\u202f"

_START, _END = r"(?<!\d)(?<!\d[.,])", r"(?![.,]?\d)"
_LEAD = r"[1-9]\d{0,2}"
_SPACED = rf"(?<!\b[qh]){_LEAD}(?:[ {NARROW_SPACE}]\d{{3}}){{1,6}}"
_DOTTED = rf"{_LEAD}(?:\.\d{{3}}){{1,6}}"
# `December 31,2023` and `2022,2023` are no fractions.
_FRACTION = r"(?!(?:[1-9]\d?|(?:19|20)\d\d),(?:19|20)\d\d(?!\d))\d{1,20},\d{1,10}"


def _figure(body: str) -> re.Pattern[str]:
    return re.compile(rf"(?=\d){_START}(?:{body}){_END}", re.IGNORECASE | re.MULTILINE)


def _measured(digits: str) -> str:
    """With a currency or a unit, or alone on its line: no list, date or number of a section."""
    unit, sign = rf" ?(?:{units.SCALE}|{units.NAME})", "[-−(+$£€¥]"
    opens = rf"(?:^|(?<=^{sign})|(?<=^{sign}{{2}}))"
    return rf"(?:(?<=[$£€¥])|(?<=[$£€¥] )){digits}|{digits}(?={unit})|{opens}{digits}(?=\)?$)"


_SURE_COMMA = rf"(?:{_DOTTED}|{_SPACED}),\d{{1,4}}|{_LEAD}(?:\.\d{{3}}){{2,6}}"
_VOTES = (
    _figure(_SURE_COMMA),
    _figure(_measured(r"(?:\d{1,20},\d\d?|0,\d{3,10}|\d{4,20},\d{3})")),
    _figure(rf"{_LEAD}(?:,\d{{3}}){{1,6}}\.\d+|{_LEAD}(?:,\d{{3}}){{2,6}}|" + _measured(r"(?:\d{1,20}\.\d\d?|0\.\d+)")),
    _figure(rf"{_LEAD},\d{{3}}"),
    _figure(rf"{_LEAD}\.\d{{3}}(?! ?%)"),
    _figure(rf"{_SPACED}[.,]\d{{1,4}}|{_measured(_SPACED)}"),
    _figure(rf"{_LEAD}(?:[.,]\d{{3}}){{1,6}}(?:[.,]\d+)?"),
    _figure(r"\d{4,20}[.,]\d+"),
)
_ANY = _figure(rf"(?P<spaced>{_SPACED}(?:[.,]\d{{1,10}})?)|{_DOTTED}(?:,\d{{1,10}})?|{_FRACTION}")
_USUAL = _figure(r"\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+\.\d+")
# Each begins with a character, which is found quickly.
_HINTS = tuple(map(re.compile, (r",(?<=\d,)\d\d?(?![\d,])", r"\.(?<=\d\.)\d{3}[.,]\d", r" (?<=\d )\d{3}")))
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


def tally(lines: str) -> Tally:
    """Each paragraph or cell is a line."""
    return Tally(*(len(votes.findall(lines)) for votes in _VOTES))


def may_be_unusual(lines: str) -> bool:
    """Far quicker than a tally: no, where no figure surely has a decimal comma and the usual ones outnumber the odd."""
    _, _, point, *_, grouped, _ = _VOTES
    enough = sum(len(hint.findall(lines)) for hint in _HINTS) // _MAJORITY
    outnumbered = all(next(islice(votes.finditer(lines), enough, None), None) for votes in (point, grouped))
    return not outnumbered or has_sure_comma(lines)


def has_sure_comma(lines: str) -> bool:
    hits = (hit.start() for hint in _HINTS for hit in hint.finditer(lines))
    return any(_VOTES[0].search(lines, max(0, at - 30), at + 30) for at in hits)


def has_spaces(lines: str) -> bool:
    """As a tally says, but quickly where they are few."""
    spaces, commas = (len(re.findall(rf"{mark}(?<=\d.)\d{{3}}", lines)) for mark in " ,")
    return spaces > commas and tally(lines).has_spaces


def standard(text: str, style: Style) -> str:
    """The text at the same length, with its figures written as `1,234.56`."""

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
    marks = str.maketrans({",": " " if style.spaces else ".", ".": "," if style.decimal_comma else "."})
    return _USUAL.sub(lambda match: match[0].translate(marks), text) if any(style) else text


def spaced_figures(text: str) -> list[tuple[int, int]]:
    return [match.span() for match in _ANY.finditer(text) if match["spaced"]]
