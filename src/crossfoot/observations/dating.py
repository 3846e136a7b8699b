"""Date the rows and columns that name no period, from those beside them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TypeVar

from crossfoot.language.periods import Calendar, Period
from crossfoot.language.text import fold
from crossfoot.language.vocabulary import says
from crossfoot.observations.model import Column, Role, Row

_T = TypeVar("_T", Row, Column)


def date_columns(columns: Sequence[Column]) -> tuple[Column, ...]:
    """Columns between two balances are the movements from one to the other."""
    balances = [at for at, column in enumerate(columns) if column.role is Role.LEVEL and _is_date(column.period)]
    labels = [fold(columns[at].label) for at in balances]
    return _with_movements(columns, [at for at, label in zip(balances, labels, strict=True) if _is_balance(label)])


def date_rows(rows: Sequence[Row], calendar: Calendar) -> tuple[Row, ...]:
    """For a table whose columns name no period: a roll-forward runs down its rows."""
    dated = [row if row.period else replace(row, period=_relative(row.label, calendar)) for row in rows]
    balances = [
        at for at, row in enumerate(dated) if row.has_figures and _is_date(row.period) and _is_balance(fold(row.label))
    ]
    return _with_movements(dated, balances)


def implied_period(columns: Sequence[Column], calendar: Calendar) -> Period | None:
    """That of the only columns that name one, or the current one where a column compares with last year."""
    named = {column.period for column in columns if column.period}
    if not named:
        return calendar.current if any(says("times.last_year", fold(column.label)) for column in columns) else None
    opening = any(says("tables.opening", fold(column.label)) for column in columns)
    if opening or len({period.end for period in named}) > 1 or max(named).end > calendar.current.end:
        return None
    return min(named)


def period_of_cell(row: Row, column: Column, of_table: Period | None, calendar: Calendar) -> Period | None:
    """`Balance at beginning of year` under `2023` is a figure of the end of 2022."""
    if column.period and row.period:
        within = 0 <= column.period.end - row.period.end <= column.period.months
        return row.period if within and _is_date(row.period) and row.has_figures else column.period
    period = column.period or row.period or of_table
    if period and row.period is None and says("tables.opening", fold(row.label)):
        return Period(period.end - (period.months or calendar.months_into_year(period.end)))
    return period


def _is_date(period: Period | None) -> bool:
    return period is not None and not period.months


def _is_balance(folded: str) -> bool:
    return any(says(f"tables.{kind}", folded) for kind in ("balance", "opening", "closing"))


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
