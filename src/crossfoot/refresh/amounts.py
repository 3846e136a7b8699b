"""What each tied figure of the prose should say now, or why only a person can tell."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple

from crossfoot.drafts.by_hand import APART, check_of
from crossfoot.drafts.draft import Draft
from crossfoot.drafts.locating import PeriodMap, same_period
from crossfoot.drafts.memory import Mark, Memory, Step, Term, Tie, tie_of
from crossfoot.drafts.outline import KeptSentence, KeptTable, Outline, Position
from crossfoot.drafts.recomputing import Recomputed, Recomputer, is_move, roundness, uses, value_of
from crossfoot.drafts.rolling import Roll
from crossfoot.drafts.sureness import CERTAIN, LIKELY, chance, is_a_coincidence
from crossfoot.drafts.twins import Twins
from crossfoot.errors import CrossfootError
from crossfoot.language.figures import Figure, Hedge, reprint
from crossfoot.language.periods import Period
from crossfoot.records.checks import Blanks, Message
from crossfoot.records.document import Place
from crossfoot.records.expression import ONE, Operand, Operation, rounded_like, value
from crossfoot.records.interval import last_place
from crossfoot.refresh.neighbours import Neighbours
from crossfoot.refresh.rounding import Rounding
from crossfoot.reports.arithmetic import written

_LIKE = 5  # times as large, or as small


class Amount(NamedTuple):
    """A figure's new number, signed as the figure is printed, so that one which turned round has the other sign."""

    number: Decimal
    found: Recomputed

    @property
    def why(self) -> Message:
        if len(cells := self.found.now[1:]) == 1 and (cell := cells[0].place).cell:
            return Message("refresh.copied", {"row": cell.row_label, "column": cell.column_label, "cell": cell.text})
        return Message("refresh.recomputed", {"figures": _listed(self.found)})

    def left(self, key: str) -> Message:
        """The note for a figure that is not rewritten after all."""
        printed = self.found.stated.place.text
        has_turned = is_move(self.found.tie.formula) and self.number < 0 < self.found.stated.number
        words = reprint(printed, abs(self.number) if has_turned else self.number)
        expected = Message("drafts.other-way", {"expected": words}) if has_turned else words
        blanks: Blanks = {"printed": printed, "expected": expected, "figures": _listed(self.found)}
        return Message(f"refresh.{key}", blanks)


Outcome = Amount | Message | None  # a message says why it is left; None is for a figure that was never tied


