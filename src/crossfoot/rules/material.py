"""All that the rules have to work on."""

from collections.abc import Sequence
from dataclasses import dataclass

from crossfoot.config import Config
from crossfoot.context.filing import Filing, understand
from crossfoot.context.prose import Sentence, read_sentences
from crossfoot.document import Document
from crossfoot.facts.model import Grid
from crossfoot.facts.tables import read_grids
from crossfoot.language.indicators import Lexicon
from crossfoot.language.terms import Glossary


@dataclass(frozen=True, slots=True, eq=False)
class Material:
    filing: Filing
    sentences: list[Sentence]
    grids: list[Grid]  # the filing's own
    companion_grids: list[Grid]
    lexicon: Lexicon
    glossary: Glossary
    config: Config


def gather(document: Document, companions: Sequence[Document] = (), config: Config | None = None) -> Material:
    config = config or Config()
    filing = understand(document)
    grids = read_grids(filing)
    others = [grid for index, other in enumerate(companions, 1) for grid in read_grids(understand(other, index))]
    lexicon = Lexicon({row.label for grid in (*grids, *others) for row in grid.rows}, config.synonyms)
    return Material(filing, read_sentences(filing), grids, others, lexicon, Glossary(lexicon), config)
