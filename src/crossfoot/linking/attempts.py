"""Try a claim against each choice of lines and periods that its words allow."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from crossfoot.expression import bounds
from crossfoot.facts.model import Fact, Role
from crossfoot.fit import Fit
from crossfoot.interval import last_place
from crossfoot.linking.claim import Amount, Claim, Combined, Mention, Timing, amounts
from crossfoot.linking.discourse import Passage
from crossfoot.linking.index import LineIndex
from crossfoot.linking.lines import Line
from crossfoot.linking.matching import likeness, match
from crossfoot.linking.recomputing import Sum, fit_of, is_bound, printed_sums, sums_for

_MOST_SEARCHED = 50
_MOST_LINES = 12
_MOST_GUESSED_LINES = 8
_MOST_PAIRED = 5


class Candidate(NamedTuple):
    line: Line
    features: dict[str, float]
    likeness: float


@dataclass(slots=True, eq=False)
class Attempt:
    claim: Claim
    timing: Timing
    candidates: tuple[Candidate, ...]  # one for each mention
    facts: tuple[Fact, ...]
    sum: Sum
    fit: Fit
    value: float  # of the arithmetic
    digits: float  # how many digits would have to meet by chance for a wrong link to fit
    sureness: float = 0.0  # that these are the facts meant, judged without the figure's own value

    @property
    def lines(self) -> tuple[Line, ...]:
        return tuple(candidate.line for candidate in self.candidates)


class Finder:
    """Finds the attempts for the claims of one sentence."""

    def __init__(self, passage: Passage, index: LineIndex) -> None:
        self._passage, self._index = passage, index
        self._found: dict[object, list[Line]] = {}
        self._matched: dict[tuple[object, Line], Candidate] = {}

    def attempts(self, claim: Claim) -> list[Attempt]:
        attempts: list[Attempt] = []
        most = _MOST_GUESSED_LINES if claim.guessed else _MOST_LINES
        for timing in claim.timings:
            for choice in self._choices(claim, timing, most if not timing.rank else most // 2):
                attempts += _computed(claim, timing, choice)
            if claim.earlier or isinstance(claim.quantity, Combined):
                attempts += self._printed(claim, timing)
        return attempts

    def knows(self, mention: Mention) -> bool:
        """Whether any table has a line of this name, in whatever period."""
        return any(self._candidate(mention, line).features["name in table"] > 0.7 for line in self._lines(mention)[:5])

    def _lines(self, mention: Mention) -> list[Line]:
        key = mention.terms.key
        if key not in self._found:
            self._found[key] = self._index.search(
                mention.terms, self._passage.sentence.block, _MOST_SEARCHED, self._passage.headings
            )
        return self._found[key]

    def _candidate(self, mention: Mention, line: Line) -> Candidate:
        key = (mention.text, line)
        if key not in self._matched:
            features = match(mention, line, self._passage)
            self._matched[key] = Candidate(line, features, likeness(features))
        return self._matched[key]

    def _best(self, mention: Mention, lines: list[Line], most: int) -> list[Candidate]:
        return sorted((self._candidate(mention, line) for line in lines[: most * 2]), key=lambda c: -c.likeness)[:most]

    def _choices(self, claim: Claim, timing: Timing, most: int) -> Iterator[tuple[Candidate, ...]]:
        first, *others = claim.mentions
        if not others:
            yield from (
                (candidate,) for candidate in self._best(first, _usable(claim, timing, first, self._lines(first)), most)
            )
            return
        for head in self._best(first, _usable(claim, timing, first, self._lines(first)), min(most, _MOST_PAIRED)):
            partners = [
                self._partners(claim, timing, mention, head, _MOST_PAIRED if mention is others[-1] else 1)
                for mention in others
            ]
            yield from ((head, *rest) for rest in product(*partners))

    def _partners(self, claim: Claim, timing: Timing, mention: Mention, head: Candidate, most: int) -> list[Candidate]:
        """The best in the first line's own table, where a total may have no name, then the best anywhere."""
        lines = [line for line in _usable(claim, timing, mention, self._lines(mention)) if line is not head.line]
        totals = [
            line
            for line in _usable(claim, timing, mention, self._index.totals(head.line.grid))
            if line is not head.line
        ]
        beside = [line for line in lines if line.grid is head.line.grid]
        if most > 1:
            beside += [line for line in totals if line.column.key == head.line.column.key and line not in beside]
        chosen = [*self._best(mention, beside, min(most, 2)), *self._best(mention, lines, most)]
        return list({candidate.line: candidate for candidate in chosen}.values())[:most]

    def _printed(self, claim: Claim, timing: Timing) -> Iterator[Attempt]:
        """A table may hold the share or the change itself, under a label with the words of both indicators."""
        parts = amounts(claim.quantity)
        if timing.periods[parts[0].slot] is None or not (claim.earlier or claim.figure.unit.is_rate):
            return
        roles = (Role.CHANGE, Role.GROWTH) if claim.earlier else (Role.SHARE, Role.LEVEL)
        period, mention = timing.periods[parts[0].slot], self._joined(claim)
        lines = [line for line in self._lines(parts[0].mention) + self._lines(mention) if line.role in roles]
        lines = [
            line
            for line in dict.fromkeys(lines)
            if line.first.unit.is_rate == claim.figure.unit.is_rate and line.at(period)
        ]
        for candidate in self._best(mention, lines, _MOST_PAIRED):
            fact = candidate.line.at(period)
            assert fact
            for found in printed_sums(claim, fact):
                yield _attempt(claim, timing, (candidate,), (fact,), found)

    def _joined(self, claim: Claim) -> Mention:
        first, *others = claim.mentions
        if not others:
            return first
        names = [mention.text for mention in claim.mentions]
        return Mention(" / ".join(names), self._passage.glossary.joined(names), first.clause, first.inherited)


