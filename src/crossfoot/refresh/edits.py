"""What refreshing a draft comes to: the edits, and the notes on what needs a person."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from crossfoot.language.periods import Period
from crossfoot.language.wording import word
from crossfoot.records.checks import Message
from crossfoot.records.document import Place
from crossfoot.records.result import Source
from crossfoot.reports.narrator import Narrator


class Kind(StrEnum):
    FIGURE = "figure"
    DATE = "date"
    WORD = "word"  # of direction
    PASSAGE = "passage"  # last year's words, in place of the year before's


class Edit(NamedTuple):
    place: Place
    becomes: str
    kind: Kind
    why: Message


class Note(NamedTuple):
    place: Place
    message: Message


@dataclass
class Changes:
    edits: list[Edit] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)


@dataclass(frozen=True)
class Refresh:
    """The edits and the notes are in reading order, and no two edits overlap."""

    path: Path  # where the draft can be read again, to mark it up
    documents: tuple[Source, ...]
    edits: tuple[Edit, ...]
    notes: tuple[Note, ...]
    moved: tuple[Period, Period] | None  # the latest period of the earlier draft and of this one, where they differ

    def summary(self, language: str) -> list[str]:
        narrator, counts = Narrator(self.documents, language), Counter(edit.kind for edit in self.edits)
        made = {kind.value: counts[kind] for kind in Kind}
        lines = [narrator.say_from("refresh", "summary", name=narrator.name(0), left=len(self.notes), **made)]
        if counts[Kind.PASSAGE]:
            lines.append(word(Message("refresh.passages", {"count": str(counts[Kind.PASSAGE])}), language))
        if self.moved:
            earlier, later = (period.message for period in self.moved)
            lines.append(word(Message("refresh.new-period", {"earlier": earlier, "later": later}), language))
        return lines


def applied(text: str, edits: Iterable[Edit], start: int = 0) -> str:
    """A text with edits made in it. `start` is where it begins in its block."""
    for edit in sorted(edits, key=lambda edit: -edit.place.start):
        at = edit.place.start - start
        text = text[:at] + edit.becomes + text[at + len(edit.place.text) :]
    return text
