"""Tell a table's header rows from its body, and its figure columns from its labels."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from crossfoot.language.figures import Figure, read_cell
from crossfoot.language.text import fold
from crossfoot.language.times import has_year, without_times
from crossfoot.language.units import without_units
from crossfoot.language.vocabulary import says
from crossfoot.observations.numbering import counts_up, is_reference, is_reference_column
from crossfoot.observations.unreadable import is_error_value
from crossfoot.records.document import Cell, Table

_YEAR = re.compile(r"(?:19[89]\d|20[0-4]\d)(?:\.(?:0?[369]|12))?(?: ?\(\w\))?\**")
_YEAR_IN_WORDS = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_MOST_HEADER_ROWS = 7
_MOST_ADDENDS = 60
_SELDOM_BY_CHANCE = 1000  # one sum that is larger shows as much as two small ones


@dataclass(frozen=True, slots=True)
class Band:
    """Header rows and the body under them, as indexes into the table."""

    header: list[int]
    body: list[int]
    columns: list[int]  # those that hold figures
    stub: range  # the columns that hold the labels
    figures: dict[tuple[int, int], Figure]

    def down(self, column: int) -> list[Figure]:
        """Return the figures of a column, without its dashes."""
        return [figure for row in self.body if (figure := self.figures.get((row, column))) and not figure.nil]

    def across(self, row: int) -> list[Figure]:
        """Return the figures of a row, without its dashes."""
        return [figure for column in self.columns if (figure := self.figures.get((row, column))) and not figure.nil]

    def holds_amounts(self, column: int) -> bool:
        """Tell whether most of a column runs into thousands, which shares never do, whatever their header says."""
        figures = self.down(column)
        large = sum(abs(figure.number) >= 1000 and not figure.unit.is_rate for figure in figures)
        return large > max(1, len(figures) / 2)


def split_bands(table: Table) -> list[Band]:
    """Return the parts of a table that hold figures, each with its own header."""
    labels = _label_column(table)
    figures = [_row_figures(table, index, labels) for index in range(len(table.rows))]
    parts: list[tuple[list[int], list[int]]] = [([], [])]
    filled: set[int] = set()  # the columns with figures since the last header
    for index, row in enumerate(table.rows):
        header, body = parts[-1]
        if _holds_years(table, index, figures, header, labels) and not _is_summed(figures, index):
            figures[index] = {}
        is_numbering = not filled and _numbers_columns(row, figures[index], labels, bool(_years_in(table, header)))
        if is_numbering and not _is_summed(figures, index):
            figures[index] = {}
        elif figures[index]:
            body.append(index)
            filled.update(figures[index])
        elif not filled and _heads_columns(row, labels) and len(header) < _MOST_HEADER_ROWS:
            header += [*body, index]
            body.clear()
        elif filled and _starts_again(row, index, filled, labels) and not _looks_ahead(table, index, header):
            parts.append(([index], []))
            filled = set()
        else:
            body.append(index)
    bands = [_band(table, header, body, figures, labels) for header, body in parts]
    return [band for band in bands if band.columns]


def _label_column(table: Table) -> int:
    """Return the column of the labels: the first, unless that holds figures under a date or beside more figures."""

    def mostly_figures(column: int) -> bool:
        return sum(bool(read_cell(row[column].text.string)) for row in table.rows[1:]) * 3 > 2 * len(table.rows[1:])

    width = len(table.rows[0])
    if width < 2 or not mostly_figures(0):
        return 0
    first = [row[0].text.string for row in table.rows[1:]]
    head = fold(table.rows[0][0].text.string)
    dated = has_year(head) and not without_times(head).strip()
    if not (dated or says("tables.amount_word", head)) or all(map(_YEAR.fullmatch, first)):
        return 0
    worded = (c for c in range(width) if all(any(map(str.isalpha, row[c].text.string)) for row in table.rows[1:-1]))
    return next(worded, 0) if len(table.rows) > 2 else 0


def _row_figures(table: Table, index: int, labels: int) -> dict[int, Figure]:
    return {
        column: figure
        for column, cell in enumerate(table.rows[index])
        if column != labels and cell.column == column and cell.row == index and cell.text.string
        if (figure := read_cell(cell.text.string)) and not is_reference(table, cell)
    }


def _holds_years(table: Table, index: int, figures: list[dict[int, Figure]], header: list[int], labels: int) -> bool:
    """Tell whether a row's only numbers are years. Under a header that has its own, `2043 1987` are figures."""
    row = table.rows[index]
    texts = [row[column].text.string.strip() for column, figure in figures[index].items() if not figure.nil]
    if not texts or not all(map(_YEAR.fullmatch, texts)):
        return False
    above, label = _years_in(table, header), fold(row[labels].text.string)
    if not above or not label or without_times(label) != label or says("tables.year_row", label):
        return True
    if any("," in table.rows[at][column].text.string for at, found in enumerate(figures) for column in found):
        return True  # the table writes its thousands with a comma
    years = sorted({int(text[:4]) for text in texts})
    in_a_run = all(later - earlier == 1 for earlier, later in pairwise(years))
    return in_a_run and years[0] <= max(above) + 1 and years[-1] >= min(above) - 1


