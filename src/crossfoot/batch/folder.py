"""Find the files of a folder and its subfolders, and read each with what goes with it."""

import stat
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from crossfoot.batch.job import Job, Task
from crossfoot.batch.store import LEDGER
from crossfoot.errors import CrossfootError
from crossfoot.readers import limits

_HIDDEN = (".", "~$")  # the second is the mark that Office leaves beside an open file
_LITTER = {"thumbs.db", "desktop.ini"}


@dataclass
class Listing:
    sizes: dict[str, int] = field(default_factory=dict)  # by path inside the folder, with `/`
    left_out: Counter[str] = field(default_factory=Counter)  # by ending


def list_files(folder: Path, job: Job) -> Listing:
    """What cannot be opened is listed too, so that it is reported as failed."""
    if not folder.is_dir():
        raise CrossfootError(f"{folder} is a file, not a folder" if folder.exists() else f"there is no folder {folder}")
    listing = Listing()
    for path, size in _walk(folder, set()):
        if size is None or path.suffix.lower() in job.endings:
            listing.sizes[path.relative_to(folder).as_posix()] = size or 0
        elif path.name not in job.beside and path.name.lower() not in _LITTER:
            listing.left_out[path.suffix.lower() or path.name] += 1
    if not listing.sizes:
        raise CrossfootError(f"{folder} holds no file that ends in {', '.join(job.endings)}")
    return listing


def _walk(folder: Path, seen: set[Path]) -> Iterator[tuple[Path, int | None]]:
    """Each file with its size, which is None if it cannot be had. A link is followed, but no folder is read twice."""
    if (real := folder.resolve()) in seen:
        return
    seen.add(real)
    try:
        paths = sorted(folder.iterdir(), key=lambda path: (path.is_symlink(), path.name))
    except OSError:
        yield folder, None
        return
    if folder / LEDGER in paths:  # the results of this run or another
        return
    for path in (path for path in paths if not path.name.startswith(_HIDDEN)):
        try:
            status = path.stat()
        except OSError:
            yield path, None
            continue
        if getattr(status, "st_file_attributes", 0) & stat.FILE_ATTRIBUTE_HIDDEN:
            continue
        yield from _walk(path, seen) if stat.S_ISDIR(status.st_mode) else [(path, status.st_size)]


def read_task(folder: Path, name: str, job: Job) -> Task:
    path = folder / name
    try:
        data = _read(path)
        beside = {other: _read(path.with_name(other)) for other in job.beside if path.with_name(other).is_file()}
    except OSError as fault:
        unread = Path(fault.filename or path).name
        raise CrossfootError(f"{unread} cannot be opened ({fault.strerror}); check that you may read it") from fault
    return Task(name, data, beside)


def _read(path: Path) -> bytes:
    status = path.stat()
    if stat.S_ISDIR(status.st_mode):
        raise CrossfootError("the folder cannot be opened; check that you may read it")
    if not stat.S_ISREG(status.st_mode):
        raise CrossfootError("this is not an ordinary file; save it to disk first")
    limits.require_size(status.st_size, limits.FILE_BYTES, "the file")
    return path.read_bytes()
