"""Tells, from the words around a name, two answers that the network gives too readily: the source of a report, and a
company whose results are better on the whole."""

from collections.abc import Sequence

from crossfoot.events.subject import EventSubject
from crossfoot.language.text import Span, fold
from crossfoot.language.vocabulary import pattern, says

_FALL = "业绩下滑"
_AFTER = 40  # characters, enough for a code in brackets and the words that follow it


def is_the_source(subject: EventSubject, text: str) -> bool:
    """Returns whether the company is named only as the author of research or of figures."""
    following = text.split(subject.text)[1:]
    return bool(following) and all(pattern("news.source").match(fold(words[:_AFTER])) for words in following)


def is_a_better_result(subject: EventSubject, text: str, companies: Sequence[Span]) -> bool:
    """Returns whether a fall is only in some lesser figure of a company whose profit rose or whose loss narrowed."""
    if subject.event != _FALL:
        return False
    others = [(start, end) for start, end in companies if not _is_alike(text[start:end], subject.text)]
    start = min(subject.start, text.find(subject.text))
    end = min((first for first, _ in others if first >= subject.end), default=len(text))
    its_news = fold(text[start:end])
    return says("news.profit_up", its_news) and not says("news.profit_down", its_news)


def _is_alike(name: str, other: str) -> bool:
    return name in other or other in name
