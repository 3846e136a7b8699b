"""What a rule says about one figure."""

from collections.abc import Mapping
from dataclasses import field
from enum import StrEnum
from typing import Literal

from crossfoot.records.document import Place
from crossfoot.records.expression import Expression, Operand, places_in
from crossfoot.records.record import record


class Verdict(StrEnum):
    """In order of rank: where several rules reach one figure, the first of these stands."""

    CONFLICTS = "conflicts"
    DOUBTFUL = "doubtful"
    AGREES = "agrees"
    UNCHECKED = "unchecked"


class Basis(StrEnum):
    """What the evidence is, the most authoritative first."""

    STATEMENTS = "statements"  # the financial statements or their notes
    DOCUMENT = "document"  # another document
    TABLE = "table"  # any other table
    PROSE = "prose"  # another sentence
    SENTENCE = "sentence"  # only the sentence itself


class Aspect(StrEnum):
    """The respects in which two figures must be alike to be the same fact."""

    CONCEPT = "concept"
    ENTITY = "entity"
    PERIOD = "period"
    UNIT = "unit"
    DIMENSIONS = "dimensions"
    BASIS = "basis"


@record()
class Message:
    """A key of `language/messages` and the values for its blanks, so that a report can word it in either language."""

    key: str
    values: Mapping[str, "str | Message"] = field(default_factory=dict)


Blanks = dict[str, str | Message]


@record()
class Check:
    """Where there is arithmetic, the filing asserts `stated` `relation` `expression`.

    `stated` is the subject itself, unless the subject is words (a trend), or an operand was found to be the culprit.
    """

    rule: str
    verdict: Verdict
    subject: Place
    message: Message
    stated: Operand | None = None
    expression: Expression | None = None
    relation: Literal["=", "<", ">"] = "="
    expected: str | None = None  # what should be printed in place of the subject's text
    cited: tuple[Place, ...] = ()  # evidence that is no operand of the expression
    also: tuple[Place, ...] = ()  # other places that the same correction would mend
    slip: Message | None = None  # the likely cause: digits transposed, 万 for 亿
    basis: Basis | None = None
    exact: bool | None = None  # of a tick: False where it holds only within the operands' rounding, or a hedge
    sureness: float = 1.0  # of the link, from 0 to 1
    about: Message | None = None  # what the subject was taken to be: "net sales, Europe, year to Dec 2024"
    against: Message | None = None  # the same for the evidence or, where it is unchecked, for the nearest candidate
    nearest: Place | None = None  # of an unchecked figure: the one that came closest to being the same fact
    differs: Aspect | None = None  # what sets the nearest candidate apart, where that is known
    cause: str | None = None  # failing checks that have the same one are a single finding
    restated: bool = False  # it differs from a companion's figure by what a note on restatement accounts for

    @property
    def evidence(self) -> tuple[Place, ...]:
        """The figures that the arithmetic used, each once."""
        places = dict.fromkeys([*places_in(self.stated), *places_in(self.expression), *self.cited])
        places.pop(self.subject, None)
        return tuple(places)
