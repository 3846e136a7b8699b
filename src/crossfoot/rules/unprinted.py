"""A sum that no table prints, of rows that the text has listed: `上述三项合计…，占流动资产的…`, "these two items".

The list must name rows of one table, and be as long as the words say. A miss is a conflict where the sum holds in the
sentence's other periods, or one slip explains it.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from crossfoot.language.figures import reprint
from crossfoot.language.indicators import Lexicon
from crossfoot.language.periods import Period
from crossfoot.language.vocabulary import pattern, says, topic
from crossfoot.linking.lines import Line
from crossfoot.observations.filing import scope_of
from crossfoot.observations.model import Grid
from crossfoot.observations.prose import Sentence
from crossfoot.observations.running_text import prose
from crossfoot.records.checks import Blanks, Check, Message, Verdict
from crossfoot.records.expression import Expression, Operand, apply, rounded_like, value
from crossfoot.records.fit import Fit, fit
from crossfoot.records.interval import last_place
from crossfoot.records.slips import Slip, digits_kept, find_slip, significant_digits
from crossfoot.rules.material import Material
from crossfoot.rules.statements.accounts import Accounts, accounts_of
from crossfoot.rules.wording.series import Series, stated_series

_MOST_SENTENCES_BACK = 10
_MOST_TABLES = 4
_TELLING_DIGITS = 3


class _Trial(NamedTuple):
    stated: Operand
    period: Period
    parts: Sequence[Line]
    base: Line | None
    expression: Expression
    fit: Fit


def unprinted_sums(rule: str, material: Material) -> Iterator[Check]:
    sentences = list(prose(material.sentences))
    for at, sentence in enumerate(sentences):
        if sentence.figures and says("review.together", sentence.folded):
            accounts, stated = accounts_of(material), stated_series(material)[sentence]
            for word in pattern("review.together").finditer(sentence.folded):
                earlier = sentences[max(0, at - _MOST_SENTENCES_BACK) : at]
                tables = _tables(_names_meant(material.lexicon, sentence, word, earlier), sentence, accounts)
                for series in _series_of(word, stated):
                    bases = _named_bases(series, material.lexicon, accounts)
                    options = [trials for parts in tables for trials in _options(series, parts, bases, accounts)]
                    yield from _checks(rule, max(options, key=_held, default=[]))


def _names_meant(lexicon: Lexicon, sentence: Sentence, word: re.Match[str], earlier: list[Sentence]) -> list[str]:
    """The last list before the words that is as long as they say."""
    count = topic("review")["counts"][next(filter(None, word.groups()))]
    texts = [other.folded for other in earlier if other.setting.section == sentence.setting.section]
    lists = (names for text in (sentence.folded[: word.start()], *texts[::-1]) for names in _lists(lexicon, text)[::-1])
    return next((names for names in lists if len(names) == count), [])


def _lists(lexicon: Lexicon, folded: str) -> list[list[str]]:
    lists: list[list[str]] = []
    last = 0
    for start, end in lexicon.find(folded):
        if not lists or not pattern("review.name_joiner").fullmatch(folded, last, start):
            lists.append([])
        lists[-1].append(folded[start:end])
        last = end
    return lists


def _tables(names: list[str], sentence: Sentence, accounts: Accounts) -> list[list[Line]]:
    """The rows of those names in each table that has them all, the nearest first."""
    scope = scope_of(sentence.text) or sentence.setting.scope
    rows: dict[Grid, dict[str, Line]] = {}
    for name in names:
        for line in accounts.lines(name):
            if line.first.scope is scope and not line.first.unit.is_rate and not line.grid.filing.index:
                rows.setdefault(line.grid, {}).setdefault(accounts.meaning(name), line)
    whole = sorted(
        (grid for grid in rows if len(rows[grid]) == len(names)), key=lambda g: abs(g.block - sentence.block)
    )
    return [list(rows[grid].values()) for grid in whole[:_MOST_TABLES]]


def _series_of(word: re.Match[str], stated: list[Series]) -> Iterator[Series]:
    """The figures of the words' own clause, and the shares straight after them."""
    for series in stated:
        if series.lead[0] < word.end() <= series.figures[0].start and not series.is_change:
            yield series
            following = stated[stated.index(series) + 1 :][:1]
            lead = series.sentence.folded[series.figures[-1].end :]
            if not series.figures[0].unit.is_rate and pattern("review.its_share").match(lead):
                yield from (shares for shares in following if shares.figures[0].unit.is_rate)


