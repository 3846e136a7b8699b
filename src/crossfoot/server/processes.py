"""Work on a stranger's file is done in other processes, so that a bad file cannot stop the server."""

import multiprocessing
import os
import signal
import threading
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path
from typing import NamedTuple, Protocol

from crossfoot.errors import CrossfootError
from crossfoot.reports.pdf.pages import picture
from crossfoot.review.tables import table_findings
from crossfoot.server import checked
from crossfoot.server.store import Draft

SPAWN = multiprocessing.get_context("spawn")
PICTURE_SECONDS = 60


class Step(NamedTuple):
    name: str
    done: int
    total: int


class Ended(NamedTuple):
    error: str = ""
    counts: dict[str, int] | None = None


class Sender(Protocol):
    def send(self, message: Step | Ended, /) -> None: ...


def follow_the_server() -> None:
    """End when the server does, even if it is killed, and leave Ctrl-C to it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def wait() -> None:
        if server := multiprocessing.parent_process():
            server.join()
            os._exit(1)

    threading.Thread(target=wait, daemon=True).start()


def run_check(draft: Draft, server: Sender) -> None:
    follow_the_server()
    try:
        from crossfoot import pipeline

        filing, *companions = draft.documents
        result = pipeline.check(
            filing,
            companions=companions,
            config=draft.config,
            progress=lambda step, done, total: server.send(Step(step, done, total)),
        )
        server.send(Step("preparing", 0, 1))
        checked.save(draft, result)
        counts = Counter(finding.verdict.value for finding in (*result.checks, *table_findings(result)))
        server.send(Ended(counts=dict(counts)))
    except CrossfootError as fault:
        server.send(Ended(str(fault)))
    except Exception as fault:
        server.send(Ended(f"internal error: {fault!r}"))


class Pictures:
    """Draws pages one at a time, in a process that is replaced if it crashes or hangs."""

    def __init__(self) -> None:
        self.lock = threading.Lock()  # held while a file is open, which on Windows keeps it from being deleted
        self._pool: ProcessPoolExecutor | None = None
        self._process = 0

    def draw(self, path: Path, page: int, width: int) -> bytes:
        with self.lock:
            try:
                return self._started().submit(picture, path, page, width).result(PICTURE_SECONDS)
            except (BrokenProcessPool, TimeoutError) as fault:
                if isinstance(fault, TimeoutError):
                    os.kill(self._process, signal.SIGTERM)
                self.stop()
                raise CrossfootError(f"page {page} cannot be drawn") from fault
            except (RuntimeError, OSError) as fault:
                raise CrossfootError(f"page {page} cannot be drawn") from fault

    def warm(self) -> None:
        with self.lock:
            self._started()

    def _started(self) -> ProcessPoolExecutor:
        if self._pool is None:
            self._pool = ProcessPoolExecutor(1, SPAWN, follow_the_server)
            self._process = self._pool.submit(os.getpid).result()
        return self._pool

    def stop(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None
