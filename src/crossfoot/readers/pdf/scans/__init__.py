"""Reads the pages that have no text layer by OCR, into the sheets that the rest of the PDF reader lays out.

OpenCV and the networks are loaded only when a page needs them.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial

from crossfoot.readers.pdf.page import Page, Sheet
from crossfoot.readers.pdf.scans.extra import Models, Unavailable, find_models, require_opencv
from crossfoot.readers.pdf.scans.picture import Picture
from crossfoot.readers.pdf.scans.rendering import pictures_of
from crossfoot.records.progress import Progress
from crossfoot.workers import apart

_Read = Callable[[Picture], Sheet | None]


def recognise(
    data: bytes, progress: Progress, workers: int, pages: Sequence[Page]
) -> tuple[list[Sheet], tuple[str, ...]]:
    """A sheet for each page that could be read, or else a warning that says why OCR cannot run."""
    try:
        setup = partial(_page_reader, data, find_models(), workers)
        progress("recognising", 0, len(pages))
        sheets = []
        # OCR leaves over 100 MB behind, which a process of its own gives back.
        for done, sheet in enumerate(apart(setup, pages) if workers > 1 else map(setup(), pages), 1):
            sheets += [sheet] if sheet else []
            progress("recognising", done, len(pages))
        return sheets, ()
    except Unavailable as fault:
        return [], (str(fault),)


def _page_reader(data: bytes, models: Models, threads: int) -> Callable[[Page], Sheet | None]:
    reader = cache(partial(_reader, models, threads))

    def read(page: Page) -> Sheet | None:
        [picture] = pictures_of(data, [page])
        return reader()(picture) if picture else None

    return read


def _reader(models: Models, threads: int) -> _Read:
    require_opencv(threads)
    from crossfoot.readers.pdf.scans.networks import Networks
    from crossfoot.readers.pdf.scans.reading import read_picture

    return partial(read_picture, networks=Networks(models, threads))
