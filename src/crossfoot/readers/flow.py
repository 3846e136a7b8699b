"""From the lines and tables of a file to the blocks of a document."""

from collections.abc import Iterable

from crossfoot.document import Block, Heading, Paragraph
from crossfoot.progress import Progress
from crossfoot.readers.grid import tidy
from crossfoot.readers.raw import Item, Line, RawTable


def blocks(items: Iterable[Item], progress: Progress) -> tuple[Block, ...]:
    found: list[Block] = []
    for item in items:
        if isinstance(item, Line):
            found.append(Heading(item.text, item.level) if item.level else Paragraph(item.text))
        elif isinstance(item, RawTable) and (table := tidy(item)).rows:
            found.append(table)
    return tuple(found)
