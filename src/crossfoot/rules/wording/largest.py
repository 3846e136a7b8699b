"""A row called the largest, against the rows beside it in the table that the sentence comments on.

The sentence may mean a narrower group of rows than the table shows, so this is a doubt.
"""

import re
from collections.abc import Iterator, Sequence

from crossfoot.language.periods import Period
from crossfoot.language.vocabulary import pattern, says
from crossfoot.linking.lines import Line
from crossfoot.observations.model import Fact
from crossfoot.observations.prose import Sentence
from crossfoot.observations.running_text import prose
from crossfoot.records.checks import Check, Message, Verdict
from crossfoot.rules.material import Material
from crossfoot.rules.wording.courses import is_near, lines_named
from crossfoot.rules.wording.series import name_in, time_before

RULE = "largest"


def check_largest(material: Material) -> Iterator[Check]:
    for sentence in prose(material.sentences):
        if says("trends.most", sentence.folded):
            for form in ("largest", "our_largest"):
                for match in pattern(f"trends.{form}").finditer(sentence.folded):
                    yield from _judge(material, sentence, match)


def _judge(material: Material, sentence: Sentence, match: re.Match[str]) -> Iterator[Check]:
    """The words seldom say by what measure, so the row must be beaten in every table that has it."""
    name = name_in(sentence, match.span("name"))
    lines = [line for line in lines_named(material, sentence, name, is_own=False) if is_near(line, sentence)]
    times = time_before(sentence, len(sentence.text) if match[0].isascii() else match.end())
    defeats = [found for line in lines if (found := _defeat(line, times.periods if times else ()))]
    if defeats and len(defeats) == len(lines):
        fact, rival = defeats[0]
        words = {"name": fact.row.label, "other": rival.row.label, "values": f"{rival.place.text} > {fact.place.text}"}
        message, cited = Message("wording.not_largest", words), (fact.place, rival.place)
        yield Check(RULE, Verdict.DOUBTFUL, sentence.place(match.span()), message, cited=cited, sureness=0.6)


def _defeat(line: Line, periods: Sequence[Period]) -> tuple[Fact, Fact] | None:
    """Where the row is beaten in at least half of the periods."""
    facts = [fact for period in periods if (fact := line.at(period))] or line.facts
    beaten = [(fact, rival) for fact in facts if (rival := _larger(fact))]
    return beaten[0] if len(beaten) * 2 >= len(facts) > 0 else None


def _larger(fact: Fact) -> Fact | None:
    """Among the rows of its own level between two totals."""
    group: list[Fact] = []
    for other in fact.grid.down(fact.column):
        if other.row.is_total and fact in group:
            break
        group = [] if other.row.is_total else [*group, other]
    peers = [other for other in group if other.row.parents == fact.row.parents and other.unit == fact.unit]
    together = sum(other.number for other in peers)
    # A total need not be labelled as one.
    parts = [other for other in peers if abs(together - 2 * other.number) > other.number / 1000]
    largest = max(parts, key=lambda other: other.number, default=fact)
    return largest if largest.number > fact.number else None
