"""Each share in a table against the amount beside it and its base.

The base is the total or subtotal that the other shares fit. Where it is not in the table, it is the figure that the
header names, anywhere in the filing, or else the one base that the other shares imply. A share that was nudged so that
its column adds up to exactly 100 agrees.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from crossfoot.checks import Check, Message, Verdict
from crossfoot.expression import Expression, Operand, apply, rounded_like, value
from crossfoot.facts.model import Fact, Role
from crossfoot.fit import Fit, fit
from crossfoot.language.figures import reprint
from crossfoot.rules.material import Material
from crossfoot.rules.within.bases import Implied, Shares, find_shares
from crossfoot.rules.within.lines import Frame, Line, Rank, frames
from crossfoot.rules.within.outside import OutsideTotals, base_name
from crossfoot.rules.within.quotients import Range, range_of, slip_bits
from crossfoot.rules.within.verdicts import as_one, failure, in_unit_of, operand_ticks, tick

RULE = "share-column"

_SURE = 10.0  # bits


def check_shares(material: Material) -> Iterator[Check]:
    totals = OutsideTotals(material)
    for grid in material.grids:
        if any(fact.unit.is_rate for fact in grid.facts.values()):
            for frame in frames(grid):
                yield from _Table(frame, list(find_shares(frame)), totals).checks()


class _Table:
    def __init__(self, frame: Frame, columns: Sequence[Shares], totals: OutsideTotals) -> None:
        self._frame, self._columns, self._totals = frame, columns, totals
        self._outside = {column: self._outside_total(column) for column in columns}
        self._slight: list[Check] = []

    def checks(self) -> Iterator[Check]:
        for column in self._columns:
            failed = []
            for found in column.implied:
                for check in self._share(column, found):
                    if check.verdict is Verdict.AGREES:
                        yield check
                    else:
                        failed.append(check)
            yield from failed
        yield from as_one(self._slight)

    def _outside_total(self, column: Shares) -> Fact | None:
        implied = column.outside or [found for found in column.implied if found.line not in column.bases][:1]
        if not implied or (column.bases and not column.outside) or implied[0].bits < 5:
            return None
        amount = implied[0].line.facts[column.amounts.index]
        words = base_name(column.shares.label) or self._frame.grid.caption
        return self._totals.fitting(amount, implied[0].base, words) if amount else None

    def _share(self, column: Shares, found: Implied) -> Iterator[Check]:
        share, amount = (found.line.facts[lane.index] for lane in (column.shares, column.amounts))
        arithmetic = self._arithmetic(column, found)
        if not share or not amount or not arithmetic:
            return
        expression, base = arithmetic
        try:
            if value(expression) * share.number < 0:
                expression = apply("abs", expression) if share.number > 0 else apply("-", Decimal(0), expression)
            result = fit(share.operand, expression)
        except ArithmeticError:
            return
        words = {"part": amount.place.text, "base": base}
        if result.holds or (result is Fit.OFF_BY_ONE and self._is_forced(column, found.line)):
            yield (check := tick(RULE, "share-agrees", share, expression, result is Fit.EXACT, words))
            yield from operand_ticks("operand-agrees", check, [amount] if found.bits > 6 else [])
        elif verdict := self._verdict(column, found, share, expression):
            sureness = min(1.0, 0.6 + column.support / 100)
            if result is Fit.OFF_BY_ONE:
                self._slight.append(failure(RULE, "share-differs", share, expression, Verdict.DOUBTFUL, 0.5, words))
            else:
                yield failure(RULE, "share-differs", share, expression, verdict, sureness, words)

    def _arithmetic(self, column: Shares, found: Implied) -> tuple[Expression, "str | Message"] | None:
        lane, line = column.amounts.index, found.line
        amount = line.facts[lane]
        if not amount or abs(line.values[column.shares.index]) == 100 and column.bases.get(line, line) is line:
            return None
        total = column.bases.get(line) or self._likely_base(column, found)
        if total and (base := total.facts[lane]) and base.number:
            return apply("/", amount.operand, in_unit_of(base, amount)), base.place.text
        if outside := self._outside[column] or self._named_like_the_others(column, amount):
            return apply("/", amount.operand, outside.operand), f"{outside.row.label} {outside.place.text}"
        anchor = next((other.line for other in column.outside if other is not found), None)
        if anchor and (other := anchor.facts[lane]) and (share := anchor.facts[column.shares.index]):
            ratio = apply("/", amount.operand, in_unit_of(other, amount))
            return apply("*", ratio, share.operand), Message("footing.implied-base")
        return None

    def _likely_base(self, column: Shares, found: Implied) -> Line | None:
        """The line's base in the other columns, or else that of the lines round it, or else the line marked 100."""
        line = found.line
        elsewhere = Counter(other.bases[line] for other in self._columns if line in other.bases)
        if elsewhere and (column.bases or column.shares.role is Role.SHARE):
            return elsewhere.most_common(1)[0][0]
        if found in column.outside and column.bases:
            return None
        others = [other for other in column.bases if column.bases[other] is not other]
        if others and not column.outside:
            near = sorted(others, key=lambda other: abs(other.index - line.index))[:2]
            return min((column.bases[other] for other in near), key=lambda total: self._miss(column, found, total))
        wholes = [other.line for other in column.implied if other.line.values[column.shares.index] == 100]
        lone = len(wholes) == 1 and wholes[0].rank is Rank.TOTAL and column.shares.role is Role.SHARE
        return wholes[0] if lone and column.outside else None

    def _miss(self, column: Shares, found: Implied, total: Line) -> float:
        ratio = found.base.low / abs(total.values[column.amounts.index])
        return max(ratio, 1 / ratio)

    def _named_like_the_others(self, column: Shares, amount: Fact) -> Fact | None:
        """The total that the header names, where the other periods' shares are of just that total."""
        name = base_name(column.shares.label)
        alike = [other for other in self._columns if self._outside[other] and base_name(other.shares.label) == name]
        return self._totals.named(amount, name) if name and alike and not column.bases else None

    def _is_forced(self, column: Shares, line: Line) -> bool:
        """The shares of one base add up to exactly 100, which rounding each by itself would not have given."""
        lane = column.shares.index
        shares = [found.line.values[lane] for found in column.implied if found.line.rank < Rank.TOTAL]
        main = [found.line.values[lane] for found in column.implied if not found.line.rank and not found.line.is_part]
        return any(abs(sum(values) - 100) < line.halves[lane] for values in (shares, main))

    def _verdict(self, column: Shares, found: Implied, share: Fact, expression: Expression) -> Verdict | None:
        line = found.line
        fitting = [other for other in self._columns if line in other.bases or line in (f.line for f in other.outside)]
        tried = [other for other in self._columns if other.support > 0 and line in (f.line for f in other.implied)]
        if len(tried) > 1 and not fitting:
            return None  # in every column, this line has a base of its own
        fits = len(column.bases) + len(column.outside)
        support = column.support + sum(other.support for other in fitting if other is not column)
        if support < _SURE or (fits * 2 < len(column.implied) - 1 and not fitting):
            return None
        if fitting or self._looks_mistyped(column, found, share, expression):
            return Verdict.CONFLICTS
        near = abs(value(expression) / value(share.operand) - 1) < Decimal("0.1") if share.number else False
        return Verdict.CONFLICTS if near and not line.is_part else Verdict.DOUBTFUL if fits > 2 else None

    def _looks_mistyped(self, column: Shares, found: Implied, share: Fact, expression: Expression) -> bool:
        right = abs(float(value(expression) / share.operand.scale))
        printed, amount = range_of(found.line, column.shares.index), range_of(found.line, column.amounts.index)
        needed = Range(right, right)
        if not right or (slip_bits(printed, needed) or 0) > 0:
            return bool(right)
        return (slip_bits(amount, printed.scaled(amount.middle / right)) or 0) > 1
