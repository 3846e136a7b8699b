"""Whether a draft was rolled forward to a new period, and which period has taken the place of each."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from crossfoot.drafts.locating import Locator, PeriodMap, same_period
from crossfoot.drafts.outline import KeptSentence, Outline, Position
from crossfoot.drafts.words import digits_of, periods_named
from crossfoot.language.periods import Calendar, Period
from crossfoot.language.times import find_times

_LEAST_MOVED = 0.2  # of the dated tables; the rest may be waiting for their turn
_MOST_RESTATED = 0.25  # of the cells; some are regrouped or misread in any year
_TELLING = 4  # digits; some cell or other prints any shorter figure
_FURTHEST = 36  # months


@dataclass(frozen=True, eq=False)
class Roll:
    locator: Locator

    @cached_property
    def earlier(self) -> Calendar:
        """An interim report may never say when its year ends, and is then taken to end in December. The next may."""
        own, year_end = self.locator.earlier.calendar, self.locator.later.calendar.year_end
        if own.year_end != 12 or own.current.months == 12 or year_end == 12:
            return own
        told = replace(own, year_end=year_end, name_lag=self.locator.later.calendar.name_lag, reported=())
        return replace(told, current=Period(own.current.end, told.months_into_year(own.current.end)))

    @cached_property
    def later(self) -> Calendar:
        """By the tables' own dates, since the cover and the prose may still be last period's."""
        before = self.earlier.current.end
        pairs = (pair for old, pair in self.locator.tables.items() if not old.document)
        # Under an interim report's words, a new table that is headed `2023` seems to be of the interim period still.
        ends = [
            (pair.old.latest, pair.new.latest)
            for pair in pairs
            if pair.new.latest != before or not pair.new.is_by_bare_years or pair.old.is_by_bare_years
        ]
        dated = Counter(new for old, new in ends if old == before and new and abs(new - before) <= _FURTHEST)
        moved = (end for end, count in dated.most_common() if end != before and count >= _LEAST_MOVED * dated.total())
        end = next(moved, before if dated else self.locator.later.calendar.current.end)
        if end == before or abs(end - before) > _FURTHEST:
            return self.earlier
        rolled = replace(self.earlier, current=Period(end, self.earlier.months_into_year(end)))
        years = sum(period.months == 12 for period in self.earlier.reported)
        return replace(rolled, reported=tuple(dict.fromkeys((*rolled.last_years(years), rolled.current))) * bool(years))

    @property
    def moved(self) -> bool:
        return self.later.current != self.earlier.current

    @property
    def year_moved(self) -> bool:
        """Whether the last whole year is now the one after."""
        return not self.changes_kind and self.later.last_years(1)[0].end == self.earlier.last_years(1)[0].end + 12

    @property
    def interim_came(self) -> bool:
        return not self.changes_kind and self.earlier.current.months == 12 > self.later.current.months

    @property
    def interim_went(self) -> bool:
        return not self.changes_kind and self.earlier.current.months < 12 == self.later.current.months

    @cached_property
    def changes_kind(self) -> bool:
        """Whether an annual report became an interim report, or the reverse. A prospectus has both kinds of period."""
        is_annual = [calendar.current.months == 12 for calendar in (self.earlier, self.later)]
        if is_annual[0] == is_annual[1]:
            return False
        outline, calendar = (self.locator.later, self.later) if is_annual[0] else (self.locator.earlier, self.earlier)
        last = calendar.last_years(1)[0]
        tables = (
            {cell.period for cell in one.cells.values() if cell.period} for one in outline.tables if not one.document
        )
        interim = [periods for periods in tables if len(periods) > 1 and max(periods).end > last.end]
        with_years = [periods for periods in interim if last in periods or Period(last.end - 12) in periods]
        return 2 * len(with_years) < len(interim)

    @cached_property
    def is_restated(self) -> bool:
        """Whether the tables now give other figures for the periods that both drafts have."""
        printed = {digits_of(cell.text) for table in self.locator.later.tables for cell in table.cells.values()}
        gone = [
            digits not in printed
            for pair in self.locator.tables.values()
            for was, cell in pair.old.cells.items()
            if len(digits := digits_of(cell.text)) >= _TELLING and cell.period and pair.cell(was, cell.period)
        ]
        return sum(gone) > _MOST_RESTATED * len(gone)

    def is_interim(self, end: int) -> bool:
        """Whether a period ends after the earlier draft's last whole year. A filing may have two that do."""
        return self.earlier.last_years(1)[0].end < end <= self.earlier.current.end

    @cached_property
    def has_quarters(self) -> bool:
        quarter = Period(self.later.current.end, 3)
        return any(cell.period == quarter for table in self.locator.later.tables for cell in table.cells.values())

    def counterpart(self, period: Period) -> Period:
        """The last year becomes the last year, and the interim period the interim period or, with none, the year."""
        old, new = self.earlier, self.later
        if self.changes_kind:
            return self._in_the_other_kind(period)
        if period.month == old.year_end and period.months in (0, 12):
            return period.earlier(old.last_years(1)[0].end - new.last_years(1)[0].end)
        if self.interim_went and self.is_interim(period.end):
            return Period(new.current.end, 12 if period.months else 0)
        to_date = period.months == old.current.months and not (period.months == 3 and self.has_quarters)
        return Period(period.end + new.current.end - old.current.end, new.current.months if to_date else period.months)

    def _in_the_other_kind(self, period: Period) -> Period:
        """The year and the year to date take each other's place. Balances are set against the year end before."""
        old, new = self.earlier.current, self.later.current
        if 0 < period.months <= old.months and (period.months == old.months or new.months == 12):
            return Period(period.end + new.end - old.end, new.months)
        if period.end == old.end or period.month != self.earlier.year_end or 0 < period.months < 12:
            return period.earlier(old.end - new.end)
        return period.earlier(self.earlier.year_end_before(old).end - self.later.year_end_before(new).end)

    def by_quarters(self, period: Period) -> Period:
        """For what a report says of its last quarter, where the earlier one was of another kind."""
        new = self.counterpart(period)
        return Period(new.end, min(new.months, 3))

    def to_year_end(self, period: Period) -> Period:
        """For what was said of the interim period alone: it becomes the year, and the year before it stays."""
        return period if period.month == self.earlier.year_end else self.counterpart(period)

    def periods_for(self, position: Position) -> PeriodMap | None:
        """The periods that an earlier figure is about now, by what became of its dates. None if that is not clear."""
        old = self.locator.earlier.holding(position)
        if not isinstance(old, KeptSentence):
            return same_period
        if old not in self.locator.sentences:
            return None
        before = _telling_dates(old, self.locator.earlier, self.earlier)
        after = _telling_dates(self.locator.sentences[old], self.locator.later, self.earlier)
        if not before and not after:
            return self.counterpart if self.moved else same_period
        if _ends(before) == _ends(after) or (not self.moved and not (before and after)):
            return same_period
        if not self.moved or _ends(map(self.counterpart, before)) != _ends(after):
            return None
        is_quarter = self.changes_kind and max(period.months for period in after) == 3
        return self.by_quarters if is_quarter else self.counterpart


def dates_of(sentence: KeptSentence, outline: Outline, calendar: Calendar) -> list[Period]:
    """The periods that a sentence names by their years, or else its paragraph or heading. `本期` names none."""
    for text in (sentence.text, *(other.text for other in outline.before(sentence)), sentence.section):
        if find_times(text):
            return periods_named(text, calendar)
    return []


def _telling_dates(sentence: KeptSentence, outline: Outline, calendar: Calendar) -> list[Period]:
    """A sentence with no date of its own is about the same period, whatever comparatives the words before it give."""
    periods = dates_of(sentence, outline, calendar)
    last = max(_ends(periods), default=None)
    return periods if find_times(sentence.text) else [period for period in periods if period.end == last]


def _ends(periods: Iterable[Period]) -> set[int]:
    return {period.end for period in periods}
