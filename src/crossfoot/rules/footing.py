"""`footing`: totals, subtotals, running differences and roll-forwards, down each column and across each row.

Under parts of 41,250, 12,730 and 5,118, a total of 69,098 conflicts: it is 59,098. Which figures make up a total is
found from the arithmetic as well as the labels: a sum that holds in the other columns must hold in this one. Where no
other column shows it, a plain list must still add up to its 合计 or Total. Rates, prices and averages are not added,
and a list of the main items need not reach its total. A total that cannot be footed is unchecked, with the reason.
"""

from collections.abc import Iterator
from itertools import groupby
from typing import Literal

from crossfoot.observations.model import Fact, Role
from crossfoot.records.checks import Check, Message, Verdict
from crossfoot.records.expression import Expression, apply
from crossfoot.records.fit import Fit, fit
from crossfoot.rules.citing import name_of
from crossfoot.rules.material import Material
from crossfoot.rules.reporting import as_one, failure, ticks
from crossfoot.structure import thresholds
from crossfoot.structure.arithmetic import Arithmetic
from crossfoot.structure.labels import Rank
from crossfoot.structure.lines import in_unit_of
from crossfoot.structure.misses import Miss
from crossfoot.structure.sums import Footing, Sum
from crossfoot.structure.thresholds import CLEAR, ENOUGH, FAINT, FAR_FETCHED, PLAIN_TYPO, SURE, TELLING_GAP

RULE = "footing"

# Why a total was not footed. Each is the key of a message.
_Unfooted = Literal["no-parts", "unread-part", "not-added", "partial-list", "made-up-otherwise"]


def find_checks(material: Material) -> Iterator[Check]:
    unfooted: dict[Fact, _Unfooted] = {}
    judged: set[Fact] = set()
    for table in material.arithmetic:
        adding = _adding_lanes(table)
        for found in table.sums:
            unexplained: list[Check] = []
            for footing in found.footings:
                verdict = _verdict(table, found, footing, adds_up=footing.lane in adding)
                if isinstance(verdict, Verdict):
                    judged.add(footing.total)
                    yield from _checks(found, footing, verdict, unexplained)
                elif found.total.rank is Rank.TOTAL:
                    unfooted[footing.total] = verdict
            yield from as_one(unexplained)
        unfooted.update({total: reason for total, reason in _totals(table) if total not in unfooted})
    for total, reason in unfooted.items():
        if total not in judged and total.number:
            yield Check(RULE, Verdict.UNCHECKED, total.place, Message(f"footing.{reason}", {"name": name_of(total)}))


def _adding_lanes(table: Arithmetic) -> set[int]:
    """Return the lanes that add up by their labels, or that are like one which clearly does."""
    lanes = table.frame.lanes
    held = (one for found in table.sums if found.score > 0 for one in found.footings if one.holds and one.parts > 1)
    shown = (lanes[footing.lane] for footing in held if footing.bits > CLEAR)
    kinds = {lane.kind for lane in shown if not lane.is_rate or lane.role is not Role.CHANGE}
    return {lane.index for lane in lanes if lane.adds_up or lane.kind in kinds}


def _totals(table: Arithmetic) -> Iterator[tuple[Fact, _Unfooted]]:
    """Yield each figure that is called a total, with the reason to give if no sum reaches it."""
    for line in (line for line in table.frame.lines if line.rank is Rank.TOTAL):
        for lane, total in zip(table.frame.lanes, line.facts, strict=True):
            if total and total.role is not Role.GROWTH:
                reason: _Unfooted = "no-parts" if lane.adds_up and line.adds_up else "not-added"
                yield total, "unread-part" if lane.unread else reason


def _checks(found: Sum, footing: Footing, verdict: Verdict, rest: list[Check]) -> Iterator[Check]:
    """Yield the ticks or the slip of one lane. A failure with no cause of its own is added to the `rest` instead."""
    total = footing.total
    parts = [(sign, fact) for sign, line in found.terms if (fact := line.facts[footing.lane]) and not fact.nil]
    formula = _written(parts, total)
    exact = sum(sign * fact.number for sign, fact in parts) == total.number
    if exact or footing.holds or (result := fit(total.operand, formula)).holds:
        yield from ticks(RULE, "total-agrees", total, formula, exact, (fact for _, fact in parts))
        return
    verdict = Verdict.DOUBTFUL if result is Fit.OFF_BY_ONE else verdict
    check = failure(RULE, "total-differs", total, formula, verdict, found.score)
    if footing.typo is None or (rest and total.role is Role.SHARE):  # what the amounts lack, their shares lack too
        rest.append(check)
    else:
        yield check


def _written(parts: list[tuple[int, Fact]], total: Fact) -> Expression:
    """Return the sum in reading order, but beginning with a figure that is added."""
    lead = next((part for part in parts if part[0] > 0), None)
    formula: Expression = in_unit_of(lead[1], total) if lead else total.number * 0
    for sign, run in groupby((part for part in parts if part is not lead), lambda part: part[0]):
        formula = apply("+" if sign > 0 else "-", formula, *(in_unit_of(fact, total) for _, fact in run))
    return formula