def _is_summed(figures: list[dict[int, Figure]], index: int) -> bool:
    """Tell whether a total below takes in a row, in half of its columns or more, so that it is no header."""
    sums = {column: figure.number for column, figure in figures[index].items()}
    for row in figures[index + 1 : index + _MOST_ADDENDS]:
        met = [c for c in sums if c in row and sums[c] == row[c].number != figures[index][c].number]
        if 2 * len(met) >= len(sums) and (len(met) > 1 or any(sums[c] > _SELDOM_BY_CHANCE for c in met)):
            return True
        sums = {column: total + row[column].number if column in row else total for column, total in sums.items()}
    return False


def _years_in(table: Table, rows: Sequence[int]) -> list[int]:
    texts = (cell.text.string for row in rows for cell in table.rows[row])
    return [int(year) for text in texts for year in _YEAR_IN_WORDS.findall(text)]


def _looks_ahead(table: Table, index: int, header: list[int]) -> bool:
    """Tell whether a row gives a year to come, as `Year that the rate is reached` does, and so heads nothing."""
    above, own = _years_in(table, header), _years_in(table, [index])
    return bool(above and own) and min(own) > max(above) + 1 and bool(table.rows[index][0].text.string)


def _numbers_columns(row: tuple[Cell, ...], figures: dict[int, Figure], labels: int, dated: bool) -> bool:
    """Tell whether a row is a form's `1, 2, 3…` over its columns, and not a named row of figures that count up."""
    texts = [row[column].text.string for column, figure in figures.items() if not figure.nil]
    unnamed = says("tables.column_numbers", fold(row[labels].text.string).strip())
    return counts_up(texts) and (unnamed or (texts[0] == "1" and not dated))


def _heads_columns(row: tuple[Cell, ...], labels: int) -> bool:
    texts = [cell.text.string for cell in row if cell.column != labels]
    return any(texts) and not any(map(is_error_value, texts))


def _starts_again(row: tuple[Cell, ...], index: int, numeric: set[int], labels: int) -> bool:
    """Tell whether a row is a new header. One with dates is not, if its cells for figures are empty or merged."""
    if not any(row[column].text.string and row[column].row == index for column in numeric):
        return False
    texts = [fold(cell.text.string) for cell in row if cell.column != labels and cell.text.string]
    if len(texts) * 2 < len(row) - 1:
        return False
    label = fold(row[labels].text.string)
    is_named = without_units(label).strip() and not says("tables.header_word", label)
    if is_named and all(re.fullmatch(r"[\d.]+ ?(?:(?:month|week)s?|个月)", text) for text in texts):
        return False  # `Expected term | 6 months` gives a length of time, and dates nothing
    heading = [
        text for text in texts if len(text) < 60 and (without_times(text) != text or says("tables.header_word", text))
    ]
    return len(heading) * 2 >= len(texts) > 0


def _band(table: Table, header: list[int], body: list[int], figures: list[dict[int, Figure]], labels: int) -> Band:
    numeric = sorted({column for row in body for column in figures[row]})
    columns = []
    for column in numeric:
        headers = [text for row in header if (text := table.rows[row][column].text.string)]
        texts = [table.rows[row][column].text.string.strip() for row in body if figures[row]]
        if not is_reference_column(headers, texts, len(numeric) == 1) and _holds_figures(table, body, column, figures):
            is_years = len(numeric) > 1 and not any(map(has_year, headers)) and _are_years(texts)
            columns += [] if is_years else [column]
    kept = {(row, column): figures[row][column] for row in body for column in columns if column in figures[row]}
    stub = range(labels, min((column for column in columns if column > labels), default=len(table.rows[0])))
    return Band([] if _lists_particulars(table, header, labels, kept) else header, body, columns, stub, kept)


def _lists_particulars(table: Table, header: list[int], labels: int, figures: dict[tuple[int, int], Figure]) -> bool:
    """Tell whether each row is a name and its value, as in a company's particulars, so that the first head nothing."""
    names = {table.rows[row][labels].text.string for row in header} - {""}
    has_own_units = all(figure.unit.scale for figure in figures.values())
    return len(names) == len(header) > 1 and has_own_units and 2 * len(figures) < len(table.rows)


def _are_years(texts: list[str]) -> bool:
    """Tell whether a column gives the year of each row, or the year in which it falls due."""
    years = {text for text in texts if _YEAR.fullmatch(text)}
    return len(years) > 1 and all(text in years or not (found := read_cell(text)) or found.nil for text in texts)


def _holds_figures(table: Table, body: list[int], column: int, figures: list[dict[int, Figure]]) -> bool:
    """Tell a column of figures from one of words, which may have a dash where it has nothing to say."""
    if any(not figures[row][column].nil for row in body if column in figures[row]):
        return True
    cells = [table.rows[row][column] for row in body if column not in figures[row]]
    return not any(cell.text.string and cell.column == column for cell in cells)
