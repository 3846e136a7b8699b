"""What the viewer needs of each document: its pages' sizes, and where every figure stands."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from crossfoot.language.figures import read_cell
from crossfoot.records.document import Box, Document, Place, Table
from crossfoot.records.result import Result
from crossfoot.reports.pdf.pages import Sheet, sheets


class Spot(NamedTuple):
    """A figure on a page: left, top, width and height as fractions of the page."""

    key: str
    areas: list[tuple[float, float, float, float]]


@dataclass(frozen=True)
class Layout:
    sizes: list[tuple[float, float]]  # of a PDF's pages
    spots: dict[int, list[Spot]]  # by page, in a PDF
    places: dict[int, list[Place]]  # by block, in any other format


def key(place: Place) -> str:
    """Names a figure within its document. A table's begins with the table's block and a colon."""
    cell = ":{}.{}".format(*place.cell) if place.cell else ""
    return f"{place.block}{cell}@{place.start}"


def layouts(result: Result) -> list[Layout]:
    cited: dict[int, dict[Place, None]] = defaultdict(dict)
    subjects = [*(finding.subject for finding in result.checks), *result.unreached_tables]
    checks = [check for finding in result.checks for check in (finding.check, *finding.others)]
    for place in (*subjects, *(place for check in checks for place in (check.subject, *check.evidence, *check.also))):
        cited[place.document].setdefault(place)
    cited[0].update(dict.fromkeys(_other_cells(result.documents[0].content, {(p.block, p.cell) for p in cited[0]})))
    return [
        _pages(sheets(Path(source.path)), list(cited[index])) if source.format == "pdf" else _text(list(cited[index]))
        for index, source in enumerate(result.documents)
    ]


def _other_cells(document: Document, taken: set[tuple[int, tuple[int, int] | None]]) -> Iterator[Place]:
    """Figures of tables that no check names. The coverage view shows them too, as left to check."""
    for index, block in enumerate(document.blocks):
        for cell in block.cells() if isinstance(block, Table) else ():
            at, text = (cell.row, cell.column), cell.text.string
            if cell.row and cell.column and (index, at) not in taken and _is_figure(text):
                yield Place(0, index, at, 0, text, text, 0, origins=cell.text.origins(0, len(text)))


def _is_figure(text: str) -> bool:
    is_year = len(text) == 4 and text.startswith(("19", "20")) and text.isdigit()
    return any(map(str.isdigit, text)) and not is_year and read_cell(text) is not None


def _pages(pages: list[Sheet], places: list[Place]) -> Layout:
    spots: dict[int, list[Spot]] = defaultdict(list)
    for place in places:
        boxes = [origin for origin in place.origins if isinstance(origin, Box)]
        for page in {box.page for box in boxes}:
            spots[page].append(Spot(key(place), pages[page - 1].areas([box for box in boxes if box.page == page])))
    return Layout([page.size for page in pages], dict(spots), {})


def _text(places: list[Place]) -> Layout:
    by_block: dict[int, list[Place]] = defaultdict(list)
    for place in places:
        by_block[place.block].append(place)
    return Layout([], {}, dict(by_block))
