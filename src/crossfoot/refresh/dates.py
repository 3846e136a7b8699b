"""Which dates of a sentence are the periods reported on, and how each is written for the new period."""

import re
from calendar import monthrange
from collections.abc import Callable, Iterator
from datetime import date
from typing import NamedTuple

from crossfoot.drafts.locating import PeriodMap
from crossfoot.drafts.outline import Outline
from crossfoot.drafts.rolling import Roll
from crossfoot.drafts.words import YEAR
from crossfoot.language.periods import Period
from crossfoot.language.text import Span, fold, is_chinese
from crossfoot.language.times import find_times, has_year, is_bare_year, read_time
from crossfoot.language.vocabulary import pattern, source, topic

MONTHS: list[str] = topic("drafts")["months"]["names"]
COUNTS = {3: "three", 6: "six", 9: "nine", 12: "twelve"}
_ORDINALS = ("first", "second", "third", "fourth")
_LOOK_BACK = 40  # characters
_OLDEST = 48  # months before the latest period
TO_SIGNING = 6  # months after it

_MONTH = re.compile(source("times.month_name"))
_DAYS = [
    re.compile(rf"(?P<month>{_MONTH.pattern}) *(?P<day>\d{{1,2}})(?!\d)(?:,? *(?P<year>\d{{4}}))?"),
    re.compile(rf"(?<!\d)(?P<day>\d{{1,2}}) (?P<month>{_MONTH.pattern}),?(?: (?P<year>\d{{4}}))?"),
    re.compile(r"(?P<year>\d{4}) ?年 ?(?P<month>\d{1,2}) ?月 ?(?P<day>\d{1,2}) ?日"),
]
_DAYS_IN_DIGITS = [
    re.compile(r"(?P<month>\d\d?)/(?P<day>\d\d?)/(?P<year>\d{4})"),
    re.compile(r"(?P<day>\d\d?)[/.](?P<month>\d\d?)[/.](?P<year>\d{4})"),
]
_QUARTER = re.compile(rf"(?:{'|'.join(_ORDINALS)})(?=[ -](?:fiscal )?quarter)|(?<=q)[1-4](?!\d)")
_LENGTH = re.compile(r"(?:three|six|nine|twelve)(?=[ -]month)|(?<=first )half|(?:(?:fiscal )?years?|quarter)(?= end)")
_PART_ENDED = re.compile(r"(?:(?:three|six|nine|\d\d)[ -](?:months|weeks)|quarters?)(?= end)")
_PART_OF_YEAR = re.compile(
    rf"(?:first (?:(?:three|six|nine) months|half)|(?:{'|'.join(_ORDINALS)}) quarter) of |^q[1-4] (?=\d{{4}})"
)
_LISTED_DATE = re.compile(rf"{source('times.list_joiner')}(?:(?:{_MONTH.pattern}) \d\d?, )?\d{{4}}")
_NAMED_YEAR = re.compile(r"(?:fiscal (?:year )?)?\d{4}")


class Dated(NamedTuple):
    span: Span
    periods: tuple[Period, ...]
    by_year: bool = False  # only its year moves, as in the second of `June 30, 2023 and 2022`, or an opening day
    follows: "Dated | None" = None  # the date whose day and length a bare year takes


