"""From the lines and tables of a file to the blocks of a document."""

from collections.abc import Iterable

from crossfoot.document import Block, Document, Heading, Paragraph, Table
from crossfoot.progress import Progress
from crossfoot.readers import continued, headings, layout, pages
from crossfoot.readers.grid import tidy
from crossfoot.readers.patterns import CONTINUED, is_amount
from crossfoot.readers.raw import Item, Line, PageBreak


def document(
    format: str, found: Iterable[Item], progress: Progress, warnings: tuple[str, ...] = (), cut_anywhere: bool = False
) -> Document:
    """`cut_anywhere` is for text that was taken from printed pages and no longer shows where they ended."""
    blocks = _blocks(found, progress, cut_anywhere)
    loose = sum(isinstance(block, Paragraph) and is_amount(block.text.string) for block in blocks)
    if loose > max(20, len(blocks) / 20):
        lost = f"{loose:,} figures stand alone on their lines, so the file has lost the rows and columns of its tables"
        warnings = (*warnings, f"{lost}; check the PDF or Word file that it was made from")
    return Document(format, blocks, warnings=warnings)


def _blocks(found: Iterable[Item], progress: Progress, cut_anywhere: bool) -> tuple[Block, ...]:
    bare = pages.without_running_lines(layout.without_layout_tables(found))
    items = list(pages.with_paragraphs_whole(bare, cut_anywhere))
    levels = headings.levels(items)
    made: list[Block | PageBreak] = []
    for index, item in enumerate(items):
        if isinstance(item, Line):
            made.append(Heading(item.text, levels[index]) if index in levels else Paragraph(item.text))
        elif isinstance(item, PageBreak):
            made.append(item)
        elif (table := tidy(item)).rows:
            made.append(table)
            progress("reading", index, len(items))
    progress("reading", len(items), len(items))
    return tuple(_with_tables_whole(made, cut_anywhere))


def _with_tables_whole(made: list[Block | PageBreak], cut_anywhere: bool) -> list[Block]:
    whole: list[Block] = []
    parts: dict[int, list[tuple[Table, int]]] = {}  # by the index of the first part
    last, cut = None, False
    for block in made:
        if isinstance(block, PageBreak):
            cut = True
        elif not isinstance(block, Table):
            whole.append(block)
            last = last if len(block.text.string) < 120 and CONTINUED.search(block.text.string) else None
        else:
            repeated = None if last is None else continued.repeated_rows(parts[last][0][0], block)
            if last is not None and repeated is not None and (cut or (cut_anywhere and not repeated)):
                del whole[last + 1 :]
                parts[last].append((block, repeated))
            else:
                last = len(whole)
                parts[last] = [(block, 0)]
                whole.append(block)
            cut = False
    return [continued.appended(parts[i]) if len(parts.get(i, ())) > 1 else block for i, block in enumerate(whole)]