class Amounts(Recomputer):
    """`periods_of` says which periods an earlier sentence is to be about now."""

    def __init__(self, memory: Memory, draft: Draft, roll: Roll, periods_of: Callable[[KeptSentence], PeriodMap]):
        super().__init__(roll.locator, draft.figures)
        self._earlier, self._periods_of, self._twins = memory.outline, periods_of, Twins(memory.outline)
        self._neighbours = Neighbours(memory.outline, self._twins)
        self._ties: dict[Position, list[Tie]] = defaultdict(list)
        for tie in memory.ties:
            self._ties[tie.stated.position].append(tie)
        firsts = (max(ties, key=chance) for at, ties in self._ties.items() if _is_prose(memory.outline, at))
        self._rounding = Rounding(tie for tie in firsts if chance(tie) >= CERTAIN)
        self._parted = [mark for mark in memory.marks if mark.operator == APART]
        self._ties |= {tie.stated.position: [tie] for mark in memory.marks for tie in _by_hand(mark, memory.outline)}
        self._open: list[Position] = []  # the figures being worked out, each for the sake of the one before

    def ties(self, position: Position) -> list[Tie]:
        """A figure's ties, the surest first. With none to a table, its neighbours and its twins serve."""
        ties, sentence = list(self._ties.get(position, ())), self._earlier.holding(position)
        figure = sentence.figure_at(position) if isinstance(sentence, KeptSentence) else None
        if isinstance(sentence, KeptSentence) and figure and not any(map(self._is_firm, ties)):
            starts = (sentence.position(other.start) for other in sentence.figures if other is not figure)
            certain = [tie for at in starts for tie in self._ties.get(at, ()) if self._is_firm(tie)]
            ties = [self._neighbours.borne_out(tie, certain) for tie in ties]
            stated = Term(position, figure.number, figure.unit.scale or ONE)
            ties += self._neighbours.worked_alike(stated, certain)
            ties += (
                [] if figure.hedge in (Hedge.ABOVE, Hedge.BELOW) else self._neighbours.in_their_rows(stated, certain)
            )
            ties += self._twins.of_figure(sentence, figure)
        likely = (tie for tie in ties if chance(tie) >= LIKELY and not is_a_coincidence(tie, self._earlier))
        kept = (tie for tie in likely if not any(_parts(mark, tie) for mark in self._parted))
        return sorted(kept, key=lambda tie: (chance(tie) < CERTAIN, not self.periods(tie)))

    def _is_firm(self, tie: Tie) -> bool:
        """Whether a tie is certain, and its tables are still there."""
        return chance(tie) >= CERTAIN and all(
            table in self._locator.tables for table, _ in self._neighbours.rows_of(tie)
        )

    def printed(self, position: Position) -> str | None:
        shown = self._earlier.shown(position)
        return shown.text if shown else None

    def periods(self, tie: Tie) -> set[Period]:
        """The periods that a tie's cells had."""
        return {period for term in tie.terms[1:] if (period := self._earlier.period(term.position))}

    def is_timeless(self, amount: Amount) -> bool:
        """Whether a figure rests only on others that have no period and are as they were, which may be left over."""
        return not self.periods(amount.found.tie) and not any(amount.found.changed)

    def ways(self, position: Position, periods: PeriodMap) -> tuple[int, int] | None:
        """Whether a level was up (1) or down (-1) on the year before in the earlier draft, and is so in this one."""
        for level in (tie.formula for tie in self.ties(position) if chance(tie) >= CERTAIN):
            if isinstance(level, Term) and not level.position[0] and (base := self._neighbours.year_before(level)):
                now, before = (Recomputer.operand(self, term, periods) for term in (level, base))
                if now and before:
                    return int(value_of(level).compare(value_of(base))), int(value(now).compare(value(before)))
        return None

    def is_belied(self, tie: Tie, others: Mapping[int, Figure]) -> bool:
        """Whether a tie's arithmetic missed a figure that was given for so many months later or earlier."""
        stated = {
            months: tie.stated._replace(number=f.number, scale=f.unit.scale or ONE) for months, f in others.items()
        }
        return any(self._neighbours.misses(tie, months, term) for months, term in stated.items())

    def outcome(self, position: Position, periods: PeriodMap) -> Outcome:
        ties, shown = self.ties(position), self._earlier.shown(position)
        if not ties or not shown or position in self._open:
            return None
        self._open.append(position)
        found = [each for tie in ties if (each := self.recompute(tie, periods))]
        self._open.pop()
        if not found:
            gone = any(self.periods(tie) and chance(tie) >= CERTAIN for tie in ties)
            return Message("refresh.cells-gone", {"printed": shown.text}) if gone else None
        if periods is not same_period and all(self._was_not_pasted(each.tie) for each in found):
            return Message("refresh.table-not-updated", {"printed": shown.text})
        found = [each for each in found if not _lost_its_unit(each)] or found
        found = [each for each in found if not _is_of_an_old_companion(each)] or found
        first, *others = (self._amount(each, rolled=periods is not same_period) for each in found)
        rivals = [other for other in others if self.periods(other.found.tie) and chance(other.found.tie) >= CERTAIN]
        if rival := next((other for other in rivals if _differ(first, other)), None):
            figures = f"{_listed(first.found)}; {_listed(rival.found)}"
            return Message("refresh.tables-differ", {"printed": shown.text, "figures": figures})
        return self._judged(first)

    def operand(self, term: Term, periods: PeriodMap) -> Operand | None:
        """An operand in the prose is taken as it will be once it is refreshed."""
        now, sentence = super().operand(term, periods), self._earlier.holding(term.position)
        if now is None or not isinstance(sentence, KeptSentence) or term.position == self._open[-1]:
            return now
        own = periods if sentence is self._earlier.holding(self._open[-1]) else self._periods_of(sentence)
        outcome = None if sentence.document else self.outcome(term.position, own)
        if (own is same_period) != (periods is same_period) or not isinstance(outcome, Amount):
            return now if outcome is None and periods is same_period else None
        printed = self._figures[now.place.position].number
        return replace(now, number=-outcome.number if printed * now.number < 0 else outcome.number)

    def _was_not_pasted(self, tie: Tie) -> bool:
        """A table headed `本期` that is just as it was has only been read for the new period."""
        pairs = self._locator.pairs_holding(term.position for term in tie.terms[1:])
        return any(pair.is_unchanged and pair.old.cells != pair.new.cells for pair in pairs)

    def _amount(self, found: Recomputed, rolled: bool) -> Amount:
        stated = found.stated
        printed = self._figures[stated.place.position].number
        # In a new period a figure is worked out afresh, even if rounding would let last period's pass.
        may_stay = not rolled or found.changed[0] or found.tie.relation != "="
        if not (any(found.changed) or found.tie.was) or (may_stay and found.fit.holds and not _flipped_inside(found)):
            return Amount(printed, found)
        number = rounded_like(value(found.expression), stated)
        if found.is_approximate:
            step = roundness(printed)
            number = (number / step).to_integral_value(ROUND_HALF_UP) * step + 0 * printed
        return Amount(-number if (printed * stated.number < 0) != _flipped_inside(found) else number, found)

    def _judged(self, amount: Amount) -> Outcome:
        found = amount.found
        if amount.number == self._figures[found.stated.place.position].number:
            return amount
        if found.tie.relation != "=":
            return amount.left("reword")
        is_sure = chance(found.tie) >= CERTAIN and self.reads_the_same(found.tie) and not self.may_lack_a_row(found.tie)
        if not is_sure or _lost_its_unit(found):
            return amount.left("unsure")
        if found.changed[0]:
            return amount.left("changed-by-hand")
        if not amount.number or _crosses_nil(found):
            return amount.left("reword")
        return amount.left("too-coarse") if self._rounding.leaves_open(found) else amount


