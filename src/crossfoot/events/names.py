"""Tells whether two Chinese names are of one company.

A full name is a place, a brand, words of its trade and a legal form. A short name keeps the brand, or the place where
there is no brand, and each telling word of the trade, whole or as one character: 华辰城投 for 华辰市城市建设投资集团.
"""

import re
from collections.abc import Iterator
from enum import Enum, IntEnum
from functools import cache, lru_cache
from typing import NamedTuple

from crossfoot.language.text import fold
from crossfoot.language.vocabulary import pattern, says, source, topic

_BRAND = 2  # characters, at the least


class Likeness(IntEnum):
    NONE = 0
    LOOSE = 1  # only the brand is the same, or one may be the other's parent
    CLOSE = 2  # one is what the other would be shortened to
    SAME = 3


class _Part(Enum):
    PLACE = "place"
    BRAND = "brand"
    GENERAL = "general"
    TRADE = "trade"


class _Name(NamedTuple):
    words: tuple[tuple[str, _Part], ...]
    tiers: frozenset[str]
    division: str  # 市 or 县, where the name has one: a city and its county may be called alike
    is_full: bool

    @property
    def core(self) -> str:
        return "".join(word for word, _ in self.words)


def is_full(name: str) -> bool:
    """Returns whether the name has a legal form, such as 有限公司."""
    return says("companies.legal_form", fold(name))


def is_whole(name: str) -> bool:
    """Returns whether the name is a legal one with its brand, and not only the end of one."""
    return is_full(name) and is_distinctive(name)


def is_distinctive(name: str) -> bool:
    """Returns whether the name tells its company from others outside its own article, as 水务集团 and 发行人 do not."""
    parsed = _parsed(name)
    return not says("companies.any_company", fold(name)) and (_has_a_brand(parsed) or _is_local(parsed))


def is_the_brand_of(short: str, long: str) -> bool:
    """Returns whether the first name is the other's brand, with nothing that would make it the parent or subsidiary."""
    brand, name = _parsed(short), _parsed(long)
    if says("companies.mark", fold(short)):  # a listed company is limited by shares, and no parent of one is marked
        fits = "股份" in name.tiers or not (name.is_full or name.tiers)
    else:  # beside another short name, a bare brand is the parent as a rule
        fits = name.is_full
    if brand.is_full or not fits or not brand.tiers <= name.tiers:
        return False
    is_loose = len(brand.core) < len(name.core) and likeness(short, long) is Likeness.LOOSE
    return is_loose or is_a_local_arm(short, long)


def is_a_local_arm(short: str, long: str) -> bool:
    """Returns whether the long name is a bare brand and a place in brackets, as a group calls its company there."""
    words = _parsed(long).words
    is_placed = "(" in fold(long) and [part for _, part in words] == [_Part.PLACE, _Part.BRAND]
    return is_placed and _parsed(short).words == words[1:]


def likeness(one: str, other: str) -> Likeness:
    """Returns how surely the two names are of one company."""
    short, long = sorted(
        (_parsed(one), _parsed(other)), key=lambda name: (name.is_full, len(name.core), len(name.tiers))
    )
    if len(short.core) < _BRAND or short.core[0] not in long.core:
        return Likeness.SAME if short.core and short == long else Likeness.NONE
    if short.division and long.division and short.division != long.division:
        return Likeness.NONE
    if short.is_full:
        return _of_full_names(short, long)
    if short.core == long.core and not short.tiers ^ long.tiers:
        return Likeness.SAME
    if not _has_a_brand(short) and not _is_local(short):
        return Likeness.NONE
    found = max(_shortenings(short.core, long), default=Likeness.NONE)
    if "控股" in long.tiers and short.core.endswith("控"):  # as in 国控 and 金控
        found = max(found, min(Likeness.CLOSE, max(_shortenings(short.core[:-1], long))))
    if not found and _opens(short, long):
        return Likeness.LOOSE
    return found if short.tiers <= long.tiers else min(found, Likeness.LOOSE)


def _opens(short: _Name, long: _Name) -> bool:
    """Returns whether what we take for the long name's brand is the short name and a word of trade unknown to us."""
    *places, (brand, part) = short.words
    own = next((word for word, its_part in long.words if its_part is not _Part.PLACE), "")
    if part is not _Part.BRAND or short.tiers - {"股份"} or tuple(places) != long.words[: len(places)]:
        return False
    is_placed = all(its_part is _Part.PLACE for _, its_part in places)
    return is_placed and own.startswith(brand) and _BRAND <= len(brand) <= len(own) - _BRAND


