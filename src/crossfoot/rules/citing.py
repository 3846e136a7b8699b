"""How a message names a table figure, and says where it stands."""

import re
from collections.abc import Sequence
from dataclasses import replace

from crossfoot.language.periods import Period
from crossfoot.language.wording import word
from crossfoot.matching.index import printed_of
from crossfoot.observations.filing import Scope
from crossfoot.observations.model import Fact, Observation
from crossfoot.observations.topics import Topic
from crossfoot.records.checks import Basis, Blanks, Check, Message
from crossfoot.records.document import Place
from crossfoot.records.slips import Slip

_LONGEST, _LONGEST_TOPIC = 60, 90  # characters


def name_of(fact: Fact) -> Message:
    """A cell by its row and column. A short caption stands for a row that has no label."""
    caption = fact.grid.caption if len(fact.grid.caption) <= _LONGEST else ""
    row, column = _clipped(fact.row.label or caption), _clipped(fact.column.label)
    key = "cell" if row and column else "label" if row else "in_column" if column else "unnamed"
    return Message(f"statements.{key}", {"row": row, "column": column})


def where(fact: Fact) -> Message:
    place = fact.place
    caption = _clipped(fact.grid.caption)
    key = "on_page" if place.page else "in_table" if caption else "elsewhere"
    here = Message(f"statements.{key}", {"page": str(place.page), "caption": caption})
    return Message("statements.in_companion", {"where": here}) if place.document else here


def _clipped(words: str, longest: int = _LONGEST) -> str:
    words = " ".join(words.split()).rstrip(":：")
    return words if len(words) <= longest else f"{words[: longest - 1]}…"


def describe(topic: Topic, period: Period | None, scope: Scope = Scope.GROUP) -> Message:
    """What a figure was taken to be: "net sales, Europe, 2024"."""
    name: Message | str = _clipped(topic.label, _LONGEST_TOPIC) or Message("claims.unnamed")
    if scope is Scope.PARENT:
        name = Message("claims.of_parent", {"name": name})
    blanks: Blanks = {"name": name}
    return Message("claims.dated", blanks | {"period": period.message}) if period else Message("claims.undated", blanks)


def sentence_of(place: Place) -> tuple[int, int]:
    """Where the sentence of some words begins, which tells it from its copies."""
    return place.block, place.start - place.offset


def basis_of(subject: Place, evidence: Sequence[Observation]) -> Basis:
    """The least authoritative of the places that the evidence stands in."""
    sources = list(map(printed_of, evidence))
    if all(not isinstance(one, Fact) and sentence_of(one.place) == sentence_of(subject) for one in sources):
        return Basis.SENTENCE
    return max((one.grid.basis if isinstance(one, Fact) else Basis.PROSE for one in sources), key=list(Basis).index)


def left_behind(check: Check, date: Place, own: Sequence[Observation], meant: Sequence[Observation]) -> Check | None:
    """A failure of some figures as one of their date, where that has one year and they are the latest period's."""
    named, period, years = own[0].period, meant[0].period, re.findall(r"(?<!\d)(?:19|20)\d\d(?!\d)", date.text)
    filing = printed_of(own[0]).filing
    is_latest = all(one.period and one.period.end == filing.calendar.current.end for one in meant)
    if not (named and period and is_latest and len(years) == 1):
        return None
    year, months = divmod(12 * int(years[0]) + period.end - named.end, 12)
    expected = word(period.message, filing.language) if months else date.text.replace(years[0], str(year))
    message = Message("claims.stale_date", {"printed": date.text, "period": period.message})
    cited, also = (tuple(one.place for one in figures) for figures in (meant, own))
    check = replace(check, subject=date, message=message, expected=expected, slip=Slip.DATE.message)
    return replace(check, stated=None, expression=None, cited=cited, also=also)
