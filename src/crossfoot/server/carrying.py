"""Carry each decision from the draft that it was made on to the same figure in another draft."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from crossfoot.language.times import find_times, read_time
from crossfoot.records.checks import Verdict
from crossfoot.review.decisions import CLEARING, UNDECIDED, Decision, Outcome, Standing, standings
from crossfoot.review.drafts import FLAGGED
from crossfoot.server.ledger import Entry
from crossfoot.server.shelf import Shelf
from crossfoot.server.sightings import Sighting, Sightings
from crossfoot.server.store import Draft, Review

_GRAVITY = {Verdict.CONFLICTS: 2, Verdict.DOUBTFUL: 1}


class Placed(NamedTuple):
    entry: Entry
    decision: Decision  # with this draft's id for the figure, and the fingerprint that it was decided with


@dataclass
class Carried:
    """A review's decisions as they bear on one draft."""

    draft: Sightings
    placed: list[Placed] = field(default_factory=list)
    unplaced: list[Entry] = field(default_factory=list)  # made on this draft or an earlier one

    @cached_property
    def standings(self) -> dict[str, Standing]:
        fingerprints = {name: figure.fingerprint for name, figure in self.draft.figures.items()}
        return standings(fingerprints, (placed.decision for placed in self.placed))

    @cached_property
    def current(self) -> dict[str, list[Placed]]:
        """By id, the decisions that were made on a figure and its evidence as they now are."""
        found = defaultdict(list)
        for placed in self.placed:
            if placed.decision.fingerprint == self.draft.figures[placed.decision.finding].fingerprint:
                found[placed.decision.finding].append(placed)
        return dict(found)

    @property
    def decisions(self) -> list[Decision]:
        """For a report: the decisions on figures, and one on each table whose unchecked figures were decided alike."""
        decisions = [placed.decision for placed in self.placed]
        for table in self.draft.tables.values():
            held = [self.standings.get(figure.id, UNDECIDED) for figure in _left_in(self.draft, table)]
            if held and held[0].outcome and all(each.outcome is held[0].outcome for each in held):
                last = held[0].current[-1]
                decisions.append(replace(last, finding=table.id, fingerprint=table.fingerprint, correction=""))
        return decisions


class Carrier:
    """Carries decisions to one draft of a review."""

    def __init__(self, shelf: Shelf, review: Review, draft: Draft) -> None:
        self._shelf, self.draft, self.here = shelf, draft, shelf.sightings(draft) or shelf.checked(draft).sightings
        self._drafts = {other.folder.name: other for other in review.drafts if other.state == "done"}

    def carry(self, entries: Iterable[Entry]) -> Carried:
        carried, on_tables = Carried(self.here), list[Placed]()
        for entry in entries:
            home = self._home(entry)
            placed = [Placed(entry, decision) for decision in self._placed(entry, home)]
            (on_tables if entry.decision.finding.startswith("table-") else carried.placed).extend(placed)
            if not placed and (home is None or home.number <= self.draft.number):
                carried.unplaced.append(entry)
        # A decision on a table gives way to any that was made on one of its figures.
        own = Carried(self.here, carried.placed).current
        carried.placed += [placed for placed in on_tables if placed.decision.finding not in own]
        return carried

    def _home(self, entry: Entry) -> Draft | None:
        """Return the draft that a decision was made on, if the review has it checked."""
        if entry.draft:
            draft = self._drafts.get(entry.draft)
            return draft if draft and self._shelf.sightings(draft) else None
        for draft in self._drafts.values():
            seen = self._shelf.sightings(draft)
            figure = seen and seen.by_id(entry.decision.finding)
            if figure and figure.fingerprint == entry.decision.fingerprint:
                return draft
        return None

    def _placed(self, entry: Entry, home: Draft | None) -> Iterator[Decision]:
        made, there = entry.decision, (home and self._shelf.sightings(home)) or self.here
        if not (found := there.recognise(made.finding, entry.figure)):
            return
        unchanged = found.fingerprint == made.fingerprint or (home is not None and _still_holds(entry, found))
        for figure in _covered(there, found, made.outcome):
            if name := self.follow(figure.id, home or self.draft):
                fingerprint = figure.fingerprint if unchanged else made.fingerprint
                redated = _is_redated(figure, there, self.here.figures[name], self.here)
                yield replace(made, finding=name, fingerprint="" if redated else fingerprint)

    def follow(self, name: str, home: Draft) -> str | None:
        """Return this draft's id for another draft's figure.

        It is followed from draft to draft, since each rewording is light though their sum may not be. If it is lost on
        the way, as when a wrong file was uploaded in between, it is looked for directly.
        """
        low, high = sorted((home.number, self.draft.number))
        way = [home, *(draft for draft in self._drafts.values() if low < draft.number < high), self.draft]
        way.sort(key=lambda draft: draft.number, reverse=home.number > low)
        found: str | None = name
        for earlier, later in pairwise(way) if low < high else ():
            found = found and self._shelf.successors(earlier, later).get(found)
        return found or self._shelf.successors(home, self.draft).get(name)


def _is_redated(was: Sighting, earlier: Sightings, now: Sighting, later: Sightings) -> bool:
    """Say whether a figure's sentence is now about another date, and not merely words its date otherwise."""
    if was.place.cell or was.place.context == now.place.context:
        return False
    before, after = _dates(was.place.context, earlier), _dates(now.place.context, later)
    return not (before <= after or after <= before)


def _dates(sentence: str, draft: Sightings) -> set[int]:
    calendar = draft.remembered.outline.calendar
    return {period.end for start, end in find_times(sentence) for period in read_time(sentence[start:end], calendar)}


def _still_holds(entry: Entry, now: Sighting) -> bool:
    """Say whether a decision holds for a figure of the same file that is now checked against other evidence.

    That happens after an upgrade, or a tie by hand. It holds, unless it would clear something graver than it was about.
    """
    outcome = entry.decision.outcome
    presumed = Verdict.UNCHECKED if outcome is Outcome.CHECKED else Verdict.CONFLICTS
    then = entry.figure.verdict if entry.figure else presumed
    return outcome not in CLEARING or _GRAVITY.get(now.verdict, 0) <= _GRAVITY.get(then, 0)


def _covered(draft: Sightings, decided: Sighting, outcome: Outcome) -> list[Sighting]:
    """Return the figures that a decision is on. A table's is on those that are unchecked, but a mistake is on one."""
    if decided.id not in draft.tables:
        return [decided]
    figures = _left_in(draft, decided) or [f for f in draft.by_table[decided.place.block] if f.verdict not in FLAGGED]
    return figures[:1] if outcome is Outcome.MISTAKE else figures


def _left_in(draft: Sightings, table: Sighting) -> list[Sighting]:
    return [figure for figure in draft.by_table[table.place.block] if figure.verdict is Verdict.UNCHECKED]
