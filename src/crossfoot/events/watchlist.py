"""The companies that a user follows."""

import re
from dataclasses import dataclass
from pathlib import Path

from crossfoot.errors import CrossfootError
from crossfoot.events import cells
from crossfoot.events.subject import EventSubject
from crossfoot.language.text import fold
from crossfoot.language.vocabulary import pattern
from crossfoot.readers import files
from crossfoot.readers.text import clean

_SEPARATOR = re.compile(r"[\r\n\t,;，；、]+")
_LISTED_CODE = re.compile(r"(?:[a-z]{2})?(\d{1,6})(?:\.[a-z]{2})?")  # a spreadsheet drops the leading zeros
_CODE_AFTER = re.compile(r" ?\(\D{0,6}(\d{4,6})")


@dataclass(frozen=True, slots=True)
class Watchlist:
    names: tuple[str, ...]
    codes: tuple[int, ...]

    @classmethod
    def read(cls, path: Path) -> "Watchlist":
        """Names or stock codes, one to a line or cell."""
        if path.suffix.lower() in cells.ENDINGS:
            text = "\n".join(cell.text for cell in cells.read_cells(path)[0])
        else:
            text = files.decode(files.text_bytes(path))
        entries = [fold(clean(entry)) for entry in _SEPARATOR.split(text)]
        codes = {int(code[1]) for entry in entries if (code := _LISTED_CODE.fullmatch(entry))}
        names = {_core(entry) for entry in entries if not _LISTED_CODE.fullmatch(entry)} - {""}
        if not (names or codes):
            raise CrossfootError(f"{path.name} lists no company: give a name or a stock code on each line")
        return cls(tuple(sorted(names)), tuple(sorted(codes)))

    def holds(self, subject: EventSubject, passage: str) -> bool:
        """News shortens names, so either may stand inside the other. A lead too many is better than one lost."""
        name, code = _core(fold(subject.text)), _CODE_AFTER.match(fold(passage[subject.end : subject.end + 16]))
        return bool(code and int(code[1]) in self.codes) or any(
            name == listed or (min(len(name), len(listed)) > 1 and (name in listed or listed in name))
            for listed in self.names
        )


def _core(folded: str) -> str:
    return pattern("companies.trimmings").sub("", folded)
