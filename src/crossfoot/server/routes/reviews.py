"""Start a review, add and remove its drafts, follow their checks, rename it and delete it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Literal

from fastapi import APIRouter, File, Form, UploadFile
from pydantic import BaseModel

from crossfoot.language.wording import catalogue
from crossfoot.readers import ENDINGS
from crossfoot.server.guard import UPLOAD_LIMIT
from crossfoot.server.routes.context import DRAFT, Language, Name, TheDraft, TheService
from crossfoot.server.service import Service
from crossfoot.server.store import Draft, Review, State
from crossfoot.server.translating import translated
from crossfoot.server.uploads import Upload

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
    kept: list[str]  # the companions and settings that the next draft will keep


class Naming(BaseModel):
    name: Name


@router.get("/settings")
def settings(lang: Literal["zh", "en"] = "en") -> Settings:
    """The interface's words, and what may be uploaded."""
    words = {key.partition(".")[2]: said[lang] for key, said in catalogue().items() if key.startswith(_CATALOGUES)}
    return Settings(words, ENDINGS, UPLOAD_LIMIT)


@router.get("/reviews")
def list_reviews(service: TheService, lang: Language = None) -> list[ReviewStatus]:
    return [_status(service, review, lang) for review in service.store.reviews()]


@router.post("/reviews", status_code=201)
def start_review(service: TheService, filing: UploadFile, companions: Companions = None) -> ReviewStatus:
    """The check runs in the background: ask for the review until its draft is `done` or `failed`."""
    return _status(service, service.add_draft(None, _upload(filing), list(map(_upload, companions or ()))))


@router.get("/reviews/{review}")
def get_review(service: TheService, review: str, lang: Language = None) -> ReviewStatus:
    return _status(service, service.review(review), lang)


@router.patch("/reviews/{review}")
def rename_review(service: TheService, review: str, naming: Naming) -> ReviewStatus:
    service.store.rename(review, naming.name)
    return _status(service, service.store.review(review))


@router.delete("/reviews/{review}", status_code=204)
def delete_review(service: TheService, review: str) -> None:
    """Its drafts, their files and its decisions are gone for good."""
    service.delete(review)


@router.post("/reviews/{review}/drafts", status_code=201)
def add_draft(
    service: TheService,
    review: str,
    filing: UploadFile,
    companions: Companions = None,
    without: Annotated[
        list[str] | None, Form(description="The names of earlier files that are not to be kept.")
    ] = None,
) -> ReviewStatus:
    """The earlier companions and settings are kept. A companion replaces one of the same name, and settings any."""
    others = list(map(_upload, companions or ()))
    return _status(service, service.add_draft(review, _upload(filing), others, without or ()))


@router.post(DRAFT + "/checks", status_code=202)
def check_again(service: TheService, draft: TheDraft) -> ReviewStatus:
    """Check a draft again, as after it failed on a full disk."""
    service.check_again(draft)
    return _status(service, service.store.review(draft.review))


@router.delete(DRAFT, status_code=204)
def remove_draft(service: TheService, draft: TheDraft) -> None:
    """Its files are gone for good. Decisions that were made on it stay, on the same figures of other drafts."""
    service.delete(draft.review, draft)


def _upload(file: UploadFile) -> Upload:
    return Upload(file.filename or "", file.file)


def _status(service: Service, review: Review, language: str | None = None) -> ReviewStatus:
    def of_draft(draft: Draft) -> DraftStatus:
        step, error = service.checker.progress(draft), translated(draft.error, language)
        name, share = (step.name, step.done / max(1, step.total)) if step else (None, 0.0)
        return DraftStatus(draft.number, draft.files, draft.created, draft.state, error, draft.counts, name, share)

    kept = [path.name for path in review.kept_files]
    return ReviewStatus(review.id, review.name, review.created, list(map(of_draft, review.drafts)), kept)
