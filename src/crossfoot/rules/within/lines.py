"""A table as lines of numbers, so that one search serves both down its columns and across its rows.

A line is a row or a column, and its lanes are the columns or rows that cross it. The numbers are floats, for
searching only: every verdict comes from the decimals as printed.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import inf
from statistics import median
from typing import NamedTuple

from crossfoot.language.text import fold
from crossfoot.observations.model import Column, Fact, Grid, Role, Row
from crossfoot.rules.within.continued import columns_of, matched_columns
from crossfoot.rules.within.cues import Cues, Rank, column_cues, never_adds, row_cues

_UNIT_SIGN = re.compile(r"(?<!\d)(?<!\d )%")  # and not that of `2.9% notes`
_MARK = re.compile(r"[A-Za-z*#†]")
_LARGEST_RATE = 1000


class _Number(NamedTuple):
    value: float
    half: float
    grain: float


_NIL = _Number(0.0, 0.0, inf)


@dataclass(frozen=True, slots=True, eq=False)
class Line:
    index: int
    # As in `Cues`.
    label: str
    name: str
    group: str
    rank: Rank
    sign: int
    carried: int
    of_which: bool
    is_part: bool
    opens: bool

    role: Role
    is_rate: bool
    is_marked: bool  # a per-cent sign is printed in its cells or its label
    adds_up: bool  # as far as its label and unit tell
    facts: tuple[Fact | None, ...]
    values: tuple[float, ...]
    halves: tuple[float, ...]  # half of the last place printed
    grains: tuple[float, ...]  # the place of the last digit that is not nought: round figures agree more by chance
    unread: frozenset[int]  # lanes with digits that could not be read as one figure
    withheld: frozenset[int]  # lanes with a mark in place of a figure: NM, (b), *


@dataclass(frozen=True, slots=True, eq=False)
class Frame:
    grid: Grid  # the first piece of the table
    lines: tuple[Line, ...]
    lanes: tuple[Line, ...]
    down: bool  # the lines are rows


def frames(grids: Sequence[Grid]) -> tuple[Frame, Frame]:
    """The pieces of one table, by rows and by columns."""
    columns = columns_of(grids)
    facts: list[tuple[Fact | None, ...]] = []
    texts: list[tuple[str, ...]] = []
    for grid in grids:
        own = matched_columns(columns, grids[0], grid)
        for row in (row for row in grid.rows if row.has_figures):
            facts.append(tuple(grid.at(row, column) if column else None for column in own))
            cells = zip(own, facts[-1], strict=True)
            texts.append(tuple(_text(grid, row, column) if column and not fact else "" for column, fact in cells))
    numbers = [tuple(_number(f"{fact.number:f}") if fact and not fact.nil else _NIL for fact in row) for row in facts]
    by_row = tuple(
        _line(r, cues, facts[r], numbers[r], texts[r], None)
        for r, cues in enumerate(row_cues(row for grid in grids for row in grid.rows))
    )
    by_column = tuple(
        _line(c, cues, down, figures, [row[c] for row in texts], columns[c].role)
        for c, (cues, down, figures) in enumerate(
            zip(column_cues(columns), zip(*facts, strict=True), zip(*numbers, strict=True), strict=False)
        )
    )
    return Frame(grids[0], by_row, by_column, True), Frame(grids[0], by_column, by_row, False)


@lru_cache(maxsize=16384)
def _number(printed: str) -> _Number:
    decimals = len(printed.partition(".")[2])
    digits = printed.replace(".", "")
    zeros = len(digits) - len(digits.rstrip("0"))
    value = float(printed)
    return _Number(value, 10.0**-decimals / 2, 10.0 ** (zeros - decimals) if value else inf)


def _text(grid: Grid, row: Row, column: Column) -> str:
    cell = grid.table.rows[row.index][column.index]
    return cell.text.string if cell.row == row.index else ""


def _line(
    index: int,
    cues: Cues,
    facts: tuple[Fact | None, ...],
    numbers: tuple[_Number, ...],
    texts: Sequence[str],  # of the cells that hold no figure
    role: Role | None,
) -> Line:
    printed = [fact for fact in facts if fact and not fact.nil]
    if role is None:
        printed = [fact for fact in printed if fact.column.role is Role.LEVEL] or printed
        role = printed[0].role if printed else Role.LEVEL
        is_rate = bool(printed) and all(fact.unit.is_rate for fact in printed)
    else:
        is_rate = sum(fact.unit.is_rate for fact in printed) * 2 > len(printed)
    signed = is_rate and any("%" in fold(fact.place.text) for fact in printed)
    if is_rate and not signed and role is Role.LEVEL:
        is_rate = median(abs(fact.number) for fact in printed) < _LARGEST_RATE
    marked = signed or (is_rate and bool(_UNIT_SIGN.search(fold(cues.label))))
    adds_up = role is Role.SHARE if is_rate else not never_adds(cues.label) and not never_adds(cues.group)
    values, halves, grains = zip(*numbers, strict=True)
    cues = cues._replace(is_part=cues.is_part or (is_rate and not marked))
    unread = frozenset(at for at, text in enumerate(texts) if text and any(map(str.isdigit, text)))
    withheld = frozenset(at for at, text in enumerate(texts) if text and _MARK.search(text))
    return Line(index, *cues, role, is_rate, marked, adds_up, facts, values, halves, grains, unread, withheld)
