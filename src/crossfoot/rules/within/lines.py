"""A table as lines of numbers, so that one search serves both down its columns and across its rows.

A line is a row or a column, and its lanes are the columns or rows that cross it. The numbers are floats, for
searching only: every verdict comes from the decimals as printed.
"""

from dataclasses import dataclass
from decimal import Decimal
from enum import IntEnum
from functools import lru_cache
from math import inf
from typing import NamedTuple

from crossfoot.facts.model import Column, Fact, Grid, Role, Row
from crossfoot.language.indicators import bare_label
from crossfoot.language.text import fold
from crossfoot.language.times import without_times
from crossfoot.language.vocabulary import says


class Rank(IntEnum):
    """How much a line's label and looks suggest that it is worked out from others."""

    ITEM = 0
    RESULT = 1
    TOTAL = 2


class Number(NamedTuple):
    value: float
    half: float  # half of the last place printed
    grain: float  # the place of the last digit that is not nought: round figures agree by chance more often


NIL = Number(0.0, 0.0, inf)


@dataclass(frozen=True, slots=True, eq=False)
class Line:
    index: int
    label: str
    name: str  # the same for lines that differ only in their period or section
    group: str  # its section, or its upper header
    rank: Rank
    sign: int  # -1 where the label suggests that it is taken away
    is_part: bool  # it seems to be part of the line before it: 其中, or an indent
    opens: bool  # it is the first of a section
    role: Role
    is_rate: bool
    is_marked: bool  # a per-cent sign is printed in its cells or its label
    adds_up: bool  # as far as its label and unit tell
    facts: tuple[Fact | None, ...]
    values: tuple[float, ...]
    halves: tuple[float, ...]
    grains: tuple[float, ...]
    unread: frozenset[int]  # lanes with digits that could not be read as one figure


@dataclass(frozen=True, slots=True, eq=False)
class Frame:
    grid: Grid
    lines: tuple[Line, ...]
    lanes: tuple[Line, ...]
    down: bool  # the lines are rows


class _Cues(NamedTuple):
    label: str
    name: str
    group: str
    rank: Rank
    sign: int
    is_part: bool
    opens: bool


def frames(grid: Grid) -> tuple[Frame, Frame]:
    """The table by rows, and by columns."""
    figured = [row for row in grid.rows if row.has_figures]
    facts = [tuple(grid.at(row, column) for column in grid.columns) for row in figured]
    numbers = [tuple(_number(str(fact.number)) if fact and not fact.nil else NIL for fact in line) for line in facts]
    unread = [
        (r, c)
        for r, row in enumerate(figured)
        for c, column in enumerate(grid.columns)
        if not facts[r][c] and _is_unread(grid, row, column)
    ]
    rows = tuple(
        _line(r, cues, facts[r], numbers[r], frozenset(c for at, c in unread if at == r), None)
        for r, cues in enumerate(_row_cues(grid))
    )
    columns = tuple(
        _line(c, _column_cues(grid, c), down, figures, frozenset(r for r, at in unread if at == c), column.role)
        for c, (column, down, figures) in enumerate(
            zip(grid.columns, zip(*facts, strict=True), zip(*numbers, strict=True), strict=False)
        )
    )
    return Frame(grid, rows, columns, True), Frame(grid, columns, rows, False)


@lru_cache(maxsize=16384)
def _number(printed: str) -> Number:
    number = Decimal(printed)
    decimals = len(f"{number:f}".partition(".")[2])
    digits = f"{number:f}".replace(".", "")
    zeros = len(digits) - len(digits.rstrip("0"))
    return (
        Number(float(number), 10.0**-decimals / 2, 10.0 ** (zeros - decimals))
        if number
        else NIL._replace(half=10.0**-decimals / 2)
    )


def _is_unread(grid: Grid, row: Row, column: Column) -> bool:
    cell = grid.table.rows[row.index][column.index]
    return cell.row == row.index and any(char.isdigit() for char in cell.text.string)


