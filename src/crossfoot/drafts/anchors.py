"""A companion's table that is laid out otherwise, as a workbook with its dimensions in rows is.

The names of two such tables do not line up. But the cells that agree show which row or column of the filing is which
of the companion's, and so where the original of a cell that differs must stand.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from decimal import Decimal

from crossfoot.drafts.outline import kept_table
from crossfoot.drafts.reprints import agree, is_comparable
from crossfoot.drafts.sureness import significant_digits
from crossfoot.drafts.words import content_words
from crossfoot.observations.lines import is_an_index
from crossfoot.observations.model import Fact, Grid, Role

_TELLING = 3  # digits
_SECTION_ROWS = 2  # a dimension, and the line that says `[Line Items]`
_TOTALS = content_words("total subtotal 合计 小计 总计")
_FEWEST_ANCHORS = 2  # in one column, to show what the companion calls it


class _Layout:
    """A table's cells by their lines: a row's cells in the columns of one kind."""

    def __init__(self, grid: Grid) -> None:
        self.kinds = kept_table(grid).column_words
        levels = (fact for fact in grid.facts.values() if fact.role is Role.LEVEL)
        self.facts = [fact for fact in levels if fact.period and fact.period.end <= grid.filing.calendar.current.end]
        self.lines = _grouped(self.facts, self.line)
        self.items = _grouped(self.facts, self.item)

    def line(self, fact: Fact) -> Hashable:
        return fact.row.index, self.kinds[fact.column.index]

    def item(self, fact: Fact) -> Hashable:
        """What a cell measures, in whichever section it stands."""
        return fact.row.label, self.kinds[fact.column.index]


class Anchors:
    """Only for a companion of the filing's own period. Last year's report has many rows that agree in just one year."""

    def __init__(self, theirs: Sequence[Grid]) -> None:
        self._layouts = {grid: _Layout(grid) for grid in theirs if grid.facts}
        facts = (fact for layout in self._layouts.values() for fact in layout.facts)
        self._printing: dict[Hashable, list[Fact]] = _grouped(facts, lambda fact: abs(fact.number))

    def differing(self, grid: Grid) -> Iterator[tuple[Fact, Fact]]:
        """Each cell that the companion prints nowhere, with the one figure that its neighbours lead to."""
        ours = _Layout(grid)
        twins = {fact: self._twins(fact) for fact in ours.facts if _is_telling(fact.number)}
        for own in (fact for fact in twins if not twins[fact]):
            ways = (self._along_its_line(own, ours, twins), self._across_sections(own, ours, twins))
            found = next(filter(None, ([one for one in way if _is_like(own, one)] for way in ways)), [])
            is_one_figure = found and all(agree(found[0], other) for other in found)
            if is_one_figure and not agree(own, found[0]) and not is_an_index(found[0].grid.across(found[0].row)):
                yield own, found[0]

    def _twins(self, own: Fact) -> list[Fact]:
        return [other for other in self._printing.get(abs(own.number), ()) if is_comparable(own, other)]

    def _along_its_line(self, own: Fact, ours: _Layout, twins: dict[Fact, list[Fact]]) -> Iterator[Fact]:
        """The lines that agree with its own in all the other periods that they share, and have its name."""
        beside = [fact for fact in ours.lines[ours.line(own)] if twins.get(fact) and _name(own)]
        for twin in (twin for fact in beside for twin in twins[fact] if _name(own) <= _words(twin)):
            layout = self._layouts[twin.grid]
            line = layout.lines[layout.line(twin)]
            if all(agree(fact, other) for fact in beside for other in line if is_comparable(fact, other)):
                yield from line

    def _across_sections(self, own: Fact, ours: _Layout, twins: dict[Fact, list[Fact]]) -> Iterator[Fact]:
        """Where our rows are its sections: the item that its column agrees with, in the section that names its row."""
        name, kind = _name(own) or _section_words(own), ours.kinds[own.column.index]
        column = (fact for fact in twins if ours.kinds[fact.column.index] == kind and fact.row is not own.row)
        votes = Counter(
            item for fact in column for item in {self._item(twin) for twin in twins[fact] if _is_pivoted(fact, twin)}
        )
        sections = {twin.row.parents for fact in own.grid.across(own.row) for twin in twins.get(fact, ())}
        for (grid, item), count in votes.items():
            if count >= max(_FEWEST_ANCHORS, *votes.values()):
                named = [fact for fact in self._layouts[grid].items[item] if name and name <= _section_words(fact)]
                yield from [fact for fact in named if fact.row.parents in sections] or named

    def _item(self, fact: Fact) -> tuple[Grid, Hashable]:
        return fact.grid, self._layouts[fact.grid].item(fact)


def _grouped(facts: Iterable[Fact], key: Callable[[Fact], Hashable]) -> dict[Hashable, list[Fact]]:
    found = defaultdict(list)
    for fact in facts:
        found[key(fact)].append(fact)
    return found


def _is_like(own: Fact, other: Fact) -> bool:
    return is_comparable(own, other) and own.scope == other.scope and own.operand.scale == other.operand.scale


def _is_telling(number: Decimal) -> bool:
    return significant_digits(number) >= _TELLING


def _name(fact: Fact) -> frozenset[str]:
    """It is empty for a bare total."""
    return content_words(fact.row.label) - _TOTALS


def _section_words(fact: Fact) -> frozenset[str]:
    return content_words(" ".join(fact.row.parents[-_SECTION_ROWS:]))


def _words(fact: Fact) -> frozenset[str]:
    return content_words(fact.row.label) | _section_words(fact)


def _is_pivoted(own: Fact, twin: Fact) -> bool:
    """Whether the companion names our row in a section, and not in the row itself."""
    name = content_words(own.row.label)
    return bool(name) and name <= _section_words(twin) and not name <= content_words(twin.row.label)