def _is_prose(outline: Outline, position: Position) -> bool:
    return isinstance(outline.holding(position), KeptSentence)


def _differ(first: Amount, second: Amount) -> bool:
    return abs(first.number - second.number) > last_place(first.number)


def _listed(found: Recomputed) -> str:
    return written(found.expression, lambda operand: reprint(operand.place.text, operand.number))


def _flipped_inside(found: Recomputed) -> bool:
    """Whether a figure that gives only the size of something is now of something with the other sign."""
    formula, expression = found.tie.formula, found.expression
    if not isinstance(formula, Step) or not isinstance(expression, Operation) or expression.operator != "abs":
        return False
    return value_of(formula.terms[0]) * value(expression.terms[0]) < 0


def _lost_its_unit(found: Recomputed) -> bool:
    """Whether a cell has like digits at another scale, as when a table is pasted without its line of units."""
    cells = zip(found.tie.terms[1:], found.now[1:], strict=True)
    return any(
        was.scale != now.scale and abs(was.number) < _LIKE * abs(now.number) < _LIKE**2 * abs(was.number)
        for was, now in cells
    )


def _is_of_an_old_companion(found: Recomputed) -> bool:
    """A companion that is as it was does not hold the prose back from the filing's own new tables."""
    return any(term.position[0] for term in found.tie.terms[1:]) and not any(found.changed[1:])


def _crosses_nil(found: Recomputed) -> bool:
    """Growth from a loss to a profit has no rate, and a loss that became a profit did not rise or fall."""
    flipped = any(term.number * now.number < 0 for term, now in zip(found.tie.terms[1:], found.now[1:], strict=True))
    return flipped and is_move(found.tie.formula) and uses(found.tie.formula, "/", "abs")


def _parts(mark: Mark, tie: Tie) -> bool:
    used = {term.position for term in tie.terms}
    return mark.subject in used and not used.isdisjoint(mark.others)


def _by_hand(mark: Mark, outline: Outline) -> Iterator[Tie]:
    """A reviewer's tie as it stood in the earlier draft, whether or not it held there."""
    figures = {}
    for position in (mark.subject, *mark.others):
        if shown := outline.shown(position):
            document, block, slot, start = position
            cell = slot if isinstance(outline.holding(position), KeptTable) else None
            figures[position] = Operand(Place(document, block, cell, start, shown.text, "", 0), *shown[1:])
    try:
        tie = tie_of(check_of(mark, figures))
    except CrossfootError:
        return
    if tie:
        yield tie._replace(was=tuple(figures[term.position].place.text for term in tie.terms))