def _line(
    index: int,
    cues: _Cues,
    facts: tuple[Fact | None, ...],
    numbers: tuple[Number, ...],
    unread: frozenset[int],
    role: Role | None,
) -> Line:
    printed = [fact for fact in facts if fact and not fact.nil]
    if role is None:
        printed = [fact for fact in printed if fact.column.role is Role.LEVEL] or printed
        role = printed[0].role if printed else Role.LEVEL
        is_rate = bool(printed) and all(fact.unit.is_rate for fact in printed)
    else:
        is_rate = sum(fact.unit.is_rate for fact in printed) * 2 > len(printed)
    adds_up = role is Role.SHARE if is_rate else not _never_adds(cues.label) and not _never_adds(cues.group)
    values, halves, grains = zip(*numbers, strict=True)
    marked = is_rate and any("%" in fold(text) for text in (cues.label, *(fact.place.text for fact in printed)))
    cues = cues._replace(is_part=cues.is_part or (is_rate and not marked))
    return Line(index, *cues, role, is_rate, marked, adds_up, facts, values, halves, grains, unread)


@lru_cache(maxsize=8192)
def _never_adds(label: str) -> bool:
    return says("footing.not_additive", bare_label(label)) or says("footing.unit_price", fold(label))


@lru_cache(maxsize=8192)
def _read(label: str) -> tuple[str, Rank, int]:
    """The name, rank and sign that the words alone give."""
    bare, folded = bare_label(label), fold(label)
    is_result = says("footing.result", bare) or says("footing.main_line", folded)
    rank = Rank.TOTAL if says("tables.total", bare) else Rank.RESULT if is_result else Rank.ITEM
    deducted = says("footing.deducted", bare) and not says("footing.signed", folded)
    taken_away = says("tables.less", folded) or (deducted and not says("footing.added", folded))
    return without_times(bare).strip(" ,"), rank, -1 if taken_away else 1


def _row_cues(grid: Grid) -> list[_Cues]:
    cues: list[_Cues] = []
    head: Row | None = None  # the last row that is no part of another
    opens, section = True, ""
    for row in grid.rows:
        if not row.has_figures:
            opens, section, head = True, row.label, None
            continue
        name, rank, sign = _read(row.label)
        if not row.label or row.rule_above or row.bold:
            rank = max(rank, Rank.RESULT)
        is_part = row.of_which or (head is not None and rank is not Rank.TOTAL and _is_under(row, head))
        head = head if is_part else row
        group = row.parents[-1] if row.parents and not row.of_which else section
        opens = opens or (not is_part and not section and cues[-1].group != group and not cues[-1].is_part)
        cues.append(_Cues(row.label, name, group, rank, sign, is_part, opens))
        opens = False
    return cues


def _is_under(row: Row, head: Row) -> bool:
    return row.indent > head.indent and not row.rule_above and not row.less and not head.is_total


def _column_cues(grid: Grid, at: int) -> _Cues:
    column = grid.columns[at]
    headers = column.headers or ("",)
    name, rank, sign = _read(headers[-1])
    above = [_read(header) for header in headers[:-1]]
    if headers[:-1] and not any(other.headers[:-1] == headers[:-1] for other in grid.columns if other is not column):
        rank = max(rank, *(upper for _, upper, _ in above))
    if above and above[0][1] is Rank.TOTAL:
        rank = max(rank, Rank.RESULT)
    if column.role is Role.CHANGE:
        rank = max(rank, Rank.RESULT)
    sign = min([sign, *(upper for _, _, upper in above[-1:])])
    group = " ".join(headers[:-1])
    opens = not at or grid.columns[at - 1].headers[:-1] != headers[:-1]
    is_part = any(says("tables.of_which", fold(header)) for header in headers)
    return _Cues(column.label, name, group, rank, sign, is_part, opens)
