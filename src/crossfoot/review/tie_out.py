"""Which of the filing's figures each companion supports, table by table."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from crossfoot.records.checks import Check, Verdict
from crossfoot.records.document import Place
from crossfoot.records.result import Finding, Result

# Of the figures of the smaller document. Last year's report or a summary matches a fifth or more.
_FEW = 0.02


class State(StrEnum):
    """In order of rank: where a companion gives a figure more than once, the first of these stands."""

    DIFFER = "differ"
    RESTATED = "restated"
    AGREE = "agree"


class Tie(NamedTuple):
    finding: Finding  # that holds the check
    check: Check
    place: Place  # in the filing
    theirs: tuple[Place, ...]  # in the companion
    state: State


@dataclass
class Tally:
    """The figures of one table, or of all the prose, against one companion."""

    place: Place | None  # the table's first figure
    agree: list[Tie] = field(default_factory=list)
    differ: list[Tie] = field(default_factory=list)
    restated: list[Tie] = field(default_factory=list)
    not_found: list[Place] = field(default_factory=list)

    @property
    def matched(self) -> int:
        return len(self.agree) + len(self.differ) + len(self.restated)

    @property
    def counts(self) -> dict[str, int]:
        return {name: len(getattr(self, name)) for name in ("agree", "differ", "restated", "not_found")}


@dataclass(frozen=True)
class TieOut:
    document: int
    tables: list[Tally]  # every table of the filing that has figures, in reading order
    prose: Tally
    matched_little: bool  # so it is probably of another company or period, or the wrong file

    @property
    def tallies(self) -> list[Tally]:
        return [*self.tables, self.prose]

    @property
    def matched(self) -> int:
        return sum(tally.matched for tally in self.tallies)

    @property
    def counts(self) -> dict[str, int]:
        return {name: sum(tally.counts[name] for tally in self.tallies) for name in self.prose.counts}


def tie_outs(result: Result) -> list[TieOut]:
    """Return a tie-out for each companion."""
    places = {finding.subject for finding in result.checks} | {
        figure.place for figure in result.figures if not figure.exact
    }
    ours = {place for place in places if place.document == 0}
    return [_tie_out(result, index, ours) for index in range(1, len(result.documents))]


def _tie_out(result: Result, index: int, figures: set[Place]) -> TieOut:
    ties: dict[Place, Tie] = {}
    for tie in sorted(_ties(result, index), key=lambda tie: list(State).index(tie.state)):
        ties.setdefault(tie.place, tie)
    tallies: dict[int | None, Tally] = defaultdict(lambda: Tally(None))
    for place in sorted({*figures, *ties}, key=lambda place: place.position):
        tally = tallies.setdefault(place.block, Tally(place)) if place.cell else tallies[None]
        if place in ties:
            getattr(tally, ties[place].state).append(ties[place])
        else:
            tally.not_found.append(place)
    prose = tallies.pop(None, Tally(None))
    possible = min(len(figures), sum(figure.place.document == index for figure in result.figures))
    return TieOut(index, list(tallies.values()), prose, matched_little=len(ties) <= _FEW * possible)


def _ties(result: Result, index: int) -> Iterator[Tie]:
    for finding in result.checks:
        for check in (finding.check, *finding.others):
            places = check.subject, *check.evidence
            theirs = tuple(place for place in places if place.document == index)
            if theirs and (state := _state(check)):
                # Where the companion's figure was found to be the culprit, the filing's is the evidence.
                ours = [place for place in places if place.document == 0] if check.subject.document else places[:1]
                yield from (Tie(finding, check, place, theirs, state) for place in ours)


def _state(check: Check) -> State | None:
    if check.verdict in (Verdict.CONFLICTS, Verdict.DOUBTFUL):
        return State.DIFFER
    if check.restated:
        return State.RESTATED
    return State.AGREE if check.verdict is Verdict.AGREES else None
