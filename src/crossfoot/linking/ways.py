"""The ways in which a figure may be read: a form of arithmetic, in some periods.

Its formula gives the likeliest. The others stand by for a figure that has no formula, or whose formula is wrong.
"""

from collections.abc import Iterator
from dataclasses import replace
from enum import IntEnum
from typing import NamedTuple

from crossfoot.language.directions import Since, compared_since, direction_of
from crossfoot.language.figures import Figure
from crossfoot.language.periods import Period
from crossfoot.language.text import Span, is_chinese
from crossfoot.language.times import find_times, has_year
from crossfoot.language.units import Kind
from crossfoot.language.vocabulary import says
from crossfoot.linking.claim import Amount, Claim, Combined, Dating, Mention, Timing
from crossfoot.linking.discourse import Passage
from crossfoot.linking.index import LineIndex
from crossfoot.linking.timing import When, compared_with, named_periods, timings

_MOST_PERIODS, _MOST_PAIRS = 7, 6

Tabled = list[tuple[Period, ...]]
"""The periods of each table near the sentence."""


class Form(IntEnum):
    LEVEL = 0  # a cell holds it
    MOVE = 1  # a change or a growth, between two cells of a line
    PRINTED_MOVE = 2  # a cell holds the move
    SHARE = 3
    FORMULA = 4  # any other arithmetic


_ONE_OF_FORMS = {form: [form is other for other in Form] for form in Form}
_DATINGS, _SINCES = list(Dating), list(Since)


class Way(NamedTuple):
    form: Form
    claim: Claim
    periods: tuple[Period | None, ...]  # for the claim's slots. None stands for a table that names no period
    cost: float  # a rough order, for choosing which to try
    features: list[float]

    @property
    def period(self) -> Period | None:
        """For a move, the later."""
        return self.periods[self.claim.amounts[0].slot]

    @property
    def amounts(self) -> list[Amount]:
        """Those for which it needs a fact each."""
        return self.claim.amounts if self.form is Form.PRINTED_MOVE else self.claim.earlier_amounts + self.claim.amounts


def form_of(claim: Claim) -> Form:
    top = claim.quantity
    if isinstance(top, Amount):
        return Form.MOVE if claim.earlier else Form.LEVEL
    plain = isinstance(top.left, Amount) and isinstance(top.right, Amount) and top.left.slot == top.right.slot
    return Form.SHARE if plain and top.operator == "/" and not claim.earlier else Form.FORMULA


def ways_of(passage: Passage, figure: Figure, claims: list[Claim], index: LineIndex) -> list[Way]:
    return list(_Reader(passage, figure, claims, index).ways())


