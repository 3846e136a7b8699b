"""Find the figures of a sentence, and read the one in a table cell."""

import re
from dataclasses import replace
from decimal import Decimal
from enum import StrEnum
from functools import lru_cache

from crossfoot.language import units
from crossfoot.language.separators import LAKH_MARK
from crossfoot.language.text import fold, is_chinese
from crossfoot.language.units import NO_UNIT, Kind, Unit
from crossfoot.language.vocabulary import pattern, source, topic
from crossfoot.records.record import record


class Hedge(StrEnum):
    ABOUT = "about"
    NEARLY = "nearly"
    ABOVE = "above"
    BELOW = "below"


@record()
class Figure:
    """The span takes in the sign, the currency and the unit."""

    start: int
    end: int
    number: Decimal
    unit: Unit = NO_UNIT
    hedge: Hedge | None = None
    borrowed: bool = False  # the unit stands after a later figure of the list: `0.15和4.94个百分点`
    nil: bool = False  # a dash in a table


# Past 24 digits it is an identifier, and past the precision of the arithmetic.
_USUAL = r"(?:\d{1,3}(?:,\d{3}){1,6}(?!\d)|\d{1,3}(?:'\d{3}){1,6}(?!\d)|\d{1,20})(?:\.\d{1,10})?"
# Only with both marks: `1.234` and `12,5` alone cannot be told from a decimal and a misprint.
_CONTINENTAL = re.compile(r"[1-9]\d{0,2}(?:\.\d{3}){1,6},\d\d?(?![.,]?\d)")
# `12, 345.67万元`. Without the decimals and the unit it might be a list.
_SPACED = r"\d{1,3}(?:, ?\d{3}){1,6}\.\d\d(?= ?[万亿元])"
_LAKHS = rf"\d\d?(?:{LAKH_MARK}\d\d){{1,7}},\d{{3}}(?:\.\d{{1,10}})?"
DIGITS = rf"{_CONTINENTAL.pattern}|{_SPACED}|{_LAKHS}|{_USUAL}|(?<![\w.])\.\d{{1,10}}"

_BODY = (
    rf"(?P<minus>-|{source('figures.minus')})?(?P<open>\( ?)?(?:(?P<before>{units.BEFORE}) ?)?(?P<inner>-|\( ?)?"
    rf"(?P<digits>{DIGITS})(?!\d|[.,]\d{{1,2}}(?![\d,.]))(?P<close> ?\))?"
    rf"(?P<more>{source('figures.odd')}(?={units.SCALE}|{units.NAME}))?"
    rf"(?:[ -]?(?P<scale>{units.SCALE})(?!(?<=[a-z])\d))?(?P<more2>{source('figures.odd')}(?={units.NAME}))?"
    rf"(?:[ -]?(?P<name>{units.NAME})(?P<per>{source('figures.per')})?)?"
)
_IN_PROSE = re.compile(rf"(?<![\d])(?<!\d[.,])(?=[-(\d.$£€¥₹a-z]|{source('figures.minus')}){_BODY}")
_IN_CELL = re.compile(rf"\+? ?{_BODY}(?P<last> ?\))?(?: ?{source('figures.note_mark')})?")
_NIL = re.compile(r"[$£€¥₹]? ?(?:-{1,4}|-{1,2} ?0 ?-{1,2}) ?%?")
# As a spreadsheet saves a figure that is too wide for its column. It is as precise as its digits.
_EXPONENT = re.compile(r"[-+]?\d(?:\.\d{1,16}e[-+]?|e[-+])0?[01]?\d")
_IN_ANGLES = re.compile(r"([^\d<〈]{0,4})[<〈]([^<>〈〉]+)[>〉](%?)")
# `减少0.35个百分点`, as Chinese annual reports fill a column of changes.
_FALL_FOR: dict[str, str] = topic("figures")["fall_for_rise"]
_RISE_FOR = {fall: rise for rise, fall in reversed(_FALL_FOR.items())}
_MOVED = re.compile(rf"(?P<word>{'|'.join([*_FALL_FOR, *_RISE_FOR])})了? ?(?=\d)")
_WRITTEN_OUT = Decimal(10_000)  # nobody writes so many millions
_STRAY_SPACE = re.compile(r"(?<=[\d,.-]) (?=[,.]\d)|(?<=\d[,.]) (?=\d)|(?<=^-) +|(?<= ) ")
_TRIANGLE = re.compile("^[△▲▽▼]")
_SPACED_MINUS = re.compile(source("figures.before_a_value") + "(?P<sign>- )$")
_MINUS = re.compile(r"[-−–—－(（<＜〈负負△▲▽▼]\s*")
_HEDGE_BEFORE = {hedge: re.compile(source(f"figures.{hedge}") + source("figures.gap") + "$") for hedge in Hedge}
_HEDGE_AFTER = {hedge: pattern(f"figures.{hedge}_after") for hedge in (Hedge.ABOUT, Hedge.ABOVE, Hedge.BELOW)}
_IDENTIFIER = re.compile(source("figures.identifier") + "$")


