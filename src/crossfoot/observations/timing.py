"""The periods that a figure of the prose may be of, from its formula, the times beside it and its context."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from itertools import compress, islice, product
from typing import NamedTuple

from crossfoot.language.directions import Since, compared_since
from crossfoot.language.figures import Figure
from crossfoot.language.periods import Calendar, Period
from crossfoot.language.text import Span, is_chinese
from crossfoot.language.times import has_year, is_bare_year, read_time, with_year
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.passages import Passage

_MOST_READINGS = 6


class Dating(IntEnum):
    """How a figure's period was come by, the surest first."""

    DATED = 0  # the sentence gives its year
    STATED = 1  # the sentence names it in other words: 报告期末, "the quarter"
    CONTEXT = 2  # from the sentences before, or the heading
    CURRENT = 3  # the period that the filing reports on
    GUESSED = 4


class When(NamedTuple):
    """A time of a formula: its words, or None for `now`; its place in a series; and whether it is the one before."""

    span: Span | None
    member: int | None = None
    length: int = 1
    before: bool = False


@dataclass(frozen=True, slots=True)
class Timing:
    """Several readings of one figure's period, each with the likeliest first. The matcher weighs them."""

    stated: tuple[Period, ...]  # by its formula
    nearest: tuple[Period, ...]  # by where the times stand in the sentence
    current: tuple[Period, ...]  # if the sentence named none
    named: tuple[Period, ...]  # all that the sentence names
    context: tuple[Period, ...]
    earlier: tuple[Period, ...]  # what a move is from
    dating: Dating
    is_sure: bool  # the words give its year, or say that it is not the period reported
    earlier_is_dated: bool
    since: Since | None
    span: Span | None  # the words that give the period

    @property
    def period(self) -> Period | None:
        return next(iter(self.stated or self.nearest), None)


class _Choice(NamedTuple):
    periods: tuple[Period, ...]
    dating: Dating


