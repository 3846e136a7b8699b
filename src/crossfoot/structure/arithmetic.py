"""All the arithmetic that each table of a filing shows."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from crossfoot.observations.model import Fact, Grid
from crossfoot.structure.lines import Frame, frames
from crossfoot.structure.page_breaks import continued_tables
from crossfoot.structure.ratios import Ratio, find_ratios
from crossfoot.structure.shares import Shares, find_shares
from crossfoot.structure.sums import Sum
from crossfoot.structure.totals import find_sums


class Arithmetic(NamedTuple):
    """What one table shows, down its columns or across its rows."""

    frame: Frame
    sums: list[Sum]
    shares: list[Shares]
    ratios: list[Ratio]
    quotients: set[Fact | None]  # the figures that some formula gives from others beside them
    explained: set[Fact | None]  # the rates that some share or formula gives, either way round


def find_arithmetic(grids: Iterable[Grid]) -> Iterator[Arithmetic]:
    """Yield the arithmetic of each table, down and then across."""
    for pieces in continued_tables(grids):
        down, across = frames(pieces)
        shares_down, ratios_across = _rates(down, across)
        shares_across, ratios_down = _rates(across, down)
        quotients = {r.result.facts[t.lane] for r in (*ratios_down, *ratios_across) for t in r.trials if t.holds}
        shared = {one.share for own in (*shares_down, *shares_across) for one in own.entries if own.fits(one.line)}
        yield Arithmetic(down, find_sums(down), shares_down, ratios_down, quotients, quotients | shared)
        yield Arithmetic(across, find_sums(across), shares_across, ratios_across, quotients, quotients | shared)


def _rates(frame: Frame, turned: Frame) -> tuple[list[Shares], list[Ratio]]:
    """Return each lane of rates either as shares of a total or as the quotients of two lanes, whichever fits better."""
    ratios = {ratio.result: ratio for ratio in find_ratios(turned)}
    shares = [own for own in find_shares(frame) if own.lane not in ratios or own.support >= ratios[own.lane].score]
    return shares, [ratio for lane, ratio in ratios.items() if all(own.lane is not lane for own in shares)]
