"""Tells, from the words around a name, the answers that the network gives too readily: the source of a report, a
company with a part in another's event, and one whose results are better on the whole."""

import re
from collections.abc import Sequence

from crossfoot.events.cues import may_be_told_of
from crossfoot.events.subject import EventSubject
from crossfoot.language.text import Span, fold
from crossfoot.language.vocabulary import pattern, says, topic

_FALL = "业绩下滑"
_AFTER = 40  # characters, enough for a code in brackets and the words that follow it
_REACH = 300  # characters from a name, within which its part is looked for
_SELF, _OTHER = "★", "◆"
_EITHER = "该公司"  # for a longer name that holds the company's, and may be its own or its parent's
_ASIDE = re.compile(rf"(?<=[{_SELF}{_OTHER}]) ?\([^()]*\)| ")
_STATEMENT = re.compile("[^。;]*[。;]?")


def is_spared(subject: EventSubject, text: str, companies: Sequence[Span]) -> bool:
    """Returns whether the words show that the event is not this company's."""
    return (
        is_the_source(subject, text)
        or is_a_bystander(subject, text, companies)
        or is_a_better_result(subject, text, companies)
    )


def is_the_source(subject: EventSubject, text: str) -> bool:
    """Returns whether the company is named only as the author of research or of figures."""
    following = [fold(words[:_AFTER]) for words in text.split(subject.text)[1:]]
    roles = [pattern("news.source").match(words) for words in following if not words.startswith(":")]  # a headline
    return bool(roles) and all(roles)


def is_a_bystander(subject: EventSubject, text: str, companies: Sequence[Span]) -> bool:
    """Returns whether the company is, wherever the event is told, only its creditor, buyer or the like."""
    roles = [role for role, entry in topic("roles").items() if subject.event in entry.get("events", [subject.event])]
    statements = _STATEMENT.findall(_marked(subject, text, companies))
    played = {one: role for one in statements for role in roles if pattern(f"roles.{role}").search(one)}
    if any(topic("roles")[role].get("decisive") for role in played.values()):
        return True
    rest = "".join("。" if one in played else one for one in statements)
    return bool(played) and not may_be_told_of(_SELF, subject.event, rest)


def _marked(subject: EventSubject, text: str, companies: Sequence[Span]) -> str:
    """Returns the folded text around an answer with a mark for each company, and without codes or spaces."""
    start, end = max(0, subject.start - _REACH), subject.end + _REACH
    own = fold(subject.text)
    names = {own, *(fold(text[first:last]) for first, last in companies if start <= first < end)}
    marked = re.sub(f"[{_SELF}{_OTHER}]", " ", fold(text[start:end]))
    for name in sorted(names, key=lambda name: (-len(name), name)):
        marked = marked.replace(name, _SELF if name in own else _EITHER if own in name else _OTHER)
    return _ASIDE.sub("", marked)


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
