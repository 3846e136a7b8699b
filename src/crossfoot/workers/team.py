"""Shares work between this process and its workers."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from itertools import chain
from typing import Generic, Self, TypeVar

from crossfoot.workers import serving
from crossfoot.workers.worker import Setup, Worker, WorkerLost

_Piece = TypeVar("_Piece")
_Made = TypeVar("_Made")


def cores() -> int:
    """Returns how many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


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
            worker.call(serving.finish)
        except Exception:
            worker.end()  # it may owe an answer, which the next job would take for its own
