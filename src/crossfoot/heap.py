"""Keeps the garbage collector out of work that builds a large heap and frees nearly none of it."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def without_collecting() -> Iterator[None]:
    """It would search the growing heap again and again, in vain, and make every fork copy the pages that it passes."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
