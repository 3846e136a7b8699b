"""Figures that nothing prints and the prose still speaks of: sums of listed rows, and the level before a change."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from crossfoot.language.indicators import Lexicon
from crossfoot.language.terms import Glossary
from crossfoot.language.vocabulary import pattern, topic
from crossfoot.observations.lines import Line
from crossfoot.observations.model import Fact, Observation, Role
from crossfoot.records.expression import Expression, apply, value
from crossfoot.records.record import record

_MOST_NAMES = 8
_MOST_TABLES = 4  # for one list
_NEAR = 8  # blocks


@record(eq=False)
class Derived(Observation):
    """Its operand holds the result, at the place of the first of its sources."""

    sources: tuple[Observation, ...]
    arithmetic: Expression

    @property
    def expression(self) -> Expression:
        return self.arithmetic


def derive(sources: Sequence[Observation], arithmetic: Expression) -> Derived:
    """An observation with the aspects of the first of its sources, and the value of the arithmetic."""
    first = sources[0]
    operand = replace(first.operand, number=value(arithmetic) / first.operand.scale, exact=False)
    return Derived(operand, first.unit, first.period, first.role, first.scope, tuple(sources), arithmetic)


def lists_of_names(lexicon: Lexicon, folded: str) -> list[list[str]]:
    """Each list of two or more indicators in a text: `应收账款、存货和货币资金`."""
    lists: list[list[str]] = []
    last = 0
    for start, end in lexicon.find(folded):
        if not lists or not pattern("aspects.name_joiner").fullmatch(folded, last, start):
            lists.append([])
        lists[-1].append(folded[start:end])
        last = end
    return [names for names in lists if 1 < len(names) <= _MOST_NAMES]


def sums_of(
    lists: Iterable[tuple[int, Sequence[str]]], lines: Sequence[Line[Fact]], glossary: Glossary
) -> list[Line[Derived]]:
    """A line for each list, given with its block, in each of the nearest columns that have a row for all its names."""
    named: dict[tuple[str, ...], list[Line[Fact]]] = defaultdict(list)
    for line in lines:
        if line.role in (Role.LEVEL, Role.SHARE) and not line.topic.is_unnamed:
            named[line.topic.concept.key].append(line)
    found: dict[frozenset[Line[Fact]], Line[Derived]] = {}
    for block, names in lists:
        columns = _columns([named.get(glossary.terms(name).key, []) for name in names])
        for parts in sorted(columns, key=lambda parts: abs(parts[0].first.grid.block - block))[:_MOST_TABLES]:
            if frozenset(parts) not in found and (facts := list(_added(parts))):
                label = " + ".join(part.topic.label for part in parts)
                about = replace(parts[0].topic, label=label, concept=glossary.phrase(" ".join(names)), account=None)
                found[frozenset(parts)] = Line(about, facts)
    return list(found.values())


def sums_of_largest(
    asked: Iterable[tuple[int, str]], lines: Sequence[Line[Fact]], glossary: Glossary
) -> list[Line[Derived]]:
    """A line for each mention of `前五名` or "the top ten", given with its block, in the tables beside it."""
    columns: dict[int, dict[object, list[Line[Fact]]]] = defaultdict(lambda: defaultdict(list))
    for line in lines:
        if not line.first.row.is_total and line.role in (Role.LEVEL, Role.SHARE):
            columns[line.first.grid.block][line.first.grid, line.first.column, line.first.period].append(line)
    found: dict[frozenset[Line[Fact]], Line[Derived]] = {}
    for block, words in asked:
        top = pattern("aspects.top").search(words)
        count = topic("aspects")["counts"][next(filter(None, top.groups()))] if top else 0
        near = (parts for at in range(block - _NEAR, block + _NEAR + 1) for parts in columns.get(at, {}).values())
        for parts in (parts[:count] for parts in near if top and len(parts) >= count):
            if top and frozenset(parts) not in found and (facts := list(_added(parts))):
                about = replace(parts[0].topic, label=top[0], concept=glossary.phrase(top[0]), account=None)
                found[frozenset(parts)] = Line(about, facts)
    return list(found.values())


def _columns(rows: list[list[Line[Fact]]]) -> list[list[Line[Fact]]]:
    columns: dict[object, dict[int, Line[Fact]]] = defaultdict(dict)
    for at, lines in enumerate(rows):
        for line in lines:
            columns[line.first.grid, line.first.column, line.first.operand.scale].setdefault(at, line)
    return [list(parts.values()) for parts in columns.values() if len(set(parts.values())) == len(rows)]


def _added(parts: list[Line[Fact]]) -> Iterator[Derived]:
    for fact in parts[0].facts:
        terms = [fact, *(term for part in parts[1:] if (term := part.at(fact.period)))]
        if len(terms) == len(parts):
            yield derive(terms, apply("+", *(term.operand for term in terms)))
