"""Work out a filing's calendar from the dates that it uses."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from crossfoot.language.figures import read_cell
from crossfoot.language.periods import Calendar, Period
from crossfoot.language.text import fold, is_chinese
from crossfoot.language.times import find_times, has_year, in_digits, is_bare_year, read_time
from crossfoot.language.vocabulary import pattern, says
from crossfoot.records.document import Document, Table

_HEADER_ROWS = 4
_COVER_BLOCKS = 25
_LONGEST_TITLE = 80
_SAMPLE_SIZE = 50_000
_MAY_HOLD_A_DATE = re.compile(r"\d\d|[^ -~]")
# The latest period is named often, in tables and in prose. A later one, such as a maturity or a forecast, is not.
_LEAST_SHARE_OF_MENTIONS = 0.2
_LEAST_SHARE_OF_TABLES = 0.2
_IN_PASSING = 2  # mentions of a year's end, as on a deck's cover


def find_calendar(document: Document, beside: Calendar | None = None) -> Calendar:
    """`beside` is the calendar of a fuller document that is checked with this one."""
    headers = [list(_column_headers(block)) for block in document.blocks if isinstance(block, Table)]
    paragraphs = [block.text.string for block in document.blocks if not isinstance(block, Table)]
    prose = _sample(paragraphs)
    folded = fold("\n".join([prose, *(header for table in headers for header in table)]))
    # A report on a first quarter may say only once when its year ends, where the sample passes it by.
    year_ends = _year_ends(folded) or _year_ends("" if is_chinese(prose) else fold("\n".join(paragraphs)))
    lent = beside if beside and _leans_on(beside, year_ends, folded, document) else None
    calendar = Calendar(year_end=max(year_ends, key=year_ends.__getitem__, default=12))
    calendar = Calendar(year_end=lent.year_end, name_lag=lent.name_lag) if lent else calendar
    tables = _periods_by_table(headers, calendar)
    named = Counter(prose[start:end] for start, end in find_times(prose))
    named.update(header for table in headers for header in table)
    cover = [fold(block.text.string) for block in document.blocks[:_COVER_BLOCKS] if not isinstance(block, Table)]
    end = _end_on_cover(cover, calendar) or _latest_end(named, tables, calendar)
    if end is None:
        return calendar
    calendar = replace(calendar, current=Period(end, calendar.months_into_year(end)))
    name_lag = lent.name_lag if lent else _name_lag(folded, calendar)
    calendar = replace(calendar, name_lag=name_lag, quarterly=_is_quarterly(cover, tables, end))
    return replace(calendar, reported=_defined_periods(document, calendar) or _usual_periods(cover, tables, calendar))


def _sample(paragraphs: list[str]) -> str:
    """A long filing shows its dates as well in every fifth paragraph as in all of them."""
    dated = [text for text in paragraphs if _MAY_HOLD_A_DATE.search(text)]
    return "\n".join(dated[:: sum(map(len, dated)) // _SAMPLE_SIZE + 1])


def _column_headers(table: Table) -> Iterator[str]:
    """Roughly: the top cells of each column that are no figures, read downwards."""
    day = ""
    for column in zip(*table.rows[:_HEADER_ROWS], strict=True):
        texts = dict.fromkeys(cell.text.string for cell in column)
        header = " ".join(text for text in texts if len(text) < 60 and (len(text) == 4 or not read_cell(text)))
        yield f"{day} {header}" if day and is_bare_year(header) else header
        day = day or "".join(pattern("context.day_in_corner").findall(fold(column[0].text.string))[:1])


def _leans_on(other: Calendar, year_ends: Counter[int], folded: str, document: Document) -> bool:
    """A deck or a summary says `FY24`, and leaves it to the report to say when that year ends."""
    is_fiscal = document.format == "slides" or says("context.fiscal_word", folded)
    return is_fiscal and year_ends.keys() <= {other.year_end} and year_ends.total() <= _IN_PASSING


def _year_ends(folded: str) -> Counter[int]:
    """Return how often each month is said to end a year."""
    # Reports of other quarters show the twelve months to their own end.
    quarters = Counter(pattern("context.ordinal_quarter").findall(folded)).most_common(1)
    is_final = quarters and says("context.last_quarter", quarters[0][0])
    found = pattern("context.year_ended").findall(folded) or (
        pattern("context.twelve_months_ended").findall(folded) if is_final else []
    )
    wordings = Counter(found)
    months: Counter[int] = Counter()
    for wording, count in wordings.items():
        for period in read_time(wording, Calendar()):
            months[period.month] += count
    return months or _year_ends_of_interims(folded)


def _year_ends_of_interims(folded: str) -> Counter[int]:
    """Six months that end in March began after a year end in September."""
    found = (match[0] for match in pattern("context.part_year_ended").finditer(folded))
    return Counter(period.earlier(period.months).month for text in found for period in read_time(text, Calendar()))


def _periods_by_table(headers: list[list[str]], calendar: Calendar) -> list[set[Period]]:
    tables = [{period for text in table if has_year(text) for period in read_time(text, calendar)} for table in headers]
    return [periods for periods in tables if periods]


def _end_on_cover(cover: list[str], calendar: Calendar) -> int | None:
    titles = (pattern("context.report_title").search(line) for line in cover if len(line) < _LONGEST_TITLE)
    return next((period.end for title in titles if title for period in read_time(title["period"], calendar)), None)


def _latest_end(named: Counter[str], tables: list[set[Period]], calendar: Calendar) -> int | None:
    """An interim report says `2023` all the time, so bare years count only where there is nothing else."""
    dated: Counter[int] = Counter()
    years: Counter[int] = Counter()
    for text, count in named.items():
        if has_year(text) and (periods := read_time(text, calendar)):
            vague = periods[-1].months == 12 and not says("context.whole_year", in_digits(text))
            (years if vague else dated)[periods[-1].end] += count
    mentions = dated if dated.total() * 4 > years.total() else dated + years
    # What is reported has a period to compare it with. Guidance and the date of a list of shareholders have none.
    ends = [{period.end for period in periods} for periods in tables]
    in_tables = Counter(end for own in [own for own in ends if len(own) > 1] or ends for end in own)
    least_mentions = max(mentions.values(), default=0) * _LEAST_SHARE_OF_MENTIONS
    least_tables = max(in_tables.values(), default=0) * _LEAST_SHARE_OF_TABLES
    often = [end for end, count in mentions.items() if count >= least_mentions]
    commonest = max(often, key=mentions.__getitem__, default=0)
    # A prospectus may give little but its own year in full, and that is later than its tables.
    tabled = [end for end, count in in_tables.items() if count >= least_tables and end < commonest]
    tabled = tabled if Period(commonest).month == calendar.year_end else []
    return max([end for end in often if in_tables[end] >= least_tables] or tabled or [commonest]) or None


def _name_lag(folded: str, calendar: Calendar) -> int:
    if calendar.year_end > 3:
        return 0
    names = Counter(int(match["year"]) for match in pattern("context.fiscal_name").finditer(folded))
    by_end = calendar.year_name(calendar.current)
    return int(names[by_end - 2] > names[by_end])


def _is_quarterly(cover: list[str], tables: list[set[Period]], end: int) -> bool:
    lengths = Counter(period.months for periods in tables for period in periods if period.end == end and period.months)
    # A release for the last quarter may have more tables for the year.
    if lengths[3] and any(says("context.quarter_results", line) for line in cover):
        return True
    return lengths[3] * 2 > max(lengths.values(), default=0) and lengths[3] * 3 >= lengths[12] * 2


def _usual_periods(cover: list[str], tables: list[set[Period]], calendar: Calendar) -> tuple[Period, ...]:
    """With no definition of 报告期, the run of periods that most tables show."""
    if not any(says("context.prospectus", line) for line in cover if len(line) < _LONGEST_TITLE):
        return ()
    runs = Counter(tuple(sorted({period.end for period in periods})) for periods in tables)
    ends = next((run for run, _ in runs.most_common() if len(run) > 2 and run[-1] == calendar.current.end), ())
    return tuple(Period(end, calendar.months_into_year(end)) for end in ends)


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
