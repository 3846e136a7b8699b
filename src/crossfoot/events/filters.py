"""Which of the names that the network offers for one event are kept. Most of this is section 4.2 of the paper."""

from collections.abc import Sequence

from crossfoot.events.names import is_full
from crossfoot.events.subject import EventSubject
from crossfoot.language.text import fold
from crossfoot.language.vocabulary import says

_RATING = "评级调整"
_MARGIN = 0.5  # as a share of the best score, since the best is low where the event itself is in doubt


def can_be_about(name: str, event: str = "") -> bool:
    """Returns False for an index, a currency, a public body or a news source, and for a rating agency at its work."""
    folded = fold(name)
    return not (says("companies.no_company", folded) or (event == _RATING and says("companies.rater", folded)))


def confident(names: Sequence[EventSubject]) -> list[EventSubject]:
    best = max((name.score for name in names), default=0)
    return [name for name in names if name.score >= best * (1 - _MARGIN)]


def without_overlaps(names: Sequence[EventSubject]) -> list[EventSubject]:
    """Of a name and a part of it, the likelier. A short name that stands apart from the legal name stays beside it."""
    kept: list[EventSubject] = []
    for name in sorted(names, key=lambda name: -name.score):
        if not any(_overlap(name, other) for other in kept):
            kept.append(name)
    return kept


def _overlap(one: EventSubject, other: EventSubject) -> bool:
    short, long = sorted((one.text, other.text), key=len)
    is_its_short_name = is_full(long) and not is_full(short)
    return (one.start < other.end and other.start < one.end) or (short in long and not is_its_short_name)


def each_once(names: Sequence[EventSubject]) -> list[EventSubject]:
    """The likeliest mention of each company for each event, in the order of the text."""
    best = {(name.text, name.event): name for name in sorted(names, key=lambda name: (name.score, -name.start))}
    return sorted(best.values(), key=lambda name: (name.start, -name.score))
