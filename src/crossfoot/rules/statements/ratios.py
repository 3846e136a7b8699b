"""Ratios with a name of their own, recomputed from the statements: current ratio, margins, returns, turnovers.

The filing's own definition wins, then the firm's. Where there is neither, any usual one may agree. A filing may mean a
narrower item than the row of that name, so a failure is a conflict only where the same definition, on the same rows,
holds in the ratio's other periods.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal

from crossfoot.checks import Check, Message, Verdict
from crossfoot.context.filing import Scope
from crossfoot.document import Table
from crossfoot.expression import Expression, Operand, apply, rounded_like, value
from crossfoot.fit import Fit, fit
from crossfoot.language.definitions import Definition, Moment, items, read_definition
from crossfoot.language.figures import reprint
from crossfoot.language.periods import Period
from crossfoot.language.text import fold
from crossfoot.language.units import Kind
from crossfoot.language.vocabulary import pattern, topic
from crossfoot.linking.claim import Amount
from crossfoot.rules.citing import name_of
from crossfoot.rules.material import Material
from crossfoot.rules.statements.accounts import Accounts, Sources, accounts_of, basis_of_all, worded, worked
from crossfoot.slips import Slip, find_slip, significant_digits

RULE = "defined-ratio"
_TELLING_DIGITS = 3  # of the figures that fit, before any is ticked
_CONVINCING_DIGITS = 5  # and before another is in conflict


@dataclass(frozen=True, slots=True, eq=False)
class _Printed:
    stated: Operand
    period: Period
    name: Message | str


@dataclass(frozen=True, slots=True)
class _Trial:
    """One definition on one choice of rows, for each period that those have."""

    definition: Definition
    sources: Sources
    results: dict[_Printed, tuple[Fit, Operand, Expression, bool]]  # the last says whether it is annualised

    @property
    def digits(self) -> int:
        return sum(significant_digits(p.stated.number) for p, found in self.results.items() if found[0].holds)

    @property
    def held(self) -> int:
        return sum(found[0].holds for found in self.results.values())


def check_ratios(material: Material) -> Iterator[Check]:
    accounts = accounts_of(material)
    definitions = _definitions(material, accounts)
    shown: dict[str, list[tuple[_Trial, Check]]] = defaultdict(list)
    for meaning, scope, printed in _printed(material, accounts, definitions):
        trials = [
            _trial(definition, sources, printed)
            for definition in definitions[meaning]
            for sources in accounts.sources(definition, scope, [one.period for one in printed])
        ]
        best = max(trials, key=lambda trial: (trial.held, trial.digits), default=None)
        if best and best.digits >= _TELLING_DIGITS:
            checks = list(_checks(best, trials))
            yield from checks
            if best.digits >= _CONVINCING_DIGITS and not any(
                t.held == best.held and _averages(t) != _averages(best) for t in trials
            ):
                shown[meaning] += [(best, check) for check in checks if check.verdict is Verdict.AGREES][:1]
    yield from list(_mixed(shown))[:1]


def _definitions(material: Material, accounts: Accounts) -> dict[str, list[Definition]]:
    usual = {meaning: list(map(read_definition, texts)) for meaning, texts in topic("ratios")["usual"].items()}
    firms = {accounts.meaning(name): [definition] for name, definition in material.config.ratios.items()}
    own: dict[str, list[Definition]] = defaultdict(list)
    for block in material.filing.document.blocks:
        for text in (cell.text for cell in block.cells()) if isinstance(block, Table) else [block.text]:
            folded = fold(text.string) if "=" in text.string or "＝" in text.string else ""
            for match in pattern("ratios.definition").finditer(folded):
                with suppress(ValueError):
                    definition = read_definition(match["body"])
                    if "/" in match["body"] and all(accounts.lines(item.name) for item in items(definition)):
                        own[accounts.meaning(match["name"].lstrip(").、 "))].append(definition)
    return usual | firms | {meaning: list(dict.fromkeys(found))[:4] for meaning, found in own.items()}


def _printed(
    material: Material, accounts: Accounts, definitions: dict[str, list[Definition]]
) -> Iterator[tuple[str, Scope, list[_Printed]]]:
    """Each row of a defined ratio, and each list of one in the prose that no table has ticked."""
    for meaning, lines in accounts.groups():
        for line in lines if meaning in definitions else ():
            if not line.grid.filing.index:
                facts = [(fact, fact.period) for fact in line.facts if fact.period and fact.number]
                yield meaning, line.first.scope, [_Printed(f.operand, period, name_of(f)) for f, period in facts]
    listed: dict[tuple[object, str, Scope], list[_Printed]] = defaultdict(list)
    for passage, figure, claims, _ in material.statements:
        for claim in claims[:1]:
            if isinstance(claim.quantity, Amount) and not claim.earlier and claim.timings and not figure.hedge:
                name, found = claim.quantity.mention.text, material.judgements.get(claim.stated.place)
                is_open = not found or found.verdict is Verdict.UNCHECKED
                if is_open and figure.unit.kind is not Kind.POINTS and accounts.meaning(name) in definitions:
                    key = (passage, accounts.meaning(name), passage.scope)
                    listed[key].append(_Printed(claim.stated, claim.timings[0].periods[0], name))
    yield from ((meaning, scope, printed) for (_, meaning, scope), printed in listed.items())


def _trial(definition: Definition, sources: Sources, printed: list[_Printed]) -> _Trial:
    results = {}
    for one in printed:
        with suppress(LookupError, ArithmeticError):
            expression = worked(definition, sources, one.period)
            stated, months = _at_its_scale(one.stated, expression), _months(one.period, sources)
            results[one] = (fit(stated, expression), stated, expression, False)
            yearly = apply("/", apply("*", expression, Decimal(12)), Decimal(months))
            if months < 12 and not results[one][0].holds and fit(stated, yearly).holds:
                results[one] = (fit(stated, yearly), stated, yearly, True)
    return _Trial(definition, sources, results)


def _months(period: Period, sources: Sources) -> int:
    return period.months or next(iter(sources.values())).grid.filing.calendar.months_into_year(period.end)


def _at_its_scale(stated: Operand, expression: Expression) -> Operand:
    """A table of ratios often declares an amount's unit, or none, over its multiples and percentages alike."""
    if stated.place.cell is None or "%" in stated.place.text:
        return stated
    is_percent = abs(stated.number) > 10 * abs(value(expression))
    return replace(stated, scale=Decimal("0.01") if is_percent else Decimal(1))


