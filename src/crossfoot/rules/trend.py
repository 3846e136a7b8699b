"""Words about the course of something, against its values: `逐年上升`, `呈下降趋势`, "increased each year".

When a period is added to the tables, these words are easily left as they were. A steady trend conflicts when one step
goes the other way. A loose one is a doubt when the last value is on the wrong side of the first, and a conflict only
when every step goes the other way. An interim period is not set against whole years. Where the words could be about
several series, one that bears them out is enough.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from crossfoot.language.periods import Period
from crossfoot.language.times import in_digits
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.claims import Claim
from crossfoot.observations.lines import Line
from crossfoot.observations.mentions import Mention
from crossfoot.observations.model import Fact, Observation
from crossfoot.observations.prose import Sentence
from crossfoot.observations.timing import Dating
from crossfoot.records.checks import Basis, Check, Message, Verdict
from crossfoot.records.expression import value
from crossfoot.rules.describing import describe
from crossfoot.rules.direction import sign_of
from crossfoot.rules.material import Material

RULE = "trend"
_SURENESS = 0.9  # where the values stand outside the sentence


def check_trends(material: Material) -> Iterator[Check]:
    for sentence in material.sentences:
        for form in ("trend", "trend_after_verb"):
            for words in pattern(f"trends.{form}").finditer(sentence.folded):
                if not says("trends.not_throughout", sentence.folded[: words.start()].rpartition(";")[2]):
                    yield from _judge(material, sentence, words)


def _judge(material: Material, sentence: Sentence, words: re.Match[str]) -> Iterator[Check]:
    mention, recent = Mention(sentence, words.span()), pattern("trends.last_years").search(in_digits(words[0]))
    periods = material.filing.calendar.last_years(int(recent["count"])) if recent else mention.periods
    if periods is not None and len(periods) < 2:
        return
    clause = sentence.folded[mention.lead[0] : words.end()]
    steady = says("trends.steady", words["manner"]) and not says("trends.on_the_whole", clause)
    courses = [(line, _course(line, periods or ())) for line in _lines_meant(material, mention, periods)]
    verdicts = [_verdict(course, sign_of(words["way"]), steady) for _, course in courses]
    found = [verdict for verdict in verdicts if verdict]
    if len(found) == len(verdicts) and len({verdict is Verdict.AGREES for verdict in found}) == 1:
        mildest = max(found, key=list(Verdict).index)
        yield _check(mention, mildest, *courses[found.index(mildest)])


def _lines_meant(material: Material, mention: Mention, periods: Sequence[Period] | None) -> Sequence[Line[Observation]]:
    """The lists of its paragraph come first. A table is asked only where the sentence names the periods."""
    mentioned = material.mentioned
    if stated := _lists_meant(mention, mentioned.lists_beside(mention), mentioned.in_paragraph(mention)):
        return stated
    if not periods or mention.is_reason:
        return []
    lines = mentioned.in_tables_beside(mention) or mentioned.in_statements(mention)
    return [line for line in lines if len(line.facts) > 2]


def _lists_meant(mention: Mention, lists: list[Line[Claim]], named: list[Line[Claim]]) -> list[Line[Claim]]:
    sentence, (start, end) = mention.sentence, mention.span
    own = [line for line in lists if len(line.facts) > 2 and line.first.passage.sentence is sentence]
    before = [line for line in own if sentence.folded.rfind(";", 0, start) < line.first.figure.start < start]
    introduces = pattern("trends.to_its_list").match(sentence.folded, end)
    if after := [line for line in own if introduces and introduces.end() == line.first.figure.start]:
        return after
    if mention.name and not pattern("mentions.its_share").fullmatch(mention.name):
        return [line for line in named if line in before] or [line for line in named if len(line.facts) > 2]
    # With no subject of its own, it must come straight after its figures.
    if not before or mention.lead[0] - before[-1].facts[-1].figure.end > 1:
        return []
    if mention.name or says("trends.its_amount", sentence.folded[slice(*mention.lead)]):
        return [line for line in before if line.first.unit.is_rate == bool(mention.name)]
    return before


def _course(line: Line[Observation], periods: Sequence[Period]) -> list[Observation]:
    """The values within some periods, oldest first. There are none where a list's periods are only guessed."""
    if any(isinstance(one, Claim) and one.timing.dating is Dating.GUESSED for one in line.facts):
        return []
    ends = {period.end for period in periods}
    dated = {one.period.end: one for one in line.facts if one.period and not one.nil}
    return [dated[end] for end in sorted(dated) if not ends or end in ends]


def _years(course: list[Observation]) -> list[Observation]:
    """The course without an interim period at its end."""
    ends = [one.period.end for one in course if one.period]
    return course if len(ends) < 3 or ends[-1] - ends[-2] == 12 else course[:-1]


def _verdict(course: list[Observation], sign: int, steady: bool) -> Verdict | None:
    years = [value(one.operand) for one in _years(course)]
    if len(course) < 3 or len({one.unit.is_rate for one in course}) > 1:
        return None
    steps = [int(later.compare(earlier)) * sign for earlier, later in pairwise(years)]
    overall = [int(end.compare(years[0])) * sign for end in (years[-1], value(course[-1].operand))]
    if max(years) <= 0:
        # A loss or an outflow that "grows" may go either way.
        return Verdict.CONFLICTS if steady and {1, -1} <= set(steps) else None
    if min(steps) > 0 or (not steady and overall[0] > 0):
        return Verdict.AGREES
    if steady and min(steps) < 0:
        return Verdict.CONFLICTS
    if max(overall) < 0:
        return Verdict.CONFLICTS if len(steps) > 1 and max(steps) < 0 else Verdict.DOUBTFUL
    return None


def _check(mention: Mention, verdict: Verdict, line: Line[Observation], course: list[Observation]) -> Check:
    subject, cited = mention.sentence.place(mention.span), tuple(one.place for one in _years(course))
    words = {"words": subject.text, "values": " → ".join(place.text for place in cited)}
    message = Message("courses.trend_agrees" if verdict is Verdict.AGREES else "courses.trend_differs", words)
    is_own = isinstance(line.first, Claim) and line.first.passage.sentence is mention.sentence
    basis = line.first.grid.basis if isinstance(line.first, Fact) else Basis.SENTENCE if is_own else Basis.PROSE
    sureness, against = 1.0 if is_own else _SURENESS, describe(line.topic, None)
    return Check(RULE, verdict, subject, message, cited=cited, basis=basis, sureness=sureness, against=against)
