"""Conflicts first and then doubts, each by how sure it is and how large the error; the rest in reading order."""

from math import log10

from crossfoot.records.checks import Check, Verdict
from crossfoot.records.expression import value
from crossfoot.records.result import Finding

_FLAGGED = (Verdict.CONFLICTS, Verdict.DOUBTFUL)
_UNMEASURED = 0.6  # the size of a mistake that has no amount, such as a wrong word
_DECADES = 5  # an error of one part in ten to this power is the least that counts


def rank(finding: Finding) -> tuple[int, float, tuple[int, int, tuple[int, int], int], str]:
    if finding.verdict not in _FLAGGED:
        return len(_FLAGGED), 0.0, finding.subject.position, finding.id
    # Each further check that fails makes a false alarm less likely.
    unsure = 1.0
    for check in (finding.check, *finding.others):
        if check.verdict in _FLAGGED:
            unsure *= 1 - 0.9 * check.sureness
    weight = (1 - unsure) * (1 + _size(finding.check))
    return _FLAGGED.index(finding.verdict), -round(weight, 3), finding.subject.position, finding.id


def _size(check: Check) -> float:
    """From 0 for a difference in the last of many digits, to 1 for a figure that is out by all of itself."""
    if check.stated is None or check.expression is None:
        return _UNMEASURED
    try:
        stated, result = value(check.stated), value(check.expression)
        error = abs(stated - result) / max(abs(stated), abs(result))
    except ArithmeticError:
        return _UNMEASURED
    return min(1.0, max(0.0, 1 + log10(error) / _DECADES)) if error else _UNMEASURED
