"""What the label and the looks of a row or a column suggest about its place in a sum."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from crossfoot.language.indicators import bare_label
from crossfoot.language.text import fold
from crossfoot.language.times import without_times
from crossfoot.language.vocabulary import says
from crossfoot.observations.model import Column, Role, Row


class Rank(IntEnum):
    """How much a line's label and looks suggest that it is worked out from others."""

    ITEM = 0
    RESULT = 1
    TOTAL = 2


class Cues(NamedTuple):
    label: str
    name: str  # the same for lines that differ only in their period or section
    group: str  # its section, or its upper header
    rank: Rank
    sign: int  # -1 where the label suggests that it is taken away
    carried: int  # the sign of the last 减： or 加：, which often holds for the rows after it too
    of_which: bool
    is_part: bool  # it seems to be part of the line before it: 其中, or an indent
    opens: bool  # it is the first of a section


class _Words(NamedTuple):
    name: str
    rank: Rank
    sign: int
    is_added: bool


def row_cues(rows: Iterable[Row]) -> list[Cues]:
    """For each row that has figures."""
    rows = list(rows)
    labelled = sum(bool(row.label) for row in rows) * 2 >= len(rows)
    cues: list[Cues] = []
    head: Row | None = None  # the last row that is no part of another
    opens, section, carried = True, "", 1
    for row in rows:
        if not row.has_figures:
            opens, section, head = True, row.label, None
            carried = -1 if row.less else 1
            continue
        name, rank, sign, is_added = _read(row.label)
        if (labelled and not row.label) or row.rule_above or row.bold:
            rank = max(rank, Rank.RESULT)
        is_part = row.of_which or (head is not None and rank is not Rank.TOTAL and _is_under(row, head))
        head = head if is_part else row
        group = row.parents[-1] if row.parents and not row.of_which else section
        opens = opens or (not is_part and not section and cues[-1].group != group and not cues[-1].is_part)
        carried = -1 if row.less else 1 if is_added or rank is Rank.TOTAL else carried
        cues.append(Cues(row.label, name, group, rank, sign, carried, row.of_which, is_part, opens))
        opens = False
    return cues


def _is_under(row: Row, head: Row) -> bool:
    return row.indent > head.indent and not row.rule_above and not row.less and not head.is_total


def column_cues(columns: Sequence[Column]) -> list[Cues]:
    return [_column_cues(columns, at) for at in range(len(columns))]


def _column_cues(columns: Sequence[Column], at: int) -> Cues:
    column = columns[at]
    *upper, last = column.headers or ("",)
    name, rank, sign, _ = _read(last)
    above = [_read(header) for header in upper]
    if upper and not any(other.headers[:-1] == column.headers[:-1] for other in columns if other is not column):
        rank = max(rank, *(words.rank for words in above))
    if column.role is Role.CHANGE or (above and above[0].rank is Rank.TOTAL):
        rank = max(rank, Rank.RESULT)
    sign = min([sign, *(words.sign for words in above[-1:])])
    opens = not at or columns[at - 1].headers[:-1] != column.headers[:-1]
    of_which = any(says("tables.of_which", fold(header)) for header in column.headers)
    return Cues(column.label, name, " ".join(upper), rank, sign, sign, of_which, of_which, opens)


@lru_cache(maxsize=8192)
def _read(label: str) -> _Words:
    bare, folded = bare_label(label), fold(label)
    is_result = says("footing.result", bare) or says("footing.main_line", folded)
    rank = Rank.TOTAL if says("tables.total", bare) else Rank.RESULT if is_result else Rank.ITEM
    is_added = says("footing.added", folded)
    deducted = says("footing.deducted", bare) and not says("footing.signed", folded)
    taken_away = says("tables.less", folded) or (deducted and not is_added)
    return _Words(without_times(bare).strip(" ,"), rank, -1 if taken_away else 1, is_added)


@lru_cache(maxsize=8192)
def never_adds(label: str) -> bool:
    return says("footing.not_additive", bare_label(label)) or says("footing.unit_price", fold(label))
