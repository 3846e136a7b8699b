"""Ratios with a name of their own, recomputed from the statements: current ratio, margins, returns, turnovers.

The filing's own definition wins, then the firm's. Where there is neither, any usual one may agree. A filing may mean a
narrower item than the row of that name, so a failure is a conflict only where the same definition, on the same rows,
holds in the ratio's other periods: in most of them, or in one where the definition is the filing's own. That one
may also be just missed in every period, some high and some low.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import NamedTuple

from crossfoot.language.definitions import Definition, Moment, items, on_closing
from crossfoot.language.figures import reprint
from crossfoot.language.periods import Period
from crossfoot.language.units import Kind
from crossfoot.language.vocabulary import topic
from crossfoot.linking.claim import Amount
from crossfoot.linking.lines import Line
from crossfoot.observations.filing import Scope
from crossfoot.records.checks import Check, Message, Verdict
from crossfoot.records.expression import Expression, Operand, apply, rounded_like, value
from crossfoot.records.fit import Fit, fit
from crossfoot.records.slips import Slip, find_slip, significant_digits
from crossfoot.rules.citing import name_of
from crossfoot.rules.material import Material
from crossfoot.rules.statements.accounts import Accounts, Sources, accounts_of, basis_of_all, worded, worked
from crossfoot.rules.statements.defining import Way, find_ways

RULE = "defined-ratio"
_TELLING_DIGITS = 3  # of the figures that fit, before any is ticked
_CONVINCING_DIGITS = 5  # and before another is in conflict
_NEAR = Decimal("0.15")  # further off, a ratio that seldom holds is more likely on other rows


@dataclass(frozen=True, slots=True, eq=False)
class _Printed:
    stated: Operand
    period: Period
    name: Message | str
    is_tabled: bool = False  # a figure of the prose that a table prints too, perhaps for another date than we read


class _Result(NamedTuple):
    fit: Fit
    stated: Operand
    expression: Expression
    definition: Definition
    annualised: bool = False


@dataclass(frozen=True, slots=True)
class _Trial:
    """One definition on one choice of rows, for each period that those have."""

    way: Way
    sources: Sources
    results: dict[_Printed, _Result]

    @property
    def digits(self) -> int:
        return sum(significant_digits(p.stated.number) for p, found in self.results.items() if found.fit.holds)

    @property
    def held(self) -> int:
        return sum(found.fit.holds for found in self.results.values())

    @property
    def is_borne_out(self) -> bool:
        """The filing's own definition needs only to show that these are its rows, as a figure one off also does."""
        return self.way.is_own and ((self.held > 0 and self.nearly >= _TELLING_DIGITS) or self._is_near_throughout)

    @property
    def nearly(self) -> int:
        """As `digits`, with those that the figures one off share."""
        near = (found.stated.number for found in self.results.values() if found.fit is Fit.OFF_BY_ONE)
        return self.digits + sum(significant_digits(number) - 1 for number in near)

    @property
    def _is_near_throughout(self) -> bool:
        """On other rows, such as balances before their provisions, every period would miss the same way."""
        misses = [_miss(found) for found in self.results.values()]
        both_ways = len(misses) > 2 and min(misses) < 0 < max(misses)
        return both_ways and self.nearly >= 2 and all(abs(miss) <= _NEAR for miss in misses)


def _miss(found: _Result) -> Decimal:
    """As a share of the printed figure."""
    return 1 - rounded_like(value(found.expression), found.stated) / found.stated.number


def check_ratios(material: Material) -> Iterator[Check]:
    accounts = accounts_of(material)
    definitions = find_ways(material, accounts)
    shown: dict[str, list[tuple[_Trial, Check]]] = defaultdict(list)
    for meaning, scope, line, printed in _printed(material, accounts, definitions):
        trials = [
            _trial(way, sources, printed)
            for way in definitions[meaning]
            for sources in accounts.sources(way.definition, scope, [one.period for one in printed], line)
        ]
        best = max(trials, key=lambda trial: (trial.held, trial.digits, trial.nearly), default=None)
        if best and (best.digits >= _TELLING_DIGITS or best.is_borne_out):
            checks = list(_checks(best, trials, meaning in topic("ratios")["unprinted_terms"]["ratios"]))
            yield from checks
            if best.digits >= _CONVINCING_DIGITS and not any(
                t.held == best.held and _averages(t) != _averages(best) for t in trials
            ):
                shown[meaning] += [(best, check) for check in checks if check.verdict is Verdict.AGREES][:1]
    yield from list(_mixed(shown))[:1]


