"""A line is one topic through its periods: mostly a row of a table, under columns that differ only by date."""

from bisect import bisect
from collections.abc import Iterable, Iterator
from dataclasses import field
from functools import lru_cache
from typing import Generic, TypeVar

from crossfoot.language.indicators import bare_label, concept
from crossfoot.language.periods import Period
from crossfoot.language.terms import NO_TERMS, Glossary, Terms
from crossfoot.language.text import fold
from crossfoot.language.times import without_times
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.companies import companies_in
from crossfoot.observations.model import Column, Fact, Grid, Observation, Role, Row
from crossfoot.observations.topics import LONGEST_HEADING, Measure, Topic, measure_of, named_headings, names_a_loss
from crossfoot.records.document import Paragraph
from crossfoot.records.record import record

_LONGEST_CAPTION, _LONGEST_NOTE = 200, 30  # characters; the rest seldom names anything
_SHORTEST_INDEX = 4  # periods; in a shorter row an opening 100 may well be an amount
_BLOCKS_BEFORE = 3  # of a table, in which the text may say what it is about

Member = TypeVar("Member", bound=Observation, covariant=True)


@record(eq=False)
class Line(Generic[Member]):
    topic: Topic
    facts: list[Member] = field(repr=False)

    @property
    def first(self) -> Member:
        return self.facts[0]

    @property
    def role(self) -> Role:
        return self.facts[0].role

    def at(self, period: Period | None) -> Member | None:
        """The figure for a period. None asks for that of a table which names no period."""
        if period is None:
            return self.first if self.first.period is None else None
        matching = [fact for fact in self.facts if fact.period and fact.period.matches(period)]
        return max(matching, key=lambda fact: (fact.period == period, fact.period), default=None)

    def is_open_for(self, period: Period | None) -> bool:
        """Whether a figure of this period could be the next on the line."""
        return period is not None and all(fact.period not in (None, period) for fact in self.facts)


def is_an_index(facts: Iterable[Observation]) -> bool:
    """Whether a row starts from 100, as a return to shareholders does. Each year's report starts it afresh."""
    dated = sorted((fact.period.end, fact.number) for fact in facts if fact.period)
    return len({end for end, _ in dated}) >= _SHORTEST_INDEX and dated[0][1] == 100


def is_of_revenue(topic: Topic) -> bool:
    """Whether a row with a name of its own, such as a product's, stands under a section or a header for revenue."""
    above = (concept(" ".join(terms.pieces)) for terms in (topic.group, topic.dimensions))
    return not topic.is_known and not says("aspects.cost", topic.label.lower()) and "revenue" in above


def segments_of(lines: Iterable[Line[Observation]]) -> set[tuple[str, ...]]:
    """The keys of the names that revenue is broken down by: beside a row for it, above one, or under one."""
    names = []
    for topic in (line.topic for line in lines):
        if topic.account == "revenue":
            names += [topic.dimensions, topic.group]
        elif is_of_revenue(topic):
            names.append(topic.concept)
    return {name.key for name in names if name.size and not concept(" ".join(name.pieces))}


def find_lines(grids: Iterable[Grid], glossary: Glossary, entity: Terms = NO_TERMS) -> list[Line[Fact]]:
    """The lines of some tables, in reading order. `entity` names the company, where all are another's.

    Tables of one section under one caption, such as one for each year, add their periods to the same lines.
    """
    lines: list[Line[Fact]] = []
    open_lines: dict[object, Line[Fact]] = {}
    for grid in grids:
        table = _Table(grid, glossary, entity)
        for key, fact in table.keyed_facts():
            line = open_lines.get(key)
            if line and line.is_open_for(fact.period):
                line.facts.append(fact)
            else:
                open_lines[key] = Line(table.topic_of(fact), [fact])
                lines.append(open_lines[key])
    return lines


