"""What the prose states, read without the formula model: each figure or list of figures, with its name and periods.

`2021-2023年末，发行人存货分别为A、B和C` is the series 存货, of the issuer, at three dates. The reading is literal, and
leaves the periods out wherever the words are not plain, so that the rules built on it can be sure.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from crossfoot.language.periods import Period
from crossfoot.language.text import Span
from crossfoot.language.times import has_year
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.lists import Run, Times, figure_runs, goes_on, is_vague, is_whole, lead_in, time_lists
from crossfoot.observations.prose import Sentence
from crossfoot.observations.running_text import prose
from crossfoot.rules.material import Material, once_a_filing

# A filing has a habit only where nearly all of its lists bear it out.
_USUAL_SHARE = 0.85
_LEAST_LISTS = 3


@dataclass(frozen=True, slots=True, eq=False)
class Series:
    sentence: Sentence
    figures: Run
    lead: Span  # the words of its clause before it
    name: str  # folded, without times, verbs and the issuer
    periods: tuple[Period, ...]  # one for each figure, or none
    dated: bool  # by a time in its own sentence
    is_change: bool

    @property
    def is_own(self) -> bool:
        """Whether its clause has the issuer for its subject."""
        return names_the_issuer(self.sentence, self.lead)


@dataclass(frozen=True, slots=True)
class Habit:
    """How a filing lists values when its words (报告期各期末, 最近三年) do not say which is which."""

    reported: tuple[Period, ...] = ()  # oldest first
    newest_first: bool | None = False  # None where it does both


def name_in(sentence: Sentence, span: Span) -> str:
    return pattern("series.no_name").sub("", pattern("series.owner").sub("", _untimed(sentence, span))).strip()


def names_the_issuer(sentence: Sentence, span: Span) -> bool:
    return pattern("series.owner").match(pattern("series.no_name").sub("", _untimed(sentence, span))) is not None


def _untimed(sentence: Sentence, span: Span) -> str:
    words = sentence.folded[slice(*span)]
    for times in reversed(time_lists(sentence)):
        if times.start < span[1] and span[0] < times.end:
            words = words[: max(0, times.start - span[0])] + words[times.end - span[0] :]
    return words if words.isascii() else words.replace(" ", "")


def time_before(sentence: Sentence, at: int) -> Times | None:
    """The time that holds at a point of a sentence: the last one named that is not just compared with."""
    for times in reversed(time_lists(sentence)):
        if times.end <= at and not is_compared(sentence, times):
            return times
    return None


def is_compared(sentence: Sentence, times: Times) -> bool:
    return says("series.compared", sentence.folded[max(0, times.start - 24) : times.start])


@once_a_filing
def habit_of(material: Material) -> Habit:
    lengths: Counter[int] = Counter()
    backwards: Counter[bool] = Counter()
    for sentence in prose(material.sentences):
        run = next((run for run in figure_runs(sentence) if len(run) > 2), None) if len(sentence.figures) > 2 else None
        if run and (times := _times_of(sentence, run)):
            if is_vague(sentence, times):
                lengths[len(run)] += 1
            elif len(times.members) > 1 and len(times.periods) == len(run):
                backwards[times.periods[0] > times.periods[-1]] += 1
    calendar = material.filing.calendar
    count = next((length for length, seen in lengths.items() if seen >= max(_LEAST_LISTS, lengths.total() * 0.7)), 0)
    years = calendar.last_years(count)
    reported = (*years[1:], calendar.current) if years and calendar.current not in years else years
    usual = (order for order in (False, True) if backwards[order] >= backwards.total() * _USUAL_SHARE)
    return Habit(reported, next(usual, None))


@once_a_filing
def stated_series(material: Material) -> dict[Sentence, list[Series]]:
    habit = habit_of(material)
    return {sentence: list(_read(sentence, habit)) for sentence in prose(material.sentences) if sentence.figures}


@once_a_filing
def series_by_block(material: Material) -> dict[int, list[Series]]:
    found: dict[int, list[Series]] = defaultdict(list)
    for sentence, stated in stated_series(material).items():
        found[sentence.block] += stated
    return dict(found)


def _read(sentence: Sentence, habit: Habit) -> Iterator[Series]:
    for run in figure_runs(sentence):
        lead = lead_in(sentence, run[0].start)
        times = _times_of(sentence, run)
        periods = _periods(sentence, times, len(run), habit) if len(run) == 1 or is_whole(sentence, run) else ()
        is_change = says("parts.no_level", sentence.folded[slice(*lead)])
        yield Series(sentence, run, lead, name_in(sentence, lead), periods, times is not None, is_change)


def _times_of(sentence: Sentence, run: Run) -> Times | None:
    after = (
        t for t in time_lists(sentence) if pattern("lists.for_times").fullmatch(sentence.folded, run[-1].end, t.start)
    )
    return next(after, None) or time_before(sentence, run[0].start)


def periods_named(sentence: Sentence, times: Times, habit: Habit) -> tuple[Period, ...]:
    if goes_on(sentence, times):
        return ()
    return habit.reported if is_vague(sentence, times) else times.periods


def _periods(sentence: Sentence, times: Times | None, count: int, habit: Habit) -> tuple[Period, ...]:
    periods = periods_named(sentence, times, habit) if times else habit.reported
    if len(periods) != count:
        return ()
    if count == 1 or (times and has_year(sentence.folded[times.start : times.end])):
        return periods
    return () if habit.newest_first is None else periods[:: -1 if habit.newest_first else 1]