def _checks(best: _Trial, trials: list[_Trial]) -> Iterator[Check]:
    for one, (found, stated, expression, annualised) in best.results.items():
        other = next((t for t in trials if one in t.results and t.results[one][0].holds), None)
        if found.holds:
            yield _check(best, one, Verdict.AGREES)
        elif other and significant_digits(stated.number) >= _TELLING_DIGITS:
            yield _check(other, one, Verdict.AGREES)
        elif not other and not annualised:
            slip = find_slip(stated, expression)
            # An interim ratio, and one that needs a balance from before the first period, may be on any footing.
            plain = _months(one.period, best.sources) == 12 or slip is Slip.TRANSPOSED or not _averages(best)
            if plain and best.digits >= _CONVINCING_DIGITS and best.held >= 2:
                yield _check(best, one, found.verdict if best.held * 2 > len(best.results) else Verdict.DOUBTFUL, slip)
            elif plain and slip in (Slip.DIGIT, Slip.TRANSPOSED):
                yield _check(best, one, Verdict.DOUBTFUL, slip)


def _check(trial: _Trial, one: _Printed, verdict: Verdict, slip: Slip | None = None) -> Check:
    found, stated, expression, annualised = trial.results[one]
    expected = reprint(stated.place.text, rounded_like(value(expression), stated))
    words = {
        "name": one.name,
        "definition": worded(trial.definition, trial.sources),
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
    return any(item.moment is not Moment.CLOSING for item in items(trial.definition))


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
