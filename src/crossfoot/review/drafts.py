"""What is new, what is mended and what still stands since an earlier draft."""

from collections.abc import Sequence
from dataclasses import dataclass

from crossfoot.records.checks import Verdict
from crossfoot.records.result import Finding

FLAGGED = (Verdict.CONFLICTS, Verdict.DOUBTFUL)


@dataclass(frozen=True, slots=True)
class Earlier:
    """As much of an earlier draft's finding as its JSON report keeps."""

    id: str
    fingerprint: str
    verdict: Verdict
    message: str
    text: str
    context: str
    page: int | None
    also: tuple[tuple[str, str], ...] = ()  # the text and context of each place


@dataclass(frozen=True, slots=True)
class Comparison:
    new: tuple[Finding, ...]  # conflicts and doubts
    standing: tuple[Finding, ...]
    mended: tuple[tuple[Earlier, Finding | None], ...]  # None where the sentence or cell is gone
    changed: tuple[tuple[Earlier, Finding], ...]  # checked figures that are printed differently

    @property
    def new_conflicts(self) -> list[Finding]:
        return [finding for finding in self.new if finding.verdict is Verdict.CONFLICTS]


def remembered(finding: Finding) -> Earlier:
    subject = finding.subject
    also = tuple((place.text, place.context) for place in finding.also)
    return Earlier(
        finding.id,
        finding.fingerprint,
        finding.verdict,
        finding.message,
        subject.text,
        subject.context,
        subject.page,
        also,
    )


def compare(earlier: Sequence[Earlier], findings: Sequence[Finding]) -> Comparison:
    then, now = {entry.id: entry for entry in earlier}, {finding.id: finding for finding in findings}
    flagged = [finding for finding in findings if finding.verdict in FLAGGED]
    still_flagged = {finding.id for finding in flagged}
    # An earlier finding that no flagged one inherits by its id may yet live on, reworded or at another of its places.
    loose = [entry for entry in earlier if entry.verdict in FLAGGED and entry.id not in still_flagged]
    new: list[Finding] = []
    standing: list[Finding] = []
    for finding in flagged:
        before = then.get(finding.id)
        if before is None and (before := next((entry for entry in loose if _moved(entry, finding)), None)):
            loose.remove(before)
            stands = _as_grave(before, finding)
        else:
            stands = before is not None and before.fingerprint == finding.fingerprint and _as_grave(before, finding)
        (standing if stands else new).append(finding)
    changed = [
        (then[finding.id], finding)
        for finding in sorted(findings, key=lambda finding: finding.subject.position)
        if finding.id in then and _changed(then[finding.id], finding)
    ]
    mended = tuple((entry, now.get(entry.id)) for entry in loose)
    return Comparison(tuple(new), tuple(standing), mended, tuple(changed))


def _moved(entry: Earlier, finding: Finding) -> bool:
    subject = finding.subject
    reworded = (entry.fingerprint, entry.text) == (finding.fingerprint, subject.text)
    return reworded or (subject.text, subject.context) in entry.also


def _as_grave(entry: Earlier, finding: Finding) -> bool:
    return entry.verdict in (Verdict.CONFLICTS, finding.verdict)


def _changed(entry: Earlier, finding: Finding) -> bool:
    checked = not (entry.verdict is finding.verdict is Verdict.UNCHECKED)
    return checked and entry.text.split() != finding.subject.text.split()
