"""Read the period, role, unit and scope of each column from its headers."""

from collections.abc import Sequence
from dataclasses import replace

from crossfoot.language.periods import Calendar, Period
from crossfoot.language.text import fold, is_chinese
from crossfoot.language.times import find_times, has_year, is_bare_year, read_time, without_times
from crossfoot.language.units import PERCENT, Unit, declared_units
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.bands import Band
from crossfoot.observations.dating import date_columns
from crossfoot.observations.filing import Scope, scope_of
from crossfoot.observations.model import Column, Role
from crossfoot.observations.preamble import Preamble
from crossfoot.records.document import Table

Headers = tuple[str, ...]

_MOST_YEARS_BACK = 5  # as in a summary of five years


def read_columns(
    table: Table, band: Band, preamble: Preamble, calendar: Calendar, names_group: bool
) -> tuple[Column, ...]:
    """Return the columns of figures. Where the filing `names_group` in headers, `Company` means the parent."""
    corner = f"{preamble.day} {corner_text(table, band)}".strip()
    every = _headers(table, band)
    by_vintage = says("tables.vintage", fold(" ".join((preamble.caption, *(" ".join(own) for own in every)))))
    years = [int(year[-4:]) for own in every for year in own if is_bare_year(year) and year[-4:].isdecimal()]
    looks_ahead = max(years, default=0) > max((period.year for period in preamble.periods), default=0)
    announced = preamble.periods if not is_chinese(preamble.caption) and not looks_ahead else ()
    columns: list[Column] = []
    for index, headers in zip(band.columns, every, strict=True):
        role = _role(headers, band, index)
        dating = _dating_headers(headers, by_vintage and len(every) > 3, calendar)
        period = _period(dating, corner, calendar, role)
        period = _completed(period, dating, corner, announced) or _borrowed_period(headers, role, columns)
        columns.append(Column(index, headers, period, role, _unit(headers), _scope(headers, names_group)))
    if all(column.role is Role.CHANGE and column.period for column in columns):
        columns = [replace(column, role=Role.LEVEL) for column in columns]  # `Increase/(Decrease)` only gives the sign
    return date_columns(_within_interim(_to_date(columns, calendar), calendar))


def corner_text(table: Table, band: Band) -> str:
    """Return what stands in the header over the labels, or right across it: the unit, or `Year ended June 30,`."""
    cells = [table.rows[row][column] for row in band.header for column in band.stub]
    return " ".join(dict.fromkeys(cell.text.string for cell in cells if cell.text.string))


def role_of(words: str) -> Role:
    """Return whether a header or a label names a level, a share, a change or a rate of growth."""
    folded = fold(words)
    if says("tables.change", folded):
        return Role.GROWTH if says("tables.rate", folded) else Role.CHANGE
    is_share = says("tables.share", folded) or folded.rstrip(" )").endswith(" %") or folded == "%"
    return Role.SHARE if is_share else Role.LEVEL


def _role(headers: Headers, band: Band, column: int) -> Role:
    """Return the role that the lowest headers name, or for percentages any header, unless the figures belie it."""
    in_per_cent = any(figure.unit.is_rate for figure in band.down(column)[:1])
    role = role_of(" ".join(headers[-2:]))
    if role is Role.LEVEL and in_per_cent and role_of(" ".join(headers)) is Role.GROWTH:
        return Role.GROWTH
    return Role.LEVEL if role in (Role.SHARE, Role.GROWTH) and band.holds_amounts(column) and not in_per_cent else role


def _headers(table: Table, band: Band) -> list[Headers]:
    """Return each column's headers from the top down, without those that begin over the labels."""
    rows = []
    for row in band.header:
        cells = [table.rows[row][column] for column in band.columns]
        rows.append([cell.text.string if cell.column != band.stub.start else "" for cell in cells])
    for row, texts in zip(band.header[:-1], rows, strict=False):
        if texts[0] and all(table.rows[row][column].column == column for column in band.columns):
            _spread(texts, rows[-1])
    return [tuple(dict.fromkeys(filter(None, (texts[at] for texts in rows)))) for at in range(len(band.columns))]


def _spread(upper: list[str], lowest: list[str]) -> None:
    """Fill the blanks after an upper header, which CSV and Markdown leave where a cell would be merged."""
    for at in range(1, len(upper)):
        if not upper[at] and lowest[at] and (lowest.count(lowest[at]) > 1 or is_bare_year(lowest[at])):
            upper[at] = upper[at - 1]


def _dating_headers(headers: Headers, by_vintage: bool, calendar: Calendar) -> Headers:
    """Return the headers without any whose year names a plan, or the year in which loans were made."""
    under_years = any(says("tables.year_row", fold(header)) for header in headers[:-1])
    if by_vintage and headers and (is_bare_year(headers[-1]) or under_years):
        return headers[:-1]
    undated = (pattern("tables.named_for_a_year").sub(" ", fold(header)) for header in headers)
    # `25年` is a year where the filing reports on one near it, or names none. Otherwise it is a term.
    now = calendar.current.year % 100
    recent = tuple(f"{now - back:02}" for back in range(-1, _MOST_YEARS_BACK)) if now else ("2",)
    return tuple(
        f"20{words}" if says("times.zh_short_year", words) and words.startswith(recent) else words for words in undated
    )


