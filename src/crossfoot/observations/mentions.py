"""Words that say something of a figure without giving it, as `存货逐年上升` does: their subject and their periods."""

from dataclasses import dataclass
from functools import cached_property

from crossfoot.language.directions import Since, compared_since
from crossfoot.language.periods import Period
from crossfoot.language.text import Span, is_chinese
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.lists import Times, goes_on, is_vague, lead_in, time_lists
from crossfoot.observations.passages import blanked
from crossfoot.observations.prose import Sentence


@dataclass(frozen=True, eq=False)
class Mention:
    """Some words, and what they are said of."""

    sentence: Sentence
    span: Span
    subject: Span | None = None  # where it is not the rest of the clause before them: "the increase in net sales"

    @cached_property
    def lead(self) -> Span:
        """The words of its clause before it, which are mostly its subject."""
        return lead_in(self.sentence, self.span[0])

    @cached_property
    def name(self) -> str:
        """The subject, without its times, its verbs and the issuer. It is empty where the clause has none."""
        words = pattern("mentions.issuer").sub("", self._words(self.subject or self.lead))
        words = pattern("mentions.no_name").sub("", pattern("mentions.remark").sub("", words))
        return "" if pattern("mentions.its_amount").fullmatch(words) else words.strip()

    @property
    def is_issuers(self) -> bool:
        return any(says("mentions.issuer", self._words(span)) for span in (self.lead, self.subject) if span)

    @property
    def is_reason(self) -> bool:
        return says("mentions.reason", self.statement)

    @property
    def is_asserted(self) -> bool:
        """Whether it is said of the figures as reported, and is no forecast, condition or denial."""
        after = self.sentence.folded[self.span[1] :].partition(",")[0]
        if says("mentions.narrowing", self._words((0, self.span[0]))) or says("mentions.other_footing", after):
            return False
        return not says("mentions.not_as_reported", self.statement)

    @property
    def follows_its_time(self) -> bool:
        """Whether its subject comes straight after a time, so that no earlier clause can have named another owner."""
        return any(self.lead[0] - 1 <= times.end <= self.span[0] for times in time_lists(self.sentence))

    @cached_property
    def periods(self) -> tuple[Period, ...] | None:
        """Those that it speaks of: none where they cannot be read, and None where the sentence names no time."""
        own = [times for times in time_lists(self.sentence) if not self._is_compared(times)]
        end = max(self.span, self.subject or self.span)[1]
        when = pattern("mentions.when").match(self.sentence.folded, end)
        if when:
            # "Increased in roofing" is about a part of the row, so it has no period that can be judged.
            return next((times.periods for times in own if times.start == when.end()), ())
        before = [times for times in own if times.end <= end]
        if not before:
            return None
        is_open = goes_on(self.sentence, before[-1]) and not is_vague(self.sentence, before[-1])
        return () if is_open else before[-1].periods

    def earlier(self, later: Period) -> list[Period]:
        """The periods that a move may be from. Where the words do not say, it is a year ago or the last year end."""
        start, end = self._comparison
        compared = [t for t in time_lists(self.sentence) if start <= t.start < end and self._is_compared(t)]
        words, year_end = self.sentence.folded[start:end], self.sentence.filing.calendar.year_end_before(later)
        if compared and says("times.year_digits", self.sentence.folded[compared[-1].start : compared[-1].end]):
            return list(compared[-1].periods)
        since = {Since.YEAR_AGO: later.earlier(12), Since.YEAR_END: year_end, Since.LAST_QUARTER: later.earlier(3)}
        named = [period for kind, period in since.items() if says(kind.value, words)]
        return named or [later.earlier(12), year_end]

    @property
    def _comparison(self) -> Span:
        """The words that may say what a move is from. In Chinese they precede it, and a reason shares its move's."""
        if not is_chinese(folded := self.sentence.folded):
            turns = [0, *(word.start() for word in pattern("mentions.turn").finditer(folded)), len(folded)]
            own = max(at for at in turns if at <= self.span[0]), min(at for at in turns if at > self.span[0])
            return own if compared_since(folded[slice(*own)], (0, 0)) else (0, len(folded))
        is_own = says("mentions.against_earlier", folded[slice(*self.lead)])
        return self.lead[0] if is_own else self.span[0] - len(self.statement), self.span[0]

    @property
    def statement(self) -> str:
        return self.sentence.folded[: self.span[0]].rpartition(";")[2]

    def _words(self, span: Span) -> str:
        words = blanked(self.sentence.folded, [(times.start, times.end) for times in time_lists(self.sentence)])
        words = pattern("mentions.up_to_reason").sub("", words[slice(*span)])
        return words.replace(" ", "") if is_chinese(words) else " ".join(words.split())

    def _is_compared(self, times: Times) -> bool:
        return says("mentions.compared", self.sentence.folded[max(0, times.start - 40) : times.start])
