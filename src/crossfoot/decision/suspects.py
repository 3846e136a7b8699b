"""For each figure in a failing check: the correction that would mend it, and how likely it is to be the culprit."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from math import log2

from crossfoot.decision.solving import Solution, figures_of, holds_with, solve
from crossfoot.records.checks import Check, Verdict
from crossfoot.records.document import Place
from crossfoot.records.expression import Operand
from crossfoot.records.interval import Interval, last_place
from crossfoot.records.slips import STALE, Slip, typo

# The weights are in bits: each doubles the odds that a figure is the culprit.
_MENDS = 8.0
_BREAKS = 9.0
_BREAKS_A_COPY = 4.0  # a wrong figure is often copied into the text, or into another table
_IS_THE_SUBJECT = 1.5
_IS_THE_SUBJECT_IN_PROSE = 7.0  # prose is typed from the tables, and not the other way round
_TYPO = (1.0, 6.0)  # the least and the most
_TYPOS_A_DECADE = 12
_MOST_SOLUTIONS = 4

# Where a rule names one of these, it has seen more than the arithmetic shows.
_NAMED = {slip.message.key for slip in (Slip.DIRECTION, Slip.PERIOD, Slip.SWAP, Slip.DENOMINATOR, Slip.SIGN, Slip.UNIT)}
_NAMED.add(STALE.key)


@dataclass(frozen=True, slots=True, eq=False)
class Suspect:
    operand: Operand
    correction: Decimal
    slip: Slip | None
    mends: tuple[Check, ...]
    breaks: tuple[Check, ...]
    prior: float  # all but what it mends

    @property
    def place(self) -> Place:
        return self.operand.place

    def odds(self, mends: Sequence[Check]) -> float:
        """Given those of the checks that it mends which nothing else explains yet."""
        weights: dict[frozenset[str], float] = {}
        for check in mends:
            key = _what_it_compares(check)
            weights[key] = max(weights.get(key, 0.0), _weight(check, self.place))
        subject = any(check.subject == self.place for check in mends)
        lead = (_IS_THE_SUBJECT if self.place.cell else _IS_THE_SUBJECT_IN_PROSE) if subject else 0.0
        return self.prior + lead + _MENDS * sum(weights.values())


def _weight(check: Check, place: Place) -> float:
    if check.subject != place and check.slip and check.slip.key in _NAMED:
        return 0.0
    return 1.0 if check.verdict is Verdict.CONFLICTS else 0.5


def _what_it_compares(check: Check) -> frozenset[str]:
    """The same for a check turned round, for a sentence that is repeated, and for the checks of one cause."""
    if check.cause:
        return frozenset([check.cause])
    return frozenset(f"{o.place.text} {o.place.context}" for o in figures_of(check))


def is_copy(check: Check) -> bool:
    return isinstance(check.expression, Operand)


def is_left_as_it_was(place: Place, checks: Sequence[Check], changed: Mapping[Place, bool]) -> bool:
    """No hand slipped on a figure that the earlier draft printed too, if its arithmetic has one that changed."""
    beside = (other for check in checks for other in (check.subject, *check.evidence))
    return changed.get(place) is False and any(map(changed.get, beside))


class Inquiry:
    def __init__(self, failing: Sequence[Check], holding: Iterable[Check], changed: Mapping[Place, bool]) -> None:
        self._changed = changed
        self._failing: dict[Place, list[Check]] = defaultdict(list)
        self._holding: dict[Place, list[Check]] = defaultdict(list)
        self._solved: dict[int, dict[Place, Solution]] = {}
        for check in failing:
            if check.expression is not None and not holds_with(check, {}):
                for place in dict.fromkeys(operand.place for operand in figures_of(check)):
                    self._failing[place].append(check)
        for check in holding:
            if check.expression is not None:
                for operand in figures_of(check):
                    if operand.place in self._failing:
                        self._holding[operand.place].append(check)

    def suspects(self) -> Iterator[Suspect]:
        for place, checks in self._failing.items():
            solutions = [solution for check in checks if (solution := self._solution(check, place))]
            solutions.sort(key=lambda solution: solution.allowed.high - solution.allowed.low)
            covered: set[int] = set()
            for solution in solutions[:_MOST_SOLUTIONS]:
                options = [self._suspect(solution, correction) for correction in _corrections(solution)]
                best = max(options, key=lambda suspect: suspect.odds(suspect.mends), default=None)
                if best and not covered.issuperset(map(id, best.mends)):
                    covered.update(map(id, best.mends))
                    yield best

    def _suspect(self, solution: Solution, correction: Decimal) -> Suspect:
        operand = solution.operand
        place, printed = operand.place, abs(operand.number)
        mends = tuple(check for check in self._failing[place] if self._holds(check, place, correction))
        breaks = tuple(
            check
            for check in self._holding[place]
            if self._holds(check, place, printed) and not self._holds(check, place, correction)
        )
        sums = len({_what_it_compares(check) for check in breaks if not is_copy(check)})
        against = _BREAKS * min(sums, 3) + _BREAKS_A_COPY * min(sum(map(is_copy, breaks)), 2)
        slip = Slip.SIGN if correction == -printed else typo(printed, correction)
        if is_left_as_it_was(place, mends, self._changed):
            slip = None
        prior = (_surprise(solution, correction) if slip else 0.0) - against - (2.0 if correction <= 0 else 0.0)
        return Suspect(operand, correction, slip, mends, breaks, prior)

    def _solution(self, check: Check, place: Place) -> Solution | None:
        if id(check) not in self._solved:
            self._solved[id(check)] = solve(check)
        return self._solved[id(check)].get(place)

    def _holds(self, check: Check, place: Place, correction: Decimal) -> bool:
        solution = self._solution(check, place)
        if solution is None:
            return holds_with(check, {place: correction})
        return Interval.rounding_to(correction).meets(solution.allowed)


def _corrections(solution: Solution) -> list[Decimal]:
    """What the arithmetic gives, and the nearest figures that are one slip from the printed one and would do."""
    printed = abs(solution.operand.number)
    step = last_place(printed)
    if solution.best.adjusted() - step.adjusted() > 24:
        return []
    nearest = solution.best.quantize(step, ROUND_HALF_UP)
    allowed = solution.allowed.widened(step / 2)
    slips = [number for number in _mistypings(printed) if allowed.low < number < allowed.high]
    slips.sort(key=lambda number: abs(number - nearest))
    return [number for number in dict.fromkeys([*slips[:3], nearest]) if number != printed]


def _mistypings(printed: Decimal) -> Iterator[Decimal]:
    step = last_place(printed)
    digits = [int(digit) for digit in reversed(f"{printed:f}".replace(".", ""))]
    yield -printed
    for at, digit in enumerate(digits):
        place = step * 10**at
        yield from (printed + (other - digit) * place for other in range(10) if other != digit)
        if at + 1 < len(digits):
            yield printed + 9 * (digit - digits[at + 1]) * place


def _surprise(solution: Solution, correction: Decimal) -> float:
    """The wider the range that would do, the more often it holds some slip by chance."""
    printed = abs(solution.operand.number)
    width = min(solution.allowed.high - solution.allowed.low, 2 * abs(correction - solution.best)) + last_place(printed)
    return min(max(log2(abs(correction - printed) / width / _TYPOS_A_DECADE), _TYPO[0]), _TYPO[1])
