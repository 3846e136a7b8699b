"""Choose the base against which a share is judged, in its table or anywhere in the filing."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from crossfoot.language.indicators import Lexicon, bare_label, concept
from crossfoot.language.terms import parts_of
from crossfoot.language.vocabulary import pattern
from crossfoot.observations.accounts import Accounts
from crossfoot.observations.model import Fact, Grid, Role
from crossfoot.records.checks import Basis
from crossfoot.structure.labels import Rank, base_name
from crossfoot.structure.lines import Line
from crossfoot.structure.shares import Entry, Shares
from crossfoot.structure.thresholds import ENOUGH, MOST_LINES, NAMED_SHARE

_WORDS = re.compile("[a-z]+|[一-鿿]{2,}")


class Base(NamedTuple):
    """A total in the same table, a figure elsewhere that the header names, or what another share and amount imply."""

    fact: Fact  # the base or, where it is implied, the other amount
    share: Fact | None = None  # the other share
    total: Line | None = None  # the base's line, where it is in the table
    is_presumed: bool = False  # only other periods' shares fit its row


class Bases:
    """The figures of a filing that may be the base of a share."""

    def __init__(self, grids: Sequence[Grid], accounts: Accounts, lexicon: Lexicon) -> None:
        self._grids, self._accounts, self._lexicon = grids, accounts, lexicon
        self._found: dict[tuple[Shares, Line], Fact | None] = {}

    def of(self, shares: Shares, entry: Entry, table: Sequence[Shares]) -> Base | None:
        """Return the base of one share, from the surest source that has one. `table` holds all the lanes of shares."""
        if entry.is_whole and shares.bases.get(entry.line, entry.line) is entry.line:
            return None
        periods = [other for other in table if other.is_like(shares)]
        total = shares.bases.get(entry.line) or _likely_total(shares, entry, periods)
        if total and (fact := total.facts[shares.amounts.index]) and fact.number:
            return Base(fact, total=total)
        if fact := self._fitting(shares, entry):
            return Base(fact)
        if fact := self._as_in_other_periods(shares, entry, periods):
            return Base(fact, is_presumed=True)
        if not shares.bases and (fact := self._named(entry.amount, base_name(shares.lane.label))):
            # The header may mean the balance before provisions, or a segment's, unless some share shows otherwise.
            size = _size(fact) / float(entry.amount.operand.scale)
            alike = shares.peers.get(entry.line, shares.entries)
            telling = (one for one in alike if one is entry or one.bits >= ENOUGH)
            if any(one.base.low < size < one.base.high for one in telling):
                return Base(fact)
        peer = next((peer for peer in shares.peers.get(entry.line, ()) if peer is not entry and peer.bits), None)
        return Base(peer.amount, peer.share) if peer else None

    @cached_property
    def _amounts(self) -> list[Fact]:
        facts = (fact for grid in self._grids for fact in grid.facts.values())
        amounts = (fact for fact in facts if fact.role is Role.LEVEL and fact.number and not fact.unit.is_rate)
        return sorted(amounts, key=_size)

    def _fitting(self, shares: Shares, entry: Entry) -> Fact | None:
        """Return a figure of the same period that the header or caption names, and that the shares fit."""
        anchor = shares.peers.get(entry.line, (entry,))[0]
        name = base_name(shares.lane.label) or (entry.amount.grid.caption if entry.line in shares.peers else "")
        if not name or anchor.bits < ENOUGH or shares.lane.role is not Role.SHARE:
            return None
        if (shares, anchor.line) not in self._found:
            low, high = anchor.base.scaled(float(anchor.amount.operand.scale))
            first = bisect_left(self._amounts, low * 0.9999, key=_size)
            near = (one for one in self._amounts[first : first + MOST_LINES] if _size(one) <= high * 1.0001)
            alike = (one for one in near if _same_time(one, anchor.amount))
            named = (one for one in alike if one is not anchor.amount and self._names(name, one.row.label))
            self._found[shares, anchor.line] = min(named, key=_precedence, default=None)
        return self._found[shares, anchor.line]

    def _names(self, header: str, label: str) -> bool:
        texts = (self._lexicon.standardised(bare_label(text)) for text in (header, label))
        names = (pattern("labels.totalled").sub("", text) for text in texts)
        said, own = ({part for word in _WORDS.findall(name) for part in parts_of(word)} for name in names)
        return len(own & said) >= NAMED_SHARE * len(own) > 0

    def _named(self, amount: Fact, name: str) -> Fact | None:
        """Return the one figure that the statements give for a well-known total, in the amount's period and scope."""
        lines = self._accounts.named(name) if concept(name) and amount.period and amount.unit.scale else []
        audited = (line.at(amount.period) for line in lines if line.first.grid.basis is Basis.STATEMENTS)
        facts = [one for one in audited if one and one.number and one.unit.scale and one.scope is amount.scope]
        facts = [one for one in facts if not one.unit.is_rate]
        best = min(facts, key=_precedence, default=None)
        return best if best and all(fact.operand.interval.meets(best.operand.interval) for fact in facts) else None

    def _as_in_other_periods(self, shares: Shares, entry: Entry, periods: Sequence[Shares]) -> Fact | None:
        """Return this period's figure from the row that is the base in most others, beside it or below it."""
        twins = [(other, one) for other in periods for one in other.entries if one.line is entry.line]
        twins += [(shares, one) for one in shares.entries if one.line.name == entry.line.name and one is not entry]
        bases = [self._fitting(other, one) for other, one in twins if one.line not in other.bases]
        known = [base for base in bases if base]
        if not known or len(known) * 2 < len(bases) or not entry.amount.period:
            return None
        row = (one for one in known[0].grid.across(known[0].row) if one.role is Role.LEVEL and not one.unit.is_rate)
        found = [fact for fact in row if fact.period and _same_time(fact, entry.amount)]
        return found[0] if len(found) == 1 and found[0] is not known[0] and found[0].number else None


def _likely_total(shares: Shares, entry: Entry, periods: Sequence[Shares]) -> Line | None:
    """Return the line's base in the other periods, or that of the lines round it, or else the line marked 100."""
    line, lane, is_called_a_share = entry.line, shares.amounts.index, shares.lane.role is Role.SHARE
    options = [other.bases[line] for other in periods if line in other.bases and (shares.bases or is_called_a_share)]
    # A total that is itself a share of what the others are, such as a grand total, is not their base.
    options = [total for total in options if all(peer.line is not total for peer in shares.peers.get(line, ()))]
    wholes = [other.line for other in shares.entries if other.is_whole]
    if line not in shares.peers:
        others = [other for other, total in shares.bases.items() if total is not other]
        options += [shares.bases[other] for other in sorted(others, key=lambda one: abs(one.index - line.index))[:2]]
    elif not options and not shares.bases and is_called_a_share and [one.rank for one in wholes] == [Rank.TOTAL]:
        options = wholes
    options = [total for total in options if total.values[lane]]
    return min(options, key=lambda total: abs(entry.base.low / abs(total.values[lane]) - 1), default=None)


def _size(fact: Fact) -> float:
    return abs(float(fact.number * fact.operand.scale))


def _precedence(fact: Fact) -> tuple[bool, int]:
    return fact.grid.basis is not Basis.STATEMENTS, -len(fact.number.as_tuple().digits)


def _same_time(one: Fact, other: Fact) -> bool:
    return one.period is None or other.period is None or one.period.matches(other.period)
