"""How a message names a table figure, and says where it stands."""

import re

from crossfoot.language.periods import Period
from crossfoot.language.wording import word
from crossfoot.observations.filing import Filing, Scope
from crossfoot.observations.model import Fact
from crossfoot.observations.topics import Topic
from crossfoot.records.checks import Message

_LONGEST, _LONGEST_TOPIC = 60, 90  # characters


def name_of(fact: Fact) -> Message:
    """A cell by its row and column. A short caption stands for a row that has no label."""
    caption = fact.grid.caption if len(fact.grid.caption) <= _LONGEST else ""
    row, column = _clipped(fact.row.label or caption), _clipped(fact.column.label)
    key = "cell" if row and column else "label" if row or column else "unnamed"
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
    return (
        Message("claims.dated", {"name": name, "period": period.message})
        if period
        else Message("claims.undated", {"name": name})
    )


def redated(date: str, named: Period | None, meant: Period, filing: Filing) -> str | None:
    """A date as it would be printed for another period. It is None where the words hold no single year."""
    years = re.findall(r"(?<!\d)(?:19|20)\d\d(?!\d)", date)
    if not named or len(years) != 1:
        return None
    if (meant.end - named.end) % 12:
        return word(meant.message, filing.language)
    return date.replace(years[0], str(int(years[0]) + (meant.end - named.end) // 12))
