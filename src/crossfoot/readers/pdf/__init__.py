"""The PDF reader. `docs/reading-pdf.md` describes its steps."""

from crossfoot.document import Document
from crossfoot.progress import Progress, silent
from crossfoot.readers.pdf.assembly import assemble
from crossfoot.readers.pdf.damage import with_damage_marked
from crossfoot.readers.pdf.workers import read_pages


def read_pdf(data: bytes, progress: Progress = silent, workers: int = 1) -> Document:
    """`workers` above 1 spawns processes, which import the main module again. The result is the same."""
    return assemble(with_damage_marked(read_pages(data, progress, workers), data))
