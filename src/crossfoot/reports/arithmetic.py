"""Write a check's expression out: in figures, in the labels of its rows, or as a spreadsheet formula."""

from collections.abc import Callable
from decimal import Decimal

from crossfoot.language.wording import catalogue, word
from crossfoot.records.checks import Check, Message, Verdict
from crossfoot.records.expression import ONE, Expression, Operand, Operation, operands, rounded_like, value

_BINDING = {"+": 1, "-": 1, "*": 2, "/": 2, "root": 3, "abs": 4}


def written(expression: Expression, name: Callable[[Operand], str], *, spreadsheet: bool = False) -> str:
    """Infix notation, with only the brackets that are needed."""
    if isinstance(expression, Operand):
        return name(expression)
    if isinstance(expression, Decimal):
        return f"{expression:f}" if spreadsheet else f"{expression:,f}"
    operator = expression.operator
    terms = [written(term, name, spreadsheet=spreadsheet) for term in expression.terms]
    if operator == "abs":
        return f"ABS({terms[0]})" if spreadsheet else f"|{terms[0]}|"
    terms = [f"({text})" if _needs_brackets(expression, index, text) else text for index, text in enumerate(terms)]
    if operator == "root":
        return f"{terms[0]}^(1/{terms[1]})"
    return (operator if spreadsheet else f" {operator.replace('*', '×')} ").join(terms)


def _needs_brackets(parent: Operation, index: int, text: str) -> bool:
    term, outer = parent.terms[index], _BINDING[parent.operator]
    if index and text.startswith("-"):
        return True
    if not isinstance(term, Operation):
        return False
    inner = _BINDING[term.operator]
    return inner < outer or (inner == outer and (parent.operator == "root" or (index > 0 and parent.operator in "-/")))


def in_figures(check: Check, language: str) -> str:
    """`612,345.67 / 13,699,008.00 = 4.47% ≠ 4.56%`. Units of money are shown only where they differ."""
    expression, stated = check.expression, check.stated
    if expression is None:
        return ""
    mixed = len({o.scale for side in (expression, stated) for o in operands(side) if o.scale >= ONE}) > 1

    def figure(number: Decimal, scale: Decimal) -> str:
        return _scaled(f"{number:,f}", scale, language) if scale < ONE or mixed else f"{number:,f}"

    text = written(expression, lambda operand: figure(operand.number, operand.scale))
    result = recomputed(check)
    if stated is None or result is None:
        return text
    if not isinstance(expression, Operand):
        text += f" = {figure(result, stated.scale)}"
        if check.relation == "=" and result == stated.number:
            return text
    return f"{text} {_sign(check, result, stated.number)} {figure(stated.number, stated.scale)}"


def recomputed(check: Check) -> Decimal | None:
    """The expression's result, in the stated figure's unit and to its last place."""
    if check.expression is None or check.stated is None:
        return None
    try:
        return rounded_like(value(check.expression), check.stated)
    except ArithmeticError:
        return None


def _sign(check: Check, result: Decimal, stated: Decimal) -> str:
    if result == stated:
        return "=" if check.relation == "=" else "≈"
    if check.relation != "=":
        return "<" if result < stated else ">"
    return "≈" if check.verdict is Verdict.AGREES else "≠"


def _scaled(digits: str, scale: Decimal, language: str) -> str:
    key = f"report.scale{scale.adjusted():+}"
    if scale == ONE:
        return digits
    if key in catalogue() and scale == ONE.scaleb(scale.adjusted()):
        return word(Message(key, {"number": digits}), language)
    return f"({digits} × {scale:,f})"


def in_labels(check: Check) -> str:
    """`固定资产 / 资产总计`: an operand is named by its row, its column, or both, whichever tells it from the rest."""
    cells = [operand.place for operand in operands(check.expression) if operand.place.cell]
    if not isinstance(check.expression, Operation) or not cells:
        return ""
    one_column = len(cells) > 1 and len({place.column_label for place in cells}) == 1

    def label(operand: Operand) -> str:
        row, column = operand.place.row_label, operand.place.column_label
        if row and column and not one_column:
            return f"{row} [{column}]"
        return row or column or operand.place.text

    return written(check.expression, label)
