"""Find the figures that a line called an average is the mean of."""

from collections.abc import Iterator, Sequence

from crossfoot.language.indicators import bare_label
from crossfoot.language.text import fold
from crossfoot.language.vocabulary import says
from crossfoot.observations.model import Fact
from crossfoot.records.slips import significant_digits
from crossfoot.structure.labels import Rank
from crossfoot.structure.lines import Frame, Line
from crossfoot.structure.sums import Sum
from crossfoot.structure.thresholds import LONGEST_VARIED, TELLING_DIGITS


def find_means(frame: Frame) -> Iterator[list[tuple[Fact, list[Fact]]]]:
    """Yield, for each line of simple averages, each lane's mean and the figures that it is of."""
    for line in (line for line in frame.lines[2:] if says("footing.mean", bare_label(line.label))):
        before = [other for other in frame.lines[: line.index][-LONGEST_VARIED:] if other.rank < Rank.TOTAL]
        alike = [other for other in before if other.name and other.name in line.name]
        options = [*(before[start:] for start in range(len(before) - 1)), before[:-1], alike]
        parts = max(options, key=lambda lines: _digits_matched(line, lines))
        if _digits_matched(line, parts) >= TELLING_DIGITS:
            lanes = [at for at, half in enumerate(line.halves) if half and not any(at in one.unread for one in parts)]
            # Rates that miss in every period, beside amounts that fit, are weighted.
            kinds = [frame.lanes[at].kind for at in lanes]
            fitting = {kind for at, kind in zip(lanes, kinds, strict=True) if _is_mean(line, parts, at)}
            lanes = [at for at, kind in zip(lanes, kinds, strict=True) if kind in fitting or kinds.count(kind) == 1]
            means = ((line.facts[at], [f for one in parts if (f := one.facts[at]) and not f.nil]) for at in lanes)
            yield [(mean, facts) for mean, facts in means if mean and len(facts) > 1]


def _digits_matched(mean: Line, parts: Sequence[Line]) -> int:
    return sum(significant_digits(one.number) for at, one in enumerate(mean.facts) if one and _is_mean(mean, parts, at))


def _is_mean(mean: Line, parts: Sequence[Line], lane: int) -> bool:
    values = [part.values[lane] for part in parts if part.values[lane]]
    return len(set(values)) > 1 and abs(sum(values) / len(values) - mean.values[lane]) < 2 * mean.halves[lane]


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
            if mean and mean.number and whole and whole.number and len(pairs) == len(parts):
                yield mean, whole, pairs
