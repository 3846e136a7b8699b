"""The signs that a figure is right, and was linked to a row that only resembles its own."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import permutations

from crossfoot.language.text import fold
from crossfoot.language.times import has_year
from crossfoot.language.vocabulary import pattern, says
from crossfoot.linking.lines import Line
from crossfoot.linking.recomputing import Method
from crossfoot.observations.lists import is_vague, time_lists
from crossfoot.observations.model import Fact, Role
from crossfoot.records.checks import Verdict
from crossfoot.records.expression import Expression, Operand, apply, growth, rounded_like, value
from crossfoot.records.fit import fit
from crossfoot.records.slips import Slip, typo
from crossfoot.rules.review.case import Case
from crossfoot.rules.wording.series import time_before

_TELLING_DIGITS = 4  # with fewer, a figure fits some other arithmetic by chance
_FEW_FIGURES = 3  # among which a shorter one does not
_MOST_FIGURES = 8
_NAMED = 0.75  # the part of a row's label that the sentence must hold
_YEAR = 12
_NUMBER = re.compile(r"\d+")


def is_explained(case: Case) -> bool:
    """Other arithmetic gives the figure, or this arithmetic gives another: the link was wrong."""
    is_own = case.judgement.slip not in (Slip.DIRECTION, Slip.SWAP, Slip.UNIT)
    return is_own and (_is_taken(case) or _follows_from_its_sentence(case) or _is_of_its_own_total(case))


def is_excused(case: Case) -> bool:
    """The link is only likely."""
    slip = case.judgement.slip
    if slip is Slip.DIRECTION:
        return says("review.outflow", case.lead)
    if slip in (Slip.SWAP, Slip.UNIT):
        return slip is Slip.SWAP and _may_run_backwards(case)
    return (
        _is_alone_in_its_list(case)
        or _is_printed_under_its_name(case)
        or _is_like_another_sentence(case)
        or _is_of_another_date(case)
        or _is_qualified(case)
        or (slip is None and _is_one_cause(case))
        or (slip in (Slip.DIGIT, Slip.TRANSPOSED) and _is_a_slip_only_by_rounding(case))
    )


def _is_a_slip_only_by_rounding(case: Case) -> bool:
    """Coarse cells allow several results, and one of them is often a slip away from a short figure."""
    stated, expression = case.attempt.sum.stated, case.attempt.sum.expression
    is_lone = len(case.run) == 1 and case.copied is None and case.digits <= _TELLING_DIGITS
    return is_lone and not typo(abs(stated.number), abs(rounded_like(value(expression), stated)))


def _may_run_backwards(case: Case) -> bool:
    """Two figures after 报告期 are exchanged only if we know which period comes first."""
    times = time_before(case.sentence, case.figure.start)
    return len(case.run) == 2 and times is not None and is_vague(case.sentence, times)


def _is_one_cause(case: Case) -> bool:
    """A move that is given as a reason is often only the part of its row's that the reason brought about."""
    is_move = case.attempt.claim.earlier is not None and len(case.run) == 1
    return is_move and says("series.reason", case.sentence.folded[: case.figure.start])


def _is_taken(case: Case) -> bool:
    """The same arithmetic on the same cells gives another figure of the sentence."""
    own = case.attempt
    ticked = (found.attempt for found in case.judged.values() if found.verdict is Verdict.AGREES)
    return any(
        (other.facts, other.sum.method, other.claim.figure.unit.kind)
        == (own.facts, own.sum.method, case.figure.unit.kind)
        for other in ticked
    )


def _is_alone_in_its_list(case: Case) -> bool:
    """Were the row right, the other members would fit it, or be seen to miss it."""
    others = [case.judged.get(figure) for figure in case.run if figure is not case.figure]
    linked = (found.verdict is not Verdict.UNCHECKED or found.attempt.fit.holds for found in others if found)
    return len(others) > 1 and case.digits <= _TELLING_DIGITS and not any(linked)


