"""Decide whether a sum that fails in one lane is the filing's mistake, or was never meant to hold there."""

from collections.abc import Sequence
from functools import cached_property

from crossfoot.language.indicators import bare_label
from crossfoot.language.text import fold
from crossfoot.language.vocabulary import says
from crossfoot.observations.model import Role
from crossfoot.records.checks import Verdict
from crossfoot.rules.within.continued import may_have_begun_earlier, texts_around
from crossfoot.rules.within.cues import Rank
from crossfoot.rules.within.excuses import has_untried_part, is_average, is_excused, is_of_short_rates, lacks_parts
from crossfoot.rules.within.lines import Frame, Line
from crossfoot.rules.within.weighing import Outcome, Sum

_SURE = 8.0  # bits
_PLAIN_TYPO = 9.0  # bits of a lane that misses by one slip of the finger
_TELLING_GAP = 3.0  # bits from the look of a gap alone: a line left out seldom leaves such a gap
_FAINT = 2.0  # bits of a lane that looks mistyped only as any two small figures do
_BY_LABELS = 5.0  # the cost, in bits, up to which a sum is what the labels say
_FAR_FETCHED = 12.5  # and that from which only the arithmetic suggests it
_PICKED = 18.0  # and that of lines that stand nowhere near each other
_MANY_PARTS = 4
_NEAR = 0.05  # of the total
_SUMMARY = 16  # lines; a full statement has more