def _printed(
    material: Material, accounts: Accounts, definitions: dict[str, list[Way]]
) -> Iterator[tuple[str, Scope, Line | None, list[_Printed]]]:
    """Each row of a defined ratio, and each list of one in the prose that no table has ticked."""
    for meaning, lines in accounts.groups():
        for line in lines if meaning in definitions else ():
            if not line.grid.filing.index:
                facts = [(fact, fact.period) for fact in line.facts if fact.period and fact.number]
                yield meaning, line.first.scope, line, [_Printed(f.operand, period, name_of(f)) for f, period in facts]
    listed: dict[tuple[object, str, Scope], list[_Printed]] = defaultdict(list)
    for passage, figure, claims, _ in material.statements:
        for claim in claims[:1]:
            if isinstance(claim.quantity, Amount) and not claim.earlier and claim.timings and not figure.hedge:
                name, found = claim.quantity.mention.text, material.judgements.get(claim.stated.place)
                is_open = not found or found.verdict is Verdict.UNCHECKED
                if (
                    is_open
                    and figure.number
                    and figure.unit.kind is not Kind.POINTS
                    and accounts.meaning(name) in definitions
                ):
                    key = (passage, accounts.meaning(name), passage.scope)
                    tabled = any(f.number == figure.number for line in accounts.lines(name) for f in line.facts)
                    listed[key].append(_Printed(claim.stated, claim.timings[0].periods[0], name, tabled))
    yield from ((meaning, scope, None, printed) for (_, meaning, scope), printed in listed.items())


def _trial(way: Way, sources: Sources, printed: list[_Printed]) -> _Trial:
    results = {}
    for one in printed:
        is_first = way.first_on_closing and len(printed) > 1 and one.period == min(each.period for each in printed)
        with suppress(LookupError, ArithmeticError):
            results[one] = _result(on_closing(way.definition) if is_first else way.definition, sources, one)
    return _Trial(way, sources, results)


def _result(definition: Definition, sources: Sources, one: _Printed) -> _Result:
    expression = worked(definition, sources, one.period)
    stated, months = _at_its_scale(one.stated, expression), _months(one.period, sources)
    found = fit(stated, expression)
    yearly = apply("/", apply("*", expression, Decimal(12)), Decimal(months))
    if months < 12 and not found.holds and fit(stated, yearly).holds:
        return _Result(fit(stated, yearly), stated, yearly, definition, annualised=True)
    return _Result(found, stated, expression, definition)


def _months(period: Period, sources: Sources) -> int:
    return period.months or next(iter(sources.values())).grid.filing.calendar.months_into_year(period.end)


def _at_its_scale(stated: Operand, expression: Expression) -> Operand:
    """A table of ratios often declares an amount's unit, or none, over its multiples and percentages alike."""
    if stated.place.cell is None or "%" in stated.place.text:
        return stated
    is_percent = abs(stated.number) > 10 * abs(value(expression))
    return replace(stated, scale=Decimal("0.01") if is_percent else Decimal(1))


def _checks(best: _Trial, trials: list[_Trial], has_unprinted_terms: bool) -> Iterator[Check]:
    for one, result in best.results.items():
        other = next((t for t in trials if one in t.results and t.results[one].fit.holds), None)
        if result.fit.holds:
            yield _check(best, one, Verdict.AGREES)
        elif other and significant_digits(result.stated.number) >= _TELLING_DIGITS:
            yield _check(other, one, Verdict.AGREES)
        elif not other and not one.is_tabled:
            slip = find_slip(result.stated, result.expression)
            if verdict := _failure(best, one, slip):
                yield _check(best, one, Verdict.DOUBTFUL if has_unprinted_terms and not slip else verdict, slip)


def _failure(best: _Trial, one: _Printed, slip: Slip | None) -> Verdict | None:
    found = best.results[one].fit
    # An interim ratio on average balances may be on any footing.
    if _months(one.period, best.sources) < 12 and slip is not Slip.TRANSPOSED and _averages(best):
        return None
    if best.is_borne_out and abs(_miss(best.results[one])) <= _NEAR:
        return found.verdict
    if best.digits >= _CONVINCING_DIGITS and best.held >= 2:
        return found.verdict if best.held * 2 > len(best.results) else Verdict.DOUBTFUL
    return Verdict.DOUBTFUL if slip in (Slip.DIGIT, Slip.TRANSPOSED) else None


def _check(trial: _Trial, one: _Printed, verdict: Verdict, slip: Slip | None = None) -> Check:
    found, stated, expression, definition, annualised = trial.results[one]
    expected = reprint(stated.place.text, rounded_like(value(expression), stated))
    words = {
        "name": one.name,
        "definition": worded(definition, trial.sources),
        "how": Message("statements.annualised") if annualised else "",
        "stated": stated.place.text,
        "expected": expected,
    }
    message = Message("statements.ratio_holds" if found.holds else "statements.ratio_fails", words)
    check = Check(RULE, verdict, stated.place, message, stated, expression, basis=basis_of_all(trial.sources))
    if found.holds:
        return replace(check, exact=found is Fit.EXACT)
    return replace(check, expected=expected, slip=slip.message if slip else None, sureness=0.85)


def _averages(trial: _Trial) -> bool:
    return any(item.moment is not Moment.CLOSING for item in items(trial.way.definition))


def _mixed(shown: dict[str, list[tuple[_Trial, Check]]]) -> Iterator[Check]:
    """One ratio, under one name, on average balances in one place and on closing balances in another."""
    for found in shown.values():
        for trial, check in found[1:]:
            first, cited = found[0]
            if _averages(trial) != _averages(first):
                words = {**check.message.values, "other": cited.message.values["definition"]}
                yield Check(
                    RULE, Verdict.DOUBTFUL, check.subject, Message("statements.mixed", words), cited=(cited.subject,)
                )
