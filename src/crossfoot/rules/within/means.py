"""A line called an average against the mean of the lines before it, and the average price in a line of totals."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from crossfoot.language.indicators import bare_label
from crossfoot.language.text import fold
from crossfoot.language.vocabulary import says
from crossfoot.observations.model import Fact
from crossfoot.records.checks import Check, Verdict
from crossfoot.records.expression import Expression, apply
from crossfoot.records.fit import Fit, fit
from crossfoot.records.slips import digits_kept, significant_digits
from crossfoot.rules.within.cues import Rank
from crossfoot.rules.within.lines import Frame, Line
from crossfoot.rules.within.verdicts import failure, in_unit_of, operand_ticks, tick
from crossfoot.rules.within.weighing import Sum

_FARTHEST = 30
_ENOUGH_DIGITS = 3


def check_means(rule: str, frame: Frame) -> Iterator[Check]:
    for line in frame.lines:
        if line.index > 1 and says("footing.mean", bare_label(line.label)):
            before = [other for other in frame.lines[: line.index][-_FARTHEST:] if other.rank < Rank.TOTAL]
            alike = [other for other in before if other.name and other.name in line.name]
            options = [*(before[start:] for start in range(len(before) - 1)), before[:-1], alike]
            parts = max(options, key=lambda lines: _digits_matched(line, lines))
            if _digits_matched(line, parts) >= _ENOUGH_DIGITS:
                yield from _checks(rule, line, parts)


def _digits_matched(mean: Line, parts: Sequence[Line]) -> int:
    digits = 0
    for lane, fact in enumerate(mean.facts):
        values = [part.values[lane] for part in parts if part.values[lane]]
        if fact and len(set(values)) > 1 and abs(sum(values) / len(values) - mean.values[lane]) < 2 * mean.halves[lane]:
            digits += significant_digits(fact.number)
    return digits


def _checks(rule: str, mean: Line, parts: Sequence[Line]) -> Iterator[Check]:
    trials: list[tuple[Fact, list[Fact], Expression, Fit]] = []
    for lane, stated in enumerate(mean.facts):
        facts = [fact for part in parts if (fact := part.facts[lane]) and not fact.nil]
        if stated and not stated.nil and len(facts) > 1 and not any(lane in part.unread for part in parts):
            total = apply("+", *(in_unit_of(fact, stated) for fact in facts))
            expression: Expression = apply("/", total, Decimal(len(facts)))
            trials.append((stated, facts, expression, fit(stated.operand, expression)))
    held = sum(result.holds for *_, result in trials)
    for stated, facts, expression, result in trials:
        if result.holds:
            yield (check := tick(rule, "derived-agrees", stated, expression, result is Fit.EXACT))
            yield from operand_ticks("operand-agrees", check, facts)
            continue
        # An average may leave out an outlier, or be weighted, so it takes most lanes or a plain slip to be sure.
        check = failure(rule, "derived-differs", stated, expression, result.verdict, 0.6)
        if held * 2 >= len(trials) and (check.slip or held >= len(trials) - 1 > 0):
            yield check
        elif result is Fit.FAILS and held * 2 >= len(trials):
            yield failure(rule, "derived-differs", stated, expression, Verdict.DOUBTFUL, 0.4)


def check_weighted_means(rule: str, frame: Frame, sums: Sequence[Sum]) -> Iterator[Check]:
    """Each price is weighted by the quantity beside it. Filings also weight in other ways, so few failures count."""
    priced = [lane for lane in frame.lanes if not lane.adds_up and says("footing.price", fold(lane.label))]
    for found in sums if priced else ():
        adding = {outcome.lane for outcome in found.outcomes if outcome.holds and outcome.parts > 1}
        if found.score <= 0 or found.total.rank is not Rank.TOTAL or any(sign < 0 for sign, _ in found.terms):
            continue
        for lane in priced:
            if lane.index - 1 in adding and lane.index not in adding:
                yield from _weighted(rule, found, lane.index - 1, lane.index)


def _weighted(rule: str, found: Sum, quantities: int, prices: int) -> Iterator[Check]:
    stated, whole = found.total.facts[prices], found.total.facts[quantities]
    parts = [(line.facts[quantities], line.facts[prices]) for _, line in found.terms if line.values[quantities]]
    pairs = [(weight, price) for weight, price in parts if weight and price and price.number and weight.number > 0]
    if not stated or not stated.number or not whole or len(pairs) < len(parts):
        return
    products = (apply("*", in_unit_of(weight, whole), in_unit_of(price, stated)) for weight, price in pairs)
    expression = apply("/", apply("+", *products), whole.operand)
    # The rounding of small quantities allows nearly anything, but a mean still lies between its parts.
    between = min(price.number for _, price in pairs) <= stated.number <= max(price.number for _, price in pairs)
    result = fit(stated.operand, expression)
    if result.holds and between:
        yield tick(rule, "derived-agrees", stated, expression, result is Fit.EXACT)
    elif result is Fit.FAILS or not between:
        check = failure(rule, "derived-differs", stated, expression, Verdict.CONFLICTS, 0.6)
        plain = significant_digits(stated.number) > _ENOUGH_DIGITS and digits_kept(stated.operand, expression)
        if plain or not between:
            yield check
