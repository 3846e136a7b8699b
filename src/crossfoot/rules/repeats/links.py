"""Decide whether two facts are one fact, from their names and their neighbours and not from the figures themselves."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from crossfoot.expression import rounded_like, value
from crossfoot.facts.model import Fact, Grid, Role
from crossfoot.fit import Fit, fit
from crossfoot.interval import last_place
from crossfoot.rules.lines import UNDATED, Line
from crossfoot.rules.repeats.pairs import Pair, Twins
from crossfoot.slips import significant_digits, typo

CERTAIN = 0.9
LIKELY = 0.6

_Slice = tuple[Grid, Grid, int, bool]


@dataclass(frozen=True, slots=True, eq=False)
class Link:
    pair: Pair
    twins: Twins
    sureness: float


class Links:
    def __init__(self, pairs: list[Pair]) -> None:
        self._pairs = pairs
        self._agree: Counter[_Slice] = Counter()
        self._differ: Counter[_Slice] = Counter()
        self._agree_anywhere: Counter[tuple[Grid, Grid]] = Counter()
        self._differ_anywhere: Counter[tuple[Grid, Grid]] = Counter()
        self._closest: dict[tuple[Fact, Grid], float] = {}  # how alike in name its best equal in that table is
        for pair in pairs:
            self._count(pair)

    def _count(self, pair: Pair) -> None:
        grids = (pair.first.grid, pair.second.grid)
        for end, twins in pair.twins.items():
            if twins.agree and (pair.same_name or pair.digits >= 5):
                self._agree[_slice(pair, end)] += twins.digits >= 2
                self._agree_anywhere[grids] += twins.digits >= 2
                for key in _across(pair, twins):
                    self._closest[key] = max(self._closest.get(key, 0.0), pair.closeness)
            elif not twins.agree and _counts_against(pair) and not _nearly(twins):
                self._differ[_slice(pair, end)] += 1
                self._differ_anywhere[grids] += pair.first.role is Role.LEVEL

    def agreeing(self) -> Iterator[Link]:
        for pair in self._pairs:
            if pair.agreeing and self._is_one_line(pair):
                yield from (Link(pair, twins, 1.0 if pair.same_name else CERTAIN) for twins in pair.agreeing)

    def differing(self) -> Iterator[Link]:
        for pair in self._pairs:
            if len(pair.agreeing) < len(pair.twins) and _comparable(pair.first, pair.second):
                for end, twins in pair.twins.items():
                    if not twins.agree and (sureness := self._sureness(pair, end, twins)):
                        yield Link(pair, twins, sureness)

    def _is_one_line(self, pair: Pair) -> bool:
        """Equal digits are never enough: the names are alike, or a run of figures is."""
        if pair.first.scope is not pair.second.scope and len(pair.agreeing) < max(2, len(pair.twins)):
            return False
        if len(pair.agreeing) * 2 < len(pair.twins):
            return False
        beside = self._agree_anywhere[pair.first.grid, pair.second.grid] - len(pair.agreeing)
        if pair.same_name:
            return pair.digits >= 4 or beside >= 2
        if pair.likeness >= 0.5:
            return pair.digits >= 5 or (pair.digits >= 3 and beside >= 2)
        return len(pair.agreeing) > 1 and pair.digits >= 8

    def _sureness(self, pair: Pair, end: int, twins: Twins) -> float:
        """Of two facts that differ. Nil where they may well be two facts."""
        rival = max(self._closest.get(key, -1.0) for key in _across(pair, twins))
        if rival >= pair.closeness or twins.first.number == twins.second.number:
            return 0.0
        near = _nearly(twins)
        wrong = [other for other in pair.twins.values() if not other.agree and not _nearly(other)]
        counted = _counts_against(pair) and not near
        along, against = len(pair.agreeing), len(wrong) - (not near)
        beside, apart = self._agree[_slice(pair, end)], self._differ[_slice(pair, end)] - counted
        grids = (pair.first.grid, pair.second.grid)
        overall = self._differ_anywhere[grids] - len(wrong) * _counts_against(pair)
        if against > along or (overall > 2 and overall * 2 > self._agree_anywhere[grids]):
            return 0.0
        other_basis = apart > 0 and apart * 3 > beside
        kept = _digits_kept(twins)
        same_scope = pair.first.scope is pair.second.scope
        if near:
            linked = pair.digits + twins.digits >= 8 and (along > 0 or beside > 1) and pair.likeness >= 0.5
            return CERTAIN if linked and same_scope and not other_basis else 0.0
        if kept and not against:
            sureness = _of_a_typo(pair, kept, beside if not apart else 0)
            if sureness and (same_scope or (along > 1 and not overall)) and (not other_basis or kept >= 5):
                return sureness
        if not pair.same_name or not same_scope or other_basis or rival >= 0:
            return 0.0
        if (pair.first.is_residual and pair.second.is_residual) or pair.first.role is not Role.LEVEL:
            return 0.0
        if end == UNDATED:
            return LIKELY if beside >= 4 and not apart else 0.0
        if along >= 2 and pair.digits >= 6 and not against:
            return CERTAIN
        if beside >= 5 and (along >= 1 or not apart):
            return CERTAIN if along else LIKELY
        return 0.0


def _across(pair: Pair, twins: Twins) -> tuple[tuple[Fact, Grid], ...]:
    """Either may agree with another line of the other's table, such as the gross beside the net."""
    return (twins.first, pair.second.grid), (twins.second, pair.first.grid)


def _of_a_typo(pair: Pair, kept: int, beside: int) -> float:
    """Each digit that the two figures share makes chance ten times less likely, as does each that their lines share."""
    along = len(pair.agreeing)
    if pair.same_name and not (pair.first.is_residual and pair.second.is_residual):
        weight = kept + pair.digits + 2 * min(beside, 3)
        return CERTAIN if weight >= 5 and (along or beside or kept >= 5) else 0.0
    if pair.likeness >= 0.5 or not pair.first.own_name or not pair.second.own_name:
        return CERTAIN if kept >= (2 if along > 1 else 4) and kept + pair.digits + min(beside, 3) >= 8 else 0.0
    return CERTAIN if along and kept >= 3 and kept + pair.digits >= 11 else 0.0


def _slice(pair: Pair, end: int) -> _Slice:
    return pair.first.grid, pair.second.grid, end, pair.first.role is Role.LEVEL


def _counts_against(pair: Pair) -> bool:
    return pair.same_name and not pair.first.is_residual


def _comparable(first: Line, second: Line) -> bool:
    return first.role is second.role and first.is_restated == second.is_restated


def _nearly(twins: Twins) -> bool:
    return fit(twins.coarser.operand, twins.expression_for(twins.coarser)) is Fit.OFF_BY_ONE


def _digits_kept(twins: Twins) -> int:
    """Where one slip of the hand turns one figure into the other, how many digits it leaves in place."""
    stated = twins.coarser.operand
    right = rounded_like(value(twins.expression_for(twins.coarser)), stated)
    if not typo(stated.number, right):
        return 0
    kept = max(significant_digits(stated.number), significant_digits(right)) - 1
    # Two measures that are merely close also differ in their last digit.
    return kept if abs(stated.number - right) >= 10 * last_place(right) else max(1, kept - 1)