def _usable(claim: Claim, timing: Timing, mention: Mention, lines: list[Line]) -> list[Line]:
    """Those that have a figure for each period in which the claim needs this indicator, of a kind that could serve."""
    periods = [
        timing.periods[amount.slot]
        for amount in amounts(claim.quantity) + amounts(claim.earlier)
        if amount.mention is mention
    ]
    is_level = not claim.earlier and isinstance(claim.quantity, Amount)
    if not claim.figure.unit.is_rate:
        lines = [line for line in lines if not line.first.unit.is_rate]
    elif is_level:
        lines = [line for line in lines if line.first.unit.is_rate or abs(line.first.number) < 1000]
    elif not claim.earlier:
        lines = [line for line in lines if line.role is Role.LEVEL]
    else:
        lines = [line for line in lines if line.role in (Role.LEVEL, Role.SHARE)]
    return [line for line in lines if all(line.at(period) for period in periods)]


def _computed(claim: Claim, timing: Timing, choice: tuple[Candidate, ...]) -> list[Attempt]:
    line_of = {mention: candidate.line for mention, candidate in zip(claim.mentions, choice, strict=True)}
    used = amounts(claim.earlier) + amounts(claim.quantity)
    facts = {amount: fact for amount in used if (fact := line_of[amount.mention].at(timing.periods[amount.slot]))}
    if len(set(facts.values())) < len(facts):
        return []
    with suppress(ArithmeticError):
        return [
            _attempt(claim, timing, choice, tuple(facts.values()), found)
            for found in sums_for(claim, facts.__getitem__)
        ]
    return []


def _attempt(
    claim: Claim, timing: Timing, choice: tuple[Candidate, ...], facts: tuple[Fact, ...], found: Sum
) -> Attempt:
    possible = bounds(found.expression)
    low, high = float(possible.low), float(possible.high)
    stated = found.stated
    size = float(abs(stated.number) * stated.scale)
    step = float(last_place(stated.number.normalize()) * stated.scale)
    digits = 0.0 if is_bound(claim) else math.log10(max(1.0, size / (step + high - low)))
    # Most attempts are far off, and that is quicker to see in floats.
    far = (
        not is_bound(claim)
        and abs(float(stated.number * stated.scale) - (low + high) / 2) > 2 * step + high - low + size / 8
    )
    return Attempt(
        claim, timing, choice, facts, found, Fit.FAILS if far else fit_of(claim, found), (low + high) / 2, digits
    )
