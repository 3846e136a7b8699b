"""The uploaded files: a folder for each draft, in which the nth file stands alone in the folder `n`."""

import os
import re
import secrets
import shutil
from collections.abc import Sequence
from contextlib import suppress
from itertools import count, takewhile
from pathlib import Path, PureWindowsPath
from typing import IO, NamedTuple

from crossfoot.reports.plain import plain

_FOLDER = re.compile("[0-9a-f]{32}")
_ARRIVING = ".arriving"  # ends the name of a folder whose upload has not been acknowledged
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


class Upload(NamedTuple):
    name: str
    content: IO[bytes]


def keep(uploads: Sequence[Upload], root: Path) -> tuple[Path, list[str]]:
    """Write the files into a new folder, whole or not at all. Return the folder and the names that they were given."""
    folder = root / secrets.token_hex(16)
    arriving = folder.with_suffix(_ARRIVING)
    try:
        names = [_save(upload, arriving / str(index)) for index, upload in enumerate(uploads)]
        _sync(arriving)
        arriving.rename(folder)
    finally:
        shutil.rmtree(arriving, ignore_errors=True)
    _sync(root)
    return folder, names


def drop_unfinished(root: Path) -> None:
    for folder in root.glob(f"*{_ARRIVING}"):
        shutil.rmtree(folder, ignore_errors=True)


def folders(root: Path) -> list[Path]:
    return [folder for folder in root.iterdir() if _FOLDER.fullmatch(folder.name)]


def names_in(folder: Path) -> list[str]:
    """Return the names of a draft's files, as far as they can be told from its folder alone."""
    listed = ([path.name for path in (folder / str(index)).glob("[!.]*")] for index in count())
    return [names[0] for names in takewhile(bool, listed)]


def safe_name(given: str) -> str:
    """Return the file's own name, as far as every file system allows it."""
    name = PureWindowsPath(re.sub(r'[:*?"<>|]', "_", plain(given)))
    stem = name.stem.encode()[:120].decode(errors="ignore").strip(" .") or "filing"
    return ("_" if _DEVICE.match(stem) else "") + stem + name.suffix[:12].rstrip(" .")


def _save(upload: Upload, folder: Path) -> str:
    path = folder / safe_name(upload.name)
    folder.mkdir(parents=True)
    with path.open("xb") as file:
        shutil.copyfileobj(upload.content, file)
        file.flush()
        os.fsync(file.fileno())
    _sync(folder)
    return path.name


def _sync(folder: Path) -> None:
    """Put a folder's list of names on the disk. Windows cannot open a folder, and has no need to."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
