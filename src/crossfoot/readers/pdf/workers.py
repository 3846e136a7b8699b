"""Reads every page of a file, with the help of other processes if the caller allows them.

The workers are plain child interpreters. Those of `multiprocessing` would run the user's script again where it has no
`__main__` guard, and may not be started by a daemon process.
"""

import pickle
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from typing import IO

from crossfoot.readers.pdf.engine import open_pdf, read_page
from crossfoot.readers.pdf.page import Page
from crossfoot.records.progress import Progress

_BATCH = 4
_PAGES_FOR_A_WORKER = 80  # fewer are read before it has started
_BYTES_TO_COPY = 100_000_000  # each worker holds the whole file
PDFIUM = threading.Lock()  # it is not safe in two threads at once, even on different files
_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


def read_pages(data: bytes, progress: Progress, workers: int = 1) -> list[Page]:
    """This process reads from the front and the others from the back, so none waits for another to start."""
    done: dict[int, Page] = {}
    with PDFIUM, closing(open_pdf(data)) as pdf:
        count = len(pdf)
        batches = deque(range(start, min(start + _BATCH, count)) for start in range(0, count, _BATCH))
        with ExitStack() as stack:
            for _ in range(min(workers - 1, count // _PAGES_FOR_A_WORKER, _BYTES_TO_COPY // len(data))):
                with suppress(OSError):
                    stack.enter_context(_worker(data, batches, done))
            # Whatever a worker has not handed in by the time that this process gets there is read here.
            for index in range(count):
                if index not in done:
                    done[index] = read_page(pdf, index)
                    progress("reading", len(done), count)
    progress("reading", count, count)
    return [done[index] for index in range(count)]


@contextmanager
def _worker(data: bytes, batches: deque[range], done: dict[int, Page]) -> Iterator[None]:
    if getattr(sys, "frozen", False) or not sys.executable:
        raise OSError("there is no interpreter to start")
    command = [sys.executable, "-c", _START, *map(str, sys.path)]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    thread = threading.Thread(target=_feed, args=(process.stdin, process.stdout, data, batches, done), daemon=True)
    thread.start()
    try:
        yield
    finally:
        process.kill()
        process.wait()
        thread.join()


def _feed(asks: IO[bytes], answers: IO[bytes], data: bytes, batches: deque[range], done: dict[int, Page]) -> None:
    """Keep a worker busy until the batches run out or it ends. It is asked one batch ahead, so that it never waits."""
    with suppress(OSError, EOFError, IndexError, pickle.UnpicklingError), asks, answers:
        _send(data, asks)
        _send(batches.pop(), asks)
        while True:
            _send(batches.pop(), asks)
            done.update(pickle.load(answers))


def _send(value: object, stream: IO[bytes]) -> None:
    stream.write(pickle.dumps(value, pickle.HIGHEST_PROTOCOL))
    stream.flush()


def serve() -> None:
    """A worker's whole life. It ends with an error when its parent closes the pipe, or is gone."""
    pdf = open_pdf(pickle.load(sys.stdin.buffer))
    while True:
        _send({index: read_page(pdf, index) for index in pickle.load(sys.stdin.buffer)}, sys.stdout.buffer)