def _period(headers: Headers, corner: str, calendar: Calendar, role: Role) -> Period | None:
    words = " ".join(headers)
    if role in (Role.CHANGE, Role.GROWTH):
        return _period_of_change(headers, calendar)
    folded = fold(words)
    if without_times(folded) == folded:
        return None
    if has_year(words) and not has_year(corner) and _completes(fold(corner), folded):
        words = f"{corner} {words}"
    periods = read_time(pattern("tables.from_next_years_report").sub("", words), calendar)
    if has_year(words) and (not periods or sum(map(has_year, headers)) > 1):
        # The lowest header that has a year is the column's own: 2024年1月1日 under 2024年度.
        dated = (read_time(header, calendar) for header in reversed(headers) if not periods or has_year(header))
        periods = periods if len(periods) == 1 else next(filter(None, dated), periods)
    if len(periods) > 1 and len({period.end for period in periods}) == 1:
        return Period(periods[0].end)  # 2023年末/2023年度
    return periods[0] if len(periods) == 1 else None


def _period_of_change(headers: Headers, calendar: Calendar) -> Period | None:
    """Return the later of the periods compared. One that is named only after the word for change is the base."""
    words = " ".join(headers)
    named = [period for a, b in find_times(words) if has_year(words[a:b]) for period in read_time(words[a:b], calendar)]
    change = pattern("tables.change").search(fold(words))
    if len(named) == 1 and not has_year(headers[0][:8]):
        before = words[: change.start()] if change else ""
        named = list(read_time(before, calendar)) if has_year(before) else []
    return max(named, default=None)


def _completes(corner: str, header: str) -> bool:
    """Tell whether the corner gives the day for a bare year, or the length of the period that ends on a date."""
    if says("times.dated_corner", header):
        return says("tables.length_only", corner) and not says("tables.ended", header)
    return says("times.dated_corner", corner)


def _completed(period: Period | None, headers: Headers, corner: str, announced: Sequence[Period]) -> Period | None:
    """Return the period in full where the header gives only its year or its last day, and the lead-in the rest."""
    if period is None or not announced:
        return period
    if year := _only_a_year(headers, corner):
        # `Six months ended June 30` holds for each year under it, though it names one or none.
        interims = {other.earlier(12 * (other.year - year)) for other in announced if 0 < other.months < 12}
        fitting = {other for other in announced if other.year == year} or (interims if len(announced) == 1 else set())
    elif not period.months and not says("tables.as_at", fold(" ".join(headers))):
        fitting = {other for other in announced if other.end == period.end}
    else:
        return period
    return fitting.pop() if len(fitting) == 1 else period


def _only_a_year(headers: Headers, corner: str) -> int | None:
    """Return the year where the headers name no other time, as in `2024 £000`."""
    words = " ".join(headers)
    years, rest = pattern("times.year_digits").findall(words), pattern("times.bare_year").sub(" ", words)
    is_bare = len(years) == 1 and without_times(rest) == rest and not says("times.dated_corner", fold(corner))
    return int(years[0]) if is_bare else None


def _to_date(columns: list[Column], calendar: Calendar) -> list[Column]:
    """Return the columns with a lone month that follows whole years, as in `2021年 2022年3月`, as the year to date."""
    *years, last = sorted({column.period for column in columns if column.period}) or [Period(0)]
    if last.months != 1 or not years or any(year.months != 12 or year.end >= last.end for year in years):
        return columns
    to_date = Period(last.end, calendar.months_into_year(last.end))
    return [replace(column, period=to_date) if column.period == last else column for column in columns]


def _within_interim(columns: list[Column], calendar: Calendar) -> tuple[Column, ...]:
    """Return the columns with bare years ending where an interim report does, and a year before."""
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


def _borrowed_period(headers: Headers, role: Role, before: list[Column]) -> Period | None:
    """Return, for a share, the period beside it, and for a change, its own year or the later of the two before it."""
    if role is Role.LEVEL or not before:
        return None
    if role is Role.SHARE:
        return before[-1].period
    levels = [column for column in before if column.role is Role.LEVEL and column.period]
    if own := _own_year(headers, levels):
        return own
    under_same = [column for column in levels if len(headers) > 1 and column.headers[:1] == headers[:1]]
    lengths = read_time(headers[0], Calendar()) if headers else ()
    as_long = [column for column in levels if lengths and column.period and column.period.months == lengths[0].months]
    return max((column.period for column in (under_same or as_long or levels)[-2:] if column.period), default=None)


def _own_year(headers: Headers, levels: list[Column]) -> Period | None:
    """Return the period of a bare year under `Percent change`, where the table has an earlier one to change from."""
    if not headers or not is_bare_year(headers[-1]) or says("aspects.compared", fold(" ".join(headers[:-1])) + " "):
        return None
    own = {column.period for column in levels if column.period and column.headers[-1:] == headers[-1:]}
    has_base = any(column.period and column.period.end < period.end for period in own for column in levels)
    return own.pop() if len(own) == 1 and has_base else None


def _unit(headers: Headers) -> Unit | None:
    for header in reversed(headers):
        folded = fold(header)
        if "%" in folded and not any(char.isdigit() for char in without_times(folded)):
            return PERCENT
        if units := declared_units(folded):
            return units[0]
    return None


def _scope(headers: Headers, names_group: bool) -> Scope | None:
    if names_group and any(says("context.parent_column", fold(header)) for header in headers):
        return Scope.PARENT
    scope = next(filter(None, map(scope_of, reversed(headers))), None)
    return None if scope is Scope.OTHER else scope
