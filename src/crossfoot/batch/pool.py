"""Where tasks run: on this machine, or with `cluster` on others."""

from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Protocol

from crossfoot.batch.crew import Crew
from crossfoot.batch.job import Job, Outcome, Task
from crossfoot.errors import CrossfootError
from crossfoot.workers import cores

_MOST_BY_DEFAULT = 8  # each may take 600 MB, and a laptop has more cores than that allows


class Pool(Protocol):
    def room(self) -> int:
        """How many tasks should be under way to keep every worker busy. 0 while there is no worker."""

    def submit(self, task: Task) -> Future[Outcome]: ...

    def outcome(self, future: Future[Outcome]) -> Outcome:
        """Of a future that is done."""


@dataclass(frozen=True)
class _Local:
    crew: Crew
    threads: ThreadPoolExecutor
    workers: int

    def room(self) -> int:
        return self.workers + 1

    def submit(self, task: Task) -> Future[Outcome]:
        return self.threads.submit(self.crew.run, task)

    def outcome(self, future: Future[Outcome]) -> Outcome:
        return future.result()


def open_pool(job: Job, timeout: float, workers: int | None, scheduler: str | None) -> AbstractContextManager[Pool]:
    """Leaving it ends whatever is under way."""
    if not scheduler:
        return _local(job, timeout, workers or min(_MOST_BY_DEFAULT, cores()))
    if find_spec("distributed") is None:
        raise CrossfootError("--scheduler needs Dask: install crossfoot with its `cluster` extra")
    from crossfoot.batch.cluster import connect

    return connect(scheduler, job, timeout, workers)


@contextmanager
def _local(job: Job, timeout: float, workers: int) -> Iterator[Pool]:
    # The crew closes first, which frees the threads that wait on its children.
    with ThreadPoolExecutor(workers) as threads, closing(Crew(job, timeout)) as crew:
        yield _Local(crew, threads, workers)