class _Table:
    """The words that the lines of one grid have in common."""

    def __init__(self, grid: Grid, glossary: Glossary, entity: Terms) -> None:
        self._grid, self._glossary, self._entity = grid, glossary, entity
        self._title = glossary.terms(pattern("tables.introducing").sub(" ", fold(grid.caption))[-_LONGEST_CAPTION:])
        self._heading, self._outer, *further = named_headings(grid.headings, glossary)
        self._columns = {column: self._named(column.headers) for column in grid.columns}
        self._rows = {row: self._named([row.label]) for row in grid.rows}
        self._above = dict(zip(grid.rows[1:], grid.rows, strict=False))
        self._is_of_cash_flows = says("aspects.cash_flows", fold(grid.caption or "".join(grid.headings[-1:])))
        self._totals = [row for row in grid.rows if row.is_total]
        corner = self._named(cell.text.string for row in grid.table.rows[:3] for cell in row[:1])
        labels = (corner, *self._columns.values(), *self._rows.values())
        self._nearby = frozenset(part for terms in labels for part in terms.parts)
        before = map(glossary.of_prose, _text_before(grid))
        self._around = frozenset[str]().union(*(terms.parts for terms in further), *before)
        self._measure = measure_of(fold(grid.caption)) & (Measure.RESTATED | Measure.AVERAGE)
        if says("aspects.adjusted_statement", fold(grid.caption)):
            self._measure |= Measure.ADJUSTED

    def keyed_facts(self) -> Iterator[tuple[object, Fact]]:
        """Each fact, with a key that is the same for the other periods of its line."""
        grid = self._grid
        family = (grid.filing.index, grid.filing.settings[grid.block].section, self._title.key)
        columns = {column: (terms.key, measure_of(fold(column.label))) for column, terms in self._columns.items()}
        for row in grid.rows:
            of_row = (
                family,
                self._rows[row].key,
                self._named(row.parents).key,
                row.is_total,
                names_a_loss(fold(row.label)),
                row.label.isascii() and says("tables.opening", fold(row.label)),
            )
            for fact in grid.across(row):
                yield (of_row, columns[fact.column], fact.role, fact.scope, fact.unit.is_rate), fact

    def topic_of(self, fact: Fact) -> Topic:
        row, column = fact.row, fact.column
        own, group, above = self._rows[row], self._named(row.parents or self._total_of(row)), self._above.get(row)
        labels = fold(row.label), fold(column.label), fold(" ".join(row.parents[-1:]))
        return Topic(
            self._label(row, column),
            own if own.size else self._borrowed_name(fact),
            self._columns[column],
            group,
            self._entity if self._entity.size else self._glossary.phrase(next(companies_in(row.label), "")),
            self._title,
            self._heading,
            self._outer,
            self._rows[above] if above else NO_TERMS,
            self._glossary.terms(row.notes[:_LONGEST_NOTE]),
            self._nearby,
            self._around,
            self._measure | measure_of(labels[0]) | measure_of(labels[1]) | measure_of(labels[2]),
            is_unnamed=not own.size,
            is_negative=_names_a_fall(*labels[:2]) if fact.role is not Role.LEVEL else names_a_loss(labels[0]),
            cash_effect=self._cash_effect(row),
            account=concept(row.label) if fact.role is Role.LEVEL else None,
        )

    def _cash_effect(self, row: Row) -> int:
        label = fold(row.label)
        if not self._is_of_cash_flows:
            return 0
        is_a_change = any(says("tables.change", fold(one)) for one in (label, *row.parents[-1:]))
        is_a_balance = is_a_change or concept(row.label) or says("aspects.moved_balance", label)
        return says("aspects.raises_cash", label) - says("aspects.lowers_cash", label) if is_a_balance else 0

    def _total_of(self, row: Row) -> list[str]:
        """The label of the total below a row, which says what the row is a part of where no section title does."""
        below = [] if row.is_total else self._totals[bisect(self._totals, row.index, key=lambda total: total.index) :]
        return [total.label for total in below[:1]]

    def _borrowed_name(self, fact: Fact) -> Terms:
        """A bare total is named by its section, its column or its table, and a bare rate by the row above it."""
        above = self._above.get(fact.row)
        follows = above and fact.role is not Role.LEVEL and fact.column.role is Role.LEVEL
        names = [self._rows[above]] if above and follows else []
        names += [self._named(fact.row.parents[-1:]), self._columns[fact.column], self._title, self._heading]
        return next((terms for terms in names if terms.size), NO_TERMS)

    def _label(self, row: Row, column: Column) -> str:
        names = [row.label] if self._rows[row].size else [self._subject(row), row.label * row.is_total]
        names += [header for header in column.headers if self._named([header]).size]
        return ", ".join(dict.fromkeys(filter(None, map(_plain, names))))

    def _subject(self, row: Row) -> str:
        titles = (*row.parents[-1:], self._grid.caption, *self._grid.headings[-1:])
        return min((title for title in titles if self._named([title]).size), key=len, default="")

    def _named(self, labels: Iterable[str]) -> Terms:
        return self._glossary.joined(map(_without_role, labels))


def _text_before(grid: Grid) -> Iterator[str]:
    section = grid.filing.settings[grid.block].section
    for block in grid.filing.document.blocks[max(section + 1, grid.block - _BLOCKS_BEFORE) : grid.block]:
        if isinstance(block, Paragraph):
            yield fold(block.text.string[:_LONGEST_CAPTION])


def _names_a_fall(row: str, column: str) -> bool:
    return says("links.fall", f"{row} {column}") and not says("links.rise", f"{row} {column}")


@lru_cache(maxsize=16384)
def _without_role(label: str) -> str:
    return pattern("statements.period_word").sub(" ", without_times(pattern("links.role_word").sub(" ", fold(label))))


@lru_cache(maxsize=16384)
def _plain(label: str) -> str:
    """A label without its numbering and notes, in the letters in which it is printed."""
    bare = bare_label(label)
    start = fold(label).find(bare)
    return (label[start : start + len(bare)] if start >= 0 else bare)[:LONGEST_HEADING]
