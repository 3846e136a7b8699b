"""Decide, withdraw and undo, and import a filled-in workpaper."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated

from fastapi import APIRouter, Form, UploadFile
from pydantic import BaseModel, Field, StringConstraints

from crossfoot.records.document import Place
from crossfoot.reports.narrator import excerpt, labels
from crossfoot.reports.workbook import filled_in
from crossfoot.review.decisions import Decision, Outcome
from crossfoot.server import deciding
from crossfoot.server.importing import Importer, LeftOut
from crossfoot.server.ledger import Entry
from crossfoot.server.routes.context import DRAFT, Name, Number, TheChecked, TheDraft, TheService
from crossfoot.server.store import MissingError

router = APIRouter(tags=["decisions"])


class Choice(BaseModel):
    finding: str
    outcome: Outcome
    who: Name
    note: Annotated[str, StringConstraints(strip_whitespace=True, max_length=4000)] = ""
    correction: Annotated[str, StringConstraints(strip_whitespace=True, max_length=200)] = ""
    whole_table: bool = Field(
        default=False,
        description="Also decide the open conflicts and doubts of the figure's table; if `checked`, all but those.",
    )
    seen: list[int] | None = Field(
        default=None,
        description="The numbers of the decisions that you were shown. If you have another, the answer is 409.",
    )


@dataclass
class Recorded:
    number: int
    outcome: Outcome
    who: str
    when: datetime
    note: str
    correction: str
    action: int
    together: int  # on how many figures it was made at once: those of a table, or the repeats of a fact


@dataclass
class Position:
    """`lapsed` decisions were made when the figure or its evidence was different."""

    outcome: Outcome | None
    disputed: bool
    current: list[Recorded]
    lapsed: list[Recorded]


@dataclass
class Stray:
    """A decision or a tie by hand whose figure cannot be found in this draft."""

    decision: Recorded | None
    tie: int | None
    who: str
    draft: int | None  # that it was made on
    page: int | None
    figure: str
    about: str  # the figure's sentence, or its row and column


@dataclass
class Done:
    action: int  # by which to undo it
    count: int


@dataclass
class Decided(Done):
    spared: int  # the table's conflicts and doubts that stay open


@dataclass
class Imported(Done):
    disputed: int  # of those imported, how many disagree with another decision
    lapsed: int  # how many were made on a figure or evidence that has since changed
    unknown: int  # how many are on figures of another draft that this one lacks
    edited: int  # how many overtype another person's decision, and are recorded in your name
    unclear: list[str]  # the rows and columns that were written in and left out
    left_out: list[LeftOut]  # the same, each with its cause and what was written


@router.get(DRAFT + "/decisions")
def get_decisions(service: TheService, draft: TheDraft) -> dict[str, Position]:
    """By finding, for those that have any."""
    carried = service.carried(draft)
    entries, together = {id(made): entry for entry, made in carried.placed}, deciding.made_together(carried)

    def recorded(decisions: Sequence[Decision]) -> list[Recorded]:
        return [_recorded(entries[id(made)], together) for made in decisions]

    return {
        finding: Position(standing.outcome, standing.disputed, recorded(standing.current), recorded(standing.lapsed))
        for finding, standing in carried.standings.items()
    }


@router.get(DRAFT + "/unplaced")
def get_unplaced(service: TheService, draft: TheDraft, checked: TheChecked) -> list[Stray]:
    """The decisions and ties of this draft or an earlier one whose figures cannot be found in it."""
    review = service.store.review(draft.review)
    numbers = {other.folder.name: other.number for other in review.drafts}

    def where(folder: str, place: Place | None) -> tuple[int | None, int | None, str, str]:
        if place is None:
            return numbers.get(folder), None, "", ""
        return numbers.get(folder), place.page, place.text, labels(place) or "".join(excerpt(place, 80))

    entries = service.carried(draft).unplaced
    ties = [tie for tie in service.ties.up_to(review, draft) if tie.number not in checked.marks]
    return [
        *(Stray(_recorded(e, {}), None, e.decision.who, *where(e.draft, e.place)) for e in entries),
        *(Stray(None, tie.number, tie.who, *where(tie.draft, tie.places[0])) for tie in ties),
    ]


def _recorded(entry: Entry, together: Mapping[int, Sequence[int]]) -> Recorded:
    made = entry.decision
    said = made.outcome, made.who, made.when, made.note, made.correction
    return Recorded(entry.number, *said, entry.action, len(together.get(entry.number, [entry.number])))


@router.post(DRAFT + "/decisions", status_code=201)
def decide(service: TheService, draft: TheDraft, choice: Choice) -> Decided:
    """It replaces the same person's earlier decision, and is on the disk before this answers."""
    with service.changing(draft.review):
        carried = service.carried(draft)
        if not (figure := carried.draft.figures.get(choice.finding)):
            raise MissingError("this draft has no such finding")
        said = choice.outcome, choice.who, datetime.now(UTC), choice.note, choice.correction
        made = Decision(figure.id, figure.fingerprint, *said)
        change = deciding.decide(carried, draft.folder.name, made, choice.whole_table, choice.seen)
        action = service.ledger.change(draft.review, change.added, change.retired)
    return Decided(action, len(change.added), change.spared)


@router.delete("/reviews/{review}/decisions/{decision}")
def withdraw(service: TheService, review: str, decision: Number) -> Done:
    with service.changing(review):
        return Done(service.ledger.change(review, retired=[decision]), 1)


@router.delete(DRAFT + "/decisions/{decision}/all")
def withdraw_from_all(service: TheService, draft: TheDraft, decision: Number) -> Done:
    """Withdraw a decision from all the figures that it was made on at once."""
    with service.changing(draft.review):
        numbers = deciding.made_together(service.carried(draft)).get(decision, [decision])
        return Done(service.ledger.change(draft.review, retired=set(numbers)), len(numbers))


@router.delete("/reviews/{review}/actions/{action}", status_code=204)
def undo(service: TheService, review: str, action: Number) -> None:
    """Undo a decision, a tie, a withdrawal or an import."""
    service.undo(review, action)


@router.post(DRAFT + "/workpapers", status_code=201)
def import_workpaper(
    service: TheService,
    draft: TheDraft,
    workpaper: UploadFile,
    who: Annotated[Name, Form(description="Recorded for rows that name nobody, or that overtype another's decision.")],
) -> Imported:
    """Its decisions are added beside those that others have made."""
    filled, review = filled_in.read(workpaper.file.read()), service.store.review(draft.review)
    with service.changing(draft.review):
        entries = service.ledger.entries(review.id, retired_too=True)
        read = Importer(service.shelf, review, draft, entries, who).read(filled)
        action = service.ledger.change(review.id, read.added, read.retired)
        carried = service.carried(draft)
    placed = {made.finding for entry, made in carried.placed if entry.action == action}
    current = {name for name in placed if any(each.entry.action == action for each in carried.current.get(name, ()))}
    disputed = sum(carried.standings[name].disputed for name in current)
    unknown = len(read.added) - sum(entry.action == action for entry, _ in carried.placed)
    unclear = [each.where for each in read.left_out]
    counts = disputed, len(placed - current), unknown, read.edited
    return Imported(action, len(read.added), *counts, unclear, read.left_out)
