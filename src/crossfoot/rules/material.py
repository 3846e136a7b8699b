"""All that the rules have to work on."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from crossfoot.config import Config
from crossfoot.context.filing import Filing, understand
from crossfoot.context.prose import Sentence, read_sentences
from crossfoot.document import Document
from crossfoot.facts.model import Grid
from crossfoot.facts.tables import read_grids
from crossfoot.language.indicators import Lexicon
from crossfoot.language.terms import Glossary
from crossfoot.linking.index import LineIndex


@dataclass(frozen=True, eq=False)
class Material:
    filing: Filing
    sentences: list[Sentence]
    grids: list[Grid]  # the filing's own
    companion_grids: list[Grid]
    lexicon: Lexicon
    glossary: Glossary
    config: Config

    @cached_property
    def index(self) -> LineIndex:
        return LineIndex([*self.grids, *self.companion_grids], self.glossary)


def gather(document: Document, companions: Sequence[Document] = (), config: Config | None = None) -> Material:
    config = config or Config()
    filing = understand(document)
    grids = read_grids(filing)
    others = [grid for index, other in enumerate(companions, 1) for grid in read_grids(understand(other, index))]
    lexicon = Lexicon({row.label for grid in (*grids, *others) for row in grid.rows}, config.synonyms)
    glossary = Glossary(lexicon)
    return Material(filing, read_sentences(filing), grids, others, lexicon, glossary, config)
