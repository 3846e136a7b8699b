"""The PDF reader: pages are read apart, and then put together."""

from functools import partial

from crossfoot.readers.pdf.assembly import assemble
from crossfoot.readers.pdf.damage import with_damage_marked
from crossfoot.readers.pdf.grouped import with_figures_bound
from crossfoot.readers.pdf.scans import recognise
from crossfoot.readers.pdf.streams import require_streams_within_limits
from crossfoot.readers.pdf.workers import read_pages
from crossfoot.records.document import Document
from crossfoot.records.progress import Progress, silent


def read_pdf(data: bytes, progress: Progress = silent, workers: int = 1, ocr: bool = False) -> Document:
    """`workers` counts this process too. The result is the same with any number."""
    require_streams_within_limits(data)
    pages = with_figures_bound(with_damage_marked(read_pages(data, progress, workers), data))
    return assemble(pages, partial(recognise, data, progress, workers) if ocr else None)
