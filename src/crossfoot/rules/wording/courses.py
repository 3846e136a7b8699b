"""The values through time of something that a sentence names but gives no figures for.

They are taken from a series in the same paragraph, or from a table. The names must cover each other wholly, because
there is no figure to bear the link out.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from crossfoot.language.indicators import concept
from crossfoot.language.periods import Period
from crossfoot.language.terms import Terms
from crossfoot.language.text import fold
from crossfoot.language.vocabulary import pattern, says
from crossfoot.linking.lines import Line
from crossfoot.observations.filing import scope_of
from crossfoot.observations.model import Role
from crossfoot.observations.prose import Sentence
from crossfoot.records.checks import Basis
from crossfoot.records.expression import Operand
from crossfoot.rules.material import Material
from crossfoot.rules.wording.series import Series

_MOST_LINES = 16
# A label may have a character more than the sentence: 交通业 for 交通.
_LEAST_COVER = 0.66
# A table this many blocks before a sentence, or a few after it, is the one that it comments on.
_BLOCKS_BEFORE = 14
_BLOCKS_AFTER = 4


@dataclass(frozen=True, slots=True)
class Course:
    points: tuple[tuple[Period, Operand], ...]  # oldest first
    basis: Basis

    def at(self, period: Period) -> Operand | None:
        found = [operand for own, operand in self.points if own.matches(period)]
        return found[0] if len(found) == 1 else None


def course_of_series(series: Series, sentence: Sentence) -> Course:
    points = zip(series.periods, map(series.sentence.operand, series.figures), strict=False)
    basis = Basis.SENTENCE if series.sentence is sentence else Basis.PROSE
    return Course(tuple(sorted(points, key=lambda point: point[0])), basis)


def course_of_line(line: Line) -> Course:
    points = [(fact.period, fact.operand) for fact in line.facts if fact.period and not fact.nil]
    return Course(tuple(sorted(points, key=lambda point: point[0])), line.grid.basis)


def is_near(line: Line, sentence: Sentence) -> bool:
    grid = line.grid
    same_part = set(grid.headings[:-1]) <= set(sentence.setting.headings)
    return not grid.filing.index and same_part and -_BLOCKS_AFTER <= sentence.block - grid.block <= _BLOCKS_BEFORE


def lines_named(material: Material, sentence: Sentence, name: str, *, is_own: bool) -> list[Line]:
    """Those of the tables beside the sentence, or else, for the issuer's own figures, those of its statements."""
    is_share = says("series.share", name)
    terms = material.glossary.terms(pattern("trends.its_share").sub(" ", name))
    if terms.size < 2:
        return []
    lines = list(_matching(material, sentence, terms, Role.SHARE if is_share else Role.LEVEL))
    if near := [line for line in lines if is_near(line, sentence)]:
        return near
    scope = scope_of(sentence.text) or sentence.setting.scope
    known = concept(name) if is_own and not is_share else None
    return [line for line in lines if known and concept(line.first.row.label) == known and _is_whole_of(line, scope)]


def _is_whole_of(line: Line, scope: object) -> bool:
    return line.first.scope is scope and not line.column.size and line.grid.basis is Basis.STATEMENTS


def _matching(material: Material, sentence: Sentence, terms: Terms, role: Role) -> Iterator[Line]:
    for line in material.index.search(terms, sentence.block, _MOST_LINES):
        labelled = (line.row, line.column) if role is Role.LEVEL else (line.row,)
        own = all(label.share_in(terms.parts.keys()) >= _LEAST_COVER for label in labelled if label.size)
        asked = terms.share_in({*line.row.parts, *line.column.parts, *line.parents.parts, *line.title.parts}) == 1
        contrasts = line.row.contrasts <= terms.contrasts
        named = line.row.size and not says("trends.residual", fold(line.first.row.label))
        if own and asked and contrasts and named and line.role is role and not line.restated:
            yield line
