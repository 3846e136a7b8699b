"""Work out the edits that make a draft's prose follow its tables. The file is read again, so a worker does it."""

import threading
from collections.abc import Mapping, Set
from typing import Any

from crossfoot.drafts.outline import Position
from crossfoot.drafts.stored import load
from crossfoot.errors import CrossfootError
from crossfoot.refresh.edits import Refresh
from crossfoot.server.checker import CHECK_MINUTES, CRASHED, TOO_SLOW
from crossfoot.server.store import Draft
from crossfoot.workers import Worker, WorkerLate, WorkerLost


class Refresher:
    """Keeps the last plan, since the reviewer looks at it and then downloads it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._last: tuple[Draft, Mapping[str, Any], Set[Position], Refresh] | None = None

    def plan(self, draft: Draft, memory: Mapping[str, Any], spared: Set[Position]) -> Refresh:
        """Return the edits from the earlier draft's `memory`, without those to the figures that are `spared`."""
        with self._lock:
            last = self._last
            if not last or last[0].folder != draft.folder or last[1] is not memory or last[2] != spared:
                last = self._last = draft, memory, spared, _in_a_worker(draft, memory, spared)
        return last[3]

    def forget(self) -> None:
        self._last = None


def _in_a_worker(draft: Draft, memory: Mapping[str, Any], spared: Set[Position]) -> Refresh:
    try:
        with Worker() as worker:
            return worker.call(_plan, draft, memory, spared, seconds=CHECK_MINUTES * 60)
    except WorkerLost as fault:
        raise CrossfootError(TOO_SLOW if isinstance(fault, WorkerLate) else CRASHED) from fault


def _plan(draft: Draft, memory: Mapping[str, Any], spared: Set[Position]) -> Refresh:
    from crossfoot.refresh.plan import plan_refresh

    filing, *companions = draft.documents
    return plan_refresh(filing, load(memory), companions=companions, config=draft.config, spared=spared)
