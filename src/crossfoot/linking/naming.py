"""The words that may name what a figure measures: its formula's indicators, and those that stand around it."""

from typing import NamedTuple

from crossfoot.language.figures import Figure
from crossfoot.language.terms import NO_TERMS, Terms
from crossfoot.language.vocabulary import pattern
from crossfoot.linking.claim import Claim
from crossfoot.linking.discourse import Passage, once_a_passage

_MOST_LISTS_BACK = 16
_LONGEST_PHRASE = 110


class Naming(NamedTuple):
    name: Terms  # the likeliest
    lead: Terms  # from the figure before, or the start of the clause, up to this one's list
    trail: Terms  # after the list, up to the next figure or the end of the clause
    previous: Terms  # the nearest words before the lead: the 应收账款 of `应收账款为…，其中…`
    opening: Terms  # up to the sentence's first figure
    others: tuple[Terms, ...]  # the further indicators of a formula, or the whole that a rate may be a share of


def naming_of(passage: Passage, figure: Figure, claims: list[Claim]) -> Naming:
    run, figures = passage.run_of(figure), passage.sentence.figures
    start, end = passage.clause_at(run[0].start + 1)[0], passage.clause_at(run[-1].end)[1]
    start = max([start, *(other.end for other in figures if other.end <= run[0].start)])
    end = min([end, *(other.start for other in figures if other.start >= run[-1].end)])
    lead = _words_before(passage, start, run[0].start)
    trail = passage.plain_words((run[-1].end, max(run[-1].end, min(end, run[-1].end + _LONGEST_PHRASE))))
    previous, opening = _previous(passage, start), _words_before(passage, 0, figures[0].start)
    mentions = [mention.terms for claim in claims[:1] for mention in claim.mentions]
    whole, part = _share(passage, figure, (start, end))
    names = (*mentions[:1], part or lead, trail if whole is None else NO_TERMS, previous, passage.inherited.terms)
    name = next((terms for terms in names if terms.size), NO_TERMS)
    others = tuple(mentions[1:]) or ((whole or NO_TERMS,) if figure.unit.is_rate else ())
    return Naming(name, lead, trail, previous, opening, others)


@once_a_passage
def _words_before(passage: Passage, start: int, end: int) -> Terms:
    return passage.plain_words((min(end, max(start, end - _LONGEST_PHRASE)), end))


def _previous(passage: Passage, before: int) -> Terms:
    """The lead of the nearest earlier list that has one, or else the clause before."""
    ends = [0, *(run[-1].end for run in passage.runs)]
    earlier = [(after, run) for after, run in zip(ends, passage.runs, strict=False) if run[-1].end <= before]
    for after, run in reversed(earlier[-_MOST_LISTS_BACK:]):
        terms = _words_before(passage, max(after, passage.clause_at(run[0].start + 1)[0]), run[0].start)
        if terms.size:
            return terms
    return _words_before(passage, 0, min(before, passage.sentence.figures[0].start))


def _share(passage: Passage, figure: Figure, phrase: tuple[int, int]) -> tuple[Terms | None, Terms | None]:
    """The whole of `5% of B`, or the whole and the part of `A占B的5%`."""
    folded, run = passage.sentence.folded, passage.run_of(figure)
    if not figure.unit.is_rate:
        return None, None
    if word := pattern("links.of_whole").match(folded, run[-1].end):
        stop = pattern("links.after_whole").search(folded, word.end(), phrase[1])
        return passage.plain_words((word.end(), max(word.end(), stop.start() if stop else phrase[1]))), None
    if word := pattern("links.as_share").search(folded, phrase[0], run[0].start):
        return passage.plain_words((word.end(), run[0].start)), _words_before(passage, phrase[0], word.start())
    return None, None
