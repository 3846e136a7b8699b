"""Decide whether a sum that fails in one lane is the filing's mistake, or was never meant to hold there."""

from collections.abc import Sequence

from crossfoot.checks import Verdict
from crossfoot.context.filing import first_page
from crossfoot.document import Table
from crossfoot.facts.model import Role
from crossfoot.language.indicators import bare_label
from crossfoot.language.text import fold
from crossfoot.language.vocabulary import says
from crossfoot.rules.within.lines import Frame, Line, Rank
from crossfoot.rules.within.weighing import Outcome, Sum

_SURE = 8.0  # bits
_PLAIN_TYPO = 9.0  # bits of a lane that misses by one slip of the finger
_NEAR = 0.05  # of the total
_REACH = 12  # lines on either side of a sum that may belong to it


class Blame:
    def __init__(self, frame: Frame, sums: Sequence[Sum]) -> None:
        self._frame = frame
        held = [(found, outcome) for found in sums if found.score > 0 for outcome in found.outcomes if outcome.holds]
        self._adding = {_kind(frame.lanes[held.lane]) for _, held in held if held.parts > 1 and held.bits > 4}
        self._vouched = {(index, outcome.lane) for found, outcome in held for index in found.members}
        self._made_up = {(found.total, outcome.lane) for found, outcome in held if len(found.terms) > 1}

    def may_tick(self, found: Sum, outcome: Outcome) -> bool:
        lane = self._frame.lanes[outcome.lane]
        return found.score > 0 and (lane.adds_up or _kind(lane) in self._adding or outcome.parts == 1)

    def verdict(self, found: Sum, outcome: Outcome) -> Verdict | None:
        if self._is_excused(found, outcome):
            return None
        if outcome.typo is not None and (verdict := self._mistyped(found, outcome)):
            return verdict
        if not self._frame.lanes[outcome.lane].adds_up or self._may_be_partial(found, outcome):
            return None
        if self._is_average(found, outcome) or (found.total, outcome.lane) in self._made_up:
            return None
        return self._by_neighbours(found, outcome) or self._by_label(found, outcome)

    def _is_excused(self, found: Sum, outcome: Outcome) -> bool:
        lane = self._frame.lanes[outcome.lane]
        printed = [line for line in (found.total, *(line for _, line in found.terms)) if line.values[lane.index]]
        return (
            not found.total.values[lane.index]
            or (not lane.adds_up and _kind(lane) not in self._adding)
            or all((line.index, lane.index) in self._vouched for line in printed)
            or self._is_other_sign(found, outcome)
            or self._has_other_parts(found, outcome)
        )

    def _mistyped(self, found: Sum, outcome: Outcome) -> Verdict | None:
        """One slip of the finger would leave this gap."""
        if self._may_be_partial(found, outcome) and outcome.bits < _PLAIN_TYPO:
            return None
        held, failed = self._tally(found)
        evidence = found.support + outcome.bits
        if failed > held + 1 and outcome.bits < 2 * _PLAIN_TYPO:
            return None
        if found.total.rank is Rank.TOTAL and evidence >= _SURE - (3 if held else 0):
            return Verdict.CONFLICTS
        return Verdict.CONFLICTS if found.score >= _SURE - 4 * bool(found.total.rank) else None

    def _by_neighbours(self, found: Sum, outcome: Outcome) -> Verdict | None:
        held, failed = self._tally(found)
        if found.support < _SURE or held < failed:
            return None
        near = abs(outcome.gap) < _NEAR * abs(found.total.values[outcome.lane])
        if held >= 2 * failed and (found.total.rank or near):
            return Verdict.CONFLICTS
        if found.total.rank is Rank.TOTAL and near:
            return Verdict.CONFLICTS
        return Verdict.DOUBTFUL if found.total.rank else None

    def _tally(self, found: Sum) -> tuple[int, int]:
        lanes = self._frame.lanes
        held = sum(outcome.holds and (outcome.parts > 1 or len(found.terms) == 1) for outcome in found.outcomes)
        return held, sum(not outcome.holds and lanes[outcome.lane].adds_up for outcome in found.outcomes)

    def _by_label(self, found: Sum, outcome: Outcome) -> Verdict | None:
        """A plain list, whose last line is called its total."""
        frame, total = self._frame, found.total
        others = [line for line in frame.lines if line is not total and any(line.values)]
        whole = frame.down and len(others) == len(found.terms) > 1 and all(sign > 0 for sign, _ in found.terms)
        if not whole or not says("footing.bare_total", bare_label(total.label)) or frame.lanes[outcome.lane].is_rate:
            return None
        if outcome.gap * total.values[outcome.lane] < 0 and self._may_lack_rows():
            return None
        return Verdict.CONFLICTS

    def _may_lack_rows(self) -> bool:
        """It lists the main items only, or it may be the end of a table that began on the page before."""
        grid = self._frame.grid
        before = grid.filing.document.blocks[grid.block - 1] if grid.block else None
        return (
            says("footing.selection", fold(" ".join((grid.caption, *grid.headings[-1:]))))
            or not grid.rows[0].has_figures
            or not grid.columns[0].headers
            or grid.rows[0].index > len(grid.columns[0].headers) + 1
            or isinstance(before, Table)
            or (before is not None and first_page(before) != first_page(grid.table))
        )

    def _may_be_partial(self, found: Sum, outcome: Outcome) -> bool:
        """其中 names some of the parts, which in other periods may happen to be all."""
        if len(found.terms) == 1 and found.total.rank < Rank.TOTAL:
            return True
        short = outcome.gap * found.total.values[outcome.lane] < 0
        return short and found.terms[0][1].index > found.total.index

    def _has_other_parts(self, found: Sum, outcome: Outcome) -> bool:
        """The gap is a line, or a run of lines, whose place in the sum the other lanes do not show."""
        lane, members = outcome.lane, found.members
        shown = [other.lane for other in found.outcomes if other.holds]
        first, last = min(members) - _REACH, max(members) + _REACH
        slack = sum(self._frame.lines[index].halves[lane] for index in members)
        runs: list[float] = []
        for line in self._frame.lines[max(0, first) : last]:
            if line is found.total or (line.index in members and any(line.values[other] for other in shown)):
                runs = []
            elif value := line.values[lane]:
                runs = [value, *(run + value for run in runs[:5])]
                options = [*runs, 2 * value] if line.index in members else runs
                if any(abs(abs(run) - abs(outcome.gap)) < min(slack, abs(run) / 50) for run in options):
                    return True
        return False

    def _is_other_sign(self, found: Sum, outcome: Outcome) -> bool:
        """A change may be signed by whether it is favourable."""
        total, lane = found.total, outcome.lane
        return total.role is Role.CHANGE and abs(outcome.gap + 2 * total.values[lane]) < 4 * total.halves[lane]

    def _is_average(self, found: Sum, outcome: Outcome) -> bool:
        parts = [line.values[outcome.lane] for _, line in found.terms if line.values[outcome.lane]]
        added = all(sign > 0 for sign, _ in found.terms)
        stated = found.total.values[outcome.lane]
        return added and len(parts) > 1 and min(parts) * max(parts) > 0 and min(parts) <= stated <= max(parts)


def _kind(lane: Line) -> tuple[str, bool]:
    return lane.name, lane.is_rate
