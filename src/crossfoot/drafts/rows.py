"""Find a row in a new period where its own table does not lead to it: that was recast, or has only one period."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence

from crossfoot.drafts.outline import KeptTable, Position, Slot
from crossfoot.drafts.pairing import overlap
from crossfoot.drafts.words import content_words, digits_of, title
from crossfoot.language.figures import read_cell
from crossfoot.language.periods import Period
from crossfoot.language.vocabulary import says

_TELLING = 3  # digits of a comparative, beside a word in common
_UNMISTAKABLE = 6  # digits of one under any name
_ALIKE = 0.5  # the share of their rows that two tables of one thing have in common
_FURTHEST = 2  # times as large a month, or as small, in a row that has only its name to go by

_Line = tuple[KeptTable, int, str]  # a row's cells in the columns of one kind
_Cell = tuple[KeptTable, Slot]


class RowFinder:
    def __init__(self, earlier: Sequence[KeptTable], later: Sequence[KeptTable]) -> None:
        self._namesakes = _by_label(earlier), _by_label(later)
        self._cells: dict[_Line, list[Slot]] = defaultdict(list)
        self._lines: dict[Hashable, set[_Line]] = defaultdict(set)
        for table in (table for table in later if not table.document):
            for slot in table.cells:
                self._cells[_line(table, slot)].append(slot)
                for key in filter(None, (_by_figure(table, slot), _by_names(table, slot))):
                    self._lines[key].add(_line(table, slot))

    def cell(self, old: KeptTable, slot: Slot, period: Period) -> Position | None:
        """Look in the rows that have the old cell as a comparative, or else have all its names. They must agree."""
        if old.document:
            return None
        repeating = (line for line in self._lines.get(_by_figure(old, slot), ()) if _is_akin(old, slot, line))
        for lines in (repeating, self._lines.get(_by_names(old, slot), ())):
            found = {table.position(at): _digits(table, at) for line in lines for table, at in self._of(line, period)}
            if found:
                return min(found) if len(set(found.values())) == 1 else None
        return self._namesake(old, slot, period)

    def _namesake(self, old: KeptTable, slot: Slot, period: Period) -> Position | None:
        """The cell of a row with the same label, where that label means one thing in each draft, or in like tables."""
        olds, news = (
            cells.get(_label(old, slot, own), [])
            for cells, own in zip(self._namesakes, (old.cells[slot].period, period), strict=True)
        )
        alike = [[cell for cell in cells if _are_alike(old, cell[0])] for cells in (olds, news)]
        for before, after in (alike, (olds, news)):
            if _agree(before) and _agree(after) and _is_near((old, slot), after[0]):
                return after[0][0].position(after[0][1])
        return None

    def _of(self, line: _Line, period: Period) -> Iterator[tuple[KeptTable, Slot]]:
        table = line[0]
        return ((table, slot) for slot in self._cells[line] if table.cells[slot].period == period)


def _label(table: KeptTable, slot: Slot, period: Period | None) -> Hashable:
    return table.row_words[slot[0]], table.column_words[slot[1]], period


def _by_label(tables: Sequence[KeptTable]) -> dict[Hashable, list[_Cell]]:
    found = defaultdict(list)
    for table in (table for table in tables if not table.document):
        for slot, cell in table.cells.items():
            if (words := table.row_words[slot[0]]) and not says("footing.bare_total", words):
                found[_label(table, slot, cell.period)].append((table, slot))
    return found


def _are_alike(first: KeptTable, second: KeptTable) -> bool:
    return overlap(first.row_words.values(), second.row_words.values()) >= _ALIKE


def _agree(cells: Sequence[_Cell]) -> bool:
    return len({table.cells[slot].text.lstrip("$ ") for table, slot in cells}) == 1


def _is_near(old: _Cell, new: _Cell) -> bool:
    """Whether two cells have one sign and are of a size, as they stand or for each month of their periods."""
    was, now = (table.cells[slot] for table, slot in (old, new))
    first, second = read_cell(was.text), read_cell(now.text)
    if not (first and second and first.number and was.period and now.period):
        return False
    ratio = second.number * now.scale / (first.number * was.scale)
    monthly = ratio * (was.period.months or 1) / (now.period.months or 1)
    return any(1 / _FURTHEST <= each <= _FURTHEST for each in (ratio, monthly))


def _line(table: KeptTable, slot: Slot) -> _Line:
    return table, slot[0], table.column_words[slot[1]]


def _digits(table: KeptTable, slot: Slot) -> str:
    return digits_of(table.cells[slot].text)


def _by_figure(table: KeptTable, slot: Slot) -> Hashable:
    digits = _digits(table, slot)
    return (digits, *table.cells[slot][1:]) if len(digits.strip("0")) >= _TELLING else None


def _by_names(table: KeptTable, slot: Slot) -> Hashable:
    row = table.row_words[slot[0]]
    return (title(table.section), title(table.caption), row, table.column_words[slot[1]]) if row else None


def _is_akin(old: KeptTable, slot: Slot, line: _Line) -> bool:
    table, row, _ = line
    words = content_words(old.rows[slot[0]].label) & content_words(table.rows[row].label)
    return bool(words) or len(_digits(old, slot).strip("0")) >= _UNMISTAKABLE
