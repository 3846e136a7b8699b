"""What the matcher and the decision make of each figure of the prose, for the rules that report it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from crossfoot.decision import thresholds
from crossfoot.decision.judging import Judgement, judge
from crossfoot.decision.solving import corrected
from crossfoot.language.vocabulary import says
from crossfoot.matching.candidates import Form
from crossfoot.matching.index import printed_of
from crossfoot.matching.links import Link
from crossfoot.matching.matcher import Matching
from crossfoot.matching.sides import Sides
from crossfoot.observations.accounts import Accounts
from crossfoot.observations.claims import Claim
from crossfoot.observations.lines import Line
from crossfoot.observations.model import Observation
from crossfoot.observations.spelled import years_named
from crossfoot.records.checks import Aspect, Verdict
from crossfoot.records.expression import Operand, apply, operands, rounded_like, value
from crossfoot.records.fit import Fit, fit
from crossfoot.records.slips import Slip, significant_digits
from crossfoot.rules.citing import sentence_of

FAILING = (Verdict.CONFLICTS, Verdict.DOUBTFUL)
_TELLING_DIGITS = 3  # a share with fewer holds on some other balance by chance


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
            if one.verdict in FAILING and (_is_reconciled(one) or _compounds_otherwise(one) or _follows(one, ticked)):
                own[figure] = one._replace(verdict=Verdict.UNCHECKED, differs=Aspect.BASIS)
            elif one.verdict is Verdict.CONFLICTS and _holds_at_another_size(one.link, self.accounts):
                own[figure] = one._replace(verdict=Verdict.DOUBTFUL)
        return own


def _holds_at_another_size(link: Link, accounts: Accounts) -> bool:
    """Whether a share holds with its part or its whole before a provision, or as another table prints it."""
    if not link.whole or link.earlier or significant_digits(link.stated.number) < _TELLING_DIGITS:
        return False
    return any(
        fit(link.stated, corrected(link.expression, {fact.place: abs(value(other.operand)) / fact.operand.scale})).holds
        for line, fact in zip((link.line, link.whole), link.facts, strict=True)
        for other in accounts.other_sizes(line, fact.period)
    )


def _follows(judgement: Judgement, ticked: Sequence[Operand]) -> bool:
    """Whether a move or a share was worked from amounts as its sentence rounds them, in the figures that are ticked."""
    link, cells = judgement.link, sorted(operands(judgement.link.expression), key=value)
    if len(cells) != 2 or judgement.slip is Slip.DIRECTION:
        return False
    exact = [*map(value, cells), value(cells[1]) - value(cells[0])]
    for one in (one for one in ticked if sentence_of(one.place) == sentence_of(link.stated.place)):
        low, high, move = (rounded_like(size, one) * one.scale for size in exact)
        for sizes in ((low, high), (low, low + move), (high - move, high)):
            rounded = {cell.place: size / cell.scale for cell, size in zip(cells, sizes, strict=True)}
            if 0 < sizes[0] < sizes[1] and fit(link.stated, corrected(link.expression, rounded)) is Fit.EXACT:
                return True
    return False


def _compounds_otherwise(judgement: Judgement) -> bool:
    """Whether a yearly rate that fails is a mean of the years' rates, or is over other years than its two levels."""
    link, claim = judgement.link, judgement.link.figure
    if link.form is not Form.COMPOUND or not isinstance(claim, Claim):
        return False
    later, earlier = (fact.period.end if fact.period else 0 for fact in link.facts[:2])
    years = years_named(claim.passage.sentence, claim.figure)
    is_mean = says("changes.mean", claim.passage.sentence.folded[slice(*claim.lead)])
    return is_mean or years not in (None, (later - earlier) // 12)


def _is_reconciled(judgement: Judgement) -> bool:
    """Whether the sentence itself prints the difference, as it does a provision or "the other 500"."""
    link, claim = judgement.link, judgement.link.figure
    if judgement.slip in (Slip.PERIOD, Slip.SWAP) or link.is_move:
        return False
    assert isinstance(claim, Claim)
    sentence, gap = claim.passage.sentence, apply("abs", apply("-", link.expression, link.stated))
    others = [figure for figure in sentence.figures if figure is not claim.figure and figure.unit == claim.unit]
    is_told = abs(value(gap)) > thresholds.LEAST_GAP * (link.stated.interval.high - link.stated.interval.low)
    return is_told and any(fit(sentence.operand(figure), gap).holds for figure in others)