class _Reader:
    def __init__(self, passage: Passage, figure: Figure, claims: list[Claim], index: LineIndex) -> None:
        self._passage, self._figure, self._claims = passage, figure, claims
        sentence, span = passage.sentence, (figure.start, figure.end)
        self._forms = [form_of(claim) for claim in claims]
        self._direction = direction_of(sentence.folded, span)
        self._since = compared_since(sentence.folded, span)
        self._stated = [_ends(claim, timing) for claim in claims for timing in claim.timings]
        guessed = guessed_timings(passage, figure)
        self._later, self._guessed = [later for later, _ in self._stated], [timing.periods[0] for timing in guessed]
        self._now = [timing.periods[0] for timing in timings(passage, [When(None)], span)]
        spans = sorted(find_times(sentence.text), key=lambda time: _gap(time, figure, passage))
        self._spelled = [(time, found[0]) for time in spans if (found := named_periods(passage, time))]
        self._named = list(dict.fromkeys(period for _, periods in self._spelled for period in periods))
        tabled, self._interims = index.periods_near(sentence.block), index.rival_interims(sentence.filing.calendar)
        self._placed, self._tabled = _placed(passage, figure, tabled), next(iter(tabled), ())
        self._before = next((periods for time, periods in self._spelled if time[1] <= figure.start), ())
        self._after = next((periods for time, periods in self._spelled if time[1] > figure.start), ())
        phrase = sentence.folded[figure.end : figure.end + 60].split(",")[0]
        self._says_quarter, self._says_to_date = says("links.quarter", phrase), says("times.to_date", phrase)
        self._of_dating = self._dating(claims[0].timings if claims else guessed)

    def ways(self) -> Iterator[Way]:
        figure, direction, periods = self._figure, self._direction, self._periods()
        moves = any(claim.earlier for claim in self._claims) or bool(direction and direction.adjacent)
        level = self._plain_claim()
        if figure.unit.kind is not Kind.POINTS or not moves:
            yield from (self._way(Form.LEVEL, level, (p,), rank) for rank, p in enumerate(periods))
            yield self._way(Form.LEVEL, level, (None,), 1)
        if direction or moves:
            move = replace(level, earlier=Amount(level.mentions[0], 1), sign=direction.sign if direction else 0)
            yield from (self._way(Form.MOVE, move, pair, rank) for rank, pair in enumerate(self._pairs(periods)))
            printed: list[Period | None] = [*periods[:2], None]
            yield from (self._way(Form.PRINTED_MOVE, move, (p, None), rank) for rank, p in enumerate(printed))
        if Form.SHARE in self._forms or (figure.unit.kind is Kind.PERCENT and not moves):
            whole = Amount(Mention("", self._passage.inherited.terms), 0)
            share = replace(level, quantity=Combined("/", level.quantity, whole))
            shared: list[Period | None] = [*periods[:2], None]
            yield from (self._way(Form.SHARE, share, (p,), rank) for rank, p in enumerate(shared))
        if self._forms[:1] == [Form.FORMULA]:
            claim = self._claims[0]
            yield from (self._way(Form.FORMULA, claim, t.periods, rank) for rank, t in enumerate(claim.timings[:3]))
            if len(claim.timings) and len(claim.timings[0].periods) == 1:
                yield self._way(Form.FORMULA, claim, (None,), 1)

    def _plain_claim(self) -> Claim:
        sentence, figure = self._passage.sentence, self._figure
        first = next(iter(self._claims), None)
        mention = first.mentions[0] if first else self._passage.inherited
        stated, relation = (first.stated, first.relation) if first else (sentence.operand(figure), "=")
        return Claim(sentence, figure, stated, Amount(mention, 0), None, 0, self._direction, (), relation)

    def _periods(self) -> list[Period]:
        likely = [*self._later, *self._guessed]
        before = [earlier for now in self._now[:1] for earlier in compared_with(now, self._since, self._passage)[:1]]
        latest = [period for period in self._tabled if period.end == self._tabled[-1].end]
        periods = [*likely[:1], *self._other_interims(likely[0] if likely else None), *likely[1:2], *self._placed]
        periods += [*self._named[:3], *self._now[:2], *likely[2:], *before, *latest]
        return list(dict.fromkeys(periods))[:_MOST_PERIODS]

    def _other_interims(self, period: Period | None) -> list[Period]:
        """For a period that the sentence gives only as 一期 or as one of 报告期."""
        text = self._passage.sentence.text
        dated = any(period in periods and has_year(text[slice(*span)]) for span, periods in self._spelled)
        if not period or dated or not is_chinese(text) or not any(map(period.matches, self._interims)):
            return []
        return [other if period.months else Period(other.end) for other in self._interims]

    def _pairs(self, periods: list[Period]) -> list[tuple[Period, Period]]:
        pairs = [(later, earlier) for later, earlier in self._stated if earlier]
        for later in periods[:3]:
            named = [period for period in self._named if 0 < later.end - period.end <= 12]
            pairs += [(later, earlier) for earlier in (*compared_with(later, self._since, self._passage), *named[:2])]
        return list(dict.fromkeys(pairs))[:_MOST_PAIRS]

    def _way(self, form: Form, claim: Claim, periods: tuple[Period | None, ...], rank: int) -> Way:
        later, earlier = claim.periods_in(periods)
        foreseen = (Form.MOVE if form is Form.PRINTED_MOVE else form) in self._forms
        features = [*_ONE_OF_FORMS[form], foreseen, min(rank, 4) / 4, not rank, *self._of_period(later)]
        cost = 0.35 * min(rank, 3) + (0 if foreseen else 0.6 if self._forms else 0.2)
        return Way(form, claim, periods, cost, [*features, *self._of_dating, *self._of_pair(later, earlier)])

    def _of_period(self, period: Period | None) -> list[float]:
        if period is None:
            return [True, *[False] * 20]
        is_quarter = period.months == 3
        return [
            False,
            period in self._later[:1],
            period in self._later,
            period in self._guessed[:1],
            period in self._guessed,
            period in self._named,
            period in self._before,
            period in self._after,
            period in self._now[:1],
            period in self._now,
            period in self._passage.context_periods,
            period.end == self._passage.sentence.filing.calendar.current.end,
            is_quarter,
            not period.months,
            period in self._placed[:1],
            period in self._placed,
            period in self._tabled,
            bool(self._tabled) and period.end == self._tabled[-1].end,
            is_quarter and self._says_quarter,
            not is_quarter and self._says_quarter,
            is_quarter and self._says_to_date,
        ]

    def _dating(self, timings: tuple[Timing, ...]) -> list[float]:
        return [
            *(bool(timings) and timings[0].dating is kind for kind in _DATINGS),
            *(self._since is since for since in _SINCES),
            min(len(self._named), 4) / 4,
            len(self._now) > 1,
        ]

    def _of_pair(self, later: Period | None, earlier: Period | None) -> list[float]:
        if not later or not earlier:
            return [False] * 5
        return [
            (later, earlier) in self._stated[:1],
            (later, earlier) in self._stated,
            earlier in self._named,
            earlier in compared_with(later, self._since, self._passage)[:1],
            later.end - earlier.end == 12,
        ]


