"""Days as they are printed, and the day on which each period closes."""

import re
from calendar import monthrange
from datetime import date

from crossfoot.drafts.outline import Outline
from crossfoot.language.periods import Period
from crossfoot.language.text import fold
from crossfoot.language.vocabulary import source, topic

MONTHS: list[str] = topic("drafts")["months"]["names"]
MONTH = re.compile(source("times.month_name"))
_DAYS = [
    re.compile(rf"(?P<month>{MONTH.pattern}) *(?P<day>\d{{1,2}})(?!\d)(?:,? *(?P<year>\d{{4}}))?"),
    re.compile(rf"(?<!\d)(?P<day>\d{{1,2}}) (?P<month>{MONTH.pattern}),?(?: (?P<year>\d{{4}}))?"),
    re.compile(r"(?P<year>\d{4}) ?年 ?(?P<month>\d{1,2}) ?月 ?(?P<day>\d{1,2}) ?日"),
]
_DAYS_IN_DIGITS = [
    re.compile(r"(?P<month>\d\d?)/(?P<day>\d\d?)/(?P<year>\d{4})"),
    re.compile(r"(?P<day>\d\d?)[/.](?P<month>\d\d?)[/.](?P<year>\d{4})"),
]


def day_in(folded: str) -> re.Match[str] | None:
    return next(filter(None, (form.search(folded) for form in _DAYS)), None)


def month_of(name: str) -> int:
    return int(name) if name.isdigit() else [month[:3].lower() for month in MONTHS].index(name[:3]) + 1


def closing_days(outline: Outline) -> dict[int, date]:
    """The day on which each period ends, where the header of a column gives it."""
    votes: dict[int, list[date]] = {}
    for table in outline.tables:
        periods = {slot[1]: cell.period for slot, cell in table.cells.items() if not table.document}
        for column, period in periods.items():
            if period and (day := _day_near(fold(table.columns[column]), period)):
                votes.setdefault(period.end, []).append(day)
    # The first of a month is an opening balance, unless the same table's other periods end on odd days too.
    days = {end: max(dates, key=dates.count) for end, dates in votes.items()}
    odd = any(map(is_odd, days.values()))
    return {end: day for end, day in days.items() if day.day > 1 or odd}


def _day_near(header: str, period: Period) -> date | None:
    """The day in a header, if that is about the period's end. That settles the order of `9/3/2022` too."""
    for day in filter(None, (form.search(header) for form in (*_DAYS, *_DAYS_IN_DIGITS))):
        year, month, number = int(day["year"] or 0), month_of(day["month"]), int(day["day"])
        if abs(year * 12 + month - 1 - period.end) <= 1 <= month <= 12 and 1 <= number <= monthrange(year, month)[1]:
            return date(year, month, number)
    return None


def is_odd(day: date) -> bool:
    return 1 < day.day < monthrange(day.year, day.month)[1]


def with_day(words: str, day: re.Match[str], closing: date) -> str:
    name = MONTHS[closing.month - 1]
    month = str(closing.month) if day["month"].isdigit() else name
    if month_of(day["month"]) == closing.month:
        month = words[slice(*day.span("month"))]
    parts = {"year": str(closing.year), "month": month, "day": str(closing.day)}
    for part in sorted((part for part in parts if day[part]), key=day.start, reverse=True):
        words = (
            words[: day.start(part)] + cased_like(words[slice(*day.span(part))], parts[part]) + words[day.end(part) :]
        )
    return words


def cased_like(model: str, word: str) -> str:
    return word.upper() if model.isupper() else word.capitalize() if model[:1].isupper() else word
