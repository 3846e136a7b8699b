"""All that the rules have to work on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import groupby
from pathlib import Path

from crossfoot.config import Config
from crossfoot.formulas.extractor import start_reading
from crossfoot.formulas.formula import Reading
from crossfoot.language.abbreviations import abbreviations
from crossfoot.language.indicators import Lexicon
from crossfoot.language.terms import Glossary, Terms
from crossfoot.matching.sides import Sides
from crossfoot.observations.accounts import Accounts
from crossfoot.observations.claims import Claim, claims_of
from crossfoot.observations.companies import issuer_of
from crossfoot.observations.companions import Companion, companion_of
from crossfoot.observations.filing import Filing, understand_together
from crossfoot.observations.lines import Line, find_lines
from crossfoot.observations.model import Fact, Grid
from crossfoot.observations.passages import follow
from crossfoot.observations.prose import Sentence, read_sentences
from crossfoot.observations.subjects import Subjects
from crossfoot.observations.tables import read_grids
from crossfoot.records.document import Document, Table
from crossfoot.records.progress import Progress, silent
from crossfoot.rules.judged import Judged
from crossfoot.structure.arithmetic import Arithmetic, find_arithmetic
from crossfoot.workers import ALONE, Job, Team


@dataclass(frozen=True, eq=False)
class Material:
    filing: Filing
    grids: list[Grid]  # the filing's own
    companion_grids: list[Grid]
    lexicon: Lexicon
    glossary: Glossary
    config: Config
    model: Path | None = None  # the formula extractor's, where it is not the shipped one
    progress: Progress = silent
    team: Team = ALONE

    @cached_property
    def sentences(self) -> list[Sentence]:
        return read_sentences(self.filing)

    @cached_property
    def extraction(self) -> Job[list[str], list[Reading]]:
        """The job of reading the formulas, which the team's workers begin when it is first named."""
        texts = [sentence.text for sentence in self.sentences if sentence.figures]
        return start_reading(texts, self.model, self.lexicon, self.team)

    @cached_property
    def lines(self) -> list[Line[Fact]]:
        """The lines of the filing's own tables."""
        return find_lines(self.grids, self.glossary)

    @cached_property
    def arithmetic(self) -> list[Arithmetic]:
        """The sums, shares and ratios that the filing's own tables show."""
        return list(find_arithmetic(self.grids))

    @cached_property
    def issuer(self) -> Terms:
        return issuer_of(self.filing, self.glossary)

    @cached_property
    def claims(self) -> list[Line[Claim]]:
        """The figures of the prose, with those of one list together."""
        passages = follow(self._with_readings(), self.glossary)
        return [line for passage in passages for line in claims_of(passage, self.issuer)]

    def _with_readings(self) -> Iterator[tuple[Sentence, Reading | None]]:
        """Each sentence as soon as its formulas are read, if it has figures."""
        pieces = iter(self.extraction.results(partial(self.progress, "extracting")))
        readings: dict[str, Reading] = {}
        for sentence in self.sentences:
            while sentence.figures and sentence.text not in readings:
                readings |= {one.text: one for one in next(pieces)}
            yield sentence, readings[sentence.text] if sentence.figures else None

    @cached_property
    def accounts(self) -> Accounts:
        return Accounts(self.lines, self.lexicon)

    @cached_property
    def subjects(self) -> Subjects:
        return Subjects(self.lines, self.claims, self.accounts, self.glossary)

    @cached_property
    def companions(self) -> list[Companion]:
        """Those that have tables."""
        documents = groupby(self.companion_grids, lambda grid: grid.filing)
        return [companion_of(list(grids), self.grids, self.issuer, self.glossary) for _, grids in documents]

    @cached_property
    def sides(self) -> Sides:
        return Sides(self.lines, self.glossary)

    @cached_property
    def judged(self) -> Judged:
        return Judged(self.sides, self.claims, self.accounts, "claim-table" not in self.config.rules_off)


def gather(document: Document, companions: Sequence[Document] = (), config: Config | None = None) -> Material:
    config = config or Config()
    filing, *beside = understand_together([document, *companions])
    grids = read_grids(filing)
    others = [grid for other in beside for grid in read_grids(other)]
    labels = dict.fromkeys(row.label for grid in grids for row in grid.rows)
    paragraphs = (block.text.string for block in document.blocks if not isinstance(block, Table))
    lexicon = Lexicon(labels, {**abbreviations([*labels, *paragraphs]), **config.synonyms})
    glossary = Glossary(lexicon)
    return Material(filing, grids, others, lexicon, glossary, config)
