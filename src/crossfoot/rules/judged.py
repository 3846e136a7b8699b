"""What the matcher and the decision make of each figure of the prose, for the rules that report it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from crossfoot.decision import thresholds
from crossfoot.decision.judging import Judgement, judge
from crossfoot.language.vocabulary import says
from crossfoot.matching.candidates import Form
from crossfoot.matching.index import printed_of
from crossfoot.observations.claims import Claim
from crossfoot.observations.model import Observation
from crossfoot.observations.spelled import spelled_changes, years_named
from crossfoot.records.checks import Aspect, Verdict
from crossfoot.records.document import Place
from crossfoot.records.expression import apply, value
from crossfoot.records.fit import Fit, fit
from crossfoot.records.slips import Slip
from crossfoot.rules.material import Material, once_a_filing

FAILING = (Verdict.CONFLICTS, Verdict.DOUBTFUL)


@once_a_filing
def against_tables(material: Material) -> dict[Observation, Judgement]:
    """For each figure that the filing's own tables have any candidate for."""
    return _by_figure(judge(material.sides.prose_against(material.claims)))


def against_companions(material: Material) -> Iterator[dict[Observation, Judgement]]:
    for companion in material.companions:
        yield _by_figure(judge(material.sides.prose_against(material.claims, companion.lines)))


@once_a_filing
def against_prose(material: Material) -> list[Judgement]:
    """The verdicts that sentences give on figures which the tables leave open. The tables have the last word."""
    found = _by_figure(judge(material.sides.prose_against_itself(material.claims))).values()
    return [one for one in found if is_left_to_prose(material, one.verdict, one.link.figure, one.link.facts)]


def is_left_to_prose(material: Material, verdict: Verdict, figure: Observation, used: Sequence[Observation]) -> bool:
    """Whether a verdict that rests on other figures of the prose stands, given what the tables say of all of them."""
    tabled = {} if "claim-table" in material.config.rules_off else against_tables(material)
    own, *others = (tabled.get(fact) for fact in (figure, *map(printed_of, used)))
    if verdict is Verdict.AGREES:
        # A stale sentence agrees with itself, and with its copies.
        is_suspect = any(one and one.odds >= thresholds.SUSPECT for one in (own, *others))
        return not is_suspect and not (own and own.verdict is not Verdict.UNCHECKED)
    is_open = not own or own.verdict in (Verdict.UNCHECKED, Verdict.DOUBTFUL)
    return verdict in FAILING and is_open and not any(one and one.verdict in FAILING for one in others)


def _by_figure(judgements: list[Judgement]) -> dict[Observation, Judgement]:
    measures = (one for one in judgements if isinstance(one.link.figure, Claim) and one.link.figure.is_measure)
    own = {one.link.figure: one for one in measures}
    ticked = {figure.place for figure, one in own.items() if one.verdict is Verdict.AGREES}
    for figure, one in own.items():
        if one.verdict in FAILING and (_is_reconciled(one) or _compounds_otherwise(one) or _follows(one, ticked)):
            own[figure] = one._replace(verdict=Verdict.UNCHECKED, differs=Aspect.BASIS)
    return own


def _follows(judgement: Judgement, ticked: set[Place]) -> bool:
    """Whether a move was worked from the rounded levels of its own sentence, which the tables bear out."""
    claim = judgement.link.figure
    assert isinstance(claim, Claim)
    sentence = claim.passage.sentence
    changes = (change for change in spelled_changes(sentence) if change.figure is claim.figure)
    sound = (one for one in changes if ticked.issuperset(sentence.operand(level).place for level in one.levels))
    with suppress(ArithmeticError):
        return judgement.slip is not Slip.DIRECTION and any(
            fit(claim.operand, one.expression) is Fit.EXACT for one in sound
        )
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
