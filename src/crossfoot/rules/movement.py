"""A rise or a fall with no figure for it, against the row that it names.

Such words outlive the figures that they were written for: `2023年末存货较上年末有所下降` conflicts where the table
beside it shows a rise. A reason (`主要系应付账款增加所致`) is held to the periods of the change that it explains.
It may mean a part of the row, or the row's effect on something else, so it is never more than a doubt.
"""

import re
from collections.abc import Iterator

from crossfoot.language.periods import Period
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.lines import Line
from crossfoot.observations.mentions import Mention
from crossfoot.observations.model import Fact
from crossfoot.observations.prose import Sentence
from crossfoot.records.checks import Check, Message, Verdict
from crossfoot.rules.describing import describe
from crossfoot.rules.direction import sign_of
from crossfoot.rules.material import Material

RULE = "movement"
_SURE, _LIKELY = 0.85, 0.6  # about the shares of its conflicts and of its doubts that proved real


def check_moves(material: Material) -> Iterator[Check]:
    for sentence in material.sentences:
        for form in ("move", "move_after_subject"):
            for word in pattern(f"trends.{form}").finditer(sentence.folded):
                if not says("trends.not_throughout", sentence.folded[: word.start()]):
                    yield from _judge(material, sentence, word)


def _judge(material: Material, sentence: Sentence, word: re.Match[str]) -> Iterator[Check]:
    mention = Mention(sentence, word.span())
    if not mention.periods or len(mention.periods) > 1:
        return
    beside = material.mentioned.in_tables_beside(mention)
    lines = beside or material.mentioned.in_statements(mention)
    pairs = [(line, *pair) for line in lines for pair in _pairs(line, mention.periods[0], mention.compared)]
    if not pairs or any(_may_have_moved(start, end, sign_of(word["way"])) for _, start, end in pairs):
        return
    line, start, end = pairs[0]
    subject = sentence.place(word.span("way"))
    words = {"name": line.topic.label, "words": subject.text, "values": f"{start.place.text} → {end.place.text}"}
    sure = beside and not mention.is_reason and says("trends.against_earlier", sentence.folded[slice(*mention.lead)])
    yield Check(
        RULE,
        Verdict.CONFLICTS if sure else Verdict.DOUBTFUL,
        subject,
        Message("courses.moved_otherwise", words),
        cited=(start.place, end.place),
        basis=end.grid.basis,
        sureness=_SURE if sure else _LIKELY,
        against=describe(line.topic, end.period),
    )


def _pairs(line: Line[Fact], later: Period, compared: tuple[Period, ...]) -> Iterator[tuple[Fact, Fact]]:
    """The figure for the period, with each that it may be compared with."""
    year_end = line.first.grid.filing.calendar.year_end_before(later)
    for before in compared or [later.earlier(12), *([] if later.months else [year_end])]:
        if before.end < later.end and (start := line.at(before)) and (end := line.at(later)):
            yield start, end


def _may_have_moved(start: Fact, end: Fact, sign: int) -> bool:
    """A negative amount that "grows" may go either way, and a dash may only mean that nothing is shown."""
    a, b = (fact.number * fact.operand.scale for fact in (start, end))
    return start.nil or end.nil or (b - a) * sign >= 0 or (abs(b) - abs(a)) * sign >= 0
