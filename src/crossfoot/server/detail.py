"""All that the application shows of the finding that is chosen."""

from dataclasses import dataclass
from datetime import datetime

from crossfoot.records.checks import Check, Verdict
from crossfoot.records.document import Place
from crossfoot.records.result import Finding
from crossfoot.reports.arithmetic import in_labels
from crossfoot.reports.narrator import Narrator, labels
from crossfoot.server.checked import Checked
from crossfoot.server.layout import key
from crossfoot.server.ties import Kind
from crossfoot.server.translating import translated


@dataclass
class Figure:
    document: int
    block: int
    part: int
    key: str
    text: str
    locator: str  # the page, or the nearest heading
    labels: str  # a cell's row and column
    where: str
    quoted: str  # the words about it, if it is in a sentence other than the finding's
    is_number: bool  # so it can be tied


@dataclass
class Working:
    rule: str
    verdict: Verdict
    message: str
    arithmetic: str
    formula: str
    slip: str
    support: str
    subject: Figure
    evidence: list[Figure]
    about: str  # what the subject was taken to be
    against: str  # the same for the evidence, or for the nearest candidate
    nearest: Figure | None  # of an unchecked figure: the one that came closest to being the same fact
    differs: str  # what sets that one apart
    restated: bool


@dataclass
class HandTie:
    number: int
    kind: Kind
    who: str
    when: datetime
    figures: list[Figure]  # the one that was tied, then the others


@dataclass
class Detail:
    id: str
    expected: str | None
    in_table: bool
    check: Working
    also: list[Figure]
    others: list[Working]
    repeats: list[Figure]  # the other places that state the same unchecked fact
    ties: list[HandTie]


class Describer:
    def __init__(self, checked: Checked, language: str | None) -> None:
        sources = checked.result.documents
        self._checked, self._narrator = checked, Narrator(sources, language or sources[0].language)

    def translated(self, message: str) -> str:
        return translated(message, self._narrator.language)

    def detail(self, finding: Finding) -> Detail:
        checked, subject = self._checked, finding.subject
        repeats = [checked.findings[name].subject for name in checked.sightings.repeats_of(finding.id)]
        return Detail(
            finding.id,
            finding.expected,
            subject.cell is not None and subject.document == 0,
            self.working(finding.check),
            [self.figure(place, subject) for place in finding.also],
            [self.working(other, subject) for other in finding.others],
            [self.figure(place, subject) for place in repeats],
            self._ties(subject),
        )

    def figure(self, place: Place, beside: Place | None = None) -> Figure:
        narrator, part = self._narrator, self._checked.layouts[place.document].part_of(place)
        quoted = "" if beside and place.context == beside.context else narrator.quoted(place)
        words = narrator.locator(place, depth=1), labels(place), narrator.where(place), quoted
        is_number = bool(place.text) and place.position in self._checked.by_position
        return Figure(place.document, place.block, part, key(place), place.text, *words, is_number)

    def working(self, check: Check, beside: Place | None = None) -> Working:
        narrator, beside = self._narrator, beside or check.subject
        return Working(
            narrator.rule(check.rule),
            check.verdict,
            narrator.word(check.message),
            narrator.arithmetic(check),
            in_labels(check),
            narrator.word(check.slip),
            narrator.support(check),
            self.figure(check.subject, beside),
            [self.figure(place, beside) for place in check.evidence],
            narrator.word(check.about),
            narrator.word(check.against),
            self.figure(check.nearest, beside) if check.nearest else None,
            narrator.say_from("reasoning", f"differs-{check.differs}") if check.differs else "",
            check.restated,
        )

    def _ties(self, subject: Place) -> list[HandTie]:
        ties = []
        for number, mark in self._checked.marks.items():
            positions = mark.subject, *mark.others
            if subject.position in (positions if mark.operator == "≠" else positions[:1]):
                figures = filter(None, map(self._checked.by_position.get, positions))
                described = [self.figure(figure.place, subject) for figure in figures]
                ties.append(HandTie(number, mark.operator, mark.who, mark.when, described))
        return ties