def _number(digits: str) -> Decimal:
    if "," in digits[-3:]:
        digits = digits.replace(".", "").replace(",", ".")
    return Decimal(re.sub(f"[,' {LAKH_MARK}]", "", digits))


@lru_cache(maxsize=8192)
def _figures(text: str) -> tuple[Figure, ...]:
    folded = fold(text)
    found = [_with_spaced_minus(_figure(match, folded), text, folded) for match in _IN_PROSE.finditer(folded)]
    for index in reversed(range(len(found) - 1)):
        found[index] = _sharing_unit(found[index], found[index + 1], folded)
    return tuple(figure for figure in found if _is_measure(figure, folded))


def find_figures(text: str) -> list[Figure]:
    """Amounts, rates and multiples, in order. Years, dates, ordinals and bare counts are left out."""
    return list(_figures(text))


def _figure(match: re.Match[str], folded: str) -> Figure:
    start, end = match.span()
    # A dash straight after a figure or a word joins a range. Brackets round a whole figure are an aside, not a sign.
    minus = bool(match["minus"]) and not pattern("figures.range_start").search(folded, max(0, start - 2), start + 1)
    unit_outside = match["close"] and match.end("close") < end and not is_chinese(match[0])
    bracketed = bool(match["close"] and (match["inner"] or (match["open"] and unit_outside)))
    if not bracketed:
        if not (minus and not match["open"]):
            minus, start = False, max(start, match.end("minus"), match.end("open"))
        if match["close"]:
            unit = units.unit_of(match["before"], None, None)
            return Figure(start, match.end("digits"), _number(match["digits"]) * (-1 if minus else 1), unit)
    number = _number(match["digits"])
    unit = units.unit_of(match["before"], match["scale"], match["name"])
    hedge = Hedge.ABOUT if match["more"] or match["more2"] else _hedge(folded, start, end)
    return Figure(start, end, -number if minus or bracketed or match["inner"] == "-" else number, unit, hedge)


def _with_spaced_minus(figure: Figure, text: str, folded: str) -> Figure:
    """`was − 6.4%` is negative. After other words, a dash that stands apart is punctuation, as a long one always is."""
    if not folded.endswith("- ", 0, figure.start) or text[figure.start - 2] in "—―─":
        return figure
    sign = _SPACED_MINUS.search(folded, max(0, figure.start - 16), figure.start)
    return replace(figure, start=sign.start("sign"), number=-figure.number) if sign and figure.number > 0 else figure


def _hedge(folded: str, start: int, end: int) -> Hedge | None:
    lead = folded[max(0, start - 24) : start]
    before = [(match.start(), hedge) for hedge, words in _HEDGE_BEFORE.items() if (match := words.search(lead))]
    if before:
        return min(before)[1]  # the longest wording wins: 不超过 holds 超过
    return next((hedge for hedge, words in _HEDGE_AFTER.items() if words.match(folded, end)), None)


