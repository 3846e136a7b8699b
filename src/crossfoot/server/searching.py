"""Find the figures that a reviewer may want to tie to, in a document too long to look through."""

from collections.abc import Iterable

from crossfoot.language.text import fold
from crossfoot.records.document import Place

MOST = 40


def search(places: Iterable[Place], wanted: str) -> list[Place]:
    """Return the first figures that have every term: a number among their first digits, and a word in their labels.

    Separators are passed over, so `1.28` finds `12,804.1`, which may be the same amount in another unit. Cells come
    before sentences.
    """
    terms = fold(wanted).split()
    found = [place for place in places if terms and all(_has(place, term) for term in terms)]
    return sorted(found, key=lambda place: (not place.cell, place.position))[:MOST]


def _has(place: Place, term: str) -> bool:
    words = f"{place.row_label} {place.column_label}" if place.cell else place.context
    if any(map(str.isalpha, term)):
        return term in fold(words)
    digits = _digits(term)
    return bool(digits) and (_digits(place.text).startswith(digits) or term in fold(place.column_label))


def _digits(text: str) -> str:
    return "".join(filter(str.isdigit, fold(text))).lstrip("0")
