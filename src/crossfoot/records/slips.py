"""Name the slip that turns the right figure into the printed one, where it shows."""

from decimal import Decimal
from enum import StrEnum

from crossfoot.records.checks import Message
from crossfoot.records.expression import Expression, Operand, bounds, rounded_like, value
from crossfoot.records.interval import Interval, last_place

_UNIT_FACTORS = [Decimal(10) ** power for power in (3, 4, 6, 8, -3, -4, -6, -8)]
_POINT_FACTORS = [Decimal(10) ** power for power in (1, 2, -1, -2)]
_MOST_READINGS = 12

# No digits show this one. Only the earlier draft does.
STALE = Message("slips.stale")


class Slip(StrEnum):
    SIGN = "sign"
    DIRECTION = "direction"
    UNIT = "unit"
    POINT = "point"
    TRANSPOSED = "transposed"
    DIGIT = "digit"
    PERIOD = "period"
    DATE = "date"
    SWAP = "swap"
    DENOMINATOR = "denominator"

    @property
    def message(self) -> Message:
        return Message(f"slips.{self.value}")


def find_slip(stated: Operand, expression: Expression) -> Slip | None:
    """For a figure that does not fit. Only the slips that the two numbers show by themselves."""
    possible, printed = bounds(expression), stated.interval
    if not stated.number or possible.low <= 0 <= possible.high:
        return None
    if printed.negated().meets(possible):
        return Slip.SIGN
    for slip, factors in ((Slip.UNIT, _UNIT_FACTORS), (Slip.POINT, _POINT_FACTORS)):
        if any(Interval(printed.low * factor, printed.high * factor).meets(possible) for factor in factors):
            return slip
    typos = {typo(stated.number, right) for right in _printable(stated, expression, possible)}
    return next((slip for slip in (Slip.TRANSPOSED, Slip.DIGIT) if slip in typos), None)


def _printable(stated: Operand, expression: Expression, possible: Interval) -> list[Decimal]:
    """What could rightly have been printed, unless the operands' rounding leaves too many choices."""
    step = last_place(stated.number)
    low, high = rounded_like(possible.low, stated), rounded_like(possible.high, stated)
    count = int((high - low) / step) + 1
    return (
        [low + step * n for n in range(count)] if count <= _MOST_READINGS else [rounded_like(value(expression), stated)]
    )


def typo(printed: Decimal, right: Decimal) -> Slip | None:
    """One wrong digit, or two neighbours transposed. Both numbers have the same last place."""
    a, b = f"{printed:f}".replace(".", ""), f"{right:f}".replace(".", "")
    if len(a) != len(b) or (printed < 0) != (right < 0):
        return None
    wrong = [at for at in range(len(a)) if a[at] != b[at]]
    if len(wrong) == 1:
        return Slip.DIGIT
    swapped = len(wrong) == 2 and wrong[1] == wrong[0] + 1 and (a[wrong[0]], a[wrong[1]]) == (b[wrong[1]], b[wrong[0]])
    return Slip.TRANSPOSED if swapped else None


def significant_digits(number: Decimal) -> int:
    """Without the zeros at either end, which say little about whether two figures are one."""
    return len("".join(map(str, number.as_tuple().digits)).strip("0"))


def digits_kept(stated: Operand, expression: Expression) -> int:
    """Where one slip of the hand turns the result into the stated figure, how many digits it leaves in place."""
    right = rounded_like(value(expression), stated)
    if not typo(stated.number, right):
        return 0
    kept = max(significant_digits(stated.number), significant_digits(right)) - 1
    # Two measures that are merely close also differ in their last digit.
    return kept if abs(stated.number - right) >= 10 * last_place(right) else max(1, kept - 1)
