"""Choose the base against which each share is judged."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from crossfoot.observations.model import Fact, Role
from crossfoot.records.checks import Message
from crossfoot.records.expression import Expression, apply
from crossfoot.rules.within.bases import Implied, Shares, is_whole
from crossfoot.rules.within.cues import Rank
from crossfoot.rules.within.lines import Frame, Line
from crossfoot.rules.within.outside import OutsideTotals, base_name, in_period_of
from crossfoot.rules.within.verdicts import in_unit_of

_MOST_TRIED = 12
_PRECISE = 5.0  # bits of a share that is worth looking up a base for


class Source(Enum):
    TABLE = auto()  # a total in the same table
    FOUND = auto()  # a figure elsewhere, which the header names and the shares round it fit
    OTHER_PERIODS = auto()  # in the row elsewhere that the other periods' shares fit
    IMPLIED = auto()  # only what the shares round it imply
    NAMED = auto()  # only what the header names


class Base(NamedTuple):
    source: Source
    share: Expression  # as it should be
    name: "str | Message"
    total: Line | None = None


class Denominators:
    def __init__(self, frame: Frame, columns: Sequence[Shares], totals: OutsideTotals) -> None:
        self._frame, self._columns, self._totals = frame, columns, totals
        self._found: dict[tuple[Shares, Line], Fact | None] = {}

    def of(self, column: Shares, found: Implied) -> Base | None:
        line, amount = found.line, found.amount
        if is_whole(found) and column.bases.get(line, line) is line:
            return None
        total = column.bases.get(line) or self._likely_total(column, found)
        if total and (base := total.facts[column.amounts.index]) and base.number:
            return Base(Source.TABLE, apply("/", amount.operand, in_unit_of(base, amount)), base.place.text, total)
        if outside := self._fitting(column, found):
            return _outside(Source.FOUND, amount, outside)
        if outside := self._as_in_other_periods(column, found):
            return _outside(Source.OTHER_PERIODS, amount, outside)
        name = base_name(column.shares.label)
        if name and not column.bases and (outside := self._totals.named(amount, name)):
            shown = any(_is_of(other, outside) for other in column.implied[:_MOST_TRIED])
            return _outside(Source.FOUND if shown else Source.NAMED, amount, outside)
        return implied_by_peers(column, found)

    def _likely_total(self, column: Shares, found: Implied) -> Line | None:
        """The line's base in the other periods, or that of the lines round it, or else the line marked 100."""
        line = found.line
        options = [other.bases[line] for other in self._columns if line in other.bases and other.is_like(column)]
        if not column.bases and column.shares.role is not Role.SHARE:
            options = []
        # A total that is itself a share of what the others are, such as a grand total, is not their base.
        agreeing = {peer.line for peer in column.peers.get(line, ())}
        options = [total for total in options if total not in agreeing]
        if line not in column.peers:
            others = [other for other, total in column.bases.items() if total is not other]
            options += [column.bases[other] for other in sorted(others, key=lambda o: abs(o.index - line.index))[:2]]
        wholes = [other.line for other in column.implied if is_whole(other)]
        if (
            not options
            and not column.bases
            and len(wholes) == 1
            and wholes[0].rank is Rank.TOTAL
            and column.shares.role is Role.SHARE
        ):
            options = wholes if line in column.peers else []
        lane = column.amounts.index
        options = [total for total in options if total.values[lane]]
        return min(options, key=lambda total: abs(found.base.low / abs(total.values[lane]) - 1), default=None)

    def _fitting(self, column: Shares, found: Implied) -> Fact | None:
        anchor = column.peers.get(found.line, (found,))[0]
        if (column, anchor.line) not in self._found:
            words = base_name(column.shares.label)
            words = words or (self._frame.grid.caption if found.line in column.peers else "")
            wanted = words and anchor.bits >= _PRECISE and column.shares.role is Role.SHARE
            fact = self._totals.fitting(anchor.amount, anchor.base, words) if wanted else None
            self._found[column, anchor.line] = fact
        return self._found[column, anchor.line]

    def _as_in_other_periods(self, column: Shares, found: Implied) -> Fact | None:
        """Where the periods stand side by side, each has a lane; otherwise each has its own lines."""
        beside = [(other, found.line) for other in self._columns if other.is_like(column)]
        along = [(column, other.line) for other in column.implied if other.line.name == found.line.name]
        bases = [
            self._fitting(shares, implied)
            for shares, line in (*beside, *along)
            for implied in shares.implied
            if implied.line is line and implied is not found and line not in shares.bases
        ]
        known = [base for base in bases if base]
        return in_period_of(found.amount, known[0]) if known and len(known) * 2 >= len(bases) else None


def implied_by_peers(column: Shares, found: Implied) -> Base | None:
    anchor = next((peer for peer in column.peers.get(found.line, ()) if peer is not found), None)
    if anchor is None:
        return None
    ratio = apply("/", found.amount.operand, in_unit_of(anchor.amount, found.amount))
    return Base(Source.IMPLIED, apply("*", ratio, anchor.share.operand), Message("footing.implied-base"))


def _is_of(found: Implied, base: Fact) -> bool:
    size = abs(float(base.number * base.operand.scale / found.amount.operand.scale))
    return found.bits >= _PRECISE and found.base.low < size < found.base.high


def _outside(source: Source, amount: Fact, base: Fact) -> Base:
    return Base(source, apply("/", amount.operand, base.operand), f"{base.row.label} {base.place.text}")