def _verdict(table: Arithmetic, found: Sum, footing: Footing, *, adds_up: bool) -> Verdict | _Unfooted:
    """Decide whether a sum that fails in one lane is the filing's mistake, or was never meant to hold there."""
    total = footing.total
    if not adds_up and not (footing.holds and footing.parts == 1):
        return "not-added"
    if footing.holds or not total.number:
        return Verdict.AGREES if footing.holds and found.score > 0 else "no-parts"
    if (miss := Miss(table, found, footing)).is_reconciled():
        return "made-up-otherwise"
    if total in table.quotients or miss.is_of_another_kind():
        return "not-added"
    verdict = Verdict.CONFLICTS if _is_mistyped(miss) else _without_a_slip(miss)
    # Whole percentages add up by chance, and any gap between them looks like a wrong digit.
    # A table of rates may print the sign in only some of its columns.
    may_be_rate = total.unit.is_rate or (found.score <= 0 and any(f and f.unit.is_rate for f in found.total.facts))
    is_weak = may_be_rate and len(total.number.as_tuple().digits) < thresholds.TELLING_DIGITS
    return Verdict.DOUBTFUL if is_weak and verdict is Verdict.CONFLICTS else verdict


def _is_mistyped(miss: Miss) -> bool:
    """Tell whether one slip of the finger would leave this gap, and enough speaks for the sum."""
    found, footing, held, failed = miss.found, miss.footing, miss.found.held, miss.found.failed
    if footing.typo is None or _is_chance(miss):
        return False
    is_plain = footing.bits >= PLAIN_TYPO and failed == 1 and not miss.is_summary()
    if miss.is_copy():
        is_of_which = miss.frame.down and found.parts[0].is_part
        return is_plain and found.score >= SURE and (not found.heads_its_parts or is_of_which)
    is_partial = miss.may_name_only_some() and (failed > 1 or held < 2)
    is_telling = is_plain or footing.typo >= (FAINT if held > 1 == failed else TELLING_GAP)
    if not is_telling and (is_partial or miss.may_lack_lines()):
        return False
    if found.total.rank is Rank.TOTAL and found.support + footing.bits >= (ENOUGH if held else SURE):
        return True
    if not found.total.adds_up:
        return found.score >= 2 * SURE
    if found.is_expected:
        return found.score >= CLEAR and (held > 0 or bool(found.total.rank))
    return found.score >= SURE and failed <= max(1, held // 3) and footing.bits >= TELLING_GAP


def _is_chance(miss: Miss) -> bool:
    """Tell whether a gap looks like a slip only by chance. Round figures leave round gaps."""
    found, bits, held, failed = miss.found, miss.footing.bits, miss.found.held, miss.found.failed
    seldom_holds = (failed >= max(2, held) and found.cost > ENOUGH) or (failed > held + 1 and bits < 2 * PLAIN_TYPO)
    # A schedule of bare numbers, such as the price of each lot size, is full of sums that mean nothing.
    is_idle = found.cost >= FAR_FETCHED + ENOUGH and (found.support < CLEAR or not found.total.label)
    parts_cancel = abs(sum(miss.terms)) < found.total.halves[miss.at] and found.support < CLEAR
    return seldom_holds or is_idle or parts_cancel or (bits < FAINT and (miss.lacks_parts() or miss.is_average()))


def _without_a_slip(miss: Miss) -> Verdict | _Unfooted:
    """Return the verdict on any other gap, from the lanes in which the sum holds or else from the label."""
    found, lane, held, failed = miss.found, miss.lane, miss.found.held, miss.found.failed
    in_full, off = miss.is_in_full_statement(), abs(miss.footing.gap / miss.stated)
    if not lane.adds_up or miss.is_average():
        return "not-added"
    if miss.may_name_only_some() or miss.lacks_parts():
        return "partial-list"
    # In a full statement, that a subtotal is its grand total less the rest does not excuse its own rows.
    if any(other.total is found.total and (other.cost <= FAR_FETCHED or not in_full) for other in miss.holding):
        return "made-up-otherwise"
    if found.support < SURE or (held < failed and not in_full) or miss.may_lack_lines():
        return Verdict.CONFLICTS if miss.is_plain_list() else "partial-list"
    near = off < thresholds.NEAR_A_TOTAL
    if found.cost > FAR_FETCHED or not found.is_expected:
        is_placed = any(found.total.index in other.members for other in miss.holding)
        return Verdict.CONFLICTS if near and held >= 3 * failed and not lane.is_rate and not is_placed else "no-parts"
    sure = held >= 2 * failed or (found.total.rank is Rank.TOTAL and near) or (in_full and off < 1)
    # A column with no header may be one of rates. Along a row, one class of shares may take in another.
    may_differ = not near and (lane.is_rate or not lane.label)
    is_counted_twice = not miss.frame.down and miss.footing.gap in miss.terms
    return Verdict.CONFLICTS if sure and not may_differ and not is_counted_twice else Verdict.DOUBTFUL
