"""Find the figures that a line called an average is the mean of."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from crossfoot.language.indicators import bare_label
from crossfoot.language.text import fold
from crossfoot.language.vocabulary import says
from crossfoot.observations.model import Fact
from crossfoot.records.expression import Expression, apply
from crossfoot.records.fit import Fit, fit
from crossfoot.records.slips import digits_kept, significant_digits
from crossfoot.structure.labels import Rank
from crossfoot.structure.lines import Frame, Line, in_unit_of
from crossfoot.structure.sums import Sum
from crossfoot.structure.thresholds import LONGEST_VARIED, TELLING_DIGITS


class Mean(NamedTuple):
    fact: Fact
    formula: Expression
    result: Fit
    used: Sequence[Fact]  # the figures that it vouches for
    is_sure: bool = True  # that it was meant to be worked out so


def find_means(frame: Frame) -> Iterator[Mean]:
    """Yield the figures of each line of simple averages."""
    for line in (line for line in frame.lines[2:] if says("footing.mean", bare_label(line.label))):
        before = [other for other in frame.lines[: line.index][-LONGEST_VARIED:] if other.rank < Rank.TOTAL]
        alike = [other for other in before if other.name and other.name in line.name]
        options = [*(before[start:] for start in range(len(before) - 1)), before[:-1], alike]
        # Some filings count a dash as nought, and others leave it out.
        means = max((_means(line, parts, dashes) for parts in options for dashes in (False, True)), key=_digits_matched)
        # Rates that miss in every period, beside amounts that fit, are weighted.
        kinds = [frame.lanes[lane].kind for lane in means]
        shown = {frame.lanes[lane].kind for lane, mean in means.items() if mean.result.holds}
        own = [one for one, kind in zip(means.values(), kinds, strict=True) if kind in shown or kinds.count(kind) == 1]
        held = sum(mean.result.holds for mean in own)
        for mean in own if _digits_matched(means) >= TELLING_DIGITS else ():
            # An average may leave out an outlier, or be weighted, so it takes most lanes or a slip to be sure.
            is_sure = held == len(own) - 1 > 1 or digits_kept(mean.fact.operand, mean.formula) > 0
            if mean.result.holds or held * 2 >= len(own):
                yield mean._replace(is_sure=is_sure)


def _means(line: Line, lines: Sequence[Line], with_dashes: bool) -> dict[int, Mean]:
    means = {}
    for lane, fact in enumerate(line.facts):
        parts = [one for other in lines if (one := other.facts[lane]) and (with_dashes or not one.nil)]
        if fact and not fact.nil and len(parts) > 1 and not any(lane in other.unread for other in lines):
            formula = apply("/", apply("+", *(in_unit_of(one, fact) for one in parts)), Decimal(len(parts)))
            means[lane] = Mean(fact, formula, fit(fact.operand, formula), parts)
    return means


def _digits_matched(means: dict[int, Mean]) -> int:
    """Return the digits of the means that hold, and not because all their parts are equal."""
    held = (one for one in means.values() if one.result.holds and len({part.number for part in one.used}) > 1)
    return sum(significant_digits(one.fact.number) for one in held)


def find_weighted_means(frame: Frame, sums: Sequence[Sum]) -> Iterator[Mean]:
    """Yield each average price in a line of totals, weighted by the quantities in the lane before it."""
    priced = [lane.index for lane in frame.lanes if not lane.adds_up and says("footing.price", fold(lane.label))]
    for found in sums if priced else ():
        is_plain = found.score > 0 and found.total.rank is Rank.TOTAL and all(sign > 0 for sign, _ in found.terms)
        for at in (at for at in priced if is_plain and at - 1 in found.holds_in and at not in found.holds_in):
            whole, mean = found.total.facts[at - 1 : at + 1]
            parts = [line.facts[at - 1 : at + 1] for line in found.parts if line.values[at - 1]]
            pairs = [(one, price) for one, price in parts if one and price and price.number * one.number > 0]
            if pairs and len(pairs) == len(parts) and mean and whole and mean.number * whole.number:
                products = (apply("*", in_unit_of(one, whole), in_unit_of(price, mean)) for one, price in pairs)
                formula, prices = apply("/", apply("+", *products), whole.operand), [one.number for _, one in pairs]
                # The rounding of small quantities allows nearly anything, but a mean still lies between its parts.
                is_between = min(prices) <= mean.number <= max(prices)
                result = fit(mean.operand, formula) if is_between else Fit.FAILS
                # Filings weight in other ways too, so few failures count.
                is_slip = significant_digits(mean.number) > TELLING_DIGITS and digits_kept(mean.operand, formula)
                is_wrong = not is_between or (is_slip and result is Fit.FAILS)
                if mean.period == whole.period and (result.holds or is_wrong):
                    yield Mean(mean, formula, result, ())
