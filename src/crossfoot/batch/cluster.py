"""Tasks on a Dask cluster. Each worker has a crew, so a file that hangs or crashes does not take the worker down."""

import logging
import secrets
import warnings
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from typing import Any

from distributed import Client, KilledWorker, Reschedule, WorkerPlugin, get_worker
from distributed.comm import get_address_host_port

from crossfoot.batch.crew import CRASHED, Crew
from crossfoot.batch.job import Job, Outcome, Task, build
from crossfoot.batch.scratch import sweep
from crossfoot.errors import CrossfootError

_INSTALL = "install the same crossfoot, with the same extras, on the scheduler and on every worker"


class _Posting(WorkerPlugin):  # type: ignore[misc]
    """Carries the job and its model to each worker once, and to any that joins later."""

    def __init__(self, job: Job, timeout: float) -> None:
        self.job, self.timeout, self.build = job, timeout, build()

    def setup(self, worker: Any) -> None:
        sweep()
        self.crew = Crew(self.job, self.timeout)

    def teardown(self, worker: Any) -> None:
        self.crew.close()


def _run(name: str, task: Task) -> Outcome:
    worker = get_worker()
    posting: _Posting = worker.plugins[name]
    if posting.build != build():
        raise CrossfootError(f"the worker {worker.address} has crossfoot {build()}, not {posting.build}: {_INSTALL}")
    outcome = posting.crew.run(task)
    if posting.crew.closed:  # the worker is shutting down, which is no fault of the file
        raise Reschedule
    return outcome


class _Cluster:
    def __init__(self, client: Any, name: str, most: int | None) -> None:
        self._client, self._name, self._most = client, name, most
        self._executor = client.get_executor(pure=False)

    def room(self) -> int:
        """A second task for each thread travels while the first is worked on."""
        with self._answering():
            room: int = 2 * sum(self._client.nthreads().values())
        return min(room, self._most or room)

    def submit(self, task: Task) -> Future[Outcome]:
        with self._answering():
            future: Future[Outcome] = self._executor.submit(_run, self._name, task)
        return future

    def outcome(self, future: Future[Outcome]) -> Outcome:
        with self._answering():
            try:
                return future.result()
            except KilledWorker:  # Dask cannot tell which of a lost worker's tasks, if any, was the cause
                return Outcome(CRASHED)

    @contextmanager
    def _answering(self) -> Iterator[None]:
        try:
            yield
        except CrossfootError:
            raise
        except Exception as fault:
            if isinstance(fault, OSError | CancelledError) or self._client.status != "running":
                raise CrossfootError(
                    f"the cluster failed ({str(fault) or 'the scheduler was lost'}); run the same command to go on"
                ) from fault
            raise CrossfootError(f"the cluster could not run a task ({fault!r}): {_INSTALL}") from fault


@contextmanager
def connect(address: str, job: Job, timeout: float, most: int | None) -> Iterator[_Cluster]:
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)  # it logs tracebacks for what we say in a line
    try:
        get_address_host_port(address)  # a client that is given a malformed address hangs when it is closed
        client = Client(address, set_as_default=False)
    except ValueError as fault:
        raise CrossfootError(f"{address} is no address of a scheduler: write it as tcp://HOST:PORT") from fault
    except (OSError, TypeError) as fault:
        raise CrossfootError(f"cannot reach a Dask scheduler at {address}: {fault}") from fault
    name = f"crossfoot-{secrets.token_hex(8)}"
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sending large graph")  # the file itself, which has no other way to go
        try:
            _post(client, name, _Posting(job, timeout))
            yield _Cluster(client, name, most)
        finally:
            if client.status == "running":
                with suppress(Exception):  # a worker that never got the plugin complains that it has none
                    client.unregister_worker_plugin(name)
            client.close()


def _post(client: Any, name: str, posting: _Posting) -> None:
    try:
        client.register_plugin(posting, name)
    except OSError:
        return  # a worker was lost meanwhile. The scheduler has the plugin, or else the first task will say
    except Exception as fault:
        raise CrossfootError(f"the cluster could not take the job ({fault!r}): {_INSTALL}") from fault
