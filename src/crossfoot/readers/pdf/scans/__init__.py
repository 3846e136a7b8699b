"""Reads the pages that have no text layer by OCR, into the sheets that the rest of the PDF reader lays out.

OpenCV and the networks are loaded only when a page needs them.
"""

from collections.abc import Sequence
from contextlib import closing

from crossfoot.errors import CrossfootError
from crossfoot.progress import Progress
from crossfoot.readers.pdf.page import Page, Sheet
from crossfoot.readers.pdf.scans.extra import require_extra
from crossfoot.readers.pdf.scans.rendering import pictures_of


def recognise(
    data: bytes, progress: Progress, threads: int, pages: Sequence[Page]
) -> tuple[list[Sheet], tuple[str, ...]]:
    """A sheet for each page that could be read, or else a warning that says why OCR cannot run."""
    try:
        models = require_extra()
    except CrossfootError as fault:
        return [], (str(fault),)
    from crossfoot.readers.pdf.scans.networks import Networks
    from crossfoot.readers.pdf.scans.reading import read_picture

    networks, sheets = Networks(models, threads), []
    progress("recognising", 0, len(pages))
    with closing(pictures_of(data, pages)) as pictures:
        for done, picture in enumerate(pictures, 1):
            if picture and (sheet := read_picture(picture, networks)):
                sheets.append(sheet)
            progress("recognising", done, len(pages))
    return sheets, ()
