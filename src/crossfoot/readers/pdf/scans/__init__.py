"""Reads the pages that have no text layer by OCR, into the sheets that the rest of the PDF reader lays out.

OpenCV and the networks are loaded only when a page needs them.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial

from crossfoot.readers.pdf.page import Page, Sheet
from crossfoot.readers.pdf.scans.extra import Models, Unavailable, find_models, require_opencv
from crossfoot.readers.pdf.scans.picture import Picture
from crossfoot.readers.pdf.scans.rendering import pictures_of
from crossfoot.records.progress import Progress
from crossfoot.sharing import from_a_copy

_Read = Callable[[Picture], Sheet | None]


def recognise(
    data: bytes, progress: Progress, workers: int, pages: Sequence[Page]
) -> tuple[list[Sheet], tuple[str, ...]]:
    """A sheet for each page that could be read, or else a warning that says why OCR cannot run."""
    try:
        each = partial(_sheets, data, pages, find_models(), workers)
        progress("recognising", 0, len(pages))
        sheets = []
        # OCR leaves over 100 MB behind, which every later fork would be counted for.
        for done, sheet in enumerate(from_a_copy(each) if workers > 1 else each(), 1):
            sheets += [sheet] if sheet else []
            progress("recognising", done, len(pages))
        return sheets, ()
    except Unavailable as fault:
        return [], (str(fault),)


def _sheets(data: bytes, pages: Sequence[Page], models: Models, threads: int) -> Iterator[Sheet | None]:
    reader = cache(partial(_reader, models, threads))
    return (reader()(picture) if picture else None for picture in pictures_of(data, pages))


def _reader(models: Models, threads: int) -> _Read:
    require_opencv(threads)
    from crossfoot.readers.pdf.scans.networks import Networks
    from crossfoot.readers.pdf.scans.reading import read_picture

    return partial(read_picture, networks=Networks(models, threads))
