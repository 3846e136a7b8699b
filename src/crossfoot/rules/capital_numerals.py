"""`capital-numerals`: an amount in Chinese capital numerals against the digits beside it.

Contracts and cover pages give an amount both ways, and one may be changed without the other.
`人民币壹亿元整（10,000,000元）` conflicts: the digits should be 100,000,000.
"""

from collections.abc import Iterator

from crossfoot.language.numerals import read_capitals
from crossfoot.language.vocabulary import pattern
from crossfoot.observations.running_text import prose
from crossfoot.records.checks import Basis, Check, Verdict
from crossfoot.records.expression import Operand
from crossfoot.rules.material import Material
from crossfoot.rules.reporting import compared

RULE = "capital-numerals"


def find_checks(material: Material) -> Iterator[Check]:
    for sentence in prose(material.sentences, figures=1):
        for words in pattern("misprints.capitals").finditer(sentence.folded):
            amount, place = read_capitals(words[0]), sentence.place(words.span())
            for figure in sentence.figures:
                gap = (words.end(), figure.start) if figure.start >= words.end() else (figure.end, words.start())
                if pattern("misprints.beside_capitals").fullmatch(sentence.folded, *gap):
                    yield _check(sentence.operand(figure), Operand(place, amount, exact=True))
                    break


def _check(stated: Operand, spelled: Operand) -> Check:
    agrees = stated.interval.meets(spelled.interval)
    verdict, key = (Verdict.AGREES, "agree") if agrees else (Verdict.CONFLICTS, "differ")
    return compared(RULE, verdict, stated, spelled, Basis.SENTENCE, f"wording.capitals_{key}", words=spelled.place.text)
