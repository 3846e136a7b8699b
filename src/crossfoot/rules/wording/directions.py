"""A direction word against the sentence's own figures: `由5%上升至4%`, `增加120万元，降幅3%`, `超过未超出30%`."""

from collections.abc import Iterator
from itertools import pairwise

from crossfoot.language.figures import Figure
from crossfoot.language.text import Span
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.lists import figure_runs
from crossfoot.observations.prose import Sentence
from crossfoot.observations.running_text import prose
from crossfoot.records.checks import Basis, Check, Message, Verdict
from crossfoot.records.slips import Slip
from crossfoot.rules.material import Material

RULE = "direction"

_REACH = 40  # characters before a figure in which its direction word may stand


def check_directions(material: Material) -> Iterator[Check]:
    for sentence in prose(material.sentences):
        if sentence.figures:
            yield from _both_ways(sentence)
        if len(sentence.figures) > 1:
            for first, second in pairwise(figure_runs(sentence)):
                if len(first) == len(second) == 1 and first[0].number > 0 and second[0].number > 0:
                    yield from _from_and_to(sentence, first[0], second[0])
                    yield from _amount_and_rate(sentence, first[0], second[0])


def sign_of(word: str) -> int:
    return 1 if says("trends.up", word) else -1


def _wrong_word(sentence: Sentence, span: Span, key: str, *figures: Figure, other: str = "") -> Check:
    subject = sentence.place(span)
    cited = tuple(sentence.operand(figure).place for figure in figures)
    words = {"words": subject.text, "other": other, "values": " → ".join(place.text for place in cited)}
    message = Message(f"wording.{key}", words)
    return Check(
        RULE, Verdict.CONFLICTS, subject, message, cited=cited, slip=Slip.DIRECTION.message, basis=Basis.SENTENCE
    )


def _both_ways(sentence: Sentence) -> Iterator[Check]:
    for figure in sentence.figures:
        if words := pattern("trends.both_ways").search(sentence.folded, max(0, figure.start - _REACH), figure.start):
            yield _wrong_word(sentence, words.span("words"), "both_ways", figure)


def _from_and_to(sentence: Sentence, first: Figure, second: Figure) -> Iterator[Check]:
    folded, near = sentence.folded, max(0, first.start - _REACH)
    earlier, later = first, second
    word = pattern("trends.moved_to").fullmatch(folded, first.end, second.start)
    if not word or not pattern("trends.from").search(folded, near, first.start):
        word = pattern("trends.moved_to_figure").search(folded, near, first.start)
        link = pattern("trends.other_end").fullmatch(folded, first.end, second.start)
        if not word or not link or (word["first"] == "from") != (link["second"] == "to"):
            return
        earlier, later = (first, second) if word["first"] == "from" else (second, first)
    if first.unit.kind is not second.unit.kind or first.unit.name != second.unit.name:
        return
    if (first.unit.scale is None) != (second.unit.scale is None):
        return
    start, end = sentence.operand(earlier).interval, sentence.operand(later).interval
    if not start.meets(end) and (1 if end > start else -1) != sign_of(word["way"]):
        yield _wrong_word(sentence, word.span("way"), "trend_differs", earlier, later)


def _amount_and_rate(sentence: Sentence, amount: Figure, rate: Figure) -> Iterator[Check]:
    if amount.unit.is_rate or not rate.unit.is_rate:
        return
    first = pattern("trends.change_by").search(sentence.folded, max(0, amount.start - _REACH), amount.start)
    second = pattern("trends.rate_of_it").fullmatch(sentence.folded, amount.end, rate.start)
    if first and second and sign_of(first["way"]) != sign_of(second["way"]):
        other = sentence.text[slice(*first.span("way"))]
        yield _wrong_word(sentence, second.span("way"), "opposite_words", amount, rate, other=other)
