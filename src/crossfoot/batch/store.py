"""The output folder: a result for each file, the summaries, and a ledger of what has been done."""

import json
import os
import sqlite3
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import asdict, dataclass
from pathlib import Path, PurePosixPath

from crossfoot.batch.job import Row, sha256
from crossfoot.errors import CrossfootError
from crossfoot.saving import keep_aside, write_whole

LEDGER = ".crossfoot-batch.sqlite"
VERSION = 1

_LONGEST_NAME = 230  # bytes. A system allows 255, and the rest is for what is added to a name
_SCHEMA = f"""
CREATE TABLE job (command TEXT NOT NULL);
CREATE TABLE records (name BLOB PRIMARY KEY, record TEXT NOT NULL);
CREATE TABLE written (sha256 TEXT PRIMARY KEY);
PRAGMA user_version = {VERSION}
"""


@dataclass(frozen=True, slots=True)
class Record:
    """What became of one file."""

    name: str
    key: str = ""  # of all that its result depends on
    sha256: str | None = None
    seconds: float = 0.0
    result: str | None = None  # its path inside the output folder
    result_sha256: str | None = None
    row: Row | None = None
    error: str | None = None
    ran_out_at: float | None = None  # the timeout, if that was the error


class Store:
    """One run has it at a time."""

    def __init__(self, folder: Path, command: str, warn: Callable[[str], None]) -> None:
        self.folder, self._warn = folder, warn
        _refuse_occupied(folder)
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as fault:
            raise CrossfootError(f"cannot make the folder {folder}: {fault.strerror}") from fault
        try:
            self._ledger = sqlite3.connect(folder / LEDGER, timeout=0)
        except sqlite3.Error as fault:
            raise CrossfootError(f"cannot write in {folder}: choose another folder") from fault
        try:
            self._open(command)
        except BaseException:
            self.close()
            raise

    def _open(self, command: str) -> None:
        """SQLite's lock works alike on every system, and ends with the process however that ends."""
        try:
            with self._ledger as ledger:
                ledger.execute("PRAGMA locking_mode = EXCLUSIVE")
                ledger.execute("BEGIN EXCLUSIVE")
                [version] = ledger.execute("PRAGMA user_version").fetchone()
                if version > VERSION:
                    raise CrossfootError(f"{self.folder} was written by a newer crossfoot: upgrade, or choose another")
                if version == 0:
                    for statement in _SCHEMA.split(";"):
                        ledger.execute(statement)
                    ledger.execute("INSERT INTO job VALUES (?)", (command,))
                [owner] = ledger.execute("SELECT command FROM job").fetchone()
        except sqlite3.Error as fault:
            if fault.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise CrossfootError(f"another run is writing to {self.folder}: wait, or choose another") from fault
            raise CrossfootError(f"cannot use {self.folder / LEDGER} ({fault}): choose a new folder") from fault
        if owner != command:
            raise CrossfootError(f"{self.folder} holds the results of `crossfoot {owner}`: choose another folder")

    def close(self) -> None:
        self._ledger.close()

    def recall(self, name: str) -> Record | None:
        found = self._ledger.execute("SELECT record FROM records WHERE name = ?", (os.fsencode(name),)).fetchone()
        return Record(**json.loads(found[0])) if found else None

    def remember(self, record: Record) -> None:
        self._put("records VALUES (?, ?)", os.fsencode(record.name), json.dumps(asdict(record)))

    def holds(self, name: str, digest: str | None) -> bool:
        path = self.folder / name
        return path.is_file() and sha256(path.read_bytes()) == digest

    def write(self, name: str, content: bytes) -> str:
        """Gives the content's hash. That is noted first, so a file of ours is known for one wherever a run is cut."""
        path, digest = self.folder / name, sha256(content)
        self._put("written VALUES (?)", digest)
        self._spare(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, content)
        return digest

    def discard(self, name: str) -> None:
        self._spare(self.folder / name)
        (self.folder / name).unlink(missing_ok=True)

    def _spare(self, path: Path) -> None:
        """A file that someone has edited, or put here, is theirs, and is moved out of the way."""
        if not path.is_file():
            return
        if self._ledger.execute("SELECT 1 FROM written WHERE sha256 = ?", (sha256(path.read_bytes()),)).fetchone():
            return
        keep_aside(path, self._warn)

    def _put(self, into: str, *values: object) -> None:
        try:
            with self._ledger as ledger:
                ledger.execute(f"INSERT OR REPLACE INTO {into}", values)
        except sqlite3.Error as fault:
            raise CrossfootError(f"cannot write in {self.folder}: {fault}") from fault


def _refuse_occupied(folder: Path) -> None:
    if not folder.exists() or (folder / LEDGER).exists():
        return
    if not folder.is_dir():
        raise CrossfootError(f"{folder} is a file: give a folder for the results")
    if any(not path.name.startswith(".") for path in folder.iterdir()):
        raise CrossfootError(f"{folder} holds other files: give a new or empty folder for the results")


def result_names(names: Collection[str]) -> dict[str, str]:
    """`2024/a.pdf` gives `results/2024/a.pdf.json`.

    A hash is added where a name must be cut short, or where a disk that ignores case would take two for one.
    """
    twins = Counter(map(_folded, names))
    results = {}
    for name in names:
        path = PurePosixPath("results", name)
        whole = os.fsencode(path.name)
        if len(whole) > _LONGEST_NAME or twins[_folded(name)] > 1:
            start = whole[:_LONGEST_NAME].decode(errors="ignore")
            path = path.with_name(f"{start}~{sha256(os.fsencode(name))[:8]}")
        results[name] = f"{path}.json"
    return results


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
