"""Read what colleagues wrote in a workpaper, with all that each row shows of the figure that it is about."""

import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cache
from itertools import permutations
from typing import Any, NamedTuple

import openpyxl
from openpyxl.utils import get_column_letter

from crossfoot.errors import CrossfootError
from crossfoot.language.wording import catalogue
from crossfoot.records.checks import Verdict
from crossfoot.reports.workbook import KEY_VERSION
from crossfoot.review.decisions import Outcome

UNPACKED_LIMIT = 400 * 2**20

_ENTRIES = ("decision", "correction", "who", "note", "when", "other-decisions", "key")  # in the order of their columns
_KEY = re.compile(rf"{KEY_VERSION} ([0-9a-f]+) (\S+)")
_SHA256 = re.compile("[0-9a-f]{64}")


class Key(NamedTuple):
    fingerprint: str
    finding: str


@dataclass(frozen=True)
class Row:
    number: int
    key: Key | None
    quote: tuple[str, str, str] | None  # the words before the figure, the figure, and those after it
    shown: tuple[str, ...]  # what crossfoot wrote in the row, such as the figure's page and place
    decision: str  # as it was typed
    correction: str
    who: str
    note: str
    when: datetime | None

    @property
    def outcome(self) -> Outcome | None:
        meaning = _meanings("report", tuple(Outcome)).get(self.decision.casefold())
        return Outcome(meaning) if meaning else None

    @property
    def written(self) -> str:
        """All that a reviewer wrote in the row. It is empty where they wrote nothing."""
        decision = "" if self.decision.casefold() in _meanings("report", ("disputed",)) else self.decision
        return " · ".join(filter(None, (decision, self.correction, self.who, self.note)))


@dataclass
class FilledSheet:
    name: str
    verdict: Verdict  # that its rows had
    rows: list[Row]
    other_columns: dict[str, list[str]]  # by letter: the header and cells of each column that a reviewer added


@dataclass
class FilledIn:
    sha256: str = ""  # of the filing, unless the summary was deleted
    sheets: list[FilledSheet] = field(default_factory=list)


def read(content: bytes) -> FilledIn:
    """Return the sheets on which decisions can be written. Columns may have been added, moved or renamed."""
    filled = FilledIn()
    try:
        for name, cells in _sheets(content):
            hashes = (row[1] for row in cells if row[:1] == ["SHA-256"] and row[1:] and _SHA256.fullmatch(str(row[1])))
            filled.sha256 = filled.sha256 or str(next(hashes, ""))
            filled.sheets += filter(None, [_sheet(name, cells)])
    except CrossfootError:
        raise
    except Exception as fault:  # openpyxl has no exception of its own for a broken file
        raise CrossfootError("this is not a readable .xlsx workbook: save it as .xlsx, with no password") from fault
    if not filled.sheets:
        raise CrossfootError("this workbook is not a crossfoot workpaper")
    return filled


_Cells = Sequence[str | datetime]


def _sheets(content: bytes) -> Iterator[tuple[str, list[_Cells]]]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > UNPACKED_LIMIT:
            raise CrossfootError(f"this workbook unpacks to more than the limit of {UNPACKED_LIMIT >> 20} MB")
    for sheet in openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True):
        sheet.reset_dimensions()  # not every program records them truly
        yield sheet.title, [list(map(_value, cells)) for cells in sheet.iter_rows()]


def _sheet(name: str, cells: list[_Cells]) -> FilledSheet | None:
    keyed = [(at, column) for at, row in enumerate(cells) for column, cell in enumerate(row) if _key(cell)]
    first = keyed[0][0] if keyed else len(cells)
    head = max(range(first), key=lambda at: len(_named(cells[at])), default=-1)
    headers = [str(cell) for cell in cells[head]] if head >= 0 else []
    key = Counter(column for _, column in keyed).most_common(1)[0][0] if keyed else None
    columns = _columns(headers, key)
    if not keyed and len(columns.keys() & {"decision", "correction", "who", "note"}) < 2:
        return None
    body = cells[head + 1 :]
    columns |= _quoting_columns(body)
    others = {}
    for at in sorted(set(range(max(map(len, cells)))) - set(columns.values())):
        header = headers[at] if at < len(headers) else ""
        if not _is_ours(header) and (filled := [str(row[at]) for row in body if at < len(row) and row[at]]):
            others[get_column_letter(at + 1)] = [header, *filled]
    rows = [_row(number, row, columns) for number, row in enumerate(body, head + 2) if any(row)]
    title = _meanings("report", tuple(f"title-{verdict}" for verdict in Verdict)).get(name.casefold(), "unchecked")
    return FilledSheet(name, Verdict(title.removeprefix("title-")), rows, others)


