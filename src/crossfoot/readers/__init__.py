"""A file in, a `Document` out. Each reader is imported only when a file needs it."""

from importlib import import_module
from pathlib import Path

from crossfoot.errors import CrossfootError
from crossfoot.readers import files
from crossfoot.records.document import Document
from crossfoot.records.progress import Progress, silent
from crossfoot.workers import ALONE, Team

_READERS = {
    "pdf": ("pdf", "read_pdf"),
    "word": ("word", "read_word"),
    "slides": ("slides", "read_slides"),
    "html": ("html", "read_html"),
    "markdown": ("markdown", "read_markdown"),
    "text": ("plain", "read_text"),
    "csv": ("workbook.csv", "read_csv"),
    "xlsx": ("workbook.xlsx", "read_xlsx"),
    "xls": ("workbook.xls", "read_xls"),
}
_WITH_PICTURES = ("pdf", "word", "slides", "html", "markdown", "xlsx")
ENDINGS = tuple(files.KINDS)


def read(path: Path, progress: Progress = silent, team: Team = ALONE, ocr: bool = False) -> Document:
    """Read the file as its ending says. A failure is a `CrossfootError` that begins with the file's name.

    The `team` shares the pages of a long PDF. With `ocr`, scanned pages and pictures of tables are read.
    """
    try:
        kind, data = files.load(path)
        module, function = _READERS[kind]
        reader = getattr(import_module(f"{__name__}.{module}"), function)
        document: Document = reader(data, progress, team, ocr) if kind in _WITH_PICTURES else reader(data, progress)
        _require_text(document)
    except CrossfootError as error:
        raise CrossfootError(f"{path.name or path}: {error}") from error
    return document


def _require_text(document: Document) -> None:
    if document.pages and len(document.unread_pages) == document.pages:
        remedy = document.warnings[0] if document.warnings else "if it is a scan, use the original or a clearer one"
        raise CrossfootError(f"no page has text that can be read; {remedy}")
    if not document.blocks:
        cause = document.warnings[0] if document.warnings else "check that it is the right file"
        raise CrossfootError(f"the file holds no text that can be read; {cause}")
