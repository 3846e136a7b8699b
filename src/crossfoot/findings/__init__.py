"""From the rules' checks to findings: one verdict a figure, and one finding a cause."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable

from crossfoot.checks import Check, Verdict
from crossfoot.document import Place
from crossfoot.language.wording import word
from crossfoot.result import Finding


def settle(checks: Iterable[Check], language: str) -> tuple[Finding, ...]:
    by_subject: dict[Place, list[Check]] = defaultdict(list)
    for check in checks:
        by_subject[check.subject].append(check)
    order = list(Verdict)
    findings = []
    for place, group in by_subject.items():
        first, *others = sorted(group, key=lambda check: order.index(check.verdict))
        name = hashlib.sha256(repr(place.position).encode()).hexdigest()[:16]
        findings.append(Finding(name, name, word(first.message, language), first, tuple(others)))
    return tuple(sorted(findings, key=lambda finding: (min(2, order.index(finding.verdict)), finding.subject.position)))
