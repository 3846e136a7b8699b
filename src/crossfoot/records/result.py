"""What checking a filing gives back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from crossfoot.records.checks import Check, Verdict
from crossfoot.records.document import Document, Place
from crossfoot.records.expression import Operand


@dataclass(frozen=True, slots=True)
class Source:
    """A file that was read: the filing first, then its companions."""

    path: str
    sha256: str
    format: str
    language: str
    pages: int | None
    unread_pages: tuple[int, ...]
    warnings: tuple[str, ...]
    content: Document = field(repr=False, compare=False)


@dataclass(frozen=True, slots=True)
class Finding:
    """The verdict on one figure."""

    id: str  # the same for the same sentence or cell in the next draft
    fingerprint: str  # changes when the subject's or the evidence's values do
    message: str  # in the filing's language
    check: Check = field(repr=False)  # the check that gives the verdict
    others: tuple[Check, ...] = field(default=(), repr=False)  # other checks of this figure, or that it breaks

    @property
    def rule(self) -> str:
        return self.check.rule

    @property
    def verdict(self) -> Verdict:
        return self.check.verdict

    @property
    def subject(self) -> Place:
        return self.check.subject

    @property
    def expected(self) -> str | None:
        return self.check.expected

    @property
    def evidence(self) -> tuple[Place, ...]:
        return self.check.evidence

    @property
    def also(self) -> tuple[Place, ...]:
        return self.check.also


@dataclass(frozen=True, slots=True)
class Result:
    documents: tuple[Source, ...]
    checks: tuple[Finding, ...]  # conflicts by rank, then doubts by rank, then the rest in reading order
    unreached_tables: tuple[Place, ...] = ()  # the first figure of each table in which no rule reached any
    settings: str | None = None  # the path of the settings file that was used
    rules_off: tuple[str, ...] = ()
    figures: tuple[Operand, ...] = field(default=(), repr=False)  # every figure of every document, checked or not
    memory: Mapping[str, Any] = field(default_factory=dict, repr=False)  # plain data, for the next draft's check
    # With a baseline: the position now of each of its conflicts and doubts that could be found, by its id there.
    followed: Mapping[str, tuple[int, int, tuple[int, int], int]] = field(default_factory=dict, repr=False)

    @property
    def unreached_cells(self) -> tuple[Place, ...]:
        """The filing's table figures that are the subject of no finding."""
        subjects = {finding.subject for finding in self.checks}
        places = (operand.place for operand in self.figures)
        return tuple(place for place in places if place.cell and not place.document and place not in subjects)

    def _having(self, verdict: Verdict) -> list[Finding]:
        return [finding for finding in self.checks if finding.verdict is verdict]

    @property
    def conflicts(self) -> list[Finding]:
        return self._having(Verdict.CONFLICTS)

    @property
    def doubts(self) -> list[Finding]:
        return self._having(Verdict.DOUBTFUL)

    @property
    def agreements(self) -> list[Finding]:
        return self._having(Verdict.AGREES)

    @property
    def unchecked(self) -> list[Finding]:
        return self._having(Verdict.UNCHECKED)
