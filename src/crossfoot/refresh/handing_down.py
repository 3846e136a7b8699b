"""In a new year, what was said of last year takes the place of what was said of the year before, reasons and all."""

from collections.abc import Iterator

from crossfoot.drafts.words import FIGURE, TIME, tokens
from crossfoot.language.periods import Period
from crossfoot.language.text import Span, fold
from crossfoot.language.times import find_times
from crossfoot.language.vocabulary import pattern
from crossfoot.records.checks import Message
from crossfoot.refresh.edits import Changes, Edit, Kind, Note
from crossfoot.refresh.turns import Passage, place_of

_STOPS = ".。;；,， "
_KINDS = {FIGURE: Kind.FIGURE, TIME: Kind.DATE}


def handed_down(older: Passage, newer: Passage, words: str) -> Changes:
    """The edits that make the older passage say `words`, which are the newer's. It keeps its own number and stop."""
    first, was = older[0], place_of(older).text
    opening = _subject_with_dates_of(was, words) if first.subject and not newer[0].subject else None
    kept, taken = opening or (was[: first.lead], newer[0].lead)
    becomes = kept + words[taken:].rstrip(_STOPS) + was[len(was.rstrip(_STOPS)) :]
    periods = (Period(max(passage[0].ends), 12).message for passage in (older, newer))
    why = Message("refresh.handed-down", dict(zip(("earlier", "later"), periods, strict=True)))
    edits = [Edit(place_of(older, span), new, kind, why) for span, new, kind in _differences(was, becomes)]
    return Changes(edits, [Note(edit.place, why) for edit in edits if edit.kind is Kind.PASSAGE])


def _subject_with_dates_of(older: str, newer: str) -> tuple[str, int] | None:
    """Where only the older passage names the subject: its opening, newly dated, and how much that replaces."""
    own, other = (text[: _first_amount(text)] for text in (older, newer))
    old_times, new_times = find_times(own), find_times(other)
    if len(old_times) == len(new_times):
        for (start, end), span in reversed(list(zip(old_times, new_times, strict=True))):
            own = own[:start] + other[slice(*span)] + own[end:]
        return own, len(other)
    return None


def _first_amount(text: str) -> int:
    return next((span[0] for span, kind in _items(text) if kind is not Kind.DATE), 0)


def _items(text: str) -> list[tuple[Span, Kind]]:
    """The figures, dates and words of direction."""
    found = [(token.span, _KINDS[token.word]) for token in tokens(text) if token.word in _KINDS]
    words = [word.span() for key in ("links.rise", "links.fall") for word in pattern(key).finditer(fold(text))]
    free = (word for word in words if not any(start < word[1] and word[0] < end for (start, end), _ in found))
    return sorted([*found, *((word, Kind.WORD) for word in free)])


def _differences(was: str, becomes: str) -> Iterator[tuple[Span, str, Kind]]:
    """One for each figure, date and word as far as the two run alike, and then one for all the rest."""
    at = to = 0
    for ((start, end), kind), ((first, last), other) in zip(_items(was), _items(becomes), strict=False):
        # Something must be left to strike out, which gives an insertion its place.
        if kind is not other or was[at:start] != becomes[to:first] or (end == len(was) and last < len(becomes)):
            break
        if was[start:end] != becomes[first:last]:
            yield (start, end), becomes[first:last], kind
        at, to = end, last
    if was[at:] != becomes[to:]:
        yield (at, len(was)), becomes[to:], Kind.PASSAGE
