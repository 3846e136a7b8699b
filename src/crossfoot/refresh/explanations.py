"""The words that explain or describe a rewritten figure, and that only a person can bring up to date."""

import re
from collections.abc import Iterator
from itertools import pairwise

from crossfoot.language.directions import direction_of
from crossfoot.language.figures import find_figures
from crossfoot.language.text import Span
from crossfoot.language.times import find_times
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.prose import Sentence
from crossfoot.records.checks import Message
from crossfoot.refresh import series
from crossfoot.refresh.amounts import Amounts
from crossfoot.refresh.edits import Kind, Note, applied
from crossfoot.refresh.redline import Redline

_TO_ITS_WORD = 24  # characters from a level to the end of its word of direction; one further on is part of a reason


def on_reasons(line: Redline, following: Sentence | None) -> list[Note]:
    """A note on the reason of each part that was rewritten. The others explain periods that have not moved."""
    sentence, parts = line.sentence, list(_parts(line))
    edited = [part for part in parts if any(part[0] <= span[0] < part[1] for span in line.edits)] or parts
    notes = [Note(sentence.place(span), _why(line, part)) for part in edited if (span := _reason_in(line, part))]
    if notes or parts[-1] not in edited:
        return notes
    if following and says("drafts.explains", following.folded):
        return [Note(following.place((0, len(following.text))), _why(line, parts[-1]))]
    if not sentence.figures and (move := pattern("drafts.trend").search(sentence.folded)):
        return [Note(sentence.place(move.span()), Message("refresh.unconfirmed-move"))]
    return []


def on_a_trend(line: Redline) -> list[Note]:
    """A note on `整体逐年增加`, which the check lets pass, where the series before it no longer goes one way."""
    sentence = line.sentence
    words = pattern("drafts.one_way").search(sentence.folded)
    if not words or words.start() in line.skipped or not line.edits:
        return []
    before = _way(sentence.text[: words.start()])
    edits = (edit for span, edit in line.edits.items() if span[1] <= words.start())
    after = _way(applied(sentence.text[: words.start()], edits, sentence.start))
    return [Note(sentence.place(words.span()), Message("refresh.trend"))] if before and after != before else []


def on_bare_directions(line: Redline, amounts: Amounts) -> Iterator[Note]:
    """A note on the word of `was 5 and increased slightly`, where the level's row no longer goes that way."""
    folded = line.sentence.folded
    for span, following in pairwise([*line.figures, (len(folded), 0)]):
        end = min(following[0], span[1] + _TO_ITS_WORD)
        word = direction_of(folded[:end], (end, end))
        if not word or word.span[0] < span[1] or span not in line.edits or word.span in line.edits:
            continue
        is_taken = following[1] and (own := direction_of(folded, following)) and own.adjacent and own.span == word.span
        if word.sign and not is_taken and amounts.ways(line.earlier[span], line.periods) == (word.sign, -word.sign):
            turned = Message("refresh.no-longer-holds", {"finding": Message("refresh.turned")})
            yield Note(line.sentence.place(word.span), turned)


def _way(text: str) -> int:
    """1 where the first series of a text rises at every step, and -1 where it falls."""
    numbers = {(figure.start, figure.end): figure.number for figure in find_figures(text)}
    run = next(iter(series.runs(text, list(numbers))), [])
    steps = {int(numbers[second].compare(numbers[first])) for first, second in pairwise(run)}
    return steps.pop() if len(steps) == 1 else 0


def _parts(line: Redline) -> Iterator[Span]:
    """The stretches between semicolons. One with no date or figure goes on with the one before."""
    text = line.sentence.text
    marks = [*find_times(text), *line.figures]
    stretches = [part.span() for part in re.finditer("[^;；]+", text)]
    starts = [start for start, end in stretches[1:] if any(start <= mark[0] < end for mark in marks)]
    return pairwise([0, *starts, len(text)])


def _reason_in(line: Redline, part: Span) -> Span | None:
    """`主要为银行存款` says what a balance is made of, unless a change is told with it."""
    folded = line.sentence.folded
    tells_a_change = any(pattern(key).search(folded, *part) for key in ("links.rise", "links.fall"))
    for reason in pattern("drafts.reason").finditer(folded, *part):
        start = reason.start()
        if start not in line.skipped and (tells_a_change or not pattern("drafts.made_up_of").match(folded, start)):
            return start, min((at for at in line.skipped if start < at < part[1]), default=part[1])
    return None


def _why(line: Redline, part: Span) -> Message:
    turned = [span for span, edit in line.edits.items() if edit.kind is Kind.WORD]
    has_turned = any(part[0] <= span[0] < part[1] for span in turned) if turned else line.has_turned
    return Message("refresh.reason-turned" if has_turned else "refresh.reason-rolled")
