"""The sections of a filing, for the menu that filters its findings."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from crossfoot.records.document import Block, Document, Heading, Table
from crossfoot.reports.narrator import shortened

SECTIONS = 400  # more than a menu can show


@dataclass
class Section:
    """It holds the blocks from `start` up to `stop`."""

    title: str
    depth: int
    start: int
    stop: int


def sections_of(document: Document, used: Sequence[int]) -> list[Section]:
    """Return the outermost sections that hold a finding, to as many levels as a menu can show."""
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
