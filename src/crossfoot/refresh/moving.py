"""Move a sentence on to the new period: its dates, and its series where an interim period comes or goes."""

import re

from crossfoot.drafts.rolling import Roll
from crossfoot.drafts.words import times_with_years
from crossfoot.language.figures import reprint
from crossfoot.language.periods import Period
from crossfoot.language.text import Span
from crossfoot.language.times import read_time
from crossfoot.language.vocabulary import pattern, says
from crossfoot.records.checks import Message
from crossfoot.refresh import comparatives, lengths, series
from crossfoot.refresh.amounts import Amount, Amounts
from crossfoot.refresh.dates import Dated, Dates
from crossfoot.refresh.edits import Kind
from crossfoot.refresh.redating import Redater, with_its_article
from crossfoot.refresh.redline import Redline

_PART = re.compile("[^;；]+")
_AND_INTERIM = "及一期"


class Mover:
    def __init__(self, roll: Roll, dates: Dates, amounts: Amounts) -> None:
        self._roll, self._dates, self._amounts = roll, dates, amounts
        self._redater = Redater(roll)

    def move(self, line: Redline, dates: list[Dated]) -> bool:
        """Returns False, with a note, where some date cannot be written for the new period."""
        roll, text = self._roll, line.sentence.text
        periods = {dated.span: dated.periods for dated in dates}
        listed = [run for run in series.runs(text, list(periods)) if self._is_latest(periods[run[-1]][-1].end)]
        dropped = [run[-1] for run in listed if roll.interim_went]
        kept = [dated for dated in dates if dated.span not in dropped]
        loose = lengths.named(line, dates, roll.earlier)
        moved = {dated.span: self._redater.moved(text, dated, line.periods) for dated in kept}
        moved |= {length.span: self._moved_length(line, length, kept) for length in loose}
        stuck = [span for span, words in moved.items() if words is None]
        if not stuck and self._needs_other_words(line, kept, loose):
            stuck = [*periods, *moved, *line.tied]
        if stuck := stuck or (self._left_behind(line, dates) if dates else []):
            line.note(stuck[0], Message("refresh.date", {"printed": line.printed(stuck[0])}))
            return False
        why = Message("refresh.redated", {"period": roll.later.current.message})
        for span, words in moved.items():
            line.edit(with_its_article(text, span, words or ""), words or "", Kind.DATE, why)
        listings = self._listings(line)
        comparatives.doubt_odd_rows(line, listings, self._amounts)
        comparatives.carry(line, listings, roll.is_restated, self._amounts)
        if roll.changes_kind:
            self._leave_strays(line, dates)
        if roll.interim_went:
            self._drop_interim(line, listed)
        elif roll.interim_came:
            self._add_interim(line, listed, dates)
        return True

    def has_a_comparative(self, line: Redline) -> bool:
        """Whether a sentence lists one thing's figures for the latest period and for another."""
        return any(self._is_latest(period.end) for listing in self._listings(line) for period in listing.values())

    def listed_period(self, line: Redline, span: Span) -> Period | None:
        """The period of a figure that its sentence lists with the same thing's for other periods."""
        return next((listing[span] for listing in self._listings(line) if span in listing), None)

    def _listings(self, line: Redline) -> list[comparatives.Listing]:
        dates = self._dates.reported(line.sentence.text) or self._dates.relative(line.sentence.text)
        return comparatives.listings(line, dates, self._roll.earlier.current)

    def _is_latest(self, end: int | None) -> bool:
        return end is not None and (end == self._roll.earlier.current.end or self._roll.is_interim(end))

    def interim_comparison(self, text: str) -> Span | None:
        """The part of a sentence, between semicolons, that sets an interim period which has gone against the year."""
        dates = self._dates.reported(text) if self._roll.interim_went else []
        listed = {span for run in series.runs(text, [dated.span for dated in dates]) for span in run}
        for part in _PART.finditer(text) if dates else ():
            own = [dated for dated in dates if part.start() <= dated.span[0] < part.end()]
            ends = {period.end for dated in own if dated.span not in listed for period in dated.periods}
            is_compared = len(ends) > 1 and all(len(dated.periods) == 1 for dated in own)
            if any(map(self._roll.is_interim, ends)) and (is_compared or says("links.since_year_end", part[0])):
                return part.span()
        return None

    def compares_the_last_years(self, text: str) -> bool:
        dates, last = self._dates.reported(text), self._roll.earlier.last_years(1)[0].end
        listed = {span for run in series.runs(text, [dated.span for dated in dates]) for span in run}
        return {last, last - 12} <= {dated.periods[-1].end for dated in dates if dated.span not in listed}

    def _moved_length(self, line: Redline, length: Dated, dates: list[Dated]) -> str | None:
        """Words such as `the second quarter` move if a figure or a date of their length does. Else they may not fit."""
        old = length.periods[0]
        new, others = line.periods(old), self._tied_periods(line).union(*(dated.periods for dated in dates))
        is_backed = any(period.months == old.months and line.periods(period) != period for period in others)
        stays_interim = is_backed and max(old.months, new.months) < 12
        words = self._redater.redated(line.sentence.text, length, (new,)) if stays_interim else None
        if new.months == old.months:
            return words or line.printed(length.span)
        return (words or lengths.reworded(line, length)) if is_backed else None

    def _leave_strays(self, line: Redline, dates: list[Dated]) -> None:
        """A closing balance in a year's column goes to the same months a year on, but its date goes to the year end."""
        steps = {(period.end, line.periods(period).end) for dated in dates for period in dated.periods}
        for span, amount in line.tied.items():
            own = {(period.end, line.periods(period).end) for period in self._amounts.periods(amount.found.tie)}
            if any(old in dict(steps) for old, _ in own - steps):
                line.edits.pop(span, None)
                line.outcomes[span] = Message("refresh.cells-gone", {"printed": line.printed(span)})

    def _tied_periods(self, line: Redline) -> set[Period]:
        return {period for amount in line.tied.values() for period in self._amounts.periods(amount.found.tie)}

    def _needs_other_words(self, line: Redline, dates: list[Dated], loose: list[Dated]) -> bool:
        """Two periods of the sentence would become one, or its one figure would no longer be that of all its dates."""
        # A bare year that stays is a name, or history.
        named = (one for one in dates if one.follows or not line.printed(one.span).isdigit() or moves(one, line))
        tied = self._tied_periods(line)
        is_shared = len(line.figures) == len(tied) == 1 and line.figures.keys() <= line.edits.keys()
        if is_shared and series.runs(line.sentence.text, [dated.span for dated in dates]):
            return True
        flows = {period for period in tied if period.months and self._roll.changes_kind}
        told = {period for dated in (*named, *loose) for period in dated.periods}
        return _collide(line, told) or _collide(line, flows)

    def _left_behind(self, line: Redline, dates: list[Dated]) -> list[Span]:
        """The dates that would stay although a figure that they may date has moved."""
        ends = {period.end for period in self._tied_periods(line) if line.periods(period) != period}
        ends -= {period.end for dated in dates for period in dated.periods}
        others = times_with_years(line.sentence.text)
        return [
            span for span in others if any(p.end in ends for p in read_time(line.printed(span), self._roll.earlier))
        ]

    def _figure_series(self, line: Redline) -> list[list[Span]]:
        """The lists of figures that run through the periods, oldest first, up to the earlier draft's latest."""
        runs = series.runs(line.sentence.text, list(line.figures))
        ends = [[self._end_of(line, span) for span in run] for run in runs]
        lengths = {len(own) for own in ends if self._is_latest(own[-1]) and own.count(own[-1]) == 1}
        lasts = (own[-1] is None or self._is_latest(own[-1]) for own in ends)
        return [run for run, last in zip(runs, lasts, strict=True) if last and len(run) in lengths]

    def _end_of(self, line: Redline, span: Span) -> int | None:
        ties = self._amounts.ties(line.earlier[span]) if span in line.earlier else []
        ends = (period.end for tie in ties[:1] for period in self._amounts.periods(tie))
        return max(ends, default=listed.end if (listed := self.listed_period(line, span)) else None)

    def _drop_interim(self, line: Redline, date_runs: list[list[Span]]) -> None:
        why = Message("refresh.series-shrinks")
        for kind, runs in ((Kind.DATE, date_runs), (Kind.FIGURE, self._figure_series(line))):
            for run in runs:
                line.edit(*series.shrunk(line.sentence.text, run, list(map(line.text, run))), kind, why)
                line.outcomes.pop(run[-1], None)
        for words in pattern("drafts.interim_too").finditer(line.sentence.folded):
            line.edit(words.span(), line.printed(words.span("years")), Kind.DATE, why)

    def _add_interim(self, line: Redline, date_runs: list[list[Span]], dates: list[Dated]) -> None:
        text, interim, runs = line.sentence.text, self._roll.later.current, self._figure_series(line)
        figures = [self._interim_member(line, run[-1]) for run in runs]
        lasts = [dated for run in date_runs for dated in dates if dated.span == run[-1]]
        added = [self._redater.redated(text, last, (self._as_interim(last.periods[-1]),)) for last in lasts]
        if line.figures and not any(figures):
            return  # its tables have no interim column
        is_dated_otherwise = runs and dates and not date_runs and not self._dates.relative(text)
        if not all((*figures, *added)) or is_dated_otherwise:
            line.note((runs or date_runs)[0][-1], Message("refresh.series", {"period": interim.message}))
            return
        why = Message("refresh.series-grows", {"period": interim.message})
        for kind, lists, members in ((Kind.FIGURE, runs, figures), (Kind.DATE, date_runs, added)):
            for run, member in zip(lists, members, strict=True):
                line.edit(*series.grown(text, run, list(map(line.text, run)), member or ""), kind, why)
        for words in pattern("drafts.interim_too").finditer(line.sentence.folded):
            if not words["interim"]:
                years = line.printed(words.span())
                line.edit(words.span(), years.rstrip("末") + _AND_INTERIM + "末" * years.endswith("末"), Kind.DATE, why)

    def _as_interim(self, period: Period) -> Period:
        current = self._roll.later.current
        return current if period.months else Period(current.end)

    def _interim_member(self, line: Redline, last: Span) -> str | None:
        """The series' last figure again, for the interim period. A change has no such member."""
        amount = line.tied.get(last)
        if not amount or len({period.end for period in self._amounts.periods(amount.found.tie)}) != 1:
            return None
        outcome = self._amounts.outcome(line.earlier[last], self._as_interim)
        return reprint(line.printed(last), outcome.number) if isinstance(outcome, Amount) else None


def moves(dated: Dated, line: Redline) -> bool:
    return any(line.periods(period) != period for period in dated.periods)


def _collide(line: Redline, old: set[Period]) -> bool:
    new = set(map(line.periods, old))
    return len(new) < len(old) or len({period.end for period in new}) < len({period.end for period in old})
