"""Read the label of each row, and the sections and rows that it stands under."""

from dataclasses import dataclass, replace

from crossfoot.language.figures import read_cell
from crossfoot.language.indicators import bare_label
from crossfoot.language.periods import Calendar, Period
from crossfoot.language.text import fold, is_chinese
from crossfoot.language.times import find_times, has_year, read_time, without_times
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.bands import Band
from crossfoot.observations.dating import is_balance, is_only_a_time
from crossfoot.observations.model import Row
from crossfoot.observations.unreadable import is_unreadable
from crossfoot.records.document import Cell, Table, Text

_MOST_WORDS_BESIDE_A_DATE = 32  # characters
_DEEPEST = 4


@dataclass(frozen=True, slots=True)
class _Parent:
    """A row that later rows may stand under."""

    label: str
    indent: float
    is_section: bool
    indents_its_rows: bool = False


def read_rows(table: Table, band: Band, calendar: Calendar) -> tuple[Row, ...]:
    """Return the rows of a band's body, titles of sections included."""
    rows: list[Row] = []
    parents: list[_Parent] = []
    dated_section: Row | None = None
    is_form = _is_form(table, band)
    for index in band.body:
        row = _read_row(table, band, index, calendar, rows[-1] if rows else None)
        cells = (table.rows[index][column].text.string for column in band.columns)
        if not row.has_figures and (any(map(is_unreadable, cells)) or (is_form and not _is_title(table, row))):
            rows.append(replace(row, parents=tuple(parent.label for parent in parents if parent.is_section)))
            continue
        parents = _still_open(parents, row, rows[-1] if rows else None)
        if not row.has_figures and row.period:
            dated_section = row
        elif dated_section and _leaves_balance(row, dated_section, parents):
            dated_section = None
        above = [*(parent.label for parent in parents), *row.parents]
        if _is_about_row_above(row):
            above += _row_above(rows, above)
        period = row.period or (dated_section.period if dated_section else None)
        rows.append(replace(row, parents=tuple(above), period=period))
        is_total = row.is_total or (row.has_figures and not row.label and not row.notes)
        if is_total and parents and parents[-1].is_section and parents[-1].indent >= row.indent:
            parents.pop()
        elif _may_be_parent(row):
            parents.append(_Parent(row.label, row.indent, not row.has_figures))
    return tuple(rows)


def _is_form(table: Table, band: Band) -> bool:
    """Tell whether a table prints rows that it has no figures for, as Chinese statements do. They are no titles."""
    filled = {row for row, _ in band.figures}
    blank = [fold(table.rows[row][band.stub.start].text.string).strip() for row in band.body if row not in filled]
    in_a_row = any(not filled.intersection(band.body[at : at + 3]) for at in range(len(band.body) - 2))
    return any(map(is_chinese, blank)) and (in_a_row or any(label.endswith(":") for label in blank))


def _is_title(table: Table, row: Row) -> bool:
    spans = table.rows[row.index][0] is table.rows[row.index][-1]
    return spans or row.bold or row.period is not None or says("tables.title", fold(row.label).strip())


def _read_row(table: Table, band: Band, index: int, calendar: Calendar, previous: Row | None) -> Row:
    """Return a row as its own cells give it. Its only parents are the cells that span it and its neighbours."""
    groups, cell, others = _label_cells(table, band, index)
    label = cell.text.string
    figures = [table.rows[index][column] for column in band.columns if (index, column) in band.figures]
    times = [other.text.string for other in others if _names_a_period(table, band, other)]
    parents = tuple(group.text.string for group in groups)
    if previous and cell.column > band.stub.start and not groups and _names_a_period(table, band, cell):
        label, times = previous.label, [label]  # one label, and a row under it for each year
    period = next(filter(None, (_period(words, calendar) for words in (label, *times, *parents))), None)
    return Row(
        index,
        label,
        parents,
        " ".join(other.text.string for other in others),
        period,
        cell.indent,
        cell.bold,
        any(figure.rule_above for figure in figures),
        bool(figures),
        says("tables.total", bare_label(label)),
        says("tables.of_which", fold(label)),
        says("tables.less", fold(label)),
    )


def _label_cells(table: Table, band: Band, index: int) -> tuple[list[Cell], Cell, list[Cell]]:
    """Return the cells that group several rows, the label, and the row's other cells of words."""
    own = [cell for column, cell in enumerate(table.rows[index]) if cell.column == column and cell.text.string]
    words = [
        cell
        for cell in own
        if not read_cell(cell.text.string) or (cell.column in band.stub and has_year(cell.text.string))
    ]
    leading = [cell for cell in words if cell.column in band.stub]
    if len(leading) > 1 and says("tables.serial", fold(leading[0].text.string)):
        words.remove(leading.pop(0))
    groups = [group] if (group := _unmerged_group(table, band, index)) and len(leading) > (group in leading) else []
    leading = [cell for cell in leading if cell not in groups]
    while len(leading) > 1 and _spans_rows(table, leading[0], index) and not _names_a_period(table, band, leading[1]):
        groups.append(leading.pop(0))
    label = leading[0] if leading else Cell(Text(""), index, 0)
    return groups, label, [cell for cell in words if cell is not label and cell not in groups]


