"""Reviews and their drafts: rows in the database, and a folder of files for each draft."""

import json
import secrets
import shutil
import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from crossfoot.errors import CrossfootError
from crossfoot.reports.plain import plain
from crossfoot.server import uploads
from crossfoot.server.database import Database
from crossfoot.server.uploads import Upload

State = Literal["waiting", "checking", "done", "failed"]

ATTEMPTS = 2  # a check that keeps being cut off may be what stops the machine


class MissingError(LookupError):
    """There is no such review, draft, finding or page."""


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
        return next((path for path in self.paths[1:] if is_settings(path.name)), None)


@dataclass(frozen=True)
class Review:
    id: str
    given_name: str
    created: datetime
    drafts: tuple[Draft, ...]

    @property
    def good_drafts(self) -> list[Draft]:
        return [draft for draft in self.drafts if draft.state != "failed"]

    @property
    def name(self) -> str:
        return self.given_name or (self.good_drafts or self.drafts[-1:])[0].files[0]

    def before(self, draft: Draft) -> Draft | None:
        """Return the draft that this one is compared with."""
        return next((other for other in reversed(self.good_drafts) if other.number < draft.number), None)

    @property
    def kept_files(self) -> list[Path]:
        """The companions and settings that the next draft inherits.

        They are those of the last good draft, and of the failed drafts since, but for a file that caused the failure.
        """
        first = max((at for at, draft in enumerate(self.drafts) if draft.state != "failed"), default=0)
        kept: dict[str, Path] = {}
        for draft in self.drafts[first:]:
            kept |= {role(path.name): path for path in draft.paths[1:] if not draft.error.startswith(f"{path.name}:")}
        return list(kept.values())


def is_settings(name: str) -> bool:
    return name.lower().endswith(".toml")


def role(name: str) -> str:
    """Return what a file is to a draft. A file replaces another that has the same role."""
    return ".toml" if is_settings(name) else uploads.safe_name(name)


class Store:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._files = database.path.parent / "drafts"
        self._files.mkdir(mode=0o700, exist_ok=True)

    def recover(self, cut_off: str) -> None:
        """After a crash: queue the checks that were cut off, finish what was being deleted, and list lost files."""
        self.sweep()
        uploads.drop_unfinished(self._files)
        with self._database.transaction() as rows:
            rows.execute(
                "UPDATE drafts SET state = 'failed', error = ? WHERE state = 'checking' AND attempts >= ?",
                (cut_off, ATTEMPTS),
            )
            rows.execute("UPDATE drafts SET state = 'waiting' WHERE state = 'checking'")
            known = {row[0] for row in rows.execute("SELECT folder FROM drafts UNION SELECT folder FROM discarded")}
            for folder in uploads.folders(self._files):
                if folder.name not in known and (names := uploads.names_in(folder)):
                    # The database was lost, or is an older copy. The draft is checked when someone opens it.
                    uploaded = datetime.fromtimestamp((folder / "0").stat().st_mtime, UTC)
                    _add_draft(rows, None, folder, names, uploaded, "done")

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

    def rename(self, review: str, name: str) -> None:
        with self._database.transaction() as rows:
            rows.execute("UPDATE reviews SET name = ? WHERE id = ?", (plain(name), review))

    def add_draft(self, review: str | None, files: Sequence[Upload]) -> str:
        """Add a draft to a review, or to a new one, whose id is returned. The files are on the disk before the row."""
        folder, names = uploads.keep(files, self._files)
        try:
            with self._database.transaction() as rows:
                return _add_draft(rows, review, folder, names, datetime.now(UTC), "waiting")
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise

    def forget(self, review: str, draft: Draft | None = None) -> list[Draft]:
        """Delete the rows of one draft, or of a whole review. Return the drafts, whose folders `sweep` removes."""
        with self._database.transaction() as rows:
            drafts = self._review(rows, _review_row(rows, review)).drafts
            if draft is None:
                rows.execute("DELETE FROM reviews WHERE id = ?", (review,))
            elif len(drafts) > 1:
                rows.execute("DELETE FROM drafts WHERE folder = ?", (draft.folder.name,))
            else:
                raise CrossfootError("this is the review's only draft; delete the review instead")
            gone = [draft] if draft else list(drafts)
            rows.executemany("INSERT OR IGNORE INTO discarded VALUES (?)", [(each.folder.name,) for each in gone])
        return gone

    def sweep(self) -> None:
        """Remove the folders of deleted drafts. One that is in use is tried again the next time."""
        with self._database.transaction() as rows:
            discarded = {row["folder"] for row in rows.execute("SELECT folder FROM discarded")}
            for folder in uploads.folders(self._files):
                if folder.name in discarded:
                    shutil.rmtree(folder, ignore_errors=True)
            removed = [(name,) for name in discarded if not (self._files / name).exists()]
            rows.executemany("DELETE FROM discarded WHERE folder = ?", removed)

    def take_waiting(self) -> Draft | None:
        with self._database.transaction() as rows:
            row = rows.execute("SELECT * FROM drafts WHERE state = 'waiting' ORDER BY created, number").fetchone()
            if row is None:
                return None
            rows.execute(
                "UPDATE drafts SET state = 'checking', attempts = attempts + 1 WHERE folder = ?", (row["folder"],)
            )
            return self._draft(row)

    def requeue(self, draft: Draft) -> None:
        with self._database.transaction() as rows:
            again = "UPDATE drafts SET state = 'waiting', error = '' WHERE folder = ? AND state IN ('done', 'failed')"
            rows.execute(again, (draft.folder.name,))

    def settle(self, draft: Draft, state: State, error: str = "", counts: Mapping[str, int] | None = None) -> None:
        with self._database.transaction() as rows:
            rows.execute(
                "UPDATE drafts SET state = ?, attempts = 0, error = ?, counts = ? WHERE folder = ?",
                (state, plain(error), json.dumps(counts or {}), draft.folder.name),
            )

    def note_counts(self, draft: Draft, counts: Mapping[str, int]) -> None:
        if counts != draft.counts:
            with self._database.transaction() as rows:
                rows.execute("UPDATE drafts SET counts = ? WHERE folder = ?", (json.dumps(counts), draft.folder.name))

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


def _add_draft(
    rows: sqlite3.Connection, review: str | None, folder: Path, names: list[str], created: datetime, state: State
) -> str:
    if review is None:
        review = secrets.token_hex(8)
        rows.execute("INSERT INTO reviews VALUES (?, '', ?)", (review, created.isoformat()))
    _review_row(rows, review)
    [last] = rows.execute("SELECT coalesce(max(number), 0) FROM drafts WHERE review = ?", (review,)).fetchone()
    rows.execute(
        "INSERT INTO drafts (review, number, folder, files, created, state) VALUES (?, ?, ?, ?, ?, ?)",
        (review, last + 1, folder.name, json.dumps(names), created.isoformat(), state),
    )
    return review
