"""Work for the tests of workers, which import this module."""

import gc
import os
import threading
from functools import partial


def squarer(parent, fate="works"):
    """Each result names the process that made it. In a worker, `fate` says what happens instead."""
    return partial(square, "works" if os.getpid() == parent else fate)


def square(fate, number):
    if fate == "dies" and number % 2:
        os._exit(1)
    if fate == "hangs":
        threading.Event().wait()
    return number**2, os.getpid()


def inverter():
    return lambda number: 1 / number


def toucher():
    return lambda path: path.touch()


def count(to, progress):
    print("noise")
    for done in range(to):
        progress("counting", done, to)
    return to


def settings():
    return gc.isenabled(), os.environ["OPENBLAS_NUM_THREADS"]
