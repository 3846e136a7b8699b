"""The sides of one filing that are set against each other: its prose, its tables, and each companion's tables."""

from collections.abc import Sequence
from functools import cached_property

from crossfoot.language.terms import Glossary
from crossfoot.matching.index import Index
from crossfoot.matching.matcher import Matching
from crossfoot.matching.words import Vocabulary
from crossfoot.observations.claims import Claim, stated_lines
from crossfoot.observations.derived import sums_of, sums_of_largest
from crossfoot.observations.lines import Line
from crossfoot.observations.model import Fact, Observation


class Sides:
    """Each pair of sides is matched by itself, so that a companion can take nothing away from the filing's own ties."""

    def __init__(self, lines: Sequence[Line[Fact]], glossary: Glossary) -> None:
        self._lines, self._glossary, self._vocabulary = lines, glossary, Vocabulary()
        self._prose: Index | None = None

    def _index(self, lines: Sequence[Line[Observation]]) -> Index:
        return Index(lines, self._vocabulary)

    @cached_property
    def _tables(self) -> Index:
        return self._index(self._lines)

    def _asking(self, lists: Sequence[Line[Claim]]) -> Index:
        if self._prose is None or self._prose.lines is not lists:
            self._prose = self._index(lists)
        return self._prose

    def tables_against(self, companion: Sequence[Line[Fact]] | None = None) -> Matching | None:
        """The filing's cells against its other tables, or against a companion's. None where a side is empty."""
        printed = self._tables if companion is None else self._index(companion)
        return _matching(self._tables, printed, is_apart=companion is not None)

    def prose_against(
        self, lists: Sequence[Line[Claim]], companion: Sequence[Line[Fact]] | None = None
    ) -> Matching | None:
        """The prose against the filing's tables, or a companion's, and against the sums of rows that it lists."""
        lines = self._lines if companion is None else companion
        listed = [(line.first.place.block, line.topic.parts) for line in lists if line.topic.parts]
        sentences = dict.fromkeys(line.first.passage.sentence for line in lists if companion is None)
        largest = sums_of_largest([(one.block, one.folded) for one in sentences], lines, self._glossary)
        printed = self._index([*lines, *sums_of(listed, lines, self._glossary), *largest])
        return _matching(self._asking(lists), printed, is_apart=companion is not None)

    def prose_against_itself(self, lists: Sequence[Line[Claim]]) -> Matching | None:
        return _matching(self._asking(lists), self._index(list(stated_lines(lists))), is_apart=False)


def _matching(asked: Index, printed: Index, *, is_apart: bool) -> Matching | None:
    return Matching(asked, printed, is_apart=is_apart) if len(asked) and len(printed) else None
