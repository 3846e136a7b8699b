"""`impossible-date`: a date that cannot be right, whatever the rest of the filing says.

It finds `6月31日`, the years 22016 and 2109, a range that ends before it starts, and a period that is listed twice or
compared with itself, as in `2023年较2023年增长`. These are slips of the hand, or of copying last year's sentence.
"""

import re
from collections.abc import Iterator
from itertools import chain, pairwise

from crossfoot.language.dates import PrintedDate, find_dates
from crossfoot.language.times import has_year
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.lists import time_lists
from crossfoot.observations.prose import Sentence
from crossfoot.observations.running_text import CellText, cell_texts, prose
from crossfoot.records.checks import Check
from crossfoot.rules.material import Material
from crossfoot.rules.reporting import fault

RULE = "impossible-date"

RunningText = Sentence | CellText

_FOUR_DIGITS = re.compile(r"\d{4}")
_YEAR_TWICE = re.compile(r"((?:19|20)\d\d)\D{1,30}\1|((?:19|20)\d\d)\D{1,2}[\d-]{1,4}\D{1,30}\2")
_NEAR_YEARS = 10
_FAR_YEARS = 75


def find_checks(material: Material) -> Iterator[Check]:
    now = material.filing.calendar.current.year
    for text in chain[RunningText](prose(material.sentences), cell_texts(material.filing)):
        if _FOUR_DIGITS.search(text.folded):
            dates = find_dates(text.folded)
            yield from _long_years(text, now)
            yield from filter(None, (_no_such_day(text, date, now) for date in dates))
            yield from _backward_ranges(text, dates)
            if isinstance(text, Sentence) and text.figures and _YEAR_TWICE.search(text.folded):
                yield from _repeated_periods(text)


def _long_years(text: RunningText, now: int) -> Iterator[Check]:
    for key in ("dates.long_year", "dates.long_year_after_day"):
        matches = list(pattern(key).finditer(text.folded))
        for match in matches if len(matches) == 1 else ():  # several are the numbers of a list, run into its years
            year = match["year"]
            # A digit typed twice. Any other fifth digit may be a footnote mark, or the end of another figure.
            meant = {year[:at] + year[at + 1 :] for at in range(4) if year[at] == year[at + 1]}
            near = sorted(other for other in meant if abs(int(other) - now) <= _NEAR_YEARS)
            if near:
                expected = near[0] if len(near) == 1 else None
                yield fault(RULE, "long_year", text.place(match.span()), expected=expected)


def _no_such_day(text: RunningText, date: PrintedDate, now: int) -> Check | None:
    if date.value is None:
        # 00 stands for a day that is not known, and 42 is a day run into the next item's number.
        is_day = date.day is None or 0 < date.day < 40
        return fault(RULE, "no_such_date", text.place((date.start, date.end))) if is_day else None
    if abs(date.year - now) < _FAR_YEARS or says("dates.far_off", text.folded):
        return None
    year = str(date.year)
    swaps = [year[:at] + year[at + 1] + year[at] + year[at + 2 :] for at in range(3)]
    meant = next((other for other in swaps if abs(int(other) - now) <= _NEAR_YEARS), None)
    if not meant and date.year < now + 2 * _FAR_YEARS:
        return None
    at = text.folded.index(year, date.start)
    return fault(RULE, "far_year", text.place((at, at + 4)), expected=meant)


def _backward_ranges(text: RunningText, dates: list[PrintedDate]) -> Iterator[Check]:
    folded = text.folded
    spans = [
        ((first.start, first.end), (last.start, last.end))
        for first, last in pairwise(dates)
        if pattern("dates.range").fullmatch(folded, first.end, last.start)
        and (last.year, last.month, last.day or 31) < (first.year, first.month, first.day or 1)
    ]
    years = pattern("dates.year_span").finditer(folded)
    spans += [(match.span("first"), match.span("last")) for match in years if match["last"] < match["first"]]
    for first, last in spans:
        if not says("dates.moved", folded[max(0, first[0] - 60) : first[0]]):
            yield fault(RULE, "ends_before_start", text.place(last), text.place(first))


def _repeated_periods(sentence: Sentence) -> Iterator[Check]:
    lists = time_lists(sentence)
    folded = sentence.folded
    for times in lists:
        for earlier, later in pairwise(times.members):
            words = folded[slice(*later)]
            # Two things may well happen on one day.
            is_period = has_year(words) and not any(date.day for date in find_dates(words))
            if words == folded[slice(*earlier)] and is_period and len(times.members) > 2:
                yield fault(RULE, "listed_twice", sentence.place(later), sentence.place(earlier))
    for first, second in pairwise(lists):
        compared = pattern("dates.compared").fullmatch(folded, first.end, second.start)
        if compared and pattern("dates.moves").match(folded, second.end):
            words = folded[second.start : second.end]
            if has_year(words) and words == folded[first.start : first.end]:
                yield fault(RULE, "compared_with_itself", *(sentence.place((t.start, t.end)) for t in (second, first)))
