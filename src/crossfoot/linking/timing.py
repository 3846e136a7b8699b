"""Resolve the times of a formula to periods. Where the words leave a choice, each choice is a timing."""

import re
from collections.abc import Sequence
from itertools import islice, product
from typing import NamedTuple

from crossfoot.language.directions import Since, compared_since
from crossfoot.language.periods import Calendar, Period
from crossfoot.language.text import Span, is_chinese
from crossfoot.language.times import find_times, has_year, is_bare_year, read_time, with_year
from crossfoot.language.vocabulary import pattern, says
from crossfoot.linking.claim import Dating, Timing
from crossfoot.linking.discourse import Passage, once_a_passage

_MOST_TIMINGS = 5


class When(NamedTuple):
    """A time of a formula: its words, or None for `now`; its place in a series, and whether it is primed."""

    span: Span | None
    member: int | None = None
    length: int = 1
    before: bool = False


class _Choice(NamedTuple):
    periods: tuple[Period, ...]
    dating: Dating


def timings(passage: Passage, slots: Sequence[When], figure: Span) -> tuple[Timing, ...]:
    since = compared_since(passage.sentence.folded, figure) if any(slot.before for slot in slots) else None
    return _timings(passage, tuple(slots), since)


@once_a_passage
def _timings(passage: Passage, slots: tuple[When, ...], since: Since | None) -> tuple[Timing, ...]:
    times = list(dict.fromkeys((slot.span, slot.length) for slot in slots))
    found: dict[tuple[Period, ...], Dating] = {}
    for choices in islice(product(*(_choices(passage, span, count, slots) for span, count in times)), 12):
        chosen = dict(zip(times, choices, strict=True))
        bases = [chosen[slot.span, slot.length].periods[(slot.member or 1) - 1] for slot in slots]
        dating = max(choice.dating for choice in choices)
        for way in range(2 if any(slot.before for slot in slots) else 1):
            periods = [
                compared_with(base, since, passage)[way:][:1] if slot.before else [base]
                for slot, base in zip(slots, bases, strict=True)
            ]
            if all(periods):
                found.setdefault(tuple(period for (period,) in periods), dating)
    return tuple(Timing(*timing) for timing in islice(found.items(), _MOST_TIMINGS))


def _choices(passage: Passage, span: Span | None, count: int, slots: Sequence[When]) -> list[_Choice]:
    """Each way to read a time as `count` periods."""
    calendar = passage.sentence.filing.calendar
    named = named_periods(passage, span) if span else []
    if not named and span and len(slots) > 1 and (earlier := _named_by_comparison(passage, span)):
        return earlier
    choices = [_Choice(periods, Dating.STATED) for periods in named if len(periods) == count]
    if count > 1:
        return choices or _series(named[0] if named else passage.context_periods, count, calendar, bool(named))
    if choices or named:
        return choices or [_Choice(named[0][-1:], Dating.GUESSED)]
    return _now(passage, [slot.span for slot in slots if slot.span])


@once_a_passage
def named_periods(passage: Passage, span: Span) -> list[tuple[Period, ...]]:
    """The words' own periods. One time of a list may lend the rest to another: `June 30, 2023 and 2022`."""
    sentence = passage.sentence
    calendar, words = sentence.filing.calendar, sentence.text[slice(*span)]
    own = read_time(words, calendar)
    before, after = _listed_with(passage, span)
    if own and (like := _like_periods(passage, span)):
        return [*like, own]
    if is_bare_year(words):
        if before and not is_chinese(before) and has_year(before) and not is_bare_year(before):
            return [read_time(with_year(before, words), calendar)]
        if after and says("times.shared_date", after):
            return [read_time(with_year(after, words), calendar), own]
        if (
            own
            and own[0].end > calendar.current.end
            and calendar.year_name(calendar.current) == calendar.year_name(own[0])
        ):
            return [(period,) for period in _current(calendar)]
    elif not own and after and (head := pattern("times.leading_count").match(after)):
        return [read_time(words.rstrip("- ") + after[head.end() :], calendar)]
    return [own] if own else []


def _like_periods(passage: Passage, span: Span) -> list[tuple[Period, ...]]:
    """`the 2022 period` is the part of that year which the sentence names of another, the nearest before it first."""
    sentence, calendar = passage.sentence, passage.sentence.filing.calendar
    phrases = pattern("links.like_period").finditer(sentence.folded)
    phrase = next((found for found in phrases if found.start() < span[1] and span[0] < found.end()), None)
    years = read_time(re.sub(r"\D", "", phrase[0]), calendar) if phrase else ()
    if not phrase or not years:
        return []
    times = [time for time in find_times(sentence.text) if time[1] <= phrase.start() or time[0] >= phrase.end()]
    times.sort(key=lambda time: (time[0] > span[0], abs(time[0] - span[0])))
    named = (read_time(sentence.text[slice(*time)], calendar) for time in times)
    parts = dict.fromkeys(periods[0] for periods in named if len(periods) == 1 and 0 < periods[0].months < 12)
    return [(Period(years[0].end - (years[0].end - part.end) % 12, part.months),) for part in parts]


