"""A file of news as passages, each with where it stands."""

import html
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
_YEAR = re.compile(r"(?:19|20)\d\d")
_DAY = rf"{_YEAR.pattern}(?:[-/.年]\d\d?[-/.月]\d\d?日?|(?:0\d|1[012])[0-3]\d)|\d\d?[-/.]\d\d?[-/.]{_YEAR.pattern}"
_DATE = re.compile(rf"(?:{_DAY})(?:[ T]?\d\d?:[\d:.+Z -]+(?:[AP]M)?)?")
_COMPANY_HEADER = re.compile(
    r"(?:公司|企业|主体|发行人|证券|股票)(?:名称|[简全]称)|公司|发行人|(?:发[行债]|债务)?主体|"
    r"(?:company|issuer)(?:[ _]?name)?"
)
_BREAK_TAG = re.compile(r"</?(?:p|div|br|hr|li|t[dhr]|h[1-6])(?:\s[^<>]*)?/?>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-z][a-z\d]*(?:\s[^<>]*)?/?>", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w+;")
_LINK = re.compile(r"https?://\S+")
_ONE_NAME = re.compile(r"(?=.*[一-鿿])[\w*()（）·&.-]{2,40}")
_NARROWEST = 60  # columns, of text that was wrapped at a fixed width


_Origin = tuple[str | None, str | None, str | None]


class Passage(NamedTuple):
    text: str
    where: str
    article: str = ""  # passages that follow one another and have the same are read together
    date: str | None = None  # of the article, as its row or record gives it
    link: str | None = None
    company: str | None = None  # that its row or record names under a header such as 公司名称

    @property
    def year(self) -> int | None:
        year = _YEAR.search(self.date or "")
        return int(year[0]) if year else None


class News(NamedTuple):
    passages: list[Passage]
    warnings: Sequence[str] = ()


def read_news(path: Path, columns: Sequence[str] = (), workers: int = 1) -> News:
    """`columns` are those of a table, or the keys of JSON Lines."""
    ending = path.suffix.lower()
    if ending == ".json":
        raise CrossfootError(f"{path.name}: give JSON Lines, with a record on each line and the ending .jsonl")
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
    headed = {(cell.sheet, cell.column): cell.row for cell in reversed(table.every) if _heads_companies(cell.text)}
    origins = {}
    for (sheet, row), group in groupby(sorted(table.every), lambda cell: cell[:2]):
        own = list(group)
        companies = (cell.text for cell in own if headed.get((sheet, cell.column), row) < row)
        origins[sheet, row] = _origin([cell.text for cell in own], companies)
    passages = [Passage(_unmarked(c.text), c.where, f"{c.sheet} {c.row}", *origins[c[:2]]) for c in table.chosen]
    return News(passages, table.warnings)


def _heads_companies(header: str) -> bool:
    return _COMPANY_HEADER.fullmatch(header.lower()) is not None


def _origin(values: Iterable[object], companies: Iterable[object]) -> _Origin:
    """Returns the first value that is only a date, the first that is a link, and the fullest name of one company."""
    texts = [value for value in values if isinstance(value, str)]
    names = [name for name in companies if isinstance(name, str) and _ONE_NAME.fullmatch(name)]
    date, link = (next(filter(kind.fullmatch, texts), None) for kind in (_DATE, _LINK))
    return date, link, max(names, key=len, default=None)


def _unmarked(text: str) -> str:
    """Returns a cell or field without the HTML that a feed leaves in it, whose tags may stand inside a name."""
    bare = _TAG.sub("", _BREAK_TAG.sub(" ", text))
    return clean(_ENTITY.sub(lambda entity: html.unescape(entity[0]), bare))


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
    def texts(record: Mapping[str, object]) -> tuple[object, _Origin, list[str]]:
        for key in keys:
            if not isinstance(record.get(key, 0), str | None):
                raise ValueError(f'"{key}" must be a string; --column chooses among {", ".join(record)}')
        origin = _origin(record.values(), (record[key] for key in record if _heads_companies(key)))
        return record.get("id"), origin, [_unmarked(str(record[key] or "")) for key in keys]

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
