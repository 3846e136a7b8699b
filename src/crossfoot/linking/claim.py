"""A claim is what a sentence says of one figure, with its indicators and periods resolved in context."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

from crossfoot.language.directions import Direction
from crossfoot.language.figures import Figure
from crossfoot.language.periods import Period
from crossfoot.language.terms import Terms
from crossfoot.observations.prose import Sentence
from crossfoot.records.expression import Operand
from crossfoot.records.interval import last_place


class Dating(IntEnum):
    """How a claim's periods were come by, the surest first."""

    STATED = 0
    CONTEXT = 1  # from the sentences before, or the heading
    CURRENT = 2  # the period that the filing reports on
    GUESSED = 3


@dataclass(frozen=True, slots=True, eq=False)
class Mention:
    """An indicator as a sentence names it."""

    text: str
    terms: Terms
    inherited: bool = False  # named in an earlier sentence, or in the heading


@dataclass(frozen=True, slots=True)
class Amount:
    """An indicator in the period that a timing gives to `slot`."""

    mention: Mention
    slot: int


@dataclass(frozen=True, slots=True)
class Combined:
    operator: str  # + - * / up down cagr
    left: "Quantity"
    right: "Quantity"


Quantity = Amount | Combined


@dataclass(frozen=True, slots=True)
class Timing:
    """One reading of a claim's times: a period for each slot."""

    periods: tuple[Period, ...]
    dating: Dating


@dataclass(frozen=True, eq=False)
class Claim:
    sentence: Sentence
    figure: Figure
    stated: Operand
    quantity: Quantity  # for a move, its later value
    earlier: Quantity | None  # for a move, the value that it moved from
    sign: int  # of a move: 1 up, -1 down, 0 where the words do not say
    direction: Direction | None
    timings: tuple[Timing, ...]  # the likeliest first
    relation: str = "="  # of the quantity to the figure

    @cached_property
    def amounts(self) -> list[Amount]:
        return amounts(self.quantity)

    @cached_property
    def earlier_amounts(self) -> list[Amount]:
        return amounts(self.earlier)

    @cached_property
    def mentions(self) -> tuple[Mention, ...]:
        return tuple(dict.fromkeys(amount.mention for amount in self.amounts + self.earlier_amounts))

    @cached_property
    def coarseness(self) -> float:
        """The last place of the figure that counts: that of 500 is 100, since round numbers are common."""
        return float(last_place(self.figure.number.normalize()))

    def periods_in(self, periods: Sequence[Period | None]) -> tuple[Period | None, Period | None]:
        """Of those for the slots: the quantity's, and for a move the one that it moved from."""
        return periods[self.amounts[0].slot], periods[self.earlier_amounts[0].slot] if self.earlier else None


def amounts(quantity: Quantity | None) -> list[Amount]:
    if isinstance(quantity, Combined):
        return amounts(quantity.left) + amounts(quantity.right)
    return [quantity] if quantity else []
