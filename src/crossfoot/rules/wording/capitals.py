"""An amount in capital numerals against the digits beside it: `人民币壹亿元整（100,000,000元）`."""

from collections.abc import Iterator
from decimal import Decimal

from crossfoot.language.figures import reprint
from crossfoot.language.numerals import read_capitals
from crossfoot.language.vocabulary import pattern
from crossfoot.records.checks import Basis, Check, Message, Verdict
from crossfoot.records.expression import Operand, rounded_like
from crossfoot.rules.material import Material

RULE = "capital-numerals"


def check_capitals(material: Material) -> Iterator[Check]:
    for sentence in material.sentences:
        for words in pattern("misprints.capitals").finditer(sentence.folded) if sentence.figures else ():
            amount, place = read_capitals(words[0]), sentence.place(words.span())
            for figure in sentence.figures:
                gap = (words.end(), figure.start) if figure.start >= words.end() else (figure.end, words.start())
                if pattern("misprints.beside_capitals").fullmatch(sentence.folded, *gap):
                    yield _check(sentence.operand(figure), Operand(place, amount, Decimal(1), exact=True))
                    break


def _check(stated: Operand, spelled: Operand) -> Check:
    expected = reprint(stated.place.text, rounded_like(spelled.number, stated))
    words = {"words": spelled.place.text, "printed": stated.place.text, "expected": expected}
    if stated.interval.meets(spelled.interval):
        message = Message("wording.capitals_agree", words)
        return Check(RULE, Verdict.AGREES, stated.place, message, stated, spelled, basis=Basis.SENTENCE, exact=True)
    message = Message("wording.capitals_differ", words)
    return Check(
        RULE, Verdict.CONFLICTS, stated.place, message, stated, spelled, expected=expected, basis=Basis.SENTENCE
    )
