"""`footing`: totals, subtotals, running differences and roll-forwards, down each column and across each row.

Under parts of 41,250, 12,730 and 5,118, a total of 69,098 conflicts: it is 59,098. Which figures make up a total is
found from the arithmetic as well as the labels: a sum that holds in the other columns must hold in this one. Where no
other column shows it, a plain list must still add up to its 合计 or Total. Rates, prices and averages are not added,
and a list of the main items need not reach its total. A total that cannot be footed is unchecked, with the reason.
"""

from collections.abc import Iterator
from enum import Enum

from crossfoot.observations.model import Fact, Role
from crossfoot.records.checks import Check, Verdict
from crossfoot.records.expression import Expression, apply
from crossfoot.records.fit import Fit, fit
from crossfoot.rules.cell_checks import arithmetic_of, as_one, failure, in_unit_of, message, ticks
from crossfoot.rules.material import Material
from crossfoot.structure.arithmetic import Arithmetic
from crossfoot.structure.completeness import Completeness
from crossfoot.structure.labels import Rank
from crossfoot.structure.reconciling import is_average, is_of_another_kind, is_reconciled, lacks_parts
from crossfoot.structure.sums import Footing, Sum
from crossfoot.structure.thresholds import (
    CLEAR,
    ENOUGH,
    FAINT,
    FAR_FETCHED,
    NEAR_A_TOTAL,
    PLAIN_TYPO,
    SURE,
    TELLING_DIGITS,
    TELLING_GAP,
)

RULE = "footing"


class _Unfooted(Enum):
    """Why a total was not footed. Each is the key of a message."""

    NO_PARTS = "no-parts"
    UNREAD = "unread-part"
    NOT_ADDED = "not-added"
    PARTIAL = "partial-list"
    OTHERWISE = "made-up-otherwise"


def check_footing(material: Material) -> Iterator[Check]:
    unfooted: dict[Fact, _Unfooted] = {}
    judged: set[Fact] = set()
    for table in arithmetic_of(material):
        judge = _Judge(table)
        for found in table.sums:
            unexplained: list[Check] = []
            for footing in found.footings:
                total, verdict = found.total.facts[footing.lane], judge.verdict(found, footing)
                if total and isinstance(verdict, Verdict):
                    judged.add(total)
                    yield from _checks(table, found, footing, verdict, unexplained)
                elif total and isinstance(verdict, _Unfooted) and found.total.rank is Rank.TOTAL:
                    unfooted[total] = verdict
            yield from as_one(unexplained)
        unfooted.update({total: reason for total, reason in _totals(table) if total not in unfooted})
    for total, reason in unfooted.items():
        if total not in judged and total.number:
            yield Check(RULE, Verdict.UNCHECKED, total.place, message(reason.value, total))


def _totals(table: Arithmetic) -> Iterator[tuple[Fact, _Unfooted]]:
    """Yield each figure that is called a total, with the reason to give if no sum reaches it."""
    for line in (line for line in table.frame.lines if line.rank is Rank.TOTAL):
        for lane, total in zip(table.frame.lanes, line.facts, strict=True):
            if total and total.role is not Role.GROWTH:
                reason = _Unfooted.NO_PARTS if lane.adds_up and line.adds_up else _Unfooted.NOT_ADDED
                yield total, _Unfooted.UNREAD if lane.unread else reason


