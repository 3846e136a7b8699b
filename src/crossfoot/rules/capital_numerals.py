"""`capital-numerals`: an amount in Chinese capital numerals against the digits beside it.

Contracts and cover pages give an amount both ways, and one may be changed without the other.
`人民币壹亿元整（10,000,000元）` conflicts: the digits should be 100,000,000.
"""

from collections.abc import Iterator
from dataclasses import replace

from crossfoot.language.figures import reprint
from crossfoot.language.numerals import read_capitals
from crossfoot.language.vocabulary import pattern
from crossfoot.observations.running_text import prose
from crossfoot.records.checks import Basis, Check, Message, Verdict
from crossfoot.records.expression import Operand, rounded_like
from crossfoot.rules.material import Material

RULE = "capital-numerals"


def check_capitals(material: Material) -> Iterator[Check]:
    for sentence in prose(material.sentences, figures=1):
        for words in pattern("misprints.capitals").finditer(sentence.folded):
            amount, place = read_capitals(words[0]), sentence.place(words.span())
            for figure in sentence.figures:
                gap = (words.end(), figure.start) if figure.start >= words.end() else (figure.end, words.start())
                if pattern("misprints.beside_capitals").fullmatch(sentence.folded, *gap):
                    yield _check(sentence.operand(figure), Operand(place, amount, exact=True))
                    break


def _check(stated: Operand, spelled: Operand) -> Check:
    expected = reprint(stated.place.text, rounded_like(spelled.number, stated))
    words = {"words": spelled.place.text, "printed": stated.place.text, "expected": expected}
    agrees = stated.interval.meets(spelled.interval)
    message = Message("wording.capitals_agree" if agrees else "wording.capitals_differ", words)
    check = Check(RULE, Verdict.AGREES, stated.place, message, stated, spelled, basis=Basis.SENTENCE)
    return replace(check, exact=True) if agrees else replace(check, verdict=Verdict.CONFLICTS, expected=expected)