def _named(headers: _Cells) -> dict[str, int]:
    """Return the columns whose headers are as crossfoot wrote them, in either language."""
    meanings = _meanings("workpaper", _ENTRIES)
    return {key: at for at, cell in reversed([*enumerate(headers)]) if (key := meanings.get(str(cell).casefold()))}


def _columns(headers: Sequence[str], key: int | None) -> dict[str, int]:
    """Return the column of each entry. One whose header was edited is known by its position, or by how it begins."""
    columns = _named(headers) | ({} if key is None else {"key": key})
    starts = {at - _ENTRIES.index(name) for name, at in columns.items()}
    if len(starts) == 1 and (start := starts.pop()) >= 0:
        in_order = {name: start + offset for offset, name in enumerate(_ENTRIES)}
        return {name: at for name, at in in_order.items() if at >= len(headers) or not _is_ours(headers[at])} | columns
    for said, name in _meanings("workpaper", _ENTRIES).items():
        alike = [at for at, header in enumerate(headers) if header.casefold().startswith(said) and not _is_ours(header)]
        if name not in columns and len(alike) == 1:
            columns[name] = alike[0]
    return columns


def _quoting_columns(body: Sequence[_Cells]) -> dict[str, int]:
    """Return the columns of the figure and of its sentence, which are known by the one being marked in the other."""
    for row in body:
        for figure, passage in permutations([at for at, cell in enumerate(row) if cell], 2):
            if _quote(str(row[figure]), str(row[passage])):
                return {"figure": figure, "passage": passage}
    return {}


def _quote(figure: str, passage: str) -> tuple[str, str, str] | None:
    for template in catalogue()["workpaper.marked"].values():
        before, marked, after = passage.partition(template.format(figure=figure))
        if marked:
            return before, figure, after
    return None


def _row(number: int, cells: _Cells, columns: Mapping[str, int]) -> Row:
    named = {name: cells[at] for name, at in columns.items() if at < len(cells)}
    decision, correction, who, note, figure, passage = (
        str(named.get(name, "")) for name in ("decision", "correction", "who", "note", "figure", "passage")
    )
    when = named.get("when")
    when = when.astimezone(UTC) if isinstance(when, datetime) and 1970 < when.year < 3000 else None
    shown = tuple(str(cell) for at, cell in enumerate(cells) if cell and at not in columns.values())
    return Row(number, _key(named.get("key")), _quote(figure, passage), shown, decision, correction, who, note, when)


def _key(cell: object) -> Key | None:
    found = _KEY.fullmatch(cell) if isinstance(cell, str) else None
    return Key(*found.groups()) if found else None


@cache
def _meanings(prefix: str, keys: tuple[str, ...]) -> dict[str, str]:
    return {said.casefold(): key for key in keys for said in (key, *catalogue()[f"{prefix}.{key}"].values())}


def _is_ours(header: str) -> bool:
    return re.sub(r"\d+", "{number}", header) in _our_words()


@cache
def _our_words() -> set[str]:
    return {said for key, words in catalogue().items() if not key.startswith("app.") for said in words.values()}


def _value(cell: Any) -> str | datetime:
    """Return a cell's text. A correction that was pasted in as a number is read as the cell shows it."""
    content = cell.value
    if isinstance(content, datetime):
        return content
    if not isinstance(content, int | float):
        return "" if content is None else str(content).strip()
    pattern = cell.number_format.split(";")[0]
    if "0" not in pattern:
        return f"{content:.15g}"
    grouping, decimals = "," * ("," in pattern), pattern.partition(".")[2].count("0")
    return format(content, f"{grouping}.{decimals}{'%' if '%' in pattern else 'f'}")
