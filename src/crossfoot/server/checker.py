"""Check the drafts that are waiting, one at a time."""

import logging
import threading
import time
from collections.abc import Callable
from multiprocessing.process import BaseProcess

from crossfoot.server.processes import SPAWN, Ended, Step, run_check
from crossfoot.server.store import Draft, Store

CHECK_MINUTES = 30
CUT_OFF = "the check was cut off twice when the server stopped; upload the draft again"
CRASHED = "the check stopped unexpectedly, so the file may be damaged or too large; export it again"
TOO_SLOW = f"the check took more than the limit of {CHECK_MINUTES} minutes; split the file"


class Checker:
    def __init__(self, store: Store, on_done: Callable[[Draft], None]) -> None:
        self._store, self._on_done = store, on_done
        self._wanted, self._stopping = threading.Event(), False
        self._lock = threading.Lock()  # a draft is never between the queue and its process when it is cancelled
        self._running: tuple[Draft, BaseProcess] | None = None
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
                self._running[1].kill()
                self._running[1].join()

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
        receiver, sender = SPAWN.Pipe(duplex=False)
        with receiver:
            with self._lock, sender:
                if self._stopping or (draft := self._store.take_waiting()) is None:
                    return False
                process = SPAWN.Process(target=run_check, args=(draft, sender))
                process.start()
                self._running, self._step = (draft, process), None
            ended = self._listen(receiver.poll, receiver.recv)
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

    def _listen(self, poll: Callable[[float], bool], receive: Callable[[], Step | Ended]) -> Ended:
        deadline = time.monotonic() + CHECK_MINUTES * 60
        try:
            while (left := deadline - time.monotonic()) > 0 and poll(left):
                if isinstance(message := receive(), Ended):
                    return message
                self._step = message
        except (EOFError, OSError):
            return Ended(CRASHED)
        return Ended(TOO_SLOW)
