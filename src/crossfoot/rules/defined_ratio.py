"""Ratios with a name of their own, recomputed from the statements: current ratio, margins, returns, turnovers.

A ratio is worked out in a spreadsheet and pasted in, so it stays when its operands change: a current ratio of 1.68
conflicts with current assets of 89,246 and current liabilities of 47,902. The filing's own definition wins, then the
firm's. Where there is neither, any usual one may agree. A filing may mean a narrower item than the row of that name, so
a failure is a conflict only where the same definition, on the same rows, holds in the ratio's other periods: in most of
them, or in one where the definition is the filing's own. That one is held against a row that fits in no
period too, where its names can mean no other rows.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import NamedTuple

from crossfoot.language.definitions import (
    Definition,
    Item,
    Step,
    Variant,
    definitions_in,
    divides,
    items,
    on_closing,
    read_definition,
)
from crossfoot.language.indicators import bare_label
from crossfoot.language.periods import Calendar, Period
from crossfoot.language.units import Kind
from crossfoot.language.vocabulary import pattern, says, topic
from crossfoot.observations.accounts import Working
from crossfoot.observations.filing import scope_of
from crossfoot.observations.lines import Line
from crossfoot.observations.model import Fact, Observation, Role
from crossfoot.observations.topics import Measure
from crossfoot.records.checks import Check, Message, Verdict
from crossfoot.records.document import Table
from crossfoot.records.expression import Expression, Operand, apply, rounded_like, value
from crossfoot.records.fit import Fit, fit
from crossfoot.records.slips import Slip, find_slip, significant_digits
from crossfoot.rules.citing import describe, name_of
from crossfoot.rules.material import Material
from crossfoot.rules.reporting import compared

RULE = "defined-ratio"
_MOST_VARIANTS = 5  # of one ratio, the nearest first; a filing repeats its notes with small changes
_NOTE_BLOCKS = 20  # after a table, in which its notes stand: a paragraph for each of its ratios
# Some thirty workings are tried, so three digits that fit are unlikely by chance, and five are all but impossible.
_TELLING_DIGITS = 3  # of the figures that fit, before any is ticked
_CONVINCING_DIGITS = 5  # and before another is in conflict
_NEAR = Decimal("0.15")  # further off, a ratio that seldom holds was mostly on other rows, in the labelled filings
_SURENESS = 0.85  # by judgement: a little less than an identity, whose rows stand together


class _Result(NamedTuple):
    fit: Fit
    stated: Operand
    expression: Expression
    working: Working
    months: int  # of its period, or of the year up to its date
    annualised: bool = False

    @property
    def miss(self) -> Decimal:
        """How far it is out, as a share of the printed figure."""
        return 1 - rounded_like(value(self.expression), self.stated) / self.stated.number


@dataclass(frozen=True, slots=True)
class _Trial:
    """One working, set against each period of a ratio that its rows have."""

    working: Working
    variant: Variant
    results: dict[Observation, _Result]

    @property
    def held(self) -> int:
        return sum(found.fit.holds for found in self.results.values())

    @property
    def digits(self) -> int:
        return sum(significant_digits(found.stated.number) for found in self.results.values() if found.fit.holds)

    @property
    def is_telling(self) -> bool:
        """Whether it fits too well for chance. A segment's margin may meet the whole's in one period of several."""
        return self.digits >= (_TELLING_DIGITS if self.held * 2 >= len(self.results) else _CONVINCING_DIGITS)

    @property
    def nearly(self) -> int:
        """The digits that fit, with those that the figures one off share."""
        near = (found.stated.number for found in self.results.values() if found.fit is Fit.OFF_BY_ONE)
        return self.digits + sum(significant_digits(number) - 1 for number in near)

    @property
    def is_borne_out(self) -> bool:
        """Whether these are the rows of the filing's own definition. On others, all periods would miss the same way."""
        misses = [found.miss for found in self.results.values()]
        scattered = len(misses) > 2 and min(misses) < 0 < max(misses) and max(map(abs, misses)) <= _NEAR
        return self.variant.block is not None and (
            (self.held > 0 and self.nearly >= _TELLING_DIGITS) or (scattered and self.nearly >= 2)
        )


