"""The figures of the draft in hand, and what it is to remember for the next."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from crossfoot.drafts.memory import Memory, Tie, tie_of
from crossfoot.drafts.outline import Outline, Position, may_change, outline_of
from crossfoot.language.periods import Calendar
from crossfoot.observations.filing import understand
from crossfoot.observations.model import Fact, Grid
from crossfoot.observations.prose import Sentence, read_sentences
from crossfoot.records.checks import Check, Verdict
from crossfoot.records.document import Document
from crossfoot.records.expression import Operand
from crossfoot.records.result import Finding
from crossfoot.rules.judged import FAILING
from crossfoot.rules.material import Material


@dataclass(frozen=True, eq=False)
class Draft:
    """The sentences and grids are the filing's, then its companions'."""

    calendar: Calendar
    sentences: Sequence[Sentence]
    grids: Sequence[Grid]

    @cached_property
    def facts(self) -> dict[Position, Fact]:
        return {fact.place.position: fact for grid in self.grids for fact in grid.facts.values()}

    @cached_property
    def figures(self) -> dict[Position, Operand]:
        prose = (sentence.operand(figure) for sentence in self.sentences for figure in sentence.figures)
        cells = {position: fact.operand for position, fact in self.facts.items()}
        return cells | {operand.place.position: operand for operand in prose}

    @cached_property
    def outline(self) -> Outline:
        return outline_of(self.calendar, filter(may_change, self.sentences), self.grids)

    def memory(self, findings: Sequence[Finding], checks: Sequence[Check], broken: Iterable[Tie] = ()) -> Memory:
        """`broken` are the earlier ties that fail in this draft. They are handed on until they hold again."""
        raised = {finding.id: finding.subject.position for finding in findings if finding.verdict in FAILING}
        ties = filter(None, map(tie_of, filter(_reaches_out, _agreeing(findings, checks))))
        return Memory(self.outline, tuple(dict.fromkeys((*ties, *broken))), raised=raised)


def draft_of(material: Material, companions: Sequence[Document]) -> Draft:
    """The rules have no use for a companion's sentences, but a reviewer may tie a figure to one."""
    understood = {grid.filing.index: grid.filing for grid in material.companion_grids}
    filings = (understood.get(index) or understand(other, index) for index, other in enumerate(companions, 1))
    sentences = [*material.sentences, *(sentence for filing in filings for sentence in read_sentences(filing))]
    return Draft(material.filing.calendar, sentences, [*material.grids, *material.companion_grids])


def _agreeing(findings: Sequence[Finding], checks: Sequence[Check]) -> list[Check]:
    """The ticks, and then those that were withheld: a figure must follow its cell when that is put right.

    A figure that the filing itself faults is tied to nothing. One that only differs from a companion's keeps its ties.
    """
    failing = (finding for finding in findings if finding.verdict in FAILING)
    faulted = {finding.subject for finding in failing if not any(place.document for place in finding.evidence)}
    ticks = [check for one in findings if one.verdict is Verdict.AGREES for check in (one.check, *one.others)]
    shown = set(map(id, ticks))  # hashing a check would go through all its arithmetic
    rest = (check for check in checks if id(check) not in shown and check.subject not in faulted)
    return [check for check in (*ticks, *rest) if check.verdict is Verdict.AGREES and not check.restated]


def _reaches_out(check: Check) -> bool:
    """A table's own sums are found afresh, since a remembered one would lack a row that was added."""
    subject = check.subject
    if check.stated is None or check.stated.place != subject:
        return False
    return not subject.cell or any(place.position[:2] != subject.position[:2] for place in check.evidence)
