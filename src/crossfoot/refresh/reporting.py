"""What a sentence's words show: whether it reports on a period, as the next filing will again, or tells of an event."""

from collections.abc import Sequence

from crossfoot.drafts.words import blanked
from crossfoot.language.directions import direction_of
from crossfoot.language.figures import Figure, Hedge
from crossfoot.language.periods import Calendar
from crossfoot.language.text import Span, fold
from crossfoot.language.times import find_times, has_year, read_time
from crossfoot.language.units import Kind
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.prose import Sentence
from crossfoot.refresh import series
from crossfoot.refresh.dates import TO_SIGNING, Dated
from crossfoot.refresh.redline import Redline

STOPS = ("。", ".", ";")

_LARGE_COUNT = 1000


def is_series(text: str, dates: list[Dated]) -> bool:
    return bool(series.runs(text, [dated.span for dated in dates])) or any(len(dated.periods) > 1 for dated in dates)


def own_dates(sentence: Sentence, figure: Span, dates: list[Dated]) -> list[Dated]:
    """Chinese puts a figure's date before it, with at most the date that it is compared with between them."""
    before = (dated for dated in dates if dated.span < figure)
    own = [dated for dated in before if not pattern("drafts.compared_with").search(sentence.folded, 0, dated.span[0])]
    return own[-1:] or dates


def tells_an_event(text: str, dates: list[Dated]) -> bool:
    """A closing date or a series makes a sentence a report, unless it is of a deal or opens with an event's day."""
    others = set(find_times(text)) - {dated.span for dated in dates}
    own = blanked(fold(text), others)
    opens = any(has_year(text[start:end]) and pattern("drafts.on").fullmatch(own, 0, start) for start, end in others)
    is_report = is_series(text, dates) or says("drafts.reporting_date", own)
    return says("drafts.deal", own) or (says("drafts.event", own) and (opens or not is_report))


def tells_of_a_years_event(sentence: Sentence, dates: list[Dated]) -> bool:
    """`2023年度会计政策变更情况如下` is of that year alone, unlike `2023年度无会计政策变更`."""
    is_a_report = any(says(f"drafts.{key}", sentence.folded) for key in ("standing", "balance_date"))
    return says("drafts.event", sentence.folded) and not is_a_report and not is_series(sentence.text, dates)


def recurs(text: str, figures: Sequence[Figure]) -> bool:
    """Whether a sentence gives a share or a rate of change, which each period has its own of."""
    folded = fold(text)
    rates = [(figure.start, figure.end) for figure in figures if figure.unit.is_rate and not is_bound(figure)]
    is_measured = rates and (says("drafts.share_of", folded) or any(direction_of(folded, span) for span in rates))
    return bool(is_measured) and not says("drafts.supposing", folded)


def is_measured(line: Redline) -> bool:
    """Whether a sentence says how much something was, or by how much it moved, and not what was done."""
    folded = line.sentence.folded
    is_stated = any(pattern("drafts.before_measure").search(folded, 0, start) for start, _ in line.figures)
    return is_stated and not says("drafts.looking_ahead", folded) and not says("drafts.once", folded)


def tells_how_things_stand(text: str, calendar: Calendar) -> bool:
    """Whether a sentence tells of no event, and names no time but a recent day of a balance, or one to come."""
    folded, latest = fold(text), calendar.current.end
    for start, end in find_times(text):
        periods = read_time(text[start:end], calendar) if has_year(text[start:end]) else ()
        is_balance = pattern("drafts.before_balance_day").search(folded, 0, start) and says("drafts.held", folded)
        if any(period.end <= latest + (-12 if is_balance else TO_SIGNING) for period in periods):
            return False
    return not says("drafts.event", folded)


def is_amount(line: Redline, span: Span) -> bool:
    """Rates, limits and small counts are mostly terms, which are the same in every period."""
    figure = line.figures[span]
    is_telling = figure.unit.kind is Kind.MONEY or abs(figure.number) * (figure.unit.scale or 1) >= _LARGE_COUNT
    return is_telling and not is_bound(figure) and line.sentence.folded.endswith(STOPS)


def is_bound(figure: Figure) -> bool:
    return figure.hedge in (Hedge.ABOVE, Hedge.BELOW)
