"""How a process keeps and returns its memory."""

import ctypes
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # from <malloc.h>
_REUSED_BYTES = 16_000_000


@contextmanager
def without_collecting() -> Iterator[None]:
    """Pauses the garbage collector, which would search a growing heap in vain. Only for a process that is our own."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def reuse_memory() -> None:
    """Has the GNU C library keep what arrays free, and not map it afresh for the next. Only for our own process."""
    _call_glibc("mallopt", _M_MMAP_THRESHOLD, _REUSED_BYTES)
    _call_glibc("mallopt", _M_TRIM_THRESHOLD, 4 * _REUSED_BYTES)


def give_back_memory() -> None:
    """Returns freed memory to the system. The GNU C library would keep it, though Python's objects cannot use it."""
    _call_glibc("malloc_trim", 0)


def _call_glibc(name: str, *arguments: int) -> None:
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)
