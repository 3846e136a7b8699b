"""Passages to train or score on, from JSON Lines or the competition's CSV."""

import csv
import io
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from crossfoot.errors import CrossfootError
from crossfoot.formulas.lines import file_bytes, read_lines, text_of
from crossfoot.readers.files import decode

OTHER = "其他"  # the competition's type for a passage that has no labelled answer
_BLANK = ("", "NaN")


class Row(NamedTuple):
    """One question. With no names, its answer is not known."""

    id: str
    text: str
    event: str
    names: tuple[str, ...]

    @property
    def key(self) -> str:
        """Another data set may use the same ids, so a check on the text goes with each."""
        return f"{self.id} {checksum(self.text):08x}"


@dataclass(frozen=True, slots=True)
class Passage:
    text: str
    answers: Mapping[str, Sequence[str]] = field(default_factory=dict)  # the names that each event is about
    companies: Mapping[str, Sequence[str]] | None = None  # every company with all its events, where that is known
    absent: frozenset[str] = frozenset()  # the events that its labeller looked for, and did not find
    troubled: Sequence[str] = ()  # companies that some event is about, where the label does not say which
    share: float | None = None  # how often an epoch shows it, if not as usual


def checksum(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))


def read_rows(paths: Sequence[Path]) -> list[Row]:
    rows: list[Row] = []
    for path in paths:
        data = file_bytes(path)
        rows += _csv_rows(decode(data), path) if path.suffix.lower() == ".csv" else read_lines(data, str(path), _row)
    return rows


def _row(record: Mapping[str, object]) -> Row:
    text, event, names = text_of(record), record.get("event"), record.get("entities", [])
    if not isinstance(event, str):
        raise ValueError('"event" must be a string')
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise ValueError('"entities" must be a list of names')
    return Row(str(record.get("id", "")), text, event, tuple(name for name in names if name not in _BLANK))


def _csv_rows(text: str, path: Path) -> Iterator[Row]:
    """`id, text, event, name`, with a row for each name. The files to be answered have no last column."""
    reader = csv.reader(io.StringIO(text, newline=""))
    try:
        for cells in filter(None, reader):
            if len(cells) not in (3, 4):
                raise csv.Error(f"{len(cells)} columns, where id, text, event and company are expected")
            if reader.line_num > 1 or cells[0].strip().lower() != "id":
                names = tuple(name.strip() for name in cells[3:] if name.strip() not in _BLANK)
                yield Row(cells[0].strip(), cells[1], cells[2].strip(), names)
    except csv.Error as fault:
        raise CrossfootError(f"{path}, line {reader.line_num}: {fault}") from None


def merged(rows: Iterable[Row]) -> list[Row]:
    """One row for each passage and event, with all its names (section 4.1)."""
    found: dict[tuple[str, str], Row] = {}
    for row in rows:
        first = found.get((row.text, row.event), row)
        found[row.text, row.event] = first._replace(names=tuple(dict.fromkeys(first.names + row.names)))
    return list(found.values())


def event_types(rows: Iterable[Row]) -> list[str]:
    return sorted({row.event for row in rows if row.names} - {OTHER, *_BLANK})


def fold_of(row: Row, folds: int) -> int:
    """By the text alone, so that none is in two folds."""
    return checksum("".join(row.text.split())) % folds
