"""All the checks of one table. Where two kinds of arithmetic claim a figure, the one that holds is believed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from crossfoot.observations.model import Grid
from crossfoot.records.checks import Check, Verdict
from crossfoot.rules.within import derived, shares
from crossfoot.rules.within.bases import find_shares
from crossfoot.rules.within.footing import check_sums
from crossfoot.rules.within.lines import Frame, frames
from crossfoot.rules.within.means import check_means, check_weighted_means
from crossfoot.rules.within.outside import OutsideTotals
from crossfoot.rules.within.ratios import find_ratios
from crossfoot.rules.within.structure import find_sums
from crossfoot.rules.within.weighing import Sum


def check_table(grids: Sequence[Grid], totals: OutsideTotals) -> Iterator[Check]:
    down, across = frames(grids)
    footed: list[Check] = []
    worked_out: list[Check] = []
    for frame, turned in ((down, across), (across, down)):
        sums = find_sums(frame)
        footed += check_sums(frame, sums)
        worked_out += _rates(frame, turned, sums, totals)
        worked_out += [*check_means(derived.RULE, frame), *check_weighted_means(derived.RULE, frame, sums)]
    worked_out = _without_explained(worked_out)
    yield from _with_shares_first(footed, worked_out)


def _rates(frame: Frame, turned: Frame, sums: Sequence[Sum], totals: OutsideTotals) -> Iterator[Check]:
    """A lane of rates is either shares of a total, or the quotients of two other lanes."""
    ratios = {ratio.result: ratio for ratio in find_ratios(turned)}
    columns = []
    for column in find_shares(frame):
        rival = ratios.get(column.shares)
        if rival is None or column.support >= rival.score:
            columns.append(column)
            ratios.pop(column.shares, None)
    yield from shares.check_shares(frame, columns, sums, totals)
    for ratio in ratios.values():
        yield from derived.check_ratio(turned, ratio)


def _without_explained(checks: list[Check]) -> list[Check]:
    explained = {check.subject for check in checks if check.verdict is Verdict.AGREES and check.expression is not None}
    return [check for check in checks if check.verdict is Verdict.AGREES or check.subject not in explained]


def _with_shares_first(footed: list[Check], worked_out: list[Check]) -> Iterator[Check]:
    """A column with a wrong share does not add up either, which is no second mistake."""
    wrong = {
        place: at
        for at, check in enumerate(worked_out)
        if check.verdict is Verdict.CONFLICTS and check.rule == shares.RULE
        for place in (check.subject, *check.also)
    }
    for check in footed:
        failed = () if check.verdict is Verdict.AGREES else (check.subject, *check.evidence)
        at = next((wrong[place] for place in failed if place in wrong), None)
        if at is None:
            yield check
        elif check.subject not in wrong:
            worked_out[at] = replace(worked_out[at], also=(*worked_out[at].also, check.subject))
    yield from worked_out