def _checks(table: Arithmetic, found: Sum, footing: Footing, verdict: Verdict, rest: list[Check]) -> Iterator[Check]:
    """Yield the ticks or the slip of one lane. A failure with no cause of its own is added to the `rest` instead."""
    total = found.total.facts[footing.lane]
    assert total is not None
    parts = [(sign, fact) for sign, line in found.terms if (fact := line.facts[footing.lane]) and not fact.nil]
    formula = _written(parts, total)
    exact = sum(sign * fact.number for sign, fact in parts) == total.number
    result = Fit.EXACT if exact else Fit.ROUNDED if footing.holds else fit(total.operand, formula)
    if result.holds:
        yield from ticks(RULE, "total-agrees", total, formula, exact, (fact for _, fact in parts))
        return
    verdict = Verdict.DOUBTFUL if result is Fit.OFF_BY_ONE else verdict
    check = failure(RULE, "total-differs", total, formula, verdict, found.score)
    # What the amounts lack, their shares lack too.
    if footing.typo is None or (rest and table.frame.lanes[footing.lane].role is Role.SHARE):
        rest.append(check)
    else:
        yield check


def _written(parts: list[tuple[int, Fact]], total: Fact) -> Expression:
    """Return the sum in reading order, but beginning with a figure that is added."""
    lead = next((part for part in parts if part[0] > 0), None)
    terms: list[Expression] = [in_unit_of(lead[1], total) if lead else total.number * 0]
    last = 0
    for sign, fact in (part for part in parts if part is not lead):
        if last and sign != last:
            terms = [apply("+" if last > 0 else "-", *terms)]
        terms.append(in_unit_of(fact, total))
        last = sign
    return apply("+" if last > 0 else "-", *terms) if last else terms[0]


