"""A caption or a lead-in that promises fewer periods than its table has: `最近三年末…如下` over four dates.

A table with fewer is left alone: it may go on in another, or leave out a period with nothing to show.
"""

from collections import defaultdict
from collections.abc import Iterator

from crossfoot.language.times import has_year
from crossfoot.language.vocabulary import says
from crossfoot.observations.model import Column, Grid, Role
from crossfoot.observations.prose import Sentence
from crossfoot.records.checks import Check, Message, Verdict
from crossfoot.rules.material import Material
from crossfoot.rules.wording.lists import Times, goes_on, promised_count, time_lists

# A line for the unit, or a second title, may stand between a caption and its table.
_MOST_BLOCKS_BETWEEN = 3


def overfull_tables(material: Material, rule: str) -> Iterator[Check]:
    by_block: dict[int, list[Sentence]] = defaultdict(list)
    for sentence in material.sentences:
        by_block[sentence.block].append(sentence)
    for grid in material.grids:
        before = (s for block in range(grid.block - _MOST_BLOCKS_BETWEEN, grid.block) for s in by_block[block])
        caption = next((sentence for sentence in before if sentence.text.strip() == grid.caption.strip()), None)
        if caption and not caption.figures and not grid.table.uncertain:
            lists = time_lists(caption)
            if len(lists) == 1 and _is_of_the_table(caption, lists[0]):
                yield from _judge(rule, caption, lists[0], grid)


def _is_of_the_table(caption: Sentence, times: Times) -> bool:
    """Years inside a caption may be part of a name, and a forecast is shown after its history."""
    leads = says("lists.caption_opening", caption.folded[: times.start])
    reported = all(period.end <= caption.filing.calendar.current.end for period in times.periods)
    return reported and (leads or not has_year(caption.folded)) and not goes_on(caption, times)


def _judge(rule: str, caption: Sentence, times: Times, grid: Grid) -> Iterator[Check]:
    count = promised_count(caption, times)
    shown = _periods_shown(grid)
    promised = {period.end for period in times.periods}
    if not count or count < 2 or len(promised) != count or not promised < shown.keys():
        return
    extra = [column for end, column in shown.items() if end not in promised]
    facts = [found for column in extra if (found := [fact for fact in grid.down(column) if not fact.nil])]
    if facts:
        subject = caption.place((times.start, times.end))
        words = {"times": subject.text, "periods": str(count), "columns": str(len(shown))}
        cited = tuple(fact.place for down in facts for fact in (down[0], down[-1]))
        yield Check(rule, Verdict.CONFLICTS, subject, Message("wording.table_periods", words), cited=cited)


def _periods_shown(grid: Grid) -> dict[int, Column]:
    """The first column of each, by its end. Last year's interim period is there only to be compared with."""
    dated = [(column.period.end, column) for column in grid.columns if column.period and column.role is Role.LEVEL]
    latest = max((end for end, _ in dated), default=0)
    calendar = grid.filing.calendar
    return {end: column for end, column in reversed(dated) if end == latest or calendar.months_into_year(end) == 12}
