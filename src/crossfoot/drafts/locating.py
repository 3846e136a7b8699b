"""Find a place of an earlier draft in a later one, through new headings, moved tables, new digits and rewording."""

from collections.abc import Callable, Iterable, Iterator, Set
from functools import cached_property

from crossfoot.drafts.outline import KeptSentence, KeptTable, Outline, Position, Slot
from crossfoot.drafts.rows import RowFinder
from crossfoot.drafts.sentences import align, pair_sentences
from crossfoot.drafts.stored import load
from crossfoot.drafts.tables import TablePair, pair_pieces, pair_tables
from crossfoot.language.periods import Period
from crossfoot.language.text import Span
from crossfoot.records.document import Place
from crossfoot.records.result import Result

PeriodMap = Callable[[Period], Period]


def same_period(period: Period) -> Period:
    return period


class Locator:
    """It gives None for a place that is gone, and for one that it cannot tell from another: it does not guess."""

    def __init__(self, earlier: Outline, later: Outline) -> None:
        self.earlier, self.later = earlier, later
        self._aligned: dict[KeptSentence, dict[int, Span]] = {}

    @classmethod
    def between(cls, earlier: Result, later: Result) -> "Locator":
        return cls(load(earlier.memory).outline, load(later.memory).outline)

    @cached_property
    def sentences(self) -> dict[KeptSentence, KeptSentence]:
        return pair_sentences(self.earlier.sentences, self.later.sentences)

    @cached_property
    def tables(self) -> dict[KeptTable, TablePair]:
        return {old: TablePair(old, new) for old, new in pair_tables(self.earlier.tables, self.later.tables).items()}

    @cached_property
    def _has_new_periods(self) -> bool:
        return any(pair.old.latest != pair.new.latest for pair in self.tables.values())

    @cached_property
    def _pieces(self) -> dict[KeptTable, list[TablePair]]:
        whole = {old: pair.new for old, pair in self.tables.items()}
        found: dict[KeptTable, list[TablePair]] = {}
        for old, new in pair_pieces(self.earlier.tables, self.later.tables, whole):
            found.setdefault(old, []).append(TablePair(old, new, is_piece=True))
        return found

    @cached_property
    def _rows(self) -> RowFinder:
        return RowFinder(self.earlier.tables, self.later.tables)

    def find(self, position: Position, periods: PeriodMap = same_period) -> Position | None:
        """Where a figure or a word stands now. A cell is followed to the period that `periods` gives for its own."""
        old = self.earlier.holding(position)
        if isinstance(old, KeptTable):
            period = old.cells[position[2]].period
            for pair in filter(None, (self.tables.get(old), *self._pieces.get(old, ()))):
                if slot := pair.cell(position[2], period and periods(period)):
                    return pair.new.position(slot)
            if period and periods is not same_period:
                slot, moved = position[2], periods(period)
                return self._under_its_old_date(old, slot, moved) or self._rows.cell(old, slot, moved)
            return None
        if old is None or (new := self.sentences.get(old)) is None:
            return None
        offset = position[3] - old.start
        if old.text == new.text:
            return new.position(offset)
        span = self.spans(old).get(offset)
        return new.position(span[0]) if span else None

    def origins(self, later: Set[Position]) -> Iterator[tuple[Position, Position]]:
        """Where each of some later figures stood, if anywhere, together with where it stands."""
        blocks = {position[:2] for position in later}
        tables = (old for old, pair in self.tables.items() if (pair.new.document, pair.new.block) in blocks)
        sentences = (old for old, new in self.sentences.items() if (new.document, new.block) in blocks)
        earlier = [table.position(slot) for table in tables for slot in table.cells]
        earlier += [sentence.position(figure.start) for sentence in sentences for figure in sentence.figures]
        return ((was, now) for was in earlier if (now := self.find(was)) and now in later)

    def _under_its_old_date(self, old: KeptTable, slot: Slot, new: Period) -> Position | None:
        """A new table with no date of its own has the old one's period while the words before it still say so.

        So has one that is headed by bare years, where a part of a year has become the whole of it.
        """
        pair, period = self.tables.get(old), old.cells[slot].period
        found = pair and period and pair.cell(slot, period)
        if not pair or not period or not found or pair.new.cells[found].text == old.cells[slot].text:
            return None
        is_whole = 0 < period.months < new.months == 12 and 0 < new.end - period.end < 12
        is_bare = pair.new.is_by_bare_years and not pair.old.is_by_bare_years
        return pair.new.position(found) if pair.has_no_date(slot, period) or (is_whole and is_bare) else None

    def pairs_holding(self, positions: Iterable[Position]) -> list[TablePair]:
        """The paired tables that some earlier positions are in."""
        tables = (self.earlier.holding(position) for position in positions)
        return [self.tables[table] for table in tables if isinstance(table, KeptTable) and table in self.tables]

    def spans(self, old: KeptSentence) -> dict[int, Span]:
        """For the start of each figure, time and word of a paired sentence, its span in the later version."""
        if old not in self._aligned:
            aligned = align(old.text, self.sentences[old].text, self._has_new_periods)
            self._aligned[old] = {span[0]: to for span, to in aligned.items()}
        return self._aligned[old]

    def follow(self, earlier: Iterable[Place], now: Iterable[Place]) -> dict[Place, Place]:
        """Which of the later places each earlier one has become, one to one. Those not found are left out."""
        free = {place.position: place for place in now}
        positions = ((place, self.find(place.position)) for place in dict.fromkeys(earlier))
        return {place: free.pop(position) for place, position in positions if position in free}

    def blocks(self) -> dict[int, int]:
        """The later block of each table of the filing."""
        return {old.block: pair.new.block for old, pair in reversed(self.tables.items()) if not old.document}
