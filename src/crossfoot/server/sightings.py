"""As much of a draft's findings as it takes to know their figures again in another draft."""

import json
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

from crossfoot.drafts.memory import Memory
from crossfoot.drafts.stored import load
from crossfoot.records.checks import Verdict
from crossfoot.records.document import Place
from crossfoot.records.result import Finding, Result
from crossfoot.review.repeats import same_facts
from crossfoot.review.tables import identities

_Key = TypeVar("_Key", bound=Hashable)

_NEAR = 12  # characters before a figure in prose

# The fields of a place that the database keeps. Stored decisions rest on these names, so only add to them.
_STORED = (
    *("document", "block", "cell", "start", "text", "context", "offset"),
    *("page", "headings", "caption", "row_label", "column_label"),
)


@dataclass(frozen=True, slots=True)
class Sighting:
    """A figure, or a whole table at one of its figures, as one draft has it."""

    id: str
    fingerprint: str
    verdict: Verdict
    place: Place


@dataclass(frozen=True)
class Sightings:
    sha256: str  # of the filing
    figures: dict[str, Sighting]  # by id
    tables: dict[str, Sighting]
    repeats: dict[str, tuple[str, ...]]  # for an unchecked fact that is stated more than once, all its ids by each
    memory: str  # the result's, as JSON, which is read only when a figure has to be followed

    @cached_property
    def remembered(self) -> Memory:
        return load(json.loads(self.memory))

    @cached_property
    def by_table(self) -> dict[int, list[Sighting]]:
        """The figures of each of the filing's tables, by its block."""
        cells = (figure for figure in self.figures.values() if figure.place.cell and not figure.place.document)
        return _grouped(cells, lambda place: place.block)

    def repeats_of(self, name: str) -> list[str]:
        return [other for other in self.repeats.get(name, ()) if other != name]

    def by_id(self, name: str) -> Sighting | None:
        return self.figures.get(name) or self.tables.get(name)

    def recognise(self, name: str, was: Sighting | None) -> Sighting | None:
        """Return the figure or table that had this id, even if another version of crossfoot has named it otherwise."""
        found = self.by_id(name)
        if was is None or (found and (name in self.tables or wording(found.place) == wording(was.place))):
            return found
        twins = self._by_wording.get(wording(was.place)) or self._by_labels.get(_labels(was.place), [])
        if len(twins) > 1:
            twins = [twin for twin in twins if _whereabouts(twin.place) == _whereabouts(was.place)]
        if len(twins) != 1:
            return found
        if name.startswith("table-"):
            return next((table for table in self.tables.values() if table.place.block == twins[0].place.block), None)
        return twins[0]

    @cached_property
    def _by_wording(self) -> dict[Hashable, list[Sighting]]:
        return _grouped(self.figures.values(), wording)

    @cached_property
    def _by_labels(self) -> dict[Hashable, list[Sighting]]:
        return _grouped(self.figures.values(), _labels)


def _grouped(figures: Iterable[Sighting], key: Callable[[Place], _Key]) -> dict[_Key, list[Sighting]]:
    groups = defaultdict(list)
    for figure in figures:
        groups[key(figure.place)].append(figure)
    return dict(groups)


def wording(place: Place) -> Hashable:
    """Return a key that is equal for a figure that is printed alike in a sentence or row that is."""
    before, after = place.context[: place.offset], place.context[place.offset :]
    return place.document, *("".join(text.split()) for text in (before, place.text, after))


def _labels(place: Place) -> Hashable:
    """A looser key than the whole sentence or row, which another reader may end elsewhere."""
    near = place.row_label if place.cell else place.context[max(0, place.offset - _NEAR) : place.offset]
    return place.document, place.page, "".join(place.text.split()), "".join(near.split())


def _whereabouts(place: Place) -> Hashable:
    return place.page, place.headings[-1:], place.caption, place.column_label


def sightings(result: Result, findings: Iterable[Finding]) -> Sightings:
    figures = {f.id: Sighting(f.id, f.fingerprint, f.verdict, replace(f.subject, origins=())) for f in findings}
    prose = (finding for finding in result.unchecked if not finding.subject.document and not finding.subject.cell)
    facts = (tuple(finding.id for finding in fact) for fact in same_facts(prose) if len(fact) > 1)
    repeats = {name: fact for fact in facts for name in fact}
    found = Sightings(result.documents[0].sha256, figures, {}, repeats, json.dumps(result.memory))
    for block, table in identities(result.documents[0].content).items():
        if cells := found.by_table.get(block):
            first = min((cell.place for cell in cells), key=lambda place: place.position)
            found.tables[table.id] = Sighting(*table, Verdict.UNCHECKED, first)
    return found


def stored(place: Place) -> dict[str, Any]:
    """Return the place as JSON data, for the database."""
    return {name: getattr(place, name) for name in _STORED}


def restored(data: dict[str, Any]) -> Place:
    lists: dict[str, Any] = {name: tuple(value) for name, value in data.items() if isinstance(value, list)}
    return Place(**data | lists)


def as_json(sighting: Sighting) -> str:
    """Return what a decision's row keeps of its figure. The id and the fingerprint have columns of their own."""
    return json.dumps({"verdict": sighting.verdict, "place": stored(sighting.place)})


def from_json(finding: str, fingerprint: str, text: str) -> Sighting:
    data = json.loads(text)
    return Sighting(finding, fingerprint, Verdict(data["verdict"]), restored(data["place"]))
