"""What reviewers have tied by hand, or called not the same fact. Each is an action that can be undone."""

import json
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from crossfoot.drafts.by_hand import APART
from crossfoot.drafts.memory import Mark
from crossfoot.drafts.outline import Position
from crossfoot.records.document import Place
from crossfoot.records.expression import Operand
from crossfoot.server import sightings
from crossfoot.server.database import Database
from crossfoot.server.ledger import begin_action
from crossfoot.server.store import Draft, MissingError, Review

Kind = Literal["=", "+", "-", "/", "≠"]


@dataclass(frozen=True, slots=True)
class Tie:
    """A figure and those that it is, or with `≠` is not, as they stood in the draft that it was made on."""

    draft: str  # that draft's folder
    kind: Kind
    who: str
    when: datetime
    places: tuple[Place, ...]  # the figure, then the others
    number: int = 0

    def mark(self, places: Sequence[Place]) -> Mark:
        subject, *others = (place.position for place in places)
        return Mark(subject, self.kind, tuple(others), self.who, self.when)


class TieBook:
    def __init__(self, database: Database) -> None:
        self._database = database

    def up_to(self, review: Review, draft: Draft) -> list[Tie]:
        """Return the ties in force that were made on this draft or before it, the oldest first."""
        later = {other.folder.name for other in review.drafts if other.number > draft.number}
        with self._database.transaction() as rows:
            found = rows.execute("SELECT * FROM ties WHERE review = ? AND retired_by IS NULL ORDER BY id", (review.id,))
            return [
                Tie(
                    row["draft"],
                    row["kind"],
                    row["who"],
                    datetime.fromisoformat(row["made"]),
                    tuple(map(sightings.restored, json.loads(row["places"]))),
                    row["id"],
                )
                for row in found
                if row["draft"] not in later
            ]

    def changed_by(self, action: int) -> bool:
        with self._database.transaction() as rows:
            return bool(rows.execute("SELECT 1 FROM ties WHERE ? IN (made_by, retired_by)", (action,)).fetchone())

    def add(self, review: str, tie: Tie) -> int:
        places = json.dumps(list(map(sightings.stored, tie.places)))
        with self._database.transaction() as rows:
            action = begin_action(rows, review)
            rows.execute(
                "INSERT INTO ties (review, made_by, draft, kind, who, made, places) VALUES (?, ?, ?, ?, ?, ?, ?)",
                (review, action, tie.draft, tie.kind, tie.who, tie.when.isoformat(), places),
            )
        return action

    def withdraw(self, review: str, number: int) -> int:
        with self._database.transaction() as rows:
            action = begin_action(rows, review)
            update = "UPDATE ties SET retired_by = ? WHERE review = ? AND id = ? AND retired_by IS NULL"
            if not rows.execute(update, (action, review, number)).rowcount:
                raise MissingError("there is no such tie; it may have been withdrawn")
        return action


def overruled(marks: Mapping[int, Mark], earlier: Container[int]) -> set[Position]:
    """Return the figures whose ties in the earlier draft no longer count: they are other facts, or were tied anew."""
    return {mark.subject for number, mark in marks.items() if mark.operator == APART or number not in earlier}


def marks_by_wording(ties: Iterable[Tie], figures: Sequence[Operand]) -> dict[int, Mark]:
    """Return, by number, the ties whose figures are all printed among these just as they were.

    A position alone would not do, since another version of crossfoot may cut the same file into other blocks.
    """
    alike = defaultdict(list)
    for figure in figures:
        alike[sightings.wording(figure.place)].append(figure.place)

    def find(place: Place) -> Place | None:
        twins = alike[sightings.wording(place)]
        return twins[0] if len(twins) == 1 else next((twin for twin in twins if twin == place), None)

    found = {tie: list(filter(None, map(find, tie.places))) for tie in ties}
    return {tie.number: tie.mark(places) for tie, places in found.items() if len(places) == len(tie.places)}
