"""Decide the unit of each figure in a table, from the nearest thing that names one."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import groupby

from crossfoot.language.figures import Figure, read_cell
from crossfoot.language.indicators import bare_label
from crossfoot.language.text import fold
from crossfoot.language.units import NO_UNIT, PERCENT, Kind, Unit, declared_units
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.bands import Band
from crossfoot.observations.model import Column, Fact, Grid, Role, Row
from crossfoot.records.checks import Blanks, Message
from crossfoot.records.expression import ONE

_UNSCALED = Unit(Kind.PLAIN, ONE)
_LARGEST_RATE = 1000  # per cent
_DEAREST_SHARE = 10_000
_MOST_SHARES = 3 * 10**10  # more than any US issuer has
_SCALE_NAMES = {
    Decimal(1): "ones",
    Decimal(10**3): "thousands",
    Decimal(10**4): "ten-thousands",
    Decimal(10**6): "millions",
    Decimal(10**8): "hundred-millions",
    Decimal(10**9): "billions",
}


def units_of_amounts(folded: str) -> tuple[Unit, ...]:
    """Return the units declared for amounts: `shares in thousands, $ in millions` declares millions."""
    others = declared_units(pattern("tables.share_scale").sub("", folded))
    return others if any(unit.scale for unit in others) else declared_units(folded)


def side_by_side(own: Fact, other: Fact) -> Blanks:
    """Return two cells as a message quotes them, which is with their units where their scales differ."""
    if own.unit.scale and other.unit.scale and own.unit.scale != other.unit.scale:
        return {"stated": _with_unit(own), "other": _with_unit(other)}
    return {"stated": own.place.text, "other": other.place.text}


def _with_unit(fact: Fact) -> Message | str:
    text, unit = fact.place.text, fact.unit
    if fact.nil or unit.is_rate or ((printed := read_cell(text)) and printed.unit.scale):
        return text
    scale = fact.operand.scale
    scaled = Message(f"statements.in-{_SCALE_NAMES.get(scale, 'units-of')}", {"figure": text, "scale": f"{scale:,f}"})
    is_yuan = unit.kind is Kind.MONEY and unit.name in ("", "CNY") and fact.filing.language == "zh"
    return Message("statements.in-yuan", {"figure": scaled}) if is_yuan else scaled


class CellUnits:
    """The units of a grid's cells. A figure's own comes first, then its row's, its column's and the table's."""

    def __init__(self, grid: Grid, band: Band, table_unit: Unit, declaration: str) -> None:
        self._table, self._band, self._table_unit = grid.table, band, table_unit
        shares = pattern("tables.share_scale").search(declaration)
        self._share_unit = declared_units(shares["scale"])[0] if shares else None
        self._excepted = declaration.partition("except")[2].partition(")")[0]
        self._of_column = {column: self._column_unit(column) for column in grid.columns}
        levels = [column for column in grid.columns if column.role is Role.LEVEL]
        levels = [column for column in levels if not (unit := self._of_column[column]) or not unit.is_rate] or levels
        self._of_row = {row: self._row_unit(row, levels) for row in grid.rows if row.has_figures}
        for _, section in groupby(self._of_row, key=lambda row: row.parents):
            first, *rows = section
            ends = {self._of_row[row] for row in (first, *rows[-1:])}
            if first.parents and ends == {PERCENT} and rows and rows[-1].is_total:  # only those two are signed
                self._of_row |= {row: PERCENT for row in rows if _may_be_rates(band.across(row.index))}
        amounts = [figure for figure in band.figures.values() if figure.number and not figure.unit.is_rate]
        whole = sum(_decimals(figure) < 2 for figure in amounts)
        # Beside amounts in whole millions, `$0.81` is an amount for each share, whatever its label.
        self._cents_are_prices = grid.filing.language == "en" and (
            whole * 3 > len(amounts) or says("tables.per_share", fold(grid.caption).partition("except")[0])
        )

    def of(self, figure: Figure, row: Row, column: Column) -> Unit:
        if figure.unit.scale is not None:
            return figure.unit
        by_row, by_column = self._of_row[row], self._of_column[column]
        column_first = column.role in (Role.SHARE, Role.GROWTH) or (by_column is _UNSCALED and by_row is not PERCENT)
        named = [unit for unit in ((by_column, by_row) if column_first else (by_row, by_column)) if unit]
        named.append(self._table_unit)
        if figure.unit.kind is Kind.MONEY:
            unit = figure.unit._replace(scale=next((u.scale for u in named if u.scale and not u.is_rate), None))
        else:
            unit = next((unit for unit in named if unit.scale), named[0])
        if self._cents_are_prices and not unit.is_rate and unit.scale != ONE and _decimals(figure) >= 2:
            return figure.unit._replace(scale=ONE)
        return unit

    def _column_unit(self, column: Column) -> Unit | None:
        if says("tables.share", fold(column.label)) and self._band.holds_amounts(column.index):
            return column.unit if column.unit and not column.unit.is_rate else None
        figures = self._band.down(column.index)
        if unit := _signed_once(figures):
            return unit
        texts = (self._table.rows[row][column.index] for row in self._band.body)
        first = next((cell.text.string for cell in texts if cell.text.string and cell.column == column.index), "")
        if column.role is Role.CHANGE and first.endswith("%") and _may_be_rates(figures):
            return PERCENT  # the sign stands after a mark, such as `NM %`
        name = next((header for header in reversed(column.headers) if bare_label(header)), "")
        if self._is_excepted(name):
            return _UNSCALED
        if column.unit and column.unit.scale and not (name.isascii() and _named_by(name, figures) is _UNSCALED):
            return column.unit
        if column.role is Role.GROWTH or (column.role is Role.SHARE and _may_be_rates(figures, column.role)):
            return PERCENT
        return self._of_shares(name, figures) or _named_by(name, figures)

    def _row_unit(self, row: Row, levels: Sequence[Column]) -> Unit | None:
        cells = (self._band.figures.get((row.index, column.index)) for column in levels)
        figures = [figure for figure in cells if figure and (not figure.nil or figure.unit.is_rate)]
        if unit := _signed_once(figures) or _declared(row.label) or _declared(row.notes):
            return unit
        of_section = next(filter(None, map(_declared, reversed(row.parents))), None)
        unit = self._of_shares(row.label, figures, of_section) or _named_by(row.label, figures)
        if unit is PERCENT:
            return unit if _may_be_rates(figures) else None
        return unit or (_UNSCALED if self._is_excepted(row.label) else of_section or self._section_unit(row, figures))

    def _is_excepted(self, label: str) -> bool:
        """Tell whether `in thousands, except monthly payment` names a label. Shares have rules of their own."""
        name = bare_label(label) if self._excepted else ""
        return " " in name and "share" not in name and name in self._excepted

    def _section_unit(self, row: Row, figures: Sequence[Figure]) -> Unit | None:
        if says("tables.share_count", bare_label(row.label)) or not row.parents:
            return None
        section = row.parents[-1]
        if says("lists.a_rate", fold(section)) and any(abs(figure.number) >= _LARGEST_RATE for figure in figures):
            return None  # these are the amounts that the ratio is worked from
        return _UNSCALED if _named_by(section, figures, decimals=2) is _UNSCALED else self._of_shares(section, figures)

    def _of_shares(self, label: str, figures: Sequence[Figure], declared: Unit | None = None) -> Unit | None:
        """Return the unit of a number of shares: their own if declared, or ones if the table's would make too many."""
        if not says("tables.counts_shares", fold(label)) or any(figure.unit.kind is Kind.MONEY for figure in figures):
            return None
        largest = max((abs(figure.number) for figure in figures), default=0)
        too_many = largest * (self._table_unit.scale or 0) > _MOST_SHARES
        return declared or self._share_unit or (_UNSCALED if too_many else None)


def _declared(words: str) -> Unit | None:
    units = declared_units(fold(words))
    return units[0] if units and units[0].scale else None


def _signed_once(figures: Sequence[Figure]) -> Unit | None:
    """Return the rate that the first figure is in. English tables sign only the first row and the total."""
    return figures[0].unit if figures and figures[0].unit.is_rate and _may_be_rates(figures) else None


def _may_be_rates(figures: Sequence[Figure], role: Role = Role.LEVEL) -> bool:
    return all(
        figure.unit.is_rate or ((figure.unit == NO_UNIT or role is Role.SHARE) and abs(figure.number) < _LARGEST_RATE)
        for figure in figures
    )


def _named_by(label: str, figures: Sequence[Figure], decimals: int = 1) -> Unit | None:
    name = bare_label(label)
    if says("tables.rate", name):
        return PERCENT
    if says("tables.per_share", pattern("tables.remark").sub("", fold(label))):
        fine = all(_decimals(figure) >= decimals and abs(figure.number) < _DEAREST_SHARE for figure in figures)
        return _UNSCALED if fine else None
    return _UNSCALED if says("tables.unscaled", name) else None


def _decimals(figure: Figure) -> int:
    return len(f"{figure.number:f}".partition(".")[2])
