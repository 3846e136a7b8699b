"""`period-count`: a sentence that gives more values than periods, or fewer; a caption with fewer than its table.

`最近三年末，存货分别为A、B、C和D` conflicts: a period was added to the figures and not to the words. A list is counted
only where it is about one thing. 报告期 is not a number, so a list that does not fit it is only a doubt, unless another
list of the sentence does fit. A table with fewer periods than its caption may go on in another, and is left alone.
"""

from collections import Counter
from collections.abc import Iterator

from crossfoot.language.indicators import Lexicon
from crossfoot.language.times import has_year
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations import lists
from crossfoot.observations.lists import Run, Times, goes_on, is_vague, promised_count, time_lists
from crossfoot.observations.model import Grid, Role
from crossfoot.observations.prose import Sentence
from crossfoot.observations.running_text import prose
from crossfoot.records.checks import Check
from crossfoot.rules.material import Material
from crossfoot.rules.reporting import fault

RULE = "period-count"

# 报告期 is taken to mean a number of periods only where nearly all of a filing's lists after it have that many.
_USUAL_SHARE = 0.9
_LEAST_LISTS = 5
_CAPTION_DISTANCES = (1, 2, 3)  # in blocks: a line for the unit, or a second title, may stand before the table


def find_checks(material: Material) -> Iterator[Check]:
    plain = {(one.block, one.text.strip()): one for one in material.sentences if not one.figures}
    for grid in material.grids:
        before = (plain.get((grid.block - back, grid.caption.strip())) for back in _CAPTION_DISTANCES)
        if (caption := next(filter(None, before), None)) and not grid.table.uncertain:
            yield from _in_caption(caption, grid)
    sentences = prose(material.sentences, "lists.respectively", figures=2)
    dated = [(one, times, runs) for one in sentences for times, runs in _dated_runs(one, material.lexicon)]
    lengths = Counter(len(runs[0]) for sentence, times, runs in dated if is_vague(sentence, times))
    least = max(_LEAST_LISTS, lengths.total() * _USUAL_SHARE)
    usual = next((length for length, count in lengths.items() if count >= least), None)
    for sentence, times, runs in dated:
        vague = is_vague(sentence, times)
        count = usual if vague else promised_count(sentence, times)
        wrong = [run for run in runs if len(run) != count]
        if count and count > 1 and wrong:
            subject, cited = sentence.place((times.start, times.end)), [sentence.operand(one).place for one in wrong[0]]
            sure = not vague or len(wrong) < len(runs)
            yield fault(RULE, "period_count", subject, *cited, is_sure=sure, periods=str(count), values=str(len(cited)))


def _dated_runs(sentence: Sentence, lexicon: Lexicon) -> Iterator[tuple[Times, list[Run]]]:
    """Yield each list of times, with the lists of figures that should have a value for each of them."""
    named = time_lists(sentence)
    runs = [run for run in lists.figure_runs(sentence) if len(run) > 1]
    for index, times in enumerate(named):
        if goes_on(sentence, times):
            continue
        until = named[index + 1].start if index + 1 < len(named) else len(sentence.text)
        dates_them = pattern("lists.for_times").fullmatch
        before = [run for run in runs if dates_them(sentence.folded, run[-1].end, times.start)]
        start = 0 if before else lists.lead_in(sentence, times.start)[0]
        own: list[Run] = []
        for run in before or [run for run in runs if times.end <= run[0].start < until]:
            words = sentence.folded[start : run[0].start]
            if _names_several(words, lexicon) or (";" in words and not own):
                break
            if lists.is_whole(sentence, run) and _is_of_levels(sentence, run):
                own.append(run)
            start = run[-1].end
        # Times that date another figure first leave the list to those that opened the sentence.
        following = next((figure for figure in sentence.figures if figure.start >= times.end), None)
        if own and (before or not index or following is own[0][0]):
            yield times, own


def _names_several(words: str, lexicon: Lexicon) -> bool:
    """Tell whether some words name several things, as `存货和应收账款` does and `现金及现金等价物` does not."""
    for start, end in reversed(lexicon.find(words)):
        words = f"{words[:start]} {words[end:]}"
    return says("lists.several", pattern("lists.listed_times").sub(" ", pattern("times.time").sub("⌷", words)))


def _is_of_levels(sentence: Sentence, run: Run) -> bool:
    words = lists.words_before(sentence, run)
    alike = len({figure.unit.is_rate for figure in run}) == 1
    spelled_out = says("lists.respectively", words) or (words.isascii() and bool(words.strip()))
    return alike and spelled_out and not says("lists.change", words)


def _in_caption(caption: Sentence, grid: Grid) -> Iterator[Check]:
    calendar, named = grid.filing.calendar, time_lists(caption)
    if len(named) != 1 or goes_on(caption, times := named[0]):
        return
    # Years inside a caption may be part of a name, and a forecast is shown after its history.
    leads = says("lists.caption_opening", caption.folded[: times.start]) or not has_year(caption.folded)
    promised = {period.end for period in times.periods}
    if not leads or not 1 < len(promised) == promised_count(caption, times) or max(promised) > calendar.current.end:
        return
    dated = {one.period.end: one for one in reversed(grid.columns) if one.period and one.role is Role.LEVEL}
    # Last year's interim period is there only to be compared with.
    shown = {end for end in dated if end == max(dated) or calendar.months_into_year(end) == 12}
    if says("lists.change", caption.folded) and min(shown, default=0) + 12 == min(promised):
        shown.remove(min(shown))  # the base of the first change
    extra = ([fact.place for fact in grid.down(dated[end]) if not fact.nil] for end in sorted(shown - promised))
    if promised < shown and (cited := tuple(place for down in extra for place in down[:1] + down[-1:])):
        subject = caption.place((times.start, times.end))
        yield fault(RULE, "table_periods", subject, *cited, periods=str(len(promised)), columns=str(len(shown)))
