"""A checked draft: its findings, its pages or text, and its reports."""

from dataclasses import dataclass
from pathlib import PurePath
from typing import Annotated, Literal
from urllib.parse import quote

from fastapi import APIRouter, Query, Response

from crossfoot.reports import blocks, output
from crossfoot.reports.narrator import Narrator
from crossfoot.server.checked import Checked
from crossfoot.server.detail import Detail, detail
from crossfoot.server.layout import Layout, key
from crossfoot.server.overview import PART_BLOCKS, Overview, overview
from crossfoot.server.routes.context import DRAFT, Language, TheChecked, TheDraft, TheService
from crossfoot.server.store import MissingError

router = APIRouter(prefix=DRAFT, tags=["drafts"])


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
    sources = checked.result.documents
    return detail(checked.findings[finding], Narrator(sources, lang or sources[0].language))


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


@router.get("/report.{ending}", response_class=Response, responses={200: {"content": {"application/octet-stream": {}}}})
def download(
    service: TheService, draft: TheDraft, ending: Literal["pdf", "docx", "xlsx", "html", "json"], lang: Language = None
) -> Response:
    """What `crossfoot check -o` writes, with the decisions in it. It is always a file to save, and never a page."""
    content = output.render(service.report(draft, lang), f".{ending}")
    name = quote(f"{PurePath(draft.files[0]).stem}.crossfoot.{ending}")
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
    return Response(content, media_type="application/octet-stream", headers=headers)


def _layout(checked: Checked, document: int) -> Layout:
    if not 0 <= document < len(checked.layouts):
        raise MissingError("this draft has no such document")
    return checked.layouts[document]
