"""The PDF reader. `docs/reading-pdf.md` describes its steps."""

from crossfoot.document import Document
from crossfoot.progress import Progress, silent
from crossfoot.readers.pdf.assembly import assemble
from crossfoot.readers.pdf.engine import read_pages


def read_pdf(data: bytes, progress: Progress = silent) -> Document:
    return assemble(read_pages(data, progress))
