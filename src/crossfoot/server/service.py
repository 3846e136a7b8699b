"""The application's parts, and the few jobs that need more than one of them."""

import shutil
import threading
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from crossfoot.errors import CrossfootError
from crossfoot.reports.report import Report
from crossfoot.server import checked
from crossfoot.server.checked import Checked
from crossfoot.server.checker import Checker
from crossfoot.server.database import Database
from crossfoot.server.ledger import Ledger
from crossfoot.server.processes import Pictures
from crossfoot.server.store import Draft, MissingError, Review, Store, Upload

IN_MEMORY = 3  # checked drafts


class Service:
    def __init__(self, folder: Path) -> None:
        self._database = Database(folder)
        self.store, self.ledger = Store(self._database), Ledger(self._database)
        self.checker, self.pictures = Checker(self.store, self._warm), Pictures()
        self._loaded: dict[Path, Checked] = {}
        self._loading = threading.Lock()

    def close(self) -> None:
        self.checker.stop()
        self.pictures.stop()
        self._database.close()

    def review(self, review: str) -> Review:
        """Drafts that another version of crossfoot checked go back in the queue."""
        for draft in self.store.review(review).drafts:
            if draft.state == "done" and not checked.is_saved(draft):
                self.store.settle(draft, "waiting")
                self.checker.wake()
        return self.store.review(review)

    def add_draft(self, review: str | None, filing: Upload, companions: Sequence[Upload]) -> Review:
        """A later draft that comes alone is checked with the companions and settings of the last good one."""
        with ExitStack() as files:
            if review and not companions and (before := self._latest(review)):
                companions = [Upload(path.name, files.enter_context(path.open("rb"))) for path in before.paths[1:]]
            review = self.store.add_draft(review, [filing, *companions])
        self.checker.wake()
        return self.store.review(review)

    def delete(self, review: str) -> None:
        drafts = self.store.forget(review)
        self.checker.cancel(review)
        with self._loading, self.pictures.lock:
            for draft in drafts:
                self._loaded.pop(draft.folder, None)
                shutil.rmtree(draft.folder)

    def checked(self, draft: Draft) -> Checked:
        with self._loading:
            if not checked.is_saved(draft):
                raise CrossfootError(draft.error or f"draft {draft.number} has not been checked yet")
            found = self._loaded.pop(draft.folder, None) or checked.load(draft)
            self._loaded[draft.folder] = found
            if len(self._loaded) > IN_MEMORY:
                del self._loaded[next(iter(self._loaded))]
            return found

    def report(self, draft: Draft, language: str | None) -> Report:
        result, before = self.checked(draft).result, self._latest(draft.review, draft.number)
        earlier = checked.load_as_earlier(before) if before and checked.is_saved(before) else None
        decisions = list(self.ledger.decisions(draft.review).values())
        return Report(result, language or result.documents[0].language, draft.documents[0], decisions, earlier)

    def _latest(self, review: str, before: int | None = None) -> Draft | None:
        drafts = self.store.review(review).drafts[: before and before - 1]
        return next((draft for draft in reversed(drafts) if draft.state != "failed"), None)

    def _warm(self, draft: Draft) -> None:
        """Whoever uploaded the draft is about to open it."""
        with suppress(CrossfootError, MissingError):
            if self.checked(draft).layouts[0].sizes:
                self.pictures.warm()
