"""`listed-parts`: the parts that a sentence lists, against their total.

"Debt of $90 million, consisting of loans of $60 million and notes of $35 million" conflicts.
Parts that add up tick the total, never the parts. Parts that exceed it a little conflict. Parts that fall short are
taken for a partial list, unless the sentence says that it lists them all, or one slip explains the gap.
"""

import re
from collections.abc import Iterator
from itertools import combinations, pairwise

from crossfoot.language.figures import Figure, Hedge
from crossfoot.language.times import find_times
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.lists import Run, figure_runs, is_whole, lead_in, words_before
from crossfoot.observations.prose import Sentence
from crossfoot.observations.running_text import prose
from crossfoot.records.checks import Check, Verdict
from crossfoot.records.fit import Fit
from crossfoot.records.slips import significant_digits
from crossfoot.rules.material import Material
from crossfoot.rules.stated_sum import Sum

RULE = "listed-parts"

_ASIDE = re.compile(r"\([^()]*\)")
_MOST_PARTS = 12
_MOST_PARTS_TO_CHOOSE_FROM = 8
# Further from the total than this, the figures are more likely not its parts at all.
_MOST_EXCESS = 0.15
# Where only the first of the figures add up, they must have enough digits for that to be no accident.
_LEAST_DIGITS_OF_A_PREFIX = 3


def check_parts(material: Material) -> Iterator[Check]:
    for sentence in prose(material.sentences, "parts.opener", figures=3):
        amounts = [run for run in figure_runs(sentence) if not run[0].unit.is_rate]
        for opener in pattern("parts.opener").finditer(sentence.folded):
            yield from _opened_by(opener, sentence, amounts)
    for sentence in prose(material.sentences, "parts.all_told", figures=3):
        yield from _summed_up(sentence)


def _summed_up(sentence: Sentence) -> Iterator[Check]:
    """Yield the checks of totals that come last: `A、B和C，共计X`, "A and B, totaling X"."""
    runs = figure_runs(sentence)
    for at, (run, (total, *more)) in enumerate(pairwise(runs), 1):
        gap = (run[-1].end, total.start)
        if more or not total.number or not pattern("parts.all_told").fullmatch(sentence.folded, *gap):
            continue
        parts = [figure for earlier in ([run] if len(run) > 1 else runs[:at]) for figure in earlier]
        parts = [figure for figure in parts if _is_like(figure, total)]
        if not 2 <= len(parts) <= _MOST_PARTS or any(figure.hedge or figure.number < 0 for figure in (total, *parts)):
            continue
        whole = Sum(sentence.operand(total), [sentence.operand(part) for part in parts])
        if whole.fit.holds:
            yield from [whole.tick(RULE, "parts")] if _all_count(whole) else []
        elif verdict := _verdict(whole, closed=len(run) > 1 and is_whole(sentence, run)):
            yield whole.failure(RULE, "parts", verdict)


def _opened_by(opener: re.Match[str], sentence: Sentence, amounts: list[Run]) -> Iterator[Check]:
    # A figure in brackets is a remark, unless the list stands in the same brackets.
    asides = [range(*match.span()) for match in _ASIDE.finditer(sentence.folded)]
    runs = [run for run in amounts if not any(run[0].start in own and opener.start() not in own for own in asides)]
    levels = [run for run in runs if not says("parts.no_level", words_before(sentence, run))]
    total = next((run for run in reversed(levels) if run[-1].end <= opener.start()), None)
    if not total:
        return
    parts = [run for run in levels if run[0].start >= opener.end() and _is_like(run[0], total[0])]
    if len(total) == 1:
        # `其中A、B分别为1万元和2万元` lists parts, not periods.
        parts = [(figure,) for run in parts for figure in run]
    if not 2 <= len(parts) <= _MOST_PARTS or any(len(run) != len(total) for run in parts):
        return
    closed = _is_closed(sentence, opener, parts)
    for index, figure in enumerate(total):
        members = [run[index] for run in parts]
        if figure.number and not any(other.hedge in (Hedge.ABOVE, Hedge.BELOW) for other in (figure, *members)):
            whole = Sum(sentence.operand(figure), [sentence.operand(member) for member in members])
            if found := _holding(whole):
                yield found.tick(RULE, "parts")
            elif _is_plain_list(sentence, total, parts) and (verdict := _verdict(whole, closed)):
                yield whole.failure(RULE, "parts", verdict)


def _is_like(part: Figure, total: Figure) -> bool:
    names = {part.unit.name, total.unit.name}
    return part.unit.kind is total.unit.kind and (len(names) == 1 or names == {"", "CNY"})


def _holding(whole: Sum) -> Sum | None:
    """Return the sum of the first parts that holds, since the sentence may go on to other things after them."""
    shortest = 2 if significant_digits(whole.total.number) >= _LEAST_DIGITS_OF_A_PREFIX else len(whole.parts)
    sums = (Sum(whole.total, whole.parts[:count]) for count in range(len(whole.parts), shortest - 1, -1))
    return next((found for found in sums if found.fit.holds and _all_count(found)), None)


def _all_count(found: Sum) -> bool:
    """Tell whether the total needs more than one part. One that a part makes up alone says nothing about a sum."""
    return not any(Sum(found.total, [part]).fit.holds for part in found.parts) or found.fit is Fit.EXACT


def _is_plain_list(sentence: Sentence, total: Run, parts: list[Run]) -> bool:
    """Tell whether nothing says that the figures overlap, offset each other, are rough or are of other times."""
    between = sentence.folded[parts[0][-1].end : parts[-1][0].start]
    listed = sentence.text[total[-1].end : parts[-1][0].start]
    return (
        not says("parts.overlap", between)
        and not says("parts.offset", sentence.folded[slice(lead_in(sentence, total[0].start)[0], parts[-1][0].start)])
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


def _verdict(whole: Sum, closed: bool) -> Verdict | None:
    if whole.slipped():
        return Verdict.CONFLICTS
    if abs(whole.excess) > _MOST_EXCESS or _some_add_up(whole):
        return None
    return whole.fit.verdict if whole.excess > 0 or closed else None


def _some_add_up(whole: Sum) -> bool:
    """Tell whether some of the parts make the total, so that the others are parts of parts."""
    parts = whole.parts[:_MOST_PARTS_TO_CHOOSE_FROM]
    chosen = (some for count in range(1, len(whole.parts)) for some in combinations(parts, count))
    return any(Sum(whole.total, some).fit.holds for some in chosen)
