"""What a figure's neighbours in its sentence say of it: the members of a series are worked out alike."""

from collections.abc import Iterator, Sequence

from crossfoot.drafts.memory import Formula, Step, Term, Tie
from crossfoot.drafts.outline import KeptTable, Outline, Position
from crossfoot.drafts.recomputing import value_of
from crossfoot.drafts.sureness import CERTAIN, LIKELY, chance, significant_digits
from crossfoot.drafts.tables import TablePair
from crossfoot.drafts.twins import Twins
from crossfoot.records.interval import last_place

_FEWEST_DIGITS = 2
_BY_CHANCE = 3  # the most digits in which a figure equals another thing's row


class Neighbours:
    """`certain` are the ties of a sentence's other figures."""

    def __init__(self, outline: Outline, twins: Twins) -> None:
        self._outline, self._twins = outline, twins

    def rows_of(self, tie: Tie) -> set[tuple[KeptTable, int]]:
        cells = ((self._outline.holding(term.position), term.position[2][0]) for term in tie.terms[1:])
        return {(table, row) for table, row in cells if isinstance(table, KeptTable)}

    def borne_out(self, tie: Tie, certain: Sequence[Tie]) -> Tie:
        """A short figure, such as a rate, is about its rows as surely as another figure of its sentence is."""
        rows = self.rows_of(tie)
        is_shared = rows and LIKELY <= chance(tie) < CERTAIN and rows in map(self.rows_of, certain)
        return tie._replace(sureness=CERTAIN) if is_shared else tie

    def worked_alike(self, stated: Term, certain: Sequence[Tie]) -> Iterator[Tie]:
        """Each neighbour's arithmetic for another period, where that gives the figure and no neighbour's."""
        numbers = {tie.stated.number for tie in certain}
        if significant_digits(stated.number) < _FEWEST_DIGITS or stated.number in numbers:
            return
        for tie in (tie for tie in certain if (tie.relation, tie.stated.scale) == ("=", stated.scale)):
            for months in sorted({months for term in tie.terms[1:2] for months in self._along(term)}):
                formula = self._shifted(tie.formula, months)
                if formula is not None and _gives(formula, stated):
                    yield tie._replace(stated=stated, formula=formula, sureness=CERTAIN, was=())

    def misses(self, tie: Tie, months: int, stated: Term) -> bool:
        """Whether a short figure's rows have another period too, and do not give what was stated for that."""
        is_short = significant_digits(tie.stated.number) <= _BY_CHANCE
        formula = self._shifted(tie.formula, months) if is_short else None
        signs = (stated._replace(number=sign * stated.number) for sign in (1, -1))
        return formula is not None and not any(_gives(formula, term, room=2) for term in signs)

    def in_their_rows(self, stated: Term, certain: Sequence[Tie]) -> list[Tie]:
        """Another cell of a neighbour's row, such as its rate of growth, where that gives the figure and no other."""
        if stated.number in {tie.stated.number for tie in certain}:
            return []
        return self._twins.within(stated, {row for tie in certain for row in self.rows_of(tie)})

    def year_before(self, term: Term) -> Term | None:
        """The cell of the same table that gives the same thing twelve months earlier."""
        table, period = self._outline.holding(term.position), self._outline.period(term.position)
        if not isinstance(table, KeptTable) or not period:
            return None
        slot = TablePair(table, table).cell(term.position[2], period.earlier(12))
        shown = self._outline.shown(table.position(slot)) if slot else None
        return Term(table.position(slot), shown.number, shown.scale) if slot and shown else None

    def _shifted(self, formula: Formula, months: int) -> Formula | None:
        if isinstance(formula, Step):
            terms = [term for part in formula.terms if (term := self._shifted(part, months)) is not None]
            return formula._replace(terms=tuple(terms)) if len(terms) == len(formula.terms) else None
        return self._along(formula).get(months) if isinstance(formula, Term) else formula

    def _along(self, term: Term) -> dict[int, Term]:
        """The same thing in other periods, by the months to each. Its own table may have fewer than a twin's."""
        found: dict[int, Term] = {}
        for position in (term.position, *self._twins.repeating(term)):
            found = dict(self._in_its_row(term, position)) | found
        return found

    def _in_its_row(self, term: Term, position: Position) -> Iterator[tuple[int, Term]]:
        outline = self._outline
        table, period, own = outline.holding(position), outline.period(position), outline.shown(position)
        if not isinstance(table, KeptTable) or not period or not own:
            return
        row, column = position[2]
        cells = [
            (slot, cell.period)
            for slot, cell in table.cells.items()
            if slot[0] == row and table.column_words[slot[1]] == table.column_words[column] and cell.period
        ]
        # Of a quarter and a year to date that end together, the one of the term's own length comes last, and stands.
        for slot, its in sorted(cells, key=lambda cell: cell[1].months == period.months):
            if its.end != period.end and (other := outline.shown(table.position(slot))):
                number = -other.number if term.number * own.number < 0 else other.number
                yield its.end - period.end, Term(table.position(slot), number, other.scale)


def _gives(formula: Formula, stated: Term, room: int = 1) -> bool:
    try:
        return 2 * abs(value_of(formula) / stated.scale - stated.number) <= room * last_place(stated.number)
    except ArithmeticError:
        return False
