"""The rows of a filing by what they mean, and a definition worked out from them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import islice, product

from crossfoot.language.definitions import Definition, Item, Moment, Step, items
from crossfoot.language.indicators import Lexicon, bare_label, concept
from crossfoot.language.periods import Period
from crossfoot.language.vocabulary import pattern, says, topic
from crossfoot.observations.filing import Scope
from crossfoot.observations.lines import Line
from crossfoot.observations.model import Fact, Observation, Role
from crossfoot.observations.topics import Measure
from crossfoot.records.checks import Basis, Message
from crossfoot.records.expression import Expression, Operand, apply, value

# Each further choice is another chance to agree by luck. Three allow for a gross, a net and a restated balance.
_MOST_SOURCES = 3
_MOST_WORKINGS = _MOST_SOURCES**3


@dataclass(frozen=True, slots=True)
class Working:
    """A definition, with a line for each name in it."""

    definition: Definition
    sources: Mapping[str, Line[Fact]]

    @property
    def basis(self) -> Basis:
        """The least authoritative of the tables that it draws on."""
        return max((line.first.grid.basis for line in self.sources.values()), key=list(Basis).index)

    @property
    def takes_averages(self) -> bool:
        return any(item.moment is not Moment.CLOSING for item in items(self.definition))

    def at(self, period: Period, part: Definition | None = None) -> Expression:
        """The arithmetic for one period. Raises LookupError where a line lacks it."""
        part = self.definition if part is None else part
        if isinstance(part, Step):
            return apply(part.operator, self.at(period, part.left), self.at(period, part.right))
        if not isinstance(part, Item):
            return part
        line = self.sources[part.name]
        opening = Period(line.first.grid.filing.calendar.year_end_before(period).end)
        if part.moment is Moment.AVERAGE:
            return apply("/", apply("+", _operand(line, opening), _operand(line, period)), Decimal(2))
        return _operand(line, opening if part.moment is Moment.OPENING else period)

    def worded(self, part: Definition | None = None, *, bracketed: bool = False) -> Message | str:
        """The definition in the filing's own labels."""
        part = self.definition if part is None else part
        if isinstance(part, Item):
            return Message(f"definitions.{part.moment}", {"name": self.sources[part.name].topic.label})
        if not isinstance(part, Step):
            return str(part)
        left, right = self.worded(part.left, bracketed=part.operator in "*/"), self.worded(part.right, bracketed=True)
        step = Message("definitions.step", {"left": left, "operator": part.operator, "right": right})
        return Message("definitions.bracketed", {"inside": step}) if bracketed else step


class Accounts:
    """The dated levels that a row's label alone names. Those of a segment's column, or since restated, are left out."""

    def __init__(self, lines: Iterable[Line[Fact]], lexicon: Lexicon) -> None:
        self._lexicon, self._meanings = lexicon, dict[str, str]()
        self.by_meaning: dict[str, list[Line[Fact]]] = defaultdict(list)
        self._provisions: list[Line[Fact]] = []
        for line in lines:
            if says("ratios.provision", line.topic.label.lower()) and not line.first.unit.is_rate:
                self._provisions.append(line)
            is_plain = not line.topic.dimensions.size and Measure.RESTATED not in line.topic.measure
            # A row that is a change or a share by its own label, as the net increase in cash is, is an account too.
            is_named = line.role is Role.LEVEL or (line.first.column.role is Role.LEVEL and not line.topic.is_unnamed)
            if is_named and line.first.period and is_plain:
                self.by_meaning[self.meaning(line.first.row.label)].append(line)

    def meaning(self, name: str) -> str:
        """A key that is the same for each way to spell one account."""
        if name not in self._meanings:
            standard = self._lexicon.standardised(bare_label(name))
            plain = pattern("labels.totalled").sub("", standard).strip()
            self._meanings[name] = concept(name) or concept(standard) or plain
        return self._meanings[name]

    def named(self, name: str) -> list[Line[Fact]]:
        return self.by_meaning.get(self.meaning(name), [])

    def workings(
        self, definition: Definition, scope: Scope, periods: Sequence[Period], ratio: Fact | None
    ) -> Iterator[Working]:
        """Each choice of amounts from anywhere in the filing: the fullest and most authoritative first, none alike."""
        names = list(dict.fromkeys(item.name for item in items(definition)))
        choices = [_distinct(_of_its_block(self.named(name), ratio), scope, periods) for name in names]
        for lines in islice(product(*choices), _MOST_WORKINGS):
            yield Working(definition, dict(zip(names, lines, strict=True)))

    def on_other_bases(self, working: Working) -> Iterator[Working]:
        """The working with one account as a name may also mean it: before a provision, or as a narrower row."""
        for name, line in working.sources.items():
            plain = pattern("labels.totalled").sub("", name).strip()
            narrower = (one for lines in self.by_meaning.values() for one in lines if plain in one.topic.label.lower())
            others = (one for one in narrower if one not in self.named(name) and not one.first.unit.is_rate)
            for one in (*self._gross(line), *others):
                yield replace(working, sources={**working.sources, name: one})

    def other_sizes(self, line: Line[Observation], period: Period | None) -> Iterator[Observation]:
        """A well-known account as the filing prints it anywhere, and before each provision."""
        named = self.by_meaning.get(line.topic.account, []) if line.topic.account else []
        lines = (other for one in named for other in (one, *self._gross(one)))
        return (fact for one in lines if (fact := one.at(period)) and fact.number and not fact.unit.is_rate)

    def _gross(self, line: Line[Fact]) -> Iterator[Line[Fact]]:
        provisions = self._provisions if line.topic.account in topic("ratios")["often_narrowed"]["concepts"] else ()
        return (Line(line.topic, [_added(fact, one.at(fact.period)) for fact in line.facts]) for one in provisions)


def _added(fact: Fact, provision: Fact | None) -> Fact:
    extra = abs(value(provision.operand)) / fact.operand.scale if provision else 0
    return replace(fact, operand=replace(fact.operand, number=fact.number + extra))


def _operand(line: Line[Fact], period: Period) -> Operand:
    if fact := line.at(period):
        return fact.operand
    raise LookupError(period)


def _of_its_block(lines: list[Line[Fact]], ratio: Fact | None) -> list[Line[Fact]]:
    """A table that repeats a name, as for each product, means the last such row above the ratio."""
    own = [line for line in lines if ratio and line.first.grid is ratio.grid]
    if not ratio or len({line.first.row for line in own}) < 2:
        return lines
    return [line for line in own if line.first.row.index < ratio.row.index][-1:]


def _distinct(lines: list[Line[Fact]], scope: Scope, periods: Sequence[Period]) -> list[Line[Fact]]:
    def covered(line: Line[Fact]) -> int:
        return sum(line.at(period) is not None for period in periods)

    usable = [line for line in lines if line.first.scope is scope and not line.first.unit.is_rate and covered(line)]
    usable.sort(key=lambda line: (-covered(line), list(Basis).index(line.first.grid.basis), -len(line.facts)))
    by_size: dict[tuple[str, ...], Line[Fact]] = {}
    for line in usable:
        facts = filter(None, map(line.at, periods))
        by_size.setdefault(tuple(f"{fact.number * fact.operand.scale:.2e}" for fact in facts), line)
    return list(by_size.values())[:_MOST_SOURCES]
