"""What is new, what is mended and what still stands since an earlier draft."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from crossfoot.records.checks import Verdict
from crossfoot.records.document import Block, Document, Table
from crossfoot.records.result import Finding, Result, Source

FLAGGED = (Verdict.CONFLICTS, Verdict.DOUBTFUL)

_NEARBY = 3  # pages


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
    recomputed: bool = True  # it had arithmetic, as a malformed figure or an impossible date has not


@dataclass(frozen=True, slots=True)
class Comparison:
    new: tuple[Finding, ...]  # conflicts and doubts
    standing: tuple[Finding, ...]
    mended: tuple[tuple[Earlier, Finding | None], ...]  # None where the sentence or cell is gone
    changed: tuple[tuple[Earlier, Finding], ...]  # checked figures that are printed differently
    # No longer raised, but not seen to be right either. None where it has no finding now, or was not read.
    unconfirmed: tuple[tuple[Earlier, Finding | None], ...] = ()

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
        finding.check.expression is not None,
    )


def compare(earlier: Sequence[Earlier], result: Result) -> Comparison:
    findings, now = result.checks, _successors(earlier, result)
    then = {now[entry.id].id: entry for entry in earlier if entry.id in now}
    flagged = [finding for finding in findings if finding.verdict in FLAGGED]
    still_flagged = {then[finding.id].id for finding in flagged if finding.id in then}
    # An earlier finding that no flagged one inherits may yet live on, reworded or at another of its places.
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
    ended = [(entry, now.get(entry.id)) for entry in loose]
    mended = tuple(pair for pair in ended if _is_mended(*pair, result))
    return Comparison(tuple(new), tuple(standing), mended, tuple(changed), tuple(p for p in ended if p not in mended))


def _successors(earlier: Sequence[Earlier], result: Result) -> dict[str, Finding]:
    """What each earlier finding has become, by its id. A new heading changes an id, so its place counts first."""
    at = {finding.subject.position: finding for finding in result.checks}
    followed = {name: at[position] for name, position in result.followed.items() if position in at}
    taken = {finding.id for finding in followed.values()}.union(result.followed)
    names = {entry.id for entry in earlier} - taken
    return followed | {finding.id: finding for finding in result.checks if finding.id in names}


def _is_mended(entry: Earlier, finding: Finding | None, result: Result) -> bool:
    """Whether the figure now agrees, or is gone from text that was read."""
    if finding and finding.verdict is Verdict.AGREES:
        return True
    position = finding.subject.position if finding else result.followed.get(entry.id)
    if position and entry.recomputed:
        # A cell that was blamed for a total is, once it is right, only an operand of that total.
        cited = (place.position for agreeing in result.agreements for place in agreeing.evidence if place.cell)
        return position in cited
    if _still_prints(result.documents[0].content, entry.context):
        return False
    return position is not None or not _may_be_unread(entry, result.documents[0])


def _still_prints(document: Document, context: str) -> bool:
    def lines(block: Block) -> Iterable[str]:
        if not isinstance(block, Table):
            return [block.text.string]
        return ("".join(c.text.string for at, c in enumerate(row) if c.column == at) for row in block.rows)

    wanted = "".join(context.split())
    return any(wanted in "".join(line.split()) for block in document.blocks for line in lines(block))


def _may_be_unread(entry: Earlier, filing: Source) -> bool:
    """Pages shift from draft to draft, so any unread page may hold it. Pictures are common, and count only nearby."""
    pages = (part.page for part in filing.content.unread)
    nearby = (not page or not entry.page or abs(page - entry.page) <= _NEARBY for page in pages)
    return bool(filing.unread_pages) or any(nearby)


def _moved(entry: Earlier, finding: Finding) -> bool:
    subject = finding.subject
    reworded = (entry.fingerprint, entry.text) == (finding.fingerprint, subject.text)
    return reworded or (subject.text, subject.context) in entry.also


def _as_grave(entry: Earlier, finding: Finding) -> bool:
    return entry.verdict in (Verdict.CONFLICTS, finding.verdict)


def _changed(entry: Earlier, finding: Finding) -> bool:
    checked = not (entry.verdict is finding.verdict is Verdict.UNCHECKED)
    return checked and entry.text.split() != finding.subject.text.split()
