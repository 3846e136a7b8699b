"""From links between facts to checks: which of two figures is judged, and against which."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from crossfoot.language.figures import reprint
from crossfoot.observations.model import Fact, Role
from crossfoot.records.checks import Basis, Blanks, Check, Message, Verdict
from crossfoot.records.expression import rounded_like, value
from crossfoot.records.fit import Fit, fit
from crossfoot.records.slips import Slip, find_slip
from crossfoot.rules.citing import name_of, where
from crossfoot.rules.repeats.links import Link
from crossfoot.rules.repeats.pairs import step
from crossfoot.rules.repeats.sureness import CERTAIN
from crossfoot.rules.repeats.vouching import adds_up

_AUTHORITY = {basis: rank for rank, basis in enumerate(Basis)}


class Verdicts:
    def __init__(self, rule: str, agreeing: Iterable[Link]) -> None:
        self._rule = rule
        self._equals: dict[Fact, dict[Fact, Link]] = defaultdict(dict)
        for link in agreeing:
            self._equals[link.twins.first][link.twins.second] = link
            self._equals[link.twins.second][link.twins.first] = link

    def ticks(self) -> Iterator[Check]:
        """A figure is ticked only against one that is as precise, and against the most authoritative of those."""
        for fact, equals in self._equals.items():
            usable = [other for other, link in equals.items() if _confirms(link, fact)]
            if usable and not fact.grid.filing.index:
                yield self._check(fact, equals[min(usable, key=_rank)], Verdict.AGREES)

    def failures(self, differing: Iterable[Link]) -> Iterator[Check]:
        against: dict[Fact, list[Link]] = defaultdict(list)
        causes = _with_their_shares(list(differing))
        for link in causes:
            against[self._suspect(link)].append(link)
        told: set[Fact] = set()
        for fact, links in sorted(against.items(), key=lambda item: -max(link.sureness for link in item[1])):
            if fact in told:
                continue
            link = min(links, key=lambda link: (-link.sureness, _rank(link.twins.other(fact))))
            copies = [other for other in self._equals.get(fact, ()) if other in against and other not in told]
            told.update((fact, *copies))
            check = self._check(fact, link, _verdict(link))
            shares = [share for each in links for share in causes[each] if share.grid is fact.grid]
            yield replace(check, also=tuple(other.place for other in dict.fromkeys((*copies, *shares))))

    def _suspect(self, link: Link) -> Fact:
        """The figure that fewer tables bear out; failing that the less authoritative, then the rounder."""
        first, second = link.twins.first, link.twins.second
        if first.grid.filing is not second.grid.filing:
            return second if first.grid.filing.index else first
        return max(
            (first, second),
            key=lambda fact: (-self._support(fact, link.twins.other(fact)), _rank(fact)),
        )

    def _support(self, fact: Fact, rival: Fact) -> int:
        theirs = self._equals.get(rival, {})
        return len({other.grid for other in self._equals.get(fact, ()) if other not in theirs}) + adds_up(fact)

    def _check(self, fact: Fact, link: Link, verdict: Verdict) -> Check:
        other, stated, expression = link.twins.other(fact), fact.operand, link.twins.expression_for(fact)
        values: Blanks = {
            "name": name_of(fact),
            "stated": fact.place.text,
            "other": other.place.text,
            "where": where(other),
        }
        check = Check(self._rule, verdict, fact.place, Message("statements.repeats", values), stated, expression)
        check = replace(check, basis=other.grid.basis, sureness=link.sureness)
        if verdict is Verdict.AGREES:
            return replace(check, exact=fit(stated, expression) is Fit.EXACT)
        expected = reprint(fact.place.text, rounded_like(value(expression), stated))
        slip = Slip.PERIOD if _is_another_period(fact, link) else find_slip(stated, expression)
        message = Message("statements.differs", values)
        return replace(check, message=message, expected=expected, slip=slip.message if slip else None)


def _with_their_shares(links: list[Link]) -> dict[Link, list[Fact]]:
    """Where two tables differ in an amount, their shares of that period differ for the same reason."""

    def tables(link: Link) -> tuple[object, ...]:
        first = link.twins.first
        return first.grid, link.twins.second.grid, first.period

    amounts = {tables(link): link for link in links if link.twins.first.role is Role.LEVEL and not link.twins.nearly}
    causes: dict[Link, list[Fact]] = {link: [] for link in links}
    for link in links:
        amount = amounts.get(tables(link))
        if amount and link.twins.first.role is Role.SHARE and amount.sureness >= link.sureness:
            causes[amount] += [link.twins.first, link.twins.second]
            del causes[link]
    return causes


def _rank(fact: Fact) -> tuple[object, ...]:
    return _AUTHORITY[fact.grid.basis], step(fact), -len(fact.grid.facts), fact.place.position


def _confirms(link: Link, fact: Fact) -> bool:
    twins = link.twins
    return twins.coarser is fact or twins.first.number == twins.second.number.copy_sign(twins.first.number)


def _verdict(link: Link) -> Verdict:
    twins = link.twins
    if link.sureness < CERTAIN:
        return Verdict.DOUBTFUL
    return fit(twins.coarser.operand, twins.expression_for(twins.coarser)).verdict


def _is_another_period(fact: Fact, link: Link) -> bool:
    twin = link.twins.other(fact)
    others = (other for other in twin.grid.across(twin.row) if other.period != twin.period and other.role is twin.role)
    return any(fit(fact.operand, other.operand).holds for other in others)
