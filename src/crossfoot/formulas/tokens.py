"""A sentence as the extractor sees it. A figure is one token that tells only its kind, never its digits."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from crossfoot.formulas.formula import Span
from crossfoot.language.cues import CUES, WORD, find_cues
from crossfoot.language.figures import find_figures
from crossfoot.language.indicators import Lexicon
from crossfoot.language.text import fold
from crossfoot.language.times import find_times

YEAR, NUMBER, FIGURE = "<year>", "<number>", "<figure>"
_JOIN, _HEDGE = CUES.index("join"), CUES.index("hedge")
_LONGEST_GAP = 5  # tokens between two members of a list: the rest of a unit, and a conjunction

Run = tuple[int, int]
"""The first and the last token of an entity."""


@dataclass(frozen=True, slots=True)
class Tokens:
    text: str
    words: list[str]
    starts: list[int]
    ends: list[int]
    cues: Sequence[int]
    years: dict[int, int]  # by token
    given: bool  # the entities came with the sentence; otherwise they are what the word lists propose
    entities: dict[str, Span]

    def run(self, span: Span) -> Run:
        first = min(bisect_right(self.ends, span[0]), len(self.words) - 1)
        return first, max(first, bisect_left(self.starts, span[1]) - 1)

    def span(self, run: Run) -> Span:
        return self.starts[run[0]], self.ends[run[1]]

    def runs(self, kind: str) -> list[Run]:
        """Of the values (`v`), times (`t`) or indicators (`i`), in order."""
        return sorted(self.run(span) for name, span in self.entities.items() if name[0] == kind)

    def lists(self, runs: Sequence[Run]) -> list[tuple[int, int]]:
        """For each entity, its position from 1 in a list such as `A, B and C`, and the length of that list."""
        lengths: list[int] = []
        for before, run in zip([None, *runs], runs, strict=False):
            if before is not None and self._joined(before, run):
                lengths[-1] += 1
            else:
                lengths.append(1)
        return [(position + 1, length) for length in lengths for position in range(length)]

    def _joined(self, left: Run, right: Run) -> bool:
        gap = [cue for cue in self.cues[left[1] + 1 : right[0]] if cue != _HEDGE]
        return not gap or (len(gap) <= _LONGEST_GAP and _JOIN in gap[-1:] + gap[:1] and _plain(gap))


def _plain(gap: list[int]) -> bool:
    """Nothing but conjunctions is a cue, and at most a currency's name follows the last of them."""
    return set(gap) <= {0, _JOIN} and gap[::-1].index(_JOIN) <= 3


def named(kind: str, spans: Sequence[Span]) -> dict[str, Span]:
    return {f"{kind}{number}": span for number, span in enumerate(sorted(spans), 1)}


def overlaps(span: Span, others: Sequence[Span]) -> bool:
    return any(span[0] < end and start < span[1] for start, end in others)


def tokenise(text: str, lexicon: Lexicon, entities: Mapping[str, Span] | None = None) -> Tokens:
    """With the entities given, or else with those that the patterns and the lexicon find."""
    kinds = _figures(text)
    if entities is None:
        values = list(kinds)
        times = [span for span in find_times(text) if not overlaps(span, values)]
        indicators = [span for span in lexicon.find(text) if not overlaps(span, values + times)]
        found = named("v", values) | named("t", times) | named("i", indicators)
    else:
        found = dict(entities)
        values = sorted(span for name, span in found.items() if name[0] == "v")
        kinds = {span: next((k for s, k in kinds.items() if overlaps(s, [span])), FIGURE) for span in values}
    words, starts, ends = _split(fold(text), kinds)
    masked = [_masked(word) if word.isdecimal() else word for word in words]
    years = {at: int(words[at]) for at, word in enumerate(masked) if word == YEAR}
    return Tokens(text, masked, starts, ends, find_cues(masked), years, entities is not None, found)


def bare_words(text: str) -> list[str]:
    return [_masked(word) if word.isdecimal() else word for word in _split(fold(text), _figures(text))[0]]


def _figures(text: str) -> dict[Span, str]:
    return {(figure.start, figure.end): f"<{figure.unit.kind.name.lower()}>" for figure in find_figures(text)}


def _masked(digits: str) -> str:
    """Digits outside any figure. Small numbers stay, since they count months, quarters and years."""
    if len(digits) == 4 and "19" < digits < "21":
        return YEAR
    return digits if len(digits) <= 2 and int(digits) <= 12 else NUMBER


def _split(folded: str, figures: Mapping[Span, str]) -> tuple[list[str], list[int], list[int]]:
    parts: list[tuple[str, int, int]] = []
    at = 0
    for (start, end), kind in figures.items():
        parts += [(match[0], *match.span()) for match in WORD.finditer(folded, at, start)]
        parts.append((kind, max(at, start), max(at, end)))
        at = max(at, end)
    parts += [(match[0], *match.span()) for match in WORD.finditer(folded, at)]
    return [part[0] for part in parts], [part[1] for part in parts], [part[2] for part in parts]
