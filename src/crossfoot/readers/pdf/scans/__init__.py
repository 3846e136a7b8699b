"""Reads the pages that have no text layer by OCR, into the sheets that the rest of the PDF reader lays out.

OpenCV and the networks are loaded only when a page needs them.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial

from crossfoot.progress import Progress
from crossfoot.readers.pdf.page import Page, Sheet
from crossfoot.readers.pdf.scans.extra import Models, Unavailable, find_models, require_opencv
from crossfoot.readers.pdf.scans.picture import Picture
from crossfoot.readers.pdf.scans.rendering import pictures_of

_Read = Callable[[Picture], Sheet | None]


def recognise(
    data: bytes, progress: Progress, threads: int, pages: Sequence[Page]
) -> tuple[list[Sheet], tuple[str, ...]]:
    """A sheet for each page that could be read, or else a warning that says why OCR cannot run."""
    try:
        reader = cache(partial(_reader, find_models(), threads))
        return list(_sheets(data, pages, reader, progress)), ()
    except Unavailable as fault:
        return [], (str(fault),)


def _sheets(data: bytes, pages: Sequence[Page], reader: Callable[[], _Read], progress: Progress) -> Iterator[Sheet]:
    progress("recognising", 0, len(pages))
    for done, picture in enumerate(pictures_of(data, pages), 1):
        if picture and (sheet := reader()(picture)):
            yield sheet
        progress("recognising", done, len(pages))


def _reader(models: Models, threads: int) -> _Read:
    require_opencv(threads)
    from crossfoot.readers.pdf.scans.networks import Networks
    from crossfoot.readers.pdf.scans.reading import read_picture

    return partial(read_picture, networks=Networks(models, threads))
