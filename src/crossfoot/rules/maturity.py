"""`maturity`: in a table of debts, a maturity that is not after the start, or not the start plus the term.

A five-year bond issued on 2021-03-05 that matures on 2024-03-05 conflicts.
A term with options (`3+2`) may end at any of them. Debts are redeemed early and extended, so a maturity that misses its
term is a conflict only in a table whose other rows bear the rule out, and only if it misses by whole years.
"""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import NamedTuple

from crossfoot.language.dates import find_dates, read_term
from crossfoot.language.text import fold
from crossfoot.language.vocabulary import says
from crossfoot.observations.filing import Filing
from crossfoot.observations.running_text import sure_tables
from crossfoot.records.checks import Check
from crossfoot.records.document import Cell, Table
from crossfoot.rules.material import Material
from crossfoot.rules.reporting import fault

RULE = "maturity"

_HEADER_ROWS = 2
# Interest often starts some days after the issue, and a payment waits for a working day.
_SLACK_DAYS = 20
_LEAST_ROWS_THAT_FIT = 3


class _Debt(NamedTuple):
    cells: tuple[Cell, ...]  # maturity, start and any term
    start: date
    end: date
    terms: list[int]

    @property
    def miss(self) -> int:
        """The days from the nearest end that the term allows."""
        return min((abs((self.end - self.start).days - term) for term in self.terms), default=0)

    @property
    def misses(self) -> bool:
        """Whether the miss is too large for rounding. A long term is stated to the nearest year."""
        return self.miss > max(_SLACK_DAYS, min(183, max(self.terms, default=0) // 20))


def find_checks(material: Material) -> Iterator[Check]:
    for block, table in sure_tables(material.filing):
        debts = list(_debts(table))
        backward = [debt for debt in debts if debt.end < debt.start or (debt.end == debt.start and debt.terms)]
        missed = [debt for debt in debts if debt.misses and debt.end > debt.start]
        for debt in backward if len(backward) * 2 <= len(debts) else ():
            yield _check(material.filing, block, debt, "matures_at_start", is_sure=True)
        fitting = sum(bool(debt.terms) for debt in debts) - len(missed) - len(backward)
        for debt in missed if fitting >= max(_LEAST_ROWS_THAT_FIT, 4 * len(missed)) else ():
            by_years = min(debt.miss % 365, -debt.miss % 365) <= _SLACK_DAYS
            yield _check(material.filing, block, debt, "off_term", is_sure=by_years)


def _column(table: Table, key: str) -> tuple[int, str] | None:
    for cell in (cell for row in table.rows[:_HEADER_ROWS] for cell in row if len(cell.text.string) < 24):
        words = fold(cell.text.string)
        if says(key, words := words if words.isascii() else words.replace(" ", "")):
            return cell.column, words
    return None


def _debts(table: Table) -> Iterator[_Debt]:
    if not (matures := _column(table, "dates.matures")) or not (issued := _column(table, "dates.issued")):
        return
    term = _column(table, "dates.term_column")
    for index, row in enumerate(table.rows):
        cells = tuple(row[column[0]] for column in (matures, issued, term) if column)
        end, start = _day(cells[0]), _day(cells[1])
        if start and end and all(cell.row == index for cell in cells):
            yield _Debt(cells, start, end, read_term(fold(cells[2].text.string), term[1]) if term else [])


def _day(cell: Cell) -> date | None:
    folded = fold(cell.text.string).strip()
    dates = find_dates(folded)
    whole = len(dates) == 1 and dates[0].day and dates[0].end - dates[0].start == len(folded)
    return dates[0].value if whole else None


def _check(filing: Filing, block: int, debt: _Debt, key: str, *, is_sure: bool) -> Check:
    places = [filing.cell_place(block, cell) for cell in debt.cells]
    due = debt.start + timedelta(min(sum(debt.terms[-1:]), (date.max - debt.start).days))
    return fault(RULE, key, *places, is_sure=is_sure, term=places[-1].text, due=f"{due:%Y-%m}")
