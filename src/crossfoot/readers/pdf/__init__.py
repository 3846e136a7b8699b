"""The PDF reader: pages are read apart, and then put together."""

from crossfoot.readers.pdf.assembly import assemble
from crossfoot.readers.pdf.damage import with_damage_marked
from crossfoot.readers.pdf.engine import open_pdf
from crossfoot.readers.pdf.grouped import with_figures_bound
from crossfoot.readers.pdf.streams import may_have_layers, require_streams_within_limits
from crossfoot.readers.pdf.workers import PDFIUM, read_pages
from crossfoot.records.document import Document
from crossfoot.records.progress import Progress, silent
from crossfoot.workers import ALONE, Team


def read_pdf(data: bytes, progress: Progress = silent, team: Team = ALONE, ocr: bool = False) -> Document:
    """The result is the same with a team of any size."""
    require_streams_within_limits(data)
    if may_have_layers(data):
        from crossfoot.readers.pdf.layers import without_hidden_layers  # pikepdf is slow to load

        with PDFIUM:
            open_pdf(data).close()  # a damaged file is to be refused, and pikepdf would mend it in silence
        data = without_hidden_layers(data)
    pages = with_figures_bound(with_damage_marked(read_pages(data, progress, team), data))
    return assemble(data, pages, progress, team, ocr)
