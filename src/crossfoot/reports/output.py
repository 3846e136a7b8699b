"""Choose a report's form by the ending of its name, and write it whole or not at all."""

import hashlib
import os
import secrets
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from crossfoot.errors import CrossfootError
from crossfoot.reports.report import Report

# Each module has `render(report) -> bytes`, and is imported only when wanted, since its library is slow to load.
_MODULES = {".pdf": "pdf", ".docx": "word", ".xlsx": "workbook", ".html": "html", ".json": "json_report"}
_MARKED_UP = {".pdf": "pdf", ".docx": "word"}  # these are the filing itself, so it must be in that format


def endings(filing_format: str) -> list[str]:
    """The forms that a filing in this format can give."""
    return [ending for ending in _MODULES if _MARKED_UP.get(ending, filing_format) == filing_format]


def render(report: Report, ending: str) -> bytes:
    source = report.result.documents[0]
    if ending not in endings(source.format):
        raise CrossfootError(_cannot_give(report.filing, ending))
    if ending in _MARKED_UP and hashlib.sha256(report.filing.read_bytes()).hexdigest() != source.sha256:
        raise CrossfootError(f"{report.filing} was changed while it was being checked: check it again")
    content: bytes = import_module(f"crossfoot.reports.{_MODULES[ending]}").render(report)
    return content


def refuse_impossible(outputs: Sequence[Path], filing: Path, other_inputs: Sequence[Path]) -> None:
    """Say before the work starts whatever would stop an output from being written."""
    for path in outputs:
        ending = path.suffix.lower()
        if ending not in _MODULES:
            raise CrossfootError(f"cannot tell what to write to {path}: end its name with {', '.join(_MODULES)}")
        if ending in _MARKED_UP and filing.suffix.lower() != ending:
            raise CrossfootError(_cannot_give(filing, ending))
        refuse_unwritable(path, [filing, *other_inputs])


def _cannot_give(filing: Path, ending: str) -> str:
    return f"{ending} output is the filing itself, marked up, and {filing.name} is not a {ending}: use .html or .xlsx"


def refuse_unwritable(path: Path, inputs: Sequence[Path]) -> None:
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
        raise _write_failure(path, fault) from fault


def _write_failure(path: Path, fault: OSError) -> CrossfootError:
    if isinstance(fault, PermissionError):
        return CrossfootError(f"{path} is open in another program, or read-only: close it, or choose another name")
    return CrossfootError(f"cannot write {path}: {fault.strerror}")


def write_all(report: Report, outputs: Sequence[Path]) -> None:
    """Nothing is written until every form has been made."""
    contents = {path: render(report, path.suffix.lower()) for path in outputs}
    for path, content in contents.items():
        write_whole(path, content)


def write_whole(path: Path, content: bytes) -> None:
    partial = path.with_name(f".crossfoot-{secrets.token_hex(4)}.part")
    try:
        with partial.open("xb") as file:
            if path.exists():
                partial.chmod(path.stat().st_mode)  # a report that was kept private stays so
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as fault:
        raise _write_failure(path, fault) from fault
    finally:
        partial.unlink(missing_ok=True)
