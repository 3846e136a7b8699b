"""Find a row in a new period where its own table does not lead to it: that was recast, or has only one period."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence

from crossfoot.drafts.outline import KeptTable, Position, Slot
from crossfoot.drafts.words import content_words, digits_of, title
from crossfoot.language.periods import Period

_TELLING = 3  # digits of a comparative, beside a word in common
_UNMISTAKABLE = 6  # digits of one under any name

_Line = tuple[KeptTable, int, str]  # a row's cells in the columns of one kind


class RowFinder:
    def __init__(self, later: Sequence[KeptTable]) -> None:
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
        return None

    def _of(self, line: _Line, period: Period) -> Iterator[tuple[KeptTable, Slot]]:
        table = line[0]
        return ((table, slot) for slot in self._cells[line] if table.cells[slot].period == period)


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
