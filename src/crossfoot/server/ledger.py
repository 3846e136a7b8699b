"""A review's decisions. Each change is one action, which adds some decisions and retires others, and can be undone."""

import sqlite3
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from datetime import datetime

from crossfoot.records.document import Place
from crossfoot.review.decisions import Decision, Outcome
from crossfoot.server import sightings
from crossfoot.server.database import Database
from crossfoot.server.sightings import Sighting
from crossfoot.server.store import MissingError


@dataclass(frozen=True, slots=True)
class Entry:
    """A decision as it is stored, with the ids of the draft that it was made on."""

    decision: Decision
    draft: str  # that draft's folder, or empty where it is not known
    figure: Sighting | None  # as it was then
    number: int = 0
    action: int = 0
    in_force: bool = True

    @property
    def place(self) -> Place | None:
        return self.figure.place if self.figure else None


class Ledger:
    def __init__(self, database: Database) -> None:
        self._database = database

    def entries(self, review: str, retired_too: bool = False) -> list[Entry]:
        with self._database.transaction() as rows:
            return _entries(rows, "review = ? AND (retired_by IS NULL OR ?)", review, retired_too)

    def change(self, review: str, added: Iterable[Entry] = (), retired: Iterable[int] = ()) -> int:
        """Add some decisions and retire others, by their numbers. Return the action."""
        with self._database.transaction() as rows:
            action = begin_action(rows, review)
            for number in retired:
                update = "UPDATE decisions SET retired_by = ? WHERE review = ? AND id = ? AND retired_by IS NULL"
                if not rows.execute(update, (action, review, number)).rowcount:
                    raise MissingError("there is no such decision; it may have been withdrawn")
            rows.executemany(
                "INSERT INTO decisions "
                "(review, made_by, finding, fingerprint, outcome, who, made, note, correction, draft, figure) "
                "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                [(review, action, *_columns(entry)) for entry in added],
            )
        return action

    def undo(self, review: str, action: int, figure_of: Callable[[Entry], Hashable]) -> None:
        """Delete what the action added, and bring back what it retired.

        A decision stays retired if its author has decided on the same figure since, as in another tab. `figure_of`
        tells which decisions are on the same figure.
        """
        with self._database.transaction() as rows:
            since = _entries(rows, "review = ? AND made_by > ? ORDER BY made_by DESC", review, action)
            successors = {(entry.decision.who, figure_of(entry)): entry.action for entry in since}
            for entry in _entries(rows, "review = ? AND retired_by = ?", review, action):
                if successor := successors.get((entry.decision.who, figure_of(entry))):
                    rows.execute("UPDATE decisions SET retired_by = ? WHERE id = ?", (successor, entry.number))
            # The schema does the rest.
            if not rows.execute("DELETE FROM actions WHERE review = ? AND id = ?", (review, action)).rowcount:
                raise MissingError("there is no such action; it may have been undone")


def begin_action(rows: sqlite3.Connection, review: str) -> int:
    made = rows.execute("INSERT INTO actions (review) SELECT id FROM reviews WHERE id = ?", (review,))
    if not made.rowcount or made.lastrowid is None:
        raise MissingError("there is no such review; it may have been deleted")
    return made.lastrowid


def _columns(entry: Entry) -> tuple[str, ...]:
    made = entry.decision
    said = made.outcome, made.who, made.when.isoformat(), made.note, made.correction
    return made.finding, made.fingerprint, *said, entry.draft, sightings.as_json(entry.figure) if entry.figure else ""


def _entries(rows: sqlite3.Connection, condition: str, *values: object) -> list[Entry]:
    return list(map(_entry, rows.execute(f"SELECT * FROM decisions WHERE {condition}", values)))


def _entry(row: sqlite3.Row) -> Entry:
    key, when = (row["finding"], row["fingerprint"]), datetime.fromisoformat(row["made"])
    decision = Decision(*key, Outcome(row["outcome"]), row["who"], when, row["note"], row["correction"])
    figure = sightings.from_json(*key, row["figure"]) if row["figure"] else None
    return Entry(decision, row["draft"], figure, row["id"], row["made_by"], row["retired_by"] is None)
