"""The periods that a figure of the prose may be of, from its formula, the times beside it and its context."""

from collections.abc import Sequence
from functools import cached_property
from itertools import compress, islice, product
from typing import NamedTuple

from crossfoot.language.directions import Since, compared_since
from crossfoot.language.figures import Figure
from crossfoot.language.periods import Calendar, Period
from crossfoot.language.text import Span, is_chinese
from crossfoot.language.times import has_year, is_bare_year
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.passages import Passage
from crossfoot.observations.sentence_times import Choice, Dating, SentenceTimes, bases_of, distinct, overlapping
from crossfoot.records.record import record

_MOST_READINGS = 6


class When(NamedTuple):
    """A time of a formula: its words, or None for `now`; its place in a series; and whether it is the one before."""

    span: Span | None
    member: int | None = None
    length: int = 1
    before: bool = False


@record()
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
    earlier_is_said: bool  # in any words, such as 同比 or "since the third quarter"
    since: Since | None
    span: Span | None  # the words that give the period

    @property
    def period(self) -> Period | None:
        return next(iter(self.stated or self.nearest), None)


class Times:
    """Gives each figure of one sentence its share of the times that the sentence names."""

    def __init__(self, passage: Passage) -> None:
        self._passage, self._sentence, self._times = passage, passage.sentence, SentenceTimes(passage)
        self._calendar = passage.sentence.filing.calendar
        self._has_the_same_periods = says("aspects.same_periods", self._sentence.folded)
        self._order = -1 if says("aspects.newest_first", self._sentence.folded) else 1

    @property
    def count(self) -> int:
        return self._times.count

    def timing(self, figure: Figure, run: list[Figure], slots: Sequence[When], is_move: bool) -> Timing:
        """`slots` are the times of the figure's formula, if it has one."""
        since = compared_since(self._sentence.folded, (figure.start, figure.end))
        guess, slots, is_earlier = self._whens(figure, run, slots, is_move)
        stated, nearest = self._readings(slots, since) if slots else [], self._readings([guess], since)
        if stated and nearest and self._gives_way(slots, stated[0], guess, nearest[0], figure):
            slots = [guess._replace(before=slot.before and is_move) for slot in slots]
            stated = self._readings(slots, since)
        best = next(iter(stated or nearest), Choice((), Dating.GUESSED))
        base = self._base(figure, run) if is_move else None
        said = [period for periods in self._times.periods(base) for period in periods] if base else []
        is_overruled = said and any(slot.before for slot in slots)  # the formula only says "the period before"
        earlier = [min(choice.periods) for choice in stated if len(set(choice.periods)) > 1 and not is_overruled] + said
        earlier = earlier or [before for now in best.periods[:1] for before in bases_of(now, since, self._calendar)]
        spans = [when.span for when in slots or [guess] if when.span]
        return Timing(
            distinct(max(choice.periods) for choice in stated),
            distinct(choice.periods[0] for choice in nearest),
            self._times.current,
            self._times.named,
            self._passage.context_periods,
            distinct(earlier),
            best.dating,
            best.dating is Dating.DATED or is_earlier or (not base and any(map(self._times.a_year_back.get, spans))),
            len(spans) > 1 and best.dating is Dating.DATED,
            bool(since or base) or (is_move and _names_its_base(slots, stated)),
            since,
            spans[0] if len(set(spans)) == 1 else None,
        )

    def _whens(
        self, figure: Figure, run: list[Figure], slots: Sequence[When], is_move: bool
    ) -> tuple[When, list[When], bool]:
        """A figure's time by the order of the words, those by its formula, and whether it is one like "a year ago"."""
        if not is_move and (plain := self._spelled_out(figure, run)):
            return plain, [plain] * bool(slots), plain.span in self._times.relative
        guess, reached = self._nearest(figure, run, is_move), self._in_reach(slots, figure, is_move)
        own = [self._as_member(slot, run.index(figure), len(run)) for slot in reached]
        is_earlier = guess.span in self._times.relative and self._governs(guess.span, figure, is_move)
        is_nearer = not is_move and _stands_between(guess, own, figure)
        if is_earlier and (is_nearer or not any(slot.span or (slot.before and not is_move) for slot in own)):
            own = [slot._replace(span=guess.span) for slot in own]
        if not is_move and self._is_a_comparative(figure) and not any(one.span for one in (guess, *own)):
            guess, own = When(None, before=True), [When(None, before=True)]
        return guess, own, is_earlier

    def _spelled_out(self, figure: Figure, run: list[Figure]) -> When | None:
        """The time of a level where the words allow only one, whatever its formula says."""
        if len(run) == 1:
            return When(span) if (span := self._attached(figure)) else None
        member, spans = When(None, run.index(figure) + 1, len(run)), self._times.spans
        if len(run) == 2 and len(spans) == 1 and says("times.and_its_year", self._sentence.folded[slice(*spans[0])]):
            return member._replace(span=spans[0])
        return member if self._order < 0 and len(spans) < len(run) else None

    def _attached(self, figure: Figure) -> Span | None:
        """The time that the grammar joins to a level: `$5 in 2024`, 去年同期的5万元."""
        folded, relative = self._sentence.folded, self._times.relative
        is_annual = self._calendar.current.months == 12 and not self._calendar.quarterly
        # In an interim report a bare year is some part of it, which other words give.
        spans = (span for span in self._times.spans if is_annual or not is_bare_year(folded[slice(*span)]))
        for span in spans if not self._listed else ():
            start, end = relative.get(span, span)
            is_before = end <= figure.start and pattern("aspects.to_its_level").fullmatch(folded, end, figure.start)
            is_after = figure.end <= start and pattern("aspects.to_its_time").fullmatch(folded, figure.end, start)
            if is_before or (is_after and not pattern("aspects.at_year_end").match(folded, figure.end + 1)):
                return span
        return None

    def _is_a_comparative(self, figure: Figure) -> bool:
        """Whether "compared to" leads straight to a figure, from one before it."""
        is_later = figure is not self._sentence.figures[0]
        return is_later and says("aspects.to_a_comparative", self._sentence.folded[: figure.start][-20:])

    def _gives_way(self, slots: Sequence[When], stated: Choice, guess: When, nearest: Choice, figure: Figure) -> bool:
        """Whether the order of the words dates a figure better than its formula, which guesses or has no time."""
        is_carried = nearest.dating is Dating.CONTEXT and self._has_the_same_periods
        if len({slot.span for slot in slots}) > 1 or not (nearest.dating < Dating.CONTEXT or is_carried):
            return False
        is_led_in = guess.span and guess.span[1] <= figure.start and not self._times.is_compared(guess.span)
        is_said = guess.member or (is_led_in and is_chinese(self._sentence.text))
        return stated.dating is Dating.GUESSED or bool(is_said and not any(one.span or one.member for one in slots))

    def _as_member(self, slot: When, place: int, count: int) -> When:
        """A time for as many periods as its list has figures gives each its own, though the formula does not say so."""
        readings = self._times.periods(slot.span) if slot.span and not slot.member else []
        is_series = count > 1 and any(len(periods) == count for periods in readings[:1])
        return slot._replace(member=place + 1, length=count) if is_series else slot

    def _base(self, figure: Figure, run: list[Figure]) -> Span | None:
        """The time that a move's clause, or an opening `与…相比`, compares it with, unless it is like "a year ago"."""
        start, end = self._passage.clause_at(figure.start + 1)
        start = 0 if says("aspects.opens_with_a_base", self._sentence.folded[:start]) else start
        own = [span for span in self._passage.times if start <= span[0] < end and span not in self._times.relative]
        bases = [span for span in own if self._times.is_a_base(span) and not self._is_anothers_base(span, figure)]
        if len(bases) == len(run):
            return bases[run.index(figure)]
        return min(bases, key=lambda span: self._gap(span, figure), default=self._times.since)

    def _in_reach(self, slots: Sequence[When], figure: Figure, is_move: bool) -> list[When]:
        """A formula's times, without any that the extractor took from a cause, from brackets or from a comparison."""
        shifted = [*self._times.a_year_back, *self._times.relative]  # whose words the extractor may have cut otherwise
        slots = [slot._replace(span=slot.span and (overlapping(slot.span, shifted) or slot.span)) for slot in slots]
        stray = next((slot for slot in slots if is_move and self._is_anothers_base(slot.span, figure)), None)
        now = next((slot for slot in slots if slot != stray), When(None))
        slots = [now._replace(before=True) if slot == stray else slot for slot in slots]
        own = {slot.span for slot in slots if slot.span and self._reaches(slot.span, figure)}
        own = {span for span in own if not (self._times.since and overlapping(span, [self._times.since]))}
        if is_move and len({slot.span for slot in slots}) == 1:
            own = {span for span in own if span[0] < figure.start or not self._times.is_compared(span)}
        return [slot if slot.span in own else slot._replace(span=None) for slot in slots]

    def _is_anothers_base(self, span: Span | None, figure: Figure) -> bool:
        """Whether a base lies past another figure, while the move's own words give one: `up 7% on last year but …`."""
        if span is None or not (self._times.is_a_base(span) or span in self._times.relative):
            return False
        folded, figures = self._sentence.folded, self._sentence.figures
        start = max((other.end for other in figures if other.end <= figure.start), default=0)
        end = min((other.start for other in figures if other.start >= figure.end), default=len(folded))
        own = folded[start : figure.start] if is_chinese(folded) else folded[figure.end : end]
        return not start <= span[0] < end and any(says(since.value, own) for since in Since)

    def _reaches(self, span: Span, figure: Figure) -> bool:
        """Whether a time may date a figure. One in a cause of its own, or in another figure's brackets, may not."""
        folded = self._sentence.folded
        if self._times.is_dated(span) and not overlapping(span, self._times.spans):
            return False
        if span[0] < figure.end:
            if says("links.cause", folded[: span[0]]) and says("aspects.next_cause", folded[span[1] : figure.start]):
                return False
            return span not in self._times.relative or not says("aspects.present_time", folded[span[1] : figure.start])
        opens, closes = folded.rfind("(", figure.end, span[0]), folded.find(")", span[0])
        is_aside = opens >= 0 and ")" not in folded[opens : span[0]]
        is_anothers = is_aside and any(opens < other.start < closes for other in self._sentence.figures)
        return not is_anothers and not says("links.cause", folded[figure.end : span[0]])

    def _nearest(self, figure: Figure, run: list[Figure], is_move: bool) -> When:
        """The time that stands as far along its list as the figure does, or else the closest."""
        own = (span not in self._times.relative or self._governs(span, figure, is_move) for span in self._times.spans)
        spans = [span for span in compress(self._times.spans, own) if self._reaches(span, figure)]
        spans = [] if self._times.sole_base else spans
        run = run if len(run) > 1 else self._compared_respectively(figure, spans)
        if len(run) == 1:
            return When(min(spans, key=lambda span: self._gap(span, figure), default=None))
        before = [span for span in spans if span[1] <= run[0].start]
        after = [span for span in spans if span[0] >= run[-1].end and not is_chinese(self._sentence.text)]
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
        if span is None:
            return False
        folded = self._sentence.folded
        is_led_in = span[0] < self._sentence.figures[0].start and says("aspects.own_time", folded[: span[0]])
        if not is_led_in and span[1] <= figure.start and says("aspects.arrived_at", folded[span[1] : figure.start]):
            return False
        if self._gap(span, figure)[0]:
            # With no other time, it may date a whole sentence, or all that follows "This compares to".
            is_alone = not is_move and not self._times.is_compared(span) and self._times.spans == [span]
            first, second, *_ = (one.start for one in self._sentence.figures)
            opens = span[0] < second and not says("aspects.comparison", folded[first : span[0]])
            return is_alone and ((opens and span[0] < figure.start) or says("aspects.comparison", folded[:first]))
        if span[0] > figure.start:
            between = folded[figure.end : span[0]]
            return not is_chinese(folded) and (says("aspects.own_time", between) or (not is_move and len(between) < 3))
        is_next = not any(span[1] <= other.start < figure.start for other in self._sentence.figures)
        return is_next and (is_led_in or not is_move) and not self._times.is_compared(span)

    def _gap(self, span: Span, figure: Figure) -> tuple[int, bool, int]:
        """Chinese puts a time before its figure. English puts it on either side, with no other figure between."""
        start, end = (span[1], figure.start) if span[1] <= figure.start else (figure.end, span[0])
        if is_chinese(self._sentence.text):
            return 0, span[0] > figure.start, end - start
        # In `$5 in 2023 from $4 in 2022`, the first time is the nearer to $4, but a comparison parts them.
        is_parted = span[1] <= figure.start and pattern("aspects.parting").fullmatch(self._sentence.folded, start, end)
        return sum(start <= other.start < end for other in self._sentence.figures), bool(is_parted), end - start

    def _readings(self, slots: Sequence[When], since: Since | None) -> list[Choice]:
        """Each way to give every slot a period."""
        times = list(dict.fromkeys((slot.span, slot.length) for slot in slots))
        options = [self._choices(span, count, slots) for span, count in times]
        found: dict[tuple[Period, ...], Dating] = {}
        for choices in islice(product(*options), 2 * _MOST_READINGS):
            chosen = dict(zip(times, choices, strict=True))
            own = [chosen[slot.span, slot.length].periods[:: self._order][(slot.member or 1) - 1] for slot in slots]
            each = [bases_of(p, since, self._calendar) if s.before else [p] for s, p in zip(slots, own, strict=True)]
            for periods in islice(product(*each), 2):
                found.setdefault(periods, max(choice.dating for choice in choices))
        return [Choice(*reading) for reading in islice(found.items(), _MOST_READINGS)]

    def _choices(self, span: Span | None, count: int, slots: Sequence[When]) -> list[Choice]:
        """Each way to read a time as `count` periods."""
        named = self._times.periods(span) if span else []
        dating = Dating.DATED if span and has_year(self._sentence.text[slice(*span)]) else Dating.STATED
        if choices := [Choice(periods, dating) for periods in named if len(periods) == count]:
            return choices
        if count > 1:
            is_own = len(self._times.named) == count and not self._has_the_same_periods
            known = self._times.named if is_own else self._passage.context_periods
            if named and is_own:  # 报告期各期末（2023年末至2025年末）
                return [Choice(tuple(sorted(known)), Dating.STATED)]
            return _series(named[0] if named else known, count, self._calendar, bool(named))
        return [Choice(named[0][-1:], Dating.GUESSED)] if named else self._times.now([s.span for s in slots if s.span])


