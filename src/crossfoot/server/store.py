"""Reviews and their drafts: rows in the database, and a folder of files for each draft."""

import json
import os
import re
import secrets
import shutil
import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path, PureWindowsPath
from typing import IO, Literal, NamedTuple

from crossfoot.reports.plain import plain
from crossfoot.server.database import Database

State = Literal["waiting", "checking", "done", "failed"]

ATTEMPTS = 2  # a check that keeps being cut off may be what stops the machine

_FOLDER = re.compile("[0-9a-f]{32}")
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


class MissingError(LookupError):
    """There is no such review, draft, finding or page."""


class Upload(NamedTuple):
    name: str
    content: IO[bytes]


@dataclass(frozen=True)
class Draft:
    review: str
    number: int
    folder: Path
    files: tuple[str, ...]  # the filing, then its companions and any settings
    created: datetime
    state: State
    error: str
    counts: Mapping[str, int]

    @property
    def paths(self) -> list[Path]:
        return [self.folder / str(index) / name for index, name in enumerate(self.files)]

    @property
    def documents(self) -> list[Path]:
        return [path for path in self.paths if path != self.config]

    @property
    def config(self) -> Path | None:
        return next((path for path in self.paths[1:] if path.suffix.lower() == ".toml"), None)


@dataclass(frozen=True)
class Review:
    id: str
    name: str
    created: datetime
    drafts: tuple[Draft, ...]


class Store:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._files = database.path.parent / "drafts"
        self._files.mkdir(mode=0o700, exist_ok=True)

    def recover(self, cut_off: str) -> None:
        """After a crash: queue the checks that were cut off, and finish deleting what was being deleted."""
        with self._database.transaction() as rows:
            rows.execute(
                "UPDATE drafts SET state = 'failed', error = ? WHERE state = 'checking' AND attempts >= ?",
                (cut_off, ATTEMPTS),
            )
            rows.execute("UPDATE drafts SET state = 'waiting' WHERE state = 'checking'")
            wanted = {row["folder"] for row in rows.execute("SELECT folder FROM drafts")}
        for folder in self._files.iterdir():
            if _FOLDER.fullmatch(folder.name) and folder.name not in wanted:
                shutil.rmtree(folder, ignore_errors=True)

    def reviews(self) -> list[Review]:
        with self._database.transaction() as rows:
            return [self._review(rows, row) for row in rows.execute("SELECT * FROM reviews ORDER BY created DESC")]

    def review(self, review: str) -> Review:
        with self._database.transaction() as rows:
            return self._review(rows, _review_row(rows, review))

    def draft(self, review: str, number: int) -> Draft:
        for draft in self.review(review).drafts:
            if draft.number == number:
                return draft
        raise MissingError(f"this review has no draft {number}")

    def add_draft(self, review: str | None, uploads: Sequence[Upload]) -> str:
        """To a review, or to a new one, whose id is returned. The files are on the disk before the row is."""
        folder, now = self._files / secrets.token_hex(16), datetime.now(UTC).isoformat()
        try:
            names = [_save(upload, folder / str(index)) for index, upload in enumerate(uploads)]
            with self._database.transaction() as rows:
                if review is None:
                    review = secrets.token_hex(8)
                    rows.execute("INSERT INTO reviews VALUES (?, ?, ?)", (review, names[0], now))
                _review_row(rows, review)
                [last] = rows.execute("SELECT count(*) FROM drafts WHERE review = ?", (review,)).fetchone()
                rows.execute(
                    "INSERT INTO drafts (review, number, folder, files, created) VALUES (?, ?, ?, ?, ?)",
                    (review, last + 1, folder.name, json.dumps(names), now),
                )
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise
        return review

    def forget(self, review: str) -> Sequence[Draft]:
        """Delete a review's rows, and return the drafts whose folders are now to be removed."""
        with self._database.transaction() as rows:
            drafts = self._review(rows, _review_row(rows, review)).drafts
            rows.execute("DELETE FROM reviews WHERE id = ?", (review,))
        return drafts

    def take_waiting(self) -> Draft | None:
        with self._database.transaction() as rows:
            row = rows.execute("SELECT * FROM drafts WHERE state = 'waiting' ORDER BY created").fetchone()
            if row is None:
                return None
            rows.execute(
                "UPDATE drafts SET state = 'checking', attempts = attempts + 1 WHERE folder = ?", (row["folder"],)
            )
            return self._draft(row)

    def settle(self, draft: Draft, state: State, error: str = "", counts: Mapping[str, int] | None = None) -> None:
        with self._database.transaction() as rows:
            rows.execute(
                "UPDATE drafts SET state = ?, attempts = 0, error = ?, counts = ? WHERE folder = ?",
                (state, plain(error), json.dumps(counts or {}), draft.folder.name),
            )

    def _review(self, rows: sqlite3.Connection, row: sqlite3.Row) -> Review:
        drafts = rows.execute("SELECT * FROM drafts WHERE review = ? ORDER BY number", (row["id"],))
        return Review(row["id"], row["name"], datetime.fromisoformat(row["created"]), tuple(map(self._draft, drafts)))

    def _draft(self, row: sqlite3.Row) -> Draft:
        folder, files = self._files / row["folder"], tuple(json.loads(row["files"]))
        created, counts = datetime.fromisoformat(row["created"]), json.loads(row["counts"])
        return Draft(row["review"], row["number"], folder, files, created, row["state"], row["error"], counts)


def _review_row(rows: sqlite3.Connection, review: str) -> sqlite3.Row:
    row: sqlite3.Row | None = rows.execute("SELECT * FROM reviews WHERE id = ?", (review,)).fetchone()
    if row is None:
        raise MissingError("there is no such review; it may have been deleted")
    return row


def _save(upload: Upload, folder: Path) -> str:
    path = folder / safe_name(upload.name)
    folder.mkdir(parents=True)
    with path.open("xb") as file:
        shutil.copyfileobj(upload.content, file)
        file.flush()
        os.fsync(file.fileno())
    return path.name


def safe_name(given: str) -> str:
    """The file's own name, as far as every file system allows it."""
    name = PureWindowsPath(re.sub(r'[:*?"<>|]', "_", plain(given)))
    stem = name.stem.encode()[:120].decode(errors="ignore").strip(" .") or "filing"
    return ("_" if _DEVICE.match(stem) else "") + stem + name.suffix[:12].rstrip(" .")
