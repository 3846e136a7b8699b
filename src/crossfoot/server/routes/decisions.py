"""Decide, withdraw and undo, and import a filled-in workpaper."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated

from fastapi import APIRouter, Form, Path, UploadFile
from pydantic import BaseModel, Field, StringConstraints

from crossfoot.records.result import Finding
from crossfoot.reports.workbook import filled_in
from crossfoot.review.decisions import Decision, Outcome, standings
from crossfoot.review.drafts import FLAGGED
from crossfoot.server.checked import Checked
from crossfoot.server.routes.context import DRAFT, TheChecked, TheService
from crossfoot.server.store import MissingError

router = APIRouter(tags=["decisions"])

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100)]
Number = Annotated[int, Path(ge=0, lt=2**63)]


class Choice(BaseModel):
    finding: str
    outcome: Outcome
    who: Name
    note: Annotated[str, StringConstraints(strip_whitespace=True, max_length=4000)] = ""
    correction: Annotated[str, StringConstraints(strip_whitespace=True, max_length=200)] = ""
    whole_table: bool = Field(
        default=False,
        description="Also decide the undecided conflicts and doubts of the figure's table; if `checked`, all of it.",
    )


@dataclass
class Recorded:
    number: int
    outcome: Outcome
    who: str
    when: datetime
    note: str
    correction: str


@dataclass
class Position:
    """`lapsed` decisions were made when the figure or its evidence was different."""

    outcome: Outcome | None
    disputed: bool
    current: list[Recorded]
    lapsed: list[Recorded]


@dataclass
class Done:
    action: int  # by which to undo it
    count: int


@dataclass
class Imported(Done):
    disputed: int  # of those imported, how many disagree with another decision
    lapsed: int  # how many were made on a figure or evidence that has since changed
    unknown: int  # rows about figures that this draft does not have, which were left out
    unclear: list[str]  # rows that were written in but hold no decision, which were left out


@router.get(DRAFT + "/decisions")
def get_decisions(service: TheService, checked: TheChecked, review: str) -> dict[str, Position]:
    """By finding, for those that have any."""
    numbered = service.ledger.decisions(review)
    numbers = {id(decision): number for number, decision in numbered.items()}

    def recorded(decisions: Sequence[Decision]) -> list[Recorded]:
        return [Recorded(numbers[id(d)], d.outcome, d.who, d.when, d.note, d.correction) for d in decisions]

    return {
        finding: Position(standing.outcome, standing.disputed, recorded(standing.current), recorded(standing.lapsed))
        for finding, standing in standings(checked.fingerprints, numbered.values()).items()
    }


@router.post(DRAFT + "/decisions", status_code=201)
def decide(service: TheService, checked: TheChecked, review: str, choice: Choice) -> Done:
    """It replaces the same person's earlier decision, and is on the disk before this answers."""
    if choice.finding not in checked.findings:
        raise MissingError("this draft has no such finding")
    corrections = {choice.finding: choice.correction if choice.outcome is Outcome.MISTAKE else ""}
    if choice.whole_table:
        held = standings(checked.fingerprints, service.ledger.decisions(review).values())
        mates = _table_mates(checked, checked.findings[choice.finding], choice.outcome)
        corrections = {name: "" for name in mates if name not in held or not held[name].current} | corrections
    now = datetime.now(UTC)
    made = [
        Decision(name, checked.fingerprints[name], choice.outcome, choice.who, now, choice.note, correction)
        for name, correction in corrections.items()
    ]
    return Done(service.ledger.record(review, made), len(made))


def _table_mates(checked: Checked, chosen: Finding, outcome: Outcome) -> Iterator[str]:
    """Calling a table wrong, or querying it, says nothing against those of its figures that agree."""
    table = chosen.subject
    if table.cell is None or table.document != 0:
        return
    for finding in checked.findings.values():
        inside = (finding.subject.document, finding.subject.block) == (0, table.block)
        if inside and (outcome is Outcome.CHECKED or finding.verdict in FLAGGED):
            yield finding.id
    if outcome is Outcome.CHECKED:
        yield checked.tables[table.block].id


@router.delete("/reviews/{review}/decisions/{decision}")
def withdraw(service: TheService, review: str, decision: Number) -> Done:
    return Done(service.ledger.withdraw(review, decision), 1)


@router.delete("/reviews/{review}/actions/{action}", status_code=204)
def undo(service: TheService, review: str, action: Number) -> None:
    """Undo a decision, a withdrawal or an import."""
    service.ledger.undo(review, action)


@router.post(DRAFT + "/workpapers", status_code=201)
def import_workpaper(
    service: TheService,
    checked: TheChecked,
    review: str,
    workpaper: UploadFile,
    who: Annotated[Name, Form(description="Recorded for rows that name nobody.")],
) -> Imported:
    """Its decisions are added beside those already made, and replace none."""
    filled = filled_in.read(workpaper.file.read(), who)
    known = [decision for decision in filled.decisions if decision.finding in checked.fingerprints]
    action, fresh = service.ledger.merge(review, known)
    held = standings(checked.fingerprints, service.ledger.decisions(review).values())
    current = [decision for decision in fresh if decision.fingerprint == checked.fingerprints[decision.finding]]
    disputed = len({decision.finding for decision in current if held[decision.finding].disputed})
    unknown = len(filled.decisions) - len(known)
    return Imported(action, len(fresh), disputed, len(fresh) - len(current), unknown, filled.unclear)
