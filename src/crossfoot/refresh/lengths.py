"""Words that name a period with no year, as in `for the quarter`. They must fit the period that the figures move to."""

from collections.abc import Sequence

from crossfoot.drafts.words import times_with_years
from crossfoot.language.periods import Calendar, Period
from crossfoot.language.text import is_chinese
from crossfoot.language.times import read_time
from crossfoot.language.vocabulary import pattern, says
from crossfoot.refresh.dates import Dated
from crossfoot.refresh.days import cased_like
from crossfoot.refresh.redating import COUNTS
from crossfoot.refresh.redline import Redline


def named(line: Redline, dates: Sequence[Dated], calendar: Calendar) -> list[Dated]:
    """Those that stand apart from the sentence's dates, and are of a period that ends with the earlier draft's."""
    taken = [*(dated.span for dated in dates), *times_with_years(line.sentence.text)]
    found = []
    for words in pattern("drafts.length").finditer(line.sentence.folded):
        if words.start() in line.skipped or any(start < words.end() and words.start() < end for start, end in taken):
            continue
        if says("drafts.whole_year", words[0]):
            periods: tuple[Period, ...] = (Period(calendar.current.end, 12),) * (calendar.current.months == 12)
        else:
            periods = read_time(words[0], calendar) or (Period(calendar.current.end, 3),)
        found += [Dated(words.span(), periods)] * any(period.end == calendar.current.end for period in periods)
    return found


def reworded(line: Redline, length: Dated) -> str | None:
    """`for the quarter` becomes `for the year`. None where the words are bound up with their neighbours."""
    folded, start = line.sentence.folded, length.span[0]
    if not pattern("drafts.length_alone").match(folded, start):
        return None
    if is_chinese(folded[slice(*length.span)]):
        return "本期"
    months = line.periods(length.periods[0]).months
    words = "year" if months == 12 else f"{COUNTS.get(months, months)} months"
    return cased_like(line.printed(length.span), words if folded.endswith("the ", 0, start) else "period")
