"""The signs that a miss is the filing's mistake, though its words alone left the link in doubt."""

from collections import defaultdict
from functools import cached_property

from crossfoot.language.times import has_year
from crossfoot.language.vocabulary import says
from crossfoot.linking.weighing import Judgement
from crossfoot.observations.filing import Scope
from crossfoot.observations.lists import time_lists
from crossfoot.observations.model import Fact
from crossfoot.records.checks import Verdict
from crossfoot.records.fit import fit
from crossfoot.records.slips import Slip
from crossfoot.rules.material import Material
from crossfoot.rules.review.case import Case
from crossfoot.rules.wording.series import Series, stated_series

_LONG = 5  # digits, which no two figures share by chance
_NEAR = 3  # blocks


class Confirmations:
    def __init__(self, material: Material) -> None:
        self._material = material

    def of(self, case: Case) -> Judgement | None:
        """The judgement, with the slip that shows, where the link is beyond doubt."""
        cell, found = case.copied, case.judgement
        if cell is None or cell.grid.is_prose or case.figure.hedge or case.digits < _LONG - 1:
            return None
        if found.slip is Slip.UNIT:
            return found if _leads_in_to(case, cell) else None
        series = self._series(case, cell)
        if series is None or case.digits < _LONG:
            return None
        if any(fit(case.attempt.sum.stated, other.operand).holds for other in case.attempt.lines[0].facts):
            return found._replace(slip=Slip.PERIOD) if len(series.figures) > 2 else None
        return found if self._is_of_a_row_under_discussion(case, cell, series) else None

    def _series(self, case: Case, cell: Fact) -> Series | None:
        """Where the sentence and the column both spell out the year, and the row has the very name."""
        sentence, glossary = case.sentence, self._material.glossary
        stated = stated_series(self._material).get(sentence, ())
        series = next((series for series in stated if case.figure in series.figures), None)
        if not series or not series.periods or series.is_change or not cell.period or not has_year(cell.column.label):
            return None
        spelled = any(has_year(sentence.folded[times.start : times.end]) for times in time_lists(sentence))
        dated = spelled and series.dated and cell.period.matches(series.periods[series.figures.index(case.figure)])
        line, name = case.attempt.lines[0], glossary.terms(series.name)
        named = name.key == line.row.key or (len(series.figures) > 2 and name.share_in(line.row.parts.keys()) > 0.6)
        return series if dated and named and name.size and not line.restated else None

    def _is_of_a_row_under_discussion(self, case: Case, cell: Fact, series: Series) -> bool:
        """The sentence opens with it, and the sentences round it are tied to that row."""
        sentence, line = case.sentence, case.attempt.lines[0]
        if line.column.size or self._material.glossary.terms(series.name).key != line.row.key:
            return False
        opens = says("series.plain_opening", sentence.folded[: series.lead[0]])
        if (
            not opens
            or says("series.qualified", case.lead)
            or {cell.scope, case.statement.passage.scope} != {Scope.GROUP}
        ):
            return False
        blocks = range(sentence.block - _NEAR, sentence.block + _NEAR + 1)
        return any(line.row.key in self._ticked.get((sentence.setting.section, b), ()) for b in blocks)

    @cached_property
    def _ticked(self) -> dict[tuple[int, int], set[tuple[str, ...]]]:
        """The names of the rows that each block's figures agree with, by section and block."""
        rows: dict[tuple[int, int], set[tuple[str, ...]]] = defaultdict(set)
        settings = self._material.filing.settings
        for place, found in self._material.judgements.items():
            if found.verdict is Verdict.AGREES:
                lines = (line for line in found.attempt.lines if not line.grid.is_prose)
                rows[settings[place.block].section, place.block].update(line.row.key for line in lines)
        return rows


def _leads_in_to(case: Case, cell: Fact) -> bool:
    """The table under the sentence has its digits for a total, in another unit."""
    follows = not cell.grid.filing.index and 0 < cell.grid.block - case.sentence.block <= _NEAR
    return follows and cell.row.is_total and cell.grid.unit is not None and cell.number == case.figure.number
