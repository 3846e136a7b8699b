"""Find the figures that a line called an average is the mean of."""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from crossfoot.language.indicators import bare_label
from crossfoot.language.text import fold
from crossfoot.language.vocabulary import says
from crossfoot.observations.model import Fact
from crossfoot.records.slips import significant_digits
from crossfoot.structure.labels import Rank
from crossfoot.structure.lines import Frame, Line
from crossfoot.structure.sums import Sum
from crossfoot.structure.thresholds import LONGEST_VARIED, TELLING_DIGITS


class _Mean(NamedTuple):
    lane: int
    fact: Fact
    parts: list[Fact]
    holds: bool  # and not because all its parts are equal


def find_means(frame: Frame) -> Iterator[list[tuple[Fact, list[Fact]]]]:
    """Yield, for each line of simple averages, each lane's mean and the figures that it is of."""
    for line in (line for line in frame.lines[2:] if says("footing.mean", bare_label(line.label))):
        before = [other for other in frame.lines[: line.index][-LONGEST_VARIED:] if other.rank < Rank.TOTAL]
        alike = [other for other in before if other.name and other.name in line.name]
        options = [*(before[start:] for start in range(len(before) - 1)), before[:-1], alike]
        # Some filings count a dash as nought, and others leave it out.
        tries = (_means(line, parts, with_dashes) for parts in options for with_dashes in (False, True))
        if _digits_matched(means := max(tries, key=_digits_matched)) >= TELLING_DIGITS:
            # Rates that miss in every period, beside amounts that fit, are weighted.
            kinds = [frame.lanes[one.lane].kind for one in means]
            shown = {kind for one, kind in zip(means, kinds, strict=True) if one.holds or kinds.count(kind) == 1}
            yield [(one.fact, one.parts) for one in means if frame.lanes[one.lane].kind in shown]


def _means(mean: Line, lines: Sequence[Line], with_dashes: bool) -> list[_Mean]:
    means = []
    for lane, fact in enumerate(mean.facts):
        parts = [one for line in lines if (one := line.facts[lane]) and (with_dashes or not one.nil)]
        if fact and not fact.nil and len(parts) > 1 and not any(lane in line.unread for line in lines):
            values = [float(one.number) for one in parts]
            is_near = abs(fmean(values) - mean.values[lane]) < 2 * mean.halves[lane]
            means.append(_Mean(lane, fact, parts, is_near and len(set(values)) > 1))
    return means


def _digits_matched(means: list[_Mean]) -> int:
    return sum(significant_digits(one.fact.number) for one in means if one.holds)


def find_weighted_means(frame: Frame, sums: Sequence[Sum]) -> Iterator[tuple[Fact, Fact, list[tuple[Fact, Fact]]]]:
    """Yield each average price in a line of totals, the total quantity before it, and the quantities and prices."""
    priced = [lane.index for lane in frame.lanes if not lane.adds_up and says("footing.price", fold(lane.label))]
    for found in sums if priced else ():
        adding = {footing.lane for footing in found.footings if footing.holds}
        is_plain = found.score > 0 and found.total.rank is Rank.TOTAL and all(sign > 0 for sign, _ in found.terms)
        for at in (at for at in priced if is_plain and at - 1 in adding and at not in adding):
            whole, mean = found.total.facts[at - 1 : at + 1]
            parts = [line.facts[at - 1 : at + 1] for _, line in found.terms if line.values[at - 1]]
            pairs = [
                (weight, price) for weight, price in parts if weight and price and price.number * weight.number > 0
            ]
            is_whole = len(pairs) == len(parts)
            if mean and mean.number and whole and whole.number and is_whole and mean.period == whole.period:
                yield mean, whole, pairs