def _unmerged_group(table: Table, band: Band, index: int) -> Cell | None:
    """Return the cell that names a run of rows from the first of them, with blanks under it where it might span."""
    column = band.stub.start

    def continues(row: int) -> bool:
        cells = table.rows[row][column : column + 2] if band.body[0] < row <= band.body[-1] else ()
        return bool(cells) and not cells[0].text.string and any(map(str.isalpha, cells[1].text.string))

    if len(band.stub) < 2:
        return None
    first = next(row for row in range(index, -1, -1) if not continues(row))
    group, label = table.rows[first][column : column + 2]
    are_names = group is not label and all(any(map(str.isalpha, cell.text.string)) for cell in (group, label))
    is_other = says("tables.serial", fold(group.text.string)) or _names_a_period(table, band, label)
    return group if are_names and continues(first + 1) and not is_other else None


def _spans_rows(table: Table, cell: Cell, index: int) -> bool:
    return cell.row < index or (index + 1 < len(table.rows) and table.rows[index + 1][cell.column] is cell)


def _names_a_period(table: Table, band: Band, cell: Cell) -> bool:
    """Tell whether a cell beside the label gives the row's period, and not the year in which something was bought."""
    if cell.column not in band.stub or not says("tables.reporting_period", fold(cell.text.string).strip()):
        return False
    headers = (table.rows[row][cell.column] for row in band.header)
    return all(says("tables.period_column", fold(one.text.string)) for one in headers if one.column == cell.column)


def _still_open(parents: list[_Parent], row: Row, previous: Row | None) -> list[_Parent]:
    """Return the rows and sections that this row stands under.

    A row ends those that are indented as far as it is. A section that does not indent its own rows stays open until
    the next section, and one that names a time until the next such.
    """
    if parents and previous and parents[-1].label == previous.label and row.indent > parents[-1].indent:
        # A total is often indented further than the last of its parts.
        is_total = parents[-1].is_section is False and (row.is_total or row.rule_above)
        parents = parents[:-1] if is_total else [*parents[:-1], replace(parents[-1], indents_its_rows=True)]
    if not row.has_figures and is_only_a_time(row.label):
        earlier = (at for at, parent in enumerate(parents) if parent.is_section and is_only_a_time(parent.label))
        parents = parents[: next(earlier, len(parents))]
    kept = [parent for parent in parents if parent.indent < row.indent or _runs_on(parent, row)]
    begins_section = not row.has_figures and (previous is None or previous.has_figures)
    if begins_section and kept and kept[-1].indent == row.indent and not is_only_a_time(kept[-1].label):
        kept.pop()
    return kept[-_DEEPEST:]


def _runs_on(parent: _Parent, row: Row) -> bool:
    closes_it = row.has_figures and (row.is_total or not row.label or row.rule_above)
    return parent.is_section and parent.indent == row.indent and (closes_it or not parent.indents_its_rows)


def _may_be_parent(row: Row) -> bool:
    """Tell whether later rows may be parts of this one. Movements indented under a balance are not."""
    folded = fold(row.label)
    opens_account = row.has_figures and (says("tables.opening", folded) or (row.period and is_balance(folded)))
    return bool(row.label) and not row.is_total and not (opens_account and folded.isascii())


def _leaves_balance(row: Row, section: Row, parents: list[_Parent]) -> bool:
    """Tell whether a row comes after the parts of a dated balance, and so is a movement."""
    is_outside = bool(row.label) and all(parent.label != section.label for parent in parents)
    return is_outside and row.has_figures and says("tables.called_a_balance", fold(section.label))


def _is_about_row_above(row: Row) -> bool:
    return row.of_which or says("tables.about_row_above", bare_label(row.label))


def _row_above(rows: list[Row], known: list[str]) -> list[str]:
    row = next((row for row in reversed(rows) if not _is_about_row_above(row)), None)
    return [row.label] if row and row.label not in known else []


def _period(label: str, calendar: Calendar) -> Period | None:
    """Return the period of a label that is mostly a date, such as `Balance at June 30, 2023`."""
    if not has_year(label):
        return None
    words = pattern("tables.named_for_a_year").sub(" ", fold(label))
    as_at = pattern("tables.as_at").search(words)
    if as_at and has_year(words[as_at.start() :]):
        words = words[as_at.start() :]
    if not has_year(words) or len(without_times(bare_label(words))) > _MOST_WORDS_BESIDE_A_DATE:
        return None
    periods = (
        read_time(words, calendar) if len(find_times(words)) <= 1 and not says("tables.not_a_period", words) else ()
    )
    return periods[0] if len(periods) == 1 else None
