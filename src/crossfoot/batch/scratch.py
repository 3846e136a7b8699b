"""The temporary folders where workers hold copies of filings, and the sweeping away of those that a killed run left.

A folder is in use for as long as its lock is held. The lock is SQLite's, which works alike on every system and ends
with its process, however that ends.
"""

import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from tempfile import gettempdir, mkdtemp

_PREFIX, _LOCK, _FILES = "crossfoot-batch-", "in-use.sqlite", "files"


class Scratch:
    """A folder that only this user can read. Copies go in `files`."""

    def __init__(self) -> None:
        folder = Path(mkdtemp(prefix=_PREFIX))
        self._lock = sqlite3.connect(folder / _LOCK, check_same_thread=False)
        self._lock.execute("PRAGMA locking_mode = EXCLUSIVE")
        self._lock.execute("PRAGMA user_version = 1")  # the first write takes the lock, and it is then kept
        self.files = folder / _FILES
        self.files.mkdir()

    def close(self) -> None:
        self._lock.close()
        remove(self.files)


def remove(files: Path) -> None:
    """Removes a scratch folder. Its lock goes last, so that a later sweep finds whatever could not be removed now."""
    shutil.rmtree(files, ignore_errors=True)
    if not files.exists():
        shutil.rmtree(files.parent, ignore_errors=True)


def sweep() -> None:
    """Removes the scratch folders that no process is using."""
    for folder in Path(gettempdir()).glob(f"{_PREFIX}*"):
        with suppress(OSError, sqlite3.Error):  # it is in use, or another user's
            if not folder.is_symlink() and (folder / _LOCK).stat().st_size:  # an empty one is yet to be locked
                with closing(sqlite3.connect(folder / _LOCK, timeout=0)) as lock:
                    lock.execute("BEGIN EXCLUSIVE")
                remove(folder / _FILES)
