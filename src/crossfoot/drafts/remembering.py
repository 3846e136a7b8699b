"""Check each figure against what it agreed with in the earlier draft, wherever they have moved."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from crossfoot.drafts.by_hand import carried
from crossfoot.drafts.draft import Draft
from crossfoot.drafts.locating import Locator, PeriodMap, same_period
from crossfoot.drafts.memory import Mark, Memory, Tie, tie_of
from crossfoot.drafts.outline import Position
from crossfoot.drafts.recomputing import Recomputed, Recomputer, is_move
from crossfoot.drafts.redated import left_under_new_dates
from crossfoot.drafts.rolling import Roll
from crossfoot.drafts.sureness import CERTAIN, LIKELY, SURE, chance, chance_once_ticked, is_a_coincidence
from crossfoot.drafts.twins import broken_twins
from crossfoot.language.figures import read_cell, reprint
from crossfoot.language.times import find_times
from crossfoot.records.checks import Blanks, Check, Message, Verdict
from crossfoot.records.document import Place
from crossfoot.records.expression import Operand, apply, rounded_like, value
from crossfoot.records.fit import Fit, fit
from crossfoot.records.slips import STALE
from crossfoot.rules.judged import FAILING

_PROSE_AGAINST_TABLES = "claim-table"


class Recall:
    """An earlier draft's ties, set against the draft in hand."""

    def __init__(self, memory: Memory, draft: Draft, rules_off: Iterable[str] = ()) -> None:
        self._locator = Locator(memory.outline, draft.outline)
        self.roll, self._recomputer = Roll(self._locator), Recomputer(self._locator, draft.figures)
        self._memory, self._figures = memory, draft.figures
        self.broken: list[Tie] = []  # those that fail, over this draft's positions
        self._holding: list[Recomputed] = []
        self._failing: list[Check] = []
        off = set(rules_off)
        for tie in memory.ties:
            if tie.rule not in off:
                self._judge(tie)
        for tie in broken_twins(memory, draft, self.roll):
            if tie.rule not in off:
                self._judge(tie)
        redated = left_under_new_dates(draft, self.roll, _PROSE_AGAINST_TABLES)
        self._redated = [] if _PROSE_AGAINST_TABLES in off else list(redated)

    @property
    def marks(self) -> list[Mark]:
        """Those whose figures are all still there."""
        return [moved for mark in self._memory.marks if (moved := carried(mark, self.roll))]

    @property
    def followed(self) -> dict[str, Position]:
        """Where the subject of each earlier conflict and doubt stands now, by its earlier id."""
        found = ((name, self._locator.find(position)) for name, position in self._memory.raised.items())
        return {name: position for name, position in found if position}

    def merged(self, fresh: Iterable[Check]) -> list[Check]:
        """The rules' checks together with the remembered ones. One that both make is there once."""
        by_subject: dict[Place, list[Check]] = defaultdict(list)
        for check in fresh:
            by_subject[check.subject].append(check)
        for found in self._holding:
            _add_holding(found, by_subject[found.stated.place])
        for check in self._failing:
            _add_failing(check, by_subject[check.subject])
        for check in self._redated:
            if all(other.verdict is Verdict.UNCHECKED for other in by_subject[check.subject]):
                by_subject[check.subject] = [check]
        return [check for checks in by_subject.values() for check in checks]

    def changed(self, checks: Iterable[Check]) -> dict[Place, bool]:
        """Whether each figure of the failing checks differs from the earlier draft's, if that had it."""
        places = (place for check in checks if check.verdict in FAILING for place in (check.subject, *check.evidence))
        positions = {place.position for place in places} & self._figures.keys()
        found = {}
        for was, now in self._locator.origins(positions):
            if (before := self._locator.earlier.shown(was)) and (after := self._locator.later.shown(now)):
                found[self._figures[now].place] = before.number != after.number
        return found

    def _judge(self, tie: Tie) -> None:
        periods = self.roll.periods_for(tie.stated.position)
        found = periods and self._recomputer.recompute(tie, periods)
        if not periods or not found or is_a_coincidence(tie, self._memory.outline):
            return
        if found.fit.holds:
            if chance(tie) >= CERTAIN and self._recomputer.reads_the_same(tie):
                self._holding.append(found)
        elif verdict := self._verdict(found, periods):
            check = _failure(found, verdict, self.roll if periods is not same_period else None)
            self._failing.append(check)
            if handed_on := tie_of(check):
                self.broken.append(handed_on._replace(was=found.was))

    def _verdict(self, found: Recomputed, periods: PeriodMap) -> Verdict | None:
        """What a failure amounts to. None where the draft has changed in a way that explains it."""
        tie, (own, *others) = found.tie, found.changed
        if not any(found.changed) and not tie.was and not self._recomputer.turned(tie):
            return None
        if chance_once_ticked(tie) < LIKELY or _differs_in_sign_only(found) or not self._recomputer.reads_the_same(tie):
            return None
        if self.roll.moved and not self._is_surely_dated(found, periods):
            return None
        unsure = chance_once_ticked(tie) < SURE or self._recomputer.may_lack_a_row(tie)
        unsure |= own and any(others) and found.fit is Fit.OFF_BY_ONE
        unsure |= periods is not same_period and (own or not find_times(found.stated.place.context))
        return Verdict.DOUBTFUL if unsure else Verdict.CONFLICTS

    def _is_surely_dated(self, found: Recomputed, periods: PeriodMap) -> bool:
        """In a new period, a cell that has no date, or is dated by a cover that was left behind, may be of either."""
        cells = [operand.place for operand in found.now if operand.place.cell]
        later = self._locator.later
        if not cells or not all(later.period(place.position) for place in cells):
            return False
        return later.calendar.current == self.roll.later.current


