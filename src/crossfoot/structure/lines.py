"""A table as lines of numbers, so that one search serves both down its columns and across its rows.

A line is a row or a column, and its lanes are the columns or rows that cross it.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from math import inf
from statistics import median
from typing import Any

from crossfoot.language.text import fold
from crossfoot.observations.model import Fact, Grid, Role, Row
from crossfoot.observations.unreadable import is_unreadable
from crossfoot.records.expression import Operand
from crossfoot.structure.evidence import Range
from crossfoot.structure.labels import Label, column_labels, never_adds, row_labels
from crossfoot.structure.page_breaks import columns_of, matched_columns
from crossfoot.structure.thresholds import LARGEST_RATE, PROBES

_UNIT_SIGN = re.compile(r"(?<!\d)(?<!\d )%")  # and not that of `2.9% notes`
_MARK = re.compile(r"[A-Za-z*#†]")

_Cell = tuple[Fact | None, str, float, float, float]  # its fact or else its text, and its value, half and grain


@dataclass(eq=False)
class Line(Label):
    index: int
    role: Role
    is_rate: bool
    is_marked: bool  # surely a rate: a per-cent sign is printed in its cells or its label, or it is a weighted mean
    adds_up: bool  # as far as its label and unit tell
    facts: tuple[Fact | None, ...]
    values: tuple[float, ...]
    halves: tuple[float, ...]  # half of the last place printed
    grains: tuple[float, ...]  # the place of the last digit that is not nought: round figures agree more by chance
    unread: frozenset[int]  # lanes with digits that could not be read as one figure, or with an error value
    withheld: frozenset[int]  # lanes with a mark in place of a figure: NM, (b), *

    @property
    def kind(self) -> tuple[str, bool]:
        """What lines that differ only in their period have in common."""
        return self.name or self.group, self.is_rate

    def range_in(self, lane: int) -> Range:
        size, half = abs(self.values[lane]), self.halves[lane]
        return Range(max(0.0, size - half), size + half)

    def is_rate_in(self, lane: int) -> bool:
        return (fact := self.facts[lane]) is not None and fact.unit.is_rate

    def probes(self, frame: "Frame") -> list[int]:
        """Return the few lanes in which a chance fit is least likely. One would not do, since it may hold a mistake."""
        lanes = [lane for lane in frame.lanes if self.values[lane.index] and lane.role is not Role.GROWTH]
        lanes.sort(key=lambda lane: (not lane.adds_up, -abs(self.values[lane.index]) / self.grains[lane.index]))
        return [lane.index for lane in lanes[:PROBES]]


@dataclass(frozen=True, slots=True, eq=False)
class Frame:
    """A table seen one way round."""

    grid: Grid  # the first piece of the table
    lines: tuple[Line, ...]
    lanes: tuple[Line, ...]
    down: bool  # the lines are rows


def in_unit_of(fact: Fact, other: Fact) -> Operand:
    """Return a figure in another's unit. Those that add up are in one, whatever their labels seemed to say."""
    scale = other.operand.scale
    return fact.operand if fact.operand.scale == scale else replace(fact.operand, scale=scale)


def frames(grids: Sequence[Grid]) -> tuple[Frame, Frame]:
    """Return the pieces of one table as a frame of rows, and as a frame of columns."""
    columns = columns_of(grids)
    cells: dict[Row, list[_Cell]] = {}
    for grid in grids:
        own = [column.index if column else None for column in matched_columns(columns, grids[0], grid)]
        for row in grid.rows:
            found = [_cell(grid, row, column) for column in own]
            if row.has_figures or any(is_unreadable(text) for _, text, *_ in found):
                cells[row] = found
    labels = row_labels([row for grid in grids for row in grid.rows], cells)
    rows = tuple(_line(r, *line, None) for r, line in enumerate(zip(labels, cells.values(), strict=True)))
    down = zip(column_labels(columns), zip(*cells.values(), strict=True), strict=True)
    turned = tuple(_line(c, *line, columns[c].role) for c, line in enumerate(down))
    means = [line for weights, line in pairwise(turned) if _ends_in_a_weighted_mean(line, weights)]
    # The mean of one figure shows nothing, unless another column is a mean of several.
    for line in means if any(len(set(line.values) - {0}) > 2 for line in means) else ():
        line.adds_up, line.is_marked = False, line.is_rate
    return Frame(grids[0], rows, turned, True), Frame(grids[0], turned, rows, False)


def _ends_in_a_weighted_mean(line: Line, weights: Line) -> bool:
    """Tell whether a column's last figure is the mean of the rest, weighted by a column that foots, as a rate's is."""
    *parts, (whole, mean) = zip(weights.values, line.values, strict=True)
    parts = [(weight, value) for weight, value in parts if weight]
    is_footed = whole > 0 and abs(sum(weight for weight, _ in parts) - whole) <= sum(weights.halves)
    if not is_footed or mean < 100 * line.halves[-1]:
        return False
    return abs(sum(weight * value for weight, value in parts) / whole - mean) <= 2 * line.halves[-1]


def _cell(grid: Grid, row: Row, column: int | None) -> _Cell:
    if column is not None and (fact := grid.facts.get((row.index, column))):
        return (fact, "", 0.0, 0.0, inf) if fact.nil else (fact, "", *_number(f"{fact.number:f}"))
    cell = None if column is None else grid.table.rows[row.index][column]
    return None, cell.text.string if cell and cell.row == row.index else "", 0.0, 0.0, inf


@lru_cache(maxsize=16384)
def _number(printed: str) -> tuple[float, float, float]:
    decimals, digits = len(printed.partition(".")[2]), printed.replace(".", "")
    zeros = len(digits) - len(digits.rstrip("0"))
    return float(printed), 10.0**-decimals / 2, 10.0 ** (zeros - decimals) if float(printed) else inf


def _line(index: int, label: Label, cells: Sequence[_Cell], role: Role | None) -> Line:
    """Return a line. A column has a `role` of its own, and a row takes that of its cells."""
    facts, texts, values, halves, grains = zip(*cells, strict=True)
    printed = [fact for fact, half in zip(facts, halves, strict=True) if half]
    if role is None:
        printed = [fact for fact in printed if fact.column.role is Role.LEVEL] or printed
        role = printed[0].role if printed else Role.LEVEL
        is_rate = bool(printed) and all(fact.unit.is_rate for fact in printed)
    else:
        is_rate = sum(fact.unit.is_rate for fact in printed) * 2 > len(printed)
    signed = is_rate and any("%" in fold(fact.place.text) for fact in printed)
    if is_rate and not signed and role is Role.LEVEL:
        is_rate = median(abs(fact.number) for fact in printed) < LARGEST_RATE
    marked = signed or (is_rate and bool(_UNIT_SIGN.search(fold(label.label))))
    adds_up = role is Role.SHARE if is_rate else not never_adds(label.label) and not never_adds(label.group)
    label.is_part = label.is_part or (is_rate and not marked)
    worded = [(at, text) for at, text in enumerate(texts) if text]
    unread = frozenset(at for at, text in worded if any(map(str.isdigit, text)) or is_unreadable(text))
    withheld = frozenset(at for at, text in worded if _MARK.search(text))
    fields: list[Any] = [index, role, is_rate, marked, adds_up, facts, values, halves, grains, unread, withheld]
    return Line(*vars(label).values(), *fields)
