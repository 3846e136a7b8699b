"""Tells an event that is reported from one that is denied, hypothetical or long past.

To leave out a real event costs more than to show a denied one, so one plain mention outweighs any number of others.
"""

import re

from crossfoot.events.cues import cues_in
from crossfoot.events.subject import Status
from crossfoot.language.text import Span, fold
from crossfoot.language.vocabulary import pattern

_REACH = 120  # characters from a name, within which an event's words are taken to be about it
_REBUTTED_BEFORE, _REBUTTED_AFTER = 12, 60  # characters from an event's word
_LONG = 3  # years
_SENTENCE_START = re.compile(r".*[。!?\n]", re.DOTALL)


def mentions_of(event: str, text: str, name: Span) -> list[Span]:
    """Returns where the event's words stand in the name's own sentence or, failing that, near it."""
    start = max(0, name[0] - _REACH)
    spans = [(start + first, start + last) for first, last in cues_in(event, text[start : name[1] + _REACH])]
    near = [span for span in spans if span[1] <= name[0] or name[1] <= span[0]]
    return [span for span in near if "。" not in text[min(span[1], name[1]) : max(span[0], name[0])]] or near


def status_of(event: str, text: str, name: Span, year: int | None = None) -> Status:
    """Returns what the text says of the event of the company at `name`. `year` is the article's, if it is known."""
    mentions = mentions_of(event, text, name)
    if any(_is_rebutted(text, mention) for mention in mentions):
        return Status.DENIED
    statuses = [_status_at(text, mention, year) for mention in mentions]
    return Status.REPORTED if not statuses or Status.REPORTED in statuses else statuses[0]


def _is_rebutted(text: str, mention: Span) -> bool:
    around = text[max(0, mention[0] - _REBUTTED_BEFORE) : mention[1] + _REBUTTED_AFTER]
    return pattern("news.rebuttal").search(fold(around)) is not None


def _status_at(text: str, mention: Span, year: int | None) -> Status:
    before = _SENTENCE_START.sub("", fold(text[max(0, mention[0] - _REACH) : mention[0]]), 1)
    if pattern("news.negation").search(before) or pattern("news.negated").search(before + fold(text[slice(*mention)])):
        return Status.DENIED
    if pattern("news.condition").search(before) or pattern("news.risk").match(fold(text[mention[1] : mention[1] + 4])):
        return Status.HYPOTHETICAL
    sentence = before + fold(text[mention[0] : mention[1] + _REACH]).partition("。")[0]
    is_past = pattern("news.long_ago").search(before) or (year and _is_dated_long_ago(before, year))
    return Status.PAST if is_past and not pattern("news.now").search(sentence) else Status.REPORTED


def _is_dated_long_ago(before: str, year: int) -> bool:
    years = [int(date["year"]) for date in pattern("news.happened_in").finditer(before)]
    return bool(years) and year - max(years) >= _LONG
