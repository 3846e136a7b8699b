"""A draft at a glance: its documents, its sections, and a line for each finding."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from crossfoot.records.checks import Verdict
from crossfoot.records.document import Block, Document, Heading, Table
from crossfoot.records.result import Finding
from crossfoot.reports import changes, output
from crossfoot.reports.narrator import excerpt, shortened
from crossfoot.reports.report import Report
from crossfoot.review.tables import RULE
from crossfoot.server.checked import Checked
from crossfoot.server.layout import key

SECTIONS = 400  # more than a menu can show
PART_BLOCKS = 25  # a document with no pages is sent in parts of this many blocks


@dataclass
class DocumentOutline:
    name: str
    format: str
    pages: list[tuple[float, float]]  # the width and height of each page of a PDF
    parts: list[int]  # of any other format, about how many lines each part has
    unread_pages: Sequence[int]


@dataclass
class Section:
    """It holds the blocks from `start` up to `stop`."""

    title: str
    depth: int
    start: int
    stop: int


@dataclass
class Line:
    id: str
    verdict: Verdict
    rule: str
    key: str
    block: int
    part: int | None  # the page or part of the filing, from 1; null for a figure of a companion
    text: str
    about: str
    change: Literal["new", "standing"] | None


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
    mended: list[ChangeLine]
    changed: list[ChangeLine]


@dataclass
class Overview:
    documents: list[DocumentOutline]
    warnings: list[str]
    downloads: list[str]
    rules: dict[str, str]
    sections: list[Section]
    tables: dict[int, str]  # by block, the id under which a table is decided on as a whole
    findings: list[Line]
    since: Since | None


def overview(checked: Checked, report: Report) -> Overview:
    narrator, sources, comparison = report.narrator, report.result.documents, report.comparison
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
    states: dict[str, Literal["new", "standing"]] = {}
    if comparison:
        states = {f.id: "new" for f in comparison.new}
        states |= {f.id: "standing" for f in comparison.standing}
    lines = [_line(report, finding, states.get(finding.id)) for finding in checked.findings.values()]
    return Overview(
        documents,
        report.warnings,
        output.endings(sources[0].format),
        {rule: narrator.rule(rule) for rule in sorted({line.rule for line in lines})},
        _sections(sources[0].content, sorted({line.block for line in lines})),
        {block: identity.id for block, identity in checked.tables.items()},
        lines,
        _since(report),
    )


def part_of(block: int, page: int | None) -> int:
    return page or block // PART_BLOCKS + 1


def _line(report: Report, finding: Finding, change: Literal["new", "standing"] | None) -> Line:
    place, text = finding.subject, finding.subject.text
    if finding.rule == RULE:
        text, about = report.narrator.say_from("workpaper", "kind-table"), place.caption or "".join(place.headings[-1:])
    elif finding.verdict in (Verdict.CONFLICTS, Verdict.DOUBTFUL):
        about = report.narrator.word(finding.check.message)
    elif place.cell:
        about = " · ".join(filter(None, (place.row_label, place.column_label)))
    else:
        about = "".join(excerpt(place, 30))
    part = None if place.document else part_of(place.block, place.page)
    return Line(
        finding.id, finding.verdict, finding.rule, key(place), place.block, part, text, shortened(about, 140), change
    )


def _parts(document: Document) -> list[int]:
    def lines(block: Block) -> int:
        return len(block.rows) + 1 if isinstance(block, Table) else len(block.text.string.encode()) // 100 + 2

    blocks = document.blocks
    return [sum(map(lines, blocks[start : start + PART_BLOCKS])) for start in range(0, len(blocks), PART_BLOCKS)]


def _sections(document: Document, used: Sequence[int]) -> list[Section]:
    """The outermost sections that hold a finding, to as many levels as a menu can show."""
    sections: list[Section] = []
    open_sections: list[tuple[int, Section]] = []
    for index, block in enumerate(document.blocks):
        if isinstance(block, Heading):
            while open_sections and open_sections[-1][0] >= block.level:
                open_sections.pop()[1].stop = index
            sections.append(Section(shortened(block.text.string), len(open_sections), index, len(document.blocks)))
            open_sections.append((block.level, sections[-1]))
    _tell_apart(sections, document.blocks)
    sections = [s for s in sections if bisect_right(used, s.start - 1) < bisect_right(used, s.stop - 1)]
    counts = Counter(section.depth for section in sections)
    depth = max(d for d in range(3) if d == 0 or sum(counts[level] for level in range(d + 1)) <= SECTIONS)
    return [section for section in sections if section.depth <= depth]


def _tell_apart(sections: Sequence[Section], blocks: Sequence[Block]) -> None:
    """Each financial statement of a 10-K is headed by the company's name, and then by its own."""
    counts = Counter(section.title for section in sections)
    for section in sections:
        for following in blocks[section.start + 1 : section.start + 2]:
            if counts[section.title] > 1 and not isinstance(following, Table):
                section.title = f"{shortened(section.title, 32)} · {shortened(following.text.string)}"


def _since(report: Report) -> Since | None:
    comparison, narrator = report.comparison, report.narrator
    if comparison is None:
        return None
    mended, changed = (
        [ChangeLine(*row[:4], row.finding.id if row.finding else None) for row in listed(comparison, narrator)]
        for listed in (changes.mended, changes.changed)
    )
    return Since(changes.summary(comparison, narrator), mended, changed)
