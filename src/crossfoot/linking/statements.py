"""The figures of the prose with what is said of each, and those as lines, for other figures to be checked against."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from crossfoot.language.directions import direction_of
from crossfoot.language.figures import Figure
from crossfoot.language.periods import Period
from crossfoot.language.terms import NO_TERMS
from crossfoot.language.units import Kind
from crossfoot.linking.claim import Amount, Claim
from crossfoot.linking.discourse import Passage
from crossfoot.linking.lines import Line, basis_of
from crossfoot.linking.naming import Naming, naming_of
from crossfoot.linking.resolving import claims_of
from crossfoot.linking.ways import guessed_timings
from crossfoot.observations.model import Column, Fact, Grid, Role, Row
from crossfoot.records.document import Table


class Statement(NamedTuple):
    passage: Passage
    figure: Figure
    claims: list[Claim]  # of its formulas. There may be none
    naming: Naming

    @property
    def words_before(self) -> str:
        """In its clause, folded."""
        start = self.passage.clause_at(self.figure.start + 1)[0]
        return self.passage.sentence.folded[start : self.figure.start]


def statements_of(passages: Iterable[Passage]) -> Iterator[Statement]:
    for passage in passages:
        claims = claims_of(passage)
        for figure in passage.sentence.figures:
            own = [claim for claim in claims if claim.figure is figure]
            yield Statement(passage, figure, own, naming_of(passage, figure, own))


def stated_lines(statements: Iterable[Statement]) -> Iterator[Line]:
    """Each sentence is a small table of its own, with a line for each thing that it measures."""
    for passage, group in groupby(statements, lambda statement: statement.passage):
        sentence, lines = passage.sentence, []
        grid = Grid(sentence.filing, sentence.block, Table(()), sentence.text, passage.scope, (), (), {}, is_prose=True)
        latest: dict[object, Line] = {}
        for statement in () if passage.reading.too_long else group:
            fact, naming = _fact(statement, grid), statement.naming
            key = (naming.name.key, *(other.key for other in naming.others), fact.role, fact.unit.kind)
            if key in latest and fact.period and all(other.period != fact.period for other in latest[key].facts):
                latest[key].facts.append(fact)
            else:
                whole, gross = next(iter(naming.others), NO_TERMS), basis_of(statement.words_before)
                beside = naming.lead if naming.lead.size else naming.trail
                latest[key] = Line(naming.name, whole, beside, naming.opening, passage.headings, gross, False, [fact])
                lines.append(latest[key])
        yield from lines


def _fact(statement: Statement, grid: Grid) -> Fact:
    passage, figure, claims, _ = statement
    role, sign = _role(statement)
    period, operand = _period(statement), passage.sentence.operand(figure)
    name = " / ".join(mention.text for claim in claims[:1] for mention in claim.mentions)
    row, column = (
        Row(0, name, (), "", period, 0, False, False, True, False, False, False),
        Column(0, (), None, role, None, None),
    )
    signed = replace(operand, number=-operand.number) if sign < 0 < figure.number else operand
    return Fact(signed, figure.unit, period, role, passage.scope, row, column, grid)


def _role(statement: Statement) -> tuple[Role, int]:
    passage, figure, claims, _ = statement
    direction = direction_of(passage.sentence.folded, (figure.start, figure.end))
    if direction and (claims[0].earlier if claims else direction.adjacent):
        return Role.GROWTH if figure.unit.kind is Kind.PERCENT else Role.CHANGE, direction.sign
    is_share = figure.unit.is_rate and any(not isinstance(claim.quantity, Amount) for claim in claims)
    return Role.SHARE if is_share else Role.LEVEL, 0


def _period(statement: Statement) -> Period | None:
    stated = (t.periods[claim.amounts[0].slot] for claim in statement.claims for t in claim.timings)
    if period := next(stated, None):
        return period
    return next((timing.periods[0] for timing in guessed_timings(statement.passage, statement.figure)), None)
