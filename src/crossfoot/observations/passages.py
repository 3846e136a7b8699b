"""A sentence with its formulas, and what it takes over from those before it: the period and the subject."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from re import Match

from crossfoot.formulas.formula import Reading
from crossfoot.language.figures import Figure
from crossfoot.language.periods import Period
from crossfoot.language.sentences import split_clauses
from crossfoot.language.terms import Glossary, Terms
from crossfoot.language.text import Span, fold, is_chinese
from crossfoot.language.times import find_times, read_time
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.companies import companies_in
from crossfoot.observations.lists import figure_runs
from crossfoot.observations.prose import Sentence
from crossfoot.observations.topics import LONGEST_HEADING, named_headings

_MOST_SENTENCES_BACK = 4


@dataclass(frozen=True, eq=False)
class Passage:
    """A sentence with figures, as the extractor read it, and the sentences of its section just before it."""

    sentence: Sentence
    reading: Reading
    before: tuple[Sentence, ...]
    carried: str  # the indicator of the last sentence that had one, or else the heading
    glossary: Glossary

    @cached_property
    def clauses(self) -> list[Span]:
        return split_clauses(blanked(self.sentence.folded, self._insertions))

    @cached_property
    def _insertions(self) -> list[Span]:
        return [words.span() for words in pattern("aspects.insertion").finditer(self.sentence.folded)]

    def clause_at(self, offset: int) -> Span:
        return next((clause for clause in self.clauses if offset <= clause[1]), self.clauses[-1])

    @cached_property
    def runs(self) -> list[list[Figure]]:
        """The figures, with those of one list together."""
        return list(map(list, figure_runs(self.sentence)))

    @cached_property
    def is_flattened(self) -> bool:
        """Whether it is a row of a table that has lost its form, so that nothing says which period a figure is of."""
        return says("misprints.flattened", self.sentence.folded)

    @cached_property
    def names(self) -> list[Span]:
        """The indicators that the word list or the filing's own rows know."""
        return self.glossary.lexicon.find(self.sentence.text)

    @cached_property
    def times(self) -> list[Span]:
        return _dating_times(self.sentence.folded)

    @cached_property
    def bare(self) -> str:
        """The folded sentence, with blanks in place of its figures, times, numbering and references."""
        spans = [*find_times(self.sentence.text), *((figure.start, figure.end) for figure in self.sentence.figures)]
        relative = (words.span() for words in pattern("aspects.relative_time").finditer(self.sentence.folded))
        numbering = pattern("labels.numbering").match(self.sentence.folded)
        marks = [*filter(None, [numbering]), *pattern("aspects.reference").finditer(self.sentence.folded)]
        spans += [*map(Match.span, marks), *self._insertions, *self.outside_names(relative)]
        return blanked(self.sentence.folded, spans)

    @cached_property
    def nouns(self) -> str:
        """The same, with blanks for the words that say nothing of which row is meant."""
        verbs = (word.span() for word in pattern("links.verb").finditer(self.bare))
        return blanked(self.bare, self.outside_names(verbs))

    def outside_names(self, spans: Iterable[Span]) -> list[Span]:
        """Those of some stretches that do not begin inside a known name."""
        return [(a, b) for a, b in spans if not any(start < a < end for start, end in self.names)]

    @cached_property
    def headings(self) -> list[Terms]:
        return named_headings(self.sentence.setting.headings, self.glossary)

    @cached_property
    def company(self) -> str | None:
        """The company that 该公司 stands for: the heading's, or else the first of the nearest paragraph to name any."""
        nearest = sorted((*self.before, self.sentence), key=lambda one: -one.block)
        texts = (*self.sentence.setting.headings[-1:], *(one.text for one in nearest))
        return next((name for text in texts for name in companies_in(text)), None)

    @cached_property
    def around(self) -> frozenset[str]:
        """The parts of the outer headings and of the sentences before."""
        before = (self.glossary.of_prose(other.folded) for other in self.before)
        return frozenset[str]().union(*(terms.parts for terms in self.headings[2:]), *before)

    @cached_property
    def context_periods(self) -> tuple[Period, ...]:
        """The periods of the nearest sentence before, or of the heading, that names any. The oldest is first."""
        calendar = self.sentence.filing.calendar
        texts = [*self.sentence.setting.headings[-2:], *(sentence.text for sentence in self.before)]
        # A "this year" in a later clause may be the year that the sentences before are about.
        opening = self.sentence.folded[: self.clause_at(self.sentence.figures[0].start + 1)[1]]
        earliest = calendar.current.end * says("aspects.present_time", opening)
        for text in reversed(texts):
            # A time in brackets dates only the comparative that stands in them.
            times = [t for t in _dating_times(fold(text)) if not says("aspects.in_brackets", fold(text[: t[0]])[-12:])]
            if _only_compares(fold(text), times):
                continue
            named = [period for start, end in times for period in read_time(text[start:end], calendar)]
            if named := [period for period in named if earliest <= period.end <= calendar.current.end]:
                return tuple(sorted(set(named)))
        return ()


def follow(sentences: Iterable[tuple[Sentence, Reading | None]], glossary: Glossary) -> Iterator[Passage]:
    """A passage for each sentence that has a reading."""
    before: list[Sentence] = []
    carried, section = "", None
    for sentence, reading in sentences:
        setting = sentence.setting
        if setting.section != section:
            before, section, carried = [], setting.section, "".join(setting.headings[-1:])[:LONGEST_HEADING]
        if reading:
            yield Passage(sentence, reading, tuple(before[-_MOST_SENTENCES_BACK:]), carried, glossary)
            if reading.formulas and "i1" in reading.entities:
                carried = sentence.text[slice(*reading.entities["i1"])]
        elif len(sentence.text) < LONGEST_HEADING and not sentence.start:
            carried = sentence.text  # a short line, or the first words of a paragraph, may be a heading
        if sentence.block != section:
            before.append(sentence)


def _only_compares(folded: str, times: Sequence[Span]) -> bool:
    """Whether a sentence names only what it compares with, as in `up 5% from 2021`, and so is not about that time."""
    leads = [folded[:start] for start, _ in times]
    return all(says("mentions.compared", lead[-40:]) or says("aspects.compared_with_figure", lead) for lead in leads)


@lru_cache(maxsize=1024)
def _dating_times(folded: str) -> list[Span]:
    """The times of a text, without the years in names such as "the 2019 Plan" or "Notes due 2026"."""
    times = find_times(folded)
    keys = ("tables.named_for_a_year", "aspects.due_year") if times and not is_chinese(folded) else ()
    names = {name.end() for key in keys for name in pattern(key).finditer(folded)}
    return [time for time in times if time[1] not in names or says("tables.ended", folded[slice(*time)])]


def blanked(text: str, spans: Sequence[Span]) -> str:
    """The text with spaces over some stretches, so that every offset stays as it was."""
    for start, end in spans:
        text = f"{text[:start]}{' ' * (end - start)}{text[end:]}"
    return text
