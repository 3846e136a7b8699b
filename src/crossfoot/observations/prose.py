"""The sentences of a filing, with their figures."""

from dataclasses import dataclass, field

from crossfoot.language.figures import Figure, find_figures
from crossfoot.language.sentences import split_sentences
from crossfoot.language.text import Span, fold
from crossfoot.language.units import Kind
from crossfoot.observations.filing import Filing, Setting
from crossfoot.records.document import Heading, Place, Table
from crossfoot.records.expression import ONE, Operand


@dataclass(frozen=True, slots=True, eq=False)
class Sentence:
    filing: Filing = field(repr=False)
    block: int
    start: int  # in its block; every other offset counts from the start of the sentence
    text: str
    folded: str = field(repr=False)
    figures: tuple[Figure, ...]

    @property
    def setting(self) -> Setting:
        return self.filing.settings[self.block]

    def place(self, span: Span) -> Place:
        whole = (self.start, self.start + len(self.text))
        return self.filing.prose_place(self.block, whole, (self.start + span[0], self.start + span[1]))

    def operand(self, figure: Figure) -> Operand:
        return Operand(self.place((figure.start, figure.end)), figure.number, figure.unit.scale or ONE)


def read_sentences(filing: Filing) -> list[Sentence]:
    """Headings count too: in a prospectus they often state figures."""
    sentences = []
    for index, block in enumerate(filing.document.blocks):
        if not isinstance(block, Table):
            for start, end in split_sentences(block.text.string):
                text = block.text.string[start:end]
                figures = tuple(find_figures(text))
                if figures and isinstance(block, Heading) and not start and _numbers_heading(figures[0]):
                    figures = figures[1:]
                sentences.append(Sentence(filing, index, start, text, fold(text), figures))
    return sentences


def _numbers_heading(figure: Figure) -> bool:
    """`13 股本` is note 13, and not 13 shares."""
    counts = figure.unit.kind is Kind.QUANTITY and figure.unit.scale == ONE
    return counts and not figure.start and figure.number < 100 and figure.number.as_tuple().exponent == 0
