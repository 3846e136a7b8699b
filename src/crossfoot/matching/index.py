"""Lines and their observations as arrays, for either side of a match: the figures asked about, or those printed."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from crossfoot.language.periods import Period
from crossfoot.language.text import fold
from crossfoot.language.times import has_year
from crossfoot.language.units import Kind
from crossfoot.language.vocabulary import says
from crossfoot.matching.arrays import Flags, Floats, Ints, Ragged, look_up, numbered, rank_in
from crossfoot.matching.wording import wording
from crossfoot.matching.words import Vocabulary, Words
from crossfoot.observations.claims import Claim
from crossfoot.observations.derived import Derived
from crossfoot.observations.filing import Scope
from crossfoot.observations.lines import Line
from crossfoot.observations.model import Fact, Observation, Role
from crossfoot.observations.sentence_times import Dating
from crossfoot.observations.topics import Measure
from crossfoot.records.checks import Basis
from crossfoot.records.interval import last_place

KINDS, ROLES, SCOPES = list(Kind), list(Role), list(Scope)
UNDATED = -1
_LONGEST_MOVE, _LONGEST_LINE = 60, 12  # months; figures


def code_of(period: Period | None) -> int:
    """A period as one number, which sorts by its end."""
    return period.end * 16 + min(period.months, 15) if period else UNDATED


def periods_match(a: Ints, b: Ints) -> Flags:
    """As `Period.matches`, on codes."""
    matching: Flags = (a >= 0) & (a >> 4 == b >> 4) & ((a == b) | (a & 15 == 0) | (b & 15 == 0))
    return matching


def printed_of(fact: Observation) -> Fact | Claim:
    """The printed figure that stands for an observation: itself, or the first that it is derived from."""
    source = fact.sources[0] if isinstance(fact, Derived) else fact
    assert isinstance(source, Fact | Claim)
    return source


class Index:
    """Its arrays have a row for each observation, unless their names say that they are by line."""

    def __init__(self, lines: Sequence[Line[Observation]], vocabulary: Vocabulary) -> None:
        self.lines, self.facts = lines, [fact for line in lines for fact in line.facts]
        self.members = Ragged(len(line.facts) for line in lines)
        self.line, _ = self.members.pick(np.arange(len(lines)))
        self.position = self.members.places()
        self.printed = list(map(printed_of, self.facts))
        self.is_prose = bool(self.printed) and isinstance(self.printed[0], Claim)
        wholes = [(at, line.first.whole) for at, line in enumerate(lines) if isinstance(line.first, Claim)]
        wholes = [(at, whole) for at, whole in wholes if whole]
        self.topics = [*(line.topic for line in lines), *(whole for _, whole in wholes if whole)]
        self.whole_by_line = np.full(len(lines), -1)
        self.whole_by_line[[at for at, _ in wholes]] = len(lines) + np.arange(len(wholes))
        self.words = Words(self.topics, vocabulary)
        self._read_values()
        self._read_places()

    def __len__(self) -> int:
        return len(self.facts)

    def _read_values(self) -> None:
        facts = self.facts
        self.scale = np.array([float(fact.operand.scale) for fact in facts])
        self.number = np.array([float(fact.operand.number) for fact in facts])
        self.value: Floats = self.number * self.scale
        self.step: Floats = np.array([float(last_place(fact.number)) for fact in self.printed]) * self.scale
        self.half: Floats = np.array([float(_half(fact)) for fact in facts])
        self.has_scale = np.array(list(map(_has_scale, self.printed)), bool)
        self.kind = np.array([KINDS.index(fact.unit.kind) for fact in facts], np.int64)
        self.is_rate = np.array([fact.unit.is_rate for fact in facts], bool)
        self.unit_name = np.array([fact.unit.name for fact in facts], str)
        self.role = np.array([ROLES.index(fact.role) for fact in facts], np.int64)
        self.cash_effect = np.array([line.topic.cash_effect for line in self.lines], np.int64)[self.line]
        self.role[self.cash_effect != 0] = ROLES.index(Role.CHANGE)
        self.is_move = self.role >= ROLES.index(Role.CHANGE)
        self.scope = np.array([SCOPES.index(fact.scope) for fact in facts], np.int64)
        self.period = np.array([code_of(fact.period) for fact in facts], np.int64)
        self.rank = rank_in(self.line, -self.period)
        self.terms = np.array([len(fact.sources) if isinstance(fact, Derived) else 1 for fact in facts], np.int64)

    def _read_places(self) -> None:
        """A sentence is a row, and its paragraph a table, so that neighbours count alike on both sides."""
        places = np.array(list(map(_place, self.printed)), np.int64).reshape(-1, 6).T
        self.table, self.row, self.column = (numbered(things.tolist()) for things in places[:3])
        self.sentence: Ints = places[1]  # the same in every index
        self.block: Ints = places[3]
        self.section: Ints = places[4]
        self.is_dated: Flags = places[5] > 0

    def of_topics(self, name: str) -> NDArray[Any]:
        """A flag of each observation's topic."""
        return np.array([getattr(line.topic, name) for line in self.lines], bool)[self.line]

    @cached_property
    def measure_by_topic(self) -> Ints:
        return np.array([topic.measure.value for topic in self.topics], np.int64)

    @cached_property
    def sign(self) -> Floats:
        """-1 where the words make a figure that is printed with no sign a loss, an outflow or a fall.

        So it is where a cash-flow statement prints a rise in an asset as a negative adjustment.
        """
        negative = self.of_topics("is_negative")
        if self.is_prose:
            negative = np.where(self.is_move, self.falls, negative)
        return np.where((negative & (self.number > 0)) | (self.cash_effect < 0), -1.0, 1.0)

    @cached_property
    def falls(self) -> Flags:
        return np.array([isinstance(fact, Claim) and fact.falls for fact in self.printed], bool)

    @cached_property
    def gives_a_way(self) -> Flags:
        """Whether a figure of the prose has a minus, or a word that says it is a rise or a fall."""
        directions = [fact.direction if isinstance(fact, Claim) else None for fact in self.printed]
        gives: Flags = np.array([bool(one and one.sign) for one in directions], bool) | (self.number < 0)
        return gives

    @cached_property
    def way(self) -> Ints:
        """1 or -1 where the words next to a figure, or the labels of a cell, are only those of a rise or of a fall."""
        return np.array(list(map(_way, self.printed)), np.int64)

    @cached_property
    def original(self) -> Ints:
        """A number for each figure, which is the same in every copy of one sentence."""
        if not self.is_prose:
            return np.arange(len(self))
        return numbered((fact.place.context, fact.place.offset) for fact in self.facts)

    @cached_property
    def leads(self) -> list[str]:
        """The words of its clause that lead up to each figure of the prose. A cell has none."""
        return [one.passage.sentence.folded[slice(*one.lead)] if isinstance(one, Claim) else "" for one in self.printed]

    @cached_property
    def wording(self) -> Ints:
        return wording([fact for fact in self.printed if isinstance(fact, Claim)])

    @cached_property
    def is_bracketed(self) -> Flags:
        return np.array([fact.number < 0 and "(" in fold(fact.place.text) for fact in self.printed], bool)

    @cached_property
    def is_total(self) -> Flags:
        return np.array([isinstance(fact, Fact) and fact.row.is_total for fact in self.facts], bool)

    @cached_property
    def declares_money(self) -> Flags:
        """Whether a figure has a scale, and nothing says that it is not an amount of money."""
        is_money = self.has_scale & np.isin(self.kind, [KINDS.index(Kind.MONEY), KINDS.index(Kind.PLAIN)])
        counts = [Measure.PER_SHARE in one.measure or says("aspects.counted", fold(one.label)) for one in self.topics]
        is_exempt = np.array(list(map(_is_exempt, self.printed)), bool)
        declares: Flags = is_money & ~np.array(counts, bool)[self.line] & ~is_exempt
        return declares

    @cached_property
    def has_own_unit(self) -> Flags:
        """Whether the figure itself or its own table gives its unit, and we did not take it from elsewhere."""
        return np.array([isinstance(fact, Claim) or fact.unit == fact.grid.unit for fact in self.printed], bool)

    @cached_property
    def is_audited(self) -> Flags:
        return np.array([isinstance(f, Fact) and f.grid.basis is Basis.STATEMENTS for f in self.printed], bool)

    @cached_property
    def moves(self) -> tuple[Ragged, Ints, Ints]:
        """By line, each later figure with an earlier one that it may be said to have moved from."""
        later, earlier = self.members.pick(self.line)
        a, b = self.period[later], self.period[earlier]
        gap, comparable = (a >> 4) - (b >> 4), (a & 15 == b & 15) | (a & 15 == 0) | (b & 15 == 0)
        is_short = self.members.counts[self.line[later]] <= _LONGEST_LINE
        kept = (b >= 0) & (gap > 0) & (gap <= np.where(is_short, _LONGEST_MOVE, 12)) & (comparable | (gap < 12))
        kept &= ~self.is_move[later]
        return Ragged.of(self.line[later[kept]], len(self.lines)), later[kept], earlier[kept]

    def at(self, lines: Ints, periods: Ints) -> Ints:
        """The observation of each line for a period, or -1."""
        keys = self.line << 24 | self.period + 16
        order = np.argsort(keys)
        exact = look_up(keys[order], order, lines << 24 | periods + 16, -1)
        ending = look_up(keys[order] >> 4, order, (lines << 24 | periods + 16) >> 4, -1)
        return np.where(
            exact >= 0, exact, np.where((ending >= 0) & periods_match(self.period[ending], periods), ending, -1)
        )

    def totals(self, lines: Ints) -> Iterator[Ints]:
        """For each line: that of the next total in its column, and then that of the last. -1 where there is none."""
        first = self.members.starts
        totals = np.flatnonzero(self.is_total[first])
        keys = np.sort(self.column[first[totals]] << 24 | totals)
        column = self.column[first[lines]]
        for at in (np.searchsorted(keys, column << 24 | lines, "right"), np.searchsorted(keys, column + 1 << 24) - 1):
            found = np.append(keys, -1)[at]
            yield np.where(found >> 24 == column, found & 0xFFFFFF, -1)


