"""The rows of a filing by what they mean, and a definition worked out from them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from itertools import islice, product

from crossfoot.language.definitions import Definition, Item, Moment, Step, items
from crossfoot.language.indicators import bare_label, concept
from crossfoot.language.periods import Period
from crossfoot.language.vocabulary import pattern
from crossfoot.linking.lines import Line
from crossfoot.observations.filing import Scope
from crossfoot.observations.model import Fact, Grid, Role
from crossfoot.records.checks import Basis
from crossfoot.records.expression import Expression, apply
from crossfoot.rules.lines import measure_of
from crossfoot.rules.material import Material, once_a_filing

_MOST_SOURCES = 3  # for one name
_MOST_CHOICES = 27

Sources = Mapping[str, Line]
"""A line for each name of a definition."""


class Accounts:
    def __init__(self, material: Material) -> None:
        self._lexicon = material.lexicon
        self._lines: dict[str, list[Line]] = defaultdict(list)
        self._of_grid: dict[Grid, list[Line]] = defaultdict(list)
        for line in material.index.lines:
            plain = not (line.restated or line.grid.is_prose or (line.column.size and measure_of(line.first.column)))
            if line.role is Role.LEVEL and line.first.period and plain:
                self._lines[self.meaning(line.first.row.label)].append(line)
                self._of_grid[line.grid].append(line)

    def meaning(self, name: str) -> str:
        standard = self._lexicon.standardised(bare_label(name))
        return concept(name) or concept(standard) or pattern("labels.totalled").sub("", standard).strip()

    def lines(self, name: str) -> list[Line]:
        return self._lines.get(self.meaning(name), [])

    def of_grid(self, grid: Grid) -> list[Line]:
        return self._of_grid.get(grid, [])

    def groups(self) -> Iterable[tuple[str, list[Line]]]:
        return self._lines.items()

    def sources(
        self, definition: Definition, scope: Scope, periods: Iterable[Period], beside: Line | None = None
    ) -> Iterator[Sources]:
        """Choices of amounts from anywhere: the finest and most authoritative first, and no two alike."""
        names, wanted = list(dict.fromkeys(item.name for item in items(definition))), list(periods)
        choices = [_distinct(_of_its_block(self.lines(name), beside), scope, wanted) for name in names]
        return (dict(zip(names, lines, strict=True)) for lines in islice(product(*choices), _MOST_CHOICES))


accounts_of = once_a_filing(Accounts)


def _of_its_block(lines: list[Line], ratio: Line | None) -> list[Line]:
    """A table that repeats a name, as for each product, means the last such row above the ratio."""
    own = [line for line in lines if ratio and line.grid is ratio.grid]
    if not ratio or len({line.first.row for line in own}) < 2:
        return lines
    return [line for line in own if line.first.row.index < ratio.first.row.index][-1:]


def _distinct(lines: list[Line], scope: Scope, periods: list[Period]) -> list[Line]:
    def covered(line: Line) -> int:
        return sum(line.at(period) is not None for period in periods)

    usable = [line for line in lines if line.first.scope is scope and not line.first.unit.is_rate and covered(line)]
    usable.sort(key=lambda line: (-covered(line), list(Basis).index(line.grid.basis), -len(line.facts)))
    by_size: dict[tuple[str, ...], Line] = {}
    for line in usable:
        facts = filter(None, map(line.at, periods))
        by_size.setdefault(tuple(f"{fact.number * fact.operand.scale:.2e}" for fact in facts), line)
    return list(by_size.values())[:_MOST_SOURCES]


def worked(definition: Definition, sources: Sources, period: Period) -> Expression:
    """Raises LookupError where a line lacks the period."""
    if isinstance(definition, Step):
        return apply(
            definition.operator, *(worked(side, sources, period) for side in (definition.left, definition.right))
        )
    if not isinstance(definition, Item):
        return definition
    line = sources[definition.name]
    before = Period(line.grid.filing.calendar.year_end_before(period).end)
    if definition.moment is Moment.AVERAGE:
        return apply("/", apply("+", _at(line, before).operand, _at(line, period).operand), Decimal(2))
    return _at(line, before if definition.moment is Moment.OPENING else period).operand


def _at(line: Line, period: Period) -> Fact:
    if fact := line.at(period):
        return fact
    raise LookupError(period)
