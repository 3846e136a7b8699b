"""Read the label of each row, and the sections and rows that it stands under."""

from dataclasses import dataclass

from crossfoot.language.figures import read_cell
from crossfoot.language.indicators import bare_label
from crossfoot.language.periods import Calendar, Period
from crossfoot.language.text import fold
from crossfoot.language.times import find_times, has_year, read_time, without_times
from crossfoot.language.vocabulary import says
from crossfoot.observations.bands import Band
from crossfoot.observations.model import Row
from crossfoot.records.document import Cell, Table, Text

_MOST_WORDS_BESIDE_A_DATE = 32


@dataclass(frozen=True, slots=True)
class _Open:
    """A row that later rows may stand under."""

    label: str
    indent: float
    is_section: bool


def read_rows(table: Table, band: Band, calendar: Calendar) -> tuple[Row, ...]:
    rows: list[Row] = []
    opened: list[_Open] = []
    section_period: Period | None = None
    for index in band.body:
        groups, cell, notes = _label_cells(table, band, index)
        label, folded = cell.text.string, fold(cell.text.string)
        figures = [table.rows[index][column] for column in band.columns if (index, column) in band.figures]
        is_total = says("tables.total", bare_label(label))
        period = _period(label, calendar)
        if not figures:
            section_period = period or section_period
        opened = _still_open(opened, cell.indent, not figures, rows[-1] if rows else None)
        of_which = says("tables.of_which", folded)
        parents = [*(above.label for above in opened), *(group.text.string for group in groups)]
        if of_which or says("tables.about_row_above", bare_label(label)):
            parents += _row_above(rows, parents)
        group_period = next(filter(None, (_period(group.text.string, calendar) for group in groups)), None)
        rows.append(
            Row(
                index,
                label,
                tuple(parents),
                notes,
                period or group_period or section_period,
                cell.indent,
                cell.bold,
                any(figure.rule_above for figure in figures),
                bool(figures),
                is_total,
                of_which,
                says("tables.less", folded),
            )
        )
        if is_total and opened and opened[-1].is_section and opened[-1].indent >= cell.indent:
            opened.pop()
        elif label and not is_total:
            opened.append(_Open(label, cell.indent, not figures))
    return tuple(rows)


def _label_cells(table: Table, band: Band, index: int) -> tuple[list[Cell], Cell, str]:
    """The cells that group several rows, the label, and the row's other words."""
    row = table.rows[index]
    own = [cell for column, cell in enumerate(row) if cell.column == column and cell.text.string]
    words = [
        cell for cell in own if not read_cell(cell.text.string) or (not cell.column and has_year(cell.text.string))
    ]
    leading = [cell for cell in words if cell.column < band.columns[0]]
    groups = []
    while len(leading) > 1 and _spans_rows(table, leading[0], index):
        groups.append(leading.pop(0))
    label = leading[0] if leading else Cell(Text(""), index, 0)
    notes = " ".join(cell.text.string for cell in words if cell is not label and cell not in groups)
    return groups, label, notes


def _spans_rows(table: Table, cell: Cell, index: int) -> bool:
    return cell.row < index or (index + 1 < len(table.rows) and table.rows[index + 1][cell.column] is cell)


def _still_open(opened: list[_Open], indent: float, is_section: bool, previous: Row | None) -> list[_Open]:
    """A row ends those that are indented as far. A section stays open over rows as far in, until the next section."""
    follows_section = previous is not None and not previous.has_figures
    ends_sections = is_section and not follows_section
    kept = [above for above in opened if above.indent < indent or (above.is_section and above.indent == indent)]
    if ends_sections and kept and kept[-1].indent == indent:
        kept.pop()
    return kept[-4:]


def _row_above(rows: list[Row], known: list[str]) -> list[str]:
    for row in reversed(rows):
        if not row.of_which and not says("tables.about_row_above", bare_label(row.label)):
            return [row.label] if row.label not in known else []
    return []


def _period(label: str, calendar: Calendar) -> Period | None:
    """Of a label that is mostly a date, such as `Balance at June 30, 2023`, and not `Notes due 2027`."""
    if not has_year(label) or len(without_times(bare_label(label))) > _MOST_WORDS_BESIDE_A_DATE:
        return None
    spans = find_times(label)
    periods = read_time(label, calendar) if len(spans) <= 1 and not says("tables.not_a_period", fold(label)) else ()
    return periods[0] if len(periods) == 1 else None
