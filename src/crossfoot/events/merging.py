"""Tells which answers, from any number of articles, are about one company."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from crossfoot.events.names import Likeness, is_a_local_arm, is_full, is_the_brand_of, likeness
from crossfoot.events.naming import Known
from crossfoot.language.text import fold
from crossfoot.language.vocabulary import pattern


class Mention(NamedTuple):
    name: str  # the fullest that its article gives
    event: str
    known: Known


class Merged(NamedTuple):
    company: str  # its fullest name
    is_by_brand: bool  # whether only the brand and the event join the mention to that name


@dataclass(eq=False, slots=True)
class _Company:
    name: str
    names: set[str]  # folded, as are the relatives
    events: set[str] = field(default_factory=set)
    codes: set[str] = field(default_factory=set)
    relatives: set[str] = field(default_factory=set)

    def take_in(self, other: "_Company") -> None:
        self.names |= other.names
        self.events |= other.events
        self.codes |= other.codes
        self.relatives |= other.relatives

    def may_be(self, other: "_Company") -> bool:
        """Returns False where an article tells the two apart. One company may have a code in each market."""
        markets = {code[0] + str(len(code)) for code in self.codes} & {code[0] + str(len(code)) for code in other.codes}
        are_related = self.names & other.relatives or self.relatives & other.names
        return not are_related and (not markets or bool(self.codes & other.codes))


class _Companies:
    """Those that have no fuller name, by each character of their names and by their codes."""

    def __init__(self) -> None:
        self._by_key: dict[str, dict[_Company, None]] = {}

    def add(self, company: _Company) -> None:
        for key in {*"".join(company.names), *company.codes}:
            self._by_key.setdefault(key, {})[company] = None

    def near(self, company: _Company) -> list[_Company]:
        """Returns the others that it may be, since a fuller name holds the first character of a shorter one."""
        keys = _unmarked(company.name)[:1], *company.codes
        found = dict.fromkeys(other for key in keys for other in self._by_key.get(key, ()))
        return [other for other in found if other is not company and other.may_be(company)]


def companies_of(mentions: Sequence[Mention]) -> dict[Mention, Merged]:
    """Returns each mention's company. A name that several companies could have keeps apart."""
    companies, joined = _Companies(), dict[str, _Company]()
    for one in sorted(_by_name(mentions), key=lambda one: (not is_full(one.name), -len(_unmarked(one.name)), one.name)):
        joined[one.name] = head = _fuller(one, companies.near(one)) or one
        head.take_in(one)
        companies.add(head)
    owners = {head: _owner_of_brand(head, companies.near(head)) for head in set(joined.values())}
    merged: dict[Mention, Merged] = {}
    for mention in mentions:
        head = joined[mention.name]
        # A brand alone may be that of another company of the group, unless the event is the same too.
        owner = owners[head]
        merged[mention] = (
            Merged(owner.name, True) if owner and mention.event in owner.events else Merged(head.name, False)
        )
    return merged


def _by_name(mentions: Sequence[Mention]) -> Iterable[_Company]:
    found: dict[str, _Company] = {}
    for name, event, known in mentions:
        told = _Company(name, {fold(name), *known.short_names}, {event}, {*known.codes}, {*known.relatives})
        found.setdefault(name, told).take_in(told)
    return found.values()


def _fuller(company: _Company, others: Sequence[_Company]) -> _Company | None:
    """Returns the one company that an article gives this name or code to or, failing that, that it is most like."""
    best = [other for other in others if fold(company.name) in other.names or company.codes & other.codes]
    if not best:
        rest = (other for other in others if not is_a_local_arm(company.name, other.name))
        alike = {other: how for other in rest if (how := likeness(company.name, other.name)) >= Likeness.CLOSE}
        best = [other for other, how in alike.items() if how is max(alike.values())]
    return best[0] if len(best) == 1 else None


def _owner_of_brand(company: _Company, others: Sequence[_Company]) -> _Company | None:
    owners = [other for other in others if is_the_brand_of(company.name, other.name)]
    return owners[0] if len(owners) == 1 else None


def _unmarked(name: str) -> str:
    return pattern("companies.mark").sub("", fold(name))
