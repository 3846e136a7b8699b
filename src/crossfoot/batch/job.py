"""What is done to each file, in a form that can be sent to a machine that has none of the files."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, ClassVar, Literal, NamedTuple

from crossfoot.reports.version import version

Row = dict[str, Any]
"""What a summary needs of one file. It is stored as JSON."""


class Answer(NamedTuple):
    result: bytes  # JSON
    row: Row


@dataclass(frozen=True)
class Job(ABC):
    """A subclass's fields are its options. A file is done again when their `repr`, or any of `files`, changes."""

    command: ClassVar[str]
    endings: ClassVar[Collection[str]]  # of the files that it reads
    beside: ClassVar[Collection[str]] = ()  # files that go with a file where they stand in its folder

    files: Mapping[str, bytes] = field(repr=False)  # such as the settings and the model

    @abstractmethod
    def start(self, folder: Path) -> None:
        """Load what every file needs. It is called once in each process, and `folder` holds `files`."""

    @abstractmethod
    def run(self, path: Path, name: str, folder: Path) -> Answer:
        """`path` is a copy of the file that the user knows as `name`. Raises CrossfootError if that is bad."""

    def fingerprint(self) -> str:
        return sha256(repr((build(), self, digest(self.files))).encode())


@dataclass(frozen=True)
class Task:
    name: str  # its path inside the folder, with `/`
    data: bytes = field(repr=False)
    beside: Mapping[str, bytes] = field(repr=False)


@dataclass(frozen=True)
class Failure:
    cause: Literal["refused", "late", "crashed"]
    message: str


class Outcome(NamedTuple):
    answer: Answer | Failure
    seconds: float = 0.0


def digest(files: Mapping[str, bytes]) -> str:
    return sha256(repr(sorted((name, sha256(data)) for name, data in files.items())).encode())


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


@cache
def build() -> str:
    """Tells one crossfoot from another by its code, its models and whether it reads scans.

    The version alone would not, since many commits share one.
    """
    package, whole = Path(__file__).parents[1], hashlib.sha256()
    names = (path.relative_to(package) for path in package.rglob("*") if path.is_file())
    for name in sorted(name.as_posix() for name in names if name.suffix != ".pyc" and not name.name.startswith(".")):
        with (package / name).open("rb") as file:
            whole.update(name.encode() + hashlib.file_digest(file, "sha256").digest())
    return f"{version()}+{whole.hexdigest()[:12]}" + (" with OCR" if find_spec("rapidocr") else "")