def _sharing_unit(figure: Figure, following: Figure, folded: str) -> Figure:
    if figure.unit.scale is not None or following.unit.scale is None:
        return figure
    if not pattern("figures.joiner").fullmatch(folded, figure.end, following.start):
        return figure
    if figure.unit.kind is Kind.MONEY and following.unit.kind is not Kind.MONEY:
        return figure
    # In `fell by $614,000 to $15.2 million` the first is a change, and far too large to be the start of a range.
    if figure.unit.kind is Kind.MONEY and abs(figure.number) >= max(_WRITTEN_OUT, 100 * abs(following.number)):
        return figure
    written = folded[figure.start : figure.end]
    dated = re.fullmatch(r"(19|20)\d\d", written) or (
        written.isdigit() and not is_chinese(folded) and "," in folded[figure.end : following.start]
    )
    signed = figure.unit.kind is Kind.PLAIN and not folded[following.start].isdigit() and folded[following.start] != "-"
    return figure if dated or signed else replace(figure, unit=following.unit, borrowed=True)


def _is_measure(figure: Figure, folded: str) -> bool:
    lead = folded[max(0, figure.start - 12) : figure.start]
    written = folded[figure.start : figure.end]
    if figure.unit.kind is not Kind.MONEY and written[0].isdigit() and _IDENTIFIER.search(lead):
        return False
    if figure.unit != NO_UNIT:
        return not pattern("figures.not_a_measure").match(folded, figure.start)
    numbering = not lead.strip() and figure.start < 3
    return (
        ("." in written or "," in written)
        and not numbering
        and not pattern("figures.not_a_unit").match(folded, figure.end)
    )


@lru_cache(maxsize=65536)
def read_cell(text: str) -> Figure | None:
    """The figure that is all of a cell, or None where the cell holds anything else."""
    folded = fold(text).strip()
    if _NIL.fullmatch(folded):
        return Figure(0, len(text), Decimal(0), nil=True)
    if _EXPONENT.fullmatch(folded):
        return Figure(0, len(text), Decimal(folded))
    if moved := _MOVED.match(folded):
        rate = read_cell(folded[moved.end() :])
        is_rate = rate is not None and rate.unit.is_rate and rate.number >= 0
        sign = -1 if moved["word"] in _RISE_FOR else 1
        return replace(rate, end=len(text), number=sign * rate.number) if rate and is_rate else None
    folded = _IN_ANGLES.sub(r"\1(\2)\3", folded) if "<" in folded or "〈" in folded else _TRIANGLE.sub("-", folded)
    match = _IN_CELL.fullmatch(_STRAY_SPACE.sub("", folded) if " " in folded else folded)
    if not match or re.match(r"0\d", match["digits"]):
        return None
    opened = "(" in f"{match['open']}{match['inner']}"
    if opened != bool(match["close"] or match["last"]):
        return None
    number = _number(match["digits"])
    negative = opened or match["minus"] or match["inner"]
    return Figure(
        0, len(text), -number if negative else number, units.unit_of(match["before"], match["scale"], match["name"])
    )


def reprint(printed: str, number: Decimal) -> str:
    """Another number in the manner of a printed figure: the same currency, unit, separators and way of signing."""
    folded = fold(printed)
    match = re.search(rf"(?:(?<![a-z])\.)?\d(?:[\d,.' {LAKH_MARK}]*\d)?", folded)
    if _EXPONENT.fullmatch(folded.strip()):
        return re.sub(r"(?<=E.)(?=\d$)", "0", f"{number:E}")
    if not match or _NIL.fullmatch(folded.strip()):
        return f"{number:,f}"
    head, tail = printed[: match.start()], printed[match.end() :]
    digits = _grouped_like(match[0], abs(number))
    if moved := _MOVED.match(folded):
        opposite = (_FALL_FOR if number < 0 else _RISE_FOR).get(moved["word"])
        return f"{opposite + head[moved.end('word') :] if opposite else head}{digits}{tail}"
    signed = "-" in fold(head) or _MINUS.search(head)
    if number < 0:
        return f"{head}{digits}{tail}" if signed else f"-{head.lstrip('+')}{digits}{tail}"
    if signed:
        head, tail = _MINUS.sub("", head), re.sub(r"\s*[)）>＞〉]", "", tail, count=1)
    return f"{head}{digits}{tail}"


def _grouped_like(printed: str, number: Decimal) -> str:
    if re.match(r"\d{4}", printed):
        return f"{number:f}"
    grouped = f"{number:,f}"
    if _CONTINENTAL.fullmatch(printed):
        return grouped.translate(str.maketrans(",.", ".,"))
    return grouped.replace(",", "'") if "'" in printed else grouped