def _follows_from_its_sentence(case: Case) -> bool:
    """Two figures before it give it, whatever its words were taken to mean."""
    run, sentence = case.run, case.sentence
    earlier = [other for other in case.statement.passage.runs if other[0].start < run[0].start]
    if len(run) > 1:
        figures = [other[run.index(case.figure)] for other in earlier if len(other) == len(run)]
    else:
        figures = [figure for other in earlier for figure in other]
    figures = [figure for figure in figures if figure.number][-_MOST_FIGURES:]
    if case.digits < _TELLING_DIGITS - (len(figures) <= _FEW_FIGURES):
        return False
    stated, is_rate = sentence.operand(case.figure), case.figure.unit.is_rate
    pairs = ((a, b) for a, b in permutations(figures, 2) if a.unit.kind is b.unit.kind)
    return any(
        _holds(stated, result)
        for a, b in pairs
        for result in _results(sentence.operand(a), sentence.operand(b), is_rate, a.unit.is_rate)
    )


def _results(a: Operand, b: Operand, is_rate: bool, of_rates: bool) -> Iterator[Expression]:
    if is_rate == of_rates:
        yield from (apply("+", a, b), apply("-", a, b))
    elif is_rate:
        yield from (apply("/", a, b), apply("abs", growth(a, b)))


def _holds(stated: Operand, expression: Expression) -> bool:
    with suppress(ArithmeticError):
        return fit(stated, expression).holds
    return False


def _is_printed_under_its_name(case: Case) -> bool:
    """Another row that the sentence names as well has this very figure, for this period."""
    cell, index = case.copied, case.index
    if cell is None or case.digits < _TELLING_DIGITS - 1:
        return False
    words, name = case.statement.passage.words, case.statement.naming.name

    def covers(line: Line) -> float:
        return name.share_in({*line.row.parts, *line.column.parts, *line.parents.parts})

    lines = (index.lines[at] for at in index.holding(case.attempt.sum.stated).tolist())
    named = (line for line in lines if not line.grid.is_prose and line.row.share_in(words) >= _NAMED)
    return any(
        (other := line.at(cell.period)) and _holds(case.attempt.sum.stated, apply("abs", other.operand))
        for line in named
        if covers(line) >= covers(case.attempt.lines[0]) > 0
    )


def _is_of_its_own_total(case: Case) -> bool:
    """The base was taken from another table, though the part's own has a total that gives the share."""
    facts = case.attempt.facts
    if case.attempt.sum.method is not Method.SHARE or len(facts) != 2 or case.digits < _TELLING_DIGITS - 1:
        return False
    part, base = facts
    totals = (fact for fact in part.grid.down(part.column) if _may_stand_for(fact, base))
    return any(_holds(case.attempt.sum.stated, apply("/", part.operand, total.operand)) for total in totals)


def _may_stand_for(total: Fact, base: Fact) -> bool:
    return total.grid is not base.grid and total.role is Role.LEVEL and says("review.unnamed", fold(total.row.label))


def _is_like_another_sentence(case: Case) -> bool:
    """Like sentences about different things differ in one digit of a short figure, or in a number of their names."""
    other = case.copied
    if other is None or not other.grid.is_prose or other.grid.caption is case.sentence.text:
        return False
    numbers = set(_NUMBER.findall(case.sentence.folded))
    return case.digits < _TELLING_DIGITS or not numbers.issuperset(_NUMBER.findall(fold(other.row.label)))


def _is_of_another_date(case: Case) -> bool:
    """The sentence names its dates, and the cell is of none of them, nor of a year before."""
    sentence, lists = case.sentence, time_lists(case.sentence)
    if case.copied is None or case.copied.period is None or not lists:
        return False
    if lists[0].start > case.figure.start and not sentence.folded.isascii():
        return False  # in Chinese, a date after a figure is that of something else
    if not all(times.periods and has_year(sentence.folded[times.start : times.end]) for times in lists):
        return False
    return all(period.end - case.copied.period.end not in (0, _YEAR) for times in lists for period in times.periods)


def _is_qualified(case: Case) -> bool:
    """Its clause puts it on a footing of which the row says nothing: held directly, pro forma, excluding something."""
    facts = case.attempt.facts
    labels = fold(" ".join(f"{f.grid.caption} {' '.join(f.row.parents)} {f.row.label} {f.column.label}" for f in facts))
    return any(word[0] not in labels for word in pattern("review.footing").finditer(case.lead))
