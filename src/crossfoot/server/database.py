"""The SQLite file in the data folder: its version, and transactions that survive a crash or a power cut."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from crossfoot.errors import CrossfootError
from crossfoot.server.migrations import MIGRATIONS

VERSION = len(MIGRATIONS)

# A transaction commits when its journal is deleted, and only EXTRA syncs that deletion: with FULL, a power cut may
# bring the journal back and undo the transaction. On macOS a plain sync stops at the drive's cache, hence fullfsync.
# What is deleted is overwritten, since notes quote the drafts.
_PRAGMAS = "foreign_keys = ON", "synchronous = EXTRA", "fullfsync = ON", "secure_delete = ON"


class Database:
    def __init__(self, folder: Path) -> None:
        self.path = folder / "reviews.sqlite"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            version = self._version()
            self._lock = _lock(folder)
            with suppress(PermissionError):  # only its owner can change that
                self.path.chmod(0o600)  # the folder may be one that others can read
            with self.transaction() as rows:
                for reached, migrate in enumerate(MIGRATIONS[version:], version + 1):
                    migrate(rows, folder)
                    rows.execute(f"PRAGMA user_version = {reached}")
        except sqlite3.DatabaseError as fault:
            raise CrossfootError(
                f"cannot use {self.path} ({fault}): restore it, or move it away to start again from the uploaded files"
            ) from fault

    def _version(self) -> int:
        with closing(sqlite3.connect(self.path)) as connection:
            [version] = connection.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise CrossfootError(f"{self.path} was made by a newer crossfoot, and is left as it is: upgrade")
            if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("it is damaged")
        return int(version)

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """Give a connection whose changes are on the disk by the time that the block ends."""
        with closing(sqlite3.connect(self.path, timeout=30)) as connection:
            connection.row_factory = sqlite3.Row
            connection.executescript("".join(f"PRAGMA {pragma};" for pragma in _PRAGMAS))
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                yield connection

    def close(self) -> None:
        self._lock.close()


def _lock(folder: Path) -> sqlite3.Connection:
    """SQLite's lock works alike on every system, and ends with the process however that ends."""
    lock = sqlite3.connect(folder / "lock", timeout=0, check_same_thread=False)
    try:
        lock.execute("PRAGMA journal_mode = OFF")  # so that the server starts on a full disk
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as fault:
        lock.close()
        raise CrossfootError(f"another crossfoot serve is using {folder}: stop it, or choose another --data") from fault
    return lock
