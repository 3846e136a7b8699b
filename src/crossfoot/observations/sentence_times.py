"""The times that one sentence names, and the periods that each of them may be."""

import re
from collections.abc import Iterable
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from crossfoot.language.directions import Since
from crossfoot.language.periods import Calendar, Period
from crossfoot.language.text import Span, is_chinese
from crossfoot.language.times import has_year, is_bare_year, months_ago, read_time, with_year
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.passages import Passage


class Dating(IntEnum):
    """How a figure's period was come by, the surest first."""

    DATED = 0  # the sentence gives its year
    STATED = 1  # the sentence names it in other words: 报告期末, "the quarter"
    CONTEXT = 2  # from the sentences before, or the heading
    CURRENT = 3  # the period that the filing reports on
    GUESSED = 4


class Choice(NamedTuple):
    periods: tuple[Period, ...]
    dating: Dating


class SentenceTimes:
    """Its `spans` are the words that name a time.

    Those that are `relative` count back from now, as "a year ago" does, and each is kept with its whole phrase. Those
    that are `a_year_back` name a part of a year, and are kept with the words that make it last year's.
    """

    def __init__(self, passage: Passage) -> None:
        self._passage, self._sentence = passage, passage.sentence
        self._calendar = passage.sentence.filing.calendar
        self._named: dict[Span, list[tuple[Period, ...]]] = {}
        self.a_year_back = {span: words for span in passage.times if (words := self._of_last_year(span))}
        relative = [found.span() for found in pattern("aspects.earlier_time").finditer(self._sentence.folded)]
        relative = [span for span in relative if not overlapping(span, [*self.a_year_back.values(), *self._year_ends])]
        bare = [found.span() for found in pattern("aspects.the_quarter").finditer(self._sentence.folded)]
        apart = [span for span in relative + bare if not overlapping(span, passage.times)]
        self.spans = sorted([*passage.times, *apart])
        undated = (span for span in self.spans if not self.is_dated(span))
        self.relative = {span: words for span in undated if (words := overlapping(span, relative))}

    @property
    def _year_ends(self) -> list[Span]:
        """The words "at year end", where the filing is for a whole year and the sentence names no other time."""
        is_own = self._calendar.current.months == 12 and not self._calendar.quarterly and not self._passage.times
        return [found.span() for found in pattern("aspects.at_year_end").finditer(self._sentence.folded) if is_own]

    def periods(self, span: Span) -> list[tuple[Period, ...]]:
        if span not in self._named:
            self._named[span] = []  # two times may each be read from the other, and then one goes without
            back = 12 * (span in self.a_year_back)
            self._named[span] = [tuple(one.earlier(back) for one in read) for read in self._read(span) if read]
        return self._named[span]

    @cached_property
    def named(self) -> tuple[Period, ...]:
        """All the periods that the sentence names."""
        return distinct(period for span in self.spans for found in self.periods(span) for period in found)

    @property
    def count(self) -> int:
        """How many periods it names, apart from any such as `a year ago`."""
        own = (span for span in self.spans if span not in self.relative)
        return len({period for span in own for found in self.periods(span)[:1] for period in found})

    @cached_property
    def current(self) -> tuple[Period, ...]:
        return distinct(choice.periods[0] for choice in self.now([]))

    def now(self, own_times: list[Span]) -> list[Choice]:
        """The period in context, for a figure that is given none."""
        context = self._passage.context_periods
        choices = [Choice((period,), Dating.CONTEXT) for period in context if period.end == context[-1].end][-2:]
        choices += [Choice((period,), Dating.CURRENT) for period in _reported(self._calendar)]
        if base := self.sole_base:
            later = (choice for choice in choices if choice.periods[0].end > base.end)
            return [*later, Choice((base.earlier(-12),), Dating.GUESSED)]
        # In `up 5% on 2021`, the section may be about an earlier year than the filing.
        compared = (read_time(self._sentence.text[slice(*span)], self._calendar) for span in own_times)
        return choices + [Choice((found[0].earlier(-12),), Dating.GUESSED) for found in compared if len(found) == 1]

    @cached_property
    def sole_base(self) -> Period | None:
        """The period of a sentence's only time, if that is what it compares with. Its figures are of a later one."""
        sentence, [span, *others] = self._sentence, self.spans or [(0, 0)]
        is_last = not others and span[0] >= sentence.figures[-1].end and not is_chinese(sentence.text)
        is_last = is_last and not says("times.named_month_range", sentence.folded[slice(*span)])
        if not (self.since or (is_last and self.is_dated(span) and self.is_compared(span))):
            return None
        return max(read_time(sentence.text[slice(*span)], self._calendar), default=None)

    @cached_property
    def since(self) -> Span | None:
        """The sentence's only time, if "since" leads to it."""
        is_one = len(self.spans) == 1 and not self.relative and says("aspects.since", self._words_before(self.spans[0]))
        return self.spans[0] if is_one else None

    def is_dated(self, span: Span) -> bool:
        return has_year(self._sentence.text[slice(*span)])

    def is_compared(self, span: Span) -> bool:
        return says("aspects.compared", self._words_before(span))

    def is_a_base(self, span: Span) -> bool:
        return says("aspects.base", self._words_before(span))

    def _words_before(self, span: Span) -> str:
        return self._sentence.folded[max(0, span[0] - 20) : span[0]]

    def _read(self, span: Span) -> list[tuple[Period, ...]]:
        """The words' own periods. One time of a list may lend the rest to another: `June 30, 2023 and 2022`."""
        words = self._sentence.text[slice(*span)]
        own = read_time(words, self._calendar)
        before, after = ("" if end == span else self._sentence.folded[slice(*end)] for end in self._list_around(span))
        if not has_year(words) and (earlier := self._read_earlier(span)):
            return earlier
        if own and (like := self._like_periods(span)):
            return [*like, own]
        if is_bare_year(words):
            read = _year_in_list(words, before, after, self._calendar)
            return read if before or after else [*self._part_before(span, own), *read]
        if own and not has_year(words) and not has_year(after) and (year := self._year_before(span)):
            return [read_time(f"{year}年{words}" if is_chinese(words) else f"{words} {year}", self._calendar), own]
        return _time_in_list(words, before, after, self._calendar)

    def _read_earlier(self, span: Span) -> list[tuple[Period, ...]]:
        """The readings of words such as "a year ago", counted from the sentence's own date and then the filing's."""
        words = self._sentence.folded[slice(*self.relative.get(span, span))]
        since, months = next((since for since in Since if says(since.value, words)), None), months_ago(words)
        if not since and not months:
            return []
        dated = [p for other in self._passage.times if self.is_dated(other) for (*_, p) in self.periods(other)]
        nows = [*sorted(dated, reverse=True)[:1], *self.current]
        return [(now.earlier(months) if months else bases_of(now, since, self._calendar)[0],) for now in nows]

    def _of_last_year(self, span: Span) -> Span | None:
        """The words that make a part of a year last year's, as in "the third quarter of the prior year"."""
        folded, (first, last) = self._sentence.folded, self._list_around(span)
        if any(map(self.is_dated, (first, last))):
            return None
        before = pattern("aspects.last_years").search(folded, max(0, first[0] - 20), first[0])
        words = pattern("aspects.of_last_year").match(folded, last[1]) or before
        words = words or pattern("aspects.opens_last_year").match(folded)
        return words.span() if words else None

    def _year_before(self, span: Span) -> int | None:
        """The year last named, which holds for a quarter or a half after it. In English it must be the only year."""
        words, dated = self._sentence.folded[slice(*span)], list(filter(self.is_dated, self._passage.times))
        is_open = span not in self.a_year_back and (len(dated) == 1 or is_chinese(words))
        if not (is_open and says("tables.part_of_a_year", words)):
            return None
        own = [other for other in dated if other[1] <= span[0] and not self.is_a_base(other)]
        return next((self._calendar.year_name(read[-1]) for other in own[-1:] for read in self.periods(other)), None)

    def _like_periods(self, span: Span) -> list[tuple[Period, ...]]:
        """`the 2022 period` is the part of that year which the sentence names of another, the nearest first.

        `the 2022 periods` are all of those parts, in their order.
        """
        phrases = pattern("links.like_period").finditer(self._sentence.folded)
        phrase = next((found for found in phrases if found.start() < span[1] and span[0] < found.end()), None)
        years = read_time(re.sub(r"\D", "", phrase[0]), self._calendar) if phrase else ()
        if not phrase or not years:
            return []
        times = [time for time in self._passage.times if time[1] <= phrase.start() or time[0] >= phrase.end()]
        reads = {time: read for time in times for read in self.periods(time)[:1]}
        named = {time: read[0] for time, read in reads.items() if len(read) == 1 and read[0].months}
        times = sorted(named, key=lambda time: (named[time].months == 12, time[0] > span[0], abs(time[0] - span[0])))
        parts = [named[time] for time in times] or [period for period in self.current if 0 < period.months < 12]
        each: list[tuple[Period, ...]] = [(one,) for one in distinct(_in_year(part, years[0]) for part in parts)]
        in_order = distinct(_in_year(part, years[0]) for part in named.values())
        return [in_order, *each] if "periods" in phrase[0] and len(in_order) > 1 else each

    def _part_before(self, span: Span, years: tuple[Period, ...]) -> list[tuple[Period, ...]]:
        """A bare year is the part of a year that was named last, if that has no year or is compared with it."""
        before, folded = [time for time in self._passage.times if time[1] <= span[0]], self._sentence.folded
        parts = [read[0] for time in before[-1:] for read in self.periods(time)[:1] if 0 < read[0].months < 12]
        is_in_it = says("aspects.in_a_year", self._words_before(span))
        if not (parts and years and (is_in_it or says("aspects.than", self._words_before(span)))):
            return []
        part = _in_year(parts[0], years[0])
        is_open = any(says("tables.ended", folded[slice(*time)]) and not self.is_dated(time) for time in before)
        is_compared = not is_in_it or says("aspects.comparison", folded[before[-1][1] : span[0]])
        return [(part,)] if is_open or (is_compared and part == parts[0].earlier(12)) else []

    def _list_around(self, span: Span) -> tuple[Span, Span]:
        """On each side, the nearest time of this one's list that is more than a year, or else the list's end."""
        folded = self._sentence.folded
        ends = []
        for others in (self._passage.times[::-1], self._passage.times):
            reached, forwards = span, others is self._passage.times
            for other in others:
                start, end = (reached[1], other[0]) if forwards else (other[1], reached[0])
                if start <= end and pattern("times.list_joiner").fullmatch(folded, start, end):
                    reached = other
                    if not is_bare_year(folded[slice(*other)]):
                        break
            ends.append(reached)
        return ends[0], ends[1]


