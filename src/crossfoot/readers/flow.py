"""From the lines and tables of a file to the blocks of a document."""

from collections.abc import Iterable

from crossfoot.readers import continued, headings, layout, pages, paragraphs
from crossfoot.readers.grid import tidy
from crossfoot.readers.halves import stacked
from crossfoot.readers.patterns import CONTINUED, UNAUDITED, is_amount
from crossfoot.readers.pictures import apart, embedded_warnings
from crossfoot.readers.raw import Inset, Item, Line, PageBreak
from crossfoot.records.document import Block, Document, Heading, Paragraph, Table, Unread
from crossfoot.records.progress import Progress


def document(format: str, found: Iterable[Item], progress: Progress, warnings: tuple[str, ...] = ()) -> Document:
    blocks, unread = apart(_blocks(found, progress))
    loose = sum(isinstance(block, Paragraph) and is_amount(block.text.string) for block in blocks)
    if loose > max(8, len(blocks) / 20):
        lost = f"{loose:,} figures stand alone on their lines, so the file has lost the rows and columns of its tables"
        warnings = (*warnings, f"{lost}; check the PDF or Word file that it was made from")
    return Document(format, blocks, warnings=warnings + embedded_warnings(unread), unread=unread)


def _blocks(found: Iterable[Item], progress: Progress) -> list[Block | Unread]:
    bare = pages.without_running_lines(layout.without_layout_tables(found))
    items = list(paragraphs.with_paragraphs_whole(bare))
    levels = headings.levels(items)
    made: list[Block | PageBreak | Unread] = []
    for index, item in enumerate(items):
        if isinstance(item, Line):
            made.append(Heading(item.text, levels[index]) if index in levels else Paragraph(item.text))
        elif isinstance(item, PageBreak):
            made.append(item)
        elif isinstance(item, Inset):
            made += item.blocks or [item.part]
        elif (table := tidy(item)).rows:
            made.append(table)
            progress("reading", index, len(items))
    progress("reading", len(items), len(items))
    return [stacked(block) if isinstance(block, Table) else block for block in _with_tables_whole(made)]


def _with_tables_whole(made: list[Block | PageBreak | Unread]) -> list[Block | Unread]:
    """A table goes on in the next if that has no header of its own, or repeats the header on a new page."""
    whole: list[Block | Unread] = []
    parts: dict[int, list[tuple[Table, int]]] = {}  # by the index of the first part
    last, cut = None, False
    for block in made:
        if isinstance(block, PageBreak):
            cut = True
        elif isinstance(block, Unread):
            whole.append(block)
            last = None
        elif not isinstance(block, Table):
            whole.append(block)
            words = block.text.string
            goes_on = (len(words) < 120 and CONTINUED.search(words)) or (cut and UNAUDITED.fullmatch(words))
            last = last if goes_on else None
        else:
            repeated = None if last is None else continued.repeated_rows(parts[last][0][0], block)
            if last is not None and repeated is not None and (cut or not repeated):
                del whole[last + 1 :]
                parts[last].append((block, repeated))
            else:
                last = len(whole)
                parts[last] = [(block, 0)]
                whole.append(block)
            cut = False
    return [continued.appended(parts[i]) if len(parts.get(i, ())) > 1 else block for i, block in enumerate(whole)]
