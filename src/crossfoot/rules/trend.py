"""Words about the course of something, against its values: `逐年上升`, `先降后升`, `保持稳定`, "increased each year".

When a period is added to the tables, these words are easily left as they were. A steady trend conflicts when one step
goes the other way. A loose one is a doubt when the last value is on the wrong side of the first, and a conflict only
when every step goes the other way. An interim period is not set against whole years.
"""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import groupby, pairwise

from crossfoot.language.periods import Period
from crossfoot.language.times import in_digits
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.lines import Line
from crossfoot.observations.mentions import Mention
from crossfoot.observations.model import Observation
from crossfoot.records.checks import Check, Verdict
from crossfoot.records.expression import value
from crossfoot.rules.courses import Outcome, judged, mentions, sign_of, subjects_of
from crossfoot.rules.material import Material

RULE = "trend"
_LEAST_VALUES = 3  # two are a move, which `movement` judges
# Writers call much "stable". In the unlabelled filings few that did so had swung by half, and hardly any had doubled.
_STABLE, _NOT_STABLE = Decimal("1.1"), (Decimal("1.5"), Decimal(2))
_LEAST_POINTS = Decimal("0.05")  # by which a rate must swing too, since 1% and 2% are both small


def find_checks(material: Material) -> Iterator[Check]:
    for mention, words in mentions(material, "trend", "turn", "stable"):
        recent = pattern("trends.last_years").search(in_digits(words[0]))
        periods = material.filing.calendar.last_years(int(recent["count"])) if recent else mention.periods
        if periods is not None and len(periods) < 2:
            continue
        for lines, is_sure in subjects_of(material, mention, _LEAST_VALUES):
            courses = [(line, _course(line, periods or ())) for line in lines]
            outcomes = [_outcome(mention, words, *found) for found in courses if len(found[1]) >= _LEAST_VALUES]
            # English has only words such as "each year", which take in whatever periods a table gives.
            is_dated = periods is not None or not lines[0].first.place.cell or words[0].isascii()
            yield from judged(RULE, mention.sentence.place(mention.span), outcomes, is_sure=is_sure and is_dated)


def _course(line: Line[Observation], periods: Sequence[Period]) -> list[tuple[int, Observation]]:
    """The values within some periods, oldest first, each with the month in which it ends."""
    ends = {period.end for period in periods}
    dated = {one.period.end: one for one in line.facts if one.period and not one.nil}
    return [(end, dated[end]) for end in sorted(dated) if not ends or end in ends]


def _outcome(
    mention: Mention, words: re.Match[str], line: Line[Observation], course: list[tuple[int, Observation]]
) -> Outcome:
    ends, values = zip(*course, strict=True)
    years = values if ends[-1] - ends[-2] == 12 else values[:-1]
    sizes, latest = [value(one.operand) for one in years], value(values[-1].operand)
    groups = words.groupdict()
    if len({one.unit.is_rate for one in values}) > 1:
        verdict = None
    elif "way" not in groups:
        verdict = steadiness(sizes, is_rate=line.first.unit.is_rate)
    elif "manner" not in groups:
        verdict = _turn(sizes, latest, sign_of(words["way"]))
    else:
        clause = mention.sentence.folded[mention.lead[0] : words.end()]
        steady = says("trends.steady", words["manner"]) and not says("trends.on_the_whole", clause)
        verdict = _direction(sizes, latest, sign_of(words["way"]), steady=steady)
    return Outcome(verdict, line, years)


def _steps(sizes: Sequence[Decimal], sign: int) -> list[int]:
    """1 for each step that goes the way of the words, -1 for one against them, and 0 for no change."""
    return [int(later.compare(earlier)) * sign for earlier, later in pairwise(sizes)]


def _direction(years: list[Decimal], latest: Decimal, sign: int, *, steady: bool) -> Verdict | None:
    steps, overall = _steps(years, sign), [int(end.compare(years[0])) * sign for end in (years[-1], latest)]
    if max(years) <= 0:
        # A loss or an outflow that "grows" may go either way.
        return Verdict.CONFLICTS if steady and {1, -1} <= set(steps) else None
    if min(steps) > 0 or (not steady and overall[0] > 0):
        return Verdict.AGREES
    if steady and min(steps) < 0:
        return Verdict.CONFLICTS
    if max(overall) < 0:
        return Verdict.CONFLICTS if len(steps) > 1 and max(steps) < 0 else Verdict.DOUBTFUL
    return None


def _turn(years: list[Decimal], latest: Decimal, sign: int) -> Verdict | None:
    """For a course that is said to go one way and then the other. The turn may come in an interim period."""
    ways = [[way for way, _ in groupby(filter(None, _steps(sizes, sign)))] for sizes in (years, [*years, latest])]
    if [1, -1] in ways:
        return Verdict.AGREES
    turns = any(step == (1, -1) for step in pairwise(ways[1]))
    return None if turns or min(years) < 0 else Verdict.CONFLICTS


def steadiness(sizes: Sequence[Decimal], *, is_rate: bool, limits: Sequence[Decimal] = _NOT_STABLE) -> Verdict | None:
    """The verdict on calling some values stable. `limits` are their spreads for a doubt and a conflict."""
    low, high = (min(sizes), max(sizes)) if max(sizes) > 0 else (-max(sizes), -min(sizes))
    if high <= low * _STABLE:
        return Verdict.AGREES
    if high < low * limits[0] or (is_rate and high - low < _LEAST_POINTS):
        return None
    return Verdict.CONFLICTS if high >= low * limits[1] else Verdict.DOUBTFUL
