"""`claim-table`: each amount and percentage of the prose against the tables.

A level, sum, share, change, growth, multiple or bound is recomputed from the rows that it is about, because tables get
updated and the prose does not. Against a row of net sales of 4,816, "Net sales were $4,590 million" conflicts, and "Net
sales in Europe were $4,316 million" is unchecked. An unchecked figure names its nearest candidate.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from crossfoot.decision.judging import Judgement
from crossfoot.matching.index import printed_of
from crossfoot.observations.claims import Claim
from crossfoot.observations.model import Fact
from crossfoot.records.checks import Check, Message, Verdict
from crossfoot.records.slips import Slip
from crossfoot.rules.asserting import about, against, check_of
from crossfoot.rules.citing import describe, left_behind, sentence_of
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
        for figure, judgement in against_it.items():
            # Where the filing's own table gives the figure, it is that table which differs from the companion.
            is_open = figure not in judged or judged[figure].verdict is Verdict.UNCHECKED
            if judgement.verdict is Verdict.AGREES or (judgement.verdict in FAILING and is_open):
                yield check_of(RULE, judgement)


def _of_sentence(judged: list[tuple[Claim, Judgement | None]]) -> Iterator[Check]:
    decided = [one for _, one in judged if one and one.verdict is not Verdict.UNCHECKED]
    if date := _date_left_behind(decided):
        yield date
    else:
        yield from (replace(check_of(RULE, one), cause=_cause(one)) for one in decided)
    for claim, judgement in judged:
        if claim.is_measure and (judgement is None or judgement.verdict is Verdict.UNCHECKED):
            yield _unchecked(claim, judgement)


def _cause(judgement: Judgement) -> str | None:
    """The figures of one sentence that miss one row were left behind together."""
    source = printed_of(judgement.link.facts[0])
    name = source.row.label if isinstance(source, Fact) else ""
    return f"{sentence_of(judgement.link.stated.place)} {name}" if judgement.verdict in FAILING else None


def _date_left_behind(decided: list[Judgement]) -> Check | None:
    """Where every figure is the latest period's and the words name an earlier one, the date is what is wrong."""
    if not decided or any(one.slip is not Slip.PERIOD or one.verdict not in FAILING for one in decided):
        return None
    claims = [one.link.figure for one in decided if isinstance(one.link.figure, Claim)]
    meant = [one.meant.facts[0] for one in decided if one.meant]
    sentence, span, period = claims[0].passage.sentence, claims[0].timing.span, meant[0].period
    is_earlier = all(claim.period and period and claim.period.end < period.end for claim in claims)
    if not (span and is_earlier and all(claim.timing.span == span for claim in claims)):
        return None
    worst = max(decided, key=lambda one: one.odds)
    check = replace(check_of(RULE, worst), against=against(worst.meant or worst.link))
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
