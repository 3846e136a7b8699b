"""Find each table of a draft in the next one, and each cell in its table by its row, its column and its period."""

import re
from collections import defaultdict
from collections.abc import Container, Hashable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from crossfoot.drafts.outline import KeptTable, Slot
from crossfoot.drafts.pairing import Pairing, overlap
from crossfoot.drafts.words import label_words, phrases, squeezed, title
from crossfoot.language.periods import Period
from crossfoot.language.times import has_year
from crossfoot.language.vocabulary import says

_ALIKE = 0.55
_LINES_ALIKE = 0.675


def pair_tables(earlier: Sequence[KeptTable], later: Sequence[KeptTable]) -> dict[KeptTable, KeptTable]:
    pairing = Pairing(earlier, later)
    pairing.by_key(lambda table: (table.section, table.caption, _printed(table)))
    # Last year's table moves down under the next lead-in, and the new one takes its place under the old date.
    pairing.by_key(lambda table: (table.section, table.caption) if _is_dated_by_its_caption(table) else None)
    pairing.by_key(lambda table: _shape(table, title(table.section), title(table.caption)))
    pairing.by_key(_printed)
    pairing.by_likeness(_features, _likeness, _ALIKE)
    return pairing.pairs


def pair_pieces(
    earlier: Sequence[KeptTable], later: Sequence[KeptTable], pairs: Mapping[KeptTable, KeptTable]
) -> Iterator[tuple[KeptTable, KeptTable]]:
    """More pairs, where a table was cut up or several were joined: the unpaired pieces lie next to a paired one."""
    origins = {new: old for old, new in pairs.items()}
    yield from ((origins[other], piece) for piece, other in _beside(later, origins))
    yield from ((piece, pairs[other]) for piece, other in _beside(earlier, pairs))


def _beside(tables: Sequence[KeptTable], paired: Container[KeptTable]) -> Iterator[tuple[KeptTable, KeptTable]]:
    """Each unpaired piece, with the paired table that it goes on from or leads up to."""
    for order in (tables, tables[::-1]):
        whole = None
        for before, table in pairwise(order):
            whole = before if before in paired else whole
            if whole and table not in paired and _is_piece_of(table, whole):
                yield table, whole
            else:
                whole = None


def _is_piece_of(piece: KeptTable, whole: KeptTable) -> bool:
    is_one_table = (piece.document, piece.columns) == (whole.document, whole.columns)
    return is_one_table and set(piece.row_words.values()).isdisjoint(whole.row_words.values())


def _is_dated_by_its_caption(table: KeptTable) -> bool:
    return not table.document and has_year(table.caption) and not any(map(has_year, table.columns.values()))


def _printed(table: KeptTable) -> Hashable:
    texts = tuple(cell.text for cell in table.cells.values())
    return bool(table.document), tuple(table.rows.values()), tuple(table.columns.values()), texts


def _shape(table: KeptTable, *titles: str) -> Hashable:
    """Another companion may have a table of the same shape, so theirs are known by their figures too."""
    if table.document:
        return None
    return titles, tuple(table.row_words.values()), frozenset(table.column_words.values())


def _digits(table: KeptTable) -> set[str]:
    return {digits for cell in table.cells.values() if len(digits := re.sub(r"\D", "", cell.text)) > 2}


def _features(table: KeptTable) -> set[tuple[bool, str]]:
    words = {*table.row_words.values(), title(table.section), title(table.caption)}
    return {(bool(table.document), feature) for feature in words | _digits(table)}


def _likeness(old: KeptTable, new: KeptTable) -> float:
    """Neither the rows' names nor the titles are enough alone, since notes repeat both."""
    digits = overlap(_digits(old), _digits(new))
    if old.document and not digits:
        return 0.0
    rows = overlap(old.row_words.values(), new.row_words.values())
    columns = overlap(old.column_words.values(), new.column_words.values())
    titles = sum(overlap(phrases(a), phrases(b)) for a, b in ((old.section, new.section), (old.caption, new.caption)))
    return 0.4 * rows + 0.1 * columns + 0.15 * titles + 0.5 * digits


class _Line(NamedTuple):
    """The rows, or the columns, of one name."""

    words: str
    cells: frozenset[tuple[int | None, str]]  # the end of each one's period, and its text


