"""What a figure counts, and at what scale."""

import re
from decimal import Decimal
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from crossfoot.language.text import fold
from crossfoot.language.vocabulary import any_of, pattern, source, topic


class Kind(StrEnum):
    MONEY = "money"
    QUANTITY = "quantity"  # shares, tonnes, days
    PERCENT = "percent"
    POINTS = "points"  # percentage points and basis points
    MULTIPLE = "multiple"
    PLAIN = "plain"


class Unit(NamedTuple):
    kind: Kind = Kind.PLAIN
    scale: Decimal | None = None  # None where nothing says: `$30,678` may be in millions
    name: str = ""  # the currency, or the thing counted

    @property
    def is_rate(self) -> bool:
        return self.kind in (Kind.PERCENT, Kind.POINTS)

    def is_like(self, other: "Unit") -> bool:
        """Tell whether both count the same thing, at any scale. An amount with no currency may be in yuan."""
        return self.kind is other.kind and (self.name or "CNY") == (other.name or "CNY")


NO_UNIT = Unit()
PERCENT = Unit(Kind.PERCENT, Decimal("0.01"))

_WORDS = topic("units")
_INDIAN = _WORDS["indian_scales"]
_SCALES = {word: Decimal(scale) for word, scale in (_WORDS["scales"] | _INDIAN).items()}
_NAMES = {word: Unit(Kind(kind), Decimal(scale), name) for word, (kind, scale, name) in _WORDS["after"].items()}

BEFORE = f"(?<![a-z])(?:{'|'.join(map(re.escape, sorted(_WORDS['before'], key=len, reverse=True)))})"
SCALE = any_of(_SCALES)
NAME = any_of(_NAMES)

_DECLARED = re.compile(rf"(?P<before>{BEFORE})? ?(?P<scale>{SCALE})?(?P<name>{NAME})?(?:/\w+)?")
_BRACKETED = re.compile(r"\(([^()]{1,16})\)")
_GLUED = re.compile(source("units.glued") + r"(?= ?(?:\([^()]*\))?$)")
_CURRENCY = re.compile(f"{BEFORE}(?!(?<=rs)[a-z])")


def unit_of(before: str | None, scale: str | None, name: str | None) -> Unit:
    """The unit that a currency sign, a scale word and a unit word make together. Any may be missing."""
    currency = _WORDS["before"][before] if before else ""
    factor = _SCALES[scale] if scale and _WORDS["scale_needs"].get(scale, currency) == currency else None
    if name:
        unit = _NAMES[name]
        return unit._replace(scale=(unit.scale or 1) * (factor or Decimal(1)), name=unit.name or currency)
    return Unit(Kind.MONEY if before else Kind.PLAIN, factor, currency)


def rescaled(printed: str, factor: Decimal) -> str | None:
    """The same digits under the scale word, or none, that makes them about `factor` times as much, if any does."""
    folded = fold(printed)
    word = re.search(rf"(?<=\d) ?({SCALE})", folded)
    if not word or factor <= 0:
        return None
    wanted = _SCALES[word[1]] * Decimal(10) ** round(factor.log10())
    if wanted == 1:
        return printed[: word.start()] + printed[word.end() :]
    alike = (other for other in _SCALES if _family(other) == _family(word[1]))
    other = next((other for other in alike if _SCALES[other] == wanted), None)
    return other and printed[: word.start(1)] + other + printed[word.end(1) :]


def _family(scale: str) -> tuple[bool, ...]:
    return scale.isascii(), len(scale) > 2, scale in _INDIAN


def _spelled(words: str) -> Unit | None:
    match = _DECLARED.fullmatch(words.strip())
    if not match or not any(match.groups()) or (match["scale"] and len(match[0]) == 1 and match[0].isascii()):
        return None
    unit = unit_of(match["before"], match["scale"], match["name"])
    return None if unit == NO_UNIT else unit


@lru_cache(maxsize=4096)
def declared_units(folded: str) -> tuple[Unit, ...]:
    """The units that a caption, a header or a label declares: `单位：万元、%`, `(in millions)`, `金额（亿元）`."""
    if match := pattern("units.declaration").search(folded):
        words = re.split(source("units.separator"), folded[match.end() :])
        if units := tuple(filter(None, map(_spelled, words))):
            return units
    if match := pattern("units.in_scale").search(folded):
        scale = next(scale for word, scale in _WORDS["scale_stems"].items() if re.search(word, match[0]))
        sign = _CURRENCY.search(folded)
        return (Unit(Kind.PLAIN, Decimal(scale), _WORDS["before"][sign[0]] if sign else ""),)
    if pattern("units.in_currency").search(folded):
        return (Unit(Kind.MONEY, Decimal(1)),)
    pieces = [piece for inside in _BRACKETED.findall(folded) for piece in re.split("[,、]", inside)]
    last_word = re.split(r"[ /]", folded)[-1]
    # A header may end in its unit (`2023 £m`), but an English word there is part of its name.
    ending = [last_word] if not last_word.isalpha() or not last_word.isascii() else []
    glued = _GLUED.search(folded)
    return tuple(filter(None, map(_spelled, [*pieces, glued[0]] if glued else pieces or ending)))


def without_units(folded: str) -> str:
    """`金额（万元）` without its bracket."""
    return _GLUED.sub(
        "", re.sub(r"\([^()]{1,60}\)", lambda aside: "" if declared_units(aside[0]) else aside[0], folded)
    )
