"""Quick arithmetic over all that a name may stand for, to tell which readings of a figure compute."""

import operator
from collections import defaultdict
from collections.abc import Callable
from functools import partial, reduce
from itertools import islice
from typing import NamedTuple

from crossfoot.formulas.frames import Quantity, When
from crossfoot.language.figures import Figure
from crossfoot.language.periods import Period
from crossfoot.records.expression import ONE
from crossfoot.records.interval import Interval

_OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
_MOST_RESULTS = 300


class Amount(NamedTuple):
    """What a rounded figure may stand for. Floats will do here: a slip in the last bit loses one sentence of many."""

    period: Period | None
    low: float
    high: float


Lookup = Callable[[str, When], list[Amount]]
"""The amounts that an indicator may have at a time."""


def amount_of(figure: Figure) -> Amount:
    low, high = Interval.rounding_to(figure.number, figure.unit.scale or ONE)
    return Amount(None, float(low), float(high))


def in_order(earlier: Amount, later: Amount) -> bool:
    return not earlier.period or not later.period or earlier.period.end < later.period.end


def comparable(earlier: Amount, later: Amount) -> bool:
    """Amounts far apart in size are of different rows, and their difference is only the larger of them again."""
    return earlier.low * earlier.high > 0 and abs(later.high) / 20 < abs(earlier.high) < abs(later.high) * 20


def _span(period: Period | None, operation: Callable[[float, float], float], a: Amount, b: Amount) -> Amount:
    corners = [operation(x, y) for x in a[1:] for y in b[1:]]
    return Amount(period, min(corners), max(corners))


def changed(change: str, earlier: Amount, later: Amount) -> Amount:
    sign = 1 if change in ("rise", "up") else -1
    return _span(None, lambda a, b: sign * (b - a) / (abs(a) if change in ("up", "down") else 1), earlier, later)


def _combined(symbol: str, lefts: list[Amount], rights: list[Amount]) -> list[Amount]:
    """Each pair that stands in one period."""
    by_end = defaultdict(list)
    for right in rights:
        if right.low * right.high > 0:
            by_end[right.period and right.period.end].append(right)
    found = (_span(a.period, _OPERATIONS[symbol], a, b) for a in lefts for b in by_end[a.period and a.period.end])
    return list(islice(found, _MOST_RESULTS))


def amounts_of(quantity: Quantity, when: When, lookup: Lookup) -> list[Amount]:
    def total(indicators: tuple[str, ...]) -> list[Amount]:
        return reduce(partial(_combined, "+"), [lookup(indicator, when) for indicator in indicators])

    subject = total(quantity.subjects)
    return _combined(quantity.combination, subject, total(quantity.others)) if quantity.combination else subject
