"""A file of news as passages, each with where it stands."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from crossfoot import readers
from crossfoot.errors import CrossfootError
from crossfoot.events import cells
from crossfoot.formulas.lines import read_lines
from crossfoot.readers import files
from crossfoot.readers.patterns import SENTENCE_END, width
from crossfoot.readers.text import clean
from crossfoot.records.document import Document, Table, Text
from crossfoot.workers import Team

_PLAIN, _RECORDS = (".txt", ""), (".jsonl", ".ndjson")
ENDINGS = tuple(dict.fromkeys((".txt", *_RECORDS, *cells.ENDINGS, *readers.ENDINGS)))
_DATE = re.compile(r"(?:19|20)\d\d[-/.年]\d\d?[-/.月]\d\d?日?(?:[ T][\d:.+Z-]+)?")
_LINK = re.compile(r"https?://\S+")
_NARROWEST = 60  # columns, of text that was wrapped at a fixed width


class Passage(NamedTuple):
    text: str
    where: str
    article: str = ""  # passages that follow one another and have the same are read together
    date: str | None = None  # of the article, as its row or record gives it
    link: str | None = None

    @property
    def year(self) -> int | None:
        return int(self.date[:4]) if self.date else None


class News(NamedTuple):
    passages: list[Passage]
    warnings: Sequence[str] = ()


def read_news(path: Path, columns: Sequence[str] = (), workers: int = 1) -> News:
    """`columns` are those of a table, or the keys of JSON Lines."""
    ending = path.suffix.lower()
    if ending not in (*_PLAIN, *_RECORDS, *cells.ENDINGS):
        if columns:
            raise CrossfootError(f"--column is for CSV, workbooks and JSON Lines, and {path.name} is none of these")
        with Team(workers) as team:
            return _of_document(readers.read(path, team=team, ocr=True))
    if ending in _RECORDS:
        return News(_of_records(files.text_bytes(path), path.name, columns or ["text"]))
    if ending in _PLAIN:
        return plain_news(files.text_bytes(path), path.name, columns)
    return _of_table(path, columns)


def _of_table(path: Path, columns: Sequence[str]) -> News:
    """Each row is an article."""
    table = cells.read_cells(path, columns)
    rows = groupby(sorted(table.every), lambda cell: cell[:2])
    origins = {row: _origin(cell.text for cell in its_cells) for row, its_cells in rows}
    passages = [Passage(c.text, c.where, f"{c.sheet} {c.row}", *origins[c[:2]]) for c in table.chosen]
    return News(passages, table.warnings)


def _origin(values: Iterable[object]) -> tuple[str | None, str | None]:
    """Returns the first cell or field that holds only a date, with or without a time, and the first that is a link."""
    texts = [value for value in values if isinstance(value, str)]
    return next(filter(_DATE.fullmatch, texts), None), next(filter(_LINK.fullmatch, texts), None)


def plain_news(data: bytes, name: str, columns: Sequence[str] = ()) -> News:
    """A passage to a line, unless the text was wrapped at a fixed width."""
    if columns:
        raise CrossfootError(f"--column is for CSV, workbooks and JSON Lines: rename {name} to end in .csv or .tsv")
    try:
        lines = [line.rstrip() for line in files.decode(data).splitlines()]
    except CrossfootError as error:
        raise CrossfootError(f"{name}: {error}") from error
    full, passages, goes_on = _full_width(lines), list[tuple[list[str], int]](), False
    for number, line in enumerate(lines, 1):
        if goes_on and line[:1].strip():
            passages[-1][0].append(line)
        elif line:
            passages.append(([line], number))
        goes_on = full is not None and width(line) >= full
    return News([Passage(clean("".join(parts)), f"line {number}") for parts, number in passages])


def _full_width(lines: Sequence[str]) -> int | None:
    """The least width of a full line, if most lines that stop in mid-sentence are as wide as the widest."""
    full = max(map(width, lines), default=0) - 4  # a mark of punctuation may hang past the margin
    unfinished = [width(line) >= full for line in lines if line and not SENTENCE_END.search(line)]
    has_sentences = any(map(SENTENCE_END.search, lines))
    return full if has_sentences and full >= _NARROWEST and 2 * sum(unfinished) > max(len(unfinished), 2) else None


def _of_records(data: bytes, name: str, keys: Sequence[str]) -> list[Passage]:
    def texts(record: Mapping[str, object]) -> tuple[object, tuple[str | None, str | None], list[str]]:
        for key in keys:
            if not isinstance(record.get(key, 0), str | None):
                raise ValueError(f'"{key}" must be a string; --column chooses among {", ".join(record)}')
        return record.get("id"), _origin(record.values()), [clean(str(record[key] or "")) for key in keys]

    return [
        Passage(text, f"record {number}" if id is None else f"id {id}", str(number), *origin)
        for number, (id, origin, found) in enumerate(read_lines(data, name, texts), 1)
        for text in found
    ]


def _of_document(document: Document) -> News:
    passages = [
        Passage(text.string, f"page {text.page}" if text.page else f"paragraph {number}")
        for number, text in enumerate(texts_of(document), 1)
    ]
    return News(passages, unread_in(document))


def unread_in(document: Document) -> list[str]:
    """Returns a warning for whatever the reader could not read."""
    pages = ", ".join(map(str, document.unread_pages))
    parts = [f"not read: {part.name or part.kind}" for part in document.unread if not part.is_picture]
    return [*document.warnings, *parts, *([f"these pages could not be read: {pages}"] if pages else [])]


def texts_of(document: Document) -> Iterator[Text]:
    for block in document.blocks:
        yield from (cell.text for cell in block.cells()) if isinstance(block, Table) else (block.text,)
