"""As much of a draft's sentences and tables as it takes to find its figures again in the next draft."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from crossfoot.drafts.words import YEAR, label_words
from crossfoot.language.figures import Figure, find_figures, read_cell
from crossfoot.language.periods import Calendar, Period
from crossfoot.language.times import has_year
from crossfoot.language.vocabulary import pattern, source
from crossfoot.observations.model import Grid
from crossfoot.observations.prose import Sentence
from crossfoot.records.expression import ONE

Slot = tuple[int, int]  # a row and a column
Position = tuple[int, int, Slot, int]  # as `Place.position` gives it

_DATED = re.compile(r"(?:19|20)\d\d|\d ?[月日]")
_MOVES = re.compile("|".join(source(f"drafts.{key}") for key in ("trend", "largest", "interim_too")))
_SECTION_DEPTH = 2


class KeptCell(NamedTuple):
    text: str
    period: Period | None
    scale: Decimal


class Shown(NamedTuple):
    """A figure as a draft printed it."""

    text: str
    number: Decimal
    scale: Decimal


class KeptRow(NamedTuple):
    label: str
    parent: str  # the label of the section or row that it stands under


@dataclass(frozen=True, eq=False)
class KeptTable:
    document: int
    block: int
    section: str  # the innermost headings
    page: int | None
    caption: str
    rows: dict[int, KeptRow]
    columns: dict[int, str]
    cells: dict[Slot, KeptCell]

    def position(self, slot: Slot) -> Position:
        return self.document, self.block, slot, 0

    @cached_property
    def latest(self) -> int | None:
        """The end of the last period that a header names by its year."""
        dated = {column for column, label in self.columns.items() if has_year(label)}
        return max((cell.period.end for at, cell in self.cells.items() if cell.period and at[1] in dated), default=None)

    @property
    def is_by_bare_years(self) -> bool:
        return any(YEAR.fullmatch(label) for label in self.columns.values())

    @cached_property
    def row_words(self) -> dict[int, str]:
        """What each row is called, apart from its period. The year of `Notes due 2030` is part of its name."""
        periods = self._periods(0)
        return {at: label_words(row.label, _is_dated(row.label, periods[at])) for at, row in self.rows.items()}

    @cached_property
    def column_words(self) -> dict[int, str]:
        periods = self._periods(1)
        words = {at: label_words(label, None not in periods[at]) for at, label in self.columns.items()}
        return {at: pattern("drafts.standing_of_column").sub("", own) for at, own in words.items()}

    def _periods(self, axis: int) -> dict[int, set[Period | None]]:
        found: dict[int, set[Period | None]] = defaultdict(set)
        for slot, cell in self.cells.items():
            found[slot[axis]].add(cell.period)
        return found


@dataclass(frozen=True, eq=False)
class KeptSentence:
    document: int
    block: int
    start: int
    section: str
    page: int | None
    text: str

    @cached_property
    def figures(self) -> list[Figure]:
        return find_figures(self.text)

    def position(self, offset: int) -> Position:
        return self.document, self.block, (0, 0), self.start + offset

    def figure_at(self, position: Position) -> Figure | None:
        return next((figure for figure in self.figures if self.start + figure.start == position[3]), None)


@dataclass(frozen=True, eq=False)
class Outline:
    """The filing comes first, then its companions, each in reading order."""

    calendar: Calendar
    sentences: list[KeptSentence]
    tables: list[KeptTable]

    @cached_property
    def _by_block(self) -> dict[tuple[int, int], list[KeptSentence | KeptTable]]:
        found: dict[tuple[int, int], list[KeptSentence | KeptTable]] = {}
        for part in self.parts():
            found.setdefault((part.document, part.block), []).append(part)
        return found

    def parts(self) -> Iterator[KeptSentence | KeptTable]:
        yield from self.sentences
        yield from self.tables

    def holding(self, position: Position) -> KeptSentence | KeptTable | None:
        """The sentence or the table that a position is in."""
        document, block, slot, start = position
        for part in self._by_block.get((document, block), ()):
            if slot in part.cells if isinstance(part, KeptTable) else 0 <= start - part.start < len(part.text):
                return part
        return None

    def shown(self, position: Position) -> Shown | None:
        part = self.holding(position)
        if isinstance(part, KeptTable):
            cell = part.cells[position[2]]
            figure = read_cell(cell.text)
            return Shown(cell.text, figure.number, cell.scale) if figure else None
        if part and (figure := part.figure_at(position)):
            return Shown(part.text[figure.start : figure.end], figure.number, figure.unit.scale or ONE)
        return None

    def period(self, position: Position) -> Period | None:
        """The period of a cell."""
        part = self.holding(position)
        return part.cells[position[2]].period if isinstance(part, KeptTable) else None

    def paragraph(self, sentence: KeptSentence) -> list[KeptSentence]:
        return [part for part in self._by_block[sentence.document, sentence.block] if isinstance(part, KeptSentence)]

    def before(self, sentence: KeptSentence) -> list[KeptSentence]:
        """The earlier sentences of its paragraph, the nearest first."""
        return [other for other in reversed(self.paragraph(sentence)) if other.start < sentence.start]


def outline_of(calendar: Calendar, sentences: Iterable[Sentence], grids: Iterable[Grid]) -> Outline:
    return Outline(calendar, list(map(_kept_sentence, sentences)), [kept_table(grid) for grid in grids if grid.facts])


def may_change(sentence: Sentence) -> bool:
    """Whether a sentence has a figure, a date or a trend, which the next draft may have to bring up to date."""
    return bool(sentence.figures or _DATED.search(sentence.folded) or _MOVES.search(sentence.folded))


def section_of(headings: tuple[str, ...]) -> str:
    return " > ".join(headings[-_SECTION_DEPTH:])


def _is_dated(label: str, periods: set[Period | None]) -> bool:
    """Whether a label names the one period of its cells, which a fiscal year may miss by one."""
    period = next(iter(periods)) if len(periods) == 1 else None
    return period is not None and any(abs(int(year) - period.year) <= 1 for year in YEAR.findall(label))


def _kept_sentence(sentence: Sentence) -> KeptSentence:
    place = sentence.place((0, 1))
    return KeptSentence(place.document, place.block, place.start, section_of(place.headings), place.page, sentence.text)


def kept_table(grid: Grid) -> KeptTable:
    return KeptTable(
        grid.filing.index,
        grid.block,
        section_of(grid.headings),
        next(iter(grid.facts.values())).place.page,
        grid.caption,
        {row.index: KeptRow(row.label, "".join(row.parents[-1:])) for row in grid.rows if row.has_figures},
        {column.index: column.label for column in grid.columns},
        {slot: KeptCell(fact.place.text, fact.period, fact.operand.scale) for slot, fact in sorted(grid.facts.items())},
    )
