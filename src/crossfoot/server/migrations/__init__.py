"""The database's schema, as the steps that build it. A database of version n has had the first n."""

import sqlite3
from collections.abc import Callable
from pathlib import Path

from crossfoot.server.migrations.first_caches import anchor_decisions

_FIRST = """
CREATE TABLE reviews (id TEXT PRIMARY KEY, name TEXT NOT NULL, created TEXT NOT NULL);
CREATE TABLE drafts (
    review TEXT NOT NULL REFERENCES reviews ON DELETE CASCADE,
    number INTEGER NOT NULL,
    folder TEXT NOT NULL,
    files TEXT NOT NULL,
    created TEXT NOT NULL,
    state TEXT NOT NULL DEFAULT 'waiting',
    attempts INTEGER NOT NULL DEFAULT 0,
    error TEXT NOT NULL DEFAULT '',
    counts TEXT NOT NULL DEFAULT '{}',
    PRIMARY KEY (review, number)
);
CREATE TABLE actions (id INTEGER PRIMARY KEY AUTOINCREMENT, review TEXT NOT NULL REFERENCES reviews ON DELETE CASCADE);
CREATE TABLE decisions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    review TEXT NOT NULL,
    made_by INTEGER NOT NULL REFERENCES actions ON DELETE CASCADE,
    retired_by INTEGER REFERENCES actions ON DELETE SET NULL,
    finding TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    outcome TEXT NOT NULL,
    who TEXT NOT NULL,
    made TEXT NOT NULL,
    note TEXT NOT NULL,
    correction TEXT NOT NULL
);
CREATE INDEX decisions_of_finding ON decisions (review, finding);
CREATE INDEX decisions_made ON decisions (made_by);
CREATE INDEX decisions_retired ON decisions (retired_by);
"""

_SECOND = """
-- The folder of the draft that a decision was made on, and its figure there, as JSON. Empty where they are not known.
ALTER TABLE decisions ADD COLUMN draft TEXT NOT NULL DEFAULT '';
ALTER TABLE decisions ADD COLUMN figure TEXT NOT NULL DEFAULT '';
-- Folders that a user has deleted, and that may still be on the disk. No other folder is ever removed.
CREATE TABLE discarded (folder TEXT PRIMARY KEY);
CREATE TABLE ties (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    review TEXT NOT NULL,
    made_by INTEGER NOT NULL REFERENCES actions ON DELETE CASCADE,
    retired_by INTEGER REFERENCES actions ON DELETE SET NULL,
    draft TEXT NOT NULL,
    kind TEXT NOT NULL,
    who TEXT NOT NULL,
    made TEXT NOT NULL,
    places TEXT NOT NULL
);
CREATE INDEX ties_made ON ties (made_by);
CREATE INDEX ties_retired ON ties (retired_by);
-- A review that nobody has named goes by its first draft that could be checked.
UPDATE reviews SET name = '';
"""


def _run(rows: sqlite3.Connection, script: str) -> None:
    """Run each statement inside the open transaction, which `executescript` would commit first."""
    for statement in script.split(";\n"):
        rows.execute(statement)


def _first(rows: sqlite3.Connection, _: Path) -> None:
    _run(rows, _FIRST)


def _second(rows: sqlite3.Connection, folder: Path) -> None:
    _run(rows, _SECOND)
    anchor_decisions(rows, folder / "drafts")


MIGRATIONS: tuple[Callable[[sqlite3.Connection, Path], None], ...] = (_first, _second)
