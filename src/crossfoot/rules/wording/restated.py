"""The same fact in two sentences, with different values.

Two statements are of one fact when they have the same name, periods and scope, and one of these shows that they also
have the same subject: most of their values agree, both say that they are the issuer's, or the sentences are worded
alike. Agreement is never a tick: a wrong figure is usually copied with its sentence.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from crossfoot.checks import Basis, Check, Message, Verdict
from crossfoot.context.filing import Scope, scope_of
from crossfoot.expression import Operand, rounded_like, value
from crossfoot.fit import Fit, fit
from crossfoot.language.figures import reprint
from crossfoot.language.indicators import concept
from crossfoot.language.periods import Period
from crossfoot.language.vocabulary import says
from crossfoot.linking.lines import basis_of
from crossfoot.rules.material import Material
from crossfoot.rules.wording.series import Series, stated_series
from crossfoot.slips import find_slip, significant_digits

RULE = "prose-prose"

# Values with this many digits between them do not agree by chance.
_TELLING_DIGITS = 7
_MOST_STATEMENTS = 30


@dataclass(frozen=True, eq=False)
class _Statement:
    series: Series
    head: Series  # the one whose subject it takes over: itself, or one before it in the sentence

    @cached_property
    def values(self) -> dict[Period, Operand]:
        series = self.series
        return dict(zip(series.periods, map(series.sentence.operand, series.figures), strict=True))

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
        return plain and (self.head is series or bool(concept(series.name) and concept(self.head.name)))

    def at(self, period: Period) -> Operand | None:
        return next((operand for own, operand in self.values.items() if own.matches(period)), None)


def check_restated(material: Material) -> Iterator[Check]:
    alike: dict[object, list[_Statement]] = defaultdict(list)
    for stated in stated_series(material).values():
        head = stated[0]
        for series in stated:
            head = series if series.is_own else head
            if _is_comparable(series) and (name := material.glossary.terms(series.name).key):
                unit = series.figures[0].unit
                alike[name, unit.kind, unit.name.replace("CNY", "")].append(_Statement(series, head))
    for statements in alike.values():
        if len(statements) > 1:
            yield from _disagreements(statements[:_MOST_STATEMENTS])


def _is_comparable(series: Series) -> bool:
    units = {figure.unit.kind for figure in series.figures if figure.unit.scale}
    exact = not any(figure.hedge or figure.unit.scale is None for figure in series.figures)
    reported = not says("series.qualified", series.sentence.folded[: series.figures[0].start])
    return bool(series.periods) and not series.is_change and exact and len(units) == 1 and reported


def _disagreements(statements: list[_Statement]) -> Iterator[Check]:
    for statement in statements:
        others = [other for other in statements if other is not statement and _one_fact(statement, other)]
        for period, operand in statement.values.items():
            rivals = [found for other in others if (found := other.at(period))]
            against = [rival for rival in rivals if not _agree(operand, rival)]
            if against and _gives_way(operand, against, len(rivals) - len(against)):
                yield _difference(statement.series, period, operand, against)


def _agree(one: Operand, other: Operand) -> bool:
    return one.interval.meets(other.interval)


def _gives_way(operand: Operand, against: list[Operand], supporters: int) -> bool:
    """The value that fewer sentences give is the suspect, and of two the later."""
    rival = against[0]
    votes = max(Counter(map(value, against)).values())
    return votes > supporters + 1 or (votes == supporters + 1 and rival.place.position < operand.place.position)


def _one_fact(one: _Statement, other: _Statement) -> bool:
    if one.series.sentence is other.series.sentence or one.scope is not other.scope:
        return False
    pairs = [(operand, found) for period, operand in one.values.items() if (found := other.at(period))]
    agreeing = [min(significant_digits(a.number), significant_digits(b.number)) for a, b in pairs if _agree(a, b)]
    if one.series.name == other.series.name and one.is_the_issuers and other.is_the_issuers:
        return True
    if basis_of(one.series.name) != basis_of(other.series.name):
        return False
    return len(agreeing) > 1 and len(agreeing) * 2 >= len(pairs) and sum(agreeing) >= _TELLING_DIGITS


def _difference(series: Series, period: Period, stated: Operand, against: list[Operand]) -> Check:
    counts: Counter[Decimal] = Counter(map(value, against))
    rival = max(against, key=lambda operand: counts[value(operand)])
    expected = reprint(stated.place.text, rounded_like(value(rival), stated))
    words = {"name": series.name, "period": str(period), "printed": stated.place.text, "other": rival.place.text}
    slip = find_slip(stated, rival)
    close = Fit.OFF_BY_ONE in (fit(stated, rival), fit(rival, stated))
    return Check(
        RULE,
        Verdict.DOUBTFUL if close else Verdict.CONFLICTS,
        stated.place,
        Message("wording.restated", words),
        stated,
        rival,
        expected=expected,
        slip=slip.message if slip else None,
        basis=Basis.PROSE,
        sureness=0.85,
    )
