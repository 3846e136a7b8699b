"""Write a file whole or not at all, and never at the cost of somebody's work."""

import hashlib
import os
import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from crossfoot.errors import CrossfootError

Warn = Callable[[str], None]


def save(path: Path, content: bytes, warn: Warn) -> None:
    """Write an output under a name that the user chose.

    A file that is already there is replaced only if crossfoot wrote it and nobody has changed it since. Any other is
    kept under a new name, which `warn` is told.
    """
    digest = hashlib.sha256(content).hexdigest()
    with whole_file(path, make_room=lambda: _spare(path, digest, warn)) as file:
        file.write(content)
    with suppress(OSError, CrossfootError):  # without its receipt, the file is merely kept the next time
        receipt = _receipt(path)
        receipt.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_whole(receipt, digest.encode())


def write_whole(path: Path, content: bytes) -> None:
    """Write a file in a folder that crossfoot manages, replacing whatever has its name."""
    with whole_file(path) as file:
        file.write(content)


@contextmanager
def whole_file(path: Path, make_room: Callable[[], None] = lambda: None) -> Iterator[BinaryIO]:
    """Give a stream whose bytes become `path` once they are all on disk. After a failure, `path` is as it was.

    `make_room` is called last, when nothing but the renaming can still fail.
    """
    partial = path.with_name(f".crossfoot-{secrets.token_hex(4)}.part")
    try:
        with partial.open("xb") as file:
            if path.exists():
                partial.chmod(path.stat().st_mode)  # a report that was kept private stays so
            yield file
            file.flush()
            os.fsync(file.fileno())
        make_room()
        partial.replace(path)
    except OSError as fault:
        raise _failure(path, fault) from fault
    finally:
        with suppress(OSError):
            partial.unlink()


def keep_aside(path: Path, warn: Warn) -> None:
    """Rename `a.xlsx` to `a (kept 1).xlsx`, or to the next such name that is free, and say so."""
    free = next(other for n in count(1) if not os.path.lexists(other := path.with_stem(f"{path.stem} (kept {n})")))
    path.rename(free)
    warn(f"{path} is not as crossfoot wrote it, so it is kept as {free.name}")


def refuse_unwritable(path: Path, inputs: Sequence[Path]) -> None:
    """Raise, before the work starts, if `path` is one of the inputs or could not be written."""
    if not path.parent.is_dir():
        raise CrossfootError(f"cannot write {path}: there is no folder {path.parent}")
    if path.exists() and any(given.exists() and path.samefile(given) for given in inputs):
        raise CrossfootError(f"{path} is an input, and is never overwritten: choose another name")
    if path.is_dir():
        raise CrossfootError(f"cannot write {path}: it is a folder")
    if not os.access(path.parent, os.W_OK):
        raise CrossfootError(f"cannot write {path}: you may not write in that folder")
    if not path.exists():
        return
    # Only Windows refuses to open a file that is in use. Elsewhere, Office and LibreOffice leave a mark beside it.
    for mark in (f"~${path.name}", f"~${path.name[1:]}", f"~${path.name[2:]}", f".~lock.{path.name}#"):
        if path.with_name(mark).exists():
            raise CrossfootError(f"{path} is open in another program: close it, or if it is closed, delete {mark}")
    try:
        path.open("r+b").close()
    except OSError as fault:
        raise _failure(path, fault) from fault


def _spare(path: Path, new_digest: str, warn: Warn) -> None:
    """Move the file aside, unless it is what crossfoot last wrote there or is about to write."""
    if not path.is_file() or not path.stat().st_size:
        return
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    if digest not in (new_digest, _last_written(path)):
        keep_aside(path, warn)


def _last_written(path: Path) -> str | None:
    try:
        return _receipt(path).read_text("ascii", errors="replace")
    except OSError:
        return None


def _receipt(path: Path) -> Path:
    """Return the file that holds the hash of what was last written to `path`.

    Receipts stand in the user's own folder and not beside the outputs, which are zipped and sent to others. They hold
    hashes only, so they reveal neither a name nor any text.
    """
    from platformdirs import user_state_path

    name = hashlib.sha256(os.fsencode(os.path.normcase(path.resolve()))).hexdigest()
    return user_state_path("crossfoot", appauthor=False) / "written" / name


def _failure(path: Path, fault: OSError) -> CrossfootError:
    if isinstance(fault, PermissionError):
        return CrossfootError(f"{path} is open in another program, or read-only: close it, or choose another name")
    return CrossfootError(f"cannot write {path}: {fault.strerror}")
