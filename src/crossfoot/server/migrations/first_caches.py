"""Find the figure of each decision in a database of version 1, which kept only two hashes of it.

The figures stand in that version's caches, which are pickles. Every class or function that a pickle names is read here
as the same empty holder, so nothing is imported or called, whoever wrote the file.
"""

import io
import pickle
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from crossfoot.records.checks import Verdict
from crossfoot.records.document import Cell, Document, Paragraph, Place, Table, Text
from crossfoot.review.tables import identities
from crossfoot.server.sightings import Sighting, as_json


class _Holder:
    """Stands for any object. `state` is a record's fields in their order, or an enumeration's value."""

    state: Any

    def __new__(cls, *arguments: object) -> "_Holder":
        made = super().__new__(cls)
        made.state = arguments
        return made

    def __setstate__(self, state: object) -> None:
        self.state = state


class _DataOnly(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> type:
        return _Holder


def anchor_decisions(rows: sqlite3.Connection, files: Path) -> None:
    """Give each decision the last draft that had its figure when it was made."""
    drafts = "SELECT * FROM drafts WHERE state != 'failed' AND review IN (SELECT review FROM decisions) ORDER BY number"
    for draft in rows.execute(drafts).fetchall():
        since = draft["folder"], draft["review"], draft["created"]
        rows.executemany(
            "UPDATE decisions SET figure = ?1, draft = ?4 "
            "WHERE review = ?5 AND finding = ?2 AND fingerprint = ?3 AND (made >= ?6 OR figure = '')",
            [(as_json(seen), seen.id, seen.fingerprint, *since) for seen in _sightings(files / draft["folder"])],
        )
    # Where the cache is gone, a decision's draft is still known if there was no other at the time.
    rows.execute(
        "UPDATE decisions SET draft = (SELECT CASE count(*) WHEN 1 THEN folder ELSE '' END FROM drafts "
        "WHERE review = decisions.review AND state != 'failed' AND created <= made) WHERE draft = ''"
    )


def _sightings(folder: Path) -> list[Sighting]:
    for path in folder.glob("checked-*.pickle"):
        try:
            return list(_read(_DataOnly(io.BytesIO(path.read_bytes())).load().state["result"]))
        except Exception:  # a damaged pickle can raise anything
            continue
    return []


def _read(result: _Holder) -> Iterator[Sighting]:
    sources, findings, unreached = result.state[:3]
    in_tables = {place.block: place for place in map(_place, unreached)}
    for finding in findings:
        name, fingerprint, _, check = finding.state[:4]
        verdict, subject = Verdict(*check.state[1].state), _place(check.state[2])
        yield Sighting(name, fingerprint, verdict, subject)
        if not subject.document:
            in_tables.setdefault(subject.block, subject)
    blocks = sources[0].state[-1].state[1]
    for block, table in identities(Document("", tuple(map(_block, blocks)))).items():
        if block in in_tables:
            yield Sighting(*table, Verdict.UNCHECKED, in_tables[block])


def _place(held: _Holder) -> Place:
    document, block, cell, start, text, context, offset, page, _, _, headings, caption, row, column = held.state[:14]
    labels = {"caption": caption, "row_label": row, "column_label": column}
    return Place(document, block, cell, start, text, context, offset, page, headings=headings, **labels)


def _block(held: _Holder) -> Table | Paragraph:
    """Return a table's cells, from which its id is made. Of any other block, only its position matters."""
    if isinstance(held.state[0], _Holder):
        return Paragraph(Text(""))
    return Table(tuple(tuple(Cell(Text(c.state[0].state[0]), *c.state[1:3]) for c in row) for row in held.state[0]))
