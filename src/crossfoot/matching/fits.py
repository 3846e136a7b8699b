"""How each figure's printed digits bear on its candidates. This is the only part of matching that reads them.

A ratio here says how many times likelier the digits are under some account than if the figure were about something
else altogether.
"""

from decimal import Decimal
from enum import IntEnum
from functools import cached_property

import numpy as np

from crossfoot.language.figures import Hedge
from crossfoot.language.units import Kind
from crossfoot.matching.arrays import Flags, Floats
from crossfoot.matching.candidates import Candidates, Form
from crossfoot.matching.index import KINDS, Index
from crossfoot.observations.claims import Claim
from crossfoot.observations.model import Observation
from crossfoot.records.interval import last_place

_SPREAD = 5.0  # natural logarithms over which the size of an unrelated figure ranges
_CLOSE, _NEAR = 0.03, 0.35  # logarithms of the ratio of two values
_POWERS = np.array([-9, -8, -6, -4, -3, 0, 3, 4, 6, 8, 9])  # of ten, between one unit and another
_WIDEST_HEDGE, _HEDGE_SLACK = Decimal("0.1"), Decimal("0.01")
_ROUGH = 1000  # last places before any closing noughts. Hong Kong filings say 约 of amounts exact to a thousand
_ROUND = 0.06  # of figures, roughly, are whole tens of their last place by design, as many whole hundreds, and so on
_BASIS_POINT = Decimal("0.0001")
_SLIPPED = 0.003  # of figures, roughly
_BOUND_REACH = 0.4  # of itself: how far past a bound the figure that it speaks of is looked for


class Outcome(IntEnum):
    """How a right figure may stand to a candidate. The matcher gives a chance to each."""

    SAME = 0
    TURNED = 1  # the same, with the other sign: a cost in brackets, or the cash effect of a rise
    RESCALED = 2  # the same digits, where a unit was misread or the table's does not apply
    OFF_BY_ONE = 3  # in the last place
    CLOSE = 4  # another fact within 3%, as an amount is before and after a small provision
    NEAR = 5  # another fact of about the same size


def room_of(fact: Observation) -> Decimal:
    """How much further than its rounding a figure may be out, where it is hedged or plainly round."""
    size, hedge = abs(fact.number), fact.hedge if isinstance(fact, Claim) else None
    roundness = last_place(size.normalize()) if last_place(size) == 1 and size else last_place(size)
    if hedge:
        is_rough = roundness > 1 and size < _ROUGH * roundness
        room = max(roundness / 2, size * _HEDGE_SLACK if is_rough else 0)
        return min(room, size * _WIDEST_HEDGE) * fact.operand.scale
    if isinstance(fact, Claim) and fact.operand.scale == _BASIS_POINT and roundness >= 10:
        # 80 basis points is mostly the difference of two rates with one decimal, unless the filing counts single ones.
        return 4 * _BASIS_POINT * fact.filing.rounds_basis_points
    # $490,000 is rounded to thousands.
    return Decimal(500 if isinstance(fact, Claim) and fact.operand.scale == 1 and roundness >= 1000 else 0)


class Printed:
    """The interval that each figure that is asked about stands for, and the chance of meeting it by accident."""

    def __init__(self, asked: Index) -> None:
        self.value, self.half = asked.value.copy(), asked.half.copy()
        self.is_bound = np.zeros(len(asked), bool)
        if asked.is_prose:
            self.half += np.array([float(room_of(fact)) for fact in asked.facts])
            hedges = [fact.hedge if isinstance(fact, Claim) else None for fact in asked.facts]
            way = np.array([(hedge is Hedge.ABOVE) - (hedge is Hedge.BELOW) for hedge in hedges])
            self.is_bound = way != 0
            self.half[self.is_bound] = np.abs(self.value[self.is_bound]) * _BOUND_REACH / 2
            self.value += way * self.half
        digits = np.rint(np.abs(asked.value) / asked.step)
        # Round numbers are commoner than their precision says.
        roundness = sum(_ROUND * 10.0**zeros * (digits % 10**zeros == 0) for zeros in range(1, 15))
        width = np.maximum(2 * self.half, asked.step * (1 + roundness))
        self.accident: Floats = np.minimum(width / np.maximum(np.abs(self.value), 2 * width) / _SPREAD, 0.1)


