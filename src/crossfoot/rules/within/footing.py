"""Totals, subtotals, running differences and roll-forwards, down each column and across each row.

Which figures make up a total is found from the arithmetic as well as the labels: a sum that holds in the other
columns must hold in this one. Where no other column shows it, a plain list must still add up to its 合计 or Total.
Rates, prices and averages are not added, and a list of the main items only need not reach its total.
"""

from collections.abc import Iterator
from dataclasses import replace

from crossfoot.checks import Check, Verdict
from crossfoot.expression import Expression, Operand, apply
from crossfoot.facts.model import Fact
from crossfoot.fit import Fit, fit
from crossfoot.rules.material import Material
from crossfoot.rules.within.blame import Blame
from crossfoot.rules.within.lines import Frame, frames
from crossfoot.rules.within.structure import find_sums
from crossfoot.rules.within.verdicts import as_one, failure, in_unit_of, operand_ticks, tick
from crossfoot.rules.within.weighing import Outcome, Sum

RULE = "footing"


def check_footing(material: Material) -> Iterator[Check]:
    for grid in material.grids:
        for frame in frames(grid):
            sums = find_sums(frame)
            blame = Blame(frame, sums)
            for found in sums:
                yield from _checks(frame, found, blame)


def _checks(frame: Frame, found: Sum, blame: Blame) -> Iterator[Check]:
    unexplained = []
    for outcome in found.outcomes:
        total = found.total.facts[outcome.lane]
        if not total or not (blame.may_tick(found, outcome) if outcome.holds else blame.verdict(found, outcome)):
            continue
        parts = [(sign, fact) for sign, line in found.terms if (fact := line.facts[outcome.lane]) and not fact.nil]
        expression = _written(parts, total)
        exact = sum(sign * fact.number for sign, fact in parts) == total.number
        result = Fit.EXACT if exact else fit(total.operand, expression)
        if result.holds:
            yield (check := tick(RULE, "total-agrees", total, expression, exact))
            yield from operand_ticks("part-agrees", check, (fact for _, fact in parts))
        elif not outcome.holds and (check_or_none := _failure(found, outcome, blame, total, expression, result)):
            if outcome.typo is None:
                unexplained.append(check_or_none)
            else:
                yield check_or_none
    yield from as_one(unexplained)


def _failure(
    found: Sum, outcome: Outcome, blame: Blame, total: Fact, expression: Expression, result: Fit
) -> Check | None:
    verdict = blame.verdict(found, outcome)
    if verdict is None or (result is Fit.OFF_BY_ONE and verdict is not Verdict.CONFLICTS):
        return None
    verdict = Verdict.DOUBTFUL if result is Fit.OFF_BY_ONE else verdict
    sureness = min(1.0, 0.6 + max(0.0, found.score) / 50)
    return failure(RULE, "total-differs", total, expression, verdict, sureness)


def _written(parts: list[tuple[int, Fact]], total: Fact) -> Expression:
    """In reading order, but beginning with a figure that is added."""
    lead = next((at for at, (sign, _) in enumerate(parts) if sign > 0), None)
    if lead is None:
        return apply("-", total.number * 0, *(in_unit_of(fact, total) for _, fact in parts))
    terms: list[Expression] = [in_unit_of(parts[lead][1], total)]
    last = 0
    for sign, fact in (*parts[:lead], *parts[lead + 1 :]):
        if last and sign != last:
            terms = [apply("+" if last > 0 else "-", *terms)]
        terms.append(in_unit_of(fact, total))
        last = sign
    return apply("+" if last > 0 else "-", *terms) if last else terms[0]
