"""The PDF reader. `docs/files.md` describes its steps."""

from crossfoot.document import Document
from crossfoot.progress import Progress, silent
from crossfoot.readers.pdf.assembly import assemble
from crossfoot.readers.pdf.damage import with_damage_marked
from crossfoot.readers.pdf.workers import read_pages


def read_pdf(data: bytes, progress: Progress = silent, workers: int = 1) -> Document:
    """`workers` counts this process too. The result is the same with any number."""
    return assemble(with_damage_marked(read_pages(data, progress, workers), data))
