"""A checked draft, kept beside its files. It is only a cache: if it is damaged or stale, the draft is checked again."""

import hashlib
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import TypeVar

from crossfoot.drafts.by_hand import with_marks
from crossfoot.drafts.memory import Mark
from crossfoot.drafts.outline import Position
from crossfoot.language.wording import catalogue
from crossfoot.records.document import Block, Table, Text
from crossfoot.records.expression import Operand
from crossfoot.records.result import Finding, Result, Source
from crossfoot.reports.version import version
from crossfoot.review.tables import cell_findings
from crossfoot.review.unread import picture_findings, unread_parts
from crossfoot.saving import write_whole
from crossfoot.server.layout import Layout, Spot, key, layouts
from crossfoot.server.packing import Packer, UnreadableError
from crossfoot.server.sightings import Sighting, Sightings, sightings
from crossfoot.server.store import Draft
from crossfoot.workers import without_collecting

Cached = TypeVar("Cached", "Checked", Sightings)


@dataclass(frozen=True)
class Checked:
    result: Result
    layouts: list[Layout]
    marks: dict[int, Mark] = field(default_factory=dict)  # the ties by hand that are in the result, by their numbers

    def tied(self, marks: dict[int, Mark]) -> "Checked":
        """Return the draft with these ties by hand in force. The cache holds it without any."""
        return Checked(with_marks(self.result, list(marks.values())), self.layouts, marks) if marks else self

    @cached_property
    def by_position(self) -> dict[Position, Operand]:
        """Every number of every document."""
        return {figure.place.position: figure for figure in self.result.figures}

    @cached_property
    def by_key(self) -> dict[tuple[int, str], Operand]:
        return {(figure.place.document, key(figure.place)): figure for figure in self.result.figures}

    @cached_property
    def findings(self) -> dict[str, Finding]:
        """All that a reviewer can decide on, by id: the findings, table figures that no check is about, pictures."""
        entries = *self.result.checks, *cell_findings(self.result), *picture_findings(self.result)
        return {finding.id: finding for finding in entries}

    @cached_property
    def sightings(self) -> Sightings:
        return sightings(self.result, self.findings.values())

    @property
    def counts(self) -> dict[str, int]:
        """How many findings have each verdict, and as `unread`, how many pages and other parts were not read."""
        sources = self.result.documents
        unread = sum(len(source.unread_pages) + len(unread_parts(source)) for source in sources)
        return {**Counter(finding.verdict.value for finding in self.findings.values()), "unread": unread}


_PACKER = Packer(Checked, Layout, Spot, Sighting, Sightings)


def save(draft: Draft, result: Result) -> Checked:
    """The sightings get a file of their own, since every other draft needs them and nothing else of this one."""
    settings = result.settings and Path(result.settings).name
    light = replace(result, documents=tuple(map(_lightened, result.documents)), settings=settings)
    checked = Checked(light, layouts(result))
    discard(draft)
    write_whole(_path(draft, Sightings), _PACKER.pack(checked.sightings))
    write_whole(_path(draft, Checked), _PACKER.pack(checked))
    return checked


def is_saved(draft: Draft) -> bool:
    return _path(draft, Checked).exists() and _path(draft, Sightings).exists()


def load(draft: Draft, kind: type[Cached]) -> Cached | None:
    """Return what was saved of this kind, or None where it is missing or cannot be read."""
    try:
        with without_collecting():
            found = _PACKER.unpack(_path(draft, kind).read_bytes())
    except (OSError, UnreadableError):
        return None
    return found if isinstance(found, kind) else None


def discard(draft: Draft) -> None:
    """Delete the caches of every version. The uploads stand in folders, and are not touched."""
    for ending in ("json.gz", "pickle", "part"):
        for path in draft.folder.glob(f"*.{ending}"):
            path.unlink(missing_ok=True)


def _path(draft: Draft, kind: type) -> Path:
    return draft.folder / f"{kind.__name__.lower()}-{_stamp()}.json.gz"


@cache
def _stamp() -> str:
    return hashlib.sha256(" ".join([version(), _PACKER.shape, *sorted(catalogue())]).encode()).hexdigest()[:12]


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
