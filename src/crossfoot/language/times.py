"""Find the words that name a time, and read them as periods."""

import re
from functools import lru_cache

from crossfoot.language.periods import Calendar, Period
from crossfoot.language.text import Span, fold
from crossfoot.language.vocabulary import pattern, says, scanner, source, topic

_WORDS = topic("times")
_DIGIT_OF = str.maketrans(_WORDS["numerals"])
_NUMERALS = re.compile(f"[{''.join(_WORDS['numerals'])}十]+")
_NUMBER_WORDS = re.compile(rf"(?<![a-z])(?:{'|'.join(sorted(_WORDS['numbers'], key=len, reverse=True))})(?![a-z])")
_YEAR = re.compile(r"(?<![\d.,])(?:19|20)\d\d(?!\d)")
_MONTHS = _WORDS["months"]
_SHORT_DATES = [pattern(f"times.{form}") for form in ("day_first", "month_first", "short_year_first", "month_and_year")]
_LONGEST_SERIES = 12
# A year of 52 or 53 weeks may end a few days into the next month, and 1 January is the year end before it.
_SPILL_DAYS = 7


def find_times(text: str) -> list[Span]:
    return list(_times(fold(text)))


@lru_cache(maxsize=8192)
def _times(folded: str) -> tuple[Span, ...]:
    return tuple(match.span() for match in scanner("times.time").finditer(folded))


@lru_cache(maxsize=16384)
def without_times(folded: str) -> str:
    return scanner("times.time_in_header").sub(" ", folded)


def _arabic(numerals: re.Match[str]) -> str:
    digits = numerals[0].translate(_DIGIT_OF)
    tens, ten, ones = digits.partition("十")
    return f"{tens or 1}{ones or 0}" if ten else digits


def _year_first(date: re.Match[str]) -> str:
    year = int(date["year"])
    year += 0 if year > 1900 else 1911 if year > 99 else 2000 if year < 70 else 1900
    month = _MONTHS.get(date["month"][:3], date["month"])
    return "-".join(map(str, filter(None, (year, month, date.groupdict().get("day")))))


def _later_year(match: re.Match[str]) -> str:
    first, last = (int(year[-2:]) for year in re.findall(r"\d+", match["years"]))
    return f"fy 20{last:02}" if last == first + 1 else match[0]


def _in_full(shorthand: re.Match[str]) -> str:
    """Return `q3 2025` for `3q25`, `h1 fy 2025` for `fy25-1h`, and `1st 9 months 2025` for `9m25`."""
    part = shorthand["part"]
    count = part.strip("fqhmy") or "1"  # `HY25` is the first half
    words = f"1st {count} months" if "m" in part else f"h{count}" if "h" in part else f"q{count}"
    gap = " " if shorthand[0].startswith(" ") else ""
    return gap + " ".join(filter(None, (words, shorthand["lead"], f"20{shorthand['year']}")))


@lru_cache(maxsize=16384)
def in_digits(text: str) -> str:
    """Folded, with numbers in digits and years in four of them."""
    text = re.sub(r"(?<=[^ -~]) +|(?<! ) +(?=[^ -~])", "", _NUMERALS.sub(_arabic, fold(text)))
    text = _NUMBER_WORDS.sub(lambda word: str(_WORDS["numbers"][word[0]]), text)
    for form in _SHORT_DATES:
        text = form.sub(_year_first, text)
    text = pattern("times.republic_year").sub(lambda year: str(1911 + int(year["year"])), text)
    text = pattern("times.year_across_two").sub(_later_year, text)
    for key in ("times.part_then_year", "times.year_then_part"):
        text = pattern(key).sub(_in_full, text)
    return pattern("times.short_year").sub(lambda year: f"{year['lead']} 20{year['year']}", text)


@lru_cache(maxsize=16384)
def read_time(text: str, calendar: Calendar) -> tuple[Period, ...]:
    """The periods that some words name: one, the members of a series oldest first, or none."""
    if says("times.and_its_year", fold(text)):
        quarters = read_time(pattern("times.and_its_year").sub("", fold(text)), calendar)
        return tuple(
            Period(one.end, months) for one in quarters[:1] for months in (3, calendar.months_into_year(one.end))
        )
    words = in_digits(text)
    years = list(_YEAR.finditer(words))
    if len(years) > 1:
        return _several(words, years, calendar)
    if not years and (series := _named_series(words, calendar)):
        return series
    period = _single(words, int(years[0][0]) if years else None, calendar)
    return (period,) if period else ()


def _named_series(words: str, calendar: Calendar) -> tuple[Period, ...]:
    if recent := pattern("times.recent_years").search(words):
        series = calendar.last_years(min(int(recent["count"]), _LONGEST_SERIES))
        if says("times.and_interim", words) and calendar.current not in series:
            series += (calendar.current,)
    elif says("times.reported", words):
        series = calendar.reported or (calendar.current,)
    else:
        return ()
    return tuple(Period(period.end) for period in series) if says("times.closing", words) else series


