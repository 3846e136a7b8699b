"""Find, anywhere in the filing, the total that a column of shares names in its header."""

from bisect import bisect_left
from collections import defaultdict
from functools import cached_property

from crossfoot.facts.model import Fact, Role
from crossfoot.language.indicators import concept
from crossfoot.language.text import fold
from crossfoot.language.vocabulary import pattern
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
        self._material = material

    @cached_property
    def _by_size(self) -> list[tuple[float, int, Fact]]:
        facts = (fact for grid in self._material.grids for fact in grid.facts.values())
        amounts = (fact for fact in facts if fact.role is Role.LEVEL and fact.number and not fact.unit.is_rate)
        return sorted((abs(float(fact.number * fact.operand.scale)), at, fact) for at, fact in enumerate(amounts))

    @cached_property
    def _by_concept(self) -> dict[str | None, list[Fact]]:
        named = defaultdict(list)
        for _, _, fact in self._by_size:
            named[concept(fact.row.label)].append(fact)
        return named

    def fitting(self, amount: Fact, base: Range, words: str) -> Fact | None:
        """A figure of the amount's period that the words name, and that is as large as the shares imply."""
        wanted = base.scaled(float(amount.operand.scale))
        glossary = self._material.glossary
        parts = glossary.terms(words).parts.keys()
        at = bisect_left(self._by_size, (wanted.low * 0.9999,))
        found = []
        for size, _, fact in self._by_size[at : at + _MOST_TRIED]:
            if size > wanted.high * 1.0001:
                break
            named = glossary.terms(fact.row.label).share_in(parts) >= _NAMED
            if named and fact is not amount and _same_time(fact, amount):
                found.append(fact)
        return min(found, key=lambda fact: (fact.operand.scale, fact.grid.basis != "statements"), default=None)

    def named(self, amount: Fact, name: str) -> Fact | None:
        """The one figure that the filing gives for a well-known total, in the amount's period and scope."""
        known = concept(name)
        facts = [
            fact
            for fact in (self._by_concept.get(known, []) if known and amount.period and amount.unit.scale else [])
            if fact.period and fact.unit.scale and fact.scope is amount.scope and _same_time(fact, amount)
        ]
        best = min(facts, key=lambda fact: fact.operand.scale, default=None)
        return best if best and all(fact.operand.interval.meets(best.operand.interval) for fact in facts) else None


def _same_time(one: Fact, other: Fact) -> bool:
    return one.period is None or other.period is None or one.period.matches(other.period)
