"""What a sentence takes over from those before it: the period, the indicator, and whose figures they are."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from crossfoot.formulas.formula import Reading
from crossfoot.language.figures import Figure
from crossfoot.language.periods import Period
from crossfoot.language.sentences import split_clauses
from crossfoot.language.terms import Glossary, Terms
from crossfoot.language.text import Span
from crossfoot.language.times import find_times, read_time
from crossfoot.language.vocabulary import pattern, says
from crossfoot.linking.claim import Mention
from crossfoot.observations.filing import Scope, scope_of
from crossfoot.observations.prose import Sentence

_MOST_SENTENCES_BACK = 3

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Passage:
    """A sentence with figures, as the extractor read it, and the sentences of its section just before it."""

    sentence: Sentence
    reading: Reading
    before: tuple[Sentence, ...]
    earlier_indicator: str
    glossary: Glossary

    @cached_property
    def remembered(self) -> dict[object, Any]:
        return {}

    @cached_property
    def clauses(self) -> list[Span]:
        return split_clauses(self.sentence.folded)

    @cached_property
    def runs(self) -> list[list[Figure]]:
        """The figures, those of one list together."""
        runs: list[list[Figure]] = []
        for figure in self.sentence.figures:
            if runs and pattern("figures.joiner").fullmatch(self.sentence.folded, runs[-1][-1].end, figure.start):
                runs[-1].append(figure)
            else:
                runs.append([figure])
        return runs

    def run_of(self, figure: Figure) -> list[Figure]:
        return next(run for run in self.runs if run[0].start <= figure.start <= run[-1].start)

    @cached_property
    def words(self) -> frozenset[str]:
        return self.glossary.of_prose(self.sentence.folded)

    @cached_property
    def heading(self) -> Terms:
        return self.glossary.joined(self.sentence.setting.headings[-1:])

    @cached_property
    def headings(self) -> Terms:
        return self.glossary.joined(self.sentence.setting.headings[-3:])

    @cached_property
    def surroundings(self) -> frozenset[str]:
        """The sentence's words, with those of its headings and the sentences before."""
        return self.words.union(self.headings.parts, *(self.glossary.of_prose(s.folded) for s in self.before))

    @cached_property
    def context_periods(self) -> tuple[Period, ...]:
        """Those of the nearest sentence before, or of the heading, that names any. Oldest first."""
        calendar = self.sentence.filing.calendar
        for text in (
            *(sentence.text for sentence in reversed(self.before)),
            *reversed(self.sentence.setting.headings[-2:]),
        ):
            named = [period for start, end in find_times(text) for period in read_time(text[start:end], calendar)]
            if named := [period for period in named if period.end <= calendar.current.end]:
                return tuple(sorted(set(named)))
        return ()

    @cached_property
    def scope(self) -> Scope:
        return scope_of(self.sentence.text) or self.sentence.setting.scope

    @cached_property
    def names_a_company(self) -> bool:
        """Whether the figures may be those of a company named here, or just before with nothing to end that."""
        if says("context.own_company", self.sentence.folded[:30]) and not says(
            "context.company_name", self.sentence.folded[:40]
        ):
            return False
        texts = (
            self.sentence.folded,
            *(sentence.folded[:60] for sentence in self.before),
            *self.sentence.setting.headings[-1:],
        )
        return any(says("context.company_name", text) for text in texts)

    def clause_at(self, offset: int) -> Span:
        return next((clause for clause in self.clauses if offset <= clause[1]), self.clauses[-1])

    def plain_words(self, span: Span) -> Terms:
        """Without figures and verbs."""
        return self.glossary.terms(pattern("links.verb").sub(" ", self._without_figures[slice(*span)]))

    @cached_property
    def _without_figures(self) -> str:
        text = list(self.sentence.folded)
        for figure in self.sentence.figures:
            text[figure.start : figure.end] = " " * (figure.end - figure.start)
        return "".join(text)

    def mention(self, span: Span) -> Mention:
        text = self.sentence.text[slice(*span)]
        return Mention(text, self.glossary.terms(text))

    @cached_property
    def inherited(self) -> Mention:
        return Mention(self.earlier_indicator, self.glossary.terms(self.earlier_indicator), inherited=True)


def once_a_passage(find: Callable[Concatenate[Passage, P], T]) -> Callable[Concatenate[Passage, P], T]:
    """For what the figures of a sentence each ask. The answers are dropped with the passage."""

    @wraps(find)
    def remembered(passage: Passage, /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = find, args, *kwargs.items()
        if key not in passage.remembered:
            passage.remembered[key] = find(passage, *args, **kwargs)
        found: T = passage.remembered[key]
        return found

    return remembered


def follow(sentences: Sequence[Sentence], readings: Mapping[str, Reading], glossary: Glossary) -> Iterator[Passage]:
    before: list[Sentence] = []
    indicator, section = "", None
    for sentence in sentences:
        setting = sentence.setting
        if setting.section != section:
            before, section, indicator = [], setting.section, "".join(setting.headings[-1:])
        if reading := readings.get(sentence.text):
            yield Passage(sentence, reading, tuple(before[-_MOST_SENTENCES_BACK:]), indicator, glossary)
            if reading.formulas and "i1" in reading.entities:
                indicator = sentence.text[slice(*reading.entities["i1"])]
        if sentence.block != section:
            before.append(sentence)
