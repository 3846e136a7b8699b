"""The life of a process that does files one after another. `crew` starts it, and talks to it in pickles."""

import gc
import os
import pickle
import shutil
import sys
import threading
import time
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from queue import SimpleQueue
from tempfile import TemporaryDirectory
from typing import IO, Any, NoReturn

from crossfoot.batch.job import Answer, Failure, Job, Outcome, Task
from crossfoot.errors import CrossfootError

_IDLE_SECONDS = 600  # on a cluster, a run that was killed cannot say that it is over


def send(value: object, stream: IO[bytes]) -> None:
    pickle.dump(value, stream, pickle.HIGHEST_PROTOCOL)
    stream.flush()


def serve(folder: Path) -> None:
    asks, answers = _private_streams()
    inbox: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_listen, args=(asks, inbox, folder), daemon=True).start()
    try:
        _work(inbox, answers, folder)
    finally:
        _leave(folder)


def _work(inbox: SimpleQueue[Any], answers: IO[bytes], folder: Path) -> None:
    """Take a job and answer None or why it cannot start. Then answer each task with its outcome, until none comes."""
    job: Job = inbox.get()
    try:
        _lay_out(job.files, folder)
        job.start(folder)
    except Exception as fault:
        send(_worded(fault), answers)
        return
    send(None, answers)
    gc.freeze()  # or every collection below would search the libraries and word lists again
    while True:
        send(_attempt(job, inbox.get(timeout=_IDLE_SECONDS), folder), answers)
        gc.collect()


def _private_streams() -> tuple[IO[bytes], IO[bytes]]:
    """Take the pipes off the standard streams, where a library's printing would garble them."""
    streams = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, sys.stdin.fileno())
    os.dup2(nothing, sys.stdout.fileno())
    return streams


def _listen(asks: IO[bytes], inbox: SimpleQueue[Any], folder: Path) -> None:
    """The pipe closes when the parent ends, however it ends, and then this process must not work on."""
    try:
        while True:
            inbox.put(pickle.load(asks))
    finally:
        _leave(folder)


def _leave(folder: Path) -> NoReturn:
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(1)


def _lay_out(files: Mapping[str, bytes], folder: Path) -> None:
    for name, data in files.items():
        (folder / name).write_bytes(data)


def _attempt(job: Job, task: Task, folder: Path) -> Outcome:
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
