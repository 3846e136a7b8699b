"""The amounts that a filing's notes on restatement and reclassification give."""

import re
from collections.abc import Iterable, Sequence, Set
from dataclasses import replace
from decimal import Decimal
from functools import cached_property

from crossfoot.language.indicators import bare_label
from crossfoot.language.terms import parts_of
from crossfoot.language.text import fold
from crossfoot.language.vocabulary import pattern, says, topic
from crossfoot.observations.model import Fact, Grid
from crossfoot.observations.prose import Sentence
from crossfoot.records.expression import Operand, apply, value
from crossfoot.records.fit import fit

_LEAST_AMOUNT = 10  # in its last place; a smaller one would account for a difference by chance
_TELLING_DIGITS = 5
_WORD = re.compile(r"[a-z]{4,}|[一-鿿]+")
_MOST_BLOCKS_ON = 3  # from a sentence that tells of a restatement, to the table that sets it out


class Restatements:
    def __init__(self, grids: Iterable[Grid], sentences: Sequence[Sentence]) -> None:
        self._grids, self._sentences = grids, sentences

    def account_for(self, ours: Fact, theirs: Fact) -> bool:
        """Whether a note prints the other document's figure or the difference from it, or a split that gives it."""
        if ours.period and ours.period.end == ours.filing.calendar.current.end:
            return False  # what is reported for the first time cannot have been restated
        new, old = _size(ours.operand), _size(theirs.operand)
        gap = apply("abs", apply("-", new, old))
        words = {part for piece in _WORD.findall(bare_label(ours.row.label)) for part in parts_of(piece)}
        amounts = (amount for amount in self._amounts if value(amount) != value(new) and _is_telling(amount, words))
        return any(fit(one, old).holds or fit(one, gap).holds for one in amounts) or self._is_split(ours, old)

    def _is_split(self, ours: Fact, old: Operand) -> bool:
        """After a split, a number of shares or an amount for each is adjusted in every period."""
        scaled = (apply(way, old, ratio) for ratio in self._splits for way in ("*", "/"))
        return says("statements.of_shares", _words(ours)) and any(fit(_size(ours.operand), one).holds for one in scaled)

    @cached_property
    def _splits(self) -> set[Decimal]:
        """How many shares each became, in the splits and bonus issues that the filing tells of."""
        texts = [sentence.folded for sentence in self._sentences]
        splits = (found for text in texts for found in pattern("statements.split").finditer(text))
        bonuses = (found for text in texts for found in pattern("statements.bonus_issue").finditer(text))
        ratios = {_number(found["new"]) / _number(found["old"]) for found in splits}
        return ratios | {1 + Decimal(found["given"]) / 10 for found in bonuses}

    @cached_property
    def _amounts(self) -> list[Operand]:
        blocks = {sentence.block for sentence in self._sentences if _tells_of_one(sentence.folded)}
        amounts = [s.operand(figure) for s in self._sentences if s.block in blocks for figure in s.figures]
        for grid in self._grids:
            is_note = not grid.is_statement and (
                _tells_of_one(fold(" ".join((*grid.headings[-2:], grid.caption))))
                or any(grid.block - back in blocks for back in range(1, _MOST_BLOCKS_ON))
            )
            amounts += [fact.operand for fact in grid.facts.values() if is_note or _sets_it_out(fact)]
        sizes = map(_size, amounts)
        return [size for size in sizes if int("".join(map(str, size.number.as_tuple().digits))) >= _LEAST_AMOUNT]


def _is_telling(amount: Operand, words: Set[str]) -> bool:
    """A round amount meets some difference by chance, so its row or its sentence must hold a word of the cell's row."""
    pieces = _WORD.findall(fold(amount.place.context))
    is_long = len(amount.number.normalize().as_tuple().digits) >= _TELLING_DIGITS
    return is_long or any(not words.isdisjoint(parts_of(piece)) for piece in pieces)


def _number(word: str) -> Decimal:
    return Decimal(word if word.isdigit() else topic("statements")["numbers"][word])


def _size(operand: Operand) -> Operand:
    return replace(operand, number=abs(operand.number))


def _words(fact: Fact) -> str:
    return fold(" ".join((fact.column.label, *fact.row.parents, fact.row.label)))


def _sets_it_out(fact: Fact) -> bool:
    """A column headed only `restated` gives neither the old figure nor the adjustment."""
    return says("statements.old_or_adjustment", _words(fact))


def _tells_of_one(folded: str) -> bool:
    return says("statements.restating", folded) and not says("statements.not_restating", folded)
