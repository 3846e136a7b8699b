"""Last period's figure is this period's comparative, so a sentence that lists both can supply it with no table."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from crossfoot.drafts.words import blanked
from crossfoot.language.directions import direction_of
from crossfoot.language.figures import reprint
from crossfoot.language.periods import Period
from crossfoot.language.text import Span
from crossfoot.language.vocabulary import pattern, says
from crossfoot.records.checks import Message
from crossfoot.refresh import series
from crossfoot.refresh.amounts import Amounts
from crossfoot.refresh.dates import Dated
from crossfoot.refresh.edits import Kind
from crossfoot.refresh.redline import Redline

Listing = dict[Span, Period]  # the figures that a sentence gives for one thing, each with its period

_WORD = re.compile(r"[a-z]+|[^\W\d]")


def listings(line: Redline, dates: Sequence[Dated], latest: Period) -> list[Listing]:
    """Only its date may set each figure apart, so `a gain of 5 in 2024 and a loss of 3 in 2023` has no listing."""
    found = [*_in_parallel(line, dates), *_in_turn(line, dates), *_in_brackets(line, dates, latest)]
    found = found if any(len(listing) > 1 for listing in found) else [*found, *_in_phrases(line, dates)]
    return [whole for listing in found if len(whole := _with_its_head(line, dates, listing)) > 1]


def doubt_odd_rows(line: Redline, found: Sequence[Listing], amounts: Amounts) -> None:
    """A row that gave one of a list's figures, and something else for another of its periods, was equal by chance."""
    tied = line.tied
    for listing in found:
        others = [span for span in listing if line.outcomes.get(span, True) is None]
        for span in listing.keys() & tied.keys() & line.edits.keys():
            apart = {listing[other].end - listing[span].end: line.figures[other] for other in others}
            if len(listing.keys() & tied.keys()) == 1 and amounts.is_belied(tied[span].found.tie, apart):
                del line.edits[span]
                line.outcomes[span] = tied[span].left("unsure")


def carry(line: Redline, found: Sequence[Listing], is_restated: bool, amounts: Amounts) -> None:
    """Give each figure what its sentence printed for its new period, unless a table gives it.

    A row that met only one of a list's figures is not the list's own, so the sentence is believed before it. So it is
    before a cell that has moved to another period than the figure's date has. Where the tables were restated the
    sentence may have been too, so the figure is only offered.
    """
    tied = line.tied
    for listing in found:
        for span, period in listing.items():
            new = line.periods(period)
            source = next((other for other in listing if other != span and listing[other].matches(new)), None)
            cells = amounts.periods(tied[span].found.tie) if span in tied else set()
            is_astray = bool(cells) and new.end not in {line.periods(own).end for own in cells}
            is_tabled = span in tied and len(tied.keys() & listing.keys()) > 1 and not is_astray
            if not source or is_tabled or not (line.is_as_it_was(span) and line.is_as_it_was(source)):
                continue
            whole, words = _with_sign(line, span), _in_place_of(line, span, source)
            if not is_restated:
                line.edits.pop(span, None)
                line.edit(whole, words, Kind.FIGURE, Message("refresh.carried", {"period": new.message}))
                line.outcomes.pop(span, None)
            elif span not in tied or is_astray:
                line.edits.pop(span, None)
                blanks = {"printed": line.printed(whole), "expected": words}
                line.outcomes[span] = Message("refresh.restated", {**blanks, "period": new.message})


def _in_place_of(line: Redline, span: Span, source: Span) -> str:
    """A list may print its unit only after its last figure."""
    own, other = line.figures[span], line.figures[source]
    if own.borrowed or other.borrowed:
        return reprint(line.printed(span), other.number)
    return line.printed(_with_sign(line, source))


def _with_sign(line: Redline, span: Span) -> Span:
    """The brackets of `($117)` are its sign, and stand outside the figure."""
    folded, (start, end) = line.sentence.folded, span
    return (start - 1, end + 1) if folded[start - 1 : start] + folded[end : end + 1] == "()" else span


def _runs(line: Redline) -> list[list[Span]]:
    """The lists of figures of one kind. A figure that stands alone is a list too."""
    found: list[list[Span]] = []
    for span in line.figures:
        before = found[-1][-1] if found else None
        if before and _is_next_in_list(line, before, span):
            found[-1].append(span)
        else:
            found.append([span])
    return found


def _is_next_in_list(line: Redline, first: Span, second: Span) -> bool:
    """A unit in words must follow both, as in `5.8 years and 6.1 years`."""
    folded, (start, end) = line.sentence.folded, _with_sign(line, second)
    between = pattern("drafts.next_in_list").fullmatch(folded, _with_sign(line, first)[1], start)
    is_alike = line.figures[first].unit.kind is line.figures[second].unit.kind
    return between is not None and is_alike and folded.startswith(between["unit"] or "", end)


def _in_parallel(line: Redline, dates: Sequence[Dated]) -> Iterator[Listing]:
    """`$5 and $4 in 2024 and 2023`, where the sentence has only that list of dates, or each list has its own."""
    periods = {dated.span: dated.periods for dated in dates}
    lists = series.runs(line.sentence.text, list(periods)) or [[span] for span in periods if len(periods[span]) > 1]
    named = {each[0]: tuple(period for span in each for period in periods[span]) for each in lists}
    for run in _runs(line):
        own = {named[first] for first in named if _is_straight_after(line, run[-1], first)} or set(named.values())
        own = {listed for listed in own if len(listed) == len(run)}
        if len(own) == 1 and len(listed := own.pop()) == len({period.end for period in listed}):
            yield dict(zip(run, listed, strict=True))


