"""Rewrite a draft's prose to follow its tables, as `crossfoot refresh` does."""

from dataclasses import dataclass
from typing import Literal

from fastapi import APIRouter, Response

from crossfoot.errors import CrossfootError
from crossfoot.refresh import word, workbook
from crossfoot.reports.narrator import Narrator
from crossfoot.server.routes.context import DRAFT, Language, TheDraft, TheService
from crossfoot.server.routes.drafts import FILE, attachment

router = APIRouter(prefix=DRAFT, tags=["refresh"])


@dataclass
class EditLine:
    where: str
    was: str
    becomes: str | None  # null where it is left for a person
    why: str


@dataclass
class Plan:
    summary: list[str]
    edits: list[EditLine]
    notes: list[EditLine]
    downloads: list[str]


@router.get("/refresh")
def get_plan(service: TheService, draft: TheDraft, lang: Language = None) -> Plan:
    """The edits, by the ties of the draft before. The first answer takes about as long as a check."""
    plan = service.refresh(draft)
    narrator = Narrator(plan.documents, lang or plan.documents[0].language)
    return Plan(
        plan.summary(narrator.language),
        [EditLine(narrator.where(e.place), e.place.text, e.becomes, narrator.word(e.why)) for e in plan.edits],
        [EditLine(narrator.where(n.place), n.place.text, None, narrator.word(n.message)) for n in plan.notes],
        [".docx", ".xlsx"] if plan.documents[0].format == "word" else [".xlsx"],
    )


@router.get("/refresh.{ending}", response_class=Response, responses=FILE)
def download_refresh(
    service: TheService, draft: TheDraft, ending: Literal["docx", "xlsx"], lang: Language = None
) -> Response:
    """A Word draft with the edits as tracked changes, or the list of the edits."""
    plan = service.refresh(draft)
    if ending == "docx" and plan.documents[0].format != "word":
        raise CrossfootError("only a Word draft can be given tracked changes")
    render = word.render if ending == "docx" else workbook.render
    return attachment(render(plan, lang or plan.documents[0].language), draft, f"refreshed.{ending}")
