"""Work out a filing's calendar from the dates that it uses."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from crossfoot.document import Document, Table
from crossfoot.language.figures import read_cell
from crossfoot.language.periods import Calendar, Period
from crossfoot.language.text import fold
from crossfoot.language.times import find_times, has_year, in_digits, is_bare_year, read_time
from crossfoot.language.vocabulary import pattern

_HEADER_ROWS = 4
# The latest period is in many tables. A later one, such as a maturity or a forecast, is in few.
_LEAST_SHARE_OF_TABLES = 0.25
# A prospectus may add a quarter to its main statements only.
_LEAST_INTERIM_TABLES = 5


def find_calendar(document: Document) -> Calendar:
    headers = [list(_column_headers(block)) for block in document.blocks if isinstance(block, Table)]
    prose = [block.text.string for block in document.blocks if not isinstance(block, Table)]
    folded = fold("\n".join([*prose, *(header for table in headers for header in table)]))
    calendar = Calendar(year_end=_year_end(folded))
    periods = _periods_by_table(headers, calendar) or _periods_by_table(
        [[text[start:end] for start, end in find_times(text)] for text in prose], calendar
    )
    if not periods:
        return calendar
    end = _latest_end(periods)
    # An interim report heads many columns with a bare year, which does not mean that the year is over.
    dated = _periods_by_table([[text for text in table if not is_bare_year(text)] for table in headers], calendar)
    if len(dated) * 3 > len(periods) and 0 < end - _latest_end(dated) < 12:
        end = _latest_end(dated)
    calendar = replace(calendar, current=Period(end, calendar.months_into_year(end)))
    calendar = replace(calendar, name_lag=_name_lag(folded, calendar), quarterly=_is_quarterly(periods, end))
    return replace(calendar, reported=_defined_periods(document, calendar))


def _column_headers(table: Table) -> Iterator[str]:
    """Roughly: the top cells of each column that are no figures, read downwards."""
    for column in zip(*table.rows[:_HEADER_ROWS], strict=True):
        texts = dict.fromkeys(cell.text.string for cell in column)
        yield " ".join(text for text in texts if len(text) < 60 and (len(text) == 4 or not read_cell(text)))


def _year_end(folded: str) -> int:
    wordings = Counter(pattern("context.year_ended").findall(in_digits(folded)))
    months: Counter[int] = Counter()
    for wording, count in wordings.items():
        for period in read_time(wording, Calendar()):
            months[period.month] += count
    return months.most_common(1)[0][0] if months else 12


def _periods_by_table(headers: list[list[str]], calendar: Calendar) -> list[set[Period]]:
    tables = [{period for text in table if has_year(text) for period in read_time(text, calendar)} for table in headers]
    return [periods for periods in tables if periods]


def _latest_end(tables: list[set[Period]]) -> int:
    counts = Counter(max(period.end for period in periods) for periods in tables)
    most = max(counts.values())
    usual = max(end for end, count in counts.items() if count >= most * _LEAST_SHARE_OF_TABLES)
    interims = [end for end, count in counts.items() if 0 < end - usual < 12 and count >= _LEAST_INTERIM_TABLES]
    return max([usual, *(end for end in interims if (end - usual) % 3 == 0)])


def _name_lag(folded: str, calendar: Calendar) -> int:
    if calendar.year_end > 3:
        return 0
    names = Counter(int(match["year"]) for match in pattern("context.fiscal_name").finditer(folded))
    by_end = calendar.year_name(calendar.current)
    return int(names[by_end - 2] > names[by_end])


def _is_quarterly(tables: list[set[Period]], end: int) -> bool:
    lengths = Counter(period.months for periods in tables for period in periods if period.end == end and period.months)
    return lengths[3] * 2 > max(lengths.values(), default=0)


def _defined_periods(document: Document, calendar: Calendar) -> tuple[Period, ...]:
    """What the filing's own glossary says that 报告期 covers."""
    for block in document.blocks:
        if isinstance(block, Table):
            lines = ["".join(dict.fromkeys(cell.text.string for cell in row)) for row in block.rows if len(row) < 5]
        else:
            lines = [block.text.string]
        for line in lines:
            if definition := pattern("context.defines_reported").search(fold(line[:80])):
                meaning = line[definition.end() :][:80]
                named = [meaning[start:end] for start, end in find_times(meaning)]
                periods = {
                    period.end: period for text in named if has_year(text) for period in read_time(text, calendar)
                }
                if calendar.current.end in periods and not pattern("times.first_day").search(fold(meaning)):
                    return tuple(sorted(periods.values()))
    return ()
