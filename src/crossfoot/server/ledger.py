"""A review's decisions. Each change is one action, which adds some decisions and retires others, and can be undone."""

import sqlite3
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime

from crossfoot.review.decisions import Decision, Outcome
from crossfoot.server.database import Database
from crossfoot.server.store import MissingError


class Ledger:
    def __init__(self, database: Database) -> None:
        self._database = database

    def decisions(self, review: str) -> dict[int, Decision]:
        """Those in force, by their numbers."""
        with self._database.transaction() as rows:
            found = rows.execute("SELECT * FROM decisions WHERE review = ? AND retired_by IS NULL", (review,))
            return {row["id"]: _decision(row) for row in found}

    def record(self, review: str, decisions: Sequence[Decision]) -> int:
        """A decision replaces the same person's earlier one. Anyone else's stays beside it."""
        with self._database.transaction() as rows:
            action = _begin(rows, review)
            rows.executemany(
                "UPDATE decisions SET retired_by = ? "
                "WHERE review = ? AND finding = ? AND fingerprint = ? AND who = ? AND retired_by IS NULL",
                [(action, review, each.finding, each.fingerprint, each.who) for each in decisions],
            )
            _add(rows, review, action, decisions)
        return action

    def merge(self, review: str, decisions: Sequence[Decision]) -> tuple[int, list[Decision]]:
        """Add those that the review has never held, and replace none: an old workpaper revives nothing."""
        with self._database.transaction() as rows:
            held = [_decision(row) for row in rows.execute("SELECT * FROM decisions WHERE review = ?", (review,))]
            seen, times, fresh = set(map(_gist, held)), set(map(_moment, held)), []
            for decision in decisions:
                if _gist(decision) not in seen:
                    seen.add(_gist(decision))
                    # A row that was overtyped still carries the time of the decision that it was exported with.
                    fresh.append(replace(decision, when=datetime.now(UTC)) if _moment(decision) in times else decision)
            action = _begin(rows, review)
            _add(rows, review, action, fresh)
        return action, fresh

    def withdraw(self, review: str, decision: int) -> int:
        with self._database.transaction() as rows:
            action = _begin(rows, review)
            update = "UPDATE decisions SET retired_by = ? WHERE review = ? AND id = ? AND retired_by IS NULL"
            if not rows.execute(update, (action, review, decision)).rowcount:
                raise MissingError("there is no such decision; it may have been withdrawn")
        return action

    def undo(self, review: str, action: int) -> None:
        """The schema does the work: what the action added goes with it, and what it retired is in force again."""
        with self._database.transaction() as rows:
            if not rows.execute("DELETE FROM actions WHERE review = ? AND id = ?", (review, action)).rowcount:
                raise MissingError("there is no such action; it may have been undone")


def _begin(rows: sqlite3.Connection, review: str) -> int:
    made = rows.execute("INSERT INTO actions (review) SELECT id FROM reviews WHERE id = ?", (review,))
    if not made.rowcount or made.lastrowid is None:
        raise MissingError("there is no such review; it may have been deleted")
    return made.lastrowid


def _add(rows: sqlite3.Connection, review: str, action: int, decisions: Sequence[Decision]) -> None:
    rows.executemany(
        "INSERT INTO decisions (review, made_by, finding, fingerprint, outcome, who, made, note, correction) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [
            (review, action, d.finding, d.fingerprint, d.outcome, d.who, d.when.isoformat(), d.note, d.correction)
            for d in decisions
        ],
    )


def _decision(row: sqlite3.Row) -> Decision:
    when, outcome = datetime.fromisoformat(row["made"]), Outcome(row["outcome"])
    return Decision(row["finding"], row["fingerprint"], outcome, row["who"], when, row["note"], row["correction"])


def _gist(decision: Decision) -> tuple[str, ...]:
    words = (" ".join(text.split()) for text in (decision.who, decision.note, decision.correction))
    return decision.finding, decision.fingerprint, decision.outcome, *words


def _moment(decision: Decision) -> tuple[str, int]:
    return decision.finding, round(decision.when.timestamp())
