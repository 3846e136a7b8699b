"""One other process, as its parent sees it."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import IO, Any, Self, TypeVar, cast

from crossfoot.records.progress import Progress
from crossfoot.workers import serving

_Piece = TypeVar("_Piece")
_Made = TypeVar("_Made")

Setup = Callable[[], Callable[[_Piece], _Made]]
"""Loads what a job needs, and returns the function that does one piece of it. It must be picklable."""

# Our matrix products are small, so more threads gain nothing, and on a busy machine they wait on each other.
ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1")

_PROGRAM = (
    "import signal, sys; signal.signal(signal.SIGINT, signal.SIG_IGN); sys.path[:] = sys.argv[2:]; "
    f"from {serving.__name__} import serve; serve(float(sys.argv[1]) or None)"
)


class WorkerLost(Exception):
    """The worker crashed or was ended before it answered."""


class WorkerLate(WorkerLost):
    """The worker was ended because it did not answer in time."""


class Worker:
    """Another process, which calls the functions that it is sent, one after another.

    It ends when this process does, however that happens, or when it has had no work for `idle_seconds`. Ctrl-C is
    left to this process. Raises OSError if it cannot be started.
    """

    def __init__(self, idle_seconds: float = 0) -> None:
        if getattr(sys, "frozen", False) or not sys.executable:
            raise OSError("there is no Python interpreter to start")
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _PROGRAM, str(idle_seconds), *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            # With one arena of the C library's, the threads that tend the pipes hold no memory of their own.
            env=os.environ | ONE_THREAD | {"OMP_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "1"},
        )
        self._asks, self._answers = cast("tuple[IO[bytes], IO[bytes]]", (self._process.stdin, self._process.stdout))
        self._late = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.end()

    @property
    def is_alive(self) -> bool:
        return not self._late and self._process.poll() is None

    def call(
        self, function: Callable[..., _Made], *arguments: Any, seconds: float = 0, progress: Progress | None = None
    ) -> _Made:
        """Returns what the function returns in the worker, or raises what it raises, or `WorkerLost`.

        With `seconds`, a worker that takes longer is ended. With `progress`, the function is given a keyword argument
        of that name, whose calls are repeated here.
        """
        with self._within(seconds):
            self._send(partial(function, *arguments, **({"progress": serving.relay} if progress else {})))
            return cast("_Made", self._receive(progress))

    def set_up(self, setup: Setup[Any, Any], seconds: float = 0) -> None:
        """Has the worker run `setup`, and keep the function that it returns for `do`."""
        self.call(serving.set_up, setup, seconds=seconds)

    def do(self, piece: object, seconds: float = 0) -> Any:
        """Returns the result of one piece of the job that was set up last."""
        return self.call(serving.do, piece, seconds=seconds)

    def do_each(self, pieces: Iterator[object]) -> Iterator[Any]:
        """Yields the result of each piece. The worker is asked one piece ahead, so that it never waits."""
        asked = False
        for piece in pieces:
            self._send(partial(serving.do, piece))
            if asked:
                yield self._receive()
            asked = True
        if asked:
            yield self._receive()

    def end(self) -> None:
        """Stops the worker at once, and returns when it has let go of its files. Any thread may call this."""
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self._asks.close()
        # In a virtual environment on Windows, what was killed is a launcher, and the interpreter soon follows.
        with suppress(OSError, ValueError), self._answers:
            self._answers.read()

    @contextmanager
    def _within(self, seconds: float) -> Iterator[None]:
        if not seconds:
            yield
            return
        alarm = threading.Timer(min(seconds, threading.TIMEOUT_MAX), self._expire)
        alarm.daemon = True
        alarm.start()
        try:
            yield
        finally:
            alarm.cancel()
            alarm.join()

    def _expire(self) -> None:
        self._late = True
        self._process.kill()

    @contextmanager
    def _talking(self) -> Iterator[None]:
        try:
            yield
        except (OSError, EOFError, ValueError, pickle.UnpicklingError) as fault:
            raise WorkerLate if self._late else WorkerLost from fault

    def _send(self, work: Callable[[], object]) -> None:
        message = pickle.dumps(work, pickle.HIGHEST_PROTOCOL)
        with self._talking():
            serving.write(message, self._asks)

    def _receive(self, progress: Progress | None = None) -> Any:
        while True:
            with self._talking():
                kind, value = pickle.loads(pickle.load(self._answers))
            if kind == "returned":
                return value
            if kind == "raised":
                raise value
            if progress:
                progress(*value)
