"""The check of a printed figure against the arithmetic that should give it, for the rules that need no matcher."""

from dataclasses import replace

from crossfoot.language.figures import reprint
from crossfoot.records.checks import Basis, Check, Message, Verdict
from crossfoot.records.expression import Expression, Operand, rounded_like, value
from crossfoot.records.slips import find_slip


def compared(
    rule: str, verdict: Verdict, stated: Operand, formula: Expression, basis: Basis, key: str, /, **words: str | Message
) -> Check:
    """Return a tick, or a failure with its correction and its slip. The message is given both figures."""
    printed, result = stated.place.text, rounded_like(value(formula), stated)
    expected = reprint(printed, result)
    message = Message(key, {"printed": printed, "stated": printed, "expected": expected, **words})
    check = Check(rule, verdict, stated.place, message, stated, formula, basis=basis)
    if verdict is Verdict.AGREES:
        return replace(check, exact=result == stated.number)
    slip = find_slip(stated, formula)
    return replace(check, expected=expected, slip=slip.message if slip else None)
