"""Find the sentences that must stay as last year's, because moving them on would leave that year untold.

A filing may tell of one thing for each year in other words, as each year went differently. The older telling cannot
take the newer's words, and stays. So the newer stays too, and the new year needs a sentence of its own.
"""

from collections.abc import Iterator, Sequence, Set
from itertools import takewhile

from crossfoot.drafts.pairing import overlap
from crossfoot.drafts.words import blanked, content_words, periods_named
from crossfoot.language.periods import Calendar
from crossfoot.language.times import find_times
from crossfoot.language.vocabulary import says
from crossfoot.observations.prose import Sentence

_NEAR = 1  # blocks
_MOST_YEARS = 2  # a sentence that lists more is a series, which moves as a whole
_FEWEST_WORDS = 4
_ALIKE = 0.7  # the share of their words that two tellings have in common
_ALIKE_REASONS = 0.5  # where they have no figures, and so are all reasons


def kept_as_last_years(
    sentences: Sequence[Sentence], edited: Set[Sentence], free: Set[Sentence], calendar: Calendar
) -> Iterator[Sentence]:
    """Of the `free`, which may stay, those beside an unedited telling of the year before, and what follows them."""
    ends = {sentence: [period.end for period in periods_named(sentence.text, calendar)] for sentence in sentences}
    last = calendar.last_years(1)[0].end
    older = [one for one in sentences if one not in edited and ends[one] and max(ends[one]) < last]
    for at, newer in enumerate(sentences):
        if newer in free and max(ends[newer], default=0) == last and len(set(ends[newer])) <= _MOST_YEARS:
            before = last - 12, min(ends[newer]) - 12
            if any(max(ends[one]) in before and _tell_of_one_thing(newer, one) for one in older):
                rest = (one for one in sentences[at + 1 :] if one.block == newer.block)
                following = takewhile(lambda one: not ends[one] or says("drafts.explains", one.folded), rest)
                yield from (one for one in (newer, *following) if one in free)


def _tell_of_one_thing(newer: Sentence, older: Sentence) -> bool:
    if abs(newer.block - older.block) > _NEAR or not newer.folded.endswith((".", "。")):
        return False
    own, other = (content_words(blanked(one.folded, find_times(one.text))) for one in (newer, older))
    least = _ALIKE if newer.figures or older.figures else _ALIKE_REASONS
    return len(own) >= _FEWEST_WORDS and overlap(own, other) >= least
