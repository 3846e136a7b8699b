"""`claim-table`: each amount and percentage of the prose against the tables.

A level, sum, share, change, growth, multiple or bound is recomputed from the rows that it is about, because tables get
updated and the prose does not. Against a row of net sales of 4,816, "Net sales were $4,590 million" conflicts, and "Net
sales in Europe were $4,316 million" is unchecked. An unchecked figure names its nearest candidate.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from crossfoot.decision import thresholds
from crossfoot.decision.judging import Judgement
from crossfoot.matching.index import printed_of
from crossfoot.matching.links import Link
from crossfoot.observations.claims import Claim
from crossfoot.observations.model import Fact, Observation
from crossfoot.records.checks import Aspect, Check, Message, Verdict
from crossfoot.records.slips import Slip, significant_digits
from crossfoot.rules.asserting import about, against, check_of
from crossfoot.rules.citing import describe, left_behind
from crossfoot.rules.judged import FAILING
from crossfoot.rules.material import Material

RULE = "claim-table"
_LEAST_NEARNESS = 0.01  # below this chance, the nearest candidate would tell the reader nothing


def find_checks(material: Material) -> Iterator[Check]:
    judged = material.judged.against_tables
    claims = (claim for line in material.claims for claim in line.facts)
    for _, group in groupby(claims, lambda claim: claim.passage):
        yield from _of_sentence([(claim, judged.get(claim)) for claim in group])
    for companion in material.companions:
        against_it = material.judged.by_figure(material.sides.prose_against(material.claims, companion.lines))
        bears_on_it = companion.is_issuers or companion.shares_figures or companion.is_another_companys
        if not bears_on_it and not any(one.verdict is Verdict.AGREES for one in against_it.values()):
            continue
        for figure, judgement in against_it.items():
            # Where the filing's own table gives the figure, it is that table which differs from the companion.
            is_open = figure not in judged or judged[figure].verdict is Verdict.UNCHECKED
            if judgement.verdict is Verdict.AGREES or (judgement.verdict in FAILING and is_open):
                yield check_of(RULE, judgement)


def _of_sentence(judged: list[tuple[Claim, Judgement | None]]) -> Iterator[Check]:
    decided = [one for _, one in judged if one and one.verdict is not Verdict.UNCHECKED]
    if date := _date_left_behind(decided) or _date_with_no_column(judged):
        yield date
    else:
        yield from (replace(check_of(RULE, one), cause=_cause(one)) for one in decided)
    for claim, judgement in judged:
        if claim.is_measure and (judgement is None or judgement.verdict is Verdict.UNCHECKED):
            yield _unchecked(claim, judgement)


def _cause(judgement: Judgement) -> str | None:
    """The figures of one sentence that miss one row were left behind together, and so were those of its copies."""
    source = printed_of(judgement.link.facts[0])
    name = source.row.label if isinstance(source, Fact) else ""
    return f"{judgement.link.stated.place.context} {name}" if judgement.verdict in FAILING else None


def _date_left_behind(decided: list[Judgement]) -> Check | None:
    """Where every figure is the latest period's and the words name an earlier one, the date is what is wrong."""
    if not decided or any(one.slip is not Slip.PERIOD or one.verdict not in FAILING for one in decided):
        return None
    claims = [one.link.figure for one in decided if isinstance(one.link.figure, Claim)]
    worst = max(decided, key=lambda one: one.odds)
    check = replace(check_of(RULE, worst), against=against(worst.meant or worst.link))
    return _of_their_date(check, claims, [one.meant.facts[0] for one in decided if one.meant])


def _date_with_no_column(judged: list[tuple[Claim, Judgement | None]]) -> Check | None:
    """The same where no table has the period that is named, and each figure is that of its own row in the latest."""
    found = [
        one for claim, one in judged if one and one.differs is Aspect.PERIOD and not one.link.line.at(claim.period)
    ]
    found = [one for one in found if one.link.fit.holds and one.chance >= thresholds.POSSIBLE and _is_its_row(one.link)]
    digits = sum(significant_digits(one.link.stated.number) for one in found)
    if len(found) < max(2, sum(claim.is_measure for claim, _ in judged)) or digits < thresholds.DIGITS_OF_A_SHIFT:
        return None
    check = check_of(RULE, found[0]._replace(verdict=Verdict.CONFLICTS, slip=Slip.PERIOD))
    claims = [claim for claim, one in judged if one in found]
    return _of_their_date(check, claims, [one.link.facts[0] for one in found])


def _is_its_row(link: Link) -> bool:
    return link.line.topic.concept.share_in(link.own_line.topic.concept.parts.keys()) == 1


def _of_their_date(check: Check, claims: list[Claim], meant: list[Observation]) -> Check | None:
    sentence, span, period = claims[0].passage.sentence, claims[0].timing.span, meant[0].period
    is_earlier = all(claim.period and period and claim.period.end < period.end for claim in claims)
    if not (span and is_earlier and all(claim.timing.span == span for claim in claims)):
        return None
    return left_behind(check, sentence.place(span), claims, meant)


def _unchecked(claim: Claim, judgement: Judgement | None) -> Check:
    check = Check(RULE, Verdict.UNCHECKED, claim.place, Message("claims.too_long"), claim.operand)
    if claim.passage.reading.too_long and not judgement:
        return check
    if not judgement or judgement.chance < _LEAST_NEARNESS:
        name = claim.topic.label
        message = (
            Message("claims.no_row", {"name": name}) if claim.shape.operators and name else Message("claims.no_formula")
        )
        return replace(check, message=message, about=describe(claim.topic, claim.period, claim.scope))
    link = judgement.link
    key = "claims.may_be" if link.fit.holds else "claims.unsure"
    return replace(
        check,
        message=Message(key, {"what": against(link)}),
        about=about(link),
        against=against(link),
        nearest=link.facts[0].place,
        differs=judgement.differs,
    )
