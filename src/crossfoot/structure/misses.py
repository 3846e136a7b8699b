"""The honest reasons for which a sum fails in one lane: a gap that is printed, another kind of lane, a partial list."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate

from crossfoot.language.indicators import bare_label
from crossfoot.language.text import fold
from crossfoot.language.vocabulary import says
from crossfoot.observations.model import Role
from crossfoot.structure import thresholds
from crossfoot.structure.arithmetic import Arithmetic
from crossfoot.structure.labels import Rank
from crossfoot.structure.page_breaks import is_a_selection, may_have_begun_earlier
from crossfoot.structure.sums import Footing, Sum
from crossfoot.structure.thresholds import MANY_PARTS, SUMMARY_LINES


class Miss:
    """A sum in a lane where it does not hold."""

    def __init__(self, table: Arithmetic, found: Sum, footing: Footing) -> None:
        self.frame, self.sums, self.found, self.footing = table.frame, table.sums, found, footing
        self.at, self.lane, self.total = footing.lane, table.frame.lanes[footing.lane], found.total
        self.stated = found.total.values[self.at]
        self.terms = [sign * line.values[self.at] for sign, line in found.terms]
        self.holding = [other for other in table.sums if other.score > 0 and self.at in other.holds_in]
        # No part left out would explain parts that come to more than their total.
        self.exceeds = footing.gap * self.stated > 0 and all(term * self.stated >= 0 for term in self.terms)
        self._shown_in = [self.frame.lanes[one.lane] for one in found.footings if one.holds and one.parts > 1]
        self._is_bare_total = says("footing.bare_total", bare_label(self.total.label))

    def is_reconciled(self) -> bool:
        """Tell whether other sums vouch for every figure, or the table prints the gap or has slid out of line."""
        vouched = {index for other in self.holding for index in other.members}
        gap, slack = abs(self.footing.gap), self.footing.slack
        # A cell is blank, and the figure that it lacks was read as part of the words beside it.
        blank = (fact for line in self.found.parts if not line.facts[self.at] for fact in line.facts if fact)
        return (
            all(not self.frame.lines[index].values[self.at] for index in self.found.members - vouched)
            or any(abs(item - gap) < min(slack, item / 50) for item in map(abs, self._items()))
            or (gap >= 1000 and any(f"{gap:,.2f}"[:7] in fact.place.context for fact in blank))
            or self._holds_closed_up()
        )

    def _holds_closed_up(self) -> bool:
        """Tell whether some figures slid sideways: the sum holds with each line's counted from one end or the other."""
        filled = [at for at, fact in enumerate(self.total.facts) if fact]
        rows = [[sign * float(fact.number) for fact in line.facts if fact] for sign, line in self.found.terms]
        places = filled.index(self.at), filled.index(self.at) - len(filled)
        added = (sum(row[place] for row in rows if -len(row) <= place < len(row)) for place in places)
        return any(abs(parts - self.stated) < self.footing.slack for parts in added)

    def _items(self) -> Iterator[float]:
        """Yield the amounts that may account for the gap."""
        frame, found, at, total, parts = self.frame, self.found, self.at, self.total, self.found.parts
        # A line, or a run of lines, that is nil wherever the sum holds, so that its place and sign were only a guess.
        runs: list[float] = []
        for line in frame.lines[max(0, min(found.members) - SUMMARY_LINES) : max(found.members) + SUMMARY_LINES]:
            if line is total or any(line.values[other] for other in found.holds_in):
                runs = []
            elif value := line.values[at]:
                runs = [value, *(run + value for run in runs[:MANY_PARTS])]
                yield from (*runs, 2 * value) if line.index in found.members else runs
        # The parts of a subtotal that this lane leaves blank.
        if any(line.rank and line.facts[at] is None for line in parts):
            yield sum(line.values[at] for line in frame.lines[min(found.members) : total.index] if line not in parts)
        # A lane that prints no total, or an opening row that lacks the same line as the closing one.
        others = [other for other in found.footings if other.lane != at]
        opens = not frame.down and not any(line.rank is Rank.TOTAL for line in (total, *frame.lanes))
        yield from (one.gap for one in others if not total.values[one.lane] or (opens and 0 in (at, one.lane)))
        # Lanes that give only their total, such as securities that have a fair value and no cost.
        bare = [one for lane, one in enumerate(total.values) if not any(line.values[lane] for line in parts)]
        yield from (*bare, sum(bare))
        # One line is printed twice and counted once: a director with two posts, or 固定资产（合计） and 固定资产.
        printed = Counter((one.name.partition("(")[0] or one.values, one.values[at]) for one in parts)
        yield sum(figure * (times - 1) for (_, figure), times in printed.items())
        if Role.CHANGE in (total.role, self.lane.role):  # some changes are signed by whether they are favourable
            yield from (2 * self.stated, *accumulate(2 * term for term in reversed(self.terms)))
        if not frame.down and at + 1 < len(frame.lanes) and not frame.lanes[at + 1].label:  # the row's second line
            yield sum(sign * line.values[at + 1] for sign, line in found.terms)
        # Text recognition takes a dash for a 1, which then has no decimals.
        yield sum(sign for sign, line in found.terms if line.values[at] == 1 and line.halves[at] > total.halves[at])

    def is_of_another_kind(self) -> bool:
        """Tell whether the lane is unlike those that add up: rates of another base, or a row of another section."""
        lanes, lane = self.frame.lanes, self.lane
        facts = (self.frame.lines[index].facts[self.at] for index in self.found.members)
        if len({fact.unit.scale for fact in facts if fact and fact.unit.is_rate}) > 1:
            return True  # basis points among percentages
        may_be_rate = lane.is_rate or lane.role is Role.CHANGE  # a column headed only 变动 may be in per cent
        if may_be_rate and abs(self.footing.gap) >= thresholds.NEAR_A_RATE * abs(self.stated):
            return not any(other.kind == lane.kind for other in self._shown_in)
        sections = list(accumulate(other.opens for other in lanes))
        alike = [other for other in self.found.footings if sections[other.lane] == sections[self.at]]
        failed = 0 if self.frame.down else sum(not other.holds and lanes[other.lane].adds_up for other in alike)
        return failed >= thresholds.MANY_FAILURES and not any(other.holds and other.parts > 1 for other in alike)

    def is_average(self) -> bool:
        """Tell whether the total lies among its parts, in a lane that is not just another period of those that add."""
        dated = [one for one in (self.lane, *self._shown_in) if any(f and f.column.period for f in one.facts)]
        is_a_period = self.frame.down and self.lane in dated and sum(one.name == self.lane.name for one in dated) > 2
        low, high = min(filter(None, self.terms)), max(filter(None, self.terms))
        # With no header, the lane may be one of growth rates, which have either sign.
        alike = (low * high > 0 or not self.lane.label) and all(sign > 0 for sign, _ in self.found.terms)
        return alike and not is_a_period and low <= self.stated <= high

    def lacks_parts(self) -> bool:
        """Tell whether the lane leaves some parts unprinted, so that only a plain slip can be told in it."""
        # A row of net values has the two balances of a roll-forward, and no movements.
        is_lone = self.footing.parts == 1 < len(self.terms) and self.total.rank < Rank.TOTAL
        blank = any(line.facts[self.at] is None for line in self.found.parts)
        withheld = any(self.at in line.withheld for line in self.found.parts)
        return withheld or (blank and (self.lane.rank is Rank.TOTAL or is_lone) if self.frame.down else is_lone)

    def is_copy(self) -> bool:
        """Tell whether one line only repeats another, as total profit does operating profit with nothing between."""
        if len(self.terms) > 1 or self.total.rank < Rank.TOTAL:
            return len(self.terms) == 1
        is_listed = self._is_bare_total or (self.frame.grid.is_statement and not self.found.parts[0].rank)
        return not is_listed if self.frame.down else self.found.failed > 1

    def may_name_only_some(self) -> bool:
        """Tell whether the parts may be only some, as after 其中, though in other periods they happen to be all."""
        return self.is_copy() or (self.found.heads_its_parts and not self.exceeds)

    def may_lack_lines(self) -> bool:
        """Tell whether this may be a summary, without small lines that in the other periods happen to be nil."""
        # The parent's share is the whole only where there is no minority.
        labels = fold("\n".join(line.label for line in (self.total, *self.found.parts)))
        lacks_minority = says("footing.parents_share", labels) and not says("footing.minority", labels)
        if not self.frame.down:
            return lacks_minority
        if self._is_bare_total:
            return is_a_selection(self.frame.grid) and not _long_lanes(self.found) and not self.exceeds
        is_loose = self._has_loose_lines() and not (self.total.rank is Rank.TOTAL and self.exceeds)
        is_short = self.is_summary() or (lacks_minority and len(self.terms) < MANY_PARTS)
        return (is_short or is_loose) and not self.is_in_full_statement()

    def _has_loose_lines(self) -> bool:
        """Tell whether some total is not reached by the lines above it, or many lines are in no sum."""
        unreached = (one for one in self.sums if one.score <= 0 and len(one.terms) > 1 < len(one.footings))
        reached = {index for one in self.sums if one.score > 0 for index in one.members}
        amounts = [line for line in self.frame.lines if line.adds_up and not line.is_rate and any(line.values)]
        is_scattered = sum(line.index not in reached and not line.is_part for line in amounts) * 3 > len(amounts)
        return is_scattered or any(all(not f.holds and f.gap < 0 for f in one.footings) for one in unreached)

    def is_summary(self) -> bool:
        """Tell whether a short table gives a statement's result or total, with only the main lines that lead to it."""
        return len(self.frame.lines) < SUMMARY_LINES and says("footing.many_parts", bare_label(self.total.label))

    def is_in_full_statement(self) -> bool:
        """Tell whether the table is a statement that two long sums show to be printed in full."""
        return self.frame.grid.is_statement and _long_lanes(self.found) > 0 and max(map(_long_lanes, self.sums)) > 1

    def is_plain_list(self) -> bool:
        """Tell whether the whole table is one list that ends in a bare `Total`, which must foot with no other proof."""
        grid = self.frame.grid
        is_whole = self.frame.down and sum(any(line.values) for line in self.frame.lines) - 1 == len(self.terms) > 1
        # Where the parts fall far short, much of the list stands on the pages before.
        is_the_end = -self.footing.gap > thresholds.FAR_SHORT * self.stated > 0
        in_part = is_a_selection(grid) or not grid.rows[0].has_figures or may_have_begun_earlier(grid)
        is_complete = not is_the_end and (not in_part or self.exceeds)
        return is_whole and self._is_bare_total and is_complete and not self.lane.is_rate


def _long_lanes(found: Sum) -> int:
    return sum(footing.holds and footing.parts >= MANY_PARTS for footing in found.footings)
