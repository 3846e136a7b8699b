"""One verdict for each figure that is not the subject of a conflict or a doubt."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from crossfoot.decision.causes import Cause
from crossfoot.records.checks import Basis, Check, Message, Verdict
from crossfoot.records.document import Place

Entry = tuple[Check, tuple[Check, ...]]  # the check that gives the verdict, and the others

_AUTHORITY: dict[Basis | None, int] = {basis: at for at, basis in enumerate((*Basis, None))}


def trusted(check: Check) -> Check:
    """A figure that we may have misread is our fault, not the filing's."""
    if check.verdict is not Verdict.CONFLICTS:
        return check
    unsure = any(place.ocr or place.uncertain for place in (check.subject, *check.evidence))
    return replace(check, verdict=Verdict.DOUBTFUL) if unsure else check


def with_ocr_said(check: Check) -> Check:
    """A doubt or a tick says so where it rests on text that was recognised in a scan."""
    if check.verdict is Verdict.UNCHECKED or not any(place.ocr for place in (check.subject, *check.evidence)):
        return check
    key = "findings.ocr-tick" if check.verdict is Verdict.AGREES else "findings.ocr-doubt"
    return replace(check, message=Message(key, {"finding": check.message}))


def entries(causes: Sequence[Cause], sound: Sequence[Check]) -> Iterator[Entry]:
    """`sound` holds the checks that do not fail."""
    by_subject: dict[Place, list[Check]] = defaultdict(list)
    for check in sound:
        by_subject[check.subject].append(check)
    flagged = {place for cause in causes for place in (cause.check.subject, *cause.wrong_too)}
    for cause in causes:
        yield cause.settled(), (*cause.others, *sorted(by_subject[cause.check.subject], key=_precedence))
    conflicts = [cause for cause in causes if cause.check.verdict is Verdict.CONFLICTS]
    suspected = {place: cause.check.subject for cause in conflicts for place in (*cause.rivals, *cause.check.also)}
    suspected = {place: culprit for place, culprit in suspected.items() if place.cell}
    for cause in causes:
        for place in cause.affected():
            if cause.corrections and place not in cause.rivals:
                suspected.pop(place, None)
            if not place.cell and not place.document:
                by_subject[place].insert(0, _waiting("consequence", place, cause.check.subject))
    wrong = {place for cause in conflicts for place in (cause.check.subject, *cause.wrong_too)}
    # These failed their own checks. The blame went to a part of theirs, and only narrowly.
    rivals = {one: cause.check.subject for cause in conflicts for one in cause.check.also if one in cause.rivals}
    for place, checks in by_subject.items():
        if checks and place not in flagged:
            kept = [
                _withheld(check, suspected.get(place) or _behind_its_source(check, rivals), wrong) for check in checks
            ]
            first, *others = sorted(kept, key=_precedence) if len(kept) > 1 else kept
            yield first, tuple(others)


def _precedence(check: Check) -> tuple[bool, int, bool, bool]:
    return check.verdict is not Verdict.AGREES, _AUTHORITY[check.basis], check.expression is None, not check.exact


def _behind_its_source(check: Check, rivals: Mapping[Place, Place]) -> Place | None:
    """Returns the subject of a conflict, where a sentence repeats a cell that could as well be that one's cause."""
    return rivals.get(check.evidence[0]) if len(check.evidence) == 1 and not check.subject.cell else None


def _withheld(check: Check, culprit: Place | None, wrong: set[Place]) -> Check:
    """No tick for a figure that may be the cause of a conflict, or that rests on a figure in conflict."""
    if check.verdict is not Verdict.AGREES:
        return check
    if culprit:
        return _waiting("suspected", check.subject, culprit)
    if wrong and (source := next((p for p in check.evidence if p in wrong), None)):
        return _waiting("rests-on-conflict", check.subject, source)
    return check


def _waiting(key: str, place: Place, culprit: Place) -> Check:
    message = Message(f"findings.{key}", {"culprit": culprit.text})
    return Check("cause", Verdict.UNCHECKED, place, message, cited=(culprit,))
