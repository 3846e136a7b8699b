"""Runs work in other processes, in the same way on every system.

A worker is a plain child interpreter that is sent functions and arguments as pickles. `fork` is safe only on Linux and
without threads. `multiprocessing` would run a user's script again where it has no `__main__` guard, and refuses
children to a daemon, such as a Dask worker.
"""

import ctypes
import gc
import os
import pickle
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain
from queue import SimpleQueue
from typing import IO, Any, Generic, NoReturn, Self, TypeVar, cast

from crossfoot.records.progress import Progress

_Piece = TypeVar("_Piece")
_Made = TypeVar("_Made")

Setup = Callable[[], Callable[[_Piece], _Made]]
"""Loads what a job needs, and returns the function that does one piece of it. It must be picklable."""

# Our matrix products are small, so more threads gain nothing, and on a busy machine they wait on each other.
ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1")

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # from <malloc.h>
_REUSED_BYTES = 16_000_000

_PROGRAM = (
    "import signal, sys; signal.signal(signal.SIGINT, signal.SIG_IGN); sys.path[:] = sys.argv[2:]; "
    f"from {__name__} import _serve; _serve(float(sys.argv[1]) or None)"
)


def cores() -> int:
    """Returns how many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def without_collecting() -> Iterator[None]:
    """Pauses the garbage collector, which would search a growing heap in vain. Only for a process that is our own."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def reuse_memory() -> None:
    """Has the GNU C library keep what arrays free, and not map it afresh for the next. Only for our own process."""
    _call_glibc("mallopt", _M_MMAP_THRESHOLD, _REUSED_BYTES)
    _call_glibc("mallopt", _M_TRIM_THRESHOLD, 4 * _REUSED_BYTES)


def give_back_memory() -> None:
    """Returns freed memory to the system. The GNU C library would keep it, though Python's objects cannot use it."""
    _call_glibc("malloc_trim", 0)


def _call_glibc(name: str, *arguments: int) -> None:
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)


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
            self._send(partial(function, *arguments, **({"progress": _relay} if progress else {})))
            return cast("_Made", self._receive(progress))

    def set_up(self, setup: Setup[Any, Any], seconds: float = 0) -> None:
        """Has the worker run `setup`, and keep the function that it returns for `do`."""
        self.call(_set_up, setup, seconds=seconds)

    def do(self, piece: object, seconds: float = 0) -> Any:
        """Returns the result of one piece of the job that was set up last."""
        return self.call(_do, piece, seconds=seconds)

    def do_each(self, pieces: Iterator[object]) -> Iterator[Any]:
        """Yields the result of each piece. The worker is asked one piece ahead, so that it never waits."""
        asked = False
        for piece in pieces:
            self._send(partial(_do, piece))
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
            _write(message, self._asks)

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


