"""The same fact in two sentences, with different values.

Two statements with the same name, periods and scope may still be of different things: a segment and the group, or two
contracts. They conflict only where their figures show them to be one: the other members agree, one slip explains the
difference, or a figure has moved to another's place. Agreement is never a tick: a wrong figure is usually copied with
its sentence.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto
from functools import cached_property

from crossfoot.language.figures import reprint
from crossfoot.language.indicators import concept
from crossfoot.language.periods import Period
from crossfoot.language.times import has_year
from crossfoot.language.vocabulary import says
from crossfoot.linking.lines import basis_of
from crossfoot.observations.filing import Scope, scope_of
from crossfoot.observations.lists import time_lists
from crossfoot.observations.prose import Sentence
from crossfoot.records.checks import Basis, Check, Message, Verdict
from crossfoot.records.expression import Operand, rounded_like, value
from crossfoot.records.fit import Fit, fit
from crossfoot.records.slips import find_slip, significant_digits
from crossfoot.rules.material import Material
from crossfoot.rules.wording.series import Series, stated_series

RULE = "prose-prose"

# Values with this many digits between them do not agree by chance.
_TELLING_DIGITS = 7
# A figure with fewer digits than this is a round number, or fits a slip by chance.
_LEAST_DIGITS = 4
_MOST_STATEMENTS = 30


class _Tie(Enum):
    SURE = auto()
    LIKELY = auto()


@dataclass(frozen=True, eq=False)
class _Statement:
    series: Series
    head: Series  # the one whose subject it takes over: itself, or one before it in the sentence
    interims: frozenset[int]  # the ends of the periods that 一期 may mean, where there are several

    @cached_property
    def values(self) -> dict[Period, Operand]:
        series = self.series
        members = zip(series.periods, map(series.sentence.operand, series.figures), strict=True)
        return {period: operand for period, operand in members if period.end not in self.interims or self.names(period)}

    def names(self, period: Period) -> bool:
        """By its date, and not just as one of 报告期 or 近三年及一期."""
        return any(period.matches(named) for named in _dated_periods(self.series.sentence))

    @cached_property
    def scope(self) -> Scope:
        sentence = self.series.sentence
        return scope_of(sentence.text[: self.series.figures[0].start]) or sentence.setting.scope

    @cached_property
    def is_the_issuers(self) -> bool:
        """Plainly so: nothing before it in its sentence narrows it."""
        series, folded = self.series, self.series.sentence.folded
        if not self.head.is_own or not series.dated or self.scope is not Scope.GROUP:
            return False
        opening = self.head.sentence.folded[: self.head.lead[0]]
        since = folded[self.head.lead[0] : series.figures[0].start]
        plain = says("series.plain_opening", opening) and not says("series.part", since)
        plain = plain and not says("series.pointing", series.name)
        return plain and (self.head is series or bool(concept(series.name) and concept(self.head.name)))

    def at(self, period: Period) -> Operand | None:
        return next((operand for own, operand in self.values.items() if own.matches(period)), None)


def check_restated(material: Material) -> Iterator[Check]:
    alike: dict[object, list[_Statement]] = defaultdict(list)
    dated = (period for sentence in stated_series(material) for period in _dated_periods(sentence))
    interims = frozenset(period.end for period in material.filing.calendar.rival_interims(dated))
    for stated in stated_series(material).values():
        head = stated[0]
        for series in stated:
            head = series if series.is_own else head
            if _is_comparable(series) and (name := material.glossary.terms(series.name).key):
                unit = series.figures[0].unit
                alike[name, unit.kind, unit.name.replace("CNY", "")].append(_Statement(series, head, interims))
    for statements in alike.values():
        if len(statements) > 1:
            yield from _disagreements(statements[:_MOST_STATEMENTS])


def _dated_periods(sentence: Sentence) -> Iterator[Period]:
    for times in time_lists(sentence):
        if has_year(sentence.folded[times.start : times.end]):
            yield from times.periods


def _is_comparable(series: Series) -> bool:
    units = {figure.unit.kind for figure in series.figures if figure.unit.scale}
    exact = not any(figure.hedge or figure.unit.scale is None for figure in series.figures)
    reported = not says("series.qualified", series.sentence.folded[: series.figures[0].start])
    return bool(series.periods) and not series.is_change and exact and len(units) == 1 and reported


def _disagreements(statements: list[_Statement]) -> Iterator[Check]:
    for statement in statements:
        ties = {other: tie for other in statements if other is not statement and (tie := _tie(statement, other))}
        for period, operand in statement.values.items():
            rivals = [(found, tie) for other, tie in ties.items() if (found := other.at(period))]
            against = [rival for rival, _ in rivals if not _agree(operand, rival)]
            if against and _gives_way(operand, against, len(rivals) - len(against)):
                sure = any(tie is _Tie.SURE for rival, tie in rivals if rival in against)
                yield _difference(statement.series, period, operand, against, sure=sure)


def _agree(one: Operand, other: Operand) -> bool:
    return one.interval.meets(other.interval)


def _gives_way(operand: Operand, against: list[Operand], supporters: int) -> bool:
    """The value that fewer sentences give is the suspect, and of two the later."""
    rival = against[0]
    votes = max(Counter(map(value, against)).values())
    return votes > supporters + 1 or (votes == supporters + 1 and rival.place.position < operand.place.position)


def _tie(one: _Statement, other: _Statement) -> _Tie | None:
    """How surely the two are of one fact."""
    if one.series.sentence is other.series.sentence or one.scope is not other.scope:
        return None
    pairs = [(operand, found) for period, operand in one.values.items() if (found := other.at(period))]
    if not pairs or basis_of(one.series.name) != basis_of(other.series.name) or _may_run_backwards(one, other):
        return None
    agreeing = [_digits(*pair) for pair in pairs if _agree(*pair)]
    if len(agreeing) > 1 and len(agreeing) * 2 >= len(pairs) and sum(agreeing) >= _TELLING_DIGITS:
        return _Tie.SURE
    if one.series.name != other.series.name or not (one.is_the_issuers and other.is_the_issuers):
        return None
    if len(agreeing) == len(pairs) or sum(agreeing) >= _LEAST_DIGITS or _borrows(one, other) or _borrows(other, one):
        return _Tie.SURE
    if len(pairs) > 1 or _digits(*pairs[0]) < _LEAST_DIGITS:
        return None
    return _Tie.SURE if find_slip(*pairs[0]) else _Tie.LIKELY if concept(one.series.name) else None


def _digits(*operands: Operand) -> int:
    return min(significant_digits(operand.number) for operand in operands)


def _borrows(one: _Statement, other: _Statement) -> bool:
    """One has a figure that the other's sentence gives for another period or another thing."""
    sentence = other.series.sentence
    printed = {value(sentence.operand(figure)) for figure in sentence.figures}
    return any(_digits(operand) >= _LEAST_DIGITS and value(operand) in printed for operand in one.values.values())


