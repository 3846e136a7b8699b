"""Does each file in a child process, so that one which hangs or crashes costs only that process.

The children are plain interpreters, because a Dask worker is a daemon, which `multiprocessing` allows no children.
"""

import os
import pickle
import shutil
import subprocess
import sys
import threading
import time
from contextlib import suppress
from tempfile import mkdtemp
from typing import IO, Any, cast

from crossfoot.batch.child import send
from crossfoot.batch.job import Failure, Job, Outcome, Task
from crossfoot.errors import CrossfootError

CRASHED = Failure("crashed", "its process stopped unexpectedly, so the file may be damaged or too large")

_FILES_FOR_A_CHILD = 200  # then a new one starts, so that no cache or leak can grow with the folder
_START_SECONDS = 600
_STARTS = 3
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1")
_PROGRAM = (
    "import signal, sys; signal.signal(signal.SIGINT, signal.SIG_IGN); sys.path[:] = sys.argv[2:]; "
    "from pathlib import Path; from crossfoot.batch.child import serve; serve(Path(sys.argv[1]))"
)


class _Gone(Exception):
    """The child ended before it answered."""


class _Child:
    def __init__(self) -> None:
        self.late, self.files = False, 0
        self._folder = mkdtemp(prefix="crossfoot-")
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _PROGRAM, self._folder, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | _ONE_THREAD,
        )
        self._asks, self._answers = cast("tuple[IO[bytes], IO[bytes]]", (self._process.stdin, self._process.stdout))

    def ask(self, question: Job | Task, seconds: float) -> Any:
        alarm = threading.Timer(min(seconds, threading.TIMEOUT_MAX), self._expire)
        alarm.daemon = True
        alarm.start()
        try:
            send(question, self._asks)
            return pickle.load(self._answers)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError) as fault:
            raise _Gone from fault
        finally:
            alarm.cancel()
            alarm.join()

    def _expire(self) -> None:
        self.late = True
        self._process.kill()

    @property
    def usable(self) -> bool:
        return not self.late and self.files < _FILES_FOR_A_CHILD and self._process.poll() is None

    def end(self) -> None:
        self._process.kill()
        self._process.wait()
        for pipe in (self._asks, self._answers):
            with suppress(OSError):
                pipe.close()
        shutil.rmtree(self._folder, ignore_errors=True)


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
            outcome: Outcome = child.ask(task, self._timeout)
        except _Gone:
            self._dismiss(child)
            late = Failure("late", f"it was not finished in {self._timeout:g} seconds; give a longer --timeout")
            return Outcome(late if child.late else CRASHED, time.monotonic() - began)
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
                refusal = child.ask(self._job, _START_SECONDS)
            except _Gone:
                self._dismiss(child)
                continue
            if refusal is None:
                return child
            self._dismiss(child)
            raise CrossfootError(f"a worker cannot start: {refusal}")
        raise CrossfootError(f"a worker stopped {_STARTS} times before it was given a file: see that memory is free")

    def _dismiss(self, child: _Child) -> None:
        child.end()
        with self._lock:
            self._all.discard(child)
