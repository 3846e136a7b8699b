"""Where the words that may name a list of figures begin and end."""

import re

from crossfoot.language.figures import Figure
from crossfoot.language.text import Span, is_chinese
from crossfoot.language.vocabulary import pattern
from crossfoot.observations.passages import Passage

LONGEST_PHRASE = 110  # characters on each side of a figure that may name it
_REST_OF_WORD = re.compile(r"[a-z]+")


def lead_of(passage: Passage, run: list[Figure]) -> Span:
    """The words before a list, from the figure before it or the start of its clause."""
    end = run[0].start
    after = max((other.end for other in passage.sentence.figures if other.end <= end), default=0)
    after = _parting(passage, after, end)[1] if after else 0
    return min(end, max(passage.clause_at(end + 1)[0], after, _between_words(passage, end - LONGEST_PHRASE))), end


def _between_words(passage: Passage, at: int) -> int:
    """The next offset that cuts no English word in two."""
    word = _REST_OF_WORD.match(passage.sentence.folded, at) if at > 0 else None
    return word.end() if word else at


def _parting(passage: Passage, start: int, end: int) -> Span:
    """Where the words between two figures of a clause cease to be the first's, and where they become the second's."""
    words = pattern("aspects.between_figures").finditer(passage.sentence.folded, start, end)
    joiners = passage.outside_names(word.span() for word in words)
    if not joiners or passage.clause_at(start) != passage.clause_at(end + 1):
        return end, start
    return joiners[-1] if passage.nouns[start : joiners[0][0]].strip() else joiners[0]


def list_before(passage: Passage, run: list[Figure]) -> Span:
    """The words that lead up to some figures, and may be a list of their names."""
    folded, (start, end) = passage.sentence.folded, lead_of(passage, run)
    if not is_chinese(folded):  # its commas also part the members of a list
        start = max([end - 2 * LONGEST_PHRASE, 0, *(one.end for one in passage.sentence.figures if one.end <= end)])
    return start, word.start() if (word := pattern("lists.respectively").search(folded, start, end)) else end


def list_after(passage: Passage, run: list[Figure]) -> Span:
    """The same after them: "$5 million and $2 million for hardware and services, respectively"."""
    folded = passage.sentence.folded
    opening = pattern("aspects.for_names").match(folded, run[-1].end)
    closing = opening and pattern("lists.respectively").search(folded, opening.end())
    is_own = (
        opening
        and closing
        and not any(opening.end() <= one.start < closing.start() for one in passage.sentence.figures)
    )
    return (opening.end(), closing.start()) if opening and closing and is_own else (0, 0)


def names_in(passage: Passage, words: Span) -> list[Span]:
    """The members of a list of names. A known name is never cut."""
    folded, (start, end) = passage.sentence.folded, words
    joiners = passage.outside_names(word.span() for word in pattern("aspects.and").finditer(folded, start, end))
    spans = zip([start, *(b for _, b in joiners)], [*(a for a, _ in joiners), end], strict=True)
    return [span for span in spans if passage.glossary.phrase(passage.nouns[slice(*span)]).size > 1]


def trail_of(passage: Passage, run: list[Figure]) -> Span:
    """The words after a list, up to the next figure, an explanation or the end of its clause."""
    start = run[-1].end
    before = min((other.start for other in passage.sentence.figures if other.start >= start), default=None)
    before = len(passage.sentence.text) if before is None else _parting(passage, start, before)[0]
    is_fronted = pattern("aspects.fronting").fullmatch(passage.sentence.folded, 0, run[0].start)
    verb = is_fronted and pattern("aspects.after_fronted_name").search(passage.sentence.folded, start)
    last = verb.start() if verb else passage.clause_at(start)[1]
    end = max(start, min(last, before, _between_words(passage, start + LONGEST_PHRASE)))
    explaining = pattern("aspects.explaining").search(passage.sentence.folded, start, end)
    return start, explaining.start() if explaining else end
