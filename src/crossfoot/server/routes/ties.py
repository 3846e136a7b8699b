"""Tie a figure by hand, or say that two are not the same fact."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from crossfoot.drafts.by_hand import APART, check_of
from crossfoot.errors import CrossfootError
from crossfoot.server.checked import Checked
from crossfoot.server.detail import Describer, Figure, Working
from crossfoot.server.routes.context import DRAFT, Language, Name, Number, TheChecked, TheDraft, TheService
from crossfoot.server.routes.decisions import Done
from crossfoot.server.searching import search
from crossfoot.server.store import Draft, MissingError
from crossfoot.server.ties import Kind, Tie

router = APIRouter(tags=["ties"])


class Named(BaseModel):
    document: int
    key: str


class Tying(BaseModel):
    figure: Named
    kind: Kind = Field(description="One other figure, their sum, difference or ratio, or `≠` for not the same fact.")
    others: list[Named] = Field(min_length=1, max_length=200)
    who: Name


@dataclass
class Trial:
    others: list[Figure]
    check: Working | None
    hindrance: str  # why it cannot be worked out


@router.get(DRAFT + "/figures")
def find_figures(
    checked: TheChecked, find: Annotated[str, Query(max_length=100)], lang: Language = None
) -> list[Figure]:
    """The first figures, of any document, that begin with these digits or have these words in their labels."""
    places = (figure.place for figure in checked.result.figures)
    return list(map(Describer(checked, lang).figure, search(places, find)))


@router.post(DRAFT + "/trial-ties")
def try_tie(draft: TheDraft, checked: TheChecked, tying: Tying, lang: Language = None) -> Trial:
    """Work a tie out, and store nothing."""
    tie, describer = _tie(draft, checked, tying), Describer(checked, lang)
    others = list(map(describer.figure, tie.places[1:]))
    try:
        return Trial(others, describer.working(check_of(tie.mark(tie.places), checked.by_position)), "")
    except CrossfootError as fault:
        return Trial(others, None, describer.translated(str(fault)))


@router.post(DRAFT + "/ties", status_code=201)
def add_tie(service: TheService, draft: TheDraft, checked: TheChecked, tying: Tying) -> Done:
    """It holds in this draft and the later ones. Ask for the draft again, since its findings change."""
    tie = _tie(draft, checked, tying)
    if tie.kind != APART:
        check_of(tie.mark(tie.places), checked.by_position)
    with service.changing(draft.review, ties=True):
        return Done(service.ties.add(draft.review, tie), 1)


@router.delete("/reviews/{review}/ties/{tie}")
def withdraw_tie(service: TheService, review: str, tie: Number) -> Done:
    with service.changing(review, ties=True):
        return Done(service.ties.withdraw(review, tie), 1)


def _tie(draft: Draft, checked: Checked, tying: Tying) -> Tie:
    named = [checked.by_key.get((each.document, each.key)) for each in (tying.figure, *tying.others)]
    places = tuple(figure.place for figure in named if figure)
    if len(places) < len(named):
        raise MissingError("only a number can be tied, and not a word or a date")
    return Tie(draft.folder.name, tying.kind, tying.who, datetime.now(UTC), places)
