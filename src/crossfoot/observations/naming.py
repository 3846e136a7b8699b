"""The topic of a figure of the prose, from its formula's indicators and the words that stand around it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from crossfoot.language.figures import Figure
from crossfoot.language.indicators import concept as account_named
from crossfoot.language.terms import NO_TERMS, Terms
from crossfoot.language.text import Span, is_chinese
from crossfoot.language.vocabulary import pattern, says, topic
from crossfoot.observations.derived import lists_of_names
from crossfoot.observations.entities import entity_of
from crossfoot.observations.passages import Passage, blanked
from crossfoot.observations.phrases import LONGEST_PHRASE, lead_of, list_after, list_before, names_in, trail_of
from crossfoot.observations.topics import Measure, Topic, measure_of, names_a_loss


class Naming:
    """The words of one list of figures."""

    def __init__(self, passage: Passage, run: list[Figure], issuer: Terms) -> None:
        self._passage, self._run = passage, run
        self._folded, self._phrase = passage.sentence.folded, passage.glossary.phrase
        self.lead, self.trail = lead_of(passage, run), trail_of(passage, run)
        self._entity = entity_of(passage, self.lead, issuer)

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
            self._entity.name,
            self._phrase(passage.nouns[: min(sentence.figures[0].start, LONGEST_PHRASE)]),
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
            is_anothers=self._entity.is_subject,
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
            if len(names := names_in(passage, list_before(passage, run))) == count:
                return names
        return names if len(names := names_in(passage, list_after(passage, self._run))) == count else []

    def _widened(self, span: Span) -> Span:
        """An indicator with the rest of any known name that the extractor cut through, and no half of an idle word."""
        idle = (word.span() for word in pattern("labels.filler").finditer(self._folded, span[1] - 2, span[1] + 2))
        span = next(((span[0], start) for start, end in idle if span[0] < start < span[1] < end), span)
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
        leads = [lead_of(passage, run) for run in passage.runs if run[-1].end <= self.lead[0]][::-1]
        spans = (*leads[:8], (max(0, self.lead[0] - LONGEST_PHRASE), self.lead[0]))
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
            is_restated = following[0].unit.is_rate and not self._run[-1].unit.is_rate
            return self._folded[following[-1].end :].lstrip("),").partition(",")[0] * is_restated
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
