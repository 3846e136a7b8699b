"""The pictures among a file's text: leave out those with no figures, read those that OCR can, and list the rest."""

from collections.abc import Iterable
from dataclasses import replace

from crossfoot.readers.raw import Inset, Item
from crossfoot.records.document import Block, Unread, UnreadKind
from crossfoot.records.progress import Progress
from crossfoot.workers import Team

# In points. A seal is at most 45 mm across, and a table has a header and two rows.
_LEAST_WIDTH, _LEAST_HEIGHT = 140, 36


def is_large(width: float, height: float) -> bool:
    """Return whether a picture is shown large enough to hold a table or a chart."""
    return width >= _LEAST_WIDTH and height >= _LEAST_HEIGHT


def with_pictures_read(items: list[Item], progress: Progress, team: Team, ocr: bool) -> list[Item]:
    """Return the items without ornaments, and with what OCR read in each picture of print."""
    pictures = {index: item for index, item in enumerate(items) if isinstance(item, Inset) and item.image}
    if not pictures:
        return items
    from crossfoot.readers.images import read_images  # it loads NumPy and Pillow

    read = dict(zip(pictures, read_images(list(pictures.values()), progress, team, ocr), strict=True))
    kept = (read.get(index, item) for index, item in enumerate(items))
    return [item for item in kept if item is not None]


def apart(made: Iterable[Block | Unread]) -> tuple[tuple[Block, ...], tuple[Unread, ...]]:
    """Return the blocks, and the unread parts, each of which is told the block that it follows."""
    blocks: list[Block] = []
    unread = []
    for item in made:
        if isinstance(item, Unread):
            unread.append(replace(item, block=max(0, len(blocks) - 1)))
        else:
            blocks.append(item)
    return tuple(blocks), tuple(unread)


def embedded_warnings(unread: Iterable[Unread]) -> tuple[str, ...]:
    """Return the warning, with its remedy, about the files inside a document or a deck, if there are any."""
    count = sum(part.kind is UnreadKind.EMBEDDED for part in unread)
    warning = f"embedded objects, such as workbooks, were not read ({count}); save the document as PDF to check them"
    return (warning,) if count else ()
