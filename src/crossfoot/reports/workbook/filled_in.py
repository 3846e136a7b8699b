"""Read the decisions back from a workpaper that a colleague has filled in."""

import io
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

import openpyxl

from crossfoot.errors import CrossfootError
from crossfoot.language.wording import catalogue
from crossfoot.reports.workbook import KEY_VERSION
from crossfoot.review.decisions import Decision, Outcome

UNPACKED_LIMIT = 400 * 2**20
_COLUMNS = ("key", "decision", "correction", "who", "note", "when")


@dataclass
class FilledIn:
    decisions: list[Decision] = field(default_factory=list)
    unclear: list[str] = field(default_factory=list)  # such as `Conflicts!7`: written in, but with no decision we know


def read(content: bytes, anonymous: str) -> FilledIn:
    """Columns are found by their headers, in either language, so rows may be sorted and columns added or moved."""
    try:
        sheets = list(_sheets(content))
    except CrossfootError:
        raise
    except Exception as fault:  # openpyxl has no exception of its own for a broken file
        raise CrossfootError("this is not a readable .xlsx workbook: save it as .xlsx, with no password") from fault
    if not sheets:
        raise CrossfootError("this workbook is not a crossfoot workpaper, or its hidden key column was deleted")
    filled, outcomes = FilledIn(), _meanings("report", [*Outcome, "disputed"])
    for name, rows in sheets:
        for number, row in rows:
            said = _text(row.get("decision")).casefold()
            outcome, key = outcomes.get(said), _text(row.get("key")).split(" ", 2)
            if outcome == "disputed" or not (said or _text(row.get("note")) or _text(row.get("correction"))):
                continue
            if outcome is None or len(key) != 3 or key[0] != KEY_VERSION:
                filled.unclear.append(f"{name}!{number}")
            else:
                filled.decisions.append(_decision(row, Outcome(outcome), key, anonymous))
    return filled


def _sheets(content: bytes) -> Iterator[tuple[str, list[tuple[int, dict[str, Any]]]]]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > UNPACKED_LIMIT:
            raise CrossfootError(f"this workbook unpacks to more than the limit of {UNPACKED_LIMIT >> 20} MB")
    headers = _meanings("workpaper", _COLUMNS)
    for sheet in openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True):
        columns: dict[int, str] = {}
        rows = []
        sheet.reset_dimensions()  # not every program records them truly
        for number, cells in enumerate(sheet.iter_rows(), 1):
            if {"key", "decision"} <= set(columns.values()):
                rows.append((number, {key: cells[at] for at, key in columns.items() if at < len(cells)}))
            else:
                named = ((at, headers.get(_text(cell).casefold())) for at, cell in enumerate(cells))
                columns = {at: key for at, key in named if key}
        if {"key", "decision"} <= set(columns.values()):
            yield sheet.title, rows


def _meanings(prefix: str, keys: Sequence[str]) -> dict[str, str]:
    return {said.casefold(): key for key in keys for said in (key, *catalogue()[f"{prefix}.{key}"].values())}


def _decision(row: Mapping[str, Any], outcome: Outcome, key: Sequence[str], anonymous: str) -> Decision:
    when = getattr(row.get("when"), "value", None)
    when = when.astimezone(UTC) if isinstance(when, datetime) and when.year > 1970 else datetime.now(UTC)
    correction = _text(row.get("correction")) if outcome is Outcome.MISTAKE else ""
    return Decision(
        key[2], key[1], outcome, _text(row.get("who")) or anonymous, when, _text(row.get("note")), correction
    )


def _text(cell: Any) -> str:
    """A correction that was pasted in as a number is read as the cell shows it."""
    content = getattr(cell, "value", None)
    if not isinstance(content, int | float):
        return "" if content is None else str(content).strip()
    pattern = cell.number_format.split(";")[0]
    if "0" not in pattern:
        return f"{content:.15g}"
    grouping, decimals = "," * ("," in pattern), pattern.partition(".")[2].count("0")
    return format(content, f"{grouping}.{decimals}{'%' if '%' in pattern else 'f'}")
