"""How large a figure is, for putting the largest first."""

from decimal import Decimal
from typing import NamedTuple

from crossfoot.language.figures import Figure, find_figures, read_cell
from crossfoot.language.text import fold
from crossfoot.language.units import NO_UNIT, Kind, Unit, declared_units
from crossfoot.records.checks import Check
from crossfoot.records.document import Document, Place, Table
from crossfoot.records.expression import ONE
from crossfoot.records.result import Result

_UNIT_LINES = 3  # the blocks above a table among which its unit is looked for
_ORDER = {Kind.MONEY: 3, Kind.PLAIN: 2, Kind.QUANTITY: 2, Kind.MULTIPLE: 1, Kind.PERCENT: 1, Kind.POINTS: 1}


class Amount(NamedTuple):
    number: Decimal  # unsigned
    scale: Decimal
    unit: Unit

    @property
    def size(self) -> Decimal:
        return self.number * self.scale

    @property
    def rank(self) -> tuple[int, Decimal]:
        """Sorts the largest first: money, then quantities, then rates, since one cannot be weighed against another."""
        return -_ORDER[self.unit.kind] if self.number else 0, -self.size


NOTHING = Amount(Decimal(0), ONE, NO_UNIT)


class Amounts:
    """The sizes of a result's figures."""

    def __init__(self, result: Result) -> None:
        self._documents = [source.content for source in result.documents]
        # The checker knows the scale of `$9,230` in a filing that says once that it is all in millions.
        self._scales = {figure.place: figure.scale for figure in result.figures}

    def of(self, check: Check) -> Amount:
        """Return the size of a check's subject. Words and dates have none."""
        place, figure = check.subject, _figure(check.subject)
        if figure is None:
            return NOTHING
        unit = figure.unit
        if place.cell and unit.scale is None and (declared := _declared(place, self._documents[place.document])):
            # A table that says only "in millions" is of money.
            unit = declared._replace(kind=Kind.MONEY) if declared.kind is Kind.PLAIN else declared
        stated = check.stated.scale if check.stated and check.stated.place == place else None
        scale = stated or self._scales.get(place) or unit.scale or ONE
        return Amount(abs(figure.number), scale, unit._replace(kind=Kind.PERCENT) if scale < ONE else unit)

    def error(self, check: Check) -> Amount:
        """Return by how much a failing check's subject is out, in its own unit. A wrong word is out by nothing."""
        printed, text = _figure(check.subject), check.expected or ""
        expected = read_cell(text) or next(iter(find_figures(text)), None)
        if printed is None or expected is None:
            return NOTHING
        right, scales = expected.number, (expected.unit.scale, printed.unit.scale)
        if scales[0] and scales[1] and scales[0] != scales[1]:  # the digits were right, and the unit was not
            right = right * scales[0] / scales[1]
        return self.of(check)._replace(number=abs(printed.number - right))


def _figure(place: Place) -> Figure | None:
    if place.cell and (figure := read_cell(place.text)):
        return figure
    end = place.offset + len(place.text)
    return next((f for f in find_figures(place.context) if f.start < end and place.offset < f.end), None)


def _declared(place: Place, document: Document) -> Unit | None:
    """Return the unit that the words nearest to a cell declare."""
    table, above = document.blocks[place.block], document.blocks[max(0, place.block - _UNIT_LINES) : place.block]
    corner = [table.rows[0][0].text.string] if isinstance(table, Table) else []
    lines = [block.text.string for block in reversed(above) if not isinstance(block, Table)]
    texts = place.column_label, place.row_label, *corner, *lines
    return next((units[0] for text in texts if (units := declared_units(fold(text)))), None)
