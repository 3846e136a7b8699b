"""Which line of one table is which of another, by their words alone, in whatever way the two are laid out.

One table may have as a section what the other has as a row or a column, as a workbook exported from XBRL has.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence, Set
from itertools import product

from crossfoot.drafts.words import YEAR
from crossfoot.language.terms import NO_TERMS, Glossary, Terms
from crossfoot.language.text import fold
from crossfoot.language.times import without_times
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.dating import is_balance
from crossfoot.observations.filing import Scope
from crossfoot.observations.lines import Line, is_an_index
from crossfoot.observations.model import Fact, Grid, Role, Row
from crossfoot.observations.topics import Measure

_LEAST_LIKENESS = 0.7  # one name in two sections that have nothing in common just reaches it
_LEAD = 0.02  # in likeness, over every rival
_SAME_NAME, _SAME_RANK = 0.05, 0.025  # what it adds to have the very name, and to be totals both or neither
_ONE_WORD = 2  # as `Terms` count their size
_IN_CONTEXT = 0.8  # what a word is worth that the other line has only in its titles, or in the total below it


class Named:
    """The cells of a table that have the same words, and differ by their periods."""

    def __init__(self, line: Line[Fact], glossary: Glossary) -> None:
        topic, first, row = line.topic, line.first, line.first.row
        # One period's closing balance is the next one's opening, so they get one name.
        balance = _balance_of(row)
        self.names = topic.concept if balance is None else glossary.terms(balance), _of_column(line, glossary)
        self.section = topic.group if row.parents else NO_TERMS
        self.titles, self.is_total = (topic.title, topic.heading), row.is_total
        # The year of `Notes due 2030` is part of its name.
        years = () if row.period else tuple(YEAR.findall(row.label))
        self.kind = first.scope, first.unit.is_rate, topic.measure & (Measure.ADJUSTED | Measure.RESTATED), years
        # A bare total is named by its surroundings, which may be reworded.
        self.key = () if topic.is_unnamed else self.names[0].pieces, self.names[1].pieces, self.kind
        self.whole_key = self.key, topic.group.key, self.is_total
        self.words = parts_in(*self.names, self.section)
        self.in_context = self.words | parts_in(topic.group, *self.titles)
        self.facts: list[Fact] = []
        self.ends: set[int] = set()


def named_lines(lines: Sequence[Line[Fact]], glossary: Glossary) -> list[list[Named]]:
    """Each table's amounts of the periods that have ended. The group's and the parent's are two tables."""
    found: dict[tuple[Grid, Scope], dict[Hashable, Named]] = defaultdict(dict)
    for line in (line for line in lines if _is_stated(line.first) and not is_an_index(line.facts)):
        for grid in dict.fromkeys(fact.grid for fact in line.facts):
            latest, new = grid.filing.calendar.current.end, Named(line, glossary)
            for fact in (fact for fact in line.facts if fact.grid is grid):
                if fact.period and fact.period.end <= latest:
                    named = found[grid, fact.scope].setdefault(new.whole_key, new)
                    named.facts.append(fact)
                    named.ends.add(fact.period.end)
    return [list(own.values()) for own in found.values()]


def _is_stated(fact: Fact) -> bool:
    """A share or a rate of growth follows from the amounts. A change that has a row is a flow like any other."""
    return fact.column.role is Role.LEVEL and (fact.role is Role.LEVEL or not fact.unit.is_rate)


def _of_column(line: Line[Fact], glossary: Glossary) -> Terms:
    """A header may say only that its figures are the parent's, or are restated. That is no part of their name."""
    terms = line.topic.dimensions
    if line.first.column.scope and terms.size <= _ONE_WORD:
        return NO_TERMS
    return glossary.phrase(pattern("drafts.standing_of_column").sub("", " ".join(terms.pieces)))


def _balance_of(row: Row) -> str | None:
    folded = fold(row.label)
    is_one = is_balance(folded) if row.period else says("tables.opening", folded) or says("tables.closing", folded)
    return pattern("drafts.which_balance").sub(" ", without_times(folded)) if is_one else None


def same_lines(ours: Sequence[Named], theirs: Sequence[Named], loosely: bool) -> Iterator[tuple[Named, Named]]:
    """Each two lines that are clearly more alike than either is to any other.

    Their names are the same or, `loosely`, one has all of the other's words.
    """
    exact = {line.whole_key: line for line in theirs}
    same = {one: exact.pop(one.whole_key) for one in ours if one.whole_key in exact}
    yield from same.items()
    alike = {
        (one, other): _likeness(one, other)
        for one, other in product((one for one in ours if one not in same), exact.values())
        if one.key == other.key or (loosely and (_is_held(one, other) or _is_held(other, one)))
        if one.ends & other.ends
    }
    scores: dict[Named, list[float]] = defaultdict(list)
    for (one, other), likeness in alike.items():
        scores[one].append(likeness)
        scores[other].append(likeness)
    for pair, likeness in alike.items():
        is_clear = all(sum(each > likeness - _LEAD for each in scores[line]) == 1 for line in pair)
        if is_clear and likeness >= _LEAST_LIKENESS:
            yield pair


def _is_held(one: Named, other: Named) -> bool:
    is_akin = one.kind == other.kind and not one.words.isdisjoint(other.words)
    return is_akin and share((*one.names, one.section), other.in_context) == 1


def _likeness(one: Named, other: Named) -> float:
    names = _found(one.names, other) + _found(other.names, one)
    words = (2 * names + _found([one.section], other) + _found([other.section], one)) / 6
    return words + _SAME_NAME * (one.key == other.key) + _SAME_RANK * (one.is_total == other.is_total)


def _found(names: Sequence[Terms], line: Named) -> float:
    return (1 - _IN_CONTEXT) * share(names, line.words) + _IN_CONTEXT * share(names, line.in_context)


def share(names: Sequence[Terms], words: Set[str]) -> float:
    """How much of some names is among the words. All of no name is."""
    size = sum(terms.size for terms in names)
    return sum(terms.covered_by(words).bit_count() for terms in names) / size if size else 1.0


def parts_in(*names: Terms) -> frozenset[str]:
    return frozenset(part for terms in names for part in terms.parts)
