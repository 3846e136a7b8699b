"""A check's operands as numbers in its row, and its arithmetic as a live formula over them."""

from dataclasses import replace
from decimal import Decimal

from xlsxwriter.utility import xl_rowcol_to_cell

from crossfoot.records.checks import Check
from crossfoot.records.expression import ONE, Expression, Operand, Operation, operands, value
from crossfoot.records.interval import last_place
from crossfoot.reports.arithmetic import written
from crossfoot.reports.workbook.sheet import Sheet

PER_CENT = Decimal("0.01")
FORMULA_LIMIT = 8_000  # Excel refuses a longer formula


def write(sheet: Sheet, check: Check) -> None:
    """The operands fill the columns after the sheet's own, so that sorting the rows keeps each formula right."""
    stated, expression = check.stated, check.expression
    if stated:
        sheet.number(sheet.index["stated"], _in_cell(stated), _pattern(stated))
    cells = {}
    for at, operand in enumerate(dict.fromkeys(operands(expression)), len(sheet.index)):
        if at >= sheet.width:
            sheet.head(at, sheet.book.say("operand", number=at - len(sheet.index) + 1), 17)
        sheet.number(at, _in_cell(operand), _pattern(operand), font_color="#1F4FBF")
        cells[operand] = xl_rowcol_to_cell(sheet.row, at)
    if stated is None or expression is None:
        return
    try:
        result = value(expression) / _factor(stated)
    except ArithmeticError:
        return
    formula = _formula(expression, stated, cells, result)
    if len(formula) < FORMULA_LIMIT:
        here, there = (xl_rowcol_to_cell(sheet.row, sheet.index[key]) for key in ("stated", "recomputed"))
        sheet.formula(sheet.index["recomputed"], formula, result, _pattern(stated))
        sheet.formula(sheet.index["difference"], f"{here}-{there}", _in_cell(stated) - result, _pattern(stated))


def _formula(expression: Expression, stated: Operand, cells: dict[Operand, str], result: Decimal) -> str:
    """Units appear as factors only where they do not cancel."""
    if len({_factor(operand) for operand in (stated, *cells)} - {ONE}) <= 1 and _units_cancel(expression, result):
        return written(expression, cells.__getitem__, spreadsheet=True)

    def term(operand: Operand) -> str:
        return cells[operand] if _factor(operand) == ONE else f"({cells[operand]}*{operand.scale:f})"

    formula = written(expression, term, spreadsheet=True)
    return formula if _factor(stated) == ONE else f"({formula})/{stated.scale:f}"


def _units_cancel(expression: Expression, result: Decimal) -> bool:
    try:
        return abs(value(_as_in_cells(expression)) - result) <= abs(result).scaleb(-20)
    except ArithmeticError:
        return False


def _as_in_cells(expression: Expression) -> Expression:
    if isinstance(expression, Operation):
        return replace(expression, terms=tuple(map(_as_in_cells, expression.terms)))
    return _in_cell(expression) if isinstance(expression, Operand) else expression


def _in_cell(operand: Operand) -> Decimal:
    """A spreadsheet holds 4.5% as 0.045, and any other figure as it is printed."""
    return operand.number * PER_CENT if operand.scale == PER_CENT else operand.number


def _factor(operand: Operand) -> Decimal:
    return ONE if operand.scale == PER_CENT else operand.scale


def _pattern(operand: Operand) -> str:
    decimals = max(0, -last_place(operand.number).adjusted())
    return "#,##0" + ("." + "0" * decimals if decimals else "") + ("%" if operand.scale == PER_CENT else "")
