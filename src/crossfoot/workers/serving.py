"""What runs in a worker: it reads calls from one pipe, and writes their answers to another."""

import gc
import os
import pickle
import threading
from collections.abc import Callable
from queue import SimpleQueue
from typing import IO, Any, NoReturn

from crossfoot.workers.memory import give_back_memory, reuse_memory

_outbox: SimpleQueue[bytes] = SimpleQueue()
_kept: list[Callable[[Any], Any]] = []
_farewells: list[Callable[[], object]] = []


def write(message: bytes, pipe: IO[bytes]) -> None:
    """A message is pickled twice, so that the thread which reads it imports nothing and cannot fail on its contents."""
    pickle.dump(message, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()


def before_leaving(farewell: Callable[[], object]) -> None:
    """Has this worker call the function when it ends by itself, because it is idle or its parent is gone."""
    _farewells.append(farewell)


def serve(idle_seconds: float | None) -> None:
    # The pipes are taken off the standard streams, where a library's printing would garble them.
    asks, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    inbox: SimpleQueue[bytes] = SimpleQueue()
    for step in (lambda: inbox.put(pickle.load(asks)), lambda: write(_outbox.get(), answers)):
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


def relay(step: str, done: int, total: int) -> None:
    _post("progress", (step, done, total))


def set_up(setup: Callable[[], Callable[[Any], Any]]) -> None:
    _kept.clear()
    _kept.append(setup())


def finish() -> None:
    _kept.clear()
    give_back_memory()


def do(piece: object) -> object:
    return _kept[0](piece)
