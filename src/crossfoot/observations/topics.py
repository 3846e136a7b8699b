"""What a figure is about, apart from its period and unit: the words that name it, and its entity and basis."""

from collections.abc import Sequence
from enum import Flag, auto
from functools import lru_cache

from crossfoot.language.terms import NO_TERMS, Glossary, Terms
from crossfoot.language.vocabulary import pattern, says, topic
from crossfoot.records.record import record

LONGEST_HEADING = 60  # characters; the rest seldom names anything


class Measure(Flag):
    """The basis on which a figure is measured, as far as its words say."""

    PLAIN = 0
    GROSS = auto()
    NET = auto()
    ADJUSTED = auto()
    CONSTANT = auto()  # at constant prices or rates of exchange, or like for like
    RESTATED = auto()  # as it stood before a restatement
    AVERAGE = auto()
    FAIR_VALUE = auto()
    AFTER_TAX = auto()
    PER_SHARE = auto()
    CUMULATIVE = auto()
    FAVOURABLE = auto()  # a change that is positive where it is good


_MEASURES = [(f"aspects.{str(measure.name).lower()}", measure.value) for measure in Measure]


@record(eq=False)
class Topic:
    """A cell and a figure of the prose fill the same slots, so that one comparison serves both.

    The slots run from the words that surely name the figure to those that only may. Whatever narrows a concept, such as
    a region or an age band, is among the words of the first three that the other side cannot account for.
    """

    label: str  # the concept and its dimensions as printed, for messages
    concept: Terms  # the row's label; the formula's indicator
    dimensions: Terms = NO_TERMS  # the column's header; the other words before the figure in its clause
    group: Terms = NO_TERMS  # the rows that it stands under; the words after the figure
    entity: Terms = NO_TERMS  # a company other than the issuer, or a place or product that is named in capitals
    title: Terms = NO_TERMS  # the caption; the opening of the sentence
    heading: Terms = NO_TERMS
    outer: Terms = NO_TERMS  # the heading above that, which often names the account
    previous: Terms = NO_TERMS  # the row above; the words of the figure before
    carried: Terms = NO_TERMS  # the row's notes; the indicator of an earlier sentence
    nearby: frozenset[str] = frozenset()  # the parts of the table's other labels, or of the whole sentence
    around: frozenset[str] = frozenset()  # of the outer headings and the sentences before
    measure: Measure = Measure.PLAIN
    parts: tuple[str, ...] = ()  # the names of the rows that it may be the sum of
    is_unnamed: bool = False  # it has no name of its own, and `concept` is taken from its surroundings
    is_negative: bool = False  # its words make it a loss or an outflow, and nothing else
    is_anothers: bool = False  # its entity is the subject of its sentence, and does not only stand in it
    cash_effect: int = 0  # in a cash-flow statement, the sign that a rise in this balance is printed with
    account: str | None = None  # the entry of the word list that the whole of its name is, such as `net_profit`

    @property
    def is_known(self) -> bool:
        return self.account is not None

    @property
    def is_signed(self) -> bool:
        """Whether it is a profit or a net flow, whose sign is never a matter of presentation."""
        return self.account in topic("aspects")["signed"]["concepts"]


def named_headings(headings: Sequence[str], glossary: Glossary) -> list[Terms]:
    """The four nearest headings that name anything, the innermost first, padded with empty ones."""
    names = (glossary.terms(heading[:LONGEST_HEADING]) for heading in reversed(headings))
    return [*(terms for terms in names if terms.size), *[NO_TERMS] * 4][:4]


@lru_cache(maxsize=16384)
def measure_of(folded: str) -> Measure:
    """The bases that some words name."""
    return Measure(sum(bit for key, bit in _MEASURES if pattern(key).search(folded)))


def names_a_loss(folded: str) -> bool:
    """Whether the words allow only a negative amount, as `net loss` does and `net income (loss)` does not."""
    return says("aspects.negative", folded) and not says("aspects.positive", folded)
