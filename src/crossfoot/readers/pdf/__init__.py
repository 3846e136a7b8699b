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
from crossfoot.workers import ALONE, Team


def read_pdf(data: bytes, progress: Progress = silent, team: Team = ALONE, ocr: bool = False) -> Document:
    """The result is the same with a team of any size."""
    require_streams_within_limits(data)
    pages = with_figures_bound(with_damage_marked(read_pages(data, progress, team), data))
    return assemble(pages, partial(recognise, data, progress, team.size) if ocr else None)
