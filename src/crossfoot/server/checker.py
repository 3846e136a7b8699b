"""Check the drafts that are waiting, one at a time."""

import logging
import threading
from collections.abc import Callable

from crossfoot.server.processes import Ended, Step, run_check
from crossfoot.server.store import Draft, Store
from crossfoot.workers import Worker, WorkerLate, WorkerLost

CHECK_MINUTES = 30
CUT_OFF = "the check was cut off twice when the server stopped; upload the draft again"
CRASHED = "the check stopped unexpectedly, so the file may be damaged or too large; export it again"
TOO_SLOW = f"the check took more than the limit of {CHECK_MINUTES} minutes; split the file"


class Checker:
    def __init__(self, store: Store, on_done: Callable[[Draft], None]) -> None:
        self._store, self._on_done = store, on_done
        self._wanted, self._stopping = threading.Event(), False
        self._lock = threading.Lock()  # a draft is never between the queue and its process when it is cancelled
        self._running: tuple[Draft, Worker] | None = None
        self._step: Step | None = None
        self._thread = threading.Thread(target=self._work, daemon=True)

    def start(self) -> None:
        self._store.recover(CUT_OFF)
        self._thread.start()

    def wake(self) -> None:
        self._wanted.set()

    def progress(self, draft: Draft) -> Step | None:
        running = self._running
        return self._step if running and running[0].folder == draft.folder else None

    def cancel(self, review: str | None) -> None:
        """End the check of this review, or with None, of any."""
        with self._lock:
            if self._running and review in (None, self._running[0].review):
                self._running[1].end()

    def stop(self) -> None:
        self._stopping = True
        self.cancel(None)
        self.wake()
        if self._thread.is_alive():
            self._thread.join()

    def _work(self) -> None:
        while not self._stopping:
            self._wanted.clear()
            try:
                if not self._check_next():
                    self._wanted.wait()
            except Exception:  # such as a full disk: the next upload must still be checked
                logging.getLogger(__name__).exception("a check could not be run")
                self._wanted.wait(5)

    def _check_next(self) -> bool:
        with self._lock:
            if self._stopping or (draft := self._store.take_waiting()) is None:
                return False
            worker = Worker()
            self._running, self._step = (draft, worker), None
        ended = self._run(draft, worker)
        self.cancel(None)
        self._running = None
        if ended.error and self._stopping:
            self._store.settle(draft, "waiting")
        elif ended.error:
            self._store.settle(draft, "failed", ended.error)
        else:
            self._store.settle(draft, "done", counts=ended.counts)
            self._on_done(draft)
        return True

    def _run(self, draft: Draft, worker: Worker) -> Ended:
        def note(name: str, done: int, total: int) -> None:
            self._step = Step(name, done, total)

        try:
            return worker.call(run_check, draft, seconds=CHECK_MINUTES * 60, progress=note)
        except WorkerLost as fault:
            return Ended(TOO_SLOW if isinstance(fault, WorkerLate) else CRASHED)
