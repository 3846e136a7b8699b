"""A formula as a frame of slots, and the formulas that a filled frame stands for.

Nearly every formula in a filing has one shape: a quantity (indicators, perhaps over or less other indicators), taken
at a time or compared between two, set against a value.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise

from crossfoot.formulas.formula import Measure, Node, Relation, Value

CHANGES = {
    "level": ("level", ""),
    "rise": ("difference", "rise"),
    "fall": ("difference", "fall"),
    "up": ("rate", "rise"),
    "down": ("rate", "fall"),
    "cagr": ("cagr", ""),
}
"""What a value can state of its quantity: each is a kind of change, and perhaps a direction."""

COMBINATIONS = ("", "/", "-", "*")
TRENDS = ("", "rising", "falling", "above", "below")


@dataclass(frozen=True, slots=True)
class When:
    time: str
    member: int | None = None
    before: bool = False


@dataclass(frozen=True, slots=True)
class Quantity:
    """The sum of some indicators, perhaps combined with the sum of others."""

    subjects: tuple[str, ...]
    combination: str = ""
    others: tuple[str, ...] = ()

    def at(self, when: When) -> Node:
        subject = _total(self.subjects, when)
        return Relation(self.combination, subject, _total(self.others, when)) if self.combination else subject


def _total(indicators: Sequence[str], when: When) -> Node:
    measures: list[Node] = [Measure(indicator, when.time, when.member, when.before) for indicator in indicators]
    return reduce(lambda left, right: Relation("+", left, right), measures)


@dataclass(frozen=True, slots=True)
class Frame:
    value: str
    sign: str
    quantity: Quantity
    change: str
    when: When
    base: When | None = None  # the earlier time of a change

    def formula(self) -> Relation:
        left = later = self.quantity.at(self.when)
        if self.base is not None:
            earlier = self.quantity.at(self.base)
            if self.change == "rise":
                left = Relation("-", later, earlier)
            else:
                left = Relation("-" if self.change == "fall" else self.change, earlier, later)
        return Relation(self.sign, left, Value(self.value))


def trend_formulas(trend: str, quantity: Quantity, periods: Sequence[When]) -> Iterator[Relation]:
    """A quantity that rises or falls from each period to the next, or that is above or below another in each."""
    sign = "<" if trend in ("rising", "below") else ">"
    if trend in ("rising", "falling"):
        yield from (Relation(sign, quantity.at(a), quantity.at(b)) for a, b in pairwise(periods))
    else:
        yield from (Relation(sign, _total(quantity.subjects, when), _total(quantity.others, when)) for when in periods)
