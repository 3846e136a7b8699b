"""Turn what a reviewer chose into decisions to add and to retire."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace

from crossfoot.errors import CrossfootError
from crossfoot.review.decisions import Decision, Outcome
from crossfoot.review.drafts import FLAGGED
from crossfoot.server.carrying import Carried
from crossfoot.server.ledger import Entry
from crossfoot.server.sightings import Sighting


class StaleError(CrossfootError):
    """The reviewer's own decision was changed elsewhere after they last saw it."""


@dataclass
class Change:
    added: list[Entry]
    retired: set[int]
    spared: int  # the table's open conflicts and doubts, which "checked by hand" leaves open


def decide(carried: Carried, draft: str, made: Decision, whole_table: bool, seen: Collection[int] | None) -> Change:
    """Return the change that records a decision in place of its author's earlier one. Anyone else's stays beside it.

    `seen` has the numbers of the author's decisions that they had before them, if that is known.
    """
    own = [placed for placed in carried.current.get(made.finding, ()) if placed.decision.who == made.who]
    if seen is not None and any(placed.entry.number not in seen for placed in own):
        raise StaleError("you have decided this in another tab or window since it was shown here")
    chosen = carried.draft.figures[made.finding]
    table = _table(carried, chosen) if whole_table else []
    mates = [mate for mate in table if mate is not chosen and mate.id not in carried.current]
    # Calling a table wrong says nothing against its figures that agree, and tying it out explains no conflict.
    covered = [mate for mate in mates if (mate.verdict in FLAGGED) != (made.outcome is Outcome.CHECKED)]
    spared = len(mates) - len(covered) if made.outcome is Outcome.CHECKED else 0
    # A fact is decided once: its repeats follow, unless they have a decision that was made apart from this one's.
    actions = {placed.entry.action for placed in own}
    for name in carried.draft.repeats_of(chosen.id):
        held = carried.current.get(name, [])
        if all(placed.entry.action in actions and placed.decision.who == made.who for placed in held):
            covered.append(carried.draft.figures[name])
            own += held
    added = [Entry(made, draft, chosen), *(Entry(extended(made, chosen, mate), draft, mate) for mate in covered)]
    # A decision that was stored on the table itself stays for its other figures.
    retired = {placed.entry.number for placed in own if not placed.entry.decision.finding.startswith("table-")}
    return Change(added, retired, spared)


def extended(made: Decision, chosen: Sighting, other: Sighting) -> Decision:
    """Return a decision as it falls on another figure. A correction fits only a repeat that is printed alike."""
    fits = not other.place.cell and other.place.text == chosen.place.text
    return replace(made, finding=other.id, fingerprint=other.fingerprint, correction=made.correction if fits else "")


def made_together(carried: Carried) -> dict[int, list[int]]:
    """Return, for each decision, the numbers of all that were made with it on one table or one fact's repeats."""
    groups: dict[tuple[object, ...], list[int]] = defaultdict(list)
    for entry, decision in carried.placed:
        place = carried.draft.figures[decision.finding].place
        whole = place.block if place.cell else carried.draft.repeats.get(decision.finding, decision.finding)
        groups[entry.action, whole, decision.who, decision.outcome, decision.when].append(entry.number)
    return {number: numbers for numbers in groups.values() for number in numbers}


def _table(carried: Carried, figure: Sighting) -> list[Sighting]:
    place = figure.place
    return carried.draft.by_table[place.block] if place.cell and not place.document else []
