"""Trend words against the values that they speak of: `逐年上升`, `持续下降`, `呈增长趋势`.

A steady trend conflicts when one step goes the other way. A loose one is a doubt when the last value is on the wrong
side of the first, and a conflict only when every step goes the other way. An interim period is not set against whole
years. Where the words could be about several series, one that bears them out is enough.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

from crossfoot.language.periods import Period
from crossfoot.language.text import Span
from crossfoot.language.times import in_digits
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.lists import goes_on, is_vague, lead_in
from crossfoot.observations.prose import Sentence
from crossfoot.observations.running_text import prose
from crossfoot.records.checks import Basis, Check, Message, Verdict
from crossfoot.records.expression import Operand, value
from crossfoot.rules.material import Material
from crossfoot.rules.wording.courses import Course, course_of_line, course_of_series, lines_named
from crossfoot.rules.wording.directions import sign_of
from crossfoot.rules.wording.series import (
    Series,
    habit_of,
    name_in,
    names_the_issuer,
    periods_named,
    series_by_block,
    time_before,
)

RULE = "trend"


@dataclass(frozen=True, slots=True)
class _Trend:
    sentence: Sentence
    span: Span
    lead: Span  # the words of its clause before it
    sign: int
    steady: bool

    @property
    def subject(self) -> str:
        return pattern("trends.no_name").sub("", name_in(self.sentence, self.lead)).strip()


def check_trends(material: Material) -> Iterator[Check]:
    for sentence in prose(material.sentences):
        for match in chain(
            *(pattern(f"trends.{form}").finditer(sentence.folded) for form in ("trend", "trend_after_verb"))
        ):
            trend = _trend(sentence, match)
            judged = [_judge(trend, course) for course in _courses(material, trend)] if trend else []
            checks = [check for check in judged if check]
            mildest = max(checks, key=lambda check: list(Verdict).index(check.verdict), default=None)
            alike = mildest and len({check.verdict is Verdict.AGREES for check in checks}) == 1
            if mildest and alike and len(checks) == len(judged):
                yield mildest


def _trend(sentence: Sentence, match: re.Match[str]) -> _Trend | None:
    folded = sentence.folded
    if says("trends.not_throughout", folded[folded.rfind(";", 0, match.start()) + 1 : match.start()]):
        return None
    lead = lead_in(sentence, match.start())
    steady = says("trends.steady", match["manner"]) and not says("trends.on_the_whole", folded[lead[0] : match.end()])
    return _Trend(sentence, match.span(), lead, sign_of(match["way"]), steady)


def _periods(material: Material, trend: _Trend) -> tuple[Period, ...] | None:
    """None where the sentence names no time."""
    sentence, calendar = trend.sentence, material.filing.calendar
    if recent := pattern("trends.last_years").search(in_digits(sentence.folded[slice(*trend.span)])):
        return calendar.last_years(int(recent["count"]))
    times = time_before(sentence, trend.span[0])
    if not times:
        return None
    whole_report = is_vague(sentence, times) and not goes_on(sentence, times)
    return periods_named(sentence, times, habit_of(material)) or (calendar.reported if whole_report else ())


def _courses(material: Material, trend: _Trend) -> list[Course]:
    sentence, periods = trend.sentence, _periods(material, trend)
    if periods is not None and len(periods) < 2:
        return []
    stated = _series_meant(material, trend)
    courses = [course_of_series(series, sentence) for series in stated]
    if not stated and periods and not says("series.reason", sentence.folded[: trend.span[0]]):
        lines = lines_named(material, sentence, trend.subject, is_own=names_the_issuer(sentence, trend.lead))
        courses = [course for line in lines if len((course := course_of_line(line)).points) > 2]
    return [_within(course, periods or ()) for course in courses]


def _within(course: Course, periods: Sequence[Period]) -> Course:
    ends = {period.end for period in periods}
    return Course(tuple(point for point in course.points if not ends or point[0].end in ends), course.basis)


def _series_meant(material: Material, trend: _Trend) -> list[Series]:
    sentence, subject = trend.sentence, trend.subject
    lists = [series for series in series_by_block(material).get(sentence.block, ()) if len(series.figures) > 2]
    own = [series for series in lists if series.sentence is sentence]
    since = sentence.folded.rfind(";", 0, trend.span[0])
    before = [series for series in own if since < series.figures[0].start < trend.span[0]]
    if following := [series for series in own if not series.name and 0 <= series.lead[0] - trend.span[1] <= 1]:
        return [] if following[0].is_change else following
    if not subject or pattern("trends.its_share").fullmatch(subject):
        # With no subject of its own, it must come straight after its figures.
        if not before or trend.lead[0] - before[-1].figures[-1].end > 1:
            return []
        amounts = says("trends.its_amount", sentence.folded[slice(*trend.lead)]) and not subject
        return [
            s for s in before if (s.figures[0].unit.is_rate if subject else not (amounts and s.figures[0].unit.is_rate))
        ]
    key = material.glossary.terms(subject).key
    named = [series for series in lists if not series.is_change and material.glossary.terms(series.name).key == key]
    return [series for series in named if series in before] or named if key else []


def _judge(trend: _Trend, course: Course) -> Check | None:
    points = course.points
    last, before_last = (points[at][0].end for at in (-1, -2)) if len(points) > 2 else (0, 0)
    years = [operand for _, operand in (points if last - before_last == 12 else points[:-1])]
    if len(years) < 2 or len({operand.scale < 1 for operand in years}) > 1:
        return None
    steps = [_sign(earlier, later) * trend.sign for earlier, later in pairwise(years)]
    overall = [_sign(years[0], end) * trend.sign for end in (years[-1], points[-1][1])]
    if all(operand.number <= 0 for operand in years):
        # A loss or an outflow that "grows" may go either way.
        return _check(trend, course, Verdict.CONFLICTS, years) if trend.steady and {1, -1} <= set(steps) else None
    if min(steps) > 0 or (not trend.steady and overall[0] > 0):
        return _check(trend, course, Verdict.AGREES, years)
    if trend.steady and min(steps) < 0:
        return _check(trend, course, Verdict.CONFLICTS, years)
    if max(overall) < 0:
        return _check(
            trend, course, Verdict.CONFLICTS if len(steps) > 1 and max(steps) < 0 else Verdict.DOUBTFUL, years
        )
    return None


def _sign(earlier: Operand, later: Operand) -> int:
    return int(value(later).compare(value(earlier)))


def _check(trend: _Trend, course: Course, verdict: Verdict, values: list[Operand]) -> Check:
    subject = trend.sentence.place(trend.span)
    words = {"words": subject.text, "values": " → ".join(operand.place.text for operand in values)}
    message = Message("wording.trend_agrees" if verdict is Verdict.AGREES else "wording.trend_differs", words)
    cited = tuple(operand.place for operand in values)
    sureness = 1.0 if course.basis is Basis.SENTENCE else 0.9
    return Check(RULE, verdict, subject, message, cited=cited, basis=course.basis, sureness=sureness)
