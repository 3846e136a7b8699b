"""Write a date for a new period, in the manner of the old."""

import re
from calendar import monthrange
from collections.abc import Callable, Iterator
from datetime import date

from crossfoot.drafts.locating import PeriodMap
from crossfoot.drafts.rolling import Roll
from crossfoot.drafts.words import YEAR
from crossfoot.language.periods import Period
from crossfoot.language.text import Span, fold, is_chinese
from crossfoot.language.times import read_time
from crossfoot.language.vocabulary import pattern, source
from crossfoot.refresh.dates import ORDINALS, QUARTER, Dated
from crossfoot.refresh.days import MONTH, cased_like, closing_days, day_in, is_odd, with_day

COUNTS = {3: "three", 6: "six", 9: "nine", 12: "twelve"}

_LENGTH = re.compile(r"(?:three|six|nine|twelve)(?=[ -]month)|(?<=first )half|(?:(?:fiscal )?years?|quarter)(?= end)")
_PART_ENDED = re.compile(r"(?:(?:three|six|nine|\d\d)[ -](?:months|weeks)|quarters?)(?= end)")
_PART_OF_YEAR = re.compile(
    rf"(?:first (?:(?:three|six|nine) months|half)|(?:{'|'.join(ORDINALS)}) quarter) of |^q[1-4] (?=\d{{4}})"
)
_LISTED_DATE = re.compile(rf"{source('times.list_joiner')}(?:(?:{MONTH.pattern}) \d\d?, )?\d{{4}}")
_NAMED_YEAR = re.compile(r"(?:fiscal (?:year )?)?\d{4}")


class Redater:
    def __init__(self, roll: Roll) -> None:
        self._roll = roll
        self._old_days, self._new_days = closing_days(roll.locator.earlier), closing_days(roll.locator.later)

    def next_year(self, words: str) -> str | None:
        """The same time a year on. Where years have 52 or 53 weeks, only a table can give a day."""
        day, periods = day_in(fold(words)), read_time(words, self._roll.earlier)
        if day and day["year"] and any(map(is_odd, self._old_days.values())):
            closing = self._new_days.get(periods[0].end + 12)
            return with_day(words, day, closing) if closing else None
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
                day = day_in(fold(words))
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
        calendar, day = self._roll.later, day_in(fold(words))
        years = calendar.year_name(new) - calendar.year_name(old)
        shifted = YEAR.sub(lambda year: str(int(year[0]) + years), words)
        if day and (closing := self._closing_day(day, old, new)):
            yield _with_length(with_day(words, day, closing), old, new)
        elif not day and (old.month, old.months) == (new.month, new.months):
            yield shifted
        elif not day and is_chinese(words):
            yield _in_chinese(words, new)
        elif not day and new.months == 12:
            yield _with_length(shifted, old, new)
        elif not day:
            quarter = calendar.months_into_year(new.end) // 3
            named = _replaced(shifted, QUARTER, lambda was: str(quarter) if was.isdigit() else ORDINALS[quarter - 1])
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
