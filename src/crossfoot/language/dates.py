"""Dates to the day, and lengths of term, as they are printed: whether or not they exist."""

import re
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from crossfoot.language.vocabulary import pattern, source, topic

_MONTHS = topic("times")["months"]
_FORMS = [
    re.compile(source(f"dates.{form}").replace("MONTH", f"(?P<month>{source('times.month_name')})"))
    for form in ("year_month_day", "numeric", "month_day_year", "day_month_year")
]
_DAYS_IN = {"years": Decimal("365.25"), "months": Decimal("30.44"), "days": Decimal(1)}


class PrintedDate(NamedTuple):
    start: int
    end: int
    year: int
    month: int
    day: int | None

    @property
    def value(self) -> date | None:
        """None where there is no such day. A month alone is its first day."""
        try:
            return date(self.year, self.month, 1 if self.day is None else self.day)
        except ValueError:
            return None


def find_dates(folded: str) -> list[PrintedDate]:
    if not re.search(r"\d{4}", folded):
        return []
    found: list[PrintedDate] = []
    for match in sorted((match for form in _FORMS for match in form.finditer(folded)), key=re.Match.start):
        if not found or found[-1].end <= match.start():
            month = int(match["month"] if match["month"].isdigit() else _MONTHS[match["month"][:3]])
            day = int(match["day"]) if match["day"] else None
            found.append(PrintedDate(*match.span(), int(match["year"]), month, day))
    return found


def read_term(folded: str, header: str = "") -> list[int]:
    """The days that a term may run for: `3+2年` ends after three years or five. The unit may stand in the header."""
    match = pattern("dates.term").fullmatch(folded.replace(" ", ""))
    units = [
        days for words in (folded, header) for unit, days in _DAYS_IN.items() if pattern(f"dates.{unit}").search(words)
    ]
    if not match or not units:
        return []
    stages = [Decimal(stage) for stage in re.findall(r"\d+(?:\.\d+)?", folded)]
    return [round(sum(stages[:count]) * units[0]) for count in range(1, len(stages) + 1)]
