"""An amount of the prose that dwarfs every table, and is a cell's in a smaller unit: 亿 for 万, billion for million.

It needs no link by words, so it reaches the figures of subsidiaries and contracts, whose rows are seldom named. For
example, `合同总价为213,604.83亿元` conflicts where a table in 万元 prints 213,604.83 and none comes near that size.
"""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from crossfoot.language.figures import Figure
from crossfoot.language.units import Kind, rescaled
from crossfoot.language.vocabulary import says
from crossfoot.observations.lines import Line
from crossfoot.observations.model import Fact
from crossfoot.observations.prose import Sentence
from crossfoot.observations.running_text import prose
from crossfoot.records.checks import Check, Message, Verdict
from crossfoot.records.fit import fit
from crossfoot.records.slips import Slip, significant_digits
from crossfoot.rules.citing import describe
from crossfoot.rules.material import Material

RULE = "outsize-amount"

_TELLING_DIGITS = 4  # fewer are some cell's by chance, in a filing with thousands of cells
_DWARFS = 5  # times the largest amount in any table; a wrong unit makes it a thousand times too large, or more
_MISTAKEN_SCALES = (Decimal(10_000), Decimal(1000))  # 亿 for 万, and billion for million
_SURENESS = 0.85  # only the digits link it


def find_checks(material: Material) -> Iterator[Check]:
    amounts = {f: line for line in material.lines for f in line.facts if f.unit.kind is Kind.MONEY and f.unit.scale}
    largest = max((abs(fact.number * fact.operand.scale) for fact in amounts), default=Decimal(0))
    for sentence in prose(material.sentences):
        for figure in sentence.figures:
            scale = figure.unit.scale if figure.unit.kind is Kind.MONEY else None
            if scale and abs(figure.number) * scale > _DWARFS * largest and _is_telling(sentence, figure):
                yield from _in_a_smaller_unit(sentence, figure, amounts)


def _is_telling(sentence: Sentence, figure: Figure) -> bool:
    return significant_digits(figure.number) >= _TELLING_DIGITS and not says("outsize.economy", sentence.folded)


def _in_a_smaller_unit(sentence: Sentence, figure: Figure, amounts: dict[Fact, Line[Fact]]) -> Iterator[Check]:
    stated = sentence.operand(figure)
    printed = stated.place.text
    for times in _MISTAKEN_SCALES:
        meant, expected = replace(stated, scale=stated.scale / times), rescaled(printed, 1 / times)
        fine = (fact for fact in amounts if significant_digits(fact.number) >= significant_digits(figure.number))
        if expected and (cell := next((fact for fact in fine if fit(meant, fact.operand).holds), None)):
            message = Message("courses.outsize", {"figure": printed, "expected": expected, "row": cell.row.label})
            check = Check(RULE, Verdict.CONFLICTS, stated.place, message, stated, cell.operand, expected=expected)
            against = describe(amounts[cell].topic, cell.period)
            yield replace(check, slip=Slip.UNIT.message, basis=cell.grid.basis, sureness=_SURENESS, against=against)
