"""Shares a job among this process and copies of it, which begin with all that it has worked out so far.

The copies are forks. Forking is safe only on Linux and only in a process with one thread, so anywhere else this process
does the whole job. A job is cut into the same pieces however many share it, and so gives the same results.
"""

import os
import pickle
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from io import BytesIO
from itertools import islice
from multiprocessing.connection import Connection, Pipe
from signal import Signals
from tempfile import TemporaryFile
from typing import Any, Generic, Self, TypeVar

T = TypeVar("T")


class Team:
    """What a process knows of the others while it does a job. This one is alone."""

    is_leader = True

    def share(self, count: int) -> Iterator[int]:
        """The numbers of the pieces that fall to this process, rising. A job asks once."""
        return iter(range(count))

    def pooled(self, own: dict[int, T]) -> list[T]:
        """What all the processes have found, in the order of the pieces."""
        return _in_order(own)


class Job(Generic[T]):
    """The copies start at once. This process is free for other things until it asks for the results, and then joins in.

    Every process runs `work`, which gives a result for each piece of its share. `known` are objects that results may
    refer to, and that should come back as themselves. Leaving a `with` block ends any copies that are left.
    """

    def __init__(self, work: Callable[[Team], dict[int, T]], workers: int = 1, known: Iterable[object] = ()) -> None:
        self._work, self._ending = work, ExitStack()
        self._team: _Leader | None = None
        if workers > 1 and _may_fork():
            with suppress(OSError):  # too many processes or open files: fewer will do
                self._start(workers - 1, {id(thing): thing for thing in known})

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._team = None
        self._ending.close()

    @property
    def is_under_way(self) -> bool:
        """Whether the copies have yet to run out of pieces."""
        return bool(self._team and self._team.channels and not any(one.end.poll() for one in self._team.channels))

    def results(self) -> list[T]:
        """In the order of the pieces."""
        # If a copy is lost, all is done again here, where an error of the work's own can show itself.
        with self, suppress(_LostError):
            if self._team:
                return _in_order(self._team.collected(self._work(self._team)))
        return _in_order(self._work(Team()))

    def _start(self, copies: int, known: dict[int, object]) -> None:
        counter = self._ending.enter_context(TemporaryFile()).fileno()  # noqa: SIM115
        self._team = team = _Leader(counter)

        def assist(leader: _Channel) -> None:
            for other in team.channels:
                other.end.close()
            leader.send(self._work(_Copy(counter, leader)))

        for _ in range(copies):
            team.channels.append(_start_copy(assist, known, self._ending))


def from_a_copy(items: Callable[[], Iterator[T]]) -> Iterator[T]:
    """The items, made by a copy where there can be one. What making them loads and leaves behind ends with the copy."""

    def send_each(leader: _Channel) -> None:
        for item in items():
            leader.send([item])
        leader.send([])

    done = 0
    if _may_fork():
        # As in a job, what a lost copy leaves undone is done here.
        with suppress(OSError, _LostError), ExitStack() as ending:
            copy = _start_copy(send_each, {}, ending)
            while sent := copy.receive():
                yield sent[0]
                done += 1
            return
    yield from islice(items(), done, None)


def _may_fork() -> bool:
    return sys.platform == "linux" and threading.active_count() == 1


def _start_copy(life: Callable[["_Channel"], None], known: dict[int, object], ending: ExitStack) -> "_Channel":
    """With the leader's ends closed in the copy, it learns at its next message if the leader has gone."""
    near, far = Pipe()
    ending.enter_context(near)
    with far:
        if sys.platform == "linux":
            if not (process := os.fork()):
                try:
                    near.close()
                    life(_Channel(far, known))
                finally:
                    os._exit(0)
            ending.callback(_end, process)
    return _Channel(near, known)


def _end(process: int) -> None:
    if sys.platform == "linux":
        with suppress(OSError):
            os.kill(process, Signals.SIGKILL)
            os.waitpid(process, 0)


def _in_order(found: dict[int, T]) -> list[T]:
    return [found[piece] for piece in sorted(found)]


class _LostError(Exception):
    """The process at the other end has gone."""


class _Channel:
    """A known object goes as its address, which is the same in a copy."""

    def __init__(self, end: Connection, known: dict[int, object]) -> None:
        self.end, self._known = end, known

    def send(self, message: object) -> None:
        known, buffer = self._known, BytesIO()

        class Pickler(pickle.Pickler):
            def persistent_id(self, thing: object) -> int | None:
                return id(thing) if id(thing) in known else None

        Pickler(buffer, pickle.HIGHEST_PROTOCOL).dump(message)
        try:
            self.end.send_bytes(buffer.getbuffer())
        except OSError as fault:
            raise _LostError from fault

    def receive(self) -> Any:
        known = self._known

        class Unpickler(pickle.Unpickler):
            def persistent_load(self, address: int) -> object:
                return known[address]

        try:
            return Unpickler(BytesIO(self.end.recv_bytes())).load()
        except (OSError, EOFError) as fault:
            raise _LostError from fault


class _Member(Team):
    """Forks have one offset in an open file between them, so moving it on takes the next piece without a lock."""

    def __init__(self, counter: int) -> None:
        self._counter = counter

    def share(self, count: int) -> Iterator[int]:
        while (piece := os.lseek(self._counter, 1, os.SEEK_CUR) - 1) < count:
            yield piece


class _Leader(_Member):
    def __init__(self, counter: int) -> None:
        super().__init__(counter)
        self.channels: list[_Channel] = []

    def collected(self, own: dict[int, T]) -> dict[int, T]:
        return own | {piece: found for channel in self.channels for piece, found in channel.receive().items()}

    def pooled(self, own: dict[int, T]) -> list[T]:
        found = _in_order(self.collected(own))
        for channel in self.channels:
            channel.send(found)
        return found


class _Copy(_Member):
    is_leader = False

    def __init__(self, counter: int, leader: _Channel) -> None:
        super().__init__(counter)
        self._leader = leader

    def pooled(self, own: dict[int, T]) -> list[T]:
        self._leader.send(own)
        found: list[T] = self._leader.receive()
        return found