def _in_year(part: Period, year: Period) -> Period:
    return Period(year.end - (year.end - part.end) % 12, part.months)


def _year_in_list(words: str, before: str, after: str, calendar: Calendar) -> list[tuple[Period, ...]]:
    """A bare year takes its day from the list that it stands in. The year of an interim report is the part reported."""
    own = read_time(words, calendar)
    if before and not is_chinese(before) and has_year(before) and not is_bare_year(before):
        return [read_time(with_year(before, words), calendar)]
    if after and says("times.shared_date", after):
        return [read_time(with_year(after, words), calendar), own]
    if own and own[0].end - 12 < calendar.current.end < own[0].end:
        return [(period,) for period in _reported(calendar)]
    return [own]


def _time_in_list(words: str, before: str, after: str, calendar: Calendar) -> list[tuple[Period, ...]]:
    """A date takes its length from the time before it, and a quarter or a count its year from the time after."""
    own, is_english = read_time(words, calendar), not is_chinese(words)
    if len(own) == 1 and not own[0].months and is_english and says("tables.ended", before):
        return [*((Period(own[0].end, first.months),) for first in read_time(before, calendar)), own]
    if own and before and says("times.months_alone", words):  # 截至2024年9月30日止三个月及九个月
        return [(Period(first.end, own[0].months),) for first in read_time(before, calendar)]
    if own and not has_year(words) and has_year(after) and is_english:
        return [read_time(f"{words} of {max(re.findall(r'[0-9]{4}', after), default='')}", calendar), own]
    if not own and after and (head := pattern("times.leading_count").match(after)):
        return [read_time(words.rstrip("- ") + after[head.end() :], calendar)]
    return [own]


def overlapping(span: Span, others: Iterable[Span]) -> Span | None:
    return next((other for other in others if other[0] < span[1] and span[0] < other[1]), None)


def distinct(periods: Iterable[Period]) -> tuple[Period, ...]:
    return tuple(dict.fromkeys(periods))


def _reported(calendar: Calendar) -> list[Period]:
    quarter = Period(calendar.current.end, 3)
    return [quarter, calendar.current] if calendar.quarterly and quarter != calendar.current else [calendar.current]


def bases_of(period: Period, since: Since | None, calendar: Calendar) -> list[Period]:
    """The periods that one may be compared with, the likeliest first."""
    year_ago, year_end, quarter_ago = period.earlier(12), calendar.year_end_before(period), period.earlier(3)
    if since is Since.YEAR_END:
        return [Period(year_end.end)]
    if since is Since.YEAR_AGO:
        return [year_ago]
    if since is Since.LAST_QUARTER:
        return [quarter_ago]
    if not period.months:
        return list(dict.fromkeys([year_end, year_ago]))
    other = Period(year_end.end) if period.months != 3 or year_end.end == quarter_ago.end else quarter_ago
    return [year_ago] if other.end == year_ago.end else [year_ago, other]
