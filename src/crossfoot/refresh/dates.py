"""Which dates of a sentence are the periods reported on, and not history or the future."""

import re
from calendar import monthrange
from typing import NamedTuple

from crossfoot.drafts.rolling import Roll
from crossfoot.drafts.words import YEAR
from crossfoot.language.periods import Period
from crossfoot.language.text import Span, fold
from crossfoot.language.times import find_times, has_year, is_bare_year, read_time
from crossfoot.language.vocabulary import pattern
from crossfoot.refresh.days import MONTH, closing_days, day_in, month_of

ORDINALS = ("first", "second", "third", "fourth")
QUARTER = re.compile(rf"(?:{'|'.join(ORDINALS)})(?=[ -](?:fiscal )?quarter)|(?<=q)[1-4](?!\d)")

_LOOK_BACK = 40  # characters
_OLDEST = 48  # months before the latest period
TO_SIGNING = 6  # months after it


class Dated(NamedTuple):
    span: Span
    periods: tuple[Period, ...]
    by_year: bool = False  # only its year moves, as in the second of `June 30, 2023 and 2022`, or an opening day
    follows: "Dated | None" = None  # the date whose day and length a bare year takes


class Dates:
    def __init__(self, roll: Roll) -> None:
        self._roll = roll
        self._old_days = closing_days(roll.locator.earlier)

    def reported(self, text: str) -> list[Dated]:
        """The dates that name a period of the earlier draft's tables, and not those of history or of the future."""
        folded, found = fold(text), list[Dated]()
        times, fixed = find_times(text), False
        for before, (start, end) in zip([None, *times], times, strict=False):
            dated = self._continuing(found[-1], folded, (start, end)) if found else None
            words = folded[start:end]
            dated = dated or Dated((start, end), read_time(words, self._roll.earlier))
            fixed = _is_fixed(folded, (start, end), before if fixed else None) and not self._is_to_date(folded, dated)
            is_measured = bool(
                pattern("drafts.before_measured_month").search(folded, max(0, start - _LOOK_BACK), start)
            )
            if dated.periods and not fixed and all(self._is_reported(words, one, is_measured) for one in dated.periods):
                found += [*self._opening(folded, before, dated), dated]
            elif found and not fixed and _is_a_year_before(folded, found[-1].span, (start, end)):
                # Years of 52 or 53 weeks that closed on the month's last day only once: these are the calendar's days.
                last = found.pop()._replace(by_year=True)
                found += [last, Dated((start, end), (last.periods[-1].earlier(12),), by_year=True)]
        return found if any(has_year(text[slice(*dated.span)]) for dated in found) else []

    def relative(self, text: str) -> list[Dated]:
        """The words that name several periods with no year, such as `最近三年及一期`. They stay as they are."""
        found = (Dated(span, read_time(text[slice(*span)], self._roll.earlier)) for span in find_times(text))
        return [dated for dated in found if len(dated.periods) > 1 and not has_year(text[slice(*dated.span)])]

    def _is_to_date(self, folded: str, dated: Dated) -> bool:
        """`through June 30, 2023` is a limit, unless that is the filing's own closing day."""
        is_closing = dated.periods == (Period(self._roll.earlier.current.end),) and day_in(folded[slice(*dated.span)])
        return bool(is_closing and pattern("drafts.through").search(folded, 0, dated.span[0]))

    def _opening(self, folded: str, span: Span | None, closing: Dated) -> list[Dated]:
        """The first day of a reported period, where the words give it as a range: `2023年1月1日至2023年12月31日`."""
        if not span or not pattern("drafts.until").fullmatch(folded, span[1], closing.span[0]):
            return []
        words, calendar = folded[slice(*span)], self._roll.earlier
        day, periods = day_in(words), read_time(words, calendar)
        is_first = (
            day and int(day["day"]) == 1 and periods == (Period(calendar.year_end_before(closing.periods[0]).end),)
        )
        return [Dated(span, periods, by_year=True)] if is_first else []

    def _continuing(self, before: Dated, folded: str, span: Span) -> Dated | None:
        words, last = folded[slice(*span)], YEAR.findall(folded[slice(*before.span)])
        listed = pattern("times.list_joiner").fullmatch(folded, before.span[1], span[0])
        if not listed or not last:
            return None
        if not (words.isdigit() and is_bare_year(words)):
            # In `six months ended June 30, 2024 and June 30, 2023`, the second day closes six months too.
            period = before.periods[-1].earlier(12)
            is_a_day = period.months and read_time(words, self._roll.earlier) == (Period(period.end),)
            return Dated(span, (period,)) if is_a_day else None
        period = before.periods[-1].earlier(12 * (int(last[-1]) - int(words)))
        return Dated(span, (period,), by_year=True, follows=before.follows or before)

    def _is_reported(self, words: str, period: Period, is_measured: bool) -> bool:
        """The closing month is that of an event, unless something `is_measured` over it or at it."""
        calendar = self._roll.earlier
        current, whole_year = calendar.current, period.months == 12 and period.month == calendar.year_end
        if not has_year(words):
            return period.end == current.end and bool(QUARTER.search(words) or words.startswith("first "))
        # An interim filing's own year moves on with it, unless that year is now the one reported on.
        ahead = 11 if whole_year and self._roll.later.current.months < 12 else 0
        if period.months == 1 or not -_OLDEST <= period.end - current.end <= ahead:
            return False
        if day := day_in(words):
            month, number = month_of(day["month"]), int(day["day"])
            known = self._old_days.get(period.end)
            closing = (known.month, known.day) if known else (period.month, monthrange(period.year, period.month)[1])
            if (month, number) != closing:
                return False
        elif MONTH.search(words):
            return is_measured and period.month == current.month == self._roll.later.current.month
        by_years = self._roll.later.current.month == current.month
        is_quarter = period.months == 3 and by_years
        is_interim = self._roll.is_interim(period.end) and (by_years or self._roll.interim_went)
        return is_quarter or is_interim or period.month in (calendar.year_end, current.month)

    def is_just_after(self, words: str) -> bool:
        """Whether some words name a day in the months after the earlier draft's period, when it was being finished."""
        day, latest = day_in(fold(words)), self._roll.earlier.current.end
        if not day or not day["year"]:
            return False
        end = Period.ending(int(day["year"]), month_of(day["month"])).end
        return 0 < end - latest <= TO_SIGNING and end < self._roll.later.current.end


def _is_fixed(folded: str, span: Span, fixed_before: Span | None) -> bool:
    """Whether a date is a name, a limit or a starting point, as both are in `from 2022 for cars and 2023 for vans`."""
    start, end = span
    return bool(
        pattern("drafts.before_fixed_date").search(folded, max(0, start - _LOOK_BACK), start)
        or pattern("drafts.after_fixed_date").match(folded, end)
        or (fixed_before and pattern("drafts.also_fixed").fullmatch(folded, fixed_before[1], start))
    )


def _is_a_year_before(folded: str, first: Span, second: Span) -> bool:
    """Whether a list goes on with the same day of the year before."""
    earlier = YEAR.sub(lambda year: str(int(year[0]) - 1), folded[slice(*first)])
    is_listed = pattern("times.list_joiner").fullmatch(folded, first[1], second[0])
    return bool(is_listed) and bool(day_in(earlier)) and earlier == folded[slice(*second)]
