"""A checked draft, kept beside its files. It is only a cache: another version of crossfoot checks the draft again."""

import hashlib
import pickle
from dataclasses import dataclass, fields, replace
from functools import cache, cached_property
from pathlib import Path

from crossfoot.records.checks import Check
from crossfoot.records.document import Block, Cell, Document, Place, Table, Text
from crossfoot.records.expression import Operand
from crossfoot.records.result import Finding, Result, Source
from crossfoot.reports.version import version
from crossfoot.review.drafts import Earlier, remembered
from crossfoot.review.tables import Identity, identities, table_findings
from crossfoot.saving import write_whole
from crossfoot.server.layout import Layout, layouts
from crossfoot.server.store import Draft
from crossfoot.workers import without_collecting


@dataclass(frozen=True)
class Checked:
    result: Result
    layouts: list[Layout]

    @cached_property
    def findings(self) -> dict[str, Finding]:
        return {finding.id: finding for finding in (*self.result.checks, *table_findings(self.result))}

    @cached_property
    def tables(self) -> dict[int, Identity]:
        return identities(self.result.documents[0].content)

    @cached_property
    def fingerprints(self) -> dict[str, str]:
        """Of all that can be decided on: the findings, and each table as a whole."""
        return dict(self.tables.values()) | {name: finding.fingerprint for name, finding in self.findings.items()}


def save(draft: Draft, result: Result) -> None:
    placed = layouts(result)
    checked = Checked(replace(result, documents=tuple(map(_lightened, result.documents))), placed)
    write_whole(_path(draft, "earlier"), pickle.dumps([remembered(finding) for finding in result.checks]))
    write_whole(_path(draft, "checked"), pickle.dumps(checked))


def is_saved(draft: Draft) -> bool:
    return _path(draft, "checked").exists()


def load(draft: Draft) -> Checked:
    data = _path(draft, "checked").read_bytes()
    with without_collecting():
        checked: Checked = pickle.loads(data)
    return checked


def load_as_earlier(draft: Draft) -> list[Earlier]:
    earlier: list[Earlier] = pickle.loads(_path(draft, "earlier").read_bytes())
    return earlier


def _path(draft: Draft, name: str) -> Path:
    return draft.folder / f"{name}-{_stamp()}.pickle"


@cache
def _stamp() -> str:
    kinds = Result, Source, Finding, Check, Operand, Place, Document, Table, Cell, Text, Layout, Earlier
    shapes = [field.name for kind in kinds for field in fields(kind)]
    return hashlib.sha256(" ".join([version(), *shapes]).encode()).hexdigest()[:12]


def _lightened(source: Source) -> Source:
    """Reports name the file and not our folder. A PDF's boxes are in the places by now, and are slow to load."""
    content = source.content
    if source.format == "pdf":
        content = replace(content, blocks=tuple(map(_unanchored, content.blocks)))
    return replace(source, path=Path(source.path).name, content=content)


def _unanchored(block: Block) -> Block:
    if not isinstance(block, Table):
        return replace(block, text=Text(block.text.string))
    cells = {(cell.row, cell.column): replace(cell, text=Text(cell.text.string)) for cell in block.cells()}
    return replace(block, rows=tuple(tuple(cells[cell.row, cell.column] for cell in row) for row in block.rows))
