"""The dates that belong to the filing and not to its tables: its meeting, its graph, its forecasts and its signing."""

from collections.abc import Sequence

from crossfoot.drafts.rolling import Roll
from crossfoot.drafts.words import YEAR
from crossfoot.language.periods import Period
from crossfoot.language.text import Span
from crossfoot.language.times import find_times, has_year, read_time
from crossfoot.language.vocabulary import pattern, says
from crossfoot.records.checks import Message
from crossfoot.refresh.dates import Dates
from crossfoot.refresh.edits import Kind
from crossfoot.refresh.redating import Redater
from crossfoot.refresh.redline import Redline

_GRAPHED = 60  # months that a graph of shareholders' return goes back
_PLANNED = 24  # months; a meeting further off than the one after next is a fixed term


class OwnDates:
    def __init__(self, roll: Roll, dates: Dates) -> None:
        self._roll, self._dates, self._redater = roll, dates, Redater(roll)
        self._old, self._new = roll.earlier.current, roll.later.current

    def move(self, line: Redline, earlier_times: Sequence[str]) -> None:
        """What comes round each year moves on. The day of signing gets a note, and so does a forecast that is due."""
        folded, moved = line.sentence.folded, []
        for span in find_times(line.sentence.text):
            words = line.printed(span)
            is_edited = any(start < span[1] and span[0] < end for start, end in line.edits)
            if is_edited or span[0] in line.skipped or "".join(words.split()) not in earlier_times:
                continue
            if not (periods := read_time(words, self._roll.earlier) if has_year(words) else ()):
                continue
            has_come = any(self._old.end < period.end <= self._new.end for period in periods)
            starts_a_run = pattern("drafts.before_first_to_come").search(folded, 0, span[0])
            is_forecast = has_come and bool(starts_a_run or says("drafts.looking_ahead", folded))
            if self._comes_round(folded, span, periods[-1]) and (later := self._redater.next_year(words)):
                line.edit(span, later, Kind.DATE, Message("refresh.redated", {"period": self._new.message}))
                moved += [span] * is_forecast
            elif self._is_a_day_of_filing(folded, span):
                line.note(span, Message("refresh.signing-day", {"printed": words}))
            elif is_forecast:
                line.note(span, Message("refresh.came-to-pass", {"printed": words}))
        if moved:
            line.note(moved[0], Message("refresh.forecast-moved", {"printed": line.printed(moved[0])}))

    def _is_a_day_of_filing(self, folded: str, span: Span) -> bool:
        if says("drafts.last_filing", folded) and pattern("drafts.before_filing_day").search(folded, 0, span[0]):
            return self._roll.year_moved
        is_signing = pattern("drafts.before_signing_day").search(folded, 0, span[0])
        return bool(is_signing) and self._dates.is_just_after(folded[slice(*span)])

    def _comes_round(self, folded: str, span: Span, period: Period) -> bool:
        if not self._old.months == self._new.months == 12 or not self._roll.year_moved:
            return False
        if says("drafts.event", folded) or len(YEAR.findall(folded[slice(*span)])) > 1:
            return False
        ahead = period.end - self._old.end
        if pattern("drafts.yearly_paper").match(folded, span[1]):
            return 0 <= ahead <= _PLANNED
        if pattern("drafts.before_yearly_paper").search(folded, 0, span[0]):
            return 0 <= ahead <= 12
        if says("drafts.last_filing", folded):
            return ahead == -12 and not pattern("drafts.before_filing_day").search(folded, 0, span[0])
        if says("drafts.graph_base", folded):
            return ahead in (-_GRAPHED, 1 - _GRAPHED, 0)
        if says("drafts.yearly_test", folded):
            return -12 < ahead <= 0
        if not ahead == 12 == period.months:
            return False
        further = {int(year) - self._roll.earlier.year_name(period) for year in YEAR.findall(folded)}
        if pattern("drafts.before_first_to_come").search(folded, 0, span[0]):
            return 1 not in further
        return max(further, default=0) <= 0 and _is_a_yearly_forecast(folded)


def _is_a_yearly_forecast(folded: str) -> bool:
    """Each filing forecasts its spending or its tax rate. That a deal will close is said only once."""
    return says("drafts.looking_ahead", folded) and says("drafts.yearly", folded) and not says("drafts.once", folded)
