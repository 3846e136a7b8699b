"""The running text of a filing, wherever it stands: in sentences, or in cells that hold more than a figure."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from crossfoot.language.figures import read_cell
from crossfoot.language.text import Span, fold
from crossfoot.language.vocabulary import says
from crossfoot.observations.filing import Filing
from crossfoot.observations.prose import Sentence
from crossfoot.records.document import Cell, Place, Table

_LONGEST_SENTENCE = 900


@dataclass(frozen=True, slots=True, eq=False)
class CellText:
    filing: Filing
    block: int
    cell: Cell
    folded: str

    def place(self, span: Span) -> Place:
        whole, text = self.filing.cell_place(self.block, self.cell), self.cell.text
        printed, offset = text.string[slice(*span)], whole.offset + span[0]
        return replace(whole, start=span[0], text=printed, offset=offset, origins=text.origins(*span))


def prose(sentences: Iterable[Sentence], saying: str = "", figures: int = 0) -> Iterator[Sentence]:
    """Yield the sentences that have so many figures and the words of a vocabulary entry, if one is given.

    Tables and charts that reached us as a line of text are left out, since their figures run into each other.
    """
    for sentence in sentences:
        wanted = len(sentence.figures) >= figures and (not saying or says(saying, sentence.folded))
        is_flattened = wanted and sentence.figures and says("misprints.flattened", sentence.folded)
        if wanted and not is_flattened and len(sentence.text) < _LONGEST_SENTENCE:
            yield sentence


def sure_tables(filing: Filing) -> Iterator[tuple[int, Table]]:
    """Yield each table whose rows and columns the reader is sure of, after the number of its block."""
    blocks = enumerate(filing.document.blocks)
    return ((block, table) for block, table in blocks if isinstance(table, Table) and not table.uncertain)


def cell_texts(filing: Filing) -> Iterator[CellText]:
    """Yield the cells that hold words or dates."""
    for block, table in sure_tables(filing):
        cells = (cell for cell in table.cells() if len(cell.text.string) > 4 and not read_cell(cell.text.string))
        yield from (CellText(filing, block, cell, fold(cell.text.string)) for cell in cells)
