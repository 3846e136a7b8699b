"""What a worker of a batch does: it takes up a job, and then does one file after another in a folder of its own."""

import os
import time
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from crossfoot.batch import scratch
from crossfoot.batch.job import Answer, Failure, Job, Outcome, Task
from crossfoot.errors import CrossfootError
from crossfoot.workers import before_leaving


def take_up(job: Job, folder: Path) -> Callable[[Task], Outcome]:
    """Returns the function that does one file of the job. Raises CrossfootError if the job cannot start."""
    before_leaving(partial(scratch.remove, folder))
    try:
        _lay_out(job.files, folder)
        job.start(folder)
    except Exception as fault:
        raise CrossfootError(f"a worker cannot start: {_worded(fault)}") from fault
    return partial(_attempt, job, folder)


def _lay_out(files: Mapping[str, bytes], folder: Path) -> None:
    for name, data in files.items():
        (folder / name).write_bytes(data)


def _attempt(job: Job, folder: Path, task: Task) -> Outcome:
    began = time.monotonic()
    answer: Answer | Failure
    # The copy does not take the file's name, which another system may not allow.
    known = PurePosixPath(task.name)
    copy = f"crossfoot-copy{known.suffix}"
    try:
        with TemporaryDirectory(dir=folder, ignore_cleanup_errors=True) as desk:
            _lay_out({**task.beside, copy: task.data}, Path(desk))
            try:
                answer = job.run(Path(desk, copy), task.name, folder)
            except CrossfootError as fault:
                message = str(fault).replace(desk + os.sep, "").removeprefix(f"{copy}: ")
                answer = Failure("refused", message.replace(copy, known.name))
    except MemoryError:
        raise  # another file may have taken the memory, and a crash is given a second chance
    except Exception as fault:
        answer = Failure("refused", _worded(fault))
    return Outcome(answer, time.monotonic() - began)


def _worded(fault: Exception) -> str:
    return str(fault) if isinstance(fault, CrossfootError | OSError) else f"internal error: {fault!r}"
