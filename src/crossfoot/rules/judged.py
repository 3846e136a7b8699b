"""What the matcher and the decision make of each figure of the prose, for the rules that report it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from crossfoot.decision import thresholds
from crossfoot.decision.judging import Judgement, judge
from crossfoot.matching.index import printed_of
from crossfoot.matching.matcher import Matching
from crossfoot.matching.sides import Sides
from crossfoot.observations.accounts import Accounts
from crossfoot.observations.claims import Claim
from crossfoot.observations.lines import Line
from crossfoot.observations.model import Observation
from crossfoot.records.checks import Aspect, Verdict
from crossfoot.rules.excuses import is_explained, may_be_explained

FAILING = (Verdict.CONFLICTS, Verdict.DOUBTFUL)


@dataclass(frozen=True, eq=False)
class Judged:
    sides: Sides
    claims: list[Line[Claim]]
    accounts: Accounts
    heeds_tables: bool  # the settings may turn `claim-table` off

    @cached_property
    def against_tables(self) -> dict[Observation, Judgement]:
        """For each figure that the filing's own tables have any candidate for."""
        return self.by_figure(self.sides.prose_against(self.claims))

    @cached_property
    def against_prose(self) -> list[Judgement]:
        """The verdicts that sentences give on figures which the tables leave open. The tables have the last word."""
        found = self.by_figure(self.sides.prose_against_itself(self.claims)).values()
        return [one for one in found if self.is_left_to_prose(one.verdict, one.link.figure, one.link.facts)]

    def is_left_to_prose(self, verdict: Verdict, figure: Observation, used: Sequence[Observation]) -> bool:
        """Whether a verdict that rests on other figures of the prose stands, given what the tables say of them all."""
        tabled = self.against_tables if self.heeds_tables else {}
        own, *others = (tabled.get(fact) for fact in (figure, *map(printed_of, used)))
        if verdict is Verdict.AGREES:
            # A stale sentence agrees with itself, and with its copies.
            is_suspect = any(one and one.odds >= thresholds.SUSPECT for one in (own, *others))
            return not is_suspect and not (own and own.verdict is not Verdict.UNCHECKED)
        is_open = not own or own.verdict in (Verdict.UNCHECKED, Verdict.DOUBTFUL)
        return verdict in FAILING and is_open and not any(one and one.verdict in FAILING for one in others)

    def by_figure(self, matching: Matching | None) -> dict[Observation, Judgement]:
        """The judgements of a matching, without the failures that have an innocent reason."""
        own = {one.link.figure: one for one in judge(matching)}
        own = {figure: one for figure, one in own.items() if isinstance(figure, Claim) and figure.is_measure}
        ticked = [one.link.stated for one in own.values() if one.verdict is Verdict.AGREES]
        for figure, one in own.items():
            if one.verdict in FAILING and is_explained(one, ticked):
                own[figure] = one._replace(verdict=Verdict.UNCHECKED, differs=Aspect.BASIS)
            elif one.verdict is Verdict.CONFLICTS and may_be_explained(one, self.accounts):
                own[figure] = one._replace(verdict=Verdict.DOUBTFUL)
        return own
