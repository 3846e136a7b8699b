"""Take a job through a folder: skip what is done, keep the workers busy, and record what becomes of each file."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from crossfoot.batch.folder import list_files, read_task
from crossfoot.batch.job import Failure, Job, Outcome, Task, digest, sha256
from crossfoot.batch.pool import Pool, open_pool
from crossfoot.batch.scratch import sweep
from crossfoot.batch.store import LEDGER, Record, Store, result_names
from crossfoot.errors import CrossfootError
from crossfoot.records.progress import Progress
from crossfoot.saving import refuse_unwritable

_WAKE_SECONDS = 1  # to notice new workers, and on Windows Ctrl-C


@dataclass(frozen=True)
class Batch:
    """What became of a folder."""

    folder: Path
    records: Sequence[Record]  # by name
    left_out: Mapping[str, int]  # files that the job does not read, by ending

    @property
    def failed(self) -> list[Record]:
        return [record for record in self.records if record.error]


Summaries = Mapping[str, Callable[[Batch], bytes]]
"""The name of each file that sums a batch up, and what makes it."""


@dataclass(frozen=True)
class Plan:
    folder: Path
    output: Path
    timeout: float
    workers: int | None = None
    scheduler: str | None = None


def run(job: Job, plan: Plan, summaries: Summaries, progress: Progress, tell: Callable[[str], None]) -> Batch:
    """Whatever stops this, the files that were finished stay finished."""
    sweep()
    if plan.folder.resolve().is_relative_to(plan.output.resolve()) or (plan.folder / LEDGER).exists():
        raise CrossfootError(f"results need a folder of their own, which is not {plan.folder} and does not hold it")
    listing = list_files(plan.folder, job)
    with closing(Store(plan.output, job.command, tell)) as store:
        for name in summaries:
            refuse_unwritable(plan.output / name, [])
        with open_pool(job, plan.timeout, plan.workers, plan.scheduler) as pool:
            # The largest go first, so that the run does not end with one worker on a long file.
            names = sorted(listing.sizes, key=lambda name: (-listing.sizes[name], name))
            records = _Run(job, plan, names, store, pool, progress, tell).all()
        batch = Batch(plan.folder, sorted(records, key=lambda record: record.name), listing.left_out)
        for name, render in summaries.items():
            store.write(name, render(batch))
    return batch


@dataclass
class _Run:
    job: Job
    plan: Plan
    names: Sequence[str]
    store: Store
    pool: Pool
    progress: Progress
    tell: Callable[[str], None]

    def __post_init__(self) -> None:
        self._fingerprint, self._results = self.job.fingerprint(), result_names(self.names)
        self._records: list[Record] = []
        self._recalled = 0
        self._waiting = False

    def all(self) -> list[Record]:
        suspects = []
        for record, outcome in self._outcomes(self.names, alone=False):
            if isinstance(outcome.answer, Failure) and outcome.answer.cause == "crashed":
                self.tell(f"{record.name}: its process stopped, so it will be tried again alone")
                suspects.append(record.name)
            else:
                self._settle(record, outcome)
        # A process also dies when another file takes the memory or its machine, so only a crash alone is blamed.
        for record, outcome in self._outcomes(suspects, alone=True):
            self._settle(record, outcome)
        if self._recalled:
            self.tell(f"{self._recalled:,} of {len(self.names):,} were unchanged since an earlier run")
        return self._records

    def _outcomes(self, names: Iterable[str], *, alone: bool) -> Iterator[tuple[Record, Outcome]]:
        """A file is read only when there is room for it, so memory does not grow with the folder."""
        tasks = filter(None, map(self._task, names))
        flying: dict[Future[Outcome], Record] = {}
        while True:
            # One task waits even where there is no worker, since a cluster may start workers only on demand.
            room = 1 if alone else max(1, self._room())
            while len(flying) < room and (found := next(tasks, None)):
                flying[self.pool.submit(found[0])] = found[1]
            if not flying:
                return
            self._show()
            for future in wait(flying, _WAKE_SECONDS, FIRST_COMPLETED).done:
                yield flying.pop(future), self.pool.outcome(future)

    def _room(self) -> int:
        room = self.pool.room()
        if not room and not self._waiting:
            self.tell("the cluster has no worker; waiting for one")
        self._waiting = not room
        return room

    def _task(self, name: str) -> tuple[Task, Record] | None:
        """None if the file needs no worker."""
        try:
            task = read_task(self.plan.folder, name, self.job)
        except CrossfootError as fault:
            self._settle(Record(name), Outcome(Failure("refused", str(fault))))
            return None
        content = sha256(task.data)
        record = Record(name, sha256(f"{self._fingerprint} {content} {digest(task.beside)}".encode()), content)
        earlier = self.store.recall(name)
        if earlier is None or earlier.key != record.key or not self._stands(earlier):
            return task, record
        self._recalled += 1
        self._count(earlier)
        return None

    def _stands(self, earlier: Record) -> bool:
        """A failure is tried again, unless that would only spend the same time in vain."""
        if earlier.result:
            return self.store.holds(earlier.result, earlier.result_sha256)
        return earlier.ran_out_at is not None and earlier.ran_out_at >= self.plan.timeout

    def _settle(self, record: Record, outcome: Outcome) -> None:
        answer, path = outcome.answer, self._results[record.name]
        record = replace(record, seconds=round(outcome.seconds, 2))
        if isinstance(answer, Failure):
            self.store.discard(path)  # the result of the file as it was before
            ran_out_at = self.plan.timeout if answer.cause == "late" else None
            record = replace(record, error=answer.message, ran_out_at=ran_out_at)
        else:
            record = replace(record, result=path, result_sha256=self.store.write(path, answer.result), row=answer.row)
        self.store.remember(record)
        self._count(record)
        if not record.error:
            self.tell(f"{self._place()} {record.name}: {record.seconds:.1f} s")

    def _count(self, record: Record) -> None:
        self._records.append(record)
        self._show()
        if record.error:
            self.tell(f"{self._place()} {record.name} failed: {record.error}")

    def _place(self) -> str:
        return f"[{len(self._records)}/{len(self.names)}]"

    def _show(self) -> None:
        self.progress(self._place(), len(self._records), len(self.names))