def _of_full_names(short: _Name, long: _Name) -> Likeness:
    """Registered names differ for a reason, so only the place may be missing from one."""
    same_tier = short.tiers - {"股份"} == long.tiers - {"股份"}
    if short.core == long.core:
        return Likeness.SAME if same_tier else Likeness.LOOSE
    unplaced = long.words[0][1] is _Part.PLACE and short.words == long.words[1:]
    return Likeness.LOOSE if unplaced and same_tier else Likeness.NONE


def _has_a_brand(name: _Name) -> bool:
    return any(part is _Part.BRAND for _, part in name.words)


def _is_local(name: _Name) -> bool:
    """Returns whether the name is a place and a trade, as 青岛银行 is."""
    return len(name.words) > 1 and name.words[0][1] is _Part.PLACE


def _shortenings(short: str, long: _Name) -> Iterator[Likeness]:
    """Yields the likeness of each way in which the long name can be cut down to the short one."""
    words = long.words
    yield _spelt(short, words)
    while len(words) > 1 and words[0][1] is _Part.PLACE:
        words = words[1:]
        if words[0][1] is _Part.BRAND:
            yield _spelt(short, words)
        elif words[0][1] is _Part.PLACE:  # a district goes without its city
            yield min(Likeness.CLOSE, _spelt(short, words))
    brand, part = words[0]
    for cut in (2, 3):  # the brand may begin with a place that we do not know
        if part is _Part.BRAND and len(brand) - cut >= _BRAND:
            yield min(Likeness.CLOSE, _spelt(short, ((brand[cut:], part), *words[1:])))


def _spelt(short: str, words: tuple[tuple[str, _Part], ...]) -> Likeness:
    """Returns the likeness of a short name that begins with the first of these words."""
    if short == "".join(word for word, _ in words):
        return Likeness.SAME
    for count in (1, 2):
        if words[count - 1 : count] and words[count - 1][1] is _Part.BRAND:
            if short == "".join(word for word, _ in words[:count]):
                return Likeness.LOOSE
            break
    head = words[0][0]
    rest = "".join(_shortened(word, part) for word, part in words[1:])
    return Likeness.CLOSE if short != head and re.fullmatch(re.escape(head) + rest, short) else Likeness.NONE


def _shortened(word: str, part: _Part) -> str:
    """Returns a pattern for what a short name may keep of a word."""
    if part in (_Part.BRAND, _Part.PLACE):
        return f"(?:{re.escape(word)}|{re.escape(word[0])})"
    return f"(?:{word}|{word[:2]}|{word[-2:]}|[{word}])" + "?" * (part is _Part.GENERAL)


@lru_cache(maxsize=32768)
def _parsed(name: str) -> _Name:
    folded = pattern("companies.mark").sub("", fold(name).replace(" ", ""))
    core = pattern("companies.ending").sub("", folded)
    for zone, short in topic("companies")["zones"].items():
        core = re.sub(zone, short, core)
    tiers = frozenset(pattern("companies.tier").findall(folded))
    # A place in brackets goes to the front, where a short name has it. Other brackets hold a code or a remark.
    placed = [inside for inside in re.findall(r"\(([^()]*)\)", core) if pattern("companies.place").fullmatch(inside)]
    core = "".join(placed) + pattern("companies.tier").sub("", re.sub(r"\([^()]*\)", "", core))
    place = _place().match(core)
    division = place[0].removeprefix(place["known"] or place["other"]) if place else ""
    return _Name(tuple(_words(core)), tiers, division, says("companies.legal_form", folded))


def _words(core: str) -> Iterator[tuple[str, _Part]]:
    while place := _place().match(core):
        yield place["known"] or place["other"], _Part.PLACE
        core = core[place.end() :]
    for number, word in enumerate(_known_word().split(core)):
        if number % 2:
            yield word, _Part.GENERAL if pattern("companies.general").fullmatch(word) else _Part.TRADE
        elif word:
            yield word, _Part.BRAND


@cache
def _place() -> re.Pattern[str]:
    division = source("companies.division")
    known = f"(?P<known>{source('companies.place')})(?:{division}(?![政场]))?"
    return re.compile(
        f"{known}|(?P<other>[一-鿿]{{2,3}}?|[一-鿿](?=县))(?<![城都超上园社景]){division}(?![政场])(?=..)"
    )


@cache
def _known_word() -> re.Pattern[str]:
    return re.compile(f"({source('companies.trade')}|{source('companies.general')})")
