"""A reviewer's decisions, and which of them hold in a given draft."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from crossfoot.language.directions import Direction, direction_of
from crossfoot.language.text import fold
from crossfoot.records.document import Place
from crossfoot.records.result import Finding

_DIGITS = re.compile(r"\d(?:[\d,.]*\d)?")
_WORDS_AROUND = re.compile(r"^\s*(?:(?:an?|by|of)\s+|了)*|\s+$")  # as in `a decrease of 4.2%`


class Outcome(StrEnum):
    MISTAKE = "mistake"
    NOT_MISTAKE = "not-mistake"
    QUERIED = "queried"
    CHECKED = "checked"  # by hand


CLEARING = Outcome.NOT_MISTAKE, Outcome.CHECKED  # these leave nothing more to do


@dataclass(frozen=True, slots=True)
class Decision:
    """It holds in every draft in which the finding has this id and this fingerprint."""

    finding: str
    fingerprint: str
    outcome: Outcome
    who: str
    when: datetime
    note: str = ""
    correction: str = ""  # what should be printed; it is applied only to a mistake


class Unplaced(NamedTuple):
    """A decision on an earlier draft whose figure cannot be found in this one, and where it stood, if that is known."""

    decision: Decision
    place: Place | None


@dataclass(frozen=True, slots=True)
class Standing:
    """The decisions on one finding, oldest first."""

    current: tuple[Decision, ...] = ()
    lapsed: tuple[Decision, ...] = ()  # made when the figure or its evidence was different

    @property
    def disputed(self) -> bool:
        corrections = {made.correction for made in self.current if made.correction and made.outcome is Outcome.MISTAKE}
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
    """Return what each place of a finding should say. It is empty where the subject's correction does not tell.

    A correction may be, or include, the word that says which way the figure moved. That word's place is then listed.
    """
    subject, turned = finding.subject, []
    if (typed := _word_in(correction)) and (printed := direction_word(subject)):
        start, end = typed.span
        word, rest = correction[start:end], correction[:start] + correction[end:]
        turned = [(printed, word)] if word != printed.text else []
        correction = _WORDS_AROUND.sub("", rest) if _DIGITS.search(rest) else subject.text
        if turned and correction == subject.text:
            return turned
    return turned + [(place, _carried(subject.text, correction, place.text)) for place in (subject, *finding.also)]


def direction_word(subject: Place) -> Place | None:
    """Return the word beside a figure in prose that says which way it moved."""
    if subject.cell or not _DIGITS.search(subject.text) or _word_in(subject.text):
        return None
    if not (printed := direction_of(fold(subject.context), (subject.offset, subject.offset + len(subject.text)))):
        return None
    start, end = printed.span
    return replace(subject, start=subject.start - subject.offset + start, text=subject.context[start:end], offset=start)


def _word_in(text: str) -> Direction | None:
    return direction_of(fold(text), (len(text), len(text)))


def _carried(was: str, correction: str, other: str) -> str:
    """`1,250万元` corrected to `1,520万元` mends `1,250` in a table too, but says nothing of `0.13亿元`."""
    if other == was:
        return correction
    old, new = _DIGITS.findall(was), _DIGITS.findall(correction)
    only_digits_change = len(old) == len(new) == 1 and was.replace(old[0], new[0]) == correction
    return other.replace(old[0], new[0]) if only_digits_change and _DIGITS.findall(other) == old else ""
