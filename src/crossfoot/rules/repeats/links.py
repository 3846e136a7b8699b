"""Decide whether two facts are one fact, from their names and their neighbours and not from the figures themselves."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from crossfoot.observations.model import Fact, Grid, Role
from crossfoot.rules.repeats.pairs import Pair, Twins
from crossfoot.rules.repeats.sureness import CERTAIN, Neighbours, sureness

_Slice = tuple[Grid, Grid, int, bool]


@dataclass(frozen=True, slots=True, eq=False)
class Link:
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
        self._repeated = {fact for fact, _ in self._closest}

    def _count(self, pair: Pair) -> None:
        grids = (pair.first.grid, pair.second.grid)
        for end, twins in pair.twins.items():
            if twins.agree and (pair.same_name or pair.digits >= 5):
                self._agree[_slice(pair, end)] += twins.digits >= 2
                self._agree_anywhere[grids] += twins.digits >= 2
                for key in _across(pair, twins):
                    self._closest[key] = max(self._closest.get(key, 0.0), pair.closeness)
            elif not twins.agree and _counts_against(pair) and not twins.nearly:
                self._differ[_slice(pair, end)] += 1
                self._differ_anywhere[grids] += pair.first.role is Role.LEVEL

    def agreeing(self) -> Iterator[Link]:
        for pair in self._pairs:
            if pair.agreeing and self._is_one_line(pair):
                yield from (Link(twins, 1.0 if pair.same_name else CERTAIN) for twins in pair.agreeing)

    def differing(self) -> Iterator[Link]:
        for pair in self._pairs:
            if len(pair.agreeing) < len(pair.twins) and _comparable(pair):
                for end, twins in pair.twins.items():
                    differ = not twins.agree and twins.first.number != twins.second.number
                    if differ and (sure := self._sureness(pair, end, twins)):
                        yield Link(twins, sure)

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
        if twins.first.unit.is_rate != twins.second.unit.is_rate and twins.digits_kept < 2:
            return 0.0
        rival = max(self._closest.get(key, -1.0) for key in _across(pair, twins))
        if rival > pair.closeness or (rival == pair.closeness and twins.digits_kept < 3):
            return 0.0
        grids, column = (pair.first.grid, pair.second.grid), _slice(pair, end)
        wrong = sum(not other.agree and not other.nearly for other in pair.twins.values())
        own = _counts_against(pair)
        elsewhere = self._differ_anywhere[grids] - wrong * (own and pair.first.role is Role.LEVEL)
        around = Neighbours(
            along=len(pair.agreeing),
            against=wrong - (not twins.nearly),
            beside=self._agree[column],
            apart=self._differ[column] - (own and not twins.nearly),
            elsewhere=elsewhere,
            unrelated=elsewhere > 2 and elsewhere * 2 > self._agree_anywhere[grids],
            has_rival=rival >= 0,
            outvoted=(twins.first in self._repeated) != (twins.second in self._repeated),
        )
        return sureness(pair, twins, around)


def _across(pair: Pair, twins: Twins) -> tuple[tuple[Fact, Grid], ...]:
    """Either may agree with another line of the other's table, such as the gross beside the net."""
    return (twins.first, pair.second.grid), (twins.second, pair.first.grid)


def _slice(pair: Pair, end: int) -> _Slice:
    return pair.first.grid, pair.second.grid, end, pair.first.role is Role.LEVEL


def _counts_against(pair: Pair) -> bool:
    return pair.same_name and not pair.first.is_residual


def _comparable(pair: Pair) -> bool:
    first, second = pair.first, pair.second
    if not pair.agreeing and first.unit.is_rate != second.unit.is_rate:
        return False
    return first.role is second.role and first.is_restated == second.is_restated
