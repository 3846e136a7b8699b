"""Start a review, add a draft to it, follow the check, and delete it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Literal

from fastapi import APIRouter, File, UploadFile

from crossfoot.language.wording import catalogue
from crossfoot.readers import ENDINGS
from crossfoot.server.guard import UPLOAD_LIMIT
from crossfoot.server.routes.context import TheService
from crossfoot.server.service import Service
from crossfoot.server.store import Draft, Review, State, Upload

router = APIRouter(tags=["reviews"])

_CATALOGUES = ("report.", "app.")

Companions = Annotated[list[UploadFile] | None, File(description="Other documents, and any crossfoot.toml.")]


@dataclass
class Settings:
    words: dict[str, str]
    endings: Sequence[str]
    upload_limit: int


@dataclass
class DraftStatus:
    number: int
    files: Sequence[str]
    created: datetime
    state: State
    error: str
    counts: Mapping[str, int]
    step: str | None
    share_done: float


@dataclass
class ReviewStatus:
    id: str
    name: str
    created: datetime
    drafts: list[DraftStatus]


@router.get("/settings")
def settings(lang: Literal["zh", "en"] = "en") -> Settings:
    """The interface's words, and what may be uploaded."""
    words = {key.partition(".")[2]: said[lang] for key, said in catalogue().items() if key.startswith(_CATALOGUES)}
    return Settings(words, ENDINGS, UPLOAD_LIMIT)


@router.get("/reviews")
def list_reviews(service: TheService) -> list[ReviewStatus]:
    return [_status(service, review) for review in service.store.reviews()]


@router.post("/reviews", status_code=201)
def start_review(service: TheService, filing: UploadFile, companions: Companions = None) -> ReviewStatus:
    """The check runs in the background: ask for the review until its draft is `done` or `failed`."""
    return _add(service, None, filing, companions)


@router.get("/reviews/{review}")
def get_review(service: TheService, review: str) -> ReviewStatus:
    return _status(service, service.review(review))


@router.post("/reviews/{review}/drafts", status_code=201)
def add_draft(service: TheService, review: str, filing: UploadFile, companions: Companions = None) -> ReviewStatus:
    """With no companions, those of the draft before are used."""
    return _add(service, review, filing, companions)


@router.delete("/reviews/{review}", status_code=204)
def delete_review(service: TheService, review: str) -> None:
    """Its drafts, their files and its decisions are gone for good."""
    service.delete(review)


def _add(service: Service, review: str | None, filing: UploadFile, companions: list[UploadFile] | None) -> ReviewStatus:
    first, *others = (Upload(file.filename or "", file.file) for file in (filing, *(companions or ())))
    return _status(service, service.add_draft(review, first, others))


def _status(service: Service, review: Review) -> ReviewStatus:
    def of_draft(draft: Draft) -> DraftStatus:
        step = service.checker.progress(draft)
        name, share = (step.name, step.done / max(1, step.total)) if step else (None, 0.0)
        return DraftStatus(
            draft.number, draft.files, draft.created, draft.state, draft.error, draft.counts, name, share
        )

    return ReviewStatus(review.id, review.name, review.created, list(map(of_draft, review.drafts)))
