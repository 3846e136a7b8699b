"""Counts the cores, and keeps numpy's matrix products to one thread.

Our products are small, so more threads gain nothing, and on a busy machine they wait on each other many times as long.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from threadpoolctl import ThreadpoolController

_libraries = cache(ThreadpoolController)  # finding them is slow, and numpy's is loaded before the first call


@contextmanager
def one_thread() -> Iterator[None]:
    with _libraries().limit(limits=1, user_api="blas"):
        yield


def cores() -> int:
    """Those that this process may use, where the system says."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
