"""The amounts that a filing's notes on restatement and reclassification give."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from crossfoot.language.text import fold
from crossfoot.language.vocabulary import says
from crossfoot.observations.model import Fact, Grid
from crossfoot.observations.prose import Sentence
from crossfoot.records.expression import Operand, apply
from crossfoot.records.fit import fit

_LEAST_AMOUNT = 10  # in its last place; a smaller one would account for a difference by chance
_MOST_BLOCKS_ON = 3  # from a sentence that tells of a restatement, to the table that sets it out


class Restatements:
    def __init__(self, grids: Iterable[Grid], sentences: Iterable[Sentence]) -> None:
        self._grids, self._sentences = grids, sentences

    def account_for(self, ours: Fact, theirs: Fact) -> bool:
        """Whether a note prints the other document's figure, or the difference from it."""
        old = apply("abs", theirs.operand)
        gap = apply("abs", apply("-", apply("abs", ours.operand), old))
        return any(fit(amount, old).holds or fit(amount, gap).holds for amount in self._amounts)

    @cached_property
    def _amounts(self) -> list[Operand]:
        sentences = list(self._sentences)
        blocks = {sentence.block for sentence in sentences if _tells_of_one(sentence.folded)}
        amounts = [s.operand(figure) for s in sentences if s.block in blocks for figure in s.figures]
        for grid in self._grids:
            is_note = not grid.is_statement and (
                _tells_of_one(fold(" ".join((*grid.headings[-2:], grid.caption))))
                or any(grid.block - back in blocks for back in range(1, _MOST_BLOCKS_ON))
            )
            amounts += [fact.operand for fact in grid.facts.values() if is_note or _is_restated(fact)]
        sizes = (replace(amount, number=abs(amount.number)) for amount in amounts)
        return [size for size in sizes if int("".join(map(str, size.number.as_tuple().digits))) >= _LEAST_AMOUNT]


def _is_restated(fact: Fact) -> bool:
    return says("context.restated", fold(" ".join((fact.column.label, *fact.row.parents, fact.row.label))))


def _tells_of_one(folded: str) -> bool:
    return says("statements.restating", folded) and not says("statements.not_restating", folded)