class Dates:
    def __init__(self, roll: Roll) -> None:
        self._roll = roll
        self._old_days, self._new_days = _closing_days(roll.locator.earlier), _closing_days(roll.locator.later)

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
        is_closing = dated.periods == (Period(self._roll.earlier.current.end),) and _day_in(folded[slice(*dated.span)])
        return bool(is_closing and pattern("drafts.through").search(folded, 0, dated.span[0]))

    def _opening(self, folded: str, span: Span | None, closing: Dated) -> list[Dated]:
        """The first day of a reported period, where the words give it as a range: `2023年1月1日至2023年12月31日`."""
        if not span or not pattern("drafts.until").fullmatch(folded, span[1], closing.span[0]):
            return []
        words, calendar = folded[slice(*span)], self._roll.earlier
        day, periods = _day_in(words), read_time(words, calendar)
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
            return period.end == current.end and bool(_QUARTER.search(words) or words.startswith("first "))
        # An interim filing's own year moves on with it, unless that year is now the one reported on.
        ahead = 11 if whole_year and self._roll.later.current.months < 12 else 0
        if period.months == 1 or not -_OLDEST <= period.end - current.end <= ahead:
            return False
        if day := _day_in(words):
            month, number = _month_of(day["month"]), int(day["day"])
            known = self._old_days.get(period.end)
            closing = (known.month, known.day) if known else (period.month, monthrange(period.year, period.month)[1])
            if (month, number) != closing:
                return False
        elif _MONTH.search(words):
            return is_measured and period.month == current.month == self._roll.later.current.month
        by_years = self._roll.later.current.month == current.month
        is_quarter = period.months == 3 and by_years
        is_interim = self._roll.is_interim(period.end) and (by_years or self._roll.interim_went)
        return is_quarter or is_interim or period.month in (calendar.year_end, current.month)

    def is_just_after(self, words: str) -> bool:
        """Whether some words name a day in the months after the earlier draft's period, when it was being finished."""
        day, latest = _day_in(fold(words)), self._roll.earlier.current.end
        if not day or not day["year"]:
            return False
        end = Period.ending(int(day["year"]), _month_of(day["month"])).end
        return 0 < end - latest <= TO_SIGNING and end < self._roll.later.current.end

    def next_year(self, words: str) -> str | None:
        """The same time a year on. Where years have 52 or 53 weeks, only a table can give a day."""
        day, periods = _day_in(fold(words)), read_time(words, self._roll.earlier)
        if day and day["year"] and any(map(_is_odd, self._old_days.values())):
            closing = self._new_days.get(periods[0].end + 12)
            return _with_day(words, day, closing) if closing else None
        return YEAR.sub(lambda year: str(int(year[0]) + 1), words).replace("February 29", "February 28")

    def moved(self, text: str, dated: Dated, periods: PeriodMap) -> str | None:
        """`December 31, 2024 and 2023` becomes `June 30, 2025 and December 31, 2024`: the second needs its own day."""
        own, first = tuple(map(periods, dated.periods)), dated.follows
        # An interim report goes back one year, where the annual report went back two.
        if self._roll.changes_kind and any(period.end < self._roll.later.current.end - 12 for period in own):
            return None
        # `As of the year ended…` is a day, and the day that it is compared with would not be a year before.
        if self._roll.changes_kind and own[0].months and fold(text).endswith("as of the ", 0, dated.span[0]):
            return None
        if first:
            words, before = (self.redated(text, first, each) for each in (own, tuple(map(periods, first.periods))))
            if words and before and YEAR.sub("", words) != YEAR.sub("", before):
                day = _day_in(fold(words))
                return words[day.start() :] if day else words
            if words:  # a fiscal year may keep its name although its period now ends in the next year
                return str(YEAR.findall(words)[-1])
        words = self.redated(text, dated, own)
        opens_a_list = dated.periods[0].months < 12 and _LISTED_DATE.match(fold(text), dated.span[1])
        return re.sub(r"(?<=[Yy]ear)(?= [Ee]nd)", "s", words) if words and opens_a_list else words

    def redated(self, text: str, dated: Dated, periods: tuple[Period, ...]) -> str | None:
        """The words of a date for other periods, in the same manner. None where that manner will not do for them."""
        words = text[slice(*dated.span)]
        if periods == dated.periods:
            return words
        if dated.by_year:
            return YEAR.sub(lambda year: str(int(year[0]) + periods[0].year - dated.periods[0].year), words)
        if not is_chinese(words) and self._is_a_year_cut_short(words, dated.periods[0], periods[0]):
            is_a_time = pattern("drafts.before_a_time").search(fold(text), 0, dated.span[0])
            year = YEAR.sub(str(self._roll.later.year_name(periods[0])), words)
            return f"the first {COUNTS[periods[0].months]} months of {year}" if is_a_time else None
        for attempt in self._attempts(words, dated.periods[0], periods[0]):
            read = read_time(attempt, self._roll.later)
            if len(read) == len(periods) and all(map(Period.matches, read, periods)):
                return attempt
        return None

    def _is_a_year_cut_short(self, words: str, old: Period, new: Period) -> bool:
        """Whether a year that is named by its number alone is now part of a year."""
        return old.months == 12 > new.months and new.months in COUNTS and bool(_NAMED_YEAR.fullmatch(fold(words)))

    def _attempts(self, words: str, old: Period, new: Period) -> Iterator[str]:
        calendar, day = self._roll.later, _day_in(fold(words))
        years = calendar.year_name(new) - calendar.year_name(old)
        shifted = YEAR.sub(lambda year: str(int(year[0]) + years), words)
        if day and (closing := self._closing_day(day, old, new)):
            yield _with_length(_with_day(words, day, closing), old, new)
        elif not day and (old.month, old.months) == (new.month, new.months):
            yield shifted
        elif not day and is_chinese(words):
            yield _in_chinese(words, new)
        elif not day and new.months == 12:
            yield _with_length(shifted, old, new)
        elif not day:
            quarter = calendar.months_into_year(new.end) // 3
            named = _replaced(shifted, _QUARTER, lambda was: str(quarter) if was.isdigit() else _ORDINALS[quarter - 1])
            yield _with_length(named, old, new)

    def _closing_day(self, day: re.Match[str], old: Period, new: Period) -> date | None:
        """A year of 52 or 53 weeks ends on another day each time, which only the tables' headers can tell."""
        if int(day["day"]) == monthrange(old.year, old.month)[1] and new.end not in self._new_days:
            return date(new.year, new.month, monthrange(new.year, new.month)[1])
        return self._new_days.get(new.end) or self._old_days.get(new.end)


