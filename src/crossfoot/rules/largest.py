"""A row that is called the largest, against the rows beside it in the table that the sentence comments on.

Rows overtake each other while the words stay: "Hardware is our largest segment" is raised once Software sells more.
The sentence may mean a narrower group of rows than the table shows, so this is a doubt.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from crossfoot.language.periods import Period
from crossfoot.language.vocabulary import pattern
from crossfoot.observations.lines import Line
from crossfoot.observations.mentions import Mention
from crossfoot.observations.model import Fact
from crossfoot.observations.running_text import prose
from crossfoot.records.checks import Check
from crossfoot.records.document import Place
from crossfoot.rules.citing import describe
from crossfoot.rules.material import Material
from crossfoot.rules.reporting import fault

RULE = "largest"


def find_checks(material: Material) -> Iterator[Check]:
    for sentence in prose(material.sentences, "trends.most"):
        for form in ("largest", "our_largest"):
            for match in pattern(f"trends.{form}").finditer(sentence.folded):
                mention = Mention(sentence, (match.end("name"), match.end()))
                yield from _judge(material, mention, sentence.place(match.span()))


def _judge(material: Material, mention: Mention, subject: Place) -> Iterator[Check]:
    """The words seldom say by what measure, so the row must be beaten in every table that has it."""
    subjects = material.subjects
    lines = [line for line in subjects.beside(mention.sentence) if subjects.is_named(mention.name, line)]
    defeats = [found for line in lines if (found := _defeat(line, mention.periods or ()))]
    if defeats and len(defeats) == len(lines):
        fact, rival = defeats[0]
        name, other, values = fact.row.label, rival.row.label, f"{rival.place.text} > {fact.place.text}"
        cited = fact.place, rival.place
        check = fault(RULE, "not_largest", subject, *cited, is_sure=False, name=name, other=other, values=values)
        yield replace(check, against=describe(lines[0].topic, fact.period))


def _defeat(line: Line[Fact], periods: Sequence[Period]) -> tuple[Fact, Fact] | None:
    """A figure of the row and one that beats it, where that happens in at least half of the periods."""
    facts = [fact for period in periods if (fact := line.at(period))] or line.facts
    beaten = [(fact, rival) for fact in facts if (rival := _larger(fact))]
    return beaten[0] if len(beaten) * 2 >= len(facts) > 0 else None


def _larger(fact: Fact) -> Fact | None:
    """The largest figure of the rows of its own level between two totals, unless that is its own."""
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
