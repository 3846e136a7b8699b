"""Turn each table of a filing into grids of facts."""

from collections.abc import Iterator
from dataclasses import replace

from crossfoot.language.indicators import bare_label
from crossfoot.language.periods import Calendar, Period
from crossfoot.language.text import fold
from crossfoot.language.times import has_year, read_time
from crossfoot.language.units import Kind, Unit
from crossfoot.language.vocabulary import says
from crossfoot.observations.bands import Band, split_bands
from crossfoot.observations.cell_units import CellUnits, units_of_amounts
from crossfoot.observations.columns import corner_text, read_columns, role_of
from crossfoot.observations.dating import date_rows, implied_period, period_of_cell
from crossfoot.observations.filing import Filing, Scope, scope_of
from crossfoot.observations.model import Fact, Grid, Role, Row
from crossfoot.observations.preamble import Preamble, read_preamble
from crossfoot.observations.rows import read_rows
from crossfoot.records.document import Table
from crossfoot.records.expression import ONE, Operand


def read_grids(filing: Filing) -> list[Grid]:
    blocks = enumerate(filing.document.blocks)
    tables = [(block, table, split_bands(table)) for block, table in blocks if isinstance(table, Table)]
    headers = (
        cell for _, table, bands in tables for band in bands for row in band.header for cell in table.rows[row][1:]
    )
    names_group = any(says("context.group_column", fold(text)) for text in {cell.text.string for cell in headers})
    grids: list[Grid] = []
    preamble = None
    for block, table, bands in tables:
        preamble = read_preamble(filing, block, preamble)
        grids += _grids(filing, block, table, bands, preamble, names_group)
    return grids


def _grids(
    filing: Filing, block: int, table: Table, bands: list[Band], preamble: Preamble, names_group: bool
) -> Iterator[Grid]:
    """What one band says of the unit and the period holds for those below it, until another says otherwise."""
    declared = _amount_unit(preamble.units)
    stated = preamble.period
    for band in bands:
        corner = corner_text(table, band)
        declared = _unit_in_table(table, band) or declared
        dated = read_time(corner, filing.calendar) if has_year(corner) else ()
        stated = dated[0] if len(dated) == 1 else stated
        calendar = _as_of(filing.calendar, stated)
        columns = read_columns(table, band, calendar, names_group)
        rows = read_rows(table, band, filing.calendar)
        if not any(column.period for column in columns):
            rows = date_rows(rows, calendar)
        scope = _corner_scope(table, band) or preamble.scope
        grid = Grid(filing, block, table, preamble.caption, scope, rows, columns, {}, preamble.is_statement, declared)
        unit = declared or filing.settings[block].unit
        _fill(grid, band, CellUnits(band, rows, columns, unit, corner), stated or implied_period(columns, calendar))
        stated = next((row.period for row in reversed(rows) if row.period and not row.has_figures), stated)
        yield grid


def _as_of(calendar: Calendar, stated: Period | None) -> Calendar:
    """期末 and 本期 refer to the period that the lines before the table name."""
    if not stated or stated.end > calendar.current.end:
        return calendar
    return replace(calendar, current=Period(stated.end, stated.months or calendar.months_into_year(stated.end)))


def _corner_scope(table: Table, band: Band) -> Scope | None:
    """From the first header. One further in is about something else, as 担保人 is in a list of loans."""
    return scope_of(" ".join(dict.fromkeys(table.rows[row][0].text.string for row in band.header)))


def _amount_unit(units: tuple[Unit, ...]) -> Unit | None:
    """Of several (`单位：万吨、万元、%`), the one for money. With several for other things, none is certain."""
    scaled = [unit for unit in units if unit.scale]
    money = [unit for unit in scaled if unit.kind is Kind.MONEY and unit.scale]
    amounts = money or [unit for unit in scaled if not unit.is_rate] or scaled
    if len(amounts) > 1 and not money:
        return Unit()
    return max(amounts, key=lambda unit: unit.scale or 0, default=None)


def _unit_in_table(table: Table, band: Band) -> Unit | None:
    """Declared in the corner, across the header, or in a line of its own above the figures."""
    first_figures = min(row for row, _ in band.figures)
    for index in (*band.header, *(row for row in band.body if row < first_figures)):
        for cell in table.rows[index]:
            folded = fold(cell.text.string)
            general = (
                cell.column < band.columns[0] or says("units.in_scale", folded) or says("units.declaration", folded)
            )
            if general and (unit := _amount_unit(units_of_amounts(folded))) and not unit.is_rate:
                return unit
    return None


def _fill(grid: Grid, band: Band, units: CellUnits, table_period: Period | None) -> None:
    for row in grid.rows:
        if not row.has_figures:
            continue
        row_role, row_scope = _row_role(row), _row_scope(row)
        for column in grid.columns:
            if figure := band.figures.get((row.index, column.index)):
                cell = grid.table.rows[row.index][column.index]
                place = grid.filing.cell_place(grid.block, cell, (grid.caption, row.label, column.label))
                unit = units.of(figure, row, column)
                operand = Operand(place, figure.number, unit.scale or ONE, exact=figure.nil)
                period = period_of_cell(row, column, table_period, grid.filing.calendar)
                scope = row_scope or column.scope or grid.scope
                role = _role(row_role if column.role is Role.LEVEL else column.role, unit)
                grid.facts[row.index, column.index] = Fact(operand, unit, period, role, scope, row, column, grid)


def _row_role(row: Row) -> Role:
    name = bare_label(row.label)
    if says("tables.about_row_above", name) or says("tables.share", name):
        return role_of(name)
    roles = [role_of(words) for words in (name, *row.parents[-1:])]
    return Role.GROWTH if Role.GROWTH in roles else Role.CHANGE if Role.CHANGE in roles else Role.LEVEL


def _role(role: Role, unit: Unit) -> Role:
    if role in (Role.CHANGE, Role.GROWTH):
        return Role.GROWTH if unit.kind is Kind.PERCENT else Role.CHANGE
    return role if unit.is_rate else Role.LEVEL


def _row_scope(row: Row) -> Scope | None:
    """`资产负债率（母公司）`, or a section of the table for the parent."""
    scope = next(filter(None, map(scope_of, (row.label, *reversed(row.parents)))), None)
    return scope if scope is Scope.PARENT else None