def _names_its_base(slots: Sequence[When], readings: Sequence[Choice]) -> bool:
    """Whether the earlier of a move's two periods has words of its own, as in `与9月30日相比`."""
    periods = readings[0].periods if readings else ()
    first = slots[periods.index(min(periods))] if len(set(periods)) > 1 else When(None)
    return bool(first.span) and not first.before and len({slot.span for slot in slots}) > 1


def _stands_between(guess: When, slots: Sequence[When], figure: Figure) -> bool:
    """Whether a time stands before a figure, and after all those that its formula gives."""
    start = guess.span[0] if guess.span else figure.start
    return start < figure.start and all(one.span and one.span[0] < start for one in slots)


def _series(known: tuple[Period, ...], count: int, calendar: Calendar, stated: bool) -> list[Choice]:
    """The periods of a list of values where they are not spelled out, or are not as many."""
    years = calendar.last_years(count)
    interim = (*years[1:], calendar.current) if calendar.current not in years else years
    guesses = [known[-count:], known[:count], interim, years]
    exact = len(known) == count or (stated and len(known) == 1)
    return [
        Choice(periods, Dating.CONTEXT if exact and not rank else Dating.GUESSED)
        for rank, periods in enumerate(dict.fromkeys(periods for periods in guesses if len(periods) == count))
    ]
