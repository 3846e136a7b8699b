"""The standard streams: their encoding, warnings, the progress bar, and failures as one line."""

import errno
import io
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import wraps
from typing import ParamSpec, TextIO

import typer

from crossfoot.errors import CrossfootError
from crossfoot.records.progress import Progress, silent
from crossfoot.reports.plain import plain

P = ParamSpec("P")

CONFLICTS, FAILED, INCOMPLETE = 1, 2, 3  # exit statuses
_REFRESH_SECONDS = 0.1


def prepare_streams() -> None:
    """A pipe or file gets UTF-8. A terminal keeps its encoding, and shows `?` for what that lacks."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")


def warn(message: str) -> None:
    with _until_closed(sys.stderr):
        print(f"crossfoot: {plain(message)}", file=sys.stderr)


def guarded(command: Callable[P, None]) -> Callable[P, None]:
    """Whatever stops a command is one line and status 2, because status 1 means that conflicts were found."""

    @wraps(command)
    def run(*args: P.args, **kwargs: P.kwargs) -> None:
        try:
            command(*args, **kwargs)
        except (typer.Exit, typer.BadParameter):
            raise
        except Exception as fault:
            if os.environ.get("CROSSFOOT_TRACEBACK"):
                raise
            known = isinstance(fault, CrossfootError | OSError)
            warn(str(fault) if known else f"internal error: {fault!r}. Set CROSSFOOT_TRACEBACK=1 to see where.")
            raise typer.Exit(FAILED) from fault

    return run


def standard_output() -> AbstractContextManager[None]:
    """Guard what is printed inside, so that a reader that stops early, such as `head`, changes no exit status."""
    return _until_closed(sys.stdout)


@contextmanager
def _until_closed(stream: TextIO) -> Iterator[None]:
    try:
        yield
        stream.flush()
    except OSError as fault:
        if fault.errno not in (errno.EPIPE, errno.EINVAL):  # the second is how Windows reports a closed pipe
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


@contextmanager
def progress_bar() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield silent
        return
    from rich import progress
    from rich.console import Console

    columns = progress.TextColumn("{task.description}"), progress.BarColumn(), progress.TaskProgressColumn()
    console, shown = Console(stderr=True), 0.0
    with progress.Progress(*columns, console=console, auto_refresh=False, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("reading", total=None)

        def show(step: str, done: int, total: int) -> None:
            nonlocal shown
            if done == total or time.monotonic() - shown > _REFRESH_SECONDS:
                bar.update(task, description=step, completed=done, total=total, refresh=True)
                shown = time.monotonic()

        yield show