def _may_run_backwards(one: _Statement, other: _Statement) -> bool:
    """A list that names no years may be newest first, against the filing's habit."""
    for listed, rival in ((one, other), (other, one)):
        series = listed.series
        if len(series.figures) > 1 and not any(map(listed.names, series.periods)):
            turned = zip(series.periods, map(series.sentence.operand, reversed(series.figures)), strict=True)
            agreeing = [_agree(operand, found) for period, operand in turned if (found := rival.at(period))]
            if all(agreeing):
                return True
    return False


def _difference(series: Series, period: Period, stated: Operand, against: list[Operand], *, sure: bool) -> Check:
    counts: Counter[Decimal] = Counter(map(value, against))
    rival = max(against, key=lambda operand: counts[value(operand)])
    expected = reprint(stated.place.text, rounded_like(value(rival), stated))
    words = {"name": series.name, "printed": stated.place.text, "other": rival.place.text}
    slip = find_slip(stated, rival)
    close = Fit.OFF_BY_ONE in (fit(stated, rival), fit(rival, stated))
    return Check(
        RULE,
        Verdict.CONFLICTS if sure and not close else Verdict.DOUBTFUL,
        stated.place,
        Message("wording.restated", {**words, "period": period.message}),
        stated,
        rival,
        expected=expected,
        slip=slip.message if slip else None,
        basis=Basis.PROSE,
        sureness=0.85 if sure else 0.6,
    )
