"""A direction word against the figures of its own sentence.

A word that is left from the last report, or from a template, is wrong while every figure is right: `由5%上升至4%`,
`增加120万元，降幅3%`, `超过未超出30%`.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from crossfoot.language.figures import Figure
from crossfoot.language.text import Span
from crossfoot.language.vocabulary import pattern
from crossfoot.observations.lists import lead_in
from crossfoot.observations.prose import Sentence
from crossfoot.observations.running_text import prose
from crossfoot.observations.spelled import spelled_moves
from crossfoot.records.checks import Basis, Check
from crossfoot.records.slips import Slip
from crossfoot.rules.courses import sign_of
from crossfoot.rules.material import Material
from crossfoot.rules.reporting import fault

RULE = "direction"


def find_checks(material: Material) -> Iterator[Check]:
    for sentence in prose(material.sentences, figures=1):
        for word, earlier, later, _ in spelled_moves(sentence):
            start, end = sentence.operand(earlier).interval, sentence.operand(later).interval
            if not start.meets(end) and (1 if end > start else -1) != sign_of(sentence.folded[slice(*word)]):
                yield _wrong_word(sentence, word, "trend_differs", earlier, later)
        for amount, rate in pairwise(sentence.figures):
            yield from _amount_and_rate(sentence, amount, rate)
        for words in pattern("trends.both_ways").finditer(sentence.folded):
            following = [figure for figure in sentence.figures if figure.start == words.end()]
            yield from (_wrong_word(sentence, words.span("words"), "both_ways", figure) for figure in following)


def _amount_and_rate(sentence: Sentence, amount: Figure, rate: Figure) -> Iterator[Check]:
    if amount.unit.is_rate or not rate.unit.is_rate or min(amount.number, rate.number) <= 0:
        return
    second = pattern("trends.rate_of_it").fullmatch(sentence.folded, amount.end, rate.start)
    first = second and pattern("trends.change_by").search(sentence.folded, *lead_in(sentence, amount.start))
    if first and second and sign_of(first["way"]) != sign_of(second["way"]):
        other = sentence.text[slice(*first.span("way"))]
        yield _wrong_word(sentence, second.span("way"), "opposite_words", amount, rate, other=other)


def _wrong_word(sentence: Sentence, span: Span, key: str, *figures: Figure, other: str = "") -> Check:
    cited = [sentence.operand(figure).place for figure in figures]
    check = fault(RULE, key, sentence.place(span), *cited, other=other, values=" → ".join(one.text for one in cited))
    return replace(check, slip=Slip.DIRECTION.message, basis=Basis.SENTENCE)
