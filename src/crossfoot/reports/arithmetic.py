"""Write a check's expression out: in figures, in the labels of its rows, or as a spreadsheet formula."""

from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal

from crossfoot.language.vocabulary import topic
from crossfoot.language.wording import word
from crossfoot.records.checks import Check, Message, Verdict
from crossfoot.records.expression import ONE, Expression, Operand, Operation, apply, operands, rounded_like, value

_BINDING = {"+": 1, "-": 1, "*": 2, "/": 2, "root": 3, "abs": 4}
_MILLION, _HUNDRED_MILLION, _BILLION = 6, 8, 9  # powers of ten


def tidied(expression: Expression) -> Expression:
    """Return an expression of the same value in the form that an accountant would write.

    Rules turn a sign round with `0 - x` or `-1 × x`, and write growth on a loss as `1 - a / b`, which keeps its
    interval tight and is hard to read. A change of sign that cannot be worked into `x` is left as `-1 × x`.
    """
    if not isinstance(expression, Operation):
        return expression
    match replace(expression, terms=tuple(map(tidied, expression.terms))):
        case Operation("-", (0, inner)) | Operation("*", (-1, inner)) | Operation("*", (inner, -1)):
            return _negated(inner)
        case Operation("-", (1, Operation("/", (later, earlier)))) if _is_negative(earlier):
            return apply("/", apply("-", later, earlier), apply("abs", earlier))
        case same:
            return same


def _negated(expression: Expression) -> Expression:
    match expression:
        case Operation("*", (-1, inner)):
            return inner
        case Operation("-", (first, second)):
            return apply("-", second, first)
        case Operation("/" | "*" as operator, (Operation("-", (_, _)) as difference, *rest)):
            return apply(operator, _negated(difference), *rest)
    return apply("*", -ONE, expression)


def _is_negative(expression: Expression) -> bool:
    try:
        return value(expression) < 0
    except ArithmeticError:
        return False


def written(expression: Expression, name: Callable[[Operand], str], *, spreadsheet: bool = False) -> str:
    """Return an expression in infix notation, with only the brackets that are needed."""
    return _infix(tidied(expression), name, spreadsheet)


def _infix(expression: Expression, name: Callable[[Operand], str], spreadsheet: bool) -> str:
    if isinstance(expression, Operand):
        return name(expression)
    if isinstance(expression, Decimal):
        return f"{expression:f}" if spreadsheet else f"{expression:,f}"
    operator = expression.operator
    terms = [_infix(term, name, spreadsheet) for term in expression.terms]
    if operator == "abs":
        return f"ABS({terms[0]})" if spreadsheet else f"|{terms[0]}|"
    terms = [f"({text})" if _needs_brackets(expression, index, text) else text for index, text in enumerate(terms)]
    if operator == "root":
        return f"{terms[0]}^(1/{terms[1]})"
    if operator == "+" and not spreadsheet:  # a negative line of a sum is taken off, and not added in brackets
        return terms[0] + "".join(f" - {text[1:]}" if text[0] == "-" else f" + {text}" for text in terms[1:])
    return (operator if spreadsheet else f" {operator.replace('*', '×')} ").join(terms)


def _needs_brackets(parent: Operation, index: int, text: str) -> bool:
    term, outer = parent.terms[index], _BINDING[parent.operator]
    if index and text.startswith("-") and parent.operator != "+":
        return True
    if not isinstance(term, Operation):
        return False
    inner = _BINDING[term.operator]
    return inner < outer or (inner == outer and (parent.operator == "root" or (index > 0 and parent.operator in "-/")))


def in_figures(check: Check, language: str) -> str:
    """Return the working, as `612,345.67 / 13,699,008.00 = 4.47% ≠ 4.56%`. Scales show only where they differ."""
    expression, stated = check.expression, check.stated
    if expression is None:
        return ""
    mixed = len({o.scale for side in (expression, stated) for o in operands(side) if o.scale >= ONE}) > 1

    def figure(number: Decimal, scale: Decimal) -> str:
        return scaled(number, scale if scale < ONE or mixed else ONE, language)

    text = _in_words(expression, lambda operand: figure(operand.number, operand.scale), language)
    result = recomputed(check)
    if stated is None or result is None:
        return text
    if not isinstance(expression, Operand):
        text += f" = {figure(result, stated.scale)}"
        if check.relation == "=" and result == stated.number:
            return text
    return f"{text} {_sign(check, result, stated.number)} {figure(stated.number, stated.scale)}"


def _in_words(expression: Expression, name: Callable[[Operand], str], language: str) -> str:
    """Say a change of sign in words: to an accountant, `-(x)` is a minus twice over."""
    match tidied(expression):
        case Operation("*", (-1, inner)):
            text = written(inner, name)
            figure = text if isinstance(inner, Operand) else f"({text})"
            return word(Message("report.reversed", {"figure": figure}), language)
    return written(expression, name)


def recomputed(check: Check) -> Decimal | None:
    """Return the expression's result, in the stated figure's unit and to its last place."""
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
    return "≈" if check.verdict is Verdict.AGREES and not check.restated else "≠"


def scaled(number: Decimal, scale: Decimal, language: str) -> str:
    """Return a number with the word for its scale. One that the language has no word for is put in one that it has."""
    number, power = number or abs(number), scale.adjusted()  # nil has no sign
    if scale == ONE:
        return f"{number:,f}"
    if scale != ONE.scaleb(power):
        return f"({number:,f} × {scale:,f})"
    names: dict[str, str] = topic("scale-names")[language]
    named = power if str(power) in names else _other_power(number, power, language)
    return f"{number.scaleb(power - named):,f}{names.get(str(named), '')}"


def _other_power(number: Decimal, power: int, language: str) -> int:
    if power < 4:
        return 0
    if language == "zh":
        return _HUNDRED_MILLION
    return _BILLION if power >= _HUNDRED_MILLION and number.adjusted() + power >= _BILLION else _MILLION


def in_labels(check: Check) -> str:
    """Return the formula, as `固定资产 / 资产总计`. An operand is named by its row, and by its column where needed."""
    cells = [operand.place for operand in operands(check.expression) if operand.place.cell]
    match expression := check.expression and tidied(check.expression):
        case Operation("*", (-1, inner)):  # the figures show the change of sign
            expression = inner
    if not isinstance(expression, Operation) or not cells:
        return ""
    one_column = len(cells) > 1 and len({place.column_label for place in cells}) == 1

    def label(operand: Operand) -> str:
        row, column = operand.place.row_label.lstrip("- "), operand.place.column_label
        if row and column and not one_column:
            return f"{row} [{column}]"
        return row or column or operand.place.text

    return written(expression, label)
