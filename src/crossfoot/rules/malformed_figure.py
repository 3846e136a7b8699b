"""`malformed-figure`: digits that are no figure, such as `-238,98`, `1,23,456.00`, `12.34.56`, `100.00-`, `22.78%%`.

In a sentence, a figure is judged only if a unit or a currency shows that it is one. In a table, only if it stands among
well-formed figures: a table with several such cells was more likely misread, and is left alone.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from crossfoot.language import units
from crossfoot.language.figures import read_cell
from crossfoot.language.text import fold
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.model import Column, Grid, Row
from crossfoot.observations.prose import Sentence
from crossfoot.observations.running_text import prose
from crossfoot.records.checks import Check
from crossfoot.records.document import Cell
from crossfoot.records.expression import value
from crossfoot.records.interval import last_place
from crossfoot.rules.material import Material
from crossfoot.rules.reporting import fault

RULE = "malformed-figure"

_DIGITS = re.compile(r"(?<![\d.,a-z])\d+(?:[.,]+\d+)+")
_WELL_FORMED = re.compile(r"(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?")
_UNIT_AFTER = re.compile(rf" ?(?:{units.SCALE}|{units.NAME})")
_CURRENCY_BEFORE = re.compile(rf"{units.BEFORE} ?$")
_IN_CELL = re.compile(r"[-($£€ ]*(?P<digits>\d[\d.,]*\d)(?:(?P<dash>%?-)|(?P<twice>%%)|[%) ]*)")
_NUMERIC = re.compile(r"[-($£€ ]*\d+[.,][-\d.,()% ]*")
_DATE = re.compile(r"\d{1,4}\.(?:0?\d|1[0-2])(?:\.[0-3]?\d|[\d.]*-[\d.]+)")
_TWO_IN_ONE = re.compile(r".*-|-?[\d,]+\.\d\d?(?:[1-9][\d,]*|0)\.\d+%?")
_CENT = Decimal("0.01")
_MOST_IN_ONE_PLACE, _MOST_ODD = 2, 4
# Two cells run together, read as one figure, are far larger than anything near them.
_MOST_TIMES_LARGER = 20

# How the digits may be wrong, and whether what follows the last separator is then the decimals.
_FAULTS = (
    ("comma_for_point", re.compile(r"[1-9]\d{0,2}(?:,\d{3})*,\d\d"), True),
    ("point_for_comma", re.compile(r"[1-9]\d{0,2}(?:[.,]\d{3})+\.\d\d?"), True),
    ("doubled_separator", re.compile(r"\d{1,3}(?:,,?\d{3})*[.,]?\.\d\d?"), True),
    ("misgrouped", re.compile(r"[1-9]\d{0,5}(?:,\d{1,4})+\.\d\d?"), True),
    ("misgrouped", re.compile(r"(?!(?:19|20)\d\d,)[1-9]\d{0,3}(?:,\d{2,4})*,\d{3,4}"), False),
    ("two_points", re.compile(r"\d{1,3}(?:,\d{3})*\.\d\d?\.\d\d"), None),
)


def find_checks(material: Material) -> Iterator[Check]:
    for sentence in prose(material.sentences):
        yield from _in_sentence(sentence)
    for grid in material.grids:
        if not grid.table.uncertain:
            yield from _in_table(grid)


def _diagnose(digits: str) -> tuple[str, str | None] | None:
    """Return the fault, and the digits mended where that can be told, or None for two figures run together."""
    for key, shape, has_decimals in _FAULTS:
        if shape.fullmatch(digits) and len(digits) < 24:
            if has_decimals is None:
                return key, None
            groups = re.split("[.,]+", digits)
            decimals = f".{groups.pop()}" if has_decimals else ""
            return key, f"{Decimal(''.join(groups) + decimals):,f}"
    return None


def _in_sentence(sentence: Sentence) -> Iterator[Check]:
    folded = sentence.folded
    if not says("misprints.punctuated", folded):
        return  # it may be cells of a table, or labels of a chart, that were read as text
    wrong = [match for match in _DIGITS.finditer(folded) if not _WELL_FORMED.fullmatch(match[0])]
    for match in wrong if len(wrong) <= _MOST_IN_ONE_PLACE else ():
        start, end = match.span()
        measured = _UNIT_AFTER.match(folded, end) or _CURRENCY_BEFORE.search(folded[max(0, start - 5) : start])
        if measured and start and (found := _diagnose(match[0])):
            key, mended = found
            if key == "point_for_comma" and folded.startswith("%", end):
                continue  # an amount and its share, run together
            if key == "comma_for_point" and sentence.figures and "." not in folded.rstrip("."):
                key, mended = "short_group", None  # among whole numbers, a digit was more likely dropped
            yield fault(RULE, key, sentence.place(match.span()), expected=mended)
    for match in pattern("misprints.doubled_unit").finditer(folded) if sentence.figures else ():
        figure = next((figure for figure in sentence.figures if figure.start < match.start() < figure.end), None)
        if figure and figure.end < match.end():
            yield fault(RULE, "doubled_unit", sentence.place((figure.start, match.end())))


def _in_table(grid: Grid) -> Iterator[Check]:
    unread = [
        (row, cell)
        for row in grid.rows
        for column, cell in enumerate(grid.table.rows[row.index])
        if (row.index, column) not in grid.facts and (cell.row, cell.column) == (row.index, column) and _is_unread(cell)
    ]
    if not unread:
        yield from _three_decimals(grid)
    for row, cell in unread if len(unread) <= _MOST_IN_ONE_PLACE else ():
        column = next((column for column in grid.columns if column.index == cell.column), None)
        if column and row.label and (check := _in_cell(grid, row, column, cell)):
            yield check


def _is_unread(cell: Cell) -> bool:
    folded = fold(cell.text.string)
    return bool(cell.column and _NUMERIC.fullmatch(folded) and not _DATE.fullmatch(folded) and not read_cell(folded))


def _in_cell(grid: Grid, row: Row, column: Column, cell: Cell) -> Check | None:
    text = cell.text.string
    match = _IN_CELL.fullmatch(fold(text))
    neighbours = [fact for fact in (*grid.down(column), *grid.across(row)) if not fact.nil]
    if not match or len(neighbours) < 3 or _may_be_broken(grid, row, column):
        return None
    digits = match["digits"]
    found = _diagnose(digits)
    if _WELL_FORMED.fullmatch(digits):
        key = "stray_dash" if match["dash"] else "doubled_unit" if match["twice"] else None
        expected: str | None = text[:-1]
    elif found:
        key = found[0]
        expected = found[1] and text[: match.start("digits")] + found[1] + text[match.end("digits") :]
    else:
        return None
    mended = read_cell(expected) if expected else None
    alike = [abs(one.number) for one in neighbours if mended and last_place(one.number) == last_place(mended.number)]
    if not key or (mended and (not alike or abs(mended.number) > max(alike) * _MOST_TIMES_LARGER)):
        return None
    place = grid.filing.cell_place(grid.block, cell, (grid.caption, row.label, column.label))
    return fault(RULE, key, place, expected=expected)


def _may_be_broken(grid: Grid, row: Row, column: Column) -> bool:
    """Tell whether part of the figure may have wrapped into the next row, or the cell taken in its neighbour."""
    rows = grid.table.rows
    below = rows[row.index + 1] if row.index + 1 < len(rows) else None
    if below and not below[0].text.string and below[column.index].text.string:
        return True
    beside = rows[row.index][column.index - 1 : column.index + 2]
    two_in_one = _TWO_IN_ONE.fullmatch(fold(beside[1].text.string))
    return bool(two_in_one) and not all(cell.text.string for cell in beside)


def _three_decimals(grid: Grid) -> Iterator[Check]:
    """Yield the amounts with three decimals among whole numbers, or the only one among amounts with two."""
    odd = [fact for fact in grid.facts.values() if not fact.nil and last_place(fact.number) < _CENT]
    for fact in (fact for fact in odd if len(odd) <= _MOST_ODD and last_place(fact.number) == _CENT / 10):
        down, across = (
            [abs(other.number) for other in line if other not in odd and other.number and other.unit.is_like(fact.unit)]
            for line in (grid.down(fact.column), grid.across(fact.row))
        )
        places, size, text = set(map(last_place, (*down, *across))), abs(fact.number), fact.place.text
        peers = [sum(down)] if fact.row.is_total and not across else across
        if len(down) > 1 and places == {1} and any(1000 <= one < 2000 * size < 4 * one for one in peers):
            check = fault(RULE, "point_for_comma", fact.place, expected=text.replace(".", ","))
            # With its arithmetic, it accounts for the totals that it throws out.
            yield replace(check, stated=fact.operand, expression=1000 * value(fact.operand))
        elif len(down) > 1 and places == {_CENT} and across and len(odd) == 1 and size >= 100:
            mended = re.sub(r"(\.\d\d)0", r"\1", text)
            yield fault(RULE, "stray_decimal", fact.place, expected=mended if mended != text else None)
