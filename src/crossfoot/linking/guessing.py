"""Claims for a figure that has no formula: the words around it, linked straight to a row."""

from collections.abc import Iterator

from crossfoot.language.directions import direction_of
from crossfoot.language.figures import Figure
from crossfoot.language.text import Span, is_chinese
from crossfoot.language.times import find_times
from crossfoot.language.vocabulary import pattern
from crossfoot.linking.claim import Amount, Claim, Combined, Mention, Quantity
from crossfoot.linking.discourse import Passage
from crossfoot.linking.timing import When, timings

_LONGEST_PHRASE = 120


def guesses_for(passage: Passage, figure: Figure) -> Iterator[Claim]:
    sentence, span = passage.sentence, (figure.start, figure.end)
    direction, stated = direction_of(sentence.folded, span), sentence.operand(figure)
    when = _when(passage, figure)

    def claim(quantity: Quantity, earlier: Quantity | None, *slots: When) -> Claim:
        sign = direction.sign if direction and earlier else 0
        return Claim(
            sentence, figure, stated, quantity, earlier, sign, direction, timings(passage, slots, span), guessed=True
        )

    for mention in _mentions(passage, figure):
        if direction and direction.adjacent:
            yield claim(Amount(mention, 0), Amount(mention, 1), when, when._replace(before=True))
        yield claim(Amount(mention, 0), None, when)
    if figure.unit.is_rate and (shared := _share(passage, figure)):
        yield claim(Combined("/", Amount(shared[0], 0), Amount(shared[1], 0)), None, when)


def _run(passage: Passage, figure: Figure) -> list[Figure]:
    """The list of figures that this one stands in."""
    runs: list[list[Figure]] = []
    for other in passage.sentence.figures:
        if runs and pattern("figures.joiner").fullmatch(passage.sentence.folded, runs[-1][-1].end, other.start):
            runs[-1].append(other)
        else:
            runs.append([other])
    return next(run for run in runs if figure in run)


def _mentions(passage: Passage, figure: Figure) -> Iterator[Mention]:
    """The words from the last figure up to this one, those after it in English, and the sentence's subject."""
    run, figures = _run(passage, figure), passage.sentence.figures
    clause = (passage.clause_at(run[0].start + 1)[0], passage.clause_at(run[-1].end)[1])
    previous = max((other.end for other in figures if other.end <= run[0].start), default=0)
    following = min((other.start for other in figures if other.start >= run[-1].end), default=clause[1])
    leading = (max(clause[0], previous, run[0].start - _LONGEST_PHRASE), run[0].start)
    trailing = (run[-1].end, min(clause[1], following, run[-1].end + _LONGEST_PHRASE))
    spans = [leading, trailing, (max(0, min(figures[0].start, leading[0]) - _LONGEST_PHRASE), figures[0].start)]
    whole = passage.plain_words(clause)
    named = {
        terms.key: Mention(passage.sentence.text[slice(*span)], terms, whole)
        for span in spans
        if (terms := passage.plain_words(span)).size
    }
    yield from named.values() or [passage.inherited]


def _share(passage: Passage, figure: Figure) -> tuple[Mention, Mention] | None:
    """The part and the whole of `A, 5% of B` or `A…，占B的5%`."""
    folded = passage.sentence.folded
    start, end = passage.clause_at(figure.start + 1)
    if word := pattern("links.of_whole").match(folded, figure.end):
        part, whole = (max(0, figure.start - _LONGEST_PHRASE), figure.start), (word.end(), end)
    elif word := pattern("links.as_share").search(folded, start, figure.start):
        part, whole = (max(0, word.start() - _LONGEST_PHRASE // 4), word.start()), (word.end(), figure.start)
    else:
        return None
    part_terms, whole_terms = passage.plain_words(part), passage.plain_words(whole)
    text = passage.sentence.text
    return Mention(text[slice(*part)], part_terms, part_terms), Mention(text[slice(*whole)], whole_terms, whole_terms)


def _when(passage: Passage, figure: Figure) -> When:
    """The time that stands as far along its list as the figure does, or else the nearest."""
    text, run = passage.sentence.text, _run(passage, figure)
    times = find_times(text)
    if len(run) > 1:
        before = [time for time in times if time[1] <= run[0].start]
        after = [time for time in times if time[0] >= run[-1].end]
        for listed in (before[-len(run) :], after[: len(run)]):
            if len(listed) == len(run):
                return When(listed[run.index(figure)])
        return When(before[-1] if len(before) == 1 else None, run.index(figure) + 1, len(run))
    return When(min(times, key=lambda time: _gap(time, figure, passage), default=None))


def _gap(time: Span, figure: Figure, passage: Passage) -> tuple[int, bool, int]:
    between = (time[1], figure.start) if time[1] <= figure.start else (figure.end, time[0])
    figures = sum(between[0] <= other.start < between[1] for other in passage.sentence.figures)
    if is_chinese(passage.sentence.text):
        return 0, time[0] > figure.start, between[1] - between[0]
    return figures, False, between[1] - between[0]
