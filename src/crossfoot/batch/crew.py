"""Does each file in a worker, so that one which hangs or crashes costs only that process."""

import threading
import time
from functools import partial

from crossfoot.batch.desk import take_up
from crossfoot.batch.job import Failure, Job, Outcome, Task
from crossfoot.batch.scratch import Scratch
from crossfoot.errors import CrossfootError
from crossfoot.workers import Worker, WorkerLate, WorkerLost

CRASHED = Failure("crashed", "its process stopped unexpectedly, so the file may be damaged or too large")

_FILES_FOR_A_CHILD = 200  # then a new one starts, so that no cache or leak can grow with the folder
_IDLE_SECONDS = 600  # on a cluster, a run that was killed cannot say that it is over
_START_SECONDS = 600
_STARTS = 3


class _Child(Worker):
    def __init__(self) -> None:
        super().__init__(_IDLE_SECONDS)
        self.files = 0
        self.scratch = Scratch()

    @property
    def usable(self) -> bool:
        return self.is_alive and self.files < _FILES_FOR_A_CHILD

    def end(self) -> None:
        super().end()
        self.scratch.close()


class Crew:
    """Has as many children as there are threads in `run` at once, and keeps them from one file to the next."""

    def __init__(self, job: Job, timeout: float) -> None:
        self._job, self._timeout = job, timeout
        self._lock, self.closed = threading.Lock(), False
        self._all: set[_Child] = set()
        self._idle: list[_Child] = []

    def run(self, task: Task) -> Outcome:
        """Raises CrossfootError only for what is no fault of this file."""
        if (child := self._take()) is None:
            return Outcome(CRASHED)
        began = time.monotonic()
        try:
            outcome: Outcome = child.do(task, self._timeout)
        except WorkerLost as fault:
            self._dismiss(child)
            late = Failure("late", f"it was not finished in {self._timeout:g} seconds; give a longer --timeout")
            return Outcome(late if isinstance(fault, WorkerLate) else CRASHED, time.monotonic() - began)
        child.files += 1
        with self._lock:
            self._idle.append(child)
        return outcome

    def close(self) -> None:
        with self._lock:
            self.closed, children = True, list(self._all)
        for child in children:
            child.end()

    def _take(self) -> _Child | None:
        while True:
            with self._lock:
                child = self._idle.pop() if self._idle else None
            if child is None:
                return self._start()
            if child.usable:
                return child
            self._dismiss(child)

    def _start(self) -> _Child | None:
        """None once the crew is closed. The time that starting takes is not counted against a file."""
        for _ in range(_STARTS):
            with self._lock:
                if self.closed:
                    return None
                self._all.add(child := _Child())
            try:
                child.set_up(partial(take_up, self._job, child.scratch.files), _START_SECONDS)
            except WorkerLost:
                self._dismiss(child)
            except CrossfootError:
                self._dismiss(child)
                raise
            else:
                return child
        raise CrossfootError(f"a worker stopped {_STARTS} times before it was given a file: see that memory is free")

    def _dismiss(self, child: _Child) -> None:
        child.end()
        with self._lock:
            self._all.discard(child)
