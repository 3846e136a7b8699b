"""Whether a figure's own table vouches for it: a mistyped figure breaks the sum that it is part of."""

from collections.abc import Sequence

from crossfoot.facts.model import Fact

_LONGEST_SUM = 60


def adds_up(fact: Fact) -> bool:
    """Roughly, as only runs of neighbouring cells are tried, down its column and along its row."""
    lines = (fact.grid.down(fact.column), fact.grid.across(fact.row))
    return any(_in_a_sum([other for other in line if other.number and other.role is fact.role], fact) for line in lines)


def _in_a_sum(line: Sequence[Fact], fact: Fact) -> bool:
    if not fact.row.of_which:
        line = [other for other in line if not other.row.of_which]
    at = line.index(fact)
    numbers = [
        -abs(other.number) if other.row.less and other.row is not line[0].row else other.number for other in line
    ]
    for last in range(at, min(len(line), at + _LONGEST_SUM)):
        total = numbers[last] - numbers[last]
        for first in range(last - 1, max(-1, last - _LONGEST_SUM), -1):
            total += numbers[first]
            if first <= at and last - first > 1 and total == numbers[last]:
                return True
    return False
