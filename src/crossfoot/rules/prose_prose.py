"""`prose-prose`: a figure that no table bears on, against other sentences that state the same fact.

"Our order backlog was $1,284 million at December 31, 2024" conflicts with $1,167 million for the same backlog and date.
A tick here is the weakest kind, since a wrong figure is often copied, and a copy of the whole sentence gives none.
"""

from collections.abc import Iterator
from dataclasses import replace

from crossfoot.decision.judging import Judgement
from crossfoot.matching.index import printed_of
from crossfoot.observations.claims import Claim
from crossfoot.records.checks import Basis, Check, Verdict
from crossfoot.records.slips import Slip
from crossfoot.rules.asserting import check_of
from crossfoot.rules.citing import sentence_of
from crossfoot.rules.judged import FAILING
from crossfoot.rules.material import Material

RULE = "prose-prose"


def find_checks(material: Material) -> Iterator[Check]:
    for judgement in material.judged.against_prose:
        if (check := check_of(RULE, judgement)).basis is Basis.PROSE:
            # Whatever differs between the same two sentences is one finding.
            cause = str(sorted(map(sentence_of, (check.subject, judgement.link.facts[0].place))))
            if check.verdict is Verdict.CONFLICTS and _may_be_of_two_times(judgement):
                check = replace(check, verdict=Verdict.DOUBTFUL)
            yield replace(check, cause=cause if check.verdict in FAILING else None)


def _may_be_of_two_times(judgement: Judgement) -> bool:
    """Whether neither sentence names a time, so that they may tell of two deals, unless only their units differ."""
    claims = map(printed_of, (judgement.link.figure, judgement.link.facts[0]))
    is_undated = not any(isinstance(one, Claim) and one.timing.named for one in claims)
    return is_undated and judgement.slip is not Slip.UNIT
