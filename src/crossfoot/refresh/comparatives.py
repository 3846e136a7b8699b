"""Last period's figure is this period's comparative, so a sentence that lists both can supply it with no table."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from crossfoot.language.figures import reprint
from crossfoot.language.periods import Period
from crossfoot.language.text import Span
from crossfoot.language.vocabulary import pattern
from crossfoot.records.checks import Message
from crossfoot.refresh import series
from crossfoot.refresh.dates import Dated
from crossfoot.refresh.edits import Kind
from crossfoot.refresh.redline import Redline

Listing = dict[Span, Period]  # the figures that a sentence gives for one thing, each with its period


def listings(line: Redline, dates: Sequence[Dated], latest: Period) -> list[Listing]:
    """Only its date may set each figure apart, so `a gain of 5 in 2024 and a loss of 3 in 2023` has no listing."""
    return [*_in_parallel(line, dates), *_in_turn(line, dates), *_in_brackets(line, dates, latest)]


def carry(line: Redline, found: Sequence[Listing]) -> None:
    """Give each figure what its sentence printed for its new period, unless a table gives both.

    A row that met only some of a list's figures is not the list's own, so the sentence is believed before it.
    """
    tied = set(line.tied)
    # The brackets of `($117)` are its sign, and stand outside the figure.
    bracketed = {span for span in line.figures if line.sentence.folded[: span[0]].endswith("(")}
    for listing in filter(bracketed.isdisjoint, found):
        for span, period in listing.items():
            new = line.periods(period)
            source = next((other for other in listing if other != span and listing[other].matches(new)), None)
            if source and not {span, source} <= tied and line.is_as_it_was(span) and line.is_as_it_was(source):
                why = Message("refresh.carried", {"period": new.message})
                line.edits.pop(span, None)
                line.edit(span, _in_place_of(line, span, source), Kind.FIGURE, why)
                del line.outcomes[span]


def _in_place_of(line: Redline, span: Span, source: Span) -> str:
    """A list may print its unit only after its last figure."""
    own, other = line.figures[span], line.figures[source]
    return reprint(line.printed(span), other.number) if own.borrowed or other.borrowed else line.printed(source)


def _in_parallel(line: Redline, dates: Sequence[Dated]) -> Iterator[Listing]:
    """`$5 and $4 in 2024 and 2023`, where the sentence has that one list of dates, or each list has its own."""
    text, periods = line.sentence.text, {dated.span: dated.periods for dated in dates}
    lists = series.runs(text, list(periods)) or [[span] for span in periods if len(periods[span]) > 1]
    for run in series.runs(text, list(line.figures)):
        own = lists if len(lists) == 1 else [each for each in lists if _is_straight_after(line, run[-1], each[0])]
        named = [period for each in own[:1] for span in each for period in periods[span]]
        is_one_thing = len({line.figures[span].unit.kind for span in run}) == 1
        if is_one_thing and len(run) == len(named) == len({period.end for period in named}):
            yield dict(zip(run, named, strict=True))


def _in_turn(line: Redline, dates: Sequence[Dated]) -> Iterator[Listing]:
    """`$5 in 2024 and $4 in 2023`."""
    folded = line.sentence.folded
    own = {span: dated for span in line.figures for dated in dates if _is_straight_after(line, span, dated.span)}
    listing: Listing = {}
    for first, second in pairwise(own):
        if not pattern("drafts.next_in_turn").fullmatch(folded, own[first].span[1], second[0]):
            yield listing
            listing = {}
        elif line.figures[first].unit.kind is line.figures[second].unit.kind:
            listing |= {span: own[span].periods[-1] for span in (first, second)}
    yield listing


def _in_brackets(line: Redline, dates: Sequence[Dated], latest: Period) -> Iterator[Listing]:
    """`5万元（2023年：4万元）`. The first figure is of the last date outside brackets, or else of the latest period."""
    folded, period = line.sentence.folded, latest
    for dated in dates:
        if not folded[: dated.span[0]].rstrip().endswith("("):
            period = dated.periods[-1]
        for first, second in pairwise(line.figures):
            between = f"{folded[first[1] : dated.span[0]]}@{folded[dated.span[1] : second[0]]}"
            is_inside = first[1] <= dated.span[0] < second[0] and folded[second[1] :].lstrip().startswith(")")
            if is_inside and pattern("drafts.bracketed_date").fullmatch(between):
                yield {first: period, second: dated.periods[-1]}


def _is_straight_after(line: Redline, figure: Span, date: Span) -> bool:
    return figure[1] <= date[0] and bool(pattern("drafts.dating").fullmatch(line.sentence.folded, figure[1], date[0]))
