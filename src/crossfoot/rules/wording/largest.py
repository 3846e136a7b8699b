"""A row called the largest, against the rows beside it in the table that the sentence comments on.

The sentence may mean a narrower group of rows than the table shows, so this is a doubt.
"""

from collections.abc import Iterator

from crossfoot.checks import Check, Message, Verdict
from crossfoot.facts.model import Fact
from crossfoot.language.vocabulary import pattern, says
from crossfoot.rules.material import Material
from crossfoot.rules.wording.courses import is_near, lines_named
from crossfoot.rules.wording.series import name_in, time_before
from crossfoot.rules.wording.texts import prose

RULE = "largest"


def check_largest(material: Material) -> Iterator[Check]:
    for sentence in prose(material):
        for match in (
            pattern("trends.largest").finditer(sentence.folded) if says("trends.most", sentence.folded) else ()
        ):
            name = name_in(sentence, match.span("name"))
            lines = [line for line in lines_named(material, sentence, name, is_own=False) if is_near(line, sentence)]
            times = time_before(sentence, match.end())
            named = [fact for period in times.periods if lines and (fact := lines[0].at(period))] if times else []
            facts = named or [fact for line in lines[:1] for fact in line.facts]
            beaten = [(fact, rival) for fact in facts if (rival := _larger(fact))]
            if len(beaten) * 2 >= len(facts) > 0:
                fact, rival = beaten[0]
                words = {
                    "name": fact.row.label,
                    "other": rival.row.label,
                    "values": f"{rival.place.text} > {fact.place.text}",
                }
                message, cited = Message("wording.not_largest", words), (fact.place, rival.place)
                yield Check(RULE, Verdict.DOUBTFUL, sentence.place(match.span()), message, cited=cited, sureness=0.6)


def _larger(fact: Fact) -> Fact | None:
    """Among the rows of its own level between two totals."""
    group: list[Fact] = []
    for other in fact.grid.down(fact.column):
        if other.row.is_total and fact in group:
            break
        group = [] if other.row.is_total else [*group, other]
    peers = [other for other in group if other.row.parents == fact.row.parents and other.unit == fact.unit]
    largest = max(peers, key=lambda other: other.number, default=fact)
    return largest if largest.number > fact.number else None