def _renamed(old: KeptTable, new: KeptTable, axis: int) -> dict[str, str]:
    """The later name of each row or column. One that is named anew is known by its figures, or by most of its name."""

    def lines(table: KeptTable) -> list[_Line]:
        cells: dict[str, set[tuple[int | None, str]]] = defaultdict(set)
        for slot, cell in table.cells.items():
            telling = sum(map(str.isdigit, cell.text)) > 2
            cells[(table.row_words, table.column_words)[axis][slot[axis]]].update(
                [(cell.period.end if cell.period else None, squeezed(cell.text))] * telling
            )
        return [_Line(name, frozenset(own)) for name, own in cells.items()]

    def letters(line: _Line) -> set[str]:
        return {line.words[at : at + 2] for at in range(len(line.words) - 1)}

    def likeness(first: _Line, second: _Line) -> float:
        # `Notes due 2025` and `Notes due 2026` are two rows, however alike.
        same_numbers = re.findall(r"\d+", first.words) == re.findall(r"\d+", second.words)
        named = overlap(letters(first), letters(second)) * same_numbers
        return 0.8 * named + 2 * overlap(first.cells, second.cells)

    pairing = Pairing(lines(old), lines(new))
    pairing.by_key(lambda line: line.words)
    pairing.by_key(lambda line: not line.words or says("footing.bare_total", line.words) or None)
    pairing.by_likeness(lambda line: {*letters(line), *line.cells}, likeness, _LINES_ALIKE)
    return {first.words: second.words for first, second in pairing.pairs.items()}


_Key = tuple[str, str, Period | None]


def _slots(table: KeptTable) -> dict[_Key, list[Slot]]:
    rows, columns = table.row_words, table.column_words
    found: dict[_Key, list[Slot]] = defaultdict(list)
    for slot, cell in table.cells.items():
        found[rows[slot[0]], columns[slot[1]], cell.period].append(slot)
    return found


class TablePair:
    """A table and its next version. Where one is only a piece of the other, no row is taken to be named anew."""

    def __init__(self, old: KeptTable, new: KeptTable, *, is_piece: bool = False) -> None:
        self.old, self.new, self._is_piece = old, new, is_piece

    @cached_property
    def _names(self) -> tuple[dict[str, str], dict[str, str]]:
        same = {words: words for words in self.old.row_words.values()}
        return same if self._is_piece else _renamed(self.old, self.new, 0), _renamed(self.old, self.new, 1)

    @cached_property
    def _cells(self) -> tuple[dict[_Key, list[Slot]], dict[_Key, list[Slot]]]:
        return _slots(self.old), _slots(self.new)

    @cached_property
    def _same_layout(self) -> bool:
        old, new = ([(slot, cell.period) for slot, cell in table.cells.items()] for table in (self.old, self.new))
        return old == new and (self.old.rows, self.old.columns) == (self.new.rows, self.new.columns)

    @cached_property
    def is_unchanged(self) -> bool:
        return _printed(self.old) == _printed(self.new)

    @cached_property
    def gained_rows(self) -> bool:
        return not self._same_layout and not set(self.new.row_words.values()) <= set(self._names[0].values())

    def cell(self, slot: Slot, period: Period | None) -> Slot | None:
        """The later table's cell in the same row and the same kind of column, for a period that need not be its own."""
        own = self.old.cells[slot].period
        if period == own and self._same_layout:
            return slot
        words = self.old.row_words[slot[0]], self.old.column_words[slot[1]]
        row, column = (names.get(name) for names, name in zip(self._names, words, strict=True))
        if row is None or column is None:
            return None
        olds = self._cells[0][*words, own]
        news = next(filter(None, (self._cells[1].get((row, column, p)) for p in self._spellings(period))), [])
        return self._among(slot, olds, news)

    def has_no_date(self, slot: Slot, period: Period) -> bool:
        """Whether a cell's period is not the table's own word, but that of a sentence before it or of the cover."""
        labels = (*(row.label for row in self.old.rows.values()), *self.old.columns.values())
        return not has_year(self.old.columns[slot[1]]) and not any(str(period.year) in label for label in labels)

    def _spellings(self, period: Period | None) -> list[Period | None]:
        """A header may say `2023年` in one draft and `2023年末` in the next."""
        if period is None or period.months not in (0, 12):
            return [period]
        return [period, Period(period.end, 12 - period.months)]

    def _among(self, slot: Slot, olds: list[Slot], news: list[Slot]) -> Slot | None:
        """Of several cells under the same names, such as the `Other` of each section, the one that corresponds."""
        parent = label_words(self.old.rows[slot[0]].parent, True)
        under = (
            [each for each in slots if label_words(table.rows[each[0]].parent, True) == parent]
            for table, slots in ((self.old, olds), (self.new, news))
        )
        for before, after in (tuple(under), (olds, news)):
            if len(before) == len(after):
                return after[before.index(slot)]
        same = [each for each in news if self.new.cells[each].text == self.old.cells[slot].text]
        return same[0] if len(same) == 1 else None
