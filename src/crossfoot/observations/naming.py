"""The topic of a figure of the prose, from its formula's indicators and the words that stand around it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from crossfoot.language.figures import Figure
from crossfoot.language.indicators import concept as account_named
from crossfoot.language.terms import NO_TERMS, Terms
from crossfoot.language.text import Span, is_chinese
from crossfoot.language.vocabulary import pattern, says, topic
from crossfoot.observations.companies import companies_in
from crossfoot.observations.derived import lists_of_names
from crossfoot.observations.passages import Passage, blanked
from crossfoot.observations.topics import Measure, Topic, measure_of, names_a_loss

_LONGEST_PHRASE = 110  # characters on each side of a figure that may name it
_REST_OF_WORD = re.compile(r"[a-z]+")


class Naming:
    """The words of one list of figures."""

    def __init__(self, passage: Passage, run: list[Figure], issuer: Terms) -> None:
        self._passage, self._run, self._issuer = passage, run, issuer
        self._folded, self._phrase = passage.sentence.folded, passage.glossary.phrase
        self.lead, self.trail = _lead(passage, run), _trail(passage, run)

    def topic(self, indicators: Sequence[Span], wholes: Sequence[Span], member: int | None = None) -> Topic:
        """`indicators` are those of the formula's numerator or only side, and `wholes` those of its divisor.

        `member` is a figure's place in a list that has a figure for each of the `respective` names.
        """
        passage, sentence = self._passage, self._passage.sentence
        indicators, wholes = list(map(self._widened, indicators)), self._wholes(wholes)
        nouns = blanked(passage.nouns, [*(indicators if member is None else self.respective), *wholes])
        frame = pattern("aspects.frame").match(self._folded, 0, self.lead[0])
        framed = nouns[slice(*frame.span("name"))] if frame else ""
        lead, trail = self._phrase(f"{framed} {nouns[slice(*self.lead)]}"), self._phrase(nouns[slice(*self.trail)])
        indicators = indicators if member is None else [self.respective[member]]
        label = " + ".join(sentence.text[slice(*span)] for span in indicators)
        # Chinese has no spaces to show that a verb's characters are not a part of the name.
        plain = passage.bare if is_chinese(self._folded) else passage.nouns
        named = self._phrase(" ".join(plain[slice(*span)] for span in indicators))
        listed = self._list_meant
        if member is not None:
            label, listed = label.strip(), []
        elif listed:
            label, named = " + ".join(listed), self._phrase(" ".join(listed))
        elif len(indicators) > 1:
            listed = [self._folded[slice(*span)] for span in indicators]
        else:
            span = indicators[0] if indicators else self.lead
            listed = next(iter(lists_of_names(passage.glossary.lexicon, self._folded[slice(*span)])), [])
        carried = passage.glossary.terms(passage.carried)
        own = (named, lead, NO_TERMS if wholes else trail)
        concept = next((terms for terms in (*own, self._previous, carried) if terms.size > 1), NO_TERMS)
        words = " ".join(self._folded[slice(*span)] for span in indicators)
        return Topic(
            label if concept is named else self._label(concept, lead, trail),
            concept,
            NO_TERMS if concept is lead else lead,
            NO_TERMS if concept is trail else trail,
            self._entity,
            self._phrase(passage.nouns[: min(sentence.figures[0].start, _LONGEST_PHRASE)]),
            passage.headings[0],
            passage.headings[1],
            self._previous,
            carried,
            passage.glossary.of_prose(self._folded),
            passage.around,
            self._measure(words, indicators),
            tuple(listed),
            is_unnamed=not any(terms.size > 1 for terms in own),
            is_negative=self._is_loss(indicators),
            is_anothers=bool(self._owner and self._entity.size),
            account=account_named(label),
        )

    def whole(self, part: Topic, wholes: Sequence[Span]) -> Topic | None:
        """What a rate may be a share of. It has no concept where the words name none."""
        spans = self._wholes(wholes)
        label = " + ".join(self._passage.sentence.text[slice(*span)] for span in spans)
        name = self._phrase(" ".join(self._passage.bare[slice(*span)] for span in spans))
        if not name.size and says("aspects.of_revenue", part.label.lower()):
            label = topic("aspects")["revenue"]["names"]["zh" if is_chinese(part.label) else "en"]
            name = self._phrase(label)
        blank = replace(part, dimensions=NO_TERMS, group=NO_TERMS, previous=part.concept, is_unnamed=not name.size)
        return replace(blank, label=label, concept=name, measure=measure_of(label.lower()))

    @cached_property
    def respective(self) -> list[Span]:
        """The names of the nearest list before the figures that has as many, as in `A、B和C分别为…`."""
        passage, count = self._passage, len(self._run)
        if count < 2 or not says("lists.respectively", self._folded):
            return []
        for run in reversed([run for run in passage.runs if run[0].start <= self._run[0].start and len(run) == count]):
            if len(names := _names_in(passage, _list_before(passage, run))) == count:
                return names
        return names if len(names := _names_in(passage, _list_after(passage, self._run))) == count else []

    def _widened(self, span: Span) -> Span:
        """An indicator with the rest of any known name that the extractor cut through."""
        cut = [span, *((start, end) for start, end in self._passage.names if start < span[1] and span[0] < end)]
        return min(start for start, _ in cut), max(end for _, end in cut)

    def _wholes(self, given: Sequence[Span]) -> list[Span]:
        """The formula's, unless they are only a word such as "total" and the sentence goes on to name one."""
        spans = list(map(self._widened, given))
        is_named = any(self._phrase(self._passage.bare[slice(*span)]).size for span in spans)
        return spans if is_named else self._whole or spans

    @cached_property
    def _whole(self) -> list[Span]:
        """The B of `5% of B` or of `A占B的5%`, where the formula does not give it."""
        if not self._run[0].unit.is_rate:
            return []
        if word := pattern("links.of_whole").match(self._folded, self._run[-1].end):
            stop = pattern("links.after_whole").search(self._folded, word.end(), self.trail[1])
            return [(word.end(), max(word.end(), stop.start() if stop else self.trail[1]))]
        word = pattern("links.as_share").search(self._folded, *self.lead)
        return [(word.end(), self.lead[1])] if word else []

    @cached_property
    def _previous(self) -> Terms:
        """The words of the nearest earlier list that has any: the 应收账款 of `应收账款为…，其中…`."""
        passage = self._passage
        leads = [_lead(passage, run) for run in passage.runs if run[-1].end <= self.lead[0]][::-1]
        spans = (*leads[:8], (max(0, self.lead[0] - _LONGEST_PHRASE), self.lead[0]))
        return next(
            (terms for span in spans if (terms := self._phrase(passage.nouns[slice(*span)])).size > 1), NO_TERMS
        )

    @cached_property
    def _list_meant(self) -> list[str]:
        """The names that `上述三项` or "these two items" stand for: the last list before that is as long."""
        word = pattern("aspects.together").search(self._folded[: self.lead[1]].rpartition(";")[2])
        if not word:
            return []
        count = next((topic("aspects")["counts"][found] for found in word.groups() if found), None)
        texts = [*(sentence.folded for sentence in self._passage.before), self._folded[: self.lead[1]]]
        lists = [names for text in texts for names in lists_of_names(self._passage.glossary.lexicon, text)]
        own = self._passage.nouns[slice(*self.lead)].partition("占")[0]
        is_named = not pattern("aspects.together").search(self._folded, *self.lead) and self._phrase(own).size
        return [] if is_named else next((names for names in reversed(lists) if count in (None, len(names))), [])

    @cached_property
    def _entity(self) -> Terms:
        """The company, place or product that the sentence names before the figure, unless that is the issuer."""
        names = [self._phrase(name) for name in self._names()]
        others = [name for name in names if name.size and name.share_in(self._issuer.parts.keys()) < 1]
        return others[-1] if others else NO_TERMS

    @cached_property
    def _statement(self) -> Span:
        """The words before the figure, back to any semicolon, or to a clause that turns to the issuer."""
        end = self._run[0].start
        turns = pattern("aspects.new_statement").finditer(self._folded, 0, end)
        return max((turn.end() for turn in turns), default=0), end

    @cached_property
    def _owner(self) -> str | None:
        """Another company that the sentence has for its subject: "our largest rival", or one that 其 stands for."""
        if pattern("aspects.its").search(self._folded, *self._statement):
            before = "".join(one.folded for one in self._passage.before[-1:])
            return self._passage.company or next(iter(pattern("aspects.outsider").findall(before)), None)
        subject = pattern("aspects.subject").match(self._folded, *self._statement)
        return next(iter(pattern("aspects.outsider").findall(subject[0])), None) if subject else None

    def _names(self) -> Iterator[str]:
        sentence, (start, end) = self._passage.sentence, self._statement
        yield self._owner or ""
        if found := pattern("aspects.introduced").match(sentence.text, start, end):
            yield self._passage.bare[slice(*found.span())]
        for found in pattern("aspects.proper_name").finditer(sentence.text, self.lead[0], end):
            yield self._passage.bare[slice(*found.span())]
        yield from companies_in(sentence.text[start:end])
        for name in pattern("aspects.third_party").findall(self._folded, start, end):
            yield (says("aspects.that_company", name) and self._passage.company) or name

    def _measure(self, words: str, indicators: Sequence[Span]) -> Measure:
        """`words` are the figure's name. In a list of names, a basis may govern those after it but none before."""
        end = max((end for _, end in indicators), default=len(self._folded))
        folded = blanked(self._folded, [name for name in self.respective if name[0] >= end])
        # An opening such as `Excluding the sale,` or `剔除该因素后，` governs the whole sentence.
        opening = folded[: min(self._passage.clauses[0][1], self._passage.sentence.figures[0].start)]
        governs = measure_of(opening) & (Measure.ADJUSTED | Measure.RESTATED)
        # So does such a clause further on, or a remark that follows the figure's: `, not including the sale`.
        is_set_aside = says("aspects.setting_aside", self._folded[: self.lead[0]])
        if is_set_aside or pattern("aspects.leaving_out").match(self._folded, self.trail[1]):
            governs |= Measure.ADJUSTED
        own = measure_of(folded[slice(*self.lead)])
        # In `原值为…，净值为…` the second figure has the first one's indicator, and a basis of its own.
        named = measure_of(words) & ~Measure.GROSS if Measure.NET in own else measure_of(words)
        return governs | own | named | measure_of(self._after[:40])

    @property
    def _after(self) -> str:
        """The words that follow, past any restatement of a move in another unit: "rose $5 million (2%) organically"."""
        following = next((run for run in self._passage.runs if run[0].start >= self._run[-1].end), None)
        if following and re.fullmatch(r" \(|,? or ", self._folded[self._run[-1].end : following[0].start]):
            return self._folded[following[-1].end :].lstrip("),").partition(",")[0] * following[0].unit.is_rate
        return self._folded[slice(*self.trail)]

    def _is_loss(self, indicators: Sequence[Span]) -> bool:
        """The last word that gives a sign decides, as in `net income was a loss of`. One in brackets gives none.

        Nor does one before "compares to", where what is compared has a name of its own.
        """
        start, end = zip(self.lead, *indicators, strict=True)
        words = re.sub(r"/?\([^()]*\)/?", " ", self._folded[min(start) : max(end)])
        *_, compared = pattern("aspects.comparison").split(words)
        words = compared if self._phrase(compared).size else words
        signs = [found.end() for found in pattern("aspects.positive").finditer(words)]
        return names_a_loss(words[max(signs, default=0) :])

    def _label(self, concept: Terms, lead: Terms, trail: Terms) -> str:
        if concept is lead or concept is trail:
            return ("" if is_chinese(self._folded) else " ").join(concept.pieces)
        return " ".join(concept.pieces) if concept is self._previous else self._passage.carried


