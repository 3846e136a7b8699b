"""A sentence that names more periods than it gives values, or fewer.

A list is counted only where it is about one thing, and follows its periods with no other time between them. A list of
changes may be one short. 报告期 is not a number, so a list that does not fit it is only a doubt, unless another list
of the same sentence does fit.
"""

from collections import Counter
from collections.abc import Iterator

from crossfoot.language.indicators import Lexicon
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.prose import Sentence
from crossfoot.records.checks import Check, Message, Verdict
from crossfoot.rules.material import Material
from crossfoot.rules.wording.captions import overfull_tables
from crossfoot.rules.wording.lists import (
    Run,
    Times,
    figure_runs,
    goes_on,
    is_vague,
    is_whole,
    lead_in,
    promised_count,
    time_lists,
)
from crossfoot.rules.wording.texts import prose

RULE = "period-count"

# 报告期 is taken to mean a number of periods only where nearly all of a filing's lists after it have that many.
_USUAL_SHARE = 0.9
_LEAST_LISTS = 5


def check_period_count(material: Material) -> Iterator[Check]:
    yield from overfull_tables(material, RULE)
    dated = [
        (sentence, times, runs)
        for sentence in prose(material)
        if len(sentence.figures) > 1 and says("lists.respectively", sentence.folded)
        for times, runs in _dated_runs(sentence, material.lexicon)
    ]
    lengths = Counter(len(runs[0]) for sentence, times, runs in dated if is_vague(sentence, times))
    least = max(_LEAST_LISTS, lengths.total() * _USUAL_SHARE)
    usual = next((length for length, count in lengths.items() if count >= least), None)
    for sentence, times, runs in dated:
        vague = is_vague(sentence, times)
        count = usual if vague else promised_count(sentence, times)
        wrong = [run for run in runs if len(run) != count]
        if count and count > 1 and wrong:
            sure = not vague or len(wrong) < len(runs)
            yield _miscount(sentence, times, count, wrong[0], Verdict.CONFLICTS if sure else Verdict.DOUBTFUL)


def _dated_runs(sentence: Sentence, lexicon: Lexicon) -> Iterator[tuple[Times, list[Run]]]:
    """Each list of times, with the lists of figures that should have a value for each of them."""
    lists = time_lists(sentence)
    runs = [run for run in figure_runs(sentence) if len(run) > 1]
    for index, times in enumerate(lists):
        if goes_on(sentence, times):
            continue
        until = lists[index + 1].start if index + 1 < len(lists) else len(sentence.text)
        before = [
            run for run in runs if pattern("lists.for_times").fullmatch(sentence.folded, run[-1].end, times.start)
        ]
        start = 0 if before else lead_in(sentence, times.start)[0]
        own: list[Run] = []
        for run in before or [run for run in runs if times.end <= run[0].start < until]:
            words = sentence.folded[start : run[0].start]
            if _names_several(words, lexicon) or (";" in words and not own):
                break
            if is_whole(sentence, run) and _is_of_levels(sentence, run):
                own.append(run)
            start = run[-1].end
        if own:
            yield times, own


def _names_several(words: str, lexicon: Lexicon) -> bool:
    """`存货和应收账款` names two things, and `现金及现金等价物` one."""
    for start, end in reversed(lexicon.find(words)):
        words = f"{words[:start]} {words[end:]}"
    return says("lists.several", pattern("lists.listed_times").sub(" ", pattern("times.time").sub("⌷", words)))


def _is_of_levels(sentence: Sentence, run: Run) -> bool:
    words = sentence.folded[slice(*lead_in(sentence, run[0].start))]
    alike = len({figure.unit.is_rate for figure in run}) == 1
    spelled_out = says("lists.respectively", words) or (words.isascii() and bool(words.strip()))
    return alike and spelled_out and not says("lists.change", words)


def _miscount(sentence: Sentence, times: Times, count: int, run: Run, verdict: Verdict) -> Check:
    subject = sentence.place((times.start, times.end))
    message = Message("wording.period_count", {"times": subject.text, "periods": str(count), "values": str(len(run))})
    return Check(RULE, verdict, subject, message, cited=tuple(sentence.operand(figure).place for figure in run))
