"""Choose a report's form by the ending of its name, and write it."""

import hashlib
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from crossfoot.errors import CrossfootError
from crossfoot.reports.report import Report
from crossfoot.saving import Warn, refuse_unwritable, save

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


def write_all(report: Report, outputs: Sequence[Path], warn: Warn) -> None:
    """Nothing is written until every form has been made."""
    contents = {path: render(report, path.suffix.lower()) for path in outputs}
    for path, content in contents.items():
        save(path, content, warn)
