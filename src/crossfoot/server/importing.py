"""Turn a filled-in workpaper into decisions. Whatever was written in it is imported, or else reported."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Literal

from crossfoot.reports.workbook.filled_in import FilledIn, FilledSheet, Row
from crossfoot.review.decisions import Decision, Outcome
from crossfoot.server.carrying import Carrier, Placed
from crossfoot.server.deciding import extended
from crossfoot.server.ledger import Entry
from crossfoot.server.shelf import Shelf
from crossfoot.server.store import Draft, Review
from crossfoot.server.workpaper_rows import RowFinder

_EXAMPLES = 3  # cells that are quoted of a column that was left out


@dataclass
class LeftOut:
    where: str  # such as `Conflicts!7`, or `Conflicts!F` for a column
    why: Literal["no-decision", "no-figure", "other-column"]
    figure: str
    written: str


@dataclass
class Outcomes:
    added: list[Entry] = field(default_factory=list)
    retired: set[int] = field(default_factory=set)
    edited: int = 0  # rows that were exported with one person's decision, and overtyped with the name left as it was
    left_out: list[LeftOut] = field(default_factory=list)


class _Source:
    """A draft that the workpaper may be of, and every decision that the review holds or once held on its figures."""

    def __init__(self, carrier: Carrier, entries: Sequence[Entry]) -> None:
        self.carrier = carrier
        self.held: dict[str, list[Placed]] = defaultdict(list)
        for placed in carrier.carry(entries).placed:
            self.held[placed.decision.finding].append(placed)


class Importer:
    def __init__(self, shelf: Shelf, review: Review, draft: Draft, entries: Sequence[Entry], who: str) -> None:
        """`who` is recorded for a row that names nobody, or that names only the person whose decision it overtypes."""
        others = (other for other in reversed(review.drafts) if other != draft and shelf.sightings(other))
        self._carriers = [Carrier(shelf, review, each) for each in (draft, *others)]
        self._entries, self._who, self._now = entries, who, datetime.now(UTC)
        self._sources: dict[Carrier, _Source] = {}
        self._outcomes = Outcomes()

    def read(self, filled: FilledIn) -> Outcomes:
        carriers = [each for each in self._carriers if each.here.sha256 == filled.sha256] or self._carriers
        for sheet in filled.sheets:
            finders = {carrier: RowFinder(sheet, carrier.here) for carrier in carriers}
            for row in (row for row in sheet.rows if row.written):
                if row.outcome is None:
                    self._leave_out(sheet, row, "no-decision")
                elif found := next(self._entries_for(sheet, row, row.outcome, finders, filled.sha256), None):
                    self._merge(row, *found)
                else:
                    self._leave_out(sheet, row, "no-figure")
            for letter, (header, *cells) in sheet.other_columns.items():
                written = " · ".join(cells[:_EXAMPLES]) + " …" * (len(cells) > _EXAMPLES)
                self._outcomes.left_out.append(LeftOut(f"{sheet.name}!{letter}", "other-column", header, written))
        self._extend_to_repeats()
        return self._outcomes

    def _extend_to_repeats(self) -> None:
        """Let each new decision fall on the repeats of its fact that have none, now that all rows are read."""
        for source in self._sources.values():
            draft = source.carrier.here
            for name in [name for name in source.held if name in draft.repeats]:
                for entry, made in source.held[name]:
                    if entry.number or made.fingerprint != draft.figures[name].fingerprint:
                        continue
                    for other in (draft.figures[repeat] for repeat in draft.repeats_of(name)):
                        if not any(placed.entry.in_force for placed in source.held[other.id]):
                            repeated = Entry(extended(made, draft.figures[name], other), entry.draft, other)
                            source.held[other.id].append(Placed(repeated, repeated.decision))
                            self._outcomes.added.append(repeated)

    def _leave_out(self, sheet: FilledSheet, row: Row, why: Literal["no-decision", "no-figure"]) -> None:
        figure = row.quote[1] if row.quote else ""
        self._outcomes.left_out.append(LeftOut(f"{sheet.name}!{row.number}", why, figure, row.written))

    def _entries_for(
        self, sheet: FilledSheet, row: Row, outcome: Outcome, finders: dict[Carrier, RowFinder], sha256: str
    ) -> Iterator[tuple[_Source, list[Entry]]]:
        """Yield what the row says of each draft that has its figure, those that have it unchanged first."""
        found = [(carrier, key) for carrier, finder in finders.items() if (key := finder.find(row))]
        figures = [(carrier, key, figure) for carrier, key in found if (figure := carrier.here.by_id(key.finding))]
        for carrier, key, figure in sorted(figures, key=lambda each: each[1].fingerprint != each[2].fingerprint):
            said = outcome, row.who or self._who, row.when or self._now, row.note, row.correction
            is_its_draft = carrier.here.sha256 == sha256 or key.fingerprint == figure.fingerprint
            folder = carrier.draft.folder.name if is_its_draft else ""
            entry = Entry(Decision(key.finding, key.fingerprint, *said), folder, replace(figure, verdict=sheet.verdict))
            if decisions := [placed.decision for placed in carrier.carry([entry]).placed]:
                if carrier not in self._sources:
                    self._sources[carrier] = _Source(carrier, self._entries)
                seen = [replace(carrier.here.figures[each.finding], verdict=sheet.verdict) for each in decisions]
                yield self._sources[carrier], [Entry(d, folder, s) for d, s in zip(decisions, seen, strict=True)]

    def _merge(self, row: Row, source: _Source, entries: list[Entry]) -> None:
        """Add a row's decisions unless the review has held them before: an old workpaper revives nothing."""
        held = [placed for entry in entries for placed in source.held[entry.decision.finding]]
        exported = [placed for placed in held if row.when and _is_same_moment(placed.decision.when, row.when)]
        overtyped = [placed for placed in exported if _words(placed.decision.who) == _words(row.who)]
        if any(_says_the_same(entries[0].decision, placed.decision, held) for placed in overtyped):
            return
        for entry in entries:
            made = replace(entry.decision, who=self._who) if overtyped else entry.decision
            own = source.held[made.finding]
            if any(_gist(made) == _gist(placed.decision) for placed in own):
                continue
            entry = replace(entry, decision=replace(made, when=self._now) if exported else made)
            own.append(Placed(entry, entry.decision))
            self._outcomes.added.append(entry)
            self._outcomes.edited += bool(overtyped) and made.who != row.who
            # Overtyping one's own decision changes it. Anyone else's stays beside the new one.
            mine = (placed.entry for placed in overtyped if placed in own and placed.decision.who == made.who)
            self._outcomes.retired.update(old.number for old in mine if old.in_force and old.number)


def _is_same_moment(one: datetime, other: datetime) -> bool:
    return abs((one - other).total_seconds()) < 1  # a spreadsheet program may drop the fraction of a second


def _words(text: str) -> str:
    return " ".join(text.split())


def _gist(decision: Decision) -> tuple[str, ...]:
    return decision.fingerprint, decision.outcome, *map(_words, (decision.who, decision.note, decision.correction))


def _says_the_same(row: Decision, exported: Decision, held: Sequence[Placed]) -> bool:
    """A row may have been exported with the correction of another reviewer who agreed."""
    corrections = {"", *(_words(placed.decision.correction) for placed in held if placed.entry.in_force)}
    alike = row.outcome is exported.outcome and _words(row.note) == _words(exported.note)
    return alike and _words(row.correction) in {_words(exported.correction), *corrections}