def _in_turn(line: Redline, dates: Sequence[Dated]) -> Iterator[Listing]:
    """`$5 in 2024 and $4 in 2023`."""
    alone = (run[0] for run in _runs(line) if len(run) == 1)
    listed = {span for run in series.runs(line.sentence.text, [dated.span for dated in dates]) for span in run}
    single = [dated for dated in dates if dated.span not in listed]
    own = {span: dated for span in alone for dated in single if _is_straight_after(line, span, dated.span)}
    listing: Listing = {}
    for span in own:
        before = max(listing, default=None)
        is_next = before and pattern("drafts.next_in_turn").fullmatch(
            line.sentence.folded, own[before].span[1], span[0]
        )
        if before and not (is_next and line.figures[before].unit.kind is line.figures[span].unit.kind):
            yield listing
            listing = {}
        listing[span] = own[span].periods[-1]
    yield listing


def _in_phrases(line: Redline, dates: Sequence[Dated]) -> Iterator[Listing]:
    """`5 shares at $9 and 4 shares at $8 in 2024 and 2023`: each period has a phrase, and all are worded alike."""
    periods, spans, folded = (
        [period for one in dates for period in one.periods],
        list(line.figures),
        line.sentence.folded,
    )
    size, over = divmod(len(spans), len(periods) or 1)
    if len(periods) < 2 or size < 2 or over or len({period.end for period in periods}) < len(periods):
        return
    phrases = [spans[at : at + size] for at in range(0, len(spans), size)]
    wordings = {tuple(folded[one[1] : other[0]] for one, other in pairwise(phrase)) for phrase in phrases}
    if len(wordings) > 1 or says("drafts.signed_name", folded) or any(direction_of(folded, span) for span in spans):
        return
    # In `5 and 4 of cash and 9 and 8 of debt`, each phrase is a list of the periods' figures.
    is_listed = any(pattern("drafts.next_in_list").fullmatch(words) for words in wordings.pop())
    ends = [*(phrase[0][0] for phrase in phrases[1:]), len(folded)]
    has_own_dates = len(dates) == len(phrases) and all(
        phrase[-1] < dated.span < (end, end) for phrase, dated, end in zip(phrases, dates, ends, strict=True)
    )
    if has_own_dates or (not is_listed and not any(spans[0] < dated.span < spans[-1] for dated in dates)):
        yield from (dict(zip(places, periods, strict=True)) for places in zip(*phrases, strict=True))


def _with_its_head(line: Redline, dates: Sequence[Dated], listing: Listing) -> Listing:
    """`In 2024 it was 5% of sales, compared to 4% in 2023`: the one date and the one level before come first."""
    first, folded = min(listing, default=None), line.sentence.folded
    if not first or not pattern("drafts.before_comparative").search(folded, 0, first[0]):
        return listing
    kind = line.figures[first].unit.kind
    like = [span for span, figure in line.figures.items() if span < first and figure.unit.kind is kind]
    levels = [span for span in like if not ((word := direction_of(folded, span)) and word.adjacent)]
    periods = [period for dated in dates if dated.span < first for period in dated.periods]
    if len(levels) != 1 or len(periods) != 1 or periods[0].end != max(period.end for period in listing.values()) + 12:
        return listing
    # One of `a loss of 5` and `3` has its sign in a word.
    return listing if says("drafts.signed_name", folded[: first[0]]) else {levels[0]: periods[0], **listing}


def _in_brackets(line: Redline, dates: Sequence[Dated], latest: Period) -> Iterator[Listing]:
    """`5万元（2023年：4万元）`. The first figure is of the last date outside brackets, or else of the latest period."""
    folded, period, since = line.sentence.folded, latest, 0
    for dated in dates:
        start, end = len(folded[: dated.span[0]].rstrip()) - 1, folded.find(")", dated.span[1])
        if start < 0 or folded[start] != "(":
            period = dated.periods[-1]
            continue
        inside = [span for span in line.figures if dated.span[1] <= span[0] < end]
        words = blanked(folded, [dated.span, *inside])[start:end]
        # Any words in the brackets must be the sentence's own, or they may give the figure another sign.
        if inside and set(_WORD.findall(pattern("drafts.bracketed_words").sub("", words))) <= set(
            _WORD.findall(folded[:start])
        ):
            before = _set_against(line, inside, since, start)
            yield from (
                {first: period, second: dated.periods[-1]} for first, second in zip(before, inside, strict=False)
            )
        since = end


def _set_against(line: Redline, inside: Sequence[Span], since: int, bracket: int) -> list[Span]:
    """The figures that those in a bracket compare with: as many straight before it, or the only ones of their kind."""
    kinds = {line.figures[span].unit.kind for span in inside}
    like = [span for span in line.figures if since <= span[0] < bracket and line.figures[span].unit.kind in kinds]
    is_next_to_it = bool(like) and not line.sentence.folded[like[-1][1] : bracket].strip()
    before = like[-len(inside) :] if is_next_to_it else like
    units = [[line.figures[span].unit.kind for span in spans] for spans in (before, inside)]
    return before if units[0] == units[1] else []


def _is_straight_after(line: Redline, figure: Span, date: Span) -> bool:
    end = _with_sign(line, figure)[1]
    return end <= date[0] and bool(pattern("drafts.dating").fullmatch(line.sentence.folded, end, date[0]))
