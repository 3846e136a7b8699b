"""Work a candidate out, and see whether the figure fits."""

from contextlib import suppress
from dataclasses import dataclass

from crossfoot.linking.candidates import Candidates
from crossfoot.linking.claim import Claim
from crossfoot.linking.index import LineIndex
from crossfoot.linking.lines import Line
from crossfoot.linking.recomputing import Sum, fit_of, is_bound, printed_sums, sums_for
from crossfoot.linking.ways import Form
from crossfoot.observations.model import Fact
from crossfoot.records.expression import bounds
from crossfoot.records.fit import Fit

# Of a figure that has nothing to do with a cell, the chance that it has the cell's magnitude and first digit.
_CHANCE_OF_FIRST_DIGIT = 0.2


@dataclass(frozen=True, slots=True, eq=False)
class Attempt:
    """The floats are for weighing the link. Whether the figure fits is decided in decimals."""

    claim: Claim
    lines: tuple[Line, ...]  # one for each indicator
    facts: tuple[Fact, ...]
    sum: Sum
    fit: Fit
    value: float  # of the arithmetic, in the figure's printed unit
    width: float  # of its interval, likewise

    @property
    def is_reversed(self) -> bool:
        """It would fit but for its direction word."""
        gap = abs(self.value + float(self.claim.figure.number))
        return self.claim.earlier is not None and not self.fit.holds and 2 * gap < self.claim.coarseness + self.width

    @property
    def likelihood(self) -> float:
        """That this figure is printed, if these are the facts meant and nothing slipped."""
        if not self.fit.holds:
            return 0.0
        size, step = abs(float(self.claim.figure.number)), self.claim.coarseness
        if is_bound(self.claim):
            return 1.0 if abs(abs(self.value) - size) < size / 6 else chance(self.claim)
        return step / (step + self.width)


def chance(claim: Claim) -> float:
    """That just this figure is printed, where no cell has to do with it."""
    size = abs(float(claim.figure.number))
    return _CHANCE_OF_FIRST_DIGIT * (claim.coarseness / size if size else 1)


def attempt(candidates: Candidates, at: int, index: LineIndex) -> Attempt | None:
    """None where the cells cannot give such a figure. Of several sums, the one that fits best."""
    way = candidates.ways[candidates.way[at]]
    claim, printed = way.claim, way.form is Form.PRINTED_MOVE
    line_of = dict(zip(claim.mentions, candidates.lines(at), strict=True))
    fact_of = {a: index.facts[index.at(way.periods[a.slot]).item(line_of[a.mention])] for a in way.amounts}
    facts, lines = tuple(fact_of.values()), tuple(index.lines[line] for line in line_of.values())
    if len(set(facts)) == len(facts):
        with suppress(ArithmeticError):
            sums = printed_sums(claim, facts[0]) if printed else sums_for(claim, fact_of.__getitem__)
            return min((_worked(claim, lines, facts, found) for found in sums), key=_distance, default=None)
    return None


def _worked(claim: Claim, lines: tuple[Line, ...], facts: tuple[Fact, ...], found: Sum) -> Attempt:
    low, high = (float(end / found.stated.scale) for end in bounds(found.expression))
    return Attempt(claim, lines, facts, found, fit_of(claim, found), (low + high) / 2, high - low)


def _distance(found: Attempt) -> tuple[Fit, float]:
    return found.fit, abs(abs(found.value) - abs(float(found.claim.figure.number)))
