"""Draw a PDF's pages in another process, so that a bad file cannot stop the server."""

import threading
from contextlib import suppress
from pathlib import Path

from crossfoot.errors import CrossfootError
from crossfoot.reports.pdf.pages import picture
from crossfoot.workers import Worker, WorkerLost

PICTURE_SECONDS = 60


class Pictures:
    """Draws pages one at a time, in a worker that is replaced if it crashes or hangs."""

    def __init__(self) -> None:
        self.lock = threading.Lock()  # held while a file is open, which on Windows keeps it from being deleted
        self._worker: Worker | None = None

    def draw(self, path: Path, page: int, width: int) -> bytes:
        with self.lock:
            try:
                return self._started().call(picture, path, page, width, seconds=PICTURE_SECONDS)
            except (WorkerLost, RuntimeError, OSError) as fault:
                if isinstance(fault, WorkerLost):
                    self.stop()
                raise CrossfootError(f"page {page} cannot be drawn") from fault

    def warm(self) -> None:
        with self.lock, suppress(WorkerLost, OSError):
            self._started().call(callable, picture, seconds=PICTURE_SECONDS)  # being sent a function loads its module

    def _started(self) -> Worker:
        if self._worker is None or not self._worker.is_alive:
            self.stop()
            self._worker = Worker()
        return self._worker

    def stop(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            worker.end()
