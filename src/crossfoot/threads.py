"""Keeps numpy's matrix products to one thread.

Ours are small, so more threads gain nothing, and on a busy machine they wait on each other many times as long.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from threadpoolctl import threadpool_limits


@contextmanager
def one_thread() -> Iterator[None]:
    with threadpool_limits(1, "blas"):
        yield
