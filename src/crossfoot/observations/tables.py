"""Turn each table of a filing into grids of facts."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from crossfoot.language.indicators import bare_label
from crossfoot.language.periods import Calendar, Period
from crossfoot.language.text import fold
from crossfoot.language.times import has_year, read_time
from crossfoot.language.units import Kind, Unit
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.bands import Band, split_bands
from crossfoot.observations.cell_units import CellUnits, units_of_amounts
from crossfoot.observations.columns import corner_text, read_columns, role_of
from crossfoot.observations.dating import date_rows, implied_period, periods_across
from crossfoot.observations.filing import Filing, Scope, scope_of
from crossfoot.observations.implied_units import implied_units
from crossfoot.observations.model import Fact, Grid, Role, Row
from crossfoot.observations.numbering import lists_exhibits
from crossfoot.observations.preamble import Preamble, read_preamble
from crossfoot.observations.rows import read_rows
from crossfoot.records.document import Table
from crossfoot.records.expression import ONE, Operand

_MOST_BLOCKS_AT_A_PAGE_BREAK = 4


def read_grids(filing: Filing) -> list[Grid]:
    """Return the grids of all the tables that hold figures, in reading order."""
    blocks = enumerate(filing.document.blocks)
    tables = [
        (block, table, [] if lists_exhibits(table) else split_bands(table))
        for block, table in blocks
        if isinstance(table, Table)
    ]
    headers = (
        cell for _, table, bands in tables for band in bands for row in band.header for cell in table.rows[row][1:]
    )
    names_group = any(says("context.group_column", fold(text)) for text in {cell.text.string for cell in headers})
    drafts: list[_Draft] = []
    preamble = None
    for block, table, bands in tables:
        preamble = read_preamble(filing, block, preamble)
        if drafts and len(bands) == 1 and _goes_on(drafts[-1], block, table, bands[0], preamble):
            drafts.append(_continuation(drafts[-1], block, table, bands[0]))
        else:
            drafts += _drafts(filing, block, table, bands, preamble, names_group)
    for draft in drafts:
        _fill(draft, draft.grid.unit or filing.settings[draft.grid.block].unit)
    grids = [draft.grid for draft in drafts]
    implied = implied_units(grids)
    for draft in drafts:
        if draft.grid in implied:
            _fill(draft, implied[draft.grid])
    return grids


class _Draft(NamedTuple):
    """A grid whose facts are still to be filled in, and what they are filled from."""

    grid: Grid
    band: Band
    declaration: str  # the words that declare its units, folded
    period: Period | None  # of the cells that no row or column dates


def _drafts(
    filing: Filing, block: int, table: Table, bands: list[Band], preamble: Preamble, names_group: bool
) -> Iterator[_Draft]:
    """Yield a grid for each band. What one says of the unit and the period holds for those below it."""
    declared = _amount_unit(preamble.units)
    stated = preamble.period
    for band in bands:
        corner = corner_text(table, band)
        declared = _unit_in_table(table, band) or declared
        undated = pattern("tables.named_for_a_year").sub(" ", fold(corner))
        dated = read_time(undated, filing.calendar) if has_year(undated) else ()
        stated = dated[0] if len(dated) == 1 else stated
        calendar = _as_of(filing.calendar, stated)
        columns = read_columns(table, band, preamble, calendar, names_group)
        rows = read_rows(table, band, filing.calendar)
        if not any(column.period for column in columns):
            rows = date_rows(rows, calendar)
        scope = _corner_scope(table, band) or preamble.scope
        grid = Grid(filing, block, table, preamble.caption, scope, rows, columns, {}, preamble.is_statement, declared)
        declaration = fold(" ".join((preamble.declaration, corner, columns[0].label)))
        yield _Draft(grid, band, declaration, stated or implied_period(columns, calendar))
        stated = next((row.period for row in reversed(rows) if row.period and not row.has_figures), stated)


def _goes_on(last: _Draft, block: int, table: Table, band: Band, preamble: Preamble) -> bool:
    """Tell whether a table with no header is the rest of the one before it, after a page break."""
    near = block - last.grid.block <= _MOST_BLOCKS_AT_A_PAGE_BREAK and not preamble.leads_in
    same_shape = len(table.rows[0]) == len(last.grid.table.rows[0]) and band.columns == last.band.columns
    return near and same_shape and not band.header and any(column.period for column in last.grid.columns)


def _continuation(last: _Draft, block: int, table: Table, band: Band) -> _Draft:
    rows = read_rows(table, band, last.grid.filing.calendar)
    columns = tuple(map(replace, last.grid.columns))
    return last._replace(
        grid=replace(last.grid, block=block, table=table, rows=rows, columns=columns, facts={}), band=band
    )


def _as_of(calendar: Calendar, stated: Period | None) -> Calendar:
    """Return the calendar in which 期末 and 本期 refer to the period that the lines before the table name."""
    if not stated or stated.end > calendar.current.end:
        return calendar
    return replace(calendar, current=Period(stated.end, stated.months or calendar.months_into_year(stated.end)))


def _corner_scope(table: Table, band: Band) -> Scope | None:
    """Return the scope that the header over the labels names. Those further in are about other things."""
    return scope_of(" ".join(dict.fromkeys(table.rows[row][band.stub.start].text.string for row in band.header)))


def _amount_unit(units: tuple[Unit, ...]) -> Unit | None:
    """Return the unit for money among those declared (`单位：万吨、万元、%`). Of several others, none is sure."""
    scaled = [unit for unit in units if unit.scale]
    money = [unit for unit in scaled if unit.kind is Kind.MONEY and unit.scale]
    amounts = money or [unit for unit in scaled if not unit.is_rate] or scaled
    if len(amounts) > 1 and not money:
        return Unit()
    return max(amounts, key=lambda unit: unit.scale or 0, default=None)


def _unit_in_table(table: Table, band: Band) -> Unit | None:
    """Return the unit declared in the corner, across the header, or in a line of its own above the figures."""
    first_figures = min(row for row, _ in band.figures)
    for index in (*band.header, *(row for row in band.body if row < first_figures)):
        for cell in table.rows[index]:
            folded = fold(cell.text.string)
            declares = says("units.in_scale", folded) or says("units.declaration", folded)
            general = cell.column in band.stub or (declares and not _is_a_count(folded))
            if general and (unit := _amount_unit(units_of_amounts(folded))) and not unit.is_rate:
                return unit
    return None


def _is_a_count(folded: str) -> bool:
    """Tell whether a header gives the unit of its own count, as `Shares (000's)` does, and not that of the money."""
    name = folded.partition("(")[0]
    return says("aspects.counted", name) and not units_of_amounts(name)


def _fill(draft: _Draft, table_unit: Unit) -> None:
    grid, band = draft.grid, draft.band
    units = CellUnits(grid, band, table_unit, draft.declaration)
    labels = [column.label for column in grid.columns]
    for row in grid.rows:
        if not row.has_figures:
            continue
        row_role, row_scope = _row_role(row), _row_scope(row)
        periods = periods_across(row, grid.columns, draft.period, grid.filing.calendar)
        for column, label, period in zip(grid.columns, labels, periods, strict=True):
            if figure := band.figures.get((row.index, column.index)):
                cell = grid.table.rows[row.index][column.index]
                place = grid.filing.cell_place(grid.block, cell, (grid.caption, row.label, label))
                unit = units.of(figure, row, column)
                operand = Operand(place, figure.number, unit.scale or ONE, exact=figure.nil)
                scope = row_scope or column.scope or grid.scope
                role = _role(row_role if column.role is Role.LEVEL else column.role, unit)
                grid.facts[row.index, column.index] = Fact(operand, unit, period, role, scope, row, column, grid)


def _row_role(row: Row) -> Role:
    name = bare_label(row.label)
    if says("tables.about_row_above", name) or says("tables.share", name):
        return role_of(name)
    is_result = row.is_total or row.rule_above or says("footing.result", name)
    roles = [role_of(words) for words in (name, *(() if is_result else row.parents[-1:]))]
    return Role.GROWTH if Role.GROWTH in roles else Role.CHANGE if Role.CHANGE in roles else Role.LEVEL


def _role(role: Role, unit: Unit) -> Role:
    if role in (Role.CHANGE, Role.GROWTH):
        return Role.GROWTH if unit.kind is Kind.PERCENT else Role.CHANGE
    return role if unit.is_rate else Role.LEVEL


def _row_scope(row: Row) -> Scope | None:
    """Return the parent's scope for a row such as `资产负债率（母公司）`, or one in a section for the parent."""
    scope = next(filter(None, map(scope_of, (row.label, *reversed(row.parents)))), None)
    return scope if scope is Scope.PARENT else None
