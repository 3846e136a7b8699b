"""Whether rounded cells settle a figure's last digit. They may not, where the issuer works from unrounded books."""

from collections.abc import Iterable
from decimal import Decimal
from math import prod, sqrt
from statistics import NormalDist

from crossfoot.drafts.memory import Tie
from crossfoot.drafts.recomputing import Recomputed, as_it_was, value_of
from crossfoot.records.expression import Expression, bounds, operands, value
from crossfoot.records.interval import Interval, last_place

_UNSETTLED = 0.15  # the chance of another last digit, from which a figure is left for a person
_TOSS_UP = 0.4  # the same, where the cells are so long that their last place is a trifle
_MOSTLY = 0.5  # the same, where the cells have lost places, whatever the habit
_LONG = 7  # digits
_SLIPS = 0.03  # how often a figure that was worked from the printed cells misses them all the same
_PRIOR = 1 / 3  # the odds that a filing works from its books
_HABIT = 5  # the most that a filing's other figures weigh, as odds, since its chapters have different authors


class Rounding:
    """`ties` are those of the earlier draft's prose, one to a figure. They show how its figures were worked out."""

    def __init__(self, ties: Iterable[Tie]) -> None:
        worked = (tie for tie in ties if len(tie.terms) > 2)
        self._habit = min(max(_PRIOR * prod(map(_odds_of_books, worked)), 1 / _HABIT), _HABIT)

    def leaves_open(self, found: Recomputed) -> bool:
        """A result that falls just half way may be rounded either way, whatever the issuer's habit."""
        step, odds = _step(found.tie), self._habit * _odds_of_books(found.tie)
        if (unrounded := _chance_of_another_digit(found.expression, step)) > _MOSTLY and _is_coarser(found):
            return True
        chance = odds / (1 + odds) * unrounded
        if any(len(operand.number.as_tuple().digits) >= _LONG for operand in found.now[1:]):
            return chance >= _TOSS_UP
        return chance >= _UNSETTLED or (chance > 0 and 2 * abs(value(found.expression).remainder_near(step)) == step)


def _is_coarser(found: Recomputed) -> bool:
    """Whether a cell has lost places, as in a table recast in a larger unit. Its earlier digits then show no habit."""
    cells = zip(found.tie.terms[1:], found.now[1:], strict=True)
    return any(last_place(now.number) * now.scale > last_place(was.number) * was.scale for was, now in cells)


def _odds_of_books(tie: Tie) -> float:
    """How much likelier the figure was to be what it was if it came from the books, and not from its cells."""
    if tie.relation != "=" or tie.was:
        return 1
    earlier, printed, step = as_it_was(tie.formula), tie.stated.number * tie.stated.scale, _step(tie)
    try:
        chance = _chance_of_another_digit(earlier, step)
    except ArithmeticError:
        return 1
    # A figure that only held as a round number says nothing of how it was worked.
    if chance < _UNSETTLED or not Interval.exactly(printed).widened(step / 2).meets(bounds(earlier)):
        return 1
    return chance / _SLIPS if 2 * abs(value(earlier) - printed) > step else (1 - chance) / (1 - _SLIPS)


def _chance_of_another_digit(expression: Expression, step: Decimal) -> float:
    """That the unrounded operands give a result which rounds otherwise. Each is anywhere within its own rounding."""
    low, high = bounds(expression)
    if low == high:
        return 0
    spread = NormalDist(0, float((high - low) / step) / sqrt(12 * len(list(operands(expression)))))
    off = float((value(expression) / step).remainder_near(1))
    return 1 - spread.cdf(0.5 - off) + spread.cdf(-0.5 - off)


def _step(tie: Tie) -> Decimal:
    """What a figure is rounded to. `357,651,000元` that copied a cell in thousands is rounded as the cell is."""
    stated, *cells = tie.terms
    is_copied = len(cells) == 1 and abs(value_of(tie.formula)) == abs(stated.number * stated.scale)
    return max(last_place(term.number) * term.scale for term in (tie.terms if is_copied else [stated]))