def _named_bases(series: Series, lexicon: Lexicon, accounts: Accounts) -> list[Line] | None:
    """None where the words name no base."""
    folded = series.sentence.folded
    match = pattern("review.base_before").search(folded, *series.lead)
    match = match or pattern("review.base_after").match(folded, series.figures[-1].end)
    return [line for a, b in lexicon.find(match[1]) for line in accounts.lines(match[1][a:b])] if match else None


def _options(series: Series, parts: list[Line], named: list[Line] | None, accounts: Accounts) -> Iterator[list[_Trial]]:
    grid, first = parts[0].grid, parts[0].first
    if not series.figures[0].unit.is_rate:
        if series.figures[0].unit.kind is first.unit.kind and first.unit.scale:
            yield list(_trials(series, parts, None))
        return
    totals = [line for line in accounts.of_grid(grid) if line.first.row.is_total and not (named and line.row.size)]
    elsewhere = sorted(
        (line for line in named or () if line.first.scope is first.scope), key=lambda b: b.grid is not grid
    )
    for base in (*elsewhere[:_MOST_TABLES], *totals):
        yield list(_trials(series, parts, base))


def _trials(series: Series, parts: list[Line], base: Line | None) -> Iterator[_Trial]:
    for figure, period in zip(series.figures, series.periods, strict=False):
        facts = [fact for line in parts if (fact := line.at(period))]
        whole = base.at(period) if base else None
        if len(facts) == len(parts) and figure.unit.scale and not figure.hedge and (whole or not base):
            added = apply("+", *(fact.operand for fact in facts))
            expression, stated = apply("/", added, whole.operand) if whole else added, series.sentence.operand(figure)
            with suppress(ArithmeticError):
                yield _Trial(stated, period, parts, base, expression, fit(stated, expression))


def _held(trials: list[_Trial]) -> int:
    return sum(trial.fit.holds and significant_digits(trial.stated.number) >= _TELLING_DIGITS for trial in trials)


def _checks(rule: str, trials: list[_Trial]) -> Iterator[Check]:
    held = _held(trials)
    for trial in trials:
        stated, expression = trial.stated, trial.expression
        right = rounded_like(value(expression), stated)
        if trial.fit.holds:
            yield from [_check(rule, trial, Verdict.AGREES, None)] if held else []
        # A sum of shares is mostly added up from the rounded ones.
        elif not trial.base or 2 * abs(right - stated.number) > len(trial.parts) * last_place(right):
            slip = find_slip(stated, expression)
            shows = digits_kept(stated, expression) >= _TELLING_DIGITS or slip is Slip.UNIT
            if shows or held * 2 >= len(trials):
                yield _check(rule, trial, trial.fit.verdict, slip)


def _check(rule: str, trial: _Trial, verdict: Verdict, slip: Slip | None) -> Check:
    stated, expression = trial.stated, trial.expression
    expected = reprint(stated.place.text, rounded_like(value(expression), stated))
    name = " + ".join(line.name for line in trial.parts)
    name = f"({name}) / {trial.base.name}" if trial.base else name
    what = Message("claims.dated", {"name": name, "period": trial.period.message})
    values: Blanks = {"what": what, "printed": stated.place.text, "expected": expected}
    agrees = verdict is Verdict.AGREES
    return Check(
        rule,
        verdict,
        stated.place,
        Message("claims.agrees" if agrees else "claims.differs", values),
        stated,
        expression,
        expected=None if agrees else expected,
        slip=slip.message if slip else None,
        basis=trial.parts[0].grid.basis,
        exact=trial.fit is Fit.EXACT if agrees else None,
        sureness=0.9,
    )
