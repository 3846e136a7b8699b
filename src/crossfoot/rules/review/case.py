"""A figure that misses the cells to which it was linked."""

from collections.abc import Mapping
from dataclasses import dataclass

from crossfoot.language.figures import Figure
from crossfoot.linking.attempts import Attempt
from crossfoot.linking.index import LineIndex
from crossfoot.linking.statements import Statement
from crossfoot.linking.weighing import Judgement
from crossfoot.observations.model import Fact
from crossfoot.observations.prose import Sentence
from crossfoot.records.slips import significant_digits


@dataclass(frozen=True, slots=True)
class Case:
    statement: Statement
    judgement: Judgement
    judged: Mapping[Figure, Judgement]  # the figures of its sentence
    index: LineIndex

    @property
    def figure(self) -> Figure:
        return self.statement.figure

    @property
    def sentence(self) -> Sentence:
        return self.statement.passage.sentence

    @property
    def attempt(self) -> Attempt:
        return self.judgement.attempt

    @property
    def digits(self) -> int:
        return significant_digits(self.figure.number)

    @property
    def copied(self) -> Fact | None:
        """The one cell, or figure of another sentence, that it should simply repeat."""
        facts = self.attempt.facts
        return facts[0] if len(facts) == 1 else None

    @property
    def run(self) -> list[Figure]:
        return self.statement.passage.run_of(self.figure)

    @property
    def lead(self) -> str:
        """The words of its clause before its list, folded."""
        first = self.run[0].start
        return self.sentence.folded[self.statement.passage.clause_at(first + 1)[0] : first]
