"""Date the rows, columns and cells that do not name their whole period, from those beside them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import TypeVar

from crossfoot.language.indicators import bare_label
from crossfoot.language.periods import Calendar, Period
from crossfoot.language.text import fold
from crossfoot.language.times import has_year, read_time, without_times
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.model import Column, Role, Row

_T = TypeVar("_T", Row, Column)


def date_columns(columns: Sequence[Column]) -> tuple[Column, ...]:
    """Return the columns with those between two balances dated as the movements from one to the other."""
    balances = [at for at, column in enumerate(columns) if column.role is Role.LEVEL and _is_date(column.period)]
    return _with_movements(columns, [at for at in balances if is_balance(fold(columns[at].label))])


def date_rows(rows: Sequence[Row], calendar: Calendar) -> tuple[Row, ...]:
    """Return the rows of a table whose columns name no period, dated as a roll-forward that runs down them."""
    dated = [row if row.period else replace(row, period=_relative(row.label, calendar)) for row in rows]
    balances = [at for at, row in enumerate(dated) if _is_date(row.period) and is_balance(fold(row.label))]
    return _with_movements(dated, balances)


def implied_period(columns: Sequence[Column], calendar: Calendar) -> Period | None:
    """Return the period of the only columns that name one, or the current one beside `last year`."""
    named = {column.period for column in columns if column.period}
    if not named:
        return calendar.current if any(says("times.last_year", fold(column.label)) for column in columns) else None
    opening = any(says("tables.opening", fold(column.label)) for column in columns)
    if opening or len({period.end for period in named}) > 1 or max(named).end > calendar.current.end:
        return None
    return min(named)


def periods_across(
    row: Row, columns: Sequence[Column], of_table: Period | None, calendar: Calendar
) -> list[Period | None]:
    """Return the period of a row's cell in each column."""
    part = next(filter(_is_part_of_a_time, (row.label, *reversed(row.parents))), "")
    own = row.period if has_year(row.label) else None
    opens = own is None and says("tables.opening", fold(row.label))
    periods = []
    for column in columns:
        joined = _joined(part, row, column, calendar)
        period = joined or _crossed(row, column) or of_table
        is_opening = opens or (column.period is None and says("tables.opening", fold(column.label)))
        if period and is_opening and not _is_date(joined):
            period = _opening(period, row, column, calendar)
        periods.append(period)
    return periods


def _joined(part: str, row: Row, column: Column, calendar: Calendar) -> Period | None:
    """Return the period whose year stands on one side and its length on the other: `Second quarter` under `2023`."""
    if column.period and part and has_year(column.label) and column.role is Role.LEVEL:
        words = f"{part} {column.label}"
    elif column.period and row.period and row.period.months == 12 and column.label.isascii():
        words = "" if has_year(column.label) else f"{column.label} {calendar.year_name(row.period)}"
    else:
        return None
    periods = read_time(words, calendar)
    return periods[0] if len(periods) == 1 else None


def _crossed(row: Row, column: Column) -> Period | None:
    """Return the column's period, unless the row is a balance on a date within it."""
    if column.period and row.period and _is_date(row.period):
        return row.period if 0 <= column.period.end - row.period.end <= column.period.months else column.period
    return column.period or row.period


def _opening(period: Period, row: Row, column: Column, calendar: Calendar) -> Period:
    """Return the day before a period began: `Balance at beginning of year` under `2023` is of the end of 2022."""
    if not period.months and column.period is None and row.period is not None:
        return period  # the row was dated as an opening balance already
    return Period(period.end - (period.months or calendar.months_into_year(period.end)))


@lru_cache(maxsize=8192)
def is_only_a_time(label: str) -> bool:
    """Tell whether a label says nothing but a time, as `For the three months ended:` does."""
    bare = bare_label(label)
    rest = without_times(bare)
    return rest != bare and not any(map(str.isalnum, pattern("tables.not_a_name").sub("", rest)))


@lru_cache(maxsize=8192)
def _is_part_of_a_time(label: str) -> bool:
    """Tell whether a label gives a length, a quarter or a day, and leaves the year to the column."""
    words = pattern("tables.called_a_balance").sub("", fold(label))
    return says("tables.part_of_a_year", words) and not has_year(words) and is_only_a_time(words)


def is_balance(folded: str) -> bool:
    """Tell whether a dated label or header is that of a balance, which movements lead to or from."""
    return any(says(f"tables.{kind}", folded) for kind in ("balance", "opening", "closing"))


def _is_date(period: Period | None) -> bool:
    return period is not None and not period.months


def _relative(label: str, calendar: Calendar) -> Period | None:
    folded = fold(label)
    if says("tables.opening", folded):
        return Period(calendar.current.end - calendar.current.months)
    if says("tables.closing", folded):
        return Period(calendar.current.end)
    return calendar.current if says("tables.this_period", folded) else None


def _with_movements(items: Sequence[_T], balances: list[int]) -> tuple[_T, ...]:
    dated = list(items)
    for first, last in pairwise(balances):
        opening, closing = dated[first].period, dated[last].period
        if opening and closing and 0 < closing.end - opening.end <= 12:
            span = Period(closing.end, closing.end - opening.end)
            dated[first + 1 : last] = [
                item if item.period else replace(item, period=span) for item in dated[first + 1 : last]
            ]
    return tuple(dated)
