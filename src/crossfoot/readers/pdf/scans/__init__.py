"""Reads pictures, and pages with no text layer, by OCR into the sheets that the rest of the PDF reader lays out.

OpenCV and the networks are loaded only when a page needs them.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import TypeVar

from crossfoot.readers.pdf.page import Sheet
from crossfoot.readers.pdf.scans.extra import Models, Unavailable, find_models, require_opencv
from crossfoot.readers.pdf.scans.picture import Picture
from crossfoot.records.progress import Progress
from crossfoot.workers import Team

_Piece = TypeVar("_Piece")
_Read = Callable[[Picture], Sheet | None]
_Recognised = tuple[list[Sheet | None], tuple[str, ...]]
"""A sheet for each page or picture, or None where it is illegible, and a warning where OCR cannot run."""


def start_recognising(
    draw: Callable[[_Piece], Picture | None], pieces: Sequence[_Piece], progress: Progress, team: Team
) -> Callable[[], _Recognised]:
    """Set a worker going, if there is one, and return a function that waits for what it reads."""
    if not pieces:
        return lambda: ([], ())
    try:
        # OCR leaves over 100 MB behind, which a process of its own gives back.
        sheets = team.apart(partial(_piece_reader, draw, find_models(), team.size), pieces)
    except Unavailable as fault:
        return partial(_unread, len(pieces), fault)
    return partial(_collect, sheets, len(pieces), progress)


def _collect(results: Iterator[Sheet | None], count: int, progress: Progress) -> _Recognised:
    sheets = []
    progress("recognising", 0, count)
    try:
        for done, sheet in enumerate(results, 1):
            sheets.append(sheet)
            progress("recognising", done, count)
    except Unavailable as fault:
        return _unread(count, fault)
    return sheets, ()


def _unread(count: int, fault: Unavailable) -> _Recognised:
    return [None] * count, (str(fault),)


def _piece_reader(
    draw: Callable[[_Piece], Picture | None], models: Models, threads: int
) -> Callable[[_Piece], Sheet | None]:
    reader = cache(partial(_reader, models, threads))
    return lambda piece: reader()(picture) if (picture := draw(piece)) else None


def _reader(models: Models, threads: int) -> _Read:
    require_opencv(threads)
    from crossfoot.readers.pdf.scans.networks import Networks
    from crossfoot.readers.pdf.scans.reading import read_picture

    return partial(read_picture, networks=Networks(models, threads))
