"""What a figure's own table says of it: a mistyped figure breaks the sum that it is part of."""

from collections.abc import Iterable, Sequence
from decimal import Decimal

from crossfoot.language.indicators import bare_label
from crossfoot.language.vocabulary import says
from crossfoot.observations.model import Fact
from crossfoot.records.interval import last_place
from crossfoot.records.slips import significant_digits

_LONGEST_SUM = 60
_ROUNDING_TAKEN_UP = 3  # in the last place
_LONG = 6  # digits, with which a sum that is one out is still no chance


def adds_up(fact: Fact) -> bool:
    """Roughly, as only runs of neighbouring cells are tried, down its column and along its row."""
    down, across = _like(fact, fact.grid.down(fact.column)), _like(fact, fact.grid.across(fact.row))
    main = down if fact.row.of_which else [other for other in down if not other.row.of_which]
    # Read upwards, a total that stands over its parts is one that follows them.
    return _is_sole_part(down) or any(_in_a_sum(line, fact) for line in (main, down[::-1], across))


def is_bridged(one: Fact, other: Fact) -> bool:
    """Whether a row beside the smaller makes up the difference, so that the larger is the two rows together."""
    smaller, larger = sorted((one, other), key=_size)
    gap = _size(larger) - _size(smaller)
    return any(_size(beside) == gap for beside in smaller.grid.down(smaller.column) if beside is not smaller)


def takes_up_rounding(one: Fact, other: Fact) -> bool:
    """`Other` is often the total less the rounded rows above it."""
    rows = (one.row, other.row)
    is_other = any(says("statements.residual", bare_label(row.label)) and not row.is_total for row in rows)
    return (
        is_other and abs(_size(one) - _size(other)) <= _ROUNDING_TAKEN_UP * last_place(one.number) * one.operand.scale
    )


def _size(fact: Fact) -> Decimal:
    return abs(fact.number) * fact.operand.scale


def _like(fact: Fact, line: Iterable[Fact]) -> list[Fact]:
    return [other for other in line if other.number and other.role is fact.role]


def _is_sole_part(column: Sequence[Fact]) -> bool:
    return len(column) == 2 and column[1].row.is_total and column[0].number == column[1].number


def _in_a_sum(line: Sequence[Fact], fact: Fact) -> bool:
    at = line.index(fact)
    numbers = [
        -abs(other.number) if other.row.less and other.row is not line[0].row else other.number for other in line
    ]
    for last in range(at, min(len(line), at + _LONGEST_SUM)):
        slack = last_place(numbers[last]) if significant_digits(numbers[last]) >= _LONG else 0
        short = numbers[last]
        for first in range(last - 1, max(-1, last - _LONGEST_SUM), -1):
            short -= numbers[first]
            if first <= at and last - first > 1 and abs(short) <= slack:
                return True
    return False