class Team:
    """Up to `size` processes, this one among them, that share one job after another.

    No worker is started until one is hired. Leaving a `with` block ends them all. A worker that is warmed calls `load`,
    which loads what the later jobs need and takes no time when it is called again.
    """

    def __init__(self, size: int = 1, load: Callable[[], None] | None = None) -> None:
        self.size, self._load = size, load
        self._members: list[tuple[Worker, ThreadPoolExecutor]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.dismiss()

    def hire(self, wanted: int) -> int:
        """Starts workers until there are as many as are wanted, or as the size and the system allow. Counts them."""
        with suppress(OSError):
            while len(self._members) < min(wanted, self.size - 1):
                self._members.append((Worker(), ThreadPoolExecutor(1)))
        return len(self._members)

    def release(self) -> None:
        """Has each worker end when it has done what it was given, and returns at once."""
        for worker, errands in self._members:
            errands.submit(worker.end)

    def dismiss(self, but: int = 0) -> None:
        """Ends the workers, or all but the first few, which gives their memory back."""
        while len(self._members) > but:
            worker, errands = self._members.pop()
            worker.end()
            errands.shutdown(cancel_futures=True)

    def warm(self) -> None:
        """Has each worker load what the coming jobs will need, and returns at once."""
        if self._load:
            for worker, errands in self._members:
                errands.submit(worker.call, self._load)

    def delegate(self, work: Callable[[], _Made]) -> "Errand[_Made]":
        """Gives the first worker a long piece of work, which it begins when it has done what it was given before."""
        if not self._members:
            return Errand()
        worker, errands = self._members[0]
        return Errand(errands.submit(worker.call, work))

    def share(self, setup: Setup[_Piece, _Made], pieces: Sequence[_Piece]) -> "Job[_Piece, _Made]":
        """Returns a job that the workers begin at once. This process joins in when it asks for the results."""
        job = Job(setup, pieces)
        for worker, errands in self._members:
            errands.submit(job.help, worker)
        return job

    def apart(self, setup: Setup[_Piece, _Made], pieces: Sequence[_Piece]) -> Iterator[_Made]:
        """Returns the results, as they come, of a job that takes much memory. One worker begins it at once.

        The others are dismissed to make room. That one ends with the job, and as many are hired as there were. This
        process does what a lost worker leaves, and all if it is alone.
        """
        hired, begun = len(self._members), []
        if pieces and self.hire(1):
            self.dismiss(but=1)
            [(worker, errands)] = self._members
            begun = [errands.submit(worker.set_up, setup), *(errands.submit(worker.do, piece) for piece in pieces)]

        def results() -> Iterator[_Made]:
            done = 0
            if begun:
                with suppress(WorkerLost), self:
                    begun[0].result()
                    for future in begun[1:]:
                        yield future.result()
                        done += 1
                self.hire(hired)
            if done < len(pieces):
                yield from map(setup(), pieces[done:])

        return results()


ALONE = Team()


class Errand(Generic[_Made]):
    """Work that a worker was given, if there was one."""

    def __init__(self, future: Future[_Made] | None = None) -> None:
        self._future = future

    def result(self, do: Callable[[], _Made]) -> _Made:
        """Waits for a worker that has begun it. Where none has, or the worker fails, this process does it with `do`."""
        if self._future and not self._future.cancel() and not self._future.exception():
            return self._future.result()
        return do()


class Job(Generic[_Piece, _Made]):
    """Pieces of work that this process and its workers take in turn.

    This process never waits: when no piece is left to take, it does itself what a worker has not handed in. So a worker
    that is slow, lost or failing changes no result, and an error of the work's own is raised here.
    """

    def __init__(self, setup: Setup[_Piece, _Made], pieces: Sequence[_Piece]) -> None:
        self._setup, self._pieces = setup, pieces
        self._done: dict[int, _Made] = {}
        self._untaken = iter(range(len(pieces)))

    def results(
        self, advance: Callable[[int, int], None] | None = None, do: Callable[[_Piece], _Made] | None = None
    ) -> Iterator[_Made]:
        """Yields a result for each piece, in order. The workers go on with the next while the caller uses one.

        `advance` is told how many pieces are done, and of how many. `do` spares the setup, if this process has had it.
        """
        do, count = do or self._setup(), len(self._pieces)
        for wanted in range(count):
            while wanted not in self._done:
                number = self._next()
                self._done[number] = do(self._pieces[number])
            if advance:
                advance(wanted + 1, count)
            yield self._done[wanted]

    def _next(self) -> int:
        """Returns a piece that nobody has taken, or else the one that a worker will come to last."""
        undone = (number for number in reversed(range(len(self._pieces))) if number not in self._done)
        return next(chain(self._untaken, undone), 0)

    def help(self, worker: Worker) -> None:
        """Keeps a worker busy until every piece is taken."""
        taken: deque[int] = deque()

        def take() -> Iterator[_Piece]:
            for number in self._untaken:
                taken.append(number)
                yield self._pieces[number]

        try:
            worker.set_up(self._setup)
            for result in worker.do_each(take()):
                self._done.setdefault(taken.popleft(), result)
            worker.call(_finish)
        except Exception:
            worker.end()  # it may owe an answer, which the next job would take for its own


def _write(message: bytes, pipe: IO[bytes]) -> None:
    """A message is pickled twice, so that the thread which reads it imports nothing and cannot fail on its contents."""
    pickle.dump(message, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()


# What follows runs in a worker.

_outbox: SimpleQueue[bytes] = SimpleQueue()
_kept: list[Callable[[Any], Any]] = []
_farewells: list[Callable[[], object]] = []


def before_leaving(farewell: Callable[[], object]) -> None:
    """Has this worker call the function when it ends by itself, because it is idle or its parent is gone."""
    _farewells.append(farewell)


def _serve(idle_seconds: float | None) -> None:
    # The pipes are taken off the standard streams, where a library's printing would garble them.
    asks, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    inbox: SimpleQueue[bytes] = SimpleQueue()
    for step in (lambda: inbox.put(pickle.load(asks)), lambda: _write(_outbox.get(), answers)):
        threading.Thread(target=_repeat, args=[step], daemon=True).start()
    gc.disable()
    reuse_memory()
    _repeat(lambda: _answer(inbox.get(timeout=idle_seconds)))


def _repeat(step: Callable[[], None]) -> NoReturn:
    """Repeats a step until it fails, and then ends the process. The pipes close however the parent ends."""
    try:
        while True:
            step()
    finally:
        for farewell in _farewells:
            farewell()
        os._exit(1)


def _answer(message: bytes) -> None:
    try:
        _post("returned", pickle.loads(message)())
    except MemoryError:
        raise  # a worker in that state is best replaced
    except Exception as fault:
        _post("raised", fault)
    gc.collect(0)  # with the collector off, the youngest generation is all that this call has made


def _post(kind: str, value: object) -> None:
    _outbox.put(pickle.dumps((kind, value), pickle.HIGHEST_PROTOCOL))


def _relay(step: str, done: int, total: int) -> None:
    _post("progress", (step, done, total))


def _set_up(setup: Setup[Any, Any]) -> None:
    _kept.clear()
    _kept.append(setup())


def _finish() -> None:
    _kept.clear()
    give_back_memory()


def _do(piece: object) -> object:
    return _kept[0](piece)
