"""Reads pictures, and pages with no text layer, by OCR into the sheets that the rest of the PDF reader lays out.

OpenCV and the networks are loaded only when a page needs them.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import TypeVar

from crossfoot.readers.pdf.page import Sheet
from crossfoot.readers.pdf.scans.extra import Models, Unavailable, find_models, require_opencv
from crossfoot.readers.pdf.scans.picture import Picture
from crossfoot.records.progress import Progress
from crossfoot.workers import Team

_Piece = TypeVar("_Piece")
_Read = Callable[[Picture], Sheet | None]


def recognise(
    draw: Callable[[_Piece], Picture | None], pieces: Sequence[_Piece], progress: Progress, team: Team
) -> tuple[list[Sheet | None], tuple[str, ...]]:
    """Return a sheet for each page or picture, or None where it is illegible, and a warning where OCR cannot run."""
    try:
        setup = partial(_piece_reader, draw, find_models(), team.size)
        progress("recognising", 0, len(pieces))
        sheets = []
        # OCR leaves over 100 MB behind, which a process of its own gives back.
        for done, sheet in enumerate(team.apart(setup, pieces), 1):
            sheets.append(sheet)
            progress("recognising", done, len(pieces))
        return sheets, ()
    except Unavailable as fault:
        return [None] * len(pieces), (str(fault),)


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
