"""Whether a filing explains a difference from another document as a restatement."""

from collections.abc import Iterable
from decimal import Decimal

from crossfoot.language.text import fold
from crossfoot.language.vocabulary import says
from crossfoot.observations.model import Grid
from crossfoot.observations.prose import Sentence
from crossfoot.rules.lines import is_restated
from crossfoot.rules.repeats.pairs import Twins

_TELLING_DIGITS = 4


class Restatements:
    def __init__(self, grids: Iterable[Grid], sentences: Iterable[Sentence]) -> None:
        telling = [sentence for sentence in sentences if _tells_of_one(sentence.folded)]
        self._sizes: set[Decimal] = {abs(figure.number) for sentence in telling for figure in sentence.figures}
        self._any = bool(telling)
        for grid in grids:
            titled = _tells_of_one(fold(" ".join((*grid.headings[-2:], grid.caption))))
            if titled or any(says("context.restated", fold(column.label)) for column in grid.columns):
                self._sizes.update(abs(fact.number) for fact in grid.facts.values() if titled or is_restated(fact))
                self._any = True

    def explain(self, twins: Twins) -> bool:
        """It prints the old figure or the adjustment; or it restates, and this looks like no slip of the hand."""
        if twins.first.grid.filing is twins.second.grid.filing:
            return False
        theirs = twins.second if twins.second.grid.filing.index else twins.first
        ours = twins.other(theirs)
        printed = {abs(theirs.number), abs(abs(ours.number) - abs(theirs.number))} & self._sizes
        return bool(printed) or is_restated(ours) or (self._any and twins.digits_kept < _TELLING_DIGITS)


def _tells_of_one(folded: str) -> bool:
    return says("statements.restating", folded) and not says("statements.not_restating", folded)
