"""Periods, and the calendar by which a filing names them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from crossfoot.records.checks import Message

_MONTH_NAMES = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


class Period(NamedTuple):
    """`end` counts months from year 0. `months` is the length, or 0 for a date."""

    end: int
    months: int = 0

    @classmethod
    def ending(cls, year: int, month: int, months: int = 0) -> "Period":
        return cls(year * 12 + month - 1, months)

    @property
    def year(self) -> int:
        return self.end // 12

    @property
    def month(self) -> int:
        return self.end % 12 + 1

    def earlier(self, months: int) -> "Period":
        return Period(self.end - months, self.months)

    def matches(self, other: "Period") -> bool:
        """A date matches any period that ends on it, since filings write 2023年 for its last day and the reverse."""
        return self.end == other.end and (self.months == other.months or not self.months or not other.months)

    @property
    def message(self) -> Message:
        return _message(self)

    def __str__(self) -> str:
        if self.months == 12 and self.month == 12:
            return str(self.year)
        first = Period(self.end - self.months + 1)
        return f"{first}..{Period(self.end)}" if self.months > 1 else f"{self.year}-{self.month:02}"


@lru_cache(maxsize=1024)
def _message(period: Period) -> Message:
    year, month, months = period.year, period.month, period.months
    if year <= 0:
        return Message("periods.unnamed_earlier" if year else "periods.unnamed")
    if month == 12 and months in (0, 12):
        key = "year" if months else "year_end"
    else:
        key = {0: "month_end", 1: "month"}.get(months, "within_year" if months <= month else "across_years")
    numbers = {"year": year, "month": month, "months": months, "first": month - months + 1}
    name = _MONTH_NAMES[month - 1]
    return Message(f"periods.{key}", {"name": name} | {blank: str(number) for blank, number in numbers.items()})


_UNNAMED_YEAR = Period(11, 12)


@dataclass(frozen=True, slots=True)
class Calendar:
    """A filing that names no date still has a `current` period, in year 0, so that 本期 and 上期 differ."""

    current: Period = _UNNAMED_YEAR  # the latest period reported, from the start of its fiscal year
    reported: tuple[Period, ...] = ()  # what 报告期 covers, oldest first
    year_end: int = 12  # the month in which the fiscal year ends
    name_lag: int = 0  # 1 where fiscal 2022 ends early in 2023
    quarterly: bool = False  # with no time given, the prose speaks of the quarter

    def fiscal_year(self, name: int) -> Period:
        return Period.ending(name + self.name_lag, self.year_end, 12)

    def months_into_year(self, end: int) -> int:
        return (end - self.year_end) % 12 + 1

    def rival_interims(self, periods: Iterable[Period]) -> list[Period]:
        """Where there are several. A chapter that brings a filing up to a later quarter says 一期 of that quarter."""
        year_end = self.last_years(1)[0].end
        interims = [period for period in dict.fromkeys(periods) if 0 < period.end - year_end == period.months < 12]
        return interims if len(interims) > 1 else []

    def year_name(self, period: Period) -> int:
        return self.year_end_before(period).year + 1 - self.name_lag

    def year_end_before(self, period: Period) -> Period:
        return Period(period.end - self.months_into_year(period.end), 12 if period.months else 0)

    def last_years(self, count: int) -> tuple[Period, ...]:
        last = self.current if self.current.months == 12 else self.year_end_before(self.current)
        return tuple(Period(last.end - 12 * back, 12) for back in reversed(range(count)))