def find_checks(material: Material) -> Iterator[Check]:
    variants = _variants(material)
    shown: dict[str, dict[bool, Check]] = defaultdict(dict)  # by meaning, and by whether it is on averages
    for meaning, line in _printed(material, variants):
        trials = list(_trials(material, line, variants[meaning]))
        best = max(trials, key=lambda trial: (trial.held, trial.digits, trial.nearly), default=None)
        if best and (best.is_telling or best.is_borne_out):
            checks = list(_checks(material, meaning, line, best, trials))
            yield from checks
            footings = {trial.working.takes_averages for trial in trials if trial.held == best.held}
            if best.digits >= _CONVINCING_DIGITS and len(footings) == 1:
                shown[meaning].setdefault(footings.pop(), next(c for c in checks if c.verdict is Verdict.AGREES))
        elif best and not best.held:
            yield from _wrong_throughout(material, meaning, line, best, trials)
    # One ratio, under one name, on average balances in one place and on closing balances in another.
    for first, second in [found.values() for found in shown.values() if len(found) > 1][:1]:
        message = Message("definitions.mixed", {**second.message.values, "other": first.message.values["definition"]})
        yield Check(RULE, Verdict.DOUBTFUL, second.subject, message, cited=(first.subject,))


def _variants(material: Material) -> dict[str, list[Variant]]:
    """The definitions that each ratio may have, by its meaning: the filing's own, else the firm's, else the usual."""
    accounts = material.accounts
    meanings = (*topic("indicators")["concepts"], *accounts.by_meaning)
    usual = {meaning: found for meaning in meanings if (found := _usual(meaning))}
    for meaning, (line, *_) in accounts.by_meaning.items():
        # A label may be its own formula, over rows that stand elsewhere: 销售费用占营业收入的比例.
        if (words := pattern("footing.quotient").fullmatch(bare_label(line.first.row.label))) and meaning not in usual:
            usual[meaning] = [Variant(Step("/", *map(Item, words.groups())))]
    firms = {accounts.meaning(name): [Variant(definition)] for name, definition in material.config.ratios.items()}
    own: dict[str, list[Variant]] = defaultdict(list)
    for at, block in enumerate(material.filing.document.blocks):
        texts = [cell.text for row in block.rows for cell in row] if isinstance(block, Table) else [block.text]
        for name, variant in definitions_in(";".join(text.string for text in texts), at):
            if all(accounts.named(item.name) for item in items(variant.definition)):
                own[accounts.meaning(name)].append(variant)
    return usual | firms | own


def _printed(material: Material, variants: dict[str, list[Variant]]) -> Iterator[tuple[str, Line[Observation]]]:
    """Each row of a defined ratio and each list of one in the prose, with its meaning."""
    yield from ((meaning, line) for meaning in variants for line in material.accounts.by_meaning.get(meaning, ()))
    for line in material.claims:
        first, meaning = line.first, material.accounts.meaning(line.topic.label)
        is_level = first.role is Role.LEVEL and first.unit.kind is not Kind.POINTS and not first.hedge
        if is_level and meaning in variants and not (line.topic.entity.size or line.topic.is_unnamed):
            yield meaning, line


def _trials(material: Material, line: Line[Observation], variants: list[Variant]) -> Iterator[_Trial]:
    dated = {one: one.period for one in line.facts if one.period and one.number}
    periods, cell = list(dated.values()), line.first if isinstance(line.first, Fact) else None
    scope = (cell and scope_of(cell.row.label)) or line.first.scope  # 资产负债率（母公司）, among the group's ratios
    nearest: dict[tuple[Definition, bool], Variant] = {}
    for variant in sorted(variants, key=lambda variant: abs((variant.block or 0) - line.first.place.block)):
        nearest.setdefault((variant.definition, variant.first_on_closing), variant)
    for variant in list(nearest.values())[:_MOST_VARIANTS]:
        for working in material.accounts.workings(variant.definition, scope, periods, cell):
            results = {}
            for one, period in dated.items():
                is_first = variant.first_on_closing and len(periods) > 1 and period == min(periods)
                used = replace(working, definition=on_closing(variant.definition)) if is_first else working
                with suppress(LookupError, ArithmeticError):
                    results[one] = _result(one.operand, used, period, material.filing.calendar)
            yield _Trial(working, variant, results)


def _result(stated: Operand, working: Working, period: Period, calendar: Calendar) -> _Result:
    expression, months = working.at(period), period.months or calendar.months_into_year(period.end)
    if stated.place.cell and "%" not in stated.place.text and divides(working.definition):
        # A table of ratios often declares an amount's unit, or none, over its multiples and percentages alike.
        is_percent = abs(stated.number) > 10 * abs(value(expression))
        stated = replace(stated, scale=Decimal("0.01") if is_percent else Decimal(1))
    found, yearly = fit(stated, expression), apply("/", apply("*", expression, Decimal(12)), Decimal(months))
    if months < 12 and not found.holds and fit(stated, yearly).holds:
        return _Result(fit(stated, yearly), stated, yearly, working, months, annualised=True)
    return _Result(found, stated, expression, working, months)