class Blame:
    def __init__(self, frame: Frame, sums: Sequence[Sum]) -> None:
        self._frame, self._sums = frame, sums
        held = [(found, outcome) for found in sums if found.score > 0 for outcome in found.outcomes if outcome.holds]
        self._held = held
        self._adding = {_kind(frame.lanes[held.lane]) for _, held in held if held.parts > 1 and held.bits > 4}

    def verdict(self, found: Sum, outcome: Outcome) -> Verdict | None:
        """None where the lane says nothing either way."""
        lane = self._frame.lanes[outcome.lane]
        is_growth = lane.is_rate and lane.role in (Role.CHANGE, Role.GROWTH)  # these add only by chance
        adds_up = lane.adds_up or (_kind(lane) in self._adding and not is_growth)
        if outcome.holds:
            return Verdict.AGREES if found.score > 0 and (adds_up or outcome.parts == 1) else None
        if not adds_up or self._is_vouched_for(found, outcome) or is_excused(self._frame, found, outcome):
            return None
        if outcome.typo is not None and self._is_mistyped(found, outcome, outcome.typo):
            return Verdict.DOUBTFUL if is_of_short_rates(found, outcome) else Verdict.CONFLICTS
        if not lane.adds_up or self._may_be_partial(found, outcome) or is_average(self._frame, found, outcome):
            return None
        if lacks_parts(self._frame, found, outcome):
            return None
        if self._is_reached_otherwise(found, outcome):
            return None
        verdict = self._by_neighbours(found, outcome) or self._by_label(found, outcome)
        return Verdict.DOUBTFUL if verdict and is_of_short_rates(found, outcome) else verdict

    def _holding(self, lane: int) -> list[Sum]:
        return [found for found, outcome in self._held if outcome.lane == lane]

    def _is_reached_otherwise(self, found: Sum, outcome: Outcome) -> bool:
        """In a full statement, that a subtotal is its grand total less the rest does not excuse its own rows."""
        others = [other for other in self._holding(outcome.lane) if other.total is found.total and len(other.terms) > 1]
        return any(other.cost <= _FAR_FETCHED or not self._is_in_full_statement(found) for other in others)

    def _is_vouched_for(self, found: Sum, outcome: Outcome) -> bool:
        """Each of its figures is in some other sum that holds."""
        vouched = {index for other in self._holding(outcome.lane) for index in other.members}
        return all(index in vouched or not self._frame.lines[index].values[outcome.lane] for index in found.members)

    def _is_mistyped(self, found: Sum, outcome: Outcome, look: float) -> bool:
        """One slip of the finger would leave this gap."""
        held, failed = self._tally(found)
        rank = found.total.rank
        if self._is_chance(found, outcome):
            return False
        if self._is_a_copy(found):
            alike = self._frame.down or not found.heads_its_parts
            return alike and failed == 1 and outcome.bits >= _PLAIN_TYPO and found.score >= _SURE
        if self._may_be_partial(found, outcome) and look < _TELLING_GAP and (failed > 1 or held < 2):
            return False
        if look < _TELLING_GAP and self._may_lack_lines(found, outcome):
            return False
        if rank is Rank.TOTAL and found.support + outcome.bits >= _SURE - (3 if held else 0):
            return True
        if not found.total.adds_up or not self._is_labelled:
            return self._is_labelled and found.score >= 2 * _SURE
        if _is_expected(found):
            return found.score >= _SURE / 2 and (held > 0 or bool(rank) or found.terms[0][1].of_which)
        return found.score >= _SURE and failed <= max(1, held // 3)

    def _is_chance(self, found: Sum, outcome: Outcome) -> bool:
        """The gap looks like a slip, but too little speaks for the sum."""
        held, failed = self._tally(found)
        if failed > held + 1 and outcome.bits < 2 * _PLAIN_TYPO:
            return True
        if failed > max(1, held) and found.cost > _BY_LABELS:
            return True
        if found.support < _SURE / 2 and not _is_founded(found, outcome):
            return True
        frame = self._frame
        return outcome.bits < _FAINT and (lacks_parts(frame, found, outcome) or is_average(frame, found, outcome))

    def _by_neighbours(self, found: Sum, outcome: Outcome) -> Verdict | None:
        held, failed = self._tally(found)
        outnumbered = held < failed and not self._is_in_full_statement(found)
        if found.support < _SURE or outnumbered or self._may_lack_lines(found, outcome):
            return None
        near = abs(outcome.gap) < _NEAR * abs(found.total.values[outcome.lane])
        is_rate, far_fetched = self._frame.lanes[outcome.lane].is_rate, found.cost > _FAR_FETCHED
        if far_fetched and any(found.total.index in other.members for other in self._holding(outcome.lane)):
            return None
        if far_fetched or not _is_expected(found):
            return Verdict.CONFLICTS if near and held >= 3 * failed and self._is_labelled and not is_rate else None
        if not near and (is_rate or (not self._frame.down and has_untried_part(found, outcome))):
            return Verdict.DOUBTFUL
        sure = held >= 2 * failed or (found.total.rank is Rank.TOTAL and near) or self._is_in_full_statement(found)
        return Verdict.CONFLICTS if sure else Verdict.DOUBTFUL

    def _is_a_copy(self, found: Sum) -> bool:
        """One line repeats another, as total profit does operating profit in a year with nothing between them."""
        if len(found.terms) > 1:
            return False
        if found.total.rank < Rank.TOTAL:
            return True
        if not self._frame.down:
            return self._tally(found)[1] > 1
        if says("footing.bare_total", bare_label(found.total.label)):
            return False
        return bool(found.terms[0][1].rank) or not self._frame.grid.is_statement

    def _tally(self, found: Sum) -> tuple[int, int]:
        lanes = self._frame.lanes
        held = sum(outcome.holds and (outcome.parts > 1 or len(found.terms) == 1) for outcome in found.outcomes)
        failed = sum(not outcome.holds and lanes[outcome.lane].adds_up for outcome in found.outcomes)
        return held + len(found.echoes), failed - len(found.echoes)

    def _by_label(self, found: Sum, outcome: Outcome) -> Verdict | None:
        """A plain list, whose last line is called its total."""
        frame, total = self._frame, found.total
        others = [line for line in frame.lines if line is not total and any(line.values)]
        whole = frame.down and len(others) == len(found.terms) > 1 and all(sign > 0 for sign, _ in found.terms)
        if not whole or not says("footing.bare_total", bare_label(total.label)) or frame.lanes[outcome.lane].is_rate:
            return None
        if _counts_one_twice(found, outcome) or _is_only_the_end(found):
            return None
        incomplete = self._is_called_a_selection or not frame.grid.rows[0].has_figures
        if (incomplete or may_have_begun_earlier(frame.grid)) and not _exceeds(found, outcome):
            return None
        return Verdict.CONFLICTS

    def _may_be_partial(self, found: Sum, outcome: Outcome) -> bool:
        """其中 names some of the parts, which in other periods may happen to be all."""
        return self._is_a_copy(found) or (found.heads_its_parts and not _exceeds(found, outcome))

    def _may_lack_lines(self, found: Sum, outcome: Outcome) -> bool:
        """A summary leaves out small lines, which in the other periods may happen to be nil."""
        frame, total = self._frame, found.total
        if not frame.down or says("footing.bare_total", bare_label(total.label)):
            return frame.down and self._is_called_a_selection and not _exceeds(found, outcome)
        if self._is_in_full_statement(found):
            return False
        if self._lacks_the_minority(found):
            return True
        if len(frame.lines) < _SUMMARY and says("footing.many_parts", bare_label(total.label)):
            return True
        return self._has_loose_lines and not (total.rank is Rank.TOTAL and _exceeds(found, outcome))

    def _lacks_the_minority(self, found: Sum) -> bool:
        """The parent's share is the whole only in the periods that have no minority."""
        labels = [fold(self._frame.lines[index].label) for index in found.members]
        is_share = len(labels) <= _MANY_PARTS and any(says("footing.parents_share", label) for label in labels)
        return is_share and not any(says("footing.minority", label) for label in labels)

    def _is_in_full_statement(self, found: Sum) -> bool:
        """A statement that is printed in full, as two of its periods or sums show, must not leave out a line."""
        whole = self._frame.down and self._frame.grid.is_statement and not self._is_called_a_selection
        full = sum(outcome.holds and outcome.parts >= _MANY_PARTS for outcome in found.outcomes)
        shown = full >= 2 or (full == 1 and self._has_a_long_sum)
        return whole and shown and bool(found.total.rank) and found.cost <= _FAR_FETCHED

    @cached_property
    def _has_a_long_sum(self) -> bool:
        """Of many lines, in every one of several periods."""
        sound = (found for found in self._sums if found.flawless and found.score > _SURE)
        return any(sum(outcome.parts >= _MANY_PARTS for outcome in found.outcomes) > 1 for found in sound)

    @cached_property
    def _is_called_a_selection(self) -> bool:
        grid = self._frame.grid
        titled = says("footing.selection", fold(grid.caption or " ".join(grid.headings[-1:])))
        return titled or any(says("footing.said_to_be_partial", fold(text)) for text in texts_around(grid))

    @cached_property
    def _is_labelled(self) -> bool:
        """A schedule of bare numbers, such as the price of each lot size, is full of sums that mean nothing."""
        return not self._frame.down or sum(bool(line.label) for line in self._frame.lines) * 2 >= len(self._frame.lines)

    @cached_property
    def _has_loose_lines(self) -> bool:
        """Some total is not reached by the lines above it, or many lines are in no sum."""
        unreached = (found for found in self._sums if found.score <= 0 and len(found.terms) > 1 < len(found.outcomes))
        if any(all(not outcome.holds and outcome.gap < 0 for outcome in found.outcomes) for found in unreached):
            return True
        amounts = [line for line in self._frame.lines if line.adds_up and not line.is_rate and any(line.values)]
        reached = {index for found in self._sums if found.score > 0 for index in found.members}
        return sum(line.index not in reached and not line.is_part for line in amounts) * 3 > len(amounts)


def _is_expected(found: Sum) -> bool:
    """The labels or the indents say that the total is one."""
    return bool(found.total.rank) or (found.heads_its_parts and found.terms[0][1].is_part)


def _exceeds(found: Sum, outcome: Outcome) -> bool:
    """The parts come to more than the total, which no part left out would explain."""
    sign = 1 if found.total.values[outcome.lane] > 0 else -1
    return outcome.gap * sign > 0 and all(own * sign * line.values[outcome.lane] >= 0 for own, line in found.terms)


def _is_founded(found: Sum, outcome: Outcome) -> bool:
    """Round figures leave round gaps, so the look of one cannot alone vouch for a sum of lines picked from anywhere."""
    parts_cancel = abs(outcome.gap + found.total.values[outcome.lane]) < found.total.halves[outcome.lane]
    return found.cost < _PICKED and not parts_cancel


def _is_only_the_end(found: Sum) -> bool:
    """Every column falls far short, so most of the list stands on the pages before."""
    totals = found.total.values
    return len(found.outcomes) > 1 and all(-2 * o.gap > totals[o.lane] > 0 for o in found.outcomes)


def _counts_one_twice(found: Sum, outcome: Outcome) -> bool:
    """A director with two posts is listed under each, and counted once."""
    distinct = {(line.label, line.values): line.values[outcome.lane] for _, line in found.terms}
    slack = len(distinct) * found.total.halves[outcome.lane]
    return abs(sum(distinct.values()) - found.total.values[outcome.lane]) <= slack


def _kind(lane: Line) -> tuple[str, bool]:
    return lane.name, lane.is_rate