class _Judge:
    """Decides whether a sum that fails in one lane is the filing's mistake, or was never meant to hold there."""

    def __init__(self, table: Arithmetic) -> None:
        self._frame, self._listing = table.frame, Completeness(table.frame, table.sums)
        self._sure = [found for found in table.sums if found.score > 0]
        shown = (one for found in self._sure for one in found.footings if one.holds and one.parts > 1)
        lanes = (table.frame.lanes[footing.lane] for footing in shown if footing.bits > CLEAR)
        self._adding = {lane.kind for lane in lanes if not lane.is_rate or lane.role is not Role.CHANGE}
        self._quotients = table.quotients

    def verdict(self, found: Sum, footing: Footing) -> Verdict | _Unfooted:
        frame, lane = self._frame, self._frame.lanes[footing.lane]
        adds_up = lane.adds_up or lane.kind in self._adding
        if not adds_up and not (footing.holds and footing.parts == 1):
            return _Unfooted.NOT_ADDED
        if footing.holds or not found.total.values[lane.index]:
            return Verdict.AGREES if footing.holds and found.score > 0 else _Unfooted.NO_PARTS
        holding = [other for other in self._sure if lane.index in other.holds_in]
        vouched = {index for other in holding for index in other.members}
        is_vouched = all(index in vouched or not frame.lines[index].values[lane.index] for index in found.members)
        if is_vouched or is_reconciled(frame, found, footing):
            return _Unfooted.OTHERWISE
        total = found.total.facts[lane.index]
        if total in self._quotients or is_of_another_kind(frame, found, footing):
            return _Unfooted.NOT_ADDED
        is_slip = self._is_mistyped(found, footing)
        verdict = Verdict.CONFLICTS if is_slip else self._without_a_slip(found, footing, holding)
        # Whole percentages add up by chance, and any gap between them looks like a wrong digit.
        # A table of rates may print the sign in only some of its columns.
        may_be_rate = found.score <= 0 and any(fact.unit.is_rate for fact in found.total.facts if fact)
        is_weak = total and (total.unit.is_rate or may_be_rate) and len(total.number.as_tuple().digits) < TELLING_DIGITS
        return Verdict.DOUBTFUL if is_weak and verdict is Verdict.CONFLICTS else verdict

    def _is_mistyped(self, found: Sum, footing: Footing) -> bool:
        """Tell whether one slip of the finger would leave this gap, and enough speaks for the sum."""
        listing, held, failed = self._listing, found.held, found.failed
        if footing.typo is None or self._is_chance(found, footing):
            return False
        if listing.is_copy(found):
            alike = not found.heads_its_parts or (self._frame.down and found.parts[0].is_part)
            return (
                alike
                and not listing.is_summary(found)
                and failed == 1
                and footing.bits >= PLAIN_TYPO
                and found.score >= SURE
            )
        is_partial = listing.may_name_only_some(found, footing) and (failed > 1 or held < 2)
        is_tiny = footing.bits >= PLAIN_TYPO and failed == 1 and not listing.is_summary(found)
        telling = FAINT if held > 1 == failed else TELLING_GAP
        if footing.typo < telling and (is_partial or listing.may_lack_lines(found, footing)) and not is_tiny:
            return False
        if found.total.rank is Rank.TOTAL and found.support + footing.bits >= (ENOUGH if held else SURE):
            return True
        if not found.total.adds_up:
            return found.score >= 2 * SURE
        if _is_expected(found):
            return found.score >= CLEAR and (held > 0 or bool(found.total.rank))
        return found.score >= SURE and failed <= max(1, held // 3) and footing.bits >= TELLING_GAP

    def _is_chance(self, found: Sum, footing: Footing) -> bool:
        """Tell whether a gap looks like a slip only by chance. Round figures leave round gaps."""
        total, held, failed = found.total, found.held, found.failed
        if (failed >= max(2, held) and found.cost > ENOUGH) or (failed > held + 1 and footing.bits < 2 * PLAIN_TYPO):
            return True
        # A schedule of bare numbers, such as the price of each lot size, is full of sums that mean nothing.
        if found.cost >= FAR_FETCHED + ENOUGH and (found.support < CLEAR or not total.label):
            return True
        parts_cancel = abs(footing.gap + total.values[footing.lane]) < total.halves[footing.lane]
        is_faint = footing.bits < FAINT and any(one(self._frame, found, footing) for one in (lacks_parts, is_average))
        return is_faint or (parts_cancel and found.support < CLEAR)

    def _without_a_slip(self, found: Sum, footing: Footing, holding: list[Sum]) -> Verdict | _Unfooted:
        """Return the verdict on any other gap, from the lanes in which the sum holds or else from the label."""
        frame, listing, held, failed = self._frame, self._listing, found.held, found.failed
        lane, in_full = frame.lanes[footing.lane], listing.is_full_statement(found)
        if not lane.adds_up or is_average(frame, found, footing):
            return _Unfooted.NOT_ADDED
        if listing.may_name_only_some(found, footing) or lacks_parts(frame, found, footing):
            return _Unfooted.PARTIAL
        # In a full statement, that a subtotal is its grand total less the rest does not excuse its own rows.
        if any(other.total is found.total and (other.cost <= FAR_FETCHED or not in_full) for other in holding):
            return _Unfooted.OTHERWISE
        if found.support < SURE or (held < failed and not in_full) or listing.may_lack_lines(found, footing):
            return Verdict.CONFLICTS if listing.is_plain_list(found, footing) else _Unfooted.PARTIAL
        miss = abs(footing.gap / found.total.values[lane.index])
        near = miss < NEAR_A_TOTAL
        if found.cost > FAR_FETCHED or not _is_expected(found):
            is_placed = any(found.total.index in other.members for other in holding)
            sure = near and held >= 3 * failed and not lane.is_rate and not is_placed
            return Verdict.CONFLICTS if sure else _Unfooted.NO_PARTS
        sure = held >= 2 * failed or (found.total.rank is Rank.TOTAL and near) or (in_full and miss < 1)
        # A column with no header may be one of rates. Along a row, one class of shares may take in another.
        may_differ = not near and (lane.is_rate or not lane.label)
        is_counted_twice = not frame.down and any(line.values[lane.index] == footing.gap for line in found.parts)
        return Verdict.CONFLICTS if sure and not may_differ and not is_counted_twice else Verdict.DOUBTFUL


def _is_expected(found: Sum) -> bool:
    """Tell whether the labels or the indents say that the total is one."""
    return bool(found.total.rank) or (found.heads_its_parts and found.terms[0][1].is_part)