def _checks(
    material: Material, meaning: str, line: Line[Observation], best: _Trial, trials: list[_Trial]
) -> Iterator[Check]:
    tabled = {fact.number for row in material.accounts.by_meaning.get(meaning, ()) for fact in row.facts}
    for one, result in best.results.items():
        other = next((t.results[one] for t in trials if one in t.results and t.results[one].fit.holds), None)
        if result.fit.holds:
            yield _check(line, one, result, Verdict.AGREES)
        elif other and significant_digits(one.number) >= _TELLING_DIGITS:
            yield _check(line, one, other, Verdict.AGREES)
        # A figure of the prose that a table prints too is judged there, where its period is sure.
        elif not other and (isinstance(one, Fact) or one.number not in tabled):
            slip = find_slip(result.stated, result.expression)
            verdict = _failure(best, result, slip)
            if verdict and _has_unprinted_terms(meaning, line) and (not slip or result.fit is Fit.OFF_BY_ONE):
                # The share capital is not the number of shares in a year in which some were issued, or before a split.
                on_capital = any(says("ratios.share_capital", name) for name in result.working.sources)
                is_open = result.fit is Fit.OFF_BY_ONE or (on_capital and best.variant.block is None)
                verdict = None if is_open else Verdict.DOUBTFUL
            if verdict and not _holds_on_another_base(material, one, result):
                yield _check(line, one, result, verdict)


def _wrong_throughout(
    material: Material, meaning: str, line: Line[Observation], best: _Trial, trials: list[_Trial]
) -> Iterator[Check]:
    """A row that the filing's own note defines, and that fits in no period, where the rows cannot be others than meant.

    They can be where one is averaged net of provisions, or printed in several sizes, unless another definition fits.
    """
    results = {one: r for one, r in best.results.items() if r.months == 12 or not best.working.takes_averages}
    noted = best.variant.block
    if noted is None or not -1 <= noted - line.first.place.block <= _NOTE_BLOCKS or len(results) < 2:
        return
    others = [Variant(on_closing(best.variant.definition)), *_usual(meaning)]
    is_another = any(t.digits >= _CONVINCING_DIGITS and t.held > 1 for t in _trials(material, line, others))
    narrowed = topic("ratios")["often_narrowed"]["concepts"]
    is_net = best.working.takes_averages and any(row.topic.account in narrowed for row in best.working.sources.values())
    is_raised = is_another or (len(trials) == 1 and not is_net and not _has_unprinted_terms(meaning, line))
    if is_raised and not all(_holds_on_another_base(material, *found) for found in results.items()):
        yield from (_check(line, one, result, result.fit.verdict) for one, result in results.items())


def _has_unprinted_terms(meaning: str, line: Line[Observation]) -> bool:
    """Any figure per share may have, since shares are restated for splits, and a share's label names rows loosely."""
    is_loose = Measure.PER_SHARE in line.topic.measure or line.role is Role.SHARE
    return is_loose or meaning in topic("ratios")["unprinted_terms"]["ratios"]


def _holds_on_another_base(material: Material, one: Observation, result: _Result) -> bool:
    """Whether it holds on a gross balance or the parent's share, which in other periods may be the row itself."""
    for working in material.accounts.on_other_bases(result.working):
        with suppress(LookupError, ArithmeticError):
            if one.period and fit(result.stated, working.at(one.period)).holds:
                return True
    return False


def _usual(meaning: str) -> list[Variant]:
    named = (texts for name, texts in topic("ratios")["usual"].items() if re.fullmatch(name, meaning))
    return [Variant(read_definition(text)) for text in next(named, ())]


def _failure(best: _Trial, result: _Result, slip: Slip | None) -> Verdict | None:
    # An interim ratio on average balances may be on any footing.
    if result.months < 12 and slip is not Slip.TRANSPOSED and best.working.takes_averages:
        return None
    if best.is_borne_out and abs(result.miss) <= _NEAR:
        return result.fit.verdict
    if best.digits >= _CONVINCING_DIGITS and best.held >= 2:
        # Far out and with no slip, it is more likely on a row that the other periods lack.
        is_sure = best.held * 2 > len(best.results) and (slip or abs(result.miss) <= _NEAR)
        return result.fit.verdict if is_sure else Verdict.DOUBTFUL
    return Verdict.DOUBTFUL if slip in (Slip.DIGIT, Slip.TRANSPOSED) else None


def _check(line: Line[Observation], one: Observation, result: _Result, verdict: Verdict) -> Check:
    found, stated, expression, working, _, annualised = result
    key = "definitions.ratio_holds" if found.holds else "definitions.ratio_fails"
    words = {
        "name": name_of(one) if isinstance(one, Fact) else line.topic.label,
        "definition": working.worded(),
        "how": Message("definitions.annualised") if annualised else "",
    }
    check = compared(RULE, verdict, stated, expression, working.basis, key, **words)
    return replace(check, about=describe(line.topic, one.period), sureness=1.0 if found.holds else _SURENESS)
