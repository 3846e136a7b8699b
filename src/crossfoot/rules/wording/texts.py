"""The running text of a filing, wherever it stands: in sentences, or in cells that hold more than a figure."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from crossfoot.language.figures import read_cell
from crossfoot.language.text import Span, fold
from crossfoot.language.vocabulary import says
from crossfoot.observations.filing import Filing
from crossfoot.observations.prose import Sentence
from crossfoot.records.document import Cell, Place, Table
from crossfoot.rules.material import Material, once_a_filing

_LONGEST_SENTENCE = 900


@dataclass(frozen=True, slots=True, eq=False)
class CellText:
    filing: Filing
    block: int
    cell: Cell
    text: str
    folded: str

    def place(self, span: Span) -> Place:
        whole = self.filing.cell_place(self.block, self.cell)
        return replace(
            whole,
            start=span[0],
            text=self.text[slice(*span)],
            offset=whole.offset + span[0],
            origins=self.cell.text.origins(*span),
        )


RunningText = Sentence | CellText


def tables(filing: Filing) -> Iterator[tuple[int, Table]]:
    return ((block, table) for block, table in enumerate(filing.document.blocks) if isinstance(table, Table))


@once_a_filing
def prose(material: Material) -> list[Sentence]:
    """Without the tables and charts that reached us as a line of text, whose figures run into each other."""
    return [
        sentence
        for sentence in material.sentences
        if len(sentence.text) < _LONGEST_SENTENCE
        and not (sentence.figures and says("misprints.flattened", sentence.folded))
    ]


def running_texts(material: Material) -> Iterator[RunningText]:
    yield from prose(material)
    for block, table in tables(material.filing):
        for cell in () if table.uncertain else table.cells():
            text = cell.text.string
            if len(text) > 4 and not read_cell(text):
                yield CellText(material.filing, block, cell, text, fold(text))
