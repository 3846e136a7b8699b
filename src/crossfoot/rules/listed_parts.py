"""`listed-parts`: the parts that a sentence lists, against their total.

"Debt of $90 million, consisting of loans of $60 million and notes of $35 million" conflicts.
Parts that add up tick the total, never the parts. Parts that exceed it a little conflict. Parts that fall short are
taken for a partial list, unless the sentence says that it lists them all, or one slip explains the gap.
"""

import re
from collections.abc import Iterator
from itertools import combinations, pairwise

from crossfoot.language.figures import Hedge
from crossfoot.language.times import find_times
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.lists import Run, figure_runs, is_whole, words_before
from crossfoot.observations.prose import Sentence
from crossfoot.observations.running_text import prose
from crossfoot.records.checks import Check, Verdict
from crossfoot.records.expression import apply
from crossfoot.records.fit import Fit, fit
from crossfoot.records.slips import significant_digits
from crossfoot.rules.material import Material
from crossfoot.rules.stated_sum import StatedSum

RULE = "listed-parts"

_ASIDE = re.compile(r"\([^()]*\)")
_MOST_PARTS = 12
_MOST_TO_CHOOSE_FROM = 8
# Further from the total than this, the figures are more likely not its parts at all.
_MOST_EXCESS = 0.15
# Where only the first of the figures add up, they must have enough digits for that to be no accident.
_LEAST_DIGITS_OF_A_PREFIX = 3


def find_checks(material: Material) -> Iterator[Check]:
    for sentence in prose(material.sentences, figures=3):
        for total, parts, is_closed in (*_opened(sentence), *_summed_up(sentence)):
            if len(total) == 1:  # `其中A、B分别为1万元和2万元` lists parts, not periods
                parts = [(figure,) for run in parts for figure in run]
            if 2 <= len(parts) <= _MOST_PARTS and all(len(run) == len(total) for run in parts):
                yield from _checks(sentence, total, parts, is_closed)


def _opened(sentence: Sentence) -> Iterator[tuple[Run, list[Run], bool]]:
    """Yield each total that comes before its parts, with them and with whether they are said to be all."""
    folded = sentence.folded
    for opener in pattern("parts.opener").finditer(folded):
        # A figure in brackets is a remark, unless the list stands in the same brackets.
        asides = [own for match in _ASIDE.finditer(folded) if opener.start() not in (own := range(*match.span()))]
        runs = [run for run in figure_runs(sentence) if not any(run[0].start in own for own in asides)]
        amounts = (run for run in runs if not run[0].unit.is_rate)
        levels = [run for run in amounts if not says("parts.no_level", words_before(sentence, run))]
        for total in [run for run in levels if run[-1].end <= opener.start()][-1:]:
            if parts := [run for run in levels if run[0].start >= opener.end() and run[0].unit.is_like(total[0].unit)]:
                yield total, parts, _is_closed(sentence, opener, parts)


def _summed_up(sentence: Sentence) -> Iterator[tuple[Run, list[Run], bool]]:
    """Yield the same for totals that come last: `A、B和C，共计X`, "A and B, totaling X"."""
    runs = figure_runs(sentence) if says("parts.all_told", sentence.folded) else []
    for at, (run, total) in enumerate(pairwise(runs), 1):
        if len(total) == 1 and pattern("parts.all_told").fullmatch(sentence.folded, run[-1].end, total[0].start):
            parts = [one for one in ([run] if len(run) > 1 else runs[:at]) if one[0].unit.is_like(total[0].unit)]
            yield total, parts, len(run) > 1 and is_whole(sentence, run)


def _checks(sentence: Sentence, totals: Run, parts: list[Run], is_closed: bool) -> Iterator[Check]:
    for total, *members in zip(totals, *parts, strict=True):
        if total.number and not any(one.hedge in (Hedge.ABOVE, Hedge.BELOW) for one in (total, *members)):
            whole = StatedSum(sentence, total, members)
            # The sentence may go on to other things after the parts.
            may_go_on = total.start < members[0].start and significant_digits(total.number) >= _LEAST_DIGITS_OF_A_PREFIX
            firsts = (StatedSum(sentence, total, members[:n]) for n in range(len(members) - 1, 1, -1) if may_go_on)
            if found := next((one for one in (whole, *firsts) if one.fit.holds and _all_count(one)), None):
                yield found.check(RULE, "parts", Verdict.AGREES)
            elif _is_plain_list(sentence, totals, parts) and (verdict := _verdict(whole, is_closed)):
                yield whole.check(RULE, "parts", verdict)


def _all_count(found: StatedSum) -> bool:
    """Tell whether the total needs more than one part. One that a part makes up alone says nothing about a sum."""
    return not any(fit(found.total, part).holds for part in found.parts) or found.fit is Fit.EXACT


def _is_plain_list(sentence: Sentence, total: Run, parts: list[Run]) -> bool:
    """Tell whether nothing says that the figures overlap, offset each other, are rough or are of other times."""
    between = sentence.folded[parts[0][-1].end : parts[-1][0].start]
    listed = sentence.text[total[-1].end : parts[-1][0].start]
    return (
        not says("parts.overlap", between)
        and not says("parts.net", words_before(sentence, total))
        and not says("parts.offset", sentence.folded[total[0].start : parts[-1][0].start])
        and not find_times(listed)
        and not any(figure.hedge and not figure.number % 100 for run in (total, *parts) for figure in run)
        and all(figure.number >= 0 for run in (total, *parts) for figure in run)
        and (len(total) == 1 or all(is_whole(sentence, run) for run in (total, *parts)))
    )


def _is_closed(sentence: Sentence, opener: re.Match[str], parts: list[Run]) -> bool:
    """Tell whether the words promise every part, by "consisting of" or by a last part that is the rest."""
    folded = sentence.folded
    if says("parts.partial", folded[max(0, opener.start() - 12) :]) or says("parts.rest", folded[parts[-1][-1].end :]):
        return False
    is_whole_opener = pattern("parts.whole_opener").match(folded, opener.start()) is not None
    return is_whole_opener or says("parts.rest", words_before(sentence, parts[-1]))


def _verdict(whole: StatedSum, closed: bool) -> Verdict | None:
    if not whole.fit.holds and whole.slipped():
        return Verdict.CONFLICTS
    # Where some of the parts make the total, the others are parts of parts.
    chosen = (some for n in range(1, len(whole.parts)) for some in combinations(whole.parts[:_MOST_TO_CHOOSE_FROM], n))
    if abs(whole.excess) > _MOST_EXCESS or any(fit(whole.total, apply("+", *some)).holds for some in chosen):
        return None
    return whole.fit.verdict if whole.excess > 0 or closed else None
