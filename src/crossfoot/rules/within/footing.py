"""Totals, subtotals, running differences and roll-forwards, down each column and across each row.

Which figures make up a total is found from the arithmetic as well as the labels: a sum that holds in the other
columns must hold in this one. Where no other column shows it, a plain list must still add up to its 合计 or Total.
Rates, prices and averages are not added, and a list of the main items only need not reach its total.
"""

from collections.abc import Iterator, Sequence

from crossfoot.observations.model import Fact, Role
from crossfoot.records.checks import Check, Verdict
from crossfoot.records.expression import Expression, apply
from crossfoot.records.fit import Fit, fit
from crossfoot.rules.within.blame import Blame
from crossfoot.rules.within.lines import Frame
from crossfoot.rules.within.verdicts import as_one, failure, in_unit_of, operand_ticks, tick
from crossfoot.rules.within.weighing import Sum

RULE = "footing"


def check_sums(frame: Frame, sums: Sequence[Sum]) -> Iterator[Check]:
    blame = Blame(frame, sums)
    for found in sums:
        yield from _checks(frame, found, blame)


def _checks(frame: Frame, found: Sum, blame: Blame) -> Iterator[Check]:
    unexplained: list[Check] = []
    for outcome in found.outcomes:
        total = found.total.facts[outcome.lane]
        verdict = blame.verdict(found, outcome)
        if not total or not verdict:
            continue
        parts = [(sign, fact) for sign, line in found.terms if (fact := line.facts[outcome.lane]) and not fact.nil]
        expression = _written(parts, total)
        exact = sum(sign * fact.number for sign, fact in parts) == total.number
        result = Fit.EXACT if exact else fit(total.operand, expression)
        if result.holds:
            yield (check := tick(RULE, "total-agrees", total, expression, exact))
            yield from operand_ticks("part-agrees", check, (fact for _, fact in parts))
        elif verdict is Verdict.CONFLICTS or (verdict is Verdict.DOUBTFUL and result is Fit.FAILS):
            verdict = Verdict.DOUBTFUL if result is Fit.OFF_BY_ONE else verdict
            check = failure(RULE, "total-differs", total, expression, verdict, min(1.0, 0.6 + max(0, found.score) / 50))
            # What the amounts lack, their shares lack too.
            if outcome.typo is None or (unexplained and frame.lanes[outcome.lane].role is Role.SHARE):
                unexplained.append(check)
            else:
                yield check
    yield from as_one(unexplained)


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
