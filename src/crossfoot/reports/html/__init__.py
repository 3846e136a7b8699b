"""One page that opens offline, with each finding beside its sentence and its tables."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from crossfoot.records.document import Place, Table
from crossfoot.records.result import Finding
from crossfoot.reports import arithmetic, blocks, changes
from crossfoot.reports.narrator import excerpt
from crossfoot.reports.report import Report
from crossfoot.reports.version import version

WHOLE_TABLE = 14  # rows; of a longer table, only the head and the rows about the marked figures are shown
HEAD = 2


@dataclass(frozen=True)
class Exhibit:
    title: str
    view: blocks.BlockView


def template(name: str) -> Template:
    environment = Environment(
        loader=PackageLoader("crossfoot.reports.html", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template(name)


def render(report: Report) -> bytes:
    comparison, narrator = report.comparison, report.narrator
    page = template("report.html.jinja").render(
        report=report,
        narrator=narrator,
        say=narrator.say,
        exhibits=lambda finding: _exhibits(report, finding),
        excerpt=excerpt,
        in_labels=arithmetic.in_labels,
        agreeing_prose=[finding for finding in report.result.agreements if finding.subject.cell is None],
        agreeing_tables=_agreeing_tables(report),
        unreached=[(finding, _exhibit(report, [(finding.subject, "")])) for finding in report.tables],
        new={finding.id for finding in comparison.new} if comparison else None,
        since=comparison and changes.summary(comparison, narrator),
        mended=comparison and changes.mended(comparison, narrator),
        changed=comparison and changes.changed(comparison, narrator),
        version=version(),
        made=f"{datetime.now().astimezone():%Y-%m-%d %H:%M}",
    )
    return page.encode(errors="replace")


def _by_block(marks: Iterable[blocks.Mark]) -> list[list[blocks.Mark]]:
    groups: dict[tuple[int, int], list[blocks.Mark]] = defaultdict(list)
    for place, mark in marks:
        groups[place.document, place.block].append((place, mark))
    return list(groups.values())


def _exhibits(report: Report, finding: Finding) -> list[Exhibit]:
    marks = [(finding.subject, "subject"), *((place, "evidence") for place in finding.evidence)]
    return [_exhibit(report, group) for group in _by_block(marks)]


def _agreeing_tables(report: Report) -> list[Exhibit]:
    """Thousands of cells agree, so each table stands once, and a cell's mark is its working."""
    narrator = report.narrator

    def working(finding: Finding) -> str:
        check, decisions = finding.check, map(narrator.decision, report.standing(finding).current)
        lines = narrator.word(check.message), narrator.arithmetic(check), *narrator.evidence(check, 3), *decisions
        return "\n".join(filter(None, lines))

    marks = [(finding.subject, working(finding)) for finding in report.result.agreements if finding.subject.cell]
    return [_exhibit(report, group) for group in _by_block(marks)]


def _exhibit(report: Report, marks: Sequence[blocks.Mark]) -> Exhibit:
    place: Place = marks[0][0]
    block = report.result.documents[place.document].content.blocks[place.block]
    if not isinstance(block, Table):
        return Exhibit(report.narrator.locator(place), blocks.view(block, marks))
    near = {marked.cell[0] + step for marked, _ in marks if marked.cell for step in (-1, 0, 1)}
    rows = [r for r in range(len(block.rows)) if len(block.rows) <= WHOLE_TABLE or r < HEAD or r in near]
    return Exhibit(report.narrator.table(place), blocks.view(block, marks, rows))
