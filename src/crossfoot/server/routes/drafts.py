"""A checked draft: its findings, its pages or text, and its reports."""

from dataclasses import dataclass
from pathlib import PurePath
from typing import Annotated, Any, Literal
from urllib.parse import quote

from fastapi import APIRouter, Query, Response

from crossfoot.reports import blocks, output
from crossfoot.server.checked import Checked
from crossfoot.server.detail import Describer, Detail
from crossfoot.server.layout import PART_BLOCKS, Layout, key
from crossfoot.server.overview import Overview, overview
from crossfoot.server.routes.context import DRAFT, Language, TheChecked, TheDraft, TheService
from crossfoot.server.store import Draft, MissingError
from crossfoot.server.tie_outs import TableTally, tallies

router = APIRouter(prefix=DRAFT, tags=["drafts"])

FILE: dict[int | str, dict[str, Any]] = {200: {"content": {"application/octet-stream": {}}}}


@dataclass
class Marked:
    key: str
    areas: list[tuple[float, float, float, float]]  # left, top, width and height, as fractions of the page


@dataclass
class Part:
    """A PDF's page has marks to lay over its picture. A part of any other format has blocks of text."""

    marks: list[Marked]
    blocks: list[blocks.BlockView]


@router.get("")
def get_draft(service: TheService, draft: TheDraft, checked: TheChecked, lang: Language = None) -> Overview:
    return overview(checked, service.report(draft, lang))


@router.get("/findings/{finding:path}")
def get_finding(checked: TheChecked, finding: str, lang: Language = None) -> Detail:
    if finding not in checked.findings:
        raise MissingError("this draft has no such finding")
    return Describer(checked, lang).detail(checked.findings[finding])


@router.get("/documents/{document}/tie-out")
def get_tie_out(
    service: TheService, draft: TheDraft, checked: TheChecked, document: int, lang: Language = None
) -> list[TableTally]:
    """Which of the filing's figures this companion supports, table by table."""
    report = service.report(draft, lang)
    for tie_out in report.tie_outs:
        if tie_out.document == document:
            return tallies(tie_out, checked, report.narrator)
    raise MissingError("this draft has no such document")


@router.get("/documents/{document}/parts/{part}")
def get_part(checked: TheChecked, document: int, part: int) -> Part:
    layout = _layout(checked, document)
    if layout.sizes:
        return Part([Marked(*spot) for spot in layout.spots.get(part, ())], [])
    content = checked.result.documents[document].content.blocks
    chosen = range(max(0, part - 1) * PART_BLOCKS, min(part * PART_BLOCKS, len(content)))
    return Part([], [blocks.view(content[at], [(p, key(p)) for p in layout.places.get(at, ())]) for at in chosen])


@router.get(
    "/documents/{document}/pages/{page}", response_class=Response, responses={200: {"content": {"image/png": {}}}}
)
def get_picture(
    service: TheService,
    draft: TheDraft,
    checked: TheChecked,
    document: int,
    page: int,
    width: Annotated[int, Query(ge=100, le=3200)] = 1200,
) -> Response:
    if not 1 <= page <= len(_layout(checked, document).sizes):
        raise MissingError("this document has no such page")
    return Response(service.pictures.draw(draft.documents[document], page, width), media_type="image/png")


@router.get("/report.{ending}", response_class=Response, responses=FILE)
def download(
    service: TheService, draft: TheDraft, ending: Literal["pdf", "docx", "xlsx", "html", "json"], lang: Language = None
) -> Response:
    """What `crossfoot check -o` writes, with the decisions in it."""
    return attachment(output.render(service.report(draft, lang), f".{ending}"), draft, f"crossfoot.{ending}")


def attachment(content: bytes, draft: Draft, ending: str) -> Response:
    """Return a file that is named after the draft. It is always one to save, and never a page."""
    name = quote(f"{PurePath(draft.files[0]).stem}.{ending}")
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
    return Response(content, media_type="application/octet-stream", headers=headers)


def _layout(checked: Checked, document: int) -> Layout:
    if not 0 <= document < len(checked.layouts):
        raise MissingError("this draft has no such document")
    return checked.layouts[document]