def _differs_in_sign_only(found: Recomputed) -> bool:
    """A table may take to bracketing its costs, and a sentence to saying `loss`. A change has its own word, though."""
    if found.tie.relation != "=" or (is_move(found.tie.formula) and not found.stated.place.cell):
        return False
    return fit(replace(found.stated, number=abs(found.stated.number)), apply("abs", found.expression)).holds


def _check(found: Recomputed, verdict: Verdict, message: Message) -> Check:
    tie, stated = found.tie, found.stated
    check = Check(tie.rule, verdict, stated.place, message, stated, found.expression, tie.relation)
    return replace(check, basis=tie.basis, sureness=tie.sureness)


def _failure(found: Recomputed, verdict: Verdict, roll: Roll | None) -> Check:
    stated, (own, *others) = found.stated, found.changed
    result = rounded_like(value(found.expression), stated)
    turned = is_move(found.tie.formula) and result < 0 < stated.number and not stated.place.cell
    expected = reprint(stated.place.text, -result if turned else result)
    blanks: Blanks = {
        "this": Message("drafts.this-table" if stated.place.cell else "drafts.this-sentence"),
        "other": Message(f"drafts.{_other_side(found)}"),
        "printed": stated.place.text,
        "was": found.was[0],
        "expected": Message("drafts.other-way", {"expected": expected}) if turned else expected,
    }
    if roll:
        key, blanks["period"] = "rolled", roll.later.current.message
    elif own:
        key = "both-changed" if any(others) else "figure-changed"
    elif isinstance(found.expression, Operand) and not _has_a_new_unit(found):
        key, blanks["was"], blanks["now"] = "copy-changed", found.was[1], found.now[1].place.text
    else:
        key = "operands-changed"
    check = _check(found, verdict, Message(f"drafts.{key}", blanks))
    if stated.place.cell and not any(operand.place.document for operand in found.now):
        check = replace(check, cause=_column(found))
    if not own and not stated.place.cell:
        # Prose follows the tables, so a changed cell is not to be blamed, however many sentences it leaves behind.
        check = replace(check, slip=STALE)
    return check if turned or found.tie.relation != "=" else replace(check, expected=expected)


def _has_a_new_unit(found: Recomputed) -> bool:
    """Whether the cell that a figure copied was in another unit, so that its two texts cannot stand side by side."""
    cell, was = found.now[1], read_cell(found.was[1])
    if not cell.place.cell or was is None:
        return False
    sizes = abs(was.number) * cell.scale, abs(value(found.stated))
    return max(sizes) > 2 * min(sizes)


def _column(found: Recomputed) -> str:
    """The cause that the cells of one column share, when they have all parted from one other table."""
    subject, others = found.stated.place, sorted({operand.place.block for operand in found.now[1:]})
    return f"remembered {subject.block} {subject.column_label} {others}"


def _other_side(found: Recomputed) -> str:
    if not all(operand.place.cell for operand in found.now[1:]):
        return "text"
    return "other-table" if found.stated.place.cell else "table"


def _add_holding(found: Recomputed, checks: list[Check]) -> None:
    """A figure that moved with its cells is known to be about them, whatever else the rules have matched it to."""
    check = _check(found, Verdict.AGREES, Message("drafts.still-agrees", {"printed": found.stated.place.text}))
    if found.changed[0] and check.rule == _PROSE_AGAINST_TABLES:
        checks[:] = [other for other in checks if not _fails_elsewhere(other, check)]
    if not any(other.verdict is not Verdict.UNCHECKED and other.rule == check.rule for other in checks):
        checks.append(replace(check, exact=found.fit is Fit.EXACT))


def _fails_elsewhere(fresh: Check, remembered: Check) -> bool:
    return (
        fresh.rule == remembered.rule
        and fresh.verdict in FAILING
        and set(fresh.evidence).isdisjoint(remembered.evidence)
    )


def _add_failing(check: Check, checks: list[Check]) -> None:
    """A tick that rests on other cells gives way. Where the rules fail the same cells, they may have seen the slip."""
    for at in _same_rule(check, checks):
        fresh = checks[at]
        if set(fresh.evidence) == set(check.evidence):
            if fresh.verdict is Verdict.AGREES:
                return
            verdict = min(fresh.verdict, check.verdict, key=list(Verdict).index)
            if fresh.verdict in FAILING:
                slip, sureness = check.slip or fresh.slip, max(fresh.sureness, check.sureness)
                checks[at] = replace(fresh, verdict=verdict, message=check.message, slip=slip, sureness=sureness)
                return
    if check.verdict is Verdict.CONFLICTS and not check.subject.cell:
        checks[:] = [other for other in checks if other.rule != check.rule or other.verdict in FAILING]
    checks.append(check)


def _same_rule(check: Check, checks: list[Check]) -> Iterator[int]:
    return (at for at, other in enumerate(checks) if other.rule == check.rule)
