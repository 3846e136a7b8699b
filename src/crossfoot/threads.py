"""Keeps numpy's matrix products to one thread.

Ours are small, so more threads gain nothing, and on a busy machine they wait on each other many times as long.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from threadpoolctl import ThreadpoolController

_libraries = cache(ThreadpoolController)  # finding them is slow, and numpy's is loaded before the first call


@contextmanager
def one_thread() -> Iterator[None]:
    with _libraries().limit(limits=1, user_api="blas"):
        yield
