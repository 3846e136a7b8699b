"""The PDF reader. `docs/files.md` describes its steps."""

from crossfoot.document import Document
from crossfoot.progress import Progress, silent
from crossfoot.readers.pdf.assembly import assemble
from crossfoot.readers.pdf.damage import with_damage_marked
from crossfoot.readers.pdf.grouped import with_figures_bound
from crossfoot.readers.pdf.streams import require_streams_within_limits
from crossfoot.readers.pdf.workers import read_pages


def read_pdf(data: bytes, progress: Progress = silent, workers: int = 1) -> Document:
    """`workers` counts this process too. The result is the same with any number."""
    require_streams_within_limits(data)
    return assemble(with_figures_bound(with_damage_marked(read_pages(data, progress, workers), data)))
