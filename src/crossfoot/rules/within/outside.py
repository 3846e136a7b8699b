"""Find, anywhere in the filing, the total that a lane of shares names in its header."""

from bisect import bisect_left
from collections import defaultdict
from functools import cached_property

from crossfoot.language.indicators import concept
from crossfoot.language.text import fold
from crossfoot.language.vocabulary import pattern
from crossfoot.observations.model import Fact, Role
from crossfoot.records.checks import Basis
from crossfoot.rules.material import Material
from crossfoot.rules.within.quotients import Range

_MOST_TRIED = 40
_NAMED = 0.6  # the part of a row's label that the header must hold


def base_name(header: str) -> str:
    """总资产, of 占总资产的比例."""
    match = pattern("footing.share_of").search(fold(header))
    return next(filter(None, match.groups()), "") if match else ""


class OutsideTotals:
    def __init__(self, material: Material) -> None:
        self._grids, self._glossary = material.grids, material.glossary

    @cached_property
    def _by_size(self) -> list[tuple[float, int, Fact]]:
        facts = (fact for grid in self._grids for fact in grid.facts.values())
        amounts = (fact for fact in facts if fact.role is Role.LEVEL and fact.number and not fact.unit.is_rate)
        return sorted((abs(float(fact.number * fact.operand.scale)), at, fact) for at, fact in enumerate(amounts))

    @cached_property
    def _by_concept(self) -> dict[str | None, list[Fact]]:
        named: dict[str | None, list[Fact]] = defaultdict(list)
        for grid in self._grids:
            for row in grid.rows if grid.basis is Basis.STATEMENTS else ():
                named[concept(row.label)] += [fact for fact in grid.across(row) if fact.role is Role.LEVEL]
        return named

    def fitting(self, amount: Fact, base: Range, words: str) -> Fact | None:
        """A figure of the amount's period that the words name, and that is as large as the shares imply."""
        wanted = base.scaled(float(amount.operand.scale))
        parts = self._glossary.terms(words).parts.keys()
        at = bisect_left(self._by_size, (wanted.low * 0.9999,))
        found = []
        for size, _, fact in self._by_size[at : at + _MOST_TRIED]:
            if size > wanted.high * 1.0001:
                break
            named = self._glossary.terms(fact.row.label).share_in(parts) >= _NAMED
            if named and fact is not amount and _same_time(fact, amount):
                found.append(fact)
        return min(found, key=_precedence, default=None)

    def named(self, amount: Fact, name: str) -> Fact | None:
        """The one figure that the statements give for a well-known total, in the amount's period and scope."""
        known = concept(name)
        facts = [
            fact
            for fact in (self._by_concept.get(known, []) if known and amount.period and amount.unit.scale else [])
            if fact.number and fact.period and fact.unit.scale and fact.scope is amount.scope
            if _same_time(fact, amount)
        ]
        best = min(facts, key=_precedence, default=None)
        return best if best and all(fact.operand.interval.meets(best.operand.interval) for fact in facts) else None


def in_period_of(amount: Fact, base: Fact) -> Fact | None:
    """The figure for the amount's period, in the row that gave another period's base."""
    row = [fact for fact in base.grid.across(base.row) if fact.role is Role.LEVEL and not fact.unit.is_rate]
    found = [fact for fact in row if fact.period and amount.period and fact.period.matches(amount.period)]
    return found[0] if len(found) == 1 and found[0] is not base and found[0].number else None


def _precedence(fact: Fact) -> tuple[bool, int]:
    return fact.grid.basis is not Basis.STATEMENTS, -len(fact.number.as_tuple().digits)


def _same_time(one: Fact, other: Fact) -> bool:
    return one.period is None or other.period is None or one.period.matches(other.period)
