"""A rise or a fall with no figure for it, against the row that it names: `2023年末存货较上年末有所下降`.

A reason (`主要系应付账款增加所致`) is held to the periods of the change that it explains. It may mean a part of the
row, or the row's effect on something else, so it is never more than a doubt.
"""

import re
from collections.abc import Iterator
from itertools import chain

from crossfoot.language.periods import Period
from crossfoot.language.vocabulary import pattern, says
from crossfoot.linking.lines import Line
from crossfoot.observations.lists import Times, goes_on, lead_in, time_lists
from crossfoot.observations.prose import Sentence
from crossfoot.observations.running_text import prose
from crossfoot.records.checks import Check, Message, Verdict
from crossfoot.records.expression import Operand
from crossfoot.rules.material import Material
from crossfoot.rules.wording.courses import course_of_line, is_near, lines_named
from crossfoot.rules.wording.directions import sign_of
from crossfoot.rules.wording.series import is_compared, name_in, names_the_issuer, time_before

RULE = "movement"


def check_moves(material: Material) -> Iterator[Check]:
    for sentence in prose(material.sentences):
        for word in chain(
            *(pattern(f"trends.{form}").finditer(sentence.folded) for form in ("move", "move_after_subject"))
        ):
            if not says("trends.not_throughout", sentence.folded[: word.start()]) and (
                check := _judge(material, sentence, word)
            ):
                yield check


def _judge(material: Material, sentence: Sentence, word: re.Match[str]) -> Check | None:
    later = _period_of(sentence, word)
    if not later:
        return None
    lead = lead_in(sentence, word.start())
    reason = next(pattern("series.reason").finditer(sentence.folded, 0, word.start()), None)
    name = pattern("trends.no_name_of_move").sub("", name_in(sentence, lead)).strip()
    lines = lines_named(material, sentence, name, is_own=names_the_issuer(sentence, lead))
    pairs = [(line, pair) for line in lines for pair in _pairs(line, later, _compared_with(sentence, word))]
    if not pairs or any(_may_have_moved(*pair, sign_of(word["way"])) for _, pair in pairs):
        return None
    line, pair = pairs[0]
    subject = sentence.place(word.span("way"))
    words = {"name": line.name, "words": subject.text, "values": " → ".join(operand.place.text for operand in pair)}
    sure = not reason and is_near(line, sentence) and says("trends.against_earlier", sentence.folded[slice(*lead)])
    return Check(
        RULE,
        Verdict.CONFLICTS if sure else Verdict.DOUBTFUL,
        subject,
        Message("wording.moved_otherwise", words),
        cited=tuple(operand.place for operand in pair),
        basis=line.grid.basis,
        sureness=0.85 if sure else 0.6,
    )


def _period_of(sentence: Sentence, word: re.Match[str]) -> Period | None:
    """English names the period after the verb."""
    after = (times for times in time_lists(sentence) if 0 < times.start - word.end() < len(" during the  "))
    times = (next(after, None) if word[0].isascii() else None) or time_before(sentence, word.start())
    plain = times and (word[0].isascii() or not goes_on(sentence, times))
    return _only_period(sentence, times) if times and plain else None


def _compared_with(sentence: Sentence, word: re.Match[str]) -> Period | None:
    own = time_before(sentence, word.start())
    compared = [
        times for times in time_lists(sentence) if own and own.end <= times.start and is_compared(sentence, times)
    ]
    return next((_only_period(sentence, times) for times in reversed(compared) if times.end <= word.start()), None)


def _only_period(sentence: Sentence, times: Times) -> Period | None:
    dated = says("times.year_digits", sentence.folded[times.start : times.end])
    return times.periods[0] if dated and len(times.periods) == 1 else None


def _pairs(line: Line, later: Period, earlier: Period | None) -> Iterator[tuple[Operand, Operand]]:
    course = course_of_line(line)
    year_end = line.grid.filing.calendar.year_end_before(later)
    befores = [earlier] if earlier else [later.earlier(12), *([] if later.months else [year_end])]
    for before in befores:
        if before.end < later.end and (start := course.at(before)) and (end := course.at(later)):
            yield start, end


def _may_have_moved(start: Operand, end: Operand, sign: int) -> bool:
    """A negative amount that "grows" may go either way."""
    return (end.number - start.number) * sign >= 0 or (abs(end.number) - abs(start.number)) * sign >= 0
