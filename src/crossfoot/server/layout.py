"""What the viewer needs of each document: its pages' sizes, and where every figure stands."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from crossfoot.records.document import Box, Place
from crossfoot.records.result import Result
from crossfoot.reports.pdf.pages import Sheet, sheets
from crossfoot.review.unread import picture_findings

PART_BLOCKS = 25  # a document that is not a PDF is sent in parts of this many blocks


class Spot(NamedTuple):
    """A figure on a page: left, top, width and height as fractions of the page."""

    key: str
    areas: list[tuple[float, float, float, float]]


@dataclass(frozen=True)
class Layout:
    sizes: list[tuple[float, float]]  # of a PDF's pages
    spots: dict[int, list[Spot]]  # by page, in a PDF
    places: dict[int, list[Place]]  # by block, in any other format

    def part_of(self, place: Place) -> int:
        """Return the page of a PDF that a place is on, or the part of any other document, from 1."""
        return place.page or 1 if self.sizes else place.block // PART_BLOCKS + 1


def key(place: Place) -> str:
    """Return a figure's name within its document. A picture has no text to start in, and goes by its origin."""
    cell = ":{}.{}".format(*place.cell) if place.cell else ""
    return f"{place.block}{cell}@{place.start if place.text else zlib.crc32(repr(place.origins).encode())}"


def layouts(result: Result) -> list[Layout]:
    shown: dict[int, dict[str, Place]] = defaultdict(dict)
    for place in _places(result):
        shown[place.document].setdefault(key(place), place)
    return [
        _pages(sheets(Path(source.path)), shown[at].values()) if source.format == "pdf" else _text(shown[at].values())
        for at, source in enumerate(result.documents)
    ]


def _places(result: Result) -> Iterator[Place]:
    """Yield all that a finding may point to, and every other figure too, since a reviewer may tie to any."""
    yield from (finding.subject for finding in (*result.checks, *picture_findings(result)))
    for finding in result.checks:
        for check in (finding.check, *finding.others):
            yield from filter(None, (check.subject, *check.evidence, *check.also, check.nearest))
    yield from (figure.place for figure in result.figures)


def _pages(pages: list[Sheet], places: Iterable[Place]) -> Layout:
    spots: dict[int, list[Spot]] = defaultdict(list)
    for place in places:
        boxes = [origin for origin in place.origins if isinstance(origin, Box)]
        for page in {box.page for box in boxes}:
            spots[page].append(Spot(key(place), pages[page - 1].areas([box for box in boxes if box.page == page])))
    return Layout([page.size for page in pages], dict(spots), {})


def _text(places: Iterable[Place]) -> Layout:
    by_block: dict[int, list[Place]] = defaultdict(list)
    for place in places:
        by_block[place.block].append(place)
    return Layout([], {}, dict(by_block))
