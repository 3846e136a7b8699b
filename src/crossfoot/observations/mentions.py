"""Words that name something and give no figure for it, as `存货逐年上升` does, and the lines that they name.

There is no figure to bear such a link out, so the words and the line's labels must cover each other.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from crossfoot.language.periods import Period
from crossfoot.language.sentences import split_clauses
from crossfoot.language.terms import Glossary, Terms
from crossfoot.language.text import Span, is_chinese
from crossfoot.language.times import find_times, read_time
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.accounts import Accounts
from crossfoot.observations.claims import Claim
from crossfoot.observations.filing import scope_of
from crossfoot.observations.lines import Line
from crossfoot.observations.model import Fact, Observation, Role
from crossfoot.observations.passages import blanked
from crossfoot.observations.prose import Sentence
from crossfoot.observations.topics import Measure
from crossfoot.records.checks import Basis

_LEAST_COVER = 0.66  # of a label, which may have one character in three more than the words: 交通业 for 交通
# A table this many blocks before a sentence, or after it, is one that it comments on. Set on the labelled filings.
_BLOCKS_BEFORE, _BLOCKS_AFTER = 14, 4


@dataclass(frozen=True, eq=False)
class Mention:
    """What some words, such as a trend's, are said of. Its subject is the rest of their clause, before them."""

    sentence: Sentence
    span: Span

    @cached_property
    def lead(self) -> Span:
        return lead_in(self.sentence, self.span[0])

    @cached_property
    def name(self) -> str:
        """The subject, without its times, its verbs and the issuer."""
        words = pattern("mentions.no_name").sub("", pattern("mentions.issuer").sub("", self._subject))
        return pattern("mentions.remark").sub("", words).strip()

    @property
    def is_issuers(self) -> bool:
        return pattern("mentions.issuer").match(pattern("mentions.no_name").sub("", self._subject)) is not None

    @property
    def is_reason(self) -> bool:
        return says("mentions.reason", self.sentence.folded[: self.span[0]])

    @cached_property
    def periods(self) -> tuple[Period, ...] | None:
        """Those that it speaks of: none where they cannot be read, and None where the sentence names no time."""
        own = [(span, periods) for span, periods in self._times if not self._is_compared(span)]
        named = [periods for span, periods in own if span[1] <= self.span[0]]
        # English names the period after the verb.
        when = pattern("mentions.when").match(self.sentence.folded, self.span[1])
        named += [periods for span, periods in own if when and when.end() == span[0]]
        return named[-1] if named else None

    @cached_property
    def compared(self) -> tuple[Period, ...]:
        """The periods that it is set against, where the words give them."""
        before = [periods for span, periods in self._times if span[1] <= self.span[0] and self._is_compared(span)]
        return before[-1] if before else ()

    @cached_property
    def _subject(self) -> str:
        words = blanked(self.sentence.folded, [span for span, _ in self._times])[slice(*self.lead)]
        words = pattern("mentions.up_to_reason").sub("", words)
        return words.replace(" ", "") if is_chinese(words) else " ".join(words.split())

    @cached_property
    def _times(self) -> list[tuple[Span, tuple[Period, ...]]]:
        """The times of the sentence, with those of one list together."""
        folded, found = self.sentence.folded, list[tuple[Span, tuple[Period, ...]]]()
        for start, end in find_times(folded):
            periods = read_time(folded[start:end], self.sentence.filing.calendar)
            if found and pattern("mentions.time_joiner").fullmatch(folded, found[-1][0][1], start):
                (start, _), earlier = found.pop()
                periods = earlier + periods
            found.append(((start, end), periods))
        return [(span, () if pattern("mentions.open_ended").match(folded, span[1]) else own) for span, own in found]

    def _is_compared(self, time: Span) -> bool:
        return says("mentions.compared", self.sentence.folded[max(0, time[0] - 24) : time[0]])


class Mentioned:
    """Finds the lines that a mention names."""

    def __init__(
        self, lines: Iterable[Line[Fact]], lists: Iterable[Line[Claim]], accounts: Accounts, glossary: Glossary
    ) -> None:
        self._accounts, self._glossary = accounts, glossary
        self._tabled: dict[int, list[Line[Fact]]] = defaultdict(list)
        self._listed: dict[int, list[Line[Claim]]] = defaultdict(list)
        for line in lines:
            self._tabled[line.first.place.block].append(line)
        for listed in lists:
            self._listed[listed.first.place.block].append(listed)

    def lists_beside(self, mention: Mention) -> list[Line[Claim]]:
        """The lists of figures in its paragraph, whatever they are of."""
        return self._listed.get(mention.sentence.block, [])

    def in_paragraph(self, mention: Mention) -> list[Line[Claim]]:
        return [line for line in self.lists_beside(mention) if self._names(mention, line)]

    def in_tables_beside(self, mention: Mention) -> list[Line[Fact]]:
        return [line for line in self._beside(mention.sentence) if self._names(mention, line)]

    def in_statements(self, mention: Mention) -> list[Line[Fact]]:
        """Only the issuer's own figures are looked for so far away."""
        scope = scope_of(mention.sentence.text) or mention.sentence.setting.scope
        lines = self._accounts.named(mention.name) if mention.is_issuers else []
        audited = [line for line in lines if line.first.scope is scope and line.first.grid.basis is Basis.STATEMENTS]
        return [line for line in audited if line.topic.is_known]

    def _beside(self, sentence: Sentence) -> Iterator[Line[Fact]]:
        for block in range(sentence.block - _BLOCKS_BEFORE, sentence.block + _BLOCKS_AFTER + 1):
            lines = self._tabled.get(block, [])
            if lines and set(lines[0].first.grid.headings[:-1]) <= set(sentence.setting.headings):
                yield from lines

    def _names(self, mention: Mention, line: Line[Observation]) -> bool:
        is_share, topic = says("mentions.share", mention.name), line.topic
        terms = self._glossary.terms(pattern("mentions.its_share").sub(" ", mention.name))
        if terms.size < 2 or line.role is not (Role.SHARE if is_share else Role.LEVEL) or topic.is_unnamed:
            return False
        labels = (topic.concept,) if is_share else (topic.concept, topic.dimensions)
        is_plain = Measure.RESTATED not in topic.measure and not says("mentions.residual", topic.label.lower())
        return is_plain and _cover(terms, labels, (topic.dimensions, topic.group, topic.title))


def _cover(words: Terms, labels: tuple[Terms, ...], surroundings: tuple[Terms, ...]) -> bool:
    """Whether the words hold the labels, and the labels and their surroundings hold all of the words."""
    held = all(label.share_in(words.parts.keys()) >= _LEAST_COVER for label in labels if label.size)
    known = {part for terms in (*labels, *surroundings) for part in terms.parts}
    return held and labels[0].contrasts <= words.contrasts and words.share_in(known) == 1


def lead_in(sentence: Sentence, at: int) -> Span:
    """The words from the start of the clause, or from the figure before, up to a point."""
    clause = split_clauses(sentence.folded[:at])[-1][0]
    return max([clause, *(figure.end for figure in sentence.figures if figure.end <= at)]), at
