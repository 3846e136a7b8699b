"""The sentences and tables that the HTML report shows, with their figures marked."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from crossfoot.records.document import Table
from crossfoot.records.result import Finding
from crossfoot.reports import blocks
from crossfoot.reports.narrator import labels
from crossfoot.reports.report import Report
from crossfoot.review.requests import Request
from crossfoot.review.tie_out import Tally

WHOLE_TABLE = 14  # rows; of a longer table, only the head and the rows about the marked figures are shown
HEAD = 2
_NAMED = 6  # of the cells that one decision is on


@dataclass(frozen=True)
class Exhibit:
    title: str
    view: blocks.BlockView


@dataclass(frozen=True)
class Decided:
    """The cells of one table that have the same decisions."""

    table: str
    cells: list[str]
    first: Finding


def of_finding(report: Report, finding: Finding) -> list[Exhibit]:
    marks = [(finding.subject, "subject"), *((place, "evidence") for place in finding.evidence)]
    return [_exhibit(report, group) for group in _by_block(marks)] if finding.subject.text else []


def of_request(report: Report, request: Request) -> Exhibit:
    return _exhibit(
        report, [(cell.subject, "left" if report.is_open(cell) else "evidence") for cell in request.findings]
    )


def of_tally(report: Report, tally: Tally) -> Exhibit:
    return _exhibit(report, [(tie.place, tie.state) for tie in (*tally.differ, *tally.restated, *tally.agree)])


def of_agreeing_cells(report: Report) -> list[Exhibit]:
    """Return each table once, since thousands of cells agree. A cell's mark is its working."""
    narrator = report.narrator

    def working(finding: Finding) -> str:
        check = finding.check
        lines = narrator.word(check.message), narrator.arithmetic(check), *narrator.evidence(check, 3)
        return "\n".join(filter(None, (*lines, *narrator.reasoning(check))))

    marks = [(finding.subject, working(finding)) for finding in report.result.agreements if finding.subject.cell]
    return [_exhibit(report, group) for group in _by_block(marks)]


def decided_cells(report: Report) -> list[Decided]:
    """Return the decisions on cells that are not raised. A decision on a whole table is given once."""
    narrator, raised = report.narrator, {finding.id for finding in report.raised}
    groups: dict[tuple[int, tuple[str, ...]], list[Finding]] = defaultdict(list)
    for finding in (*report.result.checks, *report.cells):
        if finding.subject.cell and finding.id not in raised and (made := report.standing(finding).current):
            groups[finding.subject.block, tuple(map(narrator.decision, made))].append(finding)
    return [
        Decided(
            narrator.table(cells[0].subject),
            narrator.listed([f"{cell.subject.text}  {labels(cell.subject)}" for cell in cells], _NAMED),
            cells[0],
        )
        for _, cells in sorted(groups.items())
    ]


def _by_block(marks: Iterable[blocks.Mark]) -> list[list[blocks.Mark]]:
    groups: dict[tuple[int, int], list[blocks.Mark]] = defaultdict(list)
    for place, mark in marks:
        groups[place.document, place.block].append((place, mark))
    return list(groups.values())


def _exhibit(report: Report, marks: Sequence[blocks.Mark]) -> Exhibit:
    place = marks[0][0]
    block = report.result.documents[place.document].content.blocks[place.block]
    if not isinstance(block, Table):
        return Exhibit(report.narrator.locator(place), blocks.view(block, marks))
    near = {marked.cell[0] + step for marked, _ in marks if marked.cell for step in (-1, 0, 1)}
    rows = [r for r in range(len(block.rows)) if len(block.rows) <= WHOLE_TABLE or r < HEAD or r in near]
    return Exhibit(report.narrator.table(place), blocks.view(block, marks, rows))
