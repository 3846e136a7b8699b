"""The lists in a sentence: of figures (`1.2%、1.5%和1.9%`), and of the periods that they belong to."""

from dataclasses import dataclass
from functools import lru_cache

from crossfoot.language.figures import Figure
from crossfoot.language.periods import Calendar, Period
from crossfoot.language.sentences import split_clauses
from crossfoot.language.text import Span
from crossfoot.language.times import find_times, has_year, in_digits, read_time
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.prose import Sentence

Run = tuple[Figure, ...]


@dataclass(frozen=True, slots=True)
class Times:
    """Times named one after another, and their periods in the order in which they are named."""

    start: int
    end: int
    members: tuple[Span, ...]
    periods: tuple[Period, ...]


def figure_runs(sentence: Sentence) -> list[Run]:
    """Return the sentence's lists of figures. Every figure is in one, if only of itself."""
    runs: list[Run] = []
    for figure in sentence.figures:
        if runs and _goes_on_with(sentence.folded, runs[-1], figure):
            runs[-1] += (figure,)
        else:
            runs.append((figure,))
    # In "was $7 million, $2 million above last year", the comma joins no list.
    pairs = [run for run in runs if len(run) == 2 and sentence.folded[run[0].end : run[1].start] == ", "]
    return [part for run in runs for part in ((run[:1], run[1:]) if run in pairs else (run,))]


def _goes_on_with(folded: str, run: Run, figure: Figure) -> bool:
    between = folded, run[-1].end, figure.start
    is_a_move = pattern("lists.between_moves").fullmatch(*between) and says(
        "lists.before_moves", folded[: run[0].start]
    )
    return bool(is_a_move or pattern("lists.joiner").fullmatch(*between))


def is_whole(sentence: Sentence, run: Run) -> bool:
    """Tell whether a list has no member that was not read as a figure, such as a dash, a bare 0 or a misprint."""
    before = sentence.folded[max(0, run[0].start - 12) : run[0].start]
    ended = pattern("lists.end").match(sentence.folded, run[-1].end)
    return ended is not None and not pattern("lists.earlier_member").search(before)


def lead_in(sentence: Sentence, at: int) -> Span:
    """Return the span of the words from the start of the clause, or from the figure before, up to a point."""
    near = max(0, at - 160)
    clause = near + split_clauses(sentence.folded[near:at])[-1][0]
    return max([clause, *(figure.end for figure in sentence.figures if figure.end <= at)]), at


def words_before(sentence: Sentence, run: Run) -> str:
    """Return the folded words that lead in to a list, which usually name it."""
    return sentence.folded[slice(*lead_in(sentence, run[0].start))]


def promised_count(sentence: Sentence, times: Times) -> int | None:
    """Return how many periods the words themselves name, whatever the calendar, or None where they leave it open."""
    words = sentence.folded[times.start : times.end]
    if len(times.members) == 1 and (recent := pattern("times.recent_years").search(in_digits(words))):
        return int(recent["count"]) + says("times.and_interim", in_digits(words))
    dated = all(has_year(sentence.folded[slice(*span)]) for span in times.members)
    # In Chinese a comma between two times more often ends a clause than joins a list.
    return len(times.periods) if dated and (words.isascii() or "," not in words) else None


def is_vague(sentence: Sentence, times: Times) -> bool:
    """Tell whether the times are only 报告期 or the like, which names no number of periods."""
    words = sentence.folded[times.start : times.end].replace(" ", "")
    return pattern("lists.vague_time").fullmatch(words) is not None


def goes_on(sentence: Sentence, times: Times) -> bool:
    """Tell whether the times are only a part of what the words beside them name."""
    folded = sentence.folded
    marked = f"{folded[max(0, times.start - 20) : times.start]}⌷{folded[times.end : times.end + 12]}"
    return says("lists.more_times", marked)


def time_lists(sentence: Sentence) -> list[Times]:
    """Return the sentence's lists of times."""
    return _time_lists(sentence.folded, sentence.filing.calendar)


@lru_cache(maxsize=8192)
def _time_lists(folded: str, calendar: Calendar) -> list[Times]:
    groups: list[list[Span]] = []
    for span in find_times(folded):
        if groups and pattern("lists.time_joiner").fullmatch(folded, groups[-1][-1][1], span[0]):
            groups[-1].append(span)
        else:
            groups.append([span])
    periods = ([period for a, b in spans for period in read_time(folded[a:b], calendar)] for spans in groups)
    return [Times(own[0][0], own[-1][1], tuple(own), tuple(named)) for own, named in zip(groups, periods, strict=True)]
