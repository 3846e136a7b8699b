"""Name each finding so that the next draft's report can be compared with this one."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from hashlib import sha256

from crossfoot.language.figures import find_figures
from crossfoot.language.indicators import bare_label
from crossfoot.language.text import fold
from crossfoot.records.checks import Check
from crossfoot.records.document import Place

_SPACE = re.compile(r"\s+")
_NUMBER = re.compile(r"(?<![\d.,])(?!(?:19|20)\d\d(?![\d.,]\d))[\d.,-]*\d")  # but not a year


def ids(places: Iterable[Place]) -> dict[Place, str]:
    """By the words round each figure, and not by its digits or its page. Twins are numbered in reading order."""
    seen: Counter[str] = Counter()
    named = {}
    for place in sorted(places, key=lambda place: (place.position, place.text)):
        words = f"{place.document}|{_cell(place) if place.cell else _sentence(place)}"
        seen[words] += 1
        named[place] = _digest(f"{words}|{seen[words]}")
    return named


def fingerprint(check: Check) -> str:
    return _digest("".join("|".join(place.text for place in (check.subject, *check.evidence)).split()))


def _digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:16]


def _cell(place: Place) -> str:
    heading = place.headings[-1] if place.headings else ""
    return f"{_title(heading)}|{_title(place.caption)}|{_squeezed(place.row_label)}|{_squeezed(place.column_label)}"


def _sentence(place: Place) -> str:
    figures = find_figures(place.context)
    before = sum(figure.end <= place.offset for figure in figures)
    is_figure = any(figure.start <= place.offset < figure.end for figure in figures)
    return f"{_without_figures(place.context)}|{before}|{is_figure}"


@lru_cache(maxsize=4096)
def _title(text: str) -> str:
    """Sections and tables are renumbered from draft to draft."""
    return _NUMBER.sub("", _without_figures(bare_label(text)))


@lru_cache(maxsize=4096)
def _without_figures(text: str) -> str:
    for figure in reversed(find_figures(text)):
        text = f"{text[: figure.start]}#{text[figure.end :]}"
    return _squeezed(text)


@lru_cache(maxsize=8192)
def _squeezed(text: str) -> str:
    return _SPACE.sub("", fold(text))
