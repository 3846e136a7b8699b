"""The lines that a mention is said of: a list in its paragraph, a row of the tables beside it, or one further off.

There is no figure to bear such a link out, so the words and the line's labels must cover each other.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from crossfoot.language.terms import Glossary
from crossfoot.language.text import is_chinese
from crossfoot.language.units import Kind
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.accounts import Accounts
from crossfoot.observations.claims import Claim
from crossfoot.observations.filing import scope_of
from crossfoot.observations.lines import Line
from crossfoot.observations.mentions import Mention
from crossfoot.observations.model import Fact, Observation, Role
from crossfoot.observations.prose import Sentence
from crossfoot.observations.sentence_times import Dating
from crossfoot.observations.topics import Measure
from crossfoot.records.checks import Basis
from crossfoot.records.slips import significant_digits

_LEAST_COVER = 0.66  # of a Chinese label, which may have one character in three more than the words: 交通业 for 交通
# A table this many blocks before a sentence, or after it, is one that it comments on. Set on the labelled filings.
_BLOCKS_BEFORE, _BLOCKS_AFTER = 14, 4
_TELLING_DIGITS = 6  # of a list in all, which no row has by chance


class Subject(NamedTuple):
    """One thing that some words are said of, with each line that it may be."""

    lines: Sequence[Line[Observation]]
    is_sure: bool


class Subjects:
    """The lines of one filing, indexed for words that give no figure."""

    def __init__(
        self, lines: Sequence[Line[Fact]], lists: Sequence[Line[Claim]], accounts: Accounts, glossary: Glossary
    ) -> None:
        self._accounts, self._glossary = accounts, glossary
        self._tabled: dict[int, list[Line[Fact]]] = defaultdict(list)
        self._printing: dict[Decimal, list[Line[Fact]]] = defaultdict(list)
        self._listed: dict[int, list[Line[Claim]]] = defaultdict(list)
        for line in lines:
            self._tabled[line.first.place.block].append(line)
            for fact in line.facts:
                self._printing[fact.number].append(line)
        for listed in lists:
            self._listed[listed.first.place.block].append(listed)
        dated = (line.facts for line in lists if len(line.facts) > 2 and line.first.timing.dating is Dating.DATED)
        self._lists_newest_first = any(a.period and b.period and a.period.end > b.period.end for a, *_, b in dated)

    def of(self, mention: Mention, periods: int) -> list[Subject]:
        """A subject for each thing that the mention names. A list will do only where it gives so many periods."""
        if not mention.name or pattern("mentions.its_share").fullmatch(mention.name):
            return self._carried(mention, periods)
        if whole := self._named(mention, mention.name, periods):
            return [whole]
        names = pattern("mentions.and").split(mention.name)
        each = [subject for name in names if (subject := self._named(mention, name, periods))]
        # In `甲业务收入和毛利` and `新增、退出客户数` the names share words, so each must be a row's by itself.
        return each if len(each) == len(names) and all(map(self._accounts.named, names)) else []

    def beside(self, sentence: Sentence) -> Iterator[Line[Fact]]:
        """The lines of the tables that a sentence comments on."""
        for block in range(sentence.block - _BLOCKS_BEFORE, sentence.block + _BLOCKS_AFTER + 1):
            lines = self._tabled.get(block, [])
            if lines and set(lines[0].first.grid.headings[:-1]) <= set(sentence.setting.headings):
                yield from lines

    def is_named(self, name: str, line: Line[Observation]) -> bool:
        """Whether the name holds the line's labels, and those with their surroundings hold all of the name."""
        is_share, topic = says("mentions.share", name), line.topic
        terms = self._glossary.terms(pattern("mentions.its_share").sub(" ", name))
        if terms.size < 2 or line.role is not (Role.SHARE if is_share else Role.LEVEL) or topic.is_unnamed:
            return False
        is_amount = line.first.unit.kind is Kind.MONEY and not says("mentions.of_a_rate", topic.label.lower())
        if is_amount and says("mentions.of_a_rate", name):
            return False
        labels = (topic.concept,) if is_share else (topic.concept, topic.dimensions)
        least = _LEAST_COVER if is_chinese(name) else 1
        held = all(label.share_in(terms.parts.keys()) >= least for label in labels if label.size)
        own = {*topic.concept.parts, *topic.dimensions.parts, *topic.group.parts}
        if not held or terms.share_in({*own, *topic.title.parts}) < 1 or not topic.concept.contrasts <= terms.contrasts:
            return False
        # The caption may give the measure, which comes last. An opening word that another row has picks that row.
        opening = next(iter(terms.parts))
        has_rival = isinstance(line.first, Fact) and opening in topic.nearby - own
        is_vague = says("mentions.residual", " ".join(topic.concept.pieces)) or says("mentions.no_figure", name)
        return not (has_rival or is_vague or Measure.RESTATED in topic.measure)

    def _named(self, mention: Mention, name: str, periods: int) -> Subject | None:
        sentence = mention.sentence
        lists = [line for line in self._listed.get(sentence.block, ()) if self.is_named(name, line)]
        lists = [line for line in lists if Mention(line.first.passage.sentence, line.first.lead).is_asserted]
        own = [line for line in lists if line.first.passage.sentence is sentence]
        if stated := [row for line in own or lists for row in self._dated(line, periods)]:
            return Subject(stated, True)
        if not mention.is_issuers and self._is_narrowed(mention, name):
            return None
        if beside := [line for line in self.beside(sentence) if self.is_named(name, line)]:
            return Subject(beside, not mention.is_reason)
        scope = scope_of(sentence.text) or sentence.setting.scope
        rows = [line for line in self._accounts.named(name) if line.first.scope is scope]
        audited = [line for line in rows if line.first.grid.basis is Basis.STATEMENTS]
        rows = audited or [line for line in rows if line.topic.is_known]
        if not rows or not mention.periods:
            return None
        # Far from its table, a name without the issuer's may be that of a segment or a subsidiary.
        if mention.is_issuers:
            return Subject(rows, not mention.is_reason)
        return Subject(rows, False) if mention.follows_its_time and not mention.is_reason else None

    def _is_narrowed(self, mention: Mention, name: str) -> bool:
        """Whether its paragraph has given the name in a longer one, as 甲产品收入 before a bare 收入."""
        terms, at = self._glossary.terms(name), mention.sentence.start + mention.span[0]
        before = (line for line in self._listed.get(mention.sentence.block, ()) if line.first.place.start < at)
        topics = (line.topic for line in before if line.role is Role.LEVEL and not self.is_named(name, line))
        return any(terms.share_in({*topic.concept.parts, *topic.dimensions.parts}) == 1 for topic in topics)

    def _carried(self, mention: Mention, periods: int) -> list[Subject]:
        """Words with no subject of their own are about the list that they introduce, or the figures just before."""
        sentence, (start, end) = mention.sentence, mention.span
        own = [line for line in self._listed.get(sentence.block, ()) if line.first.passage.sentence is sentence]
        introduces = pattern("mentions.to_its_list").match(sentence.folded, end)
        lists = [line for line in own if introduces and introduces.end() == line.first.figure.start]
        before = [line for line in own if sentence.folded.rfind(";", 0, start) < line.first.figure.start < start]
        if not lists and before and mention.lead[0] - before[-1].facts[-1].figure.end <= 1:
            is_said = mention.name or says("mentions.its_amount", sentence.folded[slice(*mention.lead)])
            lists = [line for line in before if not is_said or line.first.unit.is_rate == bool(mention.name)]
        found = [self._dated(line, periods) for line in lists if not line.first.is_move]
        if found and all(found):
            return [Subject([line for lines in found for line in lines], True)]
        # A figure that no table prints in the same digits still has a name.
        levels = [line.first.lead for line in lists if line.first.role is Role.LEVEL]
        if len(levels) != 1 or mention.name or mention.subject:
            return []
        return self.of(replace(mention, subject=levels[0]), periods)

    def _dated(self, listed: Line[Claim], periods: int) -> Sequence[Line[Observation]]:
        """The list itself where its periods are sure and enough, or else the rows that print the same figures."""
        numbers, dating = {claim.number for claim in listed.facts}, listed.first.timing.dating
        is_ordered = dating is Dating.DATED or (dating is not Dating.GUESSED and not self._lists_newest_first)
        rows = [row for row in self._printing.get(listed.first.number, ()) if numbers <= {f.number for f in row.facts}]
        rows = [row for row in rows if row.topic.concept.share_in(listed.topic.nearby) >= _LEAST_COVER]
        if sum(map(significant_digits, numbers)) < _TELLING_DIGITS:
            rows = []
        # A table's headers give the periods more surely than the order of a list does.
        is_as_tabled = not rows or any(_holds(row, listed.first) for row in rows)
        return [listed] if is_ordered and is_as_tabled and len(listed.facts) >= periods else rows


def _holds(row: Line[Fact], claim: Claim) -> bool:
    return (fact := row.at(claim.period)) is not None and fact.number == claim.number
