"""Runs work in other processes, in the same way on every system.

A worker is a plain child interpreter that is sent functions and arguments as pickles. `fork` is safe only on Linux and
without threads. `multiprocessing` would run a user's script again where it has no `__main__` guard, and refuses
children to a daemon, such as a Dask worker.
"""

from crossfoot.workers.memory import give_back_memory, reuse_memory, without_collecting
from crossfoot.workers.serving import before_leaving
from crossfoot.workers.team import ALONE, Errand, Job, Team, cores
from crossfoot.workers.worker import ONE_THREAD, Worker, WorkerLate, WorkerLost

__all__ = [
    "ALONE",
    "ONE_THREAD",
    "Errand",
    "Job",
    "Team",
    "Worker",
    "WorkerLate",
    "WorkerLost",
    "before_leaving",
    "cores",
    "give_back_memory",
    "reuse_memory",
    "without_collecting",
]