def _ends(claim: Claim, timing: Timing) -> tuple[Period, Period | None]:
    return timing.periods[claim.amounts[0].slot], claim.periods_in(timing.periods)[1]


def guessed_timings(passage: Passage, figure: Figure) -> tuple[Timing, ...]:
    return timings(passage, [_when(passage, figure)], (figure.start, figure.end))


def _placed(passage: Passage, figure: Figure, tabled: Tabled) -> list[Period]:
    """For one of a list: the period at its place in each table that has as many. 一期 may be any of several."""
    run = passage.run_of(figure)
    at = run.index(figure) if is_chinese(passage.sentence.text) else -1 - run.index(figure)
    return list(dict.fromkeys(periods[at] for periods in tabled if len(periods) == len(run) > 1))[:2]


def _when(passage: Passage, figure: Figure) -> When:
    """The time that stands as far along its list as the figure does, or else the nearest."""
    run, times = passage.run_of(figure), find_times(passage.sentence.text)
    if len(run) > 1:
        before = [time for time in times if time[1] <= run[0].start]
        after = [time for time in times if time[0] >= run[-1].end]
        for listed in (before[-len(run) :], after[: len(run)]):
            if len(listed) == len(run):
                return When(listed[run.index(figure)])
        return When(before[-1] if len(before) == 1 else None, run.index(figure) + 1, len(run))
    return When(min(times, key=lambda time: _gap(time, figure, passage), default=None))


def _gap(time: Span, figure: Figure, passage: Passage) -> tuple[int, bool, int]:
    between = (time[1], figure.start) if time[1] <= figure.start else (figure.end, time[0])
    if is_chinese(passage.sentence.text):
        return 0, time[0] > figure.start, between[1] - between[0]
    figures = sum(between[0] <= other.start < between[1] for other in passage.sentence.figures)
    return figures, False, between[1] - between[0]
