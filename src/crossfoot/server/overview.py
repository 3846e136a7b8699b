"""A draft at a glance: its documents, what was not checked, its sections, and a line for each finding."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from crossfoot.records.checks import Verdict
from crossfoot.records.document import Block, Document, Table
from crossfoot.records.result import Finding
from crossfoot.reports import changes, companions, output
from crossfoot.reports.narrator import excerpt, shortened
from crossfoot.reports.report import Report
from crossfoot.review.drafts import FLAGGED
from crossfoot.server.checked import Checked
from crossfoot.server.layout import PART_BLOCKS, key
from crossfoot.server.sections import Section, sections_of
from crossfoot.server.translating import translated

Change = Literal["new", "standing"]


@dataclass
class DocumentOutline:
    name: str
    format: str
    pages: list[tuple[float, float]]  # the width and height of each page of a PDF
    parts: list[int]  # of any other format, about how many lines each part has
    unread_pages: Sequence[int]


@dataclass
class Line:
    id: str
    verdict: Verdict
    rule: str
    key: str
    block: int
    part: int | None  # the page or part of the filing, from 1; null for a figure of a companion
    page: int | None  # or slide
    text: str
    about: str
    change: Change | None
    expected: str | None
    in_table: bool
    request: int | None  # of an unchecked figure: the number under which its support is asked for


@dataclass
class RequestLine:
    support: str  # a key of `supports`: the kind of support that it needs
    table: str  # the table's name, if its figures are a table's


@dataclass
class ChangeLine:
    where: str
    was: str
    now: str
    remark: str
    finding: str | None


@dataclass
class Since:
    summary: str
    unconfirmed: list[ChangeLine]  # no longer raised, but not seen to be right either
    mended: list[ChangeLine]
    changed: list[ChangeLine]


@dataclass
class Companion:
    document: int
    headline: str
    differ: int


@dataclass
class Overview:
    documents: list[DocumentOutline]
    part_blocks: int  # in each part of a document that is not a PDF
    not_read: str  # the pages, sheets and embedded documents, by name
    warnings: list[str]
    scope: list[str]  # the settings that were used, and the rules that are off
    downloads: list[str]
    rules: dict[str, str]
    sections: list[Section]
    findings: list[Line]
    supports: dict[str, str]
    requests: dict[int, RequestLine]
    companions: list[Companion]
    since: Since | None


def overview(checked: Checked, report: Report) -> Overview:
    narrator, sources = report.narrator, report.result.documents
    documents = [
        DocumentOutline(
            narrator.name(index),
            source.format,
            layout.sizes,
            [] if layout.sizes else _parts(source.content),
            source.unread_pages,
        )
        for index, (source, layout) in enumerate(zip(sources, checked.layouts, strict=True))
    ]
    lines = _lines(checked, report)
    return Overview(
        documents,
        PART_BLOCKS,
        report.not_read,
        [translated(warning, report.language) for warning in report.warnings],
        report.scope,
        output.endings(sources[0].format),
        {rule: narrator.rule(rule) for rule in sorted({line.rule for line in lines})},
        sections_of(sources[0].content, sorted({line.block for line in lines if line.part})),
        lines,
        {request.support: narrator.say_from("support", request.support) for request in report.requests},
        {
            request.number: RequestLine(request.support, narrator.table(request.table.subject) if request.table else "")
            for request in report.requests
        },
        [
            Companion(each.document, companions.headline(each, narrator), each.counts["differ"])
            for each in report.tie_outs
        ],
        _since(report),
    )


def _lines(checked: Checked, report: Report) -> list[Line]:
    """Return a line for each finding. The unchecked ones come last, in the order of the request list."""
    states: dict[str, Change] = {}
    if comparison := report.comparison:
        states = {finding.id: "new" for finding in comparison.new}
        states |= {finding.id: "standing" for finding in comparison.standing}
    numbers = report.request_numbers

    def line(finding: Finding) -> Line:
        place = finding.subject
        return Line(
            finding.id,
            finding.verdict,
            finding.rule,
            key(place),
            place.block,
            None if place.document else checked.layouts[0].part_of(place),
            None if place.document else place.page,
            place.text or report.narrator.rule(finding.rule),
            shortened(_about(finding, report), 140),
            states.get(finding.id),
            finding.expected,
            place.cell is not None and not place.document,
            numbers.get(finding.id),
        )

    others = [finding for finding in checked.findings.values() if finding.id not in numbers]
    return list(map(line, (*others, *(checked.findings[name] for name in numbers if name in checked.findings))))


def _about(finding: Finding, report: Report) -> str:
    place = finding.subject
    if finding.verdict in FLAGGED or not place.text:
        return report.narrator.word(finding.check.message)
    return (
        " · ".join(filter(None, (place.row_label, place.column_label))) if place.cell else "".join(excerpt(place, 30))
    )


def _parts(document: Document) -> list[int]:
    def lines(block: Block) -> int:
        return len(block.rows) + 1 if isinstance(block, Table) else len(block.text.string.encode()) // 100 + 2

    blocks = document.blocks
    return [sum(map(lines, blocks[start : start + PART_BLOCKS])) for start in range(0, len(blocks), PART_BLOCKS)]


def _since(report: Report) -> Since | None:
    comparison, narrator = report.comparison, report.narrator
    if comparison is None:
        return None
    unconfirmed, mended, changed = (
        [ChangeLine(*row[:4], row.finding.id if row.finding else None) for row in listed(comparison, narrator)]
        for listed in (changes.unconfirmed, changes.mended, changes.changed)
    )
    return Since(changes.summary(comparison, narrator), unconfirmed, mended, changed)
