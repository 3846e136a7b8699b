"""Show a cell's value as Excel does under its number format."""

import math
import operator
import re
from datetime import date
from decimal import ROUND_HALF_UP, Context, Decimal

_TOKEN = re.compile(r'"[^"]*"?|\[[^\]]*\]?|[\\!_*].|general|g/[^;"]+|e[+-]|.', re.IGNORECASE | re.DOTALL)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)(-?\d+(?:\.\d+)?)\]")
_TESTS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq, "<>": operator.ne}
_LEDGER_SIDE = re.compile(r"(?<=\d) ?(?:DR|CR|Dr)$")  # says no more than the value's own sign. `Cr` may be crore
_DIGITS = ("0", "#", "?")
_EXACT = Context(prec=1000, rounding=ROUND_HALF_UP)

BUILT_IN = {
    44: '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)',
    **dict.fromkeys((27, 36, 50, 52, 57), "yyyy-mm"),
    **dict.fromkeys((28, 29, 30, 31, 51, 53, 54, 58), "yyyy-mm-dd"),
    **dict(zip((59, 60, 61, 62, 67, 68), ("0", "0.00", "#,##0", "#,##0.00", "0%", "0.00%"), strict=True)),
}
"""Formats that a file names by number alone, and that the libraries lack or have wrong: those of Asian Excels too."""


def shown(value: object, number_format: str) -> str:
    if isinstance(value, date):
        return _date(value, number_format.lower())
    if isinstance(value, bool) or not isinstance(value, int | float) or abs(value) > 1e300 or math.isnan(value):
        return "" if value is None else str(value)
    number = Decimal(f"{value:.15g}")  # all the digits that Excel keeps
    tokens, signed = _section(number, number_format[:255])
    text = _LEDGER_SIDE.sub("", _filled(tokens, abs(number)).strip())
    return "-" + text if signed and number < 0 else text


def _date(value: date, number_format: str) -> str:
    """Always year first, because `01/02/2024` could be either of two days."""
    codes = "".join(token for token in _TOKEN.findall(number_format) if len(token) == 1)
    return value.isoformat()[: 10 if "d" in codes or "y" not in codes else 7 if "m" in codes else 4]


def _section(number: Decimal, number_format: str) -> tuple[list[str], bool]:
    """The part of the format that applies, and whether it leaves the minus sign to be added."""
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(number_format or "General"):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    conditions = [_CONDITION.search("".join(section)) for section in sections]
    if any(conditions):
        met = (s for s, c in zip(sections, conditions, strict=True) if not c or _TESTS[c[1]](number, Decimal(c[2])))
        section = next(met, ["General"])
        return section, not {"-", "(", "\\-", "\\("} & set(section)
    index = 1 if number < 0 else 2 if number == 0 else 0
    if index >= len(sections) or "@" in sections[index]:
        return sections[0], True
    # A negative figure that only its colour marks keeps its sign.
    literals = "".join(map(_literal, sections[index]))
    return sections[index], bool(sections[index]) and not re.search("[-−(（<△▲▼]", literals)


def _filled(tokens: list[str], number: Decimal) -> str:
    places = [index for index, token in enumerate(tokens) if token in _DIGITS]
    if not places:
        return "".join(_general(number) if re.match("(?i)general|g/|@", t) else _literal(t) for t in tokens)
    if any(token.lower() in ("e+", "e-", "/") for token in tokens[places[0] : places[-1]]):
        return _general(number)
    start, end = places[0] - (tokens[places[0] - 1 : places[0]] == ["."]), places[-1] + 1
    thousands = re.match(r"\.?(,*)", "".join(tokens[end:]))
    number = number.scaleb(2 * tokens.count("%") - 3 * len(thousands[1] if thousands else ""))
    digits = _digits(tokens[start:end], number)
    rest = end + (thousands.end() if thousands else 0)
    return "".join([*map(_literal, tokens[:start]), digits, *map(_literal, tokens[rest:])])


def _digits(tokens: list[str], number: Decimal) -> str:
    # A point that is only a literal moves no digits, and so divides: `0!.0,` shows tens of thousands.
    point = next((index for index, token in enumerate(tokens) if _literal(token) == "."), len(tokens))
    decimals = [token for token in tokens[point:] if token in _DIGITS]
    if decimals and tokens[point] != ".":
        number = number.scaleb(-len(decimals))
    rounded = number.quantize(Decimal(1).scaleb(-len(decimals)), context=_EXACT)
    if not rounded and "0" not in tokens:
        return ""
    whole, _, fraction = format(rounded, ",f" if "," in tokens else "f").partition(".")
    fraction = fraction.rstrip("0").ljust(decimals.count("0"), "0")
    return f"{whole}.{fraction}" if fraction else whole


def _general(number: Decimal) -> str:
    """About ten digits, which hides the dust of binary arithmetic, but never fewer than the cents."""
    decimals = max(2, 9 - max(0, number.adjusted()))
    return format(number.quantize(Decimal(1).scaleb(-decimals), context=_EXACT), "f").rstrip("0").rstrip(".")


def _literal(token: str) -> str:
    if token.startswith("[$"):
        return token[2:].rstrip("]").partition("-")[0]
    if token[0] in "[_*":
        return ""
    return token.strip('"') if token[0] == '"' else token[-1]
