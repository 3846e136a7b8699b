"""Decide the unit of each figure in a table, from the nearest thing that names one."""

from crossfoot.language.figures import Figure
from crossfoot.language.indicators import bare_label
from crossfoot.language.text import fold
from crossfoot.language.units import NO_UNIT, PERCENT, Kind, Unit, declared_units
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.bands import Band
from crossfoot.observations.model import Column, Role, Row
from crossfoot.records.expression import ONE

_UNSCALED = Unit(Kind.PLAIN, ONE)


def units_of_amounts(folded: str) -> tuple[Unit, ...]:
    """`shares in thousands, $ in millions` declares millions."""
    others = declared_units(pattern("tables.share_scale").sub("", folded))
    return others if any(unit.scale for unit in others) else declared_units(folded)


class CellUnits:
    def __init__(
        self, band: Band, rows: tuple[Row, ...], columns: tuple[Column, ...], table_unit: Unit, corner: str
    ) -> None:
        self._band, self._table_unit = band, table_unit
        shares = pattern("tables.share_scale").search(fold(corner))
        self._share_unit = declared_units(shares["scale"])[0] if shares else None
        self._of_column = {column: self._column_unit(column, rows) for column in columns}
        self._of_row = {row: self._row_unit(row, columns) for row in rows if row.has_figures}

    def of(self, figure: Figure, row: Row, column: Column) -> Unit:
        if figure.unit.scale is not None:
            return figure.unit
        by_row, by_column = self._of_row[row], self._of_column[column]
        order = (by_column, by_row) if column.role in (Role.SHARE, Role.GROWTH) else (by_row, by_column)
        named = [unit for unit in (*order, self._table_unit) if unit]
        if figure.unit.kind is Kind.MONEY:
            scale = next((unit.scale for unit in named if unit.scale and not unit.is_rate), None)
            return figure.unit._replace(scale=scale)
        return next((unit for unit in named if unit.scale), named[0])

    def _column_unit(self, column: Column, rows: tuple[Row, ...]) -> Unit | None:
        if says("tables.share", fold(column.label)) and self._band.holds_amounts(column.index):
            return column.unit if column.unit and not column.unit.is_rate else None
        if column.unit and column.unit.scale:
            return column.unit
        figures = [
            figure for row in rows if (figure := self._band.figures.get((row.index, column.index))) and not figure.nil
        ]
        if column.role is Role.GROWTH or (column.role is Role.SHARE and all(abs(f.number) < 1000 for f in figures)):
            return PERCENT
        # English tables print the sign on the first row and the total only.
        if figures and figures[0].unit.is_rate and all(_might_be_rate(figure) for figure in figures):
            return figures[0].unit
        return _named_by(column.headers[-1]) if column.headers else None

    def _row_unit(self, row: Row, columns: tuple[Column, ...]) -> Unit | None:
        levels = [self._band.figures.get((row.index, column.index)) for column in columns if column.role is Role.LEVEL]
        if (
            levels
            and levels[0]
            and levels[0].unit.is_rate
            and all(_might_be_rate(figure) for figure in levels if figure)
        ):
            return levels[0].unit
        for words in (row.label, row.notes):
            if (units := declared_units(fold(words))) and units[0].scale:
                return units[0]
        if self._share_unit and any(says("tables.counts_shares", fold(w)) for w in (row.label, *row.parents[-1:])):
            return self._share_unit
        unit = _named_by(row.label)
        if unit is PERCENT and not all(_might_be_rate(figure) for figure in levels if figure):
            return None
        return unit or _section_unit(row)


def _might_be_rate(figure: Figure) -> bool:
    return figure.unit.is_rate or (figure.unit == NO_UNIT and abs(figure.number) < 1000)


def _named_by(label: str) -> Unit | None:
    name = bare_label(label)
    if says("tables.rate", name):
        return PERCENT
    return _UNSCALED if says("tables.unscaled", name) and not says("tables.share_count", name) else None


def _section_unit(row: Row) -> Unit | None:
    if says("tables.share_count", bare_label(row.label)):
        return None
    for parent in reversed(row.parents):
        if (units := declared_units(fold(parent))) and units[0].scale:
            return units[0]
    return _UNSCALED if row.parents and _named_by(row.parents[-1]) is _UNSCALED else None
