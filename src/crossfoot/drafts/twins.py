"""Figures that no rule tied, but that were equal in the earlier draft in too many digits for it to be chance.

Such twins never give a tick. They matter when one changes and the other does not.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Set
from decimal import Decimal
from typing import NamedTuple

from crossfoot.drafts.draft import Draft
from crossfoot.drafts.memory import Memory, Step, Term, Tie
from crossfoot.drafts.outline import KeptSentence, KeptTable, Outline, Position
from crossfoot.drafts.rolling import Roll, dates_of
from crossfoot.drafts.sureness import CERTAIN, significant_digits
from crossfoot.drafts.words import content_words
from crossfoot.language.figures import Figure, Hedge, read_cell
from crossfoot.language.periods import Period
from crossfoot.language.text import fold
from crossfoot.language.times import without_times
from crossfoot.language.units import Kind
from crossfoot.records.checks import Basis
from crossfoot.records.expression import ONE, value
from crossfoot.records.interval import last_place

_SURE = 0.97
_FEWEST_DIGITS = 2
_UNMISTAKABLE = 6  # digits
_MOST_TWINS = 40  # a value that more cells have is a rate or a limit, and not one fact
_REPEATED = 0.5  # the odds that some table repeats a figure at all
_NEAR = 0.25  # of a value: the range over which the cells' density is counted
_NAMED, _UNNAMED = 12.0, 0.3  # how the odds change where the words of a row are all, or none, of them by the figure


class _Cell(NamedTuple):
    size: float  # its value, unsigned
    step: float  # one unit of its last place
    table: KeptTable
    term: Term
    period: Period | None

    @property
    def label(self) -> str:
        """Without its date, which every sentence about the period has too."""
        return without_times(fold(self.table.rows[self.term.position[2][0]].label))


class Twins:
    """The cells of a filing, by their values."""

    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self.cells = sorted(_cells(outline), key=lambda cell: cell.size)
        self._sizes = [cell.size for cell in self.cells]
        self._distinct = sorted(set(self._sizes))

    def of_figure(self, sentence: KeptSentence, figure: Figure) -> list[Tie]:
        """A figure of the prose tied to each cell that it equals, the surest first. None where it may be chance."""
        is_exact = figure.hedge in (None, Hedge.ABOUT) and figure.unit.kind is not Kind.POINTS
        if not is_exact or significant_digits(figure.number) < _FEWEST_DIGITS:
            return []
        term = Term(sentence.position(figure.start), figure.number, figure.unit.scale or ONE)
        ends = {period.end for period in dates_of(sentence, self._outline, self._outline.calendar)}
        equal = [cell for cell in self._equal(term) if not ends or not cell.period or cell.period.end in ends]
        words = content_words(sentence.text)
        chances = {cell: self._chance(term, _share(content_words(cell.label), words)) for cell in equal}
        if max(chances.values(), default=0) < _SURE:
            return []
        return [_tie("claim-table", term, cell, chances[cell]) for cell in sorted(equal, key=lambda c: -chances[c])]

    def of_cell(self, cell: _Cell) -> Iterator[Tie]:
        """A cell tied to each one of another table, for the same period, that is as precise and surely equals it."""
        if not cell.period or significant_digits(cell.term.number) <= _FEWEST_DIGITS:
            return
        for other in self._equal(cell.term):
            if other.table.block != cell.table.block and other.period and other.period.matches(cell.period):
                words = content_words(cell.label), content_words(other.label)
                chance = self._chance(cell.term, max(_share(*words), _share(*words[::-1])))
                if chance >= _SURE:
                    yield _tie("table-table", cell.term, other, chance)

    def within(self, term: Term, rows: Set[tuple[KeptTable, int]]) -> list[Tie]:
        """A figure tied to the one cell of some rows that it equals, where its sentence is known to be about them."""
        equal = self._equal(term) if significant_digits(term.number) >= _FEWEST_DIGITS else []
        own = [cell for cell in equal if (cell.table, cell.term.position[2][0]) in rows]
        return [_tie("claim-table", term, own[0], CERTAIN)] if len(own) == 1 else []

    def repeating(self, term: Term) -> list[Position]:
        """The cells that print just the same amount, in too many digits for it to be chance."""
        equal = self._equal(term) if significant_digits(term.number) >= _UNMISTAKABLE else []
        return [cell.term.position for cell in equal if abs(cell.term.number) == abs(term.number)]

    def _equal(self, term: Term) -> list[_Cell]:
        size, step = float(abs(term.number) * term.scale), float(last_place(term.number) * term.scale)
        near = self.cells[bisect_left(self._sizes, size - step / 2) : bisect_right(self._sizes, size + step / 2)]
        near = near if len(near) <= _MOST_TWINS else []
        # `864,123,500元` is finer than its cell in 万元 only by its noughts.
        as_fine = (cell for cell in near if cell.step <= step or cell.size == size)
        return [cell for cell in as_fine if (cell.term.scale < 1) == (term.scale < 1)]

    def _chance(self, term: Term, named: float) -> float:
        """From how many values lie about this one, and so how often one would round to it by accident."""
        size, width = float(abs(term.number) * term.scale), float(last_place(term.number.normalize()) * term.scale)
        crowd = bisect_right(self._distinct, size * (1 + _NEAR)) - bisect_left(self._distinct, size * (1 - _NEAR))
        by_accident = (crowd + 1) * width / (2 * _NEAR * size)
        odds = _REPEATED * _UNNAMED * (_NAMED / _UNNAMED) ** named / by_accident
        return float(odds / (1 + odds))


def broken_twins(memory: Memory, draft: Draft, roll: Roll) -> Iterator[Tie]:
    """A tie for each figure that has none of its own, and has parted from its twins."""
    if roll.moved:
        return
    twins, locator = Twins(memory.outline), roll.locator
    tied = {tie.stated.position for tie in memory.ties if tie.basis is not Basis.SENTENCE}
    paired = {frozenset(term.position for term in tie.terms) for tie in memory.ties}

    def moved_by(term: Term) -> Decimal | None:
        now = draft.figures.get(locator.find(term.position) or _NOWHERE)
        return abs(value(now)) - abs(term.number * term.scale) if now else None

    def parted(tie: Tie) -> bool:
        first, second = map(moved_by, tie.terms)
        return first is not None and second is not None and bool(first) != bool(second)

    def scopes(tie: Tie) -> int:
        return len({draft.facts[locator.find(term.position) or _NOWHERE].scope for term in tie.terms})

    for sentence in memory.outline.sentences:
        for figure in sentence.figures if not sentence.document else ():
            ties = twins.of_figure(sentence, figure) if sentence.position(figure.start) not in tied else []
            if ties and all(map(parted, ties)):
                yield ties[0]
    changed = any(moved_by(cell.term) for cell in twins.cells)
    for cell in twins.cells if changed else ():
        found = (tie for tie in twins.of_cell(cell) if parted(tie) and scopes(tie) == 1)
        tie = max(found, key=lambda tie: tie.sureness, default=None) if cell.term.position not in tied else None
        if tie and (pair := frozenset(term.position for term in tie.terms)) not in paired:
            paired.add(pair)
            yield tie


_NOWHERE: Position = (-1, -1, (0, 0), 0)


def _cells(outline: Outline) -> Iterator[_Cell]:
    for table in outline.tables:
        for slot, cell in table.cells.items() if not table.document else ():
            if (figure := read_cell(cell.text)) and figure.number:
                size, step = abs(figure.number) * cell.scale, last_place(figure.number) * cell.scale
                yield _Cell(
                    float(size), float(step), table, Term(table.position(slot), figure.number, cell.scale), cell.period
                )


def _share(part: frozenset[str], whole: frozenset[str]) -> float:
    return len(part & whole) / len(part) if part else 0.0


def _tie(rule: str, stated: Term, cell: _Cell, chance: float) -> Tie:
    other = cell.term._replace(number=cell.term.number.copy_sign(stated.number))
    formula = Step("abs", (cell.term,)) if cell.term.number < 0 < stated.number else other
    return Tie(rule, stated, formula, basis=Basis.TABLE, sureness=round(chance, 3))
