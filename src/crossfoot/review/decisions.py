"""A reviewer's decisions, and which of them hold in a given draft."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from crossfoot.records.document import Place
from crossfoot.records.result import Finding

_DIGITS = re.compile(r"\d(?:[\d,.]*\d)?")


class Outcome(StrEnum):
    MISTAKE = "mistake"
    NOT_MISTAKE = "not-mistake"
    QUERIED = "queried"
    CHECKED = "checked"  # by hand


@dataclass(frozen=True, slots=True)
class Decision:
    """It holds in every draft in which the finding has this id and this fingerprint."""

    finding: str
    fingerprint: str
    outcome: Outcome
    who: str
    when: datetime
    note: str = ""
    correction: str = ""  # of a mistake: what should be printed


@dataclass(frozen=True, slots=True)
class Standing:
    """The decisions on one finding, oldest first."""

    current: tuple[Decision, ...] = ()
    lapsed: tuple[Decision, ...] = ()  # made when the figure or its evidence was different

    @property
    def disputed(self) -> bool:
        corrections = {decision.correction for decision in self.current if decision.correction}
        return len({decision.outcome for decision in self.current}) > 1 or len(corrections) > 1

    @property
    def outcome(self) -> Outcome | None:
        """What everyone who decided agrees on."""
        return self.current[0].outcome if self.current and not self.disputed else None

    @property
    def correction(self) -> str:
        if self.outcome is not Outcome.MISTAKE:
            return ""
        return next((decision.correction for decision in self.current if decision.correction), "")


UNDECIDED = Standing()


def standings(fingerprints: Mapping[str, str], decisions: Iterable[Decision]) -> dict[str, Standing]:
    """By id, for those of a draft's findings that have ever had a decision."""
    made: dict[str, list[Decision]] = defaultdict(list)
    for decision in sorted(decisions, key=lambda decision: decision.when):
        made[decision.finding].append(decision)
    return {
        finding: Standing(
            tuple(decision for decision in own if decision.fingerprint == fingerprints[finding]),
            tuple(decision for decision in own if decision.fingerprint != fingerprints[finding]),
        )
        for finding, own in made.items()
        if finding in fingerprints
    }


def corrections(finding: Finding, correction: str) -> list[tuple[Place, str]]:
    """What each place of a finding should say. Empty where the subject's correction does not tell."""
    subject = finding.subject
    return [(place, _carried(subject.text, correction, place.text)) for place in (subject, *finding.also)]


def _carried(was: str, correction: str, other: str) -> str:
    """`1,250万元` corrected to `1,520万元` mends `1,250` in a table too, but says nothing of `0.13亿元`."""
    if other == was:
        return correction
    old, new = _DIGITS.findall(was), _DIGITS.findall(correction)
    only_digits_change = len(old) == len(new) == 1 and was.replace(old[0], new[0]) == correction
    return other.replace(old[0], new[0]) if only_digits_change and _DIGITS.findall(other) == old else ""
