"""Read the period, role, unit and scope of each column from its headers."""

from dataclasses import replace

from crossfoot.language.periods import Calendar, Period
from crossfoot.language.text import fold
from crossfoot.language.times import find_times, has_year, is_bare_year, read_time, without_times
from crossfoot.language.units import PERCENT, Unit, declared_units
from crossfoot.language.vocabulary import says
from crossfoot.observations.bands import Band
from crossfoot.observations.dating import date_columns
from crossfoot.observations.filing import Scope, scope_of
from crossfoot.observations.model import Column, Role
from crossfoot.records.document import Table


def read_columns(table: Table, band: Band, calendar: Calendar, names_group: bool) -> tuple[Column, ...]:
    """`names_group` where the filing heads some columns `Group`, so that one headed `Company` is the parent's."""
    corner = corner_text(table, band)
    columns: list[Column] = []
    for index in band.columns:
        headers = _headers(table, band, index)
        role = role_of(" ".join(headers[-2:]))
        role = Role.LEVEL if role is Role.SHARE and band.holds_amounts(index) else role
        period = _period(headers, corner, calendar, role) or _borrowed_period(headers, role, columns)
        columns.append(Column(index, headers, period, role, _unit(headers), _scope(headers, names_group)))
    return date_columns(_within_interim(columns, calendar))


def _within_interim(columns: list[Column], calendar: Calendar) -> tuple[Column, ...]:
    """In an interim report, columns headed `2023` and `2022` end where the report does, and a year before."""
    ahead = calendar.fiscal_year(calendar.year_name(calendar.current)).end - calendar.current.end
    ends = [column.period.end for column in columns if column.period]
    if not ahead or max(ends, default=0) != calendar.current.end + ahead:
        return tuple(columns)
    return tuple(
        replace(column, period=Period(column.period.end - ahead))
        if column.period and any(map(is_bare_year, column.headers)) and column.period.months == 12
        else column
        for column in columns
    )


def corner_text(table: Table, band: Band) -> str:
    """What stands in the header over the labels, or right across it: often the unit, or `Year ended June 30,`."""
    cells = [cell for row in band.header for cell in table.rows[row][: band.columns[0]]]
    return " ".join(dict.fromkeys(cell.text.string for cell in cells if cell.text.string))


def role_of(words: str) -> Role:
    folded = fold(words)
    if says("tables.change", folded):
        return Role.GROWTH if says("tables.rate", folded) else Role.CHANGE
    return (
        Role.SHARE
        if says("tables.share", folded) or folded.rstrip(" )").endswith(" %") or folded == "%"
        else Role.LEVEL
    )


def _headers(table: Table, band: Band, column: int) -> tuple[str, ...]:
    cells = [table.rows[row][column] for row in band.header]
    return tuple(dict.fromkeys(cell.text.string for cell in cells if cell.text.string and cell.column))


def _period(headers: tuple[str, ...], corner: str, calendar: Calendar, role: Role) -> Period | None:
    words = " ".join(headers)
    if role in (Role.CHANGE, Role.GROWTH):
        named = [
            period for a, b in find_times(words) if has_year(words[a:b]) for period in read_time(words[a:b], calendar)
        ]
        lone_base = len(named) == 1 and not has_year(headers[0][:8])
        return max(named) if named and not lone_base else None
    folded = fold(words)
    if without_times(folded) == folded:
        return None
    if has_year(words) and not has_year(corner) and _completes(fold(corner), folded):
        words = f"{corner} {words}"
    periods = read_time(words, calendar)
    if has_year(words) and (not periods or sum(map(has_year, headers)) > 1):
        # The lowest header that has a year is the column's own: 2024年1月1日 under 2024年度.
        dated = (read_time(header, calendar) for header in reversed(headers) if not periods or has_year(header))
        periods = periods if len(periods) == 1 else next(filter(None, dated), periods)
    if len(periods) > 1 and len({period.end for period in periods}) == 1:
        return Period(periods[0].end)  # 2023年末/2023年度
    return periods[0] if len(periods) == 1 else None


def _completes(corner: str, header: str) -> bool:
    """The corner may give the day for a bare year, or the length of the period that ends on a date."""
    if says("times.dated_corner", header):
        return says("tables.length_only", corner) and not says("tables.ended", header)
    return says("times.dated_corner", corner)


def _borrowed_period(headers: tuple[str, ...], role: Role, before: list[Column]) -> Period | None:
    """A share is of the period beside it, and a change is of the later of the two before it."""
    if role is Role.LEVEL or not before:
        return None
    if role is Role.SHARE:
        return before[-1].period
    levels = [column for column in before if column.role is Role.LEVEL and column.period]
    under_same = [column for column in levels if len(headers) > 1 and column.headers[:1] == headers[:1]]
    lengths = read_time(headers[0], Calendar()) if headers else ()
    as_long = [column for column in levels if lengths and column.period and column.period.months == lengths[0].months]
    return max((column.period for column in (under_same or as_long or levels)[-2:] if column.period), default=None)


def _unit(headers: tuple[str, ...]) -> Unit | None:
    for header in reversed(headers):
        folded = fold(header)
        if "%" in folded and not any(char.isdigit() for char in without_times(folded)):
            return PERCENT
        if units := declared_units(folded):
            return units[0]
    return None


def _scope(headers: tuple[str, ...], names_group: bool) -> Scope | None:
    if names_group and any(says("context.parent_column", fold(header)) for header in headers):
        return Scope.PARENT
    scope = next(filter(None, map(scope_of, reversed(headers))), None)
    return None if scope is Scope.OTHER else scope