def _listed_with(passage: Passage, span: Span) -> tuple[str, str]:
    """The first and the last time of the list that this one stands in, folded, or nothing where it is that one."""
    folded = passage.sentence.folded
    others = [other for other in find_times(folded) if other[1] <= span[0] or other[0] >= span[1]]
    first = last = span
    for other in reversed(others):
        if other[1] <= first[0] and pattern("times.list_joiner").fullmatch(folded, other[1], first[0]):
            first = other
            if not is_bare_year(folded[slice(*other)]):
                break
    for other in others:
        if other[0] >= last[1] and pattern("times.list_joiner").fullmatch(folded, last[1], other[0]):
            last = other
            if not is_bare_year(folded[slice(*other)]):
                break
    return "" if first == span else folded[slice(*first)], "" if last == span else folded[slice(*last)]


def _named_by_comparison(passage: Passage, span: Span) -> list[_Choice]:
    """`sequentially` and 同比 are times of their own in a sentence that has both."""
    since = next((since for since in Since if says(since.value, passage.sentence.folded[slice(*span)])), None)
    if not since:
        return []
    return [_Choice(tuple(compared_with(now.periods[0], since, passage)[:1]), now.dating) for now in _now(passage, [])]


def _series(known: tuple[Period, ...], count: int, calendar: Calendar, stated: bool) -> list[_Choice]:
    """For a list of values whose periods are not spelled out, or are not as many."""
    years = calendar.last_years(count)
    interim = (*years[1:], calendar.current) if calendar.current not in years else years
    guesses = [known[-count:], known[:count], interim, years]
    exact = len(known) == count or (stated and len(known) == 1)
    return [
        _Choice(periods, Dating.CONTEXT if exact and not rank else Dating.GUESSED)
        for rank, periods in enumerate(dict.fromkeys(periods for periods in guesses if len(periods) == count))
    ]


def _current(calendar: Calendar) -> list[Period]:
    quarter = Period(calendar.current.end, 3)
    return [quarter, calendar.current] if calendar.quarterly and quarter != calendar.current else [calendar.current]


def _now(passage: Passage, own_times: list[Span]) -> list[_Choice]:
    sentence = passage.sentence
    calendar = sentence.filing.calendar
    spelled = {
        span: periods[0]
        for span in find_times(sentence.text)
        if len(periods := read_time(sentence.text[slice(*span)], calendar)) == 1
    }
    choices = [_Choice((period,), Dating.CURRENT) for period in _current(calendar)]
    choices = [_Choice((period,), Dating.CONTEXT) for period in _latest(passage.context_periods)] + choices
    # `fell 5% in the quarter and 3% year to date`: the period of one figure is not the other's.
    taken = {
        period
        for span, period in spelled.items()
        if period.months
        and len(spelled) == 1
        and says("times.to_date", sentence.folded[slice(*span)])
        and span not in own_times
    }
    choices = [choice for choice in choices if choice.periods[0] not in taken] or choices
    # `up 5% on 2021`, in a section on earlier years.
    compared = [Period(spelled[span].end + 12, spelled[span].months) for span in own_times if span in spelled]
    return choices + [_Choice((period,), Dating.GUESSED) for period in compared]


def _latest(periods: tuple[Period, ...]) -> list[Period]:
    return [period for period in periods if period.end == periods[-1].end][-2:]


def compared_with(period: Period, since: Since | None, passage: Passage) -> list[Period]:
    """The periods that one may be compared with, the likeliest first."""
    calendar = passage.sentence.filing.calendar
    year_ago, year_end, quarter_ago = period.earlier(12), calendar.year_end_before(period), period.earlier(3)
    if since is Since.YEAR_END:
        return [Period(year_end.end)]
    if since is Since.YEAR_AGO:
        return [year_ago] if period.months else list(dict.fromkeys([year_ago, year_end]))
    if since is Since.LAST_QUARTER:
        return [quarter_ago]
    if not period.months:
        return list(dict.fromkeys([year_end, year_ago]))
    other = Period(year_end.end) if period.months != 3 or year_end.end == quarter_ago.end else quarter_ago
    return [year_ago] if other.end == year_ago.end else [year_ago, other]
