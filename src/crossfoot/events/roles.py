"""Tells, from the words around a name, a company that only has a part in another's event."""

import re
from collections.abc import Sequence

from crossfoot.events.cues import may_be_told_of
from crossfoot.events.subject import EventSubject
from crossfoot.language.text import Span, fold
from crossfoot.language.vocabulary import pattern, topic

_REACH = 300  # characters from a name, within which its part is looked for
_SELF, _OTHER = "★", "◆"
_EITHER = "该公司"  # for a longer name that holds the company's, and may be its own or its parent's
_ASIDE = re.compile(rf"(?<=[{_SELF}{_OTHER}]) ?\([^()]*\)| ")
_STATEMENT = re.compile("[^。;]*[。;]?")


def is_a_bystander(
    subject: EventSubject, text: str, companies: Sequence[Span], answers: Sequence[EventSubject] = ()
) -> bool:
    """Returns whether the company is, wherever the event is told, only its creditor, buyer or the like."""
    its_events = {None, *(one.event for one in answers if one.text == subject.text)}
    roles = [
        role
        for role, entry in topic("roles").items()
        if subject.event in entry.get("events", [subject.event]) and entry.get("instead") in its_events
    ]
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