class Fits:
    """For each candidate: what the figure would be, and how the printed one stands to that."""

    def __init__(self, asked: Index, printed: Index, found: Candidates, figures: Printed) -> None:
        self._asked, self._printed, self._found = asked, printed, found
        figure = found.figure
        self.is_move: Flags = (found.form != Form.LEVEL) | printed.is_move[found.later]
        falls = asked.falls[figure] if asked.is_prose else asked.sign[figure] < 0
        self.sign: Floats = np.where(self.is_move, np.where(falls, -1.0, 1.0), asked.sign[figure])
        self.stated: Floats = figures.value[figure] * self.sign
        self._own_half, self.accident, self.is_bound = (
            figures.half[figure],
            figures.accident[figure],
            figures.is_bound[figure],
        )
        with np.errstate(all="ignore"):
            value, half = self._arithmetic()
            self.is_possible: Flags = np.isfinite(value + half)
            value, half = np.where(self.is_possible, value, 0), np.where(self.is_possible, half, 0)
            self.factor = self._factor(value)
        self.is_loose = self._is_loose()
        assumed = np.where(self.is_loose, self.factor, 1)
        self.value: Floats = value * assumed
        self.half: Floats = half * assumed

    def _level(self, part: np.ndarray, whole: np.ndarray) -> tuple[Floats, Floats]:
        printed = self._printed
        value, half = printed.value[part] * printed.sign[part], printed.half[part]
        base = np.where(whole >= 0, printed.value[whole], 1)
        share = value / base
        return share, (half + np.abs(share) * printed.half[whole] * (whole >= 0)) / np.abs(base)

    def _arithmetic(self) -> tuple[Floats, Floats]:
        found, form = self._found, self._found.form
        new, new_half = self._level(found.later, found.later_whole)
        old, old_half = self._level(found.earlier, found.earlier_whole)
        # A loss or an outflow is mostly said to rise as it grows more negative.
        self.are_negative: Flags = (form != Form.LEVEL) & (new <= 0) & (old <= 0)
        self.has_negative: Flags = np.where(form == Form.LEVEL, (new < 0) & ~self.is_move, (new < 0) | (old < 0))
        change = np.where(self.are_negative, old - new, new - old)
        growth_half = (new_half + np.abs(new / old) * old_half) / np.abs(old)
        months = (self._printed.period[found.later] >> 4) - (self._printed.period[found.earlier] >> 4)
        yearly = (new / old) ** (12 / months)
        forms = [form == one for one in Form]
        values = [new, change, change / np.abs(old), yearly - 1]
        halves = [new_half, new_half + old_half, growth_half, yearly * growth_half * old / new * 12 / months]
        return np.select(forms, values), np.abs(np.select(forms, halves))

    def _is_loose(self) -> Flags:
        """Whether the units leave the scale open. One that both sides state is never bent to fit."""
        asked, printed, figure, later = self._asked, self._printed, self._found.figure, self._found.later
        own, other = asked.kind[figure], printed.kind[later]
        plain = (own == KINDS.index(Kind.PLAIN)) | (other == KINDS.index(Kind.PLAIN))
        rates = asked.is_rate[figure], printed.is_rate[later]
        unlike = np.where(rates[0], ~rates[1], (own != other) & ~plain)
        unknown = ~asked.has_scale[figure] | ~printed.has_scale[later]
        loose: Flags = (unlike | unknown) & self.keeps_unit
        return loose

    @property
    def keeps_unit(self) -> Flags:
        keeps: Flags = (self._found.form <= Form.CHANGE) & (self._found.later_whole < 0)
        return keeps

    def _factor(self, value: Floats) -> Floats:
        """The change of unit that brings the candidate nearest in size to the figure."""
        figure = self._found.figure
        own, other = np.log10(self._asked.scale)[figure], np.log10(self._printed.scale)[self._found.later]
        wanted = np.nan_to_num(np.log10(np.abs(self.stated / value)), posinf=0, neginf=0)
        usual = _POWERS[np.searchsorted((_POWERS[1:] + _POWERS[:-1]) / 2, wanted)] * ~self._asked.is_rate[figure]
        power = np.zeros(len(value))
        for option in (own - other, -other, usual):
            power = np.where(np.abs(wanted - option) < np.abs(wanted - power) - 0.3, option, power)
        factor: Floats = 10.0 ** np.rint(power * self.keeps_unit)
        return factor

    @cached_property
    def ratios(self) -> Floats:
        """A row for each candidate, with a ratio for each outcome."""
        size, stated, room = np.abs(self.value), np.abs(self.stated), 0.9999 * (self.half + self._own_half)
        exact = 1 / np.maximum(self.accident, self.half / np.maximum(size, 1e-12) * 2 / _SPREAD)
        same, gap = np.abs(self.stated - self.value) < room, np.abs(stated - size)
        rescaled = np.abs(stated - size * self.factor) < 0.9999 * (self.half * self.factor + self._own_half)
        step = self._asked.step[self._found.figure]
        off, beyond = (gap >= room) & (gap < room + step) & ~self.is_bound, (gap >= room + step) & (size > 0)
        apart = np.abs(np.log(np.maximum(stated, 1e-12) / np.maximum(size, 1e-12))) + 1e-15
        decades = np.log(np.maximum(_CLOSE * size / (room + step), np.e))
        columns = [
            same * exact,
            (gap < room) * ~same * exact,
            (rescaled & ~self.is_loose & (self.factor != 1)) * exact,
            off * exact / 2,
            (beyond & (apart < _CLOSE)) * _SPREAD / (2 * apart * decades),
            (beyond & (apart >= _CLOSE) & (apart < _NEAR)) * _SPREAD / (2 * (_NEAR - _CLOSE)),
        ]
        ratios: Floats = np.array(columns).T * self.is_possible[:, None]
        return ratios

    @cached_property
    def width(self) -> Floats:
        """How many values of the figure the candidate's rounding leaves open."""
        half = self.half * np.where(self.ratios[:, Outcome.RESCALED] > 0, self.factor, 1)
        return np.maximum(half / np.maximum(self._own_half, 1e-12), 1)

    def closest(self) -> Floats:
        """The ratio of each candidate's best fit. For prose, that may be by a slip of the hand, which is rare."""
        ratio: Floats = self.ratios[:, : Outcome.OFF_BY_ONE].max(1, initial=0)
        return np.maximum(ratio, sum(self.typos()) * _SLIPPED) if self._asked.is_prose else ratio

    def typos(self) -> tuple[Floats, Floats]:
        """The ratios if one digit was mistyped, and if two neighbours were transposed."""
        step = self._asked.step[self._found.figure]
        digits = np.rint(np.abs(self.stated) / step)
        # The units are printed even where they are nought, as in 0.17, and no other figure begins with a nought.
        units, delta = np.rint(self._asked.scale[self._found.figure] / step), np.abs(self.value) / step - digits
        count = np.floor(np.log10(np.maximum(np.maximum(digits, units), 1))) + 1
        first = 10 ** (count - 1)
        least = np.where(first > units, first, 0)
        slack = 0.9999 * (self.half / step + 0.5)
        place = 10 ** np.floor(np.log10(np.abs(delta) + slack + 1e-9))
        by = np.rint(delta / place)
        right = _digit(digits, place) + by
        is_digit = (right >= 0) & (right <= 9) & (digits + by * place >= np.maximum(least, 1)) & (place <= first)
        mistyped = (np.abs(delta - by * place) < slack) & (by != 0) & is_digit
        transposed = np.zeros(len(delta), bool)
        for low in (place, place / 10):
            moved = 9 * (_digit(digits, low) - _digit(digits, 10 * low)) * low
            is_inside = (low >= 1) & (10 * low <= first) & (digits + moved >= least)
            transposed |= (np.abs(delta - moved) < slack) & (moved != 0) & is_inside
        ratio = ~self.is_bound / self.accident / self.width
        return mistyped * ratio / (9 * count), transposed * ratio / np.maximum(count - 1, 1)


def _digit(numbers: Floats, place: Floats) -> Floats:
    """The digit in some place of each number. On floats, `//` and `%` take many times as long."""
    above = np.floor(numbers / place)
    digit: Floats = above - 10 * np.floor(above / 10)
    return digit
