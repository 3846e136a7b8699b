"""Tells an event that is reported from one that is denied, hypothetical, over or long past.

To leave out a real event costs more than to show a denied one, so one plain mention outweighs any number of others.
"""

import re
from collections.abc import Sequence

from crossfoot.events.cues import cues_in, is_grave
from crossfoot.events.subject import Status
from crossfoot.language.text import Span, fold
from crossfoot.language.vocabulary import pattern, says, topic

_REACH = 120  # characters from a name, within which an event's words are taken to be about it
_REBUTTED_BEFORE, _REBUTTED_AFTER = 12, 60  # characters from an event's word
_HEARSAY_REBUTTED = 160  # a rumour is told in full before the company's answer
_LONG = 3  # years
_SENTENCE_START = re.compile(r".*[。!?\n】]", re.DOTALL)
_SENTENCE = "。;!?\n】"
_CLAUSE = _SENTENCE + ","


def mentions_of(event: str, text: str, name: Span) -> list[Span]:
    """Returns where the event's words stand in the name's own sentence or, failing that, near it."""
    start = max(0, name[0] - _REACH)
    spans = [(start + first, start + last) for first, last in cues_in(event, text[start : name[1] + _REACH])]
    near = [span for span in spans if span[1] <= name[0] or name[1] <= span[0]]
    return [span for span in near if "。" not in text[min(span[1], name[1]) : max(span[0], name[0])]] or near


def status_of(event: str, text: str, name: Span, year: int | None = None, others: Sequence[Span] = ()) -> Status:
    """Returns what the text says of the event of the company at `name`.

    `year` is the article's, if it is known, and `others` are where other companies are named.
    """
    mentions, folded = mentions_of(event, text, name), fold(text)
    if any(_is_rebutted(event, folded, name, mention, others) for mention in mentions):
        return Status.DENIED
    statuses = {
        mention: Status.PAST if _has_ended(event, folded, mention, others) else _status_at(folded, mention, year)
        for mention in mentions
    }
    if Status.DENIED in statuses.values():  # a denial repeats the rumour that it answers
        statuses |= {mention: Status.DENIED for mention in mentions if _is_a_rumour(folded, mention)}
    found = list(statuses.values())
    return Status.REPORTED if not found or Status.REPORTED in found else found[0]


def opens_with_its_end(event: str, text: str, name: Span, others: Sequence[Span]) -> bool:
    """Returns whether the headline or first sentence says that the event is over. The rest then only retells it."""
    folded = fold(text)
    _, end = _around(folded, (0, 0), _SENTENCE)
    mentions = cues_in(event, text[:end]) if name[1] <= end and not says("endings.renewed", folded) else []
    return bool(mentions) and all(_has_ended(event, folded, mention, others) for mention in mentions)


def _around(text: str, span: Span, stops: str) -> Span:
    """Returns the stretch between two stops that holds the span."""
    ends = [at for stop in stops if (at := text.find(stop, span[1])) >= 0]
    return max(text.rfind(stop, 0, span[0]) for stop in stops) + 1, min(ends, default=len(text))


def _holds_any(span: Span, names: Sequence[Span]) -> bool:
    return any(span[0] <= start and end <= span[1] for start, end in names)


def _is_rebutted(event: str, text: str, name: Span, mention: Span, others: Sequence[Span]) -> bool:
    is_hearsay = says("news.hearsay", text[_around(text, mention, _SENTENCE)[0] : mention[0]])
    near = max(0, mention[0] - _REBUTTED_BEFORE), mention[1] + (_HEARSAY_REBUTTED if is_hearsay else _REBUTTED_AFTER)
    clauses = (_around(text, one.span(), _CLAUSE) for one in pattern("news.rebuttal").finditer(text, *near))
    return any(_rebuts(event, text, clause, [] if _holds_any(clause, [name]) else others) for clause in clauses)


def _rebuts(event: str, text: str, clause: Span, others: Sequence[Span]) -> bool:
    """Returns False for a clause that rebuts another event, or the same of another company."""
    words = text[slice(*clause)]
    if cues_in(event, words):
        return not _holds_any(clause, others)
    return not any(cues_in(other, words) for other in topic("events") if is_grave(other))


def _is_a_rumour(text: str, mention: Span) -> bool:
    return says("news.rumour", text[slice(*_around(text, mention, _CLAUSE))])


def _has_ended(event: str, text: str, mention: Span, others: Sequence[Span]) -> bool:
    """Returns whether the mention's sentence says that the event is over, and nothing in it says otherwise."""
    start, end = _around(text, mention, _SENTENCE)
    if event not in topic("endings") or pattern("endings.unfinished").search(text, start, end):
        return False
    for ending in pattern(f"endings.{event}").finditer(text, start, end):
        between = min(mention[1], ending.end()), max(mention[0], ending.start())
        is_earlier = mention[0] < ending.end() or pattern("endings.earlier").search(text, *between)
        if is_earlier and not _holds_any(between, others):
            return True
    return False


def _status_at(text: str, mention: Span, year: int | None) -> Status:
    before = _SENTENCE_START.sub("", text[max(0, mention[0] - _REACH) : mention[0]], 1)
    after = text[mention[1] : mention[1] + _REACH].partition("。")[0]
    word = text[slice(*mention)]
    if pattern("news.negation").search(before) or pattern("news.negated").search(before + word):
        return Status.DENIED
    if pattern("news.none").search(before) and pattern("news.intention").match(after):
        return Status.DENIED
    if pattern("news.condition").search(before) or pattern("news.risk").match(after):
        return Status.HYPOTHETICAL
    is_past = pattern("news.long_ago").search(before) or (year and _is_dated_long_ago(before, year))
    return Status.PAST if is_past and not pattern("news.now").search(before + word + after) else Status.REPORTED


def _is_dated_long_ago(before: str, year: int) -> bool:
    years = [int(date["year"]) for date in pattern("news.happened_in").finditer(before)]
    return bool(years) and year - max(years) >= _LONG
