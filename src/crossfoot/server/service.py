"""The application's parts, and the jobs that need more than one of them."""

import sqlite3
import threading
from collections.abc import Collection, Hashable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from crossfoot.errors import CrossfootError
from crossfoot.refresh.edits import Refresh
from crossfoot.reports.report import Report
from crossfoot.review.decisions import Outcome, Unplaced
from crossfoot.review.drafts import FLAGGED, remembered
from crossfoot.server import checked
from crossfoot.server.carrying import Carried, Carrier
from crossfoot.server.checker import Checker
from crossfoot.server.database import Database
from crossfoot.server.ledger import Entry, Ledger
from crossfoot.server.pictures import Pictures
from crossfoot.server.refresher import Refresher
from crossfoot.server.shelf import NotCheckedError, Shelf
from crossfoot.server.store import Draft, MissingError, Review, Store, role
from crossfoot.server.ties import TieBook, overruled
from crossfoot.server.uploads import Upload


class Service:
    def __init__(self, folder: Path) -> None:
        self._database = Database(folder)
        self.store, self.ledger = Store(self._database), Ledger(self._database)
        self.checker, self.pictures = Checker(self.store, self._warm), Pictures()
        self.ties, self._refresher = TieBook(self._database), Refresher()
        self.shelf = Shelf(self.store, self.ties, self.check_again)
        self._changing = threading.Lock()

    def close(self) -> None:
        self.checker.stop()
        self.pictures.stop()
        self._database.close()

    def review(self, review: str) -> Review:
        """Return a review, having put back in the queue any draft that another version of crossfoot checked."""
        for draft in self.store.review(review).drafts:
            if draft.state == "done" and not checked.is_saved(draft):
                self.check_again(draft)
        return self.store.review(review)

    def check_again(self, draft: Draft) -> None:
        self.store.requeue(draft)
        self.shelf.forget(draft)
        self.checker.wake()

    def add_draft(
        self, review: str | None, filing: Upload, companions: Sequence[Upload], without: Collection[str] = ()
    ) -> Review:
        """Add a draft. It keeps the earlier companions and settings, but for those replaced or in `without`."""
        kept = self.review(review).kept_files if review else []
        given = {role(upload.name): upload for upload in companions}
        with ExitStack() as files:
            # A file that is replaced keeps its position, and so do the places in it that ties remember.
            others = [
                given.get(role(path.name)) or Upload(path.name, files.enter_context(path.open("rb")))
                for path in kept
                if path.name not in without
            ]
            others += [upload for upload in companions if upload not in others]
            review = self.store.add_draft(review, [filing, *others])
        self.checker.wake()
        return self.store.review(review)

    def delete(self, review: str, draft: Draft | None = None) -> None:
        """Delete one draft, or a whole review. The drafts after a deleted one are checked again, without its ties."""
        for gone in self.store.forget(review, draft):
            self.checker.cancel(gone)
            self.shelf.forget(gone)
        self._refresher.forget()
        with self.shelf.lock, self.pictures.lock:
            self.store.sweep()
        if draft and draft.state != "failed":
            for later in self.store.review(review).good_drafts:
                if later.number > draft.number:
                    self.check_again(later)

    def carrier(self, draft: Draft) -> Carrier:
        return Carrier(self.shelf, self.store.review(draft.review), draft)

    def carried(self, draft: Draft) -> Carried:
        return self.carrier(draft).carry(self.ledger.entries(draft.review))

    @contextmanager
    def changing(self, review: str, ties: bool = False) -> Iterator[None]:
        """Let one change at a time read a review's decisions and add to them. `ties` says that it may alter ties."""
        with self._changing:
            yield
            drafts = self.store.review(review).drafts
            for draft in drafts if ties else ():
                self.shelf.forget_ties(draft)
            self._count(drafts[-1])

    def undo(self, review: str, action: int) -> None:
        with self.changing(review, ties=self.ties.changed_by(action)):
            placed: dict[int, Hashable] = {}
            if done := [draft for draft in self.store.review(review).drafts if self.shelf.sightings(draft)]:
                carried = self.carrier(done[-1]).carry(self.ledger.entries(review, retired_too=True))
                placed = {entry.number: (made.finding, made.fingerprint) for entry, made in carried.placed}

            def figure_of(entry: Entry) -> Hashable:
                return placed.get(entry.number, (entry.decision.finding, entry.decision.fingerprint))

            self.ledger.undo(review, action, figure_of)

    def report(self, draft: Draft, language: str | None) -> Report:
        result, carried, earlier = self.shelf.checked(draft).result, self.carried(draft), None
        if before := self.store.review(draft.review).before(draft):
            with suppress(NotCheckedError):
                earlier = [remembered(finding) for finding in self.shelf.checked(before).result.checks]
        unplaced = [Unplaced(entry.decision, entry.place) for entry in carried.unplaced]
        language = language or result.documents[0].language
        return Report(result, language, draft.documents[0], carried.decisions, earlier, unplaced=unplaced)

    def refresh(self, draft: Draft) -> Refresh:
        """Return the edits to a draft's prose. A figure that a reviewer called right, or another fact, gets none."""
        if not (before := self.store.review(draft.review).before(draft)):
            raise CrossfootError("a refresh needs an earlier draft to follow")
        held, marks, earlier = self.carried(draft), self.shelf.checked(draft).marks, self.shelf.checked(before)
        right = (name for name, standing in held.standings.items() if standing.outcome is Outcome.NOT_MISTAKE)
        spared = {held.draft.figures[name].place.position for name in right}
        spared |= overruled(marks, earlier.marks)
        return self._refresher.plan(draft, earlier.result.memory, spared)

    def _warm(self, draft: Draft) -> None:
        """Load a draft that has just been checked, since whoever uploaded it is about to open it."""
        with suppress(CrossfootError, MissingError):
            self.shelf.forget(draft)
            for other in self.store.review(draft.review).drafts:  # their ties may have waited for this one
                self.shelf.forget_ties(other)
            draft = self.store.draft(draft.review, draft.number)
            if self.shelf.checked(draft).layouts[0].sizes:
                self.pictures.warm()
            with self._changing:
                self._count(draft)

    def _count(self, draft: Draft) -> None:
        """Note how much of a draft is decided, for the list of reviews. A saved change stands even if this fails."""
        with suppress(CrossfootError, sqlite3.Error):
            counts, held = self.shelf.checked(draft).counts, self.carried(draft)
            decided = [held.draft.figures[name] for name, standing in held.standings.items() if standing.outcome]
            self.store.note_counts(draft, counts | {"decided": sum(figure.verdict in FLAGGED for figure in decided)})
