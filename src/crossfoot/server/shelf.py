"""The checked drafts that were used last, held in memory."""

import threading
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from crossfoot.drafts.by_hand import carried
from crossfoot.drafts.locating import Locator
from crossfoot.drafts.memory import Mark
from crossfoot.drafts.rolling import Roll
from crossfoot.errors import CrossfootError
from crossfoot.server import checked
from crossfoot.server.checked import Cached, Checked
from crossfoot.server.sightings import Sightings
from crossfoot.server.store import Draft, Store
from crossfoot.server.successors import successors
from crossfoot.server.ties import TieBook, marks_by_wording

_Value = TypeVar("_Value")


class NotCheckedError(CrossfootError):
    """The draft is waiting for its check, which may have to be done again."""


class _Recent(Generic[_Value]):
    """Values by the folders of the drafts that they come from. The one that was used longest ago makes room."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._values: dict[tuple[Hashable, ...], _Value] = {}

    def get(self, make: Callable[[], _Value | None], *drafts: Draft) -> _Value | None:
        key = tuple(draft.folder for draft in drafts)
        if (value := self._values.pop(key) if key in self._values else make()) is not None:
            self._values[key] = value
            if len(self._values) > self._most:
                del self._values[next(iter(self._values))]
        return value

    def forget(self, draft: Draft) -> None:
        self._values = {key: value for key, value in self._values.items() if draft.folder not in key}


class Shelf:
    """Gives each draft with the ties by hand that bear on it, so that a tie needs no new check."""

    def __init__(self, store: Store, ties: TieBook, check_again: Callable[[Draft], None]) -> None:
        """`check_again` is called with a draft whose cache turns out to be unreadable."""
        self._store, self._ties, self._check_again = store, ties, check_again
        self.lock = threading.RLock()  # held while a cache is open, which on Windows keeps it from being deleted
        self._saved, self._saved_sightings = _Recent[Checked](3), _Recent[Sightings](12)
        self._tied, self._sightings = _Recent[Checked](3), _Recent[Sightings](12)
        self._marks, self._successors = _Recent[dict[int, Mark]](64), _Recent[dict[str, str]](64)

    def checked(self, draft: Draft) -> Checked:
        if draft.state == "failed":
            raise CrossfootError(draft.error)
        with self.lock:
            if found := self._checked(draft):
                return found
        raise NotCheckedError(f"draft {draft.number} has not been checked yet")

    def sightings(self, draft: Draft) -> Sightings | None:
        def make() -> Sightings | None:
            if not self._marks_in(draft):
                return self._load(self._saved_sightings, draft, Sightings)
            tied = self._checked(draft)
            return tied.sightings if tied else None

        with self.lock:
            return self._sightings.get(make, draft)

    def successors(self, earlier: Draft, later: Draft) -> dict[str, str]:
        """Return the later draft's id for each figure of the earlier one that it has."""

        def make() -> dict[str, str] | None:
            old, new = self.sightings(earlier), self.sightings(later)
            return successors(old, new) if old and new else None

        with self.lock:
            return self._successors.get(make, earlier, later) or {}

    def forget(self, draft: Draft) -> None:
        with self.lock:
            self._saved.forget(draft)
            self._saved_sightings.forget(draft)
            self.forget_ties(draft)

    def forget_ties(self, draft: Draft) -> None:
        """Forget all that rests on the ties by hand in a draft."""
        with self.lock:
            for recent in (self._tied, self._sightings, self._marks, self._successors):
                recent.forget(draft)

    def _checked(self, draft: Draft) -> Checked | None:
        def make() -> Checked | None:
            saved = self._load(self._saved, draft, Checked)
            return saved.tied(self._marks_in(draft)) if saved else None

        return self._tied.get(make, draft)

    def _marks_in(self, draft: Draft) -> dict[int, Mark]:
        return self._marks.get(lambda: self._find_marks(draft), draft) or {}

    def _find_marks(self, draft: Draft) -> dict[int, Mark] | None:
        """Return the ties of this draft and the earlier ones, each as it falls in this one, by their numbers."""
        review = self._store.review(draft.review)
        if not (ties := self._ties.up_to(review, draft)):
            return {}
        before, marks, sought = review.before(draft), dict[int, Mark](), {tie.number for tie in ties}
        # Each is followed from the last draft that had it, since a sentence that was cut may come back.
        while before and sought:
            earlier = {number: mark for number, mark in self._marks_in(before).items() if number in sought}
            marks |= self._carried(earlier, before, draft) if earlier else {}
            before, sought = review.before(before), sought - earlier.keys()
        if rest := [tie for tie in ties if tie.number not in marks]:
            if not (saved := self._load(self._saved, draft, Checked)):
                return None
            marks |= marks_by_wording(rest, saved.result.figures)
        return dict(sorted(marks.items()))

    def _carried(self, marks: dict[int, Mark], earlier: Draft, later: Draft) -> dict[int, Mark]:
        old, new = (self._load(self._saved_sightings, each, Sightings) for each in (earlier, later))
        if not old or not new:
            return {}
        roll = Roll(Locator(old.remembered.outline, new.remembered.outline))
        return {number: moved for number, mark in marks.items() if (moved := carried(mark, roll))}

    def _load(self, recent: _Recent[Cached], draft: Draft, kind: type[Cached]) -> Cached | None:
        if draft.state != "done":
            return None
        if (found := recent.get(lambda: checked.load(draft, kind), draft)) is None:
            self._check_again(draft)
        return found
