"""Find the lines of different tables that may be one line, and lay them side by side."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property
from typing import TypeVar

from crossfoot.observations.model import Fact, Grid, Role
from crossfoot.records.expression import ONE, Expression, apply
from crossfoot.records.fit import Fit, fit
from crossfoot.records.interval import Interval, last_place
from crossfoot.records.slips import digits_kept, significant_digits, typo
from crossfoot.rules.lines import UNDATED, Line, Name

_LEAST_DIGITS = 3
_LEAST_DIGITS_AT_ANY_SCALE = 4
_LONG = 7
_MOST_NEIGHBOURS = 16  # of each figure among its equals, which keeps the work linear
_MOST_NAMESAKES = 12

_T = TypeVar("_T")


@dataclass(eq=False)
class Twins:
    """Two facts of one period. If they are one fact, `first` is `factor` times `second`."""

    first: Fact
    second: Fact
    factor: Decimal
    agree: bool

    @cached_property
    def digits(self) -> int:
        return min(significant_digits(self.first.number), significant_digits(self.second.number))

    def other(self, fact: Fact) -> Fact:
        return self.second if fact is self.first else self.first

    def expression_for(self, fact: Fact) -> Expression:
        """The other figure, with the sign and at the scale that `fact` is printed in."""
        operand, size = self.other(fact).operand, abs(self.factor)
        if size != ONE:
            operand = replace(operand, scale=operand.scale * size if fact is self.first else operand.scale / size)
        return operand if self.factor > 0 else apply("*", -ONE, operand)

    @property
    def coarser(self) -> Fact:
        return self.first if step(self.first) >= step(self.second) * abs(self.factor) else self.second

    @cached_property
    def nearly(self) -> bool:
        """Off by one in the last place."""
        return fit(self.coarser.operand, self.expression_for(self.coarser)) is Fit.OFF_BY_ONE

    @cached_property
    def digits_kept(self) -> int:
        return digits_kept(self.coarser.operand, self.expression_for(self.coarser))


@dataclass(eq=False)
class Pair:
    first: Line
    second: Line
    factor: Decimal
    twins: dict[int, Twins] = field(repr=False)  # by the end of their period

    @cached_property
    def agreeing(self) -> list[Twins]:
        return [twins for twins in self.twins.values() if twins.agree]

    @cached_property
    def digits(self) -> int:
        """How much the agreeing figures say. One that stays the same from year to year counts once."""
        return sum({twins.first.number: twins.digits for twins in self.agreeing}.values())

    @cached_property
    def same_name(self) -> bool:
        return bool(self.first.name) and self.first.name == self.second.name

    @cached_property
    def nearly_same_name(self) -> bool:
        """One name holds the other, and adds no word such as "other" or "diluted"."""
        return self.same_name or (self.likeness == 1 and self.first.contrasts == self.second.contrasts)

    @cached_property
    def likeness(self) -> float:
        """The share of the shorter name that the longer holds."""
        a, b = self.first.name, self.second.name
        return len(a & b) / min(len(a), len(b)) if a and b else 0.0

    @cached_property
    def closeness(self) -> float:
        """The share of the longer name that the shorter holds."""
        a, b = self.first.name, self.second.name
        return len(a & b) / max(len(a), len(b), 1)


def step(fact: Fact) -> Decimal:
    return last_place(fact.number) * fact.operand.scale


def find_pairs(lines: dict[Grid, list[Line]]) -> list[Pair]:
    """Lines that share a figure, then the namesakes in tables that share such lines, then all other namesakes."""
    everything = [line for own in lines.values() for line in own]
    pairs: dict[tuple[Line, Line], Pair] = {}
    for first, second, factor in _sharing_a_figure(everything):
        known = pairs.get((first, second))
        if known is None or (known.factor != factor and len(known.agreeing) < len(known.twins)):
            pair = _side_by_side(first, second, factor)
            if known is None or len(pair.agreeing) > len(known.agreeing):
                pairs[first, second] = pair
    pairs = {key: pair for key, pair in pairs.items() if pair.likeness or pair.digits > _LEAST_DIGITS + 1}
    alike = [pair for pair in pairs.values() if pair.same_name]
    related = dict.fromkeys((pair.first.grid, pair.second.grid) for pair in alike)
    factors = {_scales(pair.first, pair.second): abs(pair.factor) for pair in alike}
    names = {grid: _by_name(own) for grid, own in lines.items()}
    for first, second in _namesakes(names, related):
        if (first, second) not in pairs:
            factor = factors.get(_scales(first, second), ONE)
            pairs[first, second] = _side_by_side(first, second, factor * _usual_sign(first) * _usual_sign(second))
    for first, second in _one_slip_apart(everything):
        pairs.setdefault((first, second), _side_by_side(first, second, ONE))
    return [pair for pair in pairs.values() if pair.twins]


def _scales(first: Line, second: Line) -> tuple[object, ...]:
    return first.grid, second.grid, first.unit.scale, second.unit.scale


def _sharing_a_figure(lines: Iterable[Line]) -> Iterator[tuple[Line, Line, Decimal]]:
    by_value: dict[tuple[int, bool, str], list[tuple[Line, Fact, Interval]]] = defaultdict(list)
    by_digits: dict[tuple[int, Decimal], list[tuple[Line, Fact]]] = defaultdict(list)
    for line in lines:
        for end, fact in line.facts.items():
            digits, size, scale = significant_digits(fact.number), abs(fact.number), fact.operand.scale
            if digits < _LEAST_DIGITS:
                continue
            interval = Interval.rounding_to(size, scale)
            near = by_value[end, fact.unit.is_rate, f"{size * scale:.2e}"]
            for other, twin, bounds in some_of(near):
                if other.grid is not line.grid and bounds.meets(interval):
                    yield other, line, ONE.copy_sign(fact.number * twin.number)
            near.append((line, fact, interval))
            if digits >= _LEAST_DIGITS_AT_ANY_SCALE:
                for other, twin in some_of(by_digits[end, size]):
                    if other.grid is not line.grid and twin.operand.scale != scale:
                        yield other, line, (twin.operand.scale / scale).copy_sign(fact.number * twin.number)
                by_digits[end, size].append((line, fact))


def _one_slip_apart(lines: Iterable[Line]) -> Iterator[tuple[Line, Line]]:
    """Long figures of one period. A slip leaves either their first digits or their last in place."""
    seen: dict[tuple[int, int, str], list[tuple[Line, Fact]]] = defaultdict(list)
    for line in lines:
        for end, fact in line.facts.items():
            if end != UNDATED and significant_digits(fact.number) >= _LONG:
                digits = f"{fact.number:f}".replace(".", "")
                for key in (f"{digits[:3]}-", f"-{digits[-4:]}"):
                    for other, twin in some_of(seen[end, len(digits), key]):
                        if (
                            other.grid is not line.grid
                            and twin.number != fact.number
                            and typo(fact.number, twin.number)
                        ):
                            yield other, line
                    seen[end, len(digits), key].append((line, fact))


def some_of(earlier: list[_T]) -> list[_T]:
    half = _MOST_NEIGHBOURS // 2
    return earlier if len(earlier) <= _MOST_NEIGHBOURS else earlier[:half] + earlier[-half:]


def _by_name(lines: list[Line]) -> dict[tuple[Name, Role, str], Line]:
    """A name that stands twice in a table is told apart by its section and its periods, or else left out."""
    groups: dict[tuple[Name, Role, str], list[Line]] = defaultdict(list)
    for line in lines:
        if line.name:
            groups[line.name, line.role, ""].append(line)
    for (name, role, _), group in list(groups.items()):
        for line in group if len(group) > 1 else ():
            period = next(iter(line.facts.values())).period
            section = line.glossary.terms(" ".join(line.row.parents[-1:])).key
            groups[name, role, f"{section} {line.scope} {period and period.months}"].append(line)
    return {key: group[0] for key, group in groups.items() if len(group) == 1}


def _namesakes(
    names: dict[Grid, dict[tuple[Name, Role, str], Line]], related: Iterable[tuple[Grid, Grid]]
) -> Iterator[tuple[Line, Line]]:
    for first, second in related:
        yield from ((line, names[second][key]) for key, line in names[first].items() if key in names[second])
    seen: dict[tuple[Name, Role, str], list[Line]] = defaultdict(list)
    for own in names.values():
        for key, line in own.items():
            if line.role is Role.LEVEL and UNDATED not in line.facts:
                yield from ((other, line) for other in seen[key][-_MOST_NAMESAKES:])
                seen[key].append(line)


def _usual_sign(line: Line) -> Decimal:
    """One table prints a cost in brackets, and another does not."""
    return -ONE if all(fact.number < 0 for fact in line.facts.values()) else ONE


def _side_by_side(first: Line, second: Line, factor: Decimal) -> Pair:
    twins = {}
    for end, fact in first.facts.items():
        other = second.facts.get(end)
        if other and (not fact.period or not other.period or fact.period.matches(other.period)):
            theirs = Interval.rounding_to(other.number * ONE.copy_sign(factor), other.operand.scale * abs(factor))
            twins[end] = Twins(fact, other, factor, fact.operand.interval.meets(theirs))
    return Pair(first, second, factor, twins)
