"""Check the drafts that are waiting, one at a time."""

import logging
import sqlite3
import threading
import time
from collections.abc import Callable

from crossfoot.server.check_job import Ended, Step, run_check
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

    def cancel(self, draft: Draft | None) -> None:
        """End the check of this draft, or with None, of any."""
        with self._lock:
            if self._running and (draft is None or draft.folder == self._running[0].folder):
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
            before, worker = self._store.review(draft.review).before(draft), Worker()
            self._running, self._step = (draft, worker), None
        ended = self._run(draft, before, worker)
        self.cancel(None)
        self._running = None
        self._settle(draft, ended)
        if not ended.error:
            self._on_done(draft)
        return True

    def _settle(self, draft: Draft, ended: Ended) -> None:
        """Record how the check ended. On a full disk, wait for room, or the draft would be "checking" for good."""
        while True:
            try:
                if ended.error and self._stopping:
                    return self._store.settle(draft, "waiting")
                return self._store.settle(draft, "failed" if ended.error else "done", ended.error, ended.counts)
            except sqlite3.OperationalError:
                if self._stopping:
                    raise
                time.sleep(1)

    def _run(self, draft: Draft, before: Draft | None, worker: Worker) -> Ended:
        def note(name: str, done: int, total: int) -> None:
            self._step = Step(name, done, total)

        try:
            return worker.call(run_check, draft, before, seconds=CHECK_MINUTES * 60, progress=note)
        except WorkerLost as fault:
            return Ended(TOO_SLOW if isinstance(fault, WorkerLate) else CRASHED)
