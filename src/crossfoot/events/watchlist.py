"""The companies that a user follows: from a list, or the parties of a filing."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from crossfoot import readers
from crossfoot.errors import CrossfootError
from crossfoot.events import cells
from crossfoot.events.names import Likeness, is_full, likeness
from crossfoot.events.news import texts_of, unread_in
from crossfoot.events.parties import parties_of
from crossfoot.events.party import Party
from crossfoot.events.subject import EventSubject
from crossfoot.language.text import fold
from crossfoot.readers import files
from crossfoot.readers.text import clean

_SEPARATOR = re.compile(r"[\r\n\t,;，；、•]+")
_LISTED_CODE = re.compile(r"(?:[a-z]{2})?(\d{1,6})(?:\.[a-z]{2})?")  # a spreadsheet drops the leading zeros
_CODE_DIGITS = 6
_CODE_HEADER = re.compile(r".{0,8}(?:代码|代号|code|ticker|symbol).{0,6}")
_CODE_AFTER = re.compile(r" ?\(\D{0,6}(\d{4,6})")


@dataclass(frozen=True, slots=True)
class Watchlist:
    parties: tuple[Party, ...]
    warnings: tuple[str, ...] = ()

    @classmethod
    def read(cls, path: Path) -> "Watchlist":
        """Returns the names or stock codes of a list, one to a line or cell, or the parties of a filing."""
        ending = path.suffix.lower()
        if ending in cells.ENDINGS:
            table = cells.read_cells(path)
            return cls._listed(_entries(table.every), path, table.warnings)
        if ending == ".txt" or ending not in readers.ENDINGS:
            return cls._listed([files.decode(files.text_bytes(path))], path, [])
        document = readers.read(path, ocr=True)
        texts = [text.string for text in texts_of(document)]
        if not any("。" in text or ". " in text for text in texts):  # a list has no sentences
            return cls._listed(texts, path, unread_in(document))
        if not (parties := parties_of(document)):
            raise CrossfootError(f"{path.name} names no issuer or other party in Chinese: give a list of companies")
        return cls(tuple(parties), tuple(f"{path.name}: {warning}" for warning in unread_in(document)))

    @classmethod
    def _listed(cls, texts: Iterable[str], path: Path, warnings: Sequence[str]) -> "Watchlist":
        entries = dict.fromkeys(clean(entry) for text in texts for entry in _SEPARATOR.split(text))
        if not (parties := tuple(Party(entry) for entry in entries if entry)):
            raise CrossfootError(f"{path.name} lists no company: give a name or a stock code on each line")
        return cls(parties, tuple(f"{path.name}: {warning}" for warning in warnings))

    def matches(self, subject: EventSubject, passage: str) -> tuple[list[Party], bool]:
        """Returns the parties that the company is most like, and whether that is certain."""
        code = _CODE_AFTER.match(fold(passage[subject.end : subject.end + 16]))
        is_here = passage[subject.start : subject.end] == subject.text  # an earlier passage may have named it
        alike = [
            (_likeness(party, subject, int(code[1]) if code and is_here else None), party) for party in self.parties
        ]
        best = max(how for how, _ in alike)
        parties = [party for how, party in alike if how is best and best]
        named = [party for party in parties if not _LISTED_CODE.fullmatch(fold(party.name))]  # a list may give both
        return named or parties, best is Likeness.SAME


def _entries(table: Sequence[cells.Cell]) -> Iterator[str]:
    """Yields the cells of a table, less the numbers that are no codes, such as those of its rows or its holdings."""
    for sheet in dict.fromkeys(cell.sheet for cell in table):
        own = [cell for cell in table if cell.sheet == sheet]
        coded = {cell.column for cell in own if _CODE_HEADER.fullmatch(fold(cell.text))}
        headed = {cell.column for cell in own if not _LISTED_CODE.fullmatch(fold(cell.text))}
        is_a_list = len({cell.column for cell in own}) == 1
        for cell in own:
            may_be_code = is_a_list or len(cell.text) == _CODE_DIGITS or cell.column not in headed
            if not cell.text.isdigit() or (cell.column in coded if coded else may_be_code):
                yield cell.text


def _likeness(party: Party, subject: EventSubject, code: int | None) -> Likeness:
    if listed := _LISTED_CODE.fullmatch(fold(party.name)):
        return Likeness.SAME if int(listed[1]) == code else Likeness.NONE
    if subject.full_name and is_full(party.name):  # then a short name that they share proves nothing
        return likeness(subject.full_name, party.name)
    if fold(subject.text) in map(fold, party.short_names):
        # A filing may call its subsidiary 水务集团, as many others are called.
        return Likeness.SAME if likeness(subject.text, party.name) else Likeness.LOOSE
    return max(likeness(name, party.name) for name in (subject.text, subject.full_name or subject.text))