def _lead(passage: Passage, run: list[Figure]) -> Span:
    """The words before a list, from the figure before it or the start of its clause."""
    end = run[0].start
    after = max((other.end for other in passage.sentence.figures if other.end <= end), default=0)
    after = _parting(passage, after, end)[1] if after else 0
    return min(end, max(passage.clause_at(end + 1)[0], after, _between_words(passage, end - _LONGEST_PHRASE))), end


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


def _list_before(passage: Passage, run: list[Figure]) -> Span:
    """The words that lead up to some figures, and may be a list of their names."""
    folded, (start, end) = passage.sentence.folded, _lead(passage, run)
    if not is_chinese(folded):  # its commas also part the members of a list
        start = max([end - 2 * _LONGEST_PHRASE, 0, *(one.end for one in passage.sentence.figures if one.end <= end)])
    return start, word.start() if (word := pattern("lists.respectively").search(folded, start, end)) else end


def _list_after(passage: Passage, run: list[Figure]) -> Span:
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


def _names_in(passage: Passage, words: Span) -> list[Span]:
    """The members of a list of names. A known name is never cut."""
    folded, (start, end) = passage.sentence.folded, words
    joiners = passage.outside_names(word.span() for word in pattern("aspects.and").finditer(folded, start, end))
    spans = zip([start, *(b for _, b in joiners)], [*(a for a, _ in joiners), end], strict=True)
    return [span for span in spans if passage.glossary.phrase(passage.nouns[slice(*span)]).size > 1]


def _trail(passage: Passage, run: list[Figure]) -> Span:
    """The words after a list, up to the next figure, an explanation or the end of its clause."""
    start = run[-1].end
    before = min((other.start for other in passage.sentence.figures if other.start >= start), default=None)
    before = len(passage.sentence.text) if before is None else _parting(passage, start, before)[0]
    end = max(start, min(passage.clause_at(start)[1], before, _between_words(passage, start + _LONGEST_PHRASE)))
    explaining = pattern("aspects.explaining").search(passage.sentence.folded, start, end)
    return start, explaining.start() if explaining else end