def _has_scale(fact: Fact | Claim) -> bool:
    """A scale that is borrowed from the next figure may not be meant: `by $614,000 to $15.2 million`."""
    return fact.unit.scale is not None and not (
        isinstance(fact, Claim) and fact.figure.borrowed and not fact.unit.is_rate
    )


def _way(fact: Fact | Claim) -> int:
    if isinstance(fact, Claim):
        return fact.direction.sign if fact.direction and fact.direction.adjacent else 0
    return _way_of(fact.row.label) or _way_of(fact.column.label)


@lru_cache(maxsize=16384)
def _way_of(label: str) -> int:
    return says("links.rise", fold(label)) - says("links.fall", fold(label))


def _is_exempt(fact: Fact | Claim) -> bool:
    """Whether we took a cell out of its table's scale, as we do under a heading about ratios or shares, and may err."""
    declared = fact.grid.unit if isinstance(fact, Fact) else None
    return bool(declared and fact.unit.scale == 1 and (declared.scale or 1) > 1)


def _half(fact: Observation) -> Decimal:
    """How far rounding may have moved a figure."""
    if isinstance(fact, Derived):
        return sum(map(_half, fact.sources), Decimal(0))
    return Decimal(0) if fact.nil else last_place(fact.number) * fact.operand.scale / 2


def _place(fact: Fact | Claim) -> tuple[int, int, int, int, int, bool]:
    if isinstance(fact, Fact):
        block, setting = fact.grid.block, fact.grid.filing.settings[fact.grid.block]
        is_dated = fact.column.period is not None and fact.period == fact.column.period and has_year(fact.column.label)
        return id(fact.grid), id(fact.row), id(fact.column), block, setting.section, is_dated
    sentence = fact.passage.sentence
    row = id(sentence)
    return sentence.block, row, row, sentence.block, sentence.setting.section, fact.timing.dating is Dating.DATED
