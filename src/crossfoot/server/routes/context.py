"""What the routes are given: the service, and the draft that their path names."""

from typing import Annotated, Literal

from fastapi import Depends, Path, Query, Request
from pydantic import StringConstraints

from crossfoot.server.checked import Checked
from crossfoot.server.service import Service
from crossfoot.server.store import Draft

DRAFT = "/reviews/{review}/drafts/{number}"


async def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


TheService = Annotated[Service, Depends(_service)]


def _draft(service: TheService, review: str, number: int) -> Draft:
    return service.store.draft(review, number)


TheDraft = Annotated[Draft, Depends(_draft)]


def _checked(service: TheService, draft: TheDraft) -> Checked:
    return service.shelf.checked(draft)


TheChecked = Annotated[Checked, Depends(_checked)]
Language = Annotated[Literal["zh", "en"] | None, Query(description="Of messages. Default: the filing's.")]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100)]
Number = Annotated[int, Path(ge=0, lt=2**63)]
