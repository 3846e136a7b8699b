"""From the rules' checks to findings: one verdict a figure, and one finding a cause."""

from collections.abc import Iterable, Mapping

from crossfoot.decision.causes import find_causes
from crossfoot.decision.identity import fingerprint, ids
from crossfoot.decision.merging import merge
from crossfoot.decision.ranking import rank
from crossfoot.decision.verdicts import entries, trusted, with_ocr_said
from crossfoot.language.wording import word
from crossfoot.records.checks import Check, Verdict
from crossfoot.records.document import Place
from crossfoot.records.result import Finding


def settle(checks: Iterable[Check], language: str, changed: Mapping[Place, bool] | None = None) -> tuple[Finding, ...]:
    """`changed` tells, of the figures that an earlier draft had, whether each is now printed otherwise."""
    failing, sound = [], []
    for check in checks:
        if check.verdict in (Verdict.CONFLICTS, Verdict.DOUBTFUL):
            failing.append(trusted(check))
        else:
            sound.append(check)
    holding = [check for check in sound if check.verdict is Verdict.AGREES]
    causes = merge(find_causes(failing, holding, changed or {}), holding)
    settled = [(with_ocr_said(check), others) for check, others in entries(causes, sound)]
    # Figures that a conflict has taken in are counted too, so that mending it does not renumber their twins.
    named = ids({place for check, _ in settled for place in (check.subject, *check.also)})
    findings = [
        Finding(named[check.subject], fingerprint(check), word(check.message, language), check, others)
        for check, others in settled
    ]
    return tuple(sorted(findings, key=rank))
