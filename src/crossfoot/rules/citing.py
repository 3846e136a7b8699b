"""How a message names a table figure, and says where it stands."""

from crossfoot.observations.model import Fact
from crossfoot.records.checks import Message

_LONGEST = 40


def name_of(fact: Fact) -> Message:
    row, column = _clipped(fact.row.label or fact.grid.caption), _clipped(fact.column.label)
    return Message("statements.cell" if row and column else "statements.label", {"row": row, "column": column})


def where(fact: Fact) -> Message:
    place = fact.place
    caption = _clipped(fact.grid.caption)
    key = "on_page" if place.page else "in_table" if caption else "elsewhere"
    here = Message(f"statements.{key}", {"page": str(place.page), "caption": caption})
    return Message("statements.in_companion", {"where": here}) if place.document else here


def _clipped(words: str) -> str:
    words = " ".join(words.split()).rstrip(":：")
    return words if len(words) <= _LONGEST else f"{words[: _LONGEST - 1]}…"