def _several(words: str, years: list[re.Match[str]], calendar: Calendar) -> tuple[Period, ...]:
    starts = [0, *(year.start() for year in years[1:])]
    parts = [words[start:end] for start, end in zip(starts, [*starts[1:], len(words)], strict=True)]
    periods = [_single(part, int(year[0]), calendar) for part, year in zip(parts, years, strict=True)]
    series: list[Period] = []
    for before, period in zip(["", *parts], periods, strict=False):
        if period is None:
            return ()
        if series and says("times.range_end", before):
            first = series[-1]
            if first.month != calendar.year_end or first.months == 1 or says("times.first_day", before):
                length = period.end - first.end + (first.months == 1)
                return (Period(period.end, length),) if 0 < length <= 12 else ()
            series += [Period(end, first.months) for end in range(first.end + 12, period.end, 12)]
        series.append(period)
    return tuple(series) if len(series) <= _LONGEST_SERIES else ()


def _single(words: str, year: int | None, calendar: Calendar) -> Period | None:
    month, length = _month(words), _length(words)
    back = 12 if year is None and says("times.last_year", words) else 0
    if month is not None:
        end = Period.ending(year or calendar.current.year, month).end - back
        if year is None and end > calendar.current.end:
            end -= 12
        if length is None and says("times.to_date", words):
            length = calendar.months_into_year(end)
        return Period(end, length or 0)
    if says("times.month_number", words):
        return None  # a month that does not exist
    fiscal_year = _year_named(words, year, calendar).earlier(back)
    if part := _part_of_year(words, length):
        return Period(fiscal_year.end - 12 + part.end, _months_up_to(part, words))
    if says("times.opening", words):
        return Period(fiscal_year.end - 12)
    if length and length < 12:
        return Period(fiscal_year.end - 12 + calendar.months_into_year(calendar.current.end), length)
    if year is None:
        return _relative(words, length, calendar)
    if says("times.same_period", words) or says("times.to_date", words):
        months = calendar.current.months
        return Period(fiscal_year.end - 12 + months, months)
    return Period(fiscal_year.end, 0 if says("times.closing", words) else 12)


def _year_named(words: str, year: int | None, calendar: Calendar) -> Period:
    """Return the fiscal year of that name, or the calendar year where the words say so."""
    if year is None:
        return calendar.fiscal_year(calendar.year_name(calendar.current))
    return Period.ending(year, 12, 12) if says("times.calendar_year", words) else calendar.fiscal_year(year)


def _month(words: str) -> int | None:
    """The month in which the period ends, where one is named. 0 is the December before."""
    for key in ("times.month_day", "times.day_month", "times.numeric_date", "times.month_number"):
        if dates := list(pattern(key).finditer(words)):
            name, day = dates[-1]["month"], dates[-1]["day"]
            month = int(name) if name.isdigit() else int(_MONTHS[name[:3]])
            return month - bool(day and int(day) <= _SPILL_DAYS) if 1 <= month <= 12 else None
    return None


def _length(words: str) -> int | None:
    if months := pattern("times.month_range").search(words):
        return max(0, int(months["last"]) - int(months["first"]) + 1) or None
    if months := pattern("times.named_month_range").search(words):
        return int(_MONTHS[months["last"][:3]] - _MONTHS[months["first"][:3]]) % 12 + 1
    if months := pattern("times.month_count").search(words):
        return int(months["count"])
    if weeks := pattern("times.week_count").search(words):
        return round(int(weeks["count"]) / 13) * 3
    lengths = (("times.a_quarter", 3), ("times.a_half", 6), ("times.a_year", 12), ("times.a_month", 1))
    return next((length for key, length in lengths if says(key, words)), None)


def _part_of_year(words: str, length: int | None) -> Period | None:
    """A quarter or a half, with its end counted from the start of the fiscal year."""
    if first := pattern("times.first_quarters").search(words):
        return Period(3 * int(first["count"]), 3 * int(first["count"]))
    if quarter := pattern("times.quarter").search(words):
        return Period(3 * int(re.findall("[1-4]", quarter[0])[0]), 3)
    if says("times.second_half", words):
        return Period(12, 6)
    if length and (says("times.first_months", words) or says("times.a_half", words)):
        return Period(length, length)
    return None


def _months_up_to(part: Period, words: str) -> int:
    """Return the length of a period that ends with a quarter or a half: `YTD Q3` is nine months, `LTM Q3` twelve."""
    if says("times.to_date", words):
        return part.end
    if says("times.closing", words):
        return 0
    return 12 if says("times.trailing_year", words) else part.months


def _relative(words: str, length: int | None, calendar: Calendar) -> Period | None:
    now = calendar.current
    closing = says("times.closing", words)
    if says("times.last_year", words):
        return (
            Period(calendar.year_end_before(now).end)
            if closing and not says("times.same_period", words)
            else now.earlier(12)
        )
    if says("times.to_date", words):
        return Period(now.end, calendar.months_into_year(now.end))
    if says("times.this_period", words) or length:
        return Period(now.end) if closing else now
    return None


def months_ago(text: str) -> int | None:
    """How far back words such as `six months earlier` or 一年前 go."""
    found = pattern("times.ago").search(in_digits(text))
    return found and int(found["count"] or 1) * _WORDS["months_in"][found["unit"]] // (2 if found["half"] else 1)


def is_bare_year(text: str) -> bool:
    return re.fullmatch(source("times.bare_year"), in_digits(text).strip()) is not None


def with_year(text: str, bare_year: str) -> str:
    """`June 30, 2023` with the year of `2022`."""
    year = _YEAR.search(in_digits(bare_year))
    return _YEAR.sub(year[0], in_digits(text)) if year else text


def has_year(text: str) -> bool:
    return _YEAR.search(in_digits(text)) is not None
