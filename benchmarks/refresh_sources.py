"""For `refresh.py`: whether the pasted tables give a figure's next value. This asks nothing of what crossfoot tied.

They do where the same arithmetic, on the same rows and in the same columns, gave the old figure in the earlier filing
and gives the new one in the later.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

import numpy as np

from crossfoot.drafts.words import content_words
from crossfoot.language.figures import Figure, read_cell
from crossfoot.language.text import fold
from crossfoot.records.document import Block, Table
from crossfoot.records.interval import last_place

SCALES = (1, 1e3, 1e4, 1e6, 1e8, 1e9)  # of a table
TELLING = {"cell": 5, "change": 6, "sum": 8}  # digits of the old and the new figure together
NAMED = 3  # the digits that a word of the row's label in the sentence is worth

Row = tuple[str, list[float]]


class Step(NamedTuple):
    """What one piece of arithmetic gave, and gives now."""

    old: float
    new: float
    is_rate: bool
    way: str
    label: str


class Sources:
    def __init__(self, earlier: Sequence[Block], later: Sequence[Block]) -> None:
        olds, news = ([rows_of(block) for block in blocks if isinstance(block, Table)] for blocks in (earlier, later))
        steps = [*along_rows(olds, news), *(step for old in olds for step in across_rows(old, news))]
        self._old, self._new = (np.abs([step[side] for step in steps]) for side in (0, 1))
        self._is_rate = np.array([step.is_rate for step in steps], dtype=bool)
        self._steps = steps
        cells = (cell for block in later if isinstance(block, Table) for cell in block.cells())
        self.printed = "|".join(re.sub(r"\s", "", fold(cell.text.string)) for cell in cells)

    def way(self, old: Figure, new: Figure, sentence: str) -> str | None:
        """The simplest way in which the tables give both, unless the figures are so short that it may be chance."""
        digits = sum(len(figure.number.as_tuple().digits) for figure in (old, new))
        found = (self._steps[at] for scale in self._scales(old) for at in self._meeting(old, new, scale))
        words = content_words(sentence)
        ways = {s.way for s in found if digits + NAMED * bool(content_words(s.label) & words) >= TELLING[s.way]}
        return next((way for way in TELLING if way in ways), None)

    def _meeting(self, old: Figure, new: Figure, scale: float) -> list[int]:
        meets = self._is_rate == old.unit.is_rate
        for figure, values in ((old, self._old), (new, self._new)):
            unit = float(figure.unit.scale or 1) / scale
            meets &= (
                np.abs(values - float(abs(figure.number)) * unit) <= 0.501 * float(last_place(figure.number)) * unit
            )
        return list(map(int, np.flatnonzero(meets)))

    @staticmethod
    def _scales(figure: Figure) -> Sequence[float]:
        return (0.01,) if figure.unit.is_rate else SCALES


def rows_of(table: Table) -> list[Row]:
    rows = []
    for row in table.rows:
        figures = (read_cell(cell.text.string) for at, cell in enumerate(row) if at and cell.column == at)
        if values := [float(figure.number) for figure in figures if figure]:
            rows.append((re.sub(r"[\W\d]+", " ", fold(row[0].text.string)).strip(), values))
    return rows


def columns(old: list[float], new: list[float]) -> Iterator[list[tuple[float, float]]]:
    """Two rows' cells side by side: from the left, and from the right too if one row is longer."""
    yield list(zip(old, new, strict=False))
    if len(old) != len(new):
        yield list(zip(old[::-1], new[::-1], strict=False))


def along_rows(olds: Sequence[list[Row]], news: Sequence[list[Row]]) -> Iterator[Step]:
    """The cells of rows with one label, and the changes and rates of growth between two near columns."""
    later = defaultdict(list)
    for label, values in (row for table in news for row in table):
        later[label].append(values)
    for label, values in (row for table in olds for row in table):
        for cells in (cells for other in later[label] for cells in columns(values, other)):
            for at, (old, new) in enumerate(cells):
                yield from (Step(old, new, is_rate, "cell", label) for is_rate in (False, True))
                for old_base, new_base in (*cells[max(0, at - 2) : at], *cells[at + 1 : at + 3]):
                    yield from (Step(old - old_base, new - new_base, rate, "change", label) for rate in (False, True))
                    if old_base and new_base:
                        yield Step(100 * (old / old_base - 1), 100 * (new / new_base - 1), True, "change", label)


def across_rows(old: list[Row], news: Sequence[list[Row]]) -> Iterator[Step]:
    """The sums, differences and shares of two rows, in the later table that has most of a table's cells and labels."""

    def marks(table: list[Row]) -> set[str | float]:
        return {label for label, _ in table} | {value for _, values in table for value in values}

    own = marks(old)
    later = dict(max(news, key=lambda table: len(own & marks(table)), default=[]))
    rows = [(label, next(columns(values, later[label]))) for label, values in old if label in later]
    for (label, first), (_, second) in permutations(rows, 2):
        for (a, next_a), (b, next_b) in zip(first, second, strict=False):
            yield Step(a + b, next_a + next_b, False, "sum", label)
            yield Step(a - b, next_a - next_b, False, "sum", label)
            if b and next_b:
                yield Step(100 * a / b, 100 * next_a / next_b, True, "sum", label)