def with_its_article(text: str, span: Span, becomes: str) -> Span:
    """What a new date takes the place of. `the first half of 2024` loses its `the` when it becomes `2024`."""
    folded = fold(text)
    is_bare = _PART_OF_YEAR.match(folded[slice(*span)]) and not _PART_OF_YEAR.match(fold(becomes))
    article = re.search(r"\bthe (?:fiscal )?$", folded[: span[0]]) if is_bare else None
    return (article.start(), span[1]) if article else span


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
    return bool(is_listed) and bool(_day_in(earlier)) and earlier == folded[slice(*second)]


def _day_in(folded: str) -> re.Match[str] | None:
    return next(filter(None, (form.search(folded) for form in _DAYS)), None)


def _month_of(name: str) -> int:
    return int(name) if name.isdigit() else [month[:3].lower() for month in MONTHS].index(name[:3]) + 1


def _closing_days(outline: Outline) -> dict[int, date]:
    """The day on which each period ends, where the header of a column gives it."""
    votes: dict[int, list[date]] = {}
    for table in outline.tables:
        periods = {slot[1]: cell.period for slot, cell in table.cells.items() if not table.document}
        for column, period in periods.items():
            if period and (day := _day_near(fold(table.columns[column]), period)):
                votes.setdefault(period.end, []).append(day)
    # The first of a month is an opening balance, unless the same table's other periods end on odd days too.
    days = {end: max(dates, key=dates.count) for end, dates in votes.items()}
    odd = any(map(_is_odd, days.values()))
    return {end: day for end, day in days.items() if day.day > 1 or odd}


def _day_near(header: str, period: Period) -> date | None:
    """The day in a header, if that is about the period's end. That settles the order of `9/3/2022` too."""
    for day in filter(None, (form.search(header) for form in (*_DAYS, *_DAYS_IN_DIGITS))):
        year, month, number = int(day["year"] or 0), _month_of(day["month"]), int(day["day"])
        if abs(year * 12 + month - 1 - period.end) <= 1 <= month <= 12 and 1 <= number <= monthrange(year, month)[1]:
            return date(year, month, number)
    return None


def _is_odd(day: date) -> bool:
    return 1 < day.day < monthrange(day.year, day.month)[1]


def _with_day(words: str, day: re.Match[str], closing: date) -> str:
    name = MONTHS[closing.month - 1]
    month = str(closing.month) if day["month"].isdigit() else name
    if _month_of(day["month"]) == closing.month:
        month = words[slice(*day.span("month"))]
    parts = {"year": str(closing.year), "month": month, "day": str(closing.day)}
    for part in sorted((part for part in parts if day[part]), key=day.start, reverse=True):
        words = (
            words[: day.start(part)] + cased_like(words[slice(*day.span(part))], parts[part]) + words[day.end(part) :]
        )
    return words


def _with_length(words: str, old: Period, new: Period) -> str:
    if old.months == new.months or new.months not in COUNTS:
        return words
    if new.months == 12 and _PART_ENDED.search(fold(words)):
        return _replaced(words, _PART_ENDED, lambda _: "year")
    words = _replaced(words, _PART_OF_YEAR, lambda _: "") if new.months == 12 else words
    return _replaced(words, _LENGTH, lambda was: COUNTS[new.months] + " months" * (was not in COUNTS.values()))


def _replaced(words: str, found: re.Pattern[str], by: Callable[[str], str]) -> str:
    match = found.search(fold(words))
    if not match:
        return words
    return words[: match.start()] + cased_like(words[slice(*match.span())], by(match[0])) + words[match.end() :]


def cased_like(model: str, word: str) -> str:
    return word.upper() if model.isupper() else word.capitalize() if model[:1].isupper() else word


def _in_chinese(model: str, period: Period) -> str:
    """`2024年6月末`, `2024年1-6月`, `2024年末` or `2024年度`, with the model's spaces round its digits."""
    if period.month == 12:
        words = f"{period.year}年{'度' if period.months else '末'}"
    elif model.endswith("年年度") and period.month == period.months == 6:  # the name of a report
        words = f"{period.year}年半年度"
    else:
        months = f"{period.month - period.months + 1}-" if period.months else ""
        words = f"{period.year}年{months}{period.month}月{'' if period.months else '末'}"
    return re.sub(r"(?<=\d)(?=[年月])|(?<=年)(?=\d)", " ", words) if " 年" in model else words