class Times:
    """Reads the times of one sentence."""

    def __init__(self, passage: Passage) -> None:
        self._passage, self._sentence = passage, passage.sentence
        self._calendar = passage.sentence.filing.calendar
        self._named: dict[Span, list[tuple[Period, ...]]] = {}
        relative = [found.span() for found in pattern("aspects.earlier_time").finditer(self._sentence.folded)]
        bare = [found.span() for found in pattern("aspects.the_quarter").finditer(self._sentence.folded)]
        apart = [(a, b) for a, b in relative + bare if all(b <= start or end <= a for start, end in passage.times)]
        self._spans = sorted([*passage.times, *apart])
        near = (span for span in self._spans if any(a < span[1] and span[0] < b for a, b in relative))
        self._relative = {span for span in near if not self._has_year(span)}

    def timing(self, figure: Figure, run: list[Figure], slots: Sequence[When], is_move: bool) -> Timing:
        """`slots` are the times of the figure's formula, if it has one."""
        since = compared_since(self._sentence.folded, (figure.start, figure.end))
        guess, slots = self._nearest(figure, run, is_move), self._in_reach(slots, figure, is_move)
        is_earlier = guess.span in self._relative and self._governs(guess.span, figure, is_move)
        if is_earlier and not any(slot.span or (slot.before and not is_move) for slot in slots):
            slots = [slot._replace(span=guess.span) for slot in slots]
        stated, nearest = self._readings(slots, since) if slots else [], self._readings([guess], since)
        best = next(iter(stated or nearest), _Choice((), Dating.GUESSED))
        earlier = [min(choice.periods) for choice in stated if len(set(choice.periods)) > 1]
        earlier = earlier or [before for now in best.periods[:1] for before in _compared(now, since, self._calendar)]
        spans = [when.span for when in slots or [guess] if when.span]
        return Timing(
            _distinct(max(choice.periods) for choice in stated),
            _distinct(choice.periods[0] for choice in nearest),
            self._current,
            self.named,
            self._passage.context_periods,
            _distinct(earlier),
            best.dating,
            best.dating is Dating.DATED or is_earlier,
            len(spans) > 1 and best.dating is Dating.DATED,
            since,
            spans[0] if len(set(spans)) == 1 else None,
        )

    @cached_property
    def _current(self) -> tuple[Period, ...]:
        return _distinct(choice.periods[0] for choice in self._now([]))

    @cached_property
    def named(self) -> tuple[Period, ...]:
        """All the periods that the sentence names."""
        return _distinct(period for span in self._spans for found in self._periods(span) for period in found)

    @property
    def count(self) -> int:
        """How many periods it names, apart from any such as `a year ago`."""
        own = (span for span in self._spans if span not in self._relative)
        return len({period for span in own for found in self._periods(span)[:1] for period in found})

    def _in_reach(self, slots: Sequence[When], figure: Figure, is_move: bool) -> list[When]:
        """A formula's times, without any that the extractor took from a cause, from brackets or from a comparison."""
        own = {slot.span for slot in slots if slot.span and self._reaches(slot.span, figure)}
        if is_move and len({slot.span for slot in slots}) == 1:
            own = {span for span in own if span[0] < figure.start or not self._is_compared(span)}
        return [slot if slot.span in own else slot._replace(span=None) for slot in slots]

    def _reaches(self, span: Span, figure: Figure) -> bool:
        """Whether a time may date a figure. One that follows in a cause, or in another figure's brackets, may not."""
        folded = self._sentence.folded
        if span[0] < figure.end:
            return True
        opens, closes = folded.rfind("(", figure.end, span[0]), folded.find(")", span[0])
        is_aside = opens >= 0 and ")" not in folded[opens : span[0]]
        is_anothers = is_aside and any(opens < other.start < closes for other in self._sentence.figures)
        return not is_anothers and not says("links.cause", folded[figure.end : span[0]])

    def _is_compared(self, span: Span) -> bool:
        return says("aspects.compared", self._sentence.folded[max(0, span[0] - 20) : span[0]])

    def _nearest(self, figure: Figure, run: list[Figure], is_move: bool) -> When:
        """The time that stands as far along its list as the figure does, or else the closest."""
        own = (span not in self._relative or self._governs(span, figure, is_move) for span in self._spans)
        spans = [span for span in compress(self._spans, own) if self._reaches(span, figure)]
        run = run if len(run) > 1 else self._compared_respectively(figure, spans)
        if len(run) == 1:
            return When(min(spans, key=lambda span: self._gap(span, figure), default=None))
        before = [span for span in spans if span[1] <= run[0].start]
        after = [span for span in spans if span[0] >= run[-1].end]
        for listed in (before[-len(run) :], after[: len(run)]):
            if len(listed) == len(run):
                return When(listed[run.index(figure)])
        return When(before[-1] if len(before) == 1 else None, run.index(figure) + 1, len(run))

    def _compared_respectively(self, figure: Figure, spans: list[Span]) -> list[Figure]:
        """The figures that share a closing list of times: `$5 compared to $4 for 2024 and 2023, respectively`."""
        alike = [other for other in self._sentence.figures if other.unit == figure.unit and other.end <= self._listed]
        is_listed = figure in alike and len(alike) == sum(alike[-1].end <= start < self._listed for start, _ in spans)
        return alike if is_listed else [figure]

    @cached_property
    def _listed(self) -> int:
        """Where "respectively" stands, or 0."""
        found = pattern("lists.respectively").search(self._sentence.folded)
        return found.start() if found else 0

    def _governs(self, span: Span | None, figure: Figure, is_move: bool) -> bool:
        """Whether an earlier time, such as `a year ago`, is the figure's own and not what it is compared with."""
        if span is None or self._gap(span, figure)[0]:
            return False
        folded = self._sentence.folded
        if span[0] > figure.start:
            between = folded[figure.end : span[0]]
            return not is_chinese(folded) and (says("aspects.own_time", between) or (not is_move and len(between) < 3))
        is_next = not any(span[1] <= other.start < figure.start for other in self._sentence.figures)
        return is_next and not is_move and not self._is_compared(span)

    def _gap(self, span: Span, figure: Figure) -> tuple[int, bool, int]:
        """Chinese puts a time before its figure. English puts it on either side, with no other figure between."""
        start, end = (span[1], figure.start) if span[1] <= figure.start else (figure.end, span[0])
        if is_chinese(self._sentence.text):
            return 0, span[0] > figure.start, end - start
        # In `$5 in 2023 from $4 in 2022`, the first time is the nearer to $4, but a comparison parts them.
        is_parted = span[1] <= figure.start and pattern("aspects.parting").fullmatch(self._sentence.folded, start, end)
        return sum(start <= other.start < end for other in self._sentence.figures), bool(is_parted), end - start

    def _readings(self, slots: Sequence[When], since: Since | None) -> list[_Choice]:
        """Each way to give every slot a period."""
        times = list(dict.fromkeys((slot.span, slot.length) for slot in slots))
        options = [self._choices(span, count, slots) for span, count in times]
        found: dict[tuple[Period, ...], Dating] = {}
        for choices in islice(product(*options), 2 * _MOST_READINGS):
            chosen = dict(zip(times, choices, strict=True))
            own = [chosen[slot.span, slot.length].periods[(slot.member or 1) - 1] for slot in slots]
            each = [_compared(p, since, self._calendar) if s.before else [p] for s, p in zip(slots, own, strict=True)]
            for periods in islice(product(*each), 2):
                found.setdefault(periods, max(choice.dating for choice in choices))
        return [_Choice(*reading) for reading in islice(found.items(), _MOST_READINGS)]

    def _choices(self, span: Span | None, count: int, slots: Sequence[When]) -> list[_Choice]:
        """Each way to read a time as `count` periods."""
        named = self._periods(span) if span else []
        dating = Dating.DATED if span and has_year(self._sentence.text[slice(*span)]) else Dating.STATED
        if choices := [_Choice(periods, dating) for periods in named if len(periods) == count]:
            return choices
        if count > 1:
            known = self.named if len(self.named) == count else self._passage.context_periods
            return _series(named[0] if named else known, count, self._calendar, bool(named))
        return [_Choice(named[0][-1:], Dating.GUESSED)] if named else self._now([s.span for s in slots if s.span])

    def _periods(self, span: Span) -> list[tuple[Period, ...]]:
        if span not in self._named:
            self._named[span] = [periods for periods in self._read(span) if periods]
        return self._named[span]

    def _read(self, span: Span) -> list[tuple[Period, ...]]:
        """The words' own periods. One time of a list may lend the rest to another: `June 30, 2023 and 2022`."""
        calendar, words = self._calendar, self._sentence.text[slice(*span)]
        own = read_time(words, calendar)
        before, after = self._listed_with(span)
        since = next((since for since in Since if says(since.value, self._sentence.folded[slice(*span)])), None)
        if since and not has_year(words):
            dated = [p for other in self._passage.times if self._has_year(other) for (*_, p) in self._periods(other)]
            nows = [*sorted(dated, reverse=True)[:1], *self._current]
            return [tuple(_compared(now, since, calendar)[:1]) for now in nows]
        if own and (like := self._like_periods(span)):
            return [*like, own]
        if is_bare_year(words):
            if before and not is_chinese(before) and has_year(before) and not is_bare_year(before):
                return [read_time(with_year(before, words), calendar)]
            if after and says("times.shared_date", after):
                return [read_time(with_year(after, words), calendar), own]
            if own and own[0].end - 12 < calendar.current.end < own[0].end:
                return [(period,) for period in _reported(calendar)]
        elif own and not has_year(words) and has_year(after) and not is_chinese(words):
            return [read_time(f"{words} of {max(re.findall(r'[0-9]{4}', after), default='')}", calendar), own]
        elif not own and after and (head := pattern("times.leading_count").match(after)):
            return [read_time(words.rstrip("- ") + after[head.end() :], calendar)]
        return [own]

    def _has_year(self, span: Span) -> bool:
        return has_year(self._sentence.text[slice(*span)])

    def _like_periods(self, span: Span) -> list[tuple[Period, ...]]:
        """`the 2022 period` is the part of that year which the sentence names of another, the nearest first."""
        phrases = pattern("links.like_period").finditer(self._sentence.folded)
        phrase = next((found for found in phrases if found.start() < span[1] and span[0] < found.end()), None)
        years = read_time(re.sub(r"\D", "", phrase[0]), self._calendar) if phrase else ()
        if not phrase or not years:
            return []
        times = [time for time in self._passage.times if time[1] <= phrase.start() or time[0] >= phrase.end()]
        times.sort(key=lambda time: (time[0] > span[0], abs(time[0] - span[0])))
        named = (read_time(self._sentence.text[slice(*time)], self._calendar) for time in times)
        parts = _distinct(periods[0] for periods in named if len(periods) == 1 and 0 < periods[0].months < 12)
        parts = parts or tuple(period for period in self._current if 0 < period.months < 12)
        return [(Period(years[0].end - (years[0].end - part.end) % 12, part.months),) for part in parts]

    def _listed_with(self, span: Span) -> tuple[str, str]:
        """The first and the last time of the list that this one stands in, or nothing where it is that one."""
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
            ends.append("" if reached == span else folded[slice(*reached)])
        return ends[0], ends[1]

    def _now(self, own_times: list[Span]) -> list[_Choice]:
        """The period in context, for a figure that is given none."""
        context = self._passage.context_periods
        choices = [_Choice((period,), Dating.CONTEXT) for period in context if period.end == context[-1].end][-2:]
        choices += [_Choice((period,), Dating.CURRENT) for period in _reported(self._calendar)]
        # In `up 5% on 2021`, the section may be about an earlier year than the filing.
        compared = (read_time(self._sentence.text[slice(*span)], self._calendar) for span in own_times)
        return choices + [_Choice((found[0].earlier(-12),), Dating.GUESSED) for found in compared if len(found) == 1]


def _distinct(periods: Iterable[Period]) -> tuple[Period, ...]:
    return tuple(dict.fromkeys(periods))


def _reported(calendar: Calendar) -> list[Period]:
    quarter = Period(calendar.current.end, 3)
    return [quarter, calendar.current] if calendar.quarterly and quarter != calendar.current else [calendar.current]


def _series(known: tuple[Period, ...], count: int, calendar: Calendar, stated: bool) -> list[_Choice]:
    """The periods of a list of values where they are not spelled out, or are not as many."""
    years = calendar.last_years(count)
    interim = (*years[1:], calendar.current) if calendar.current not in years else years
    guesses = [known[-count:], known[:count], interim, years]
    exact = len(known) == count or (stated and len(known) == 1)
    return [
        _Choice(periods, Dating.CONTEXT if exact and not rank else Dating.GUESSED)
        for rank, periods in enumerate(dict.fromkeys(periods for periods in guesses if len(periods) == count))
    ]


def _compared(period: Period, since: Since | None, calendar: Calendar) -> list[Period]:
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
