"""A move that its sentence spells out: `由A增至B，增幅为r`, "rose x, or r, from A to B", a compound annual rate.

The wording alone says which figure is which, so this also reaches forecasts and markets, which have no formula.
"""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from crossfoot.language.figures import Figure, Hedge
from crossfoot.language.text import Span
from crossfoot.language.units import Kind
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.lists import lead_in
from crossfoot.observations.prose import Sentence
from crossfoot.records.expression import ONE, Expression, apply, growth

_WORDINGS = ("zh_from_to", "zh_compared", "en_from_to", "en_to_from", "en_compared", "en_up_from")
_MARKS = {Kind.PERCENT: "§", Kind.POINTS: "¶"}
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_PART_OF_A_YEAR = re.compile(r"月|季|半年|months?|quarter")


class Move(NamedTuple):
    word: Span  # which says that it rose, or that it fell
    earlier: Figure
    later: Figure
    sizes: list[Figure]  # the amount and the rate, where the sentence gives them


class Change(NamedTuple):
    """The size of a move, and the arithmetic over its two levels that should give it."""

    figure: Figure
    expression: Expression
    levels: tuple[Figure, Figure]


class _Outline(NamedTuple):
    text: str  # with one mark in place of each figure
    figures: dict[int, Figure]  # by the places of their marks

    def in_sentence(self, at: int) -> int:
        return at + sum(figure.end - figure.start - 1 for mark, figure in self.figures.items() if mark < at)


def spelled_moves(sentence: Sentence) -> Iterator[Move]:
    """Each move from one level to another of the same kind."""
    if len(sentence.figures) < 2:
        return
    outline = _outline(sentence)
    for match in (match for name in _WORDINGS for match in pattern(f"changes.{name}").finditer(outline.text)):
        earlier, later, *sizes = (outline.figures[match.start(n)] for n in "abxyz" if match.groupdict().get(n))
        if _are_alike(earlier, later):
            start, end = map(outline.in_sentence, match.span("way"))
            yield Move((start, end), earlier, later, sizes)


def spelled_changes(sentence: Sentence) -> Iterator[Change]:
    """Each size of a move, without its sign: the rule `direction` judges the word."""
    for _, earlier, later, sizes in spelled_moves(sentence):
        a, b = sentence.operand(earlier), sentence.operand(later)
        for figure in sizes:
            # A percentage of percentages may be relative or in points, so it gets no arithmetic.
            if figure.unit.kind is Kind.POINTS if earlier.unit.is_rate else _are_alike(figure, earlier):
                yield Change(figure, apply("abs", apply("-", b, a)), (earlier, later))
            elif figure.unit.kind is Kind.PERCENT and not earlier.unit.is_rate and figure.number > 0:
                yield Change(figure, apply("abs", growth(a, b)), (earlier, later))
    if len(sentence.figures) > 2 and says("changes.compound", sentence.folded):
        yield from _compounded(sentence, _outline(sentence))


def _outline(sentence: Sentence) -> _Outline:
    text, figures, last = "", {}, 0
    words = re.sub("[¤§¶]", " ", sentence.folded)
    for figure in sentence.figures:
        text += words[last : figure.start]
        figures[len(text)], last = figure, figure.end
        text += _MARKS.get(figure.unit.kind, "¤")
    return _Outline(text + words[last:], figures)


def _are_alike(a: Figure, b: Figure) -> bool:
    same = a.unit.is_like(b.unit) and (a.unit.scale is None) == (b.unit.scale is None)
    return same and all(figure.number > 0 and figure.hedge in (None, Hedge.ABOUT) for figure in (a, b))


def _compounded(sentence: Sentence, outline: _Outline) -> Iterator[Change]:
    for match in pattern("changes.compound_after").finditer(outline.text):
        in_chinese, marks = bool(match["rate"]), [at for at in outline.figures if at < match.start()]
        amounts = [at for at in marks if outline.text[at] == "¤"][-2:]
        if len(amounts) < 2 or not _are_alike(*(levels := [outline.figures[at] for at in amounts])):
            continue
        first, last = (_year_of(outline.text, at, in_chinese) for at in amounts)
        figure, (earlier, later) = outline.figures[match.end() - 1], levels
        if first and last and first + 1 < last and years_named(sentence, figure) in (None, last - first):
            times = apply("/", sentence.operand(later), sentence.operand(earlier))
            yield Change(figure, apply("-", apply("root", times, Decimal(last - first)), ONE), (earlier, later))


def years_named(sentence: Sentence, rate: Figure) -> int | None:
    """How many a compound rate's own words span. They may begin after the earlier level that the sentence gives."""
    after = pattern("changes.range_after").match(sentence.folded, rate.end)
    years = after.groups() if after else _YEAR.findall(sentence.folded, *lead_in(sentence, rate.start))
    return int(years[1]) - int(years[0]) if len(years) == 2 else None


def _year_of(text: str, at: int, in_chinese: bool) -> int | None:
    """The one whole year that stands between an amount and the figure before it, or in English after it."""
    words = re.split("[¤§¶;]", text[:at])[-1] if in_chinese else re.split("[¤§¶;,]| to ", text[at + 1 :])[0]
    years = _YEAR.findall(words)
    return int(years[0]) if len(years) == 1 and not _PART_OF_A_YEAR.search(words) else None
