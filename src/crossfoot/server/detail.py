"""All that the application shows of the finding that is chosen."""

from dataclasses import dataclass

from crossfoot.records.checks import Check, Verdict
from crossfoot.records.document import Place
from crossfoot.records.result import Finding
from crossfoot.reports.arithmetic import in_labels
from crossfoot.reports.narrator import Narrator, labels
from crossfoot.review.tables import RULE
from crossfoot.server.layout import key
from crossfoot.server.overview import part_of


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


@dataclass
class Detail:
    id: str
    expected: str | None
    in_table: bool
    check: Working
    also: list[Figure]
    others: list[Working]


def detail(finding: Finding, narrator: Narrator) -> Detail:
    def figure(place: Place) -> Figure:
        part = part_of(place.block, place.page)
        where = narrator.table(place) if finding.rule == RULE else narrator.where(place)
        locator, cell = narrator.locator(place, depth=1), "" if finding.rule == RULE else labels(place)
        quoted = "" if place.context == finding.subject.context else narrator.quoted(place)
        return Figure(place.document, place.block, part, key(place), place.text, locator, cell, where, quoted)

    def working(check: Check) -> Working:
        return Working(
            narrator.rule(check.rule),
            check.verdict,
            narrator.word(check.message),
            narrator.arithmetic(check),
            in_labels(check),
            narrator.word(check.slip),
            narrator.support(check),
            figure(check.subject),
            list(map(figure, check.evidence)),
        )

    in_table = finding.subject.cell is not None and finding.subject.document == 0
    also, others = list(map(figure, finding.also)), list(map(working, finding.others))
    return Detail(finding.id, finding.expected, in_table, working(finding.check), also, others)
