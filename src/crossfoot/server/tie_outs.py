"""The tie-out against one companion, as the application lists it."""

from dataclasses import dataclass

from crossfoot.records.document import Place
from crossfoot.reports import companions
from crossfoot.reports.narrator import Narrator, excerpt, labels
from crossfoot.review.tie_out import Tally, Tie, TieOut
from crossfoot.server.checked import Checked
from crossfoot.server.detail import Describer, Figure


@dataclass
class Compared:
    finding: str | None
    text: str
    about: str  # the figure's row and column, or its words
    theirs: list[Figure]  # in the companion


@dataclass
class TableTally:
    name: str
    differ: list[Compared]
    restated: list[Compared]
    agree: list[Compared]
    not_found: list[Compared]


def tallies(tie_out: TieOut, checked: Checked, narrator: Narrator) -> list[TableTally]:
    """Return each table's figures, and then those of the prose, by what the companion says of them."""
    describer = Describer(checked, narrator.language)
    names = {finding.subject: finding.id for finding in checked.findings.values()}

    def compared(ties: list[Tie]) -> list[Compared]:
        return [_compared(tie.finding.id, tie.place, list(map(describer.figure, tie.theirs))) for tie in ties]

    def table(tally: Tally) -> TableTally:
        differ, restated, agree = map(compared, (tally.differ, tally.restated, tally.agree))
        missing = [_compared(names.get(place), place, []) for place in tally.not_found]
        return TableTally(companions.name(tally, narrator), differ, restated, agree, missing)

    return [table(tally) for tally in tie_out.tallies if any(tally.counts.values())]


def _compared(finding: str | None, place: Place, theirs: list[Figure]) -> Compared:
    return Compared(finding, place.text, labels(place) or "".join(excerpt(place, 30)), theirs)
