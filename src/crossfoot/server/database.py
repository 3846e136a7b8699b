"""The SQLite file in the data folder: its schema, its version, and transactions that survive a crash."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from crossfoot.errors import CrossfootError

VERSION = 1

_SCHEMA = f"""
BEGIN;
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
    counts TEXT NOT NULL DEFAULT '{{}}',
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
PRAGMA user_version = {VERSION};
COMMIT;
"""


class Database:
    def __init__(self, folder: Path) -> None:
        self.path = folder / "reviews.sqlite"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            with closing(sqlite3.connect(self.path)) as connection:
                [version] = connection.execute("PRAGMA user_version").fetchone()
                if version > VERSION:
                    raise CrossfootError(f"{self.path} was made by a newer crossfoot, and is left as it is: upgrade")
                self._lock = _lock(folder)
                if version == 0:
                    connection.executescript(_SCHEMA)
        except sqlite3.DatabaseError as fault:
            raise CrossfootError(f"cannot use {self.path} ({fault}): restore it, or choose another --data") from fault

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """On the disk by the time that it ends. What it deletes is overwritten, since notes quote the drafts."""
        with closing(sqlite3.connect(self.path, timeout=30)) as connection:
            connection.row_factory = sqlite3.Row
            connection.executescript("PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON")
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                yield connection

    def close(self) -> None:
        self._lock.close()


def _lock(folder: Path) -> sqlite3.Connection:
    """SQLite's lock works alike on every system, and ends with the process however that ends."""
    lock = sqlite3.connect(folder / "lock", timeout=0, check_same_thread=False)
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as fault:
        lock.close()
        raise CrossfootError(f"another crossfoot serve is using {folder}: stop it, or choose another --data") from fault
    return lock
