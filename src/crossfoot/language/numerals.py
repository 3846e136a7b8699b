"""Read an amount in Chinese capital numerals."""

from decimal import Decimal

_DIGITS = {char: digit for digit, char in enumerate("零壹贰叁肆伍陆柒捌玖")}
_PLACES = {"拾": Decimal(10), "佰": Decimal(100), "仟": Decimal(1000), "角": Decimal("0.1"), "分": Decimal("0.01")}
_GROUPS = {"亿": 10**8, "万": 10**4}


def read_capitals(folded: str) -> Decimal:
    """`壹亿零伍佰万元整` is 105,000,000."""
    for char, size in _GROUPS.items():
        if char in folded:
            above, _, below = folded.rpartition(char)
            return read_capitals(above) * size + read_capitals(below)
    total, digit = Decimal(0), 0
    for char in folded:
        if char in _DIGITS:
            digit = _DIGITS[char]
        else:
            total, digit = total + (digit or char == "拾") * _PLACES.get(char, 1), 0
    return total + digit
