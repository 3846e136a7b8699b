"""Reads the passages of an article together, so that a short name, 该公司 or 发行人 leads to a full name."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from crossfoot.events.cues import is_grave
from crossfoot.events.finder import Finder, Read
from crossfoot.events.names import is_whole
from crossfoot.events.naming import Known, Named, Naming
from crossfoot.events.references import References, first_reference, is_reference
from crossfoot.events.relatives import relative_of
from crossfoot.events.roles import is_a_bystander
from crossfoot.events.status import mentions_of, opens_with_its_end, status_of
from crossfoot.events.subject import EventSubject, Status
from crossfoot.events.tokens import WINDOW
from crossfoot.language.sentences import split_sentences
from crossfoot.language.text import Span, fold
from crossfoot.language.vocabulary import says

_IN_SIGHT = 40  # characters. The model itself ties a reference to a name that stands as near as this
_SURE = 0.5  # the least score through a reference, since a question about a named type gets an answer from any sentence
_OVERRULING = 0.85  # and where the network has already seen the name beside the sentence, and refused it


class Found(NamedTuple):
    """An answer, and the words that stand for its company where the event is told: the name, or a reference to it."""

    subject: EventSubject
    span: Span
    known: Known = Known()


class Article:
    """Takes an article's passages in order, and remembers the companies that they name."""

    def __init__(self, finder: Finder, event: str | None = None, is_surely_one: bool = False) -> None:
        self._finder, self._event = finder, event
        self._passage = 0
        self._naming = Naming()
        self._references = References(self._naming, is_surely_one)

    def answers(self, text: str, read: Read, year: int | None = None) -> list[Found]:
        """Returns the answers of the next passage. `read` is what the finder made of it alone."""
        self._passage += 1
        named = [Named(text[start:end], self._passage, start, end) for start, end in read.companies]
        self._naming.learn(text, named)
        for one in read.subjects:  # an answer's name may be cut otherwise than the tagged one
            self._naming.learn_code(Named(one.text, self._passage, one.start, one.end), text)
        self._references.enter(self._passage, text, named)
        found = [Found(subject, (subject.start, subject.end)) for subject in read.subjects]
        found = [one for one in found if not is_reference(one.subject.text)]
        for sentence in split_sentences(text):
            found += self._referred(text, sentence, named, read.subjects)
        told = [self._told(one, text, named, year) for one in found]
        best = sorted(told, key=lambda one: _weight(one.subject))
        kept = {(one.subject.text, one.subject.event): one for one in best}
        return [one for one in told if kept[one.subject.text, one.subject.event] is one]

    def in_hindsight(self, found: Found) -> Found:
        """Returns an earlier answer with what the article has since said of its name, as a body does of a title's."""
        full_name = found.subject.full_name or self._naming.full_name(found.subject.text)
        known = self._naming.known(found.subject.text, full_name)
        return Found(replace(found.subject, full_name=full_name), found.span, known)

    def _told(self, found: Found, text: str, named: Sequence[Named], year: int | None) -> Found:
        subject = found.subject
        full_name = self._naming.full_name(_uncut(found, named))
        own = _spans([name for name in named if self._naming.are_one(name.text, subject.text)])
        others = [span for span in _spans(named) if span not in own]
        is_over = own and opens_with_its_end(subject.event, text, own[0], others)
        status = Status.PAST if is_over else status_of(subject.event, text, found.span, year, others)
        through = relative_of(subject.event, text, found.span, own, others)
        known = self._naming.known(subject.text, full_name)
        return Found(replace(subject, full_name=full_name, status=status, through=through), found.span, known)

    def _referred(
        self, text: str, sentence: Span, named: Sequence[Named], answered: Sequence[EventSubject]
    ) -> Iterator[Found]:
        """Yields the answers of a sentence when it is read again with a name in the place of its first reference."""
        start, end = sentence
        kind, span = first_reference(text, sentence)
        own = [name for name in named if start <= name.start < end and not says("companies.rater", fold(name.text))]
        self._references.notice([name for name in own if name.start < span[0]])
        name = self._references.meant(kind, fold(text[slice(*span)])) if kind else None
        if name and (name.passage < self._passage or span[0] - name.end > _IN_SIGHT):
            was_seen = name.passage == self._passage and end - name.start <= WINDOW
            for subject in self._finder.find(text[start : span[0]] + name.text + text[span[1] : end], self._event):
                is_taken = was_seen and any(self._has_taken(one, subject, text, sentence) for one in answered)
                if subject.text in name.text and self._is_sure(subject, was_seen) and not is_taken:
                    found = replace(subject, text=name.text, start=name.start, end=name.end)
                    if self._event or name.passage < self._passage or not is_a_bystander(found, text, _spans(named)):
                        yield Found(found, span)

    def _has_taken(self, answer: EventSubject, subject: EventSubject, text: str, sentence: Span) -> bool:
        """Returns whether the network, reading in context, gave this sentence's event to a company named earlier."""
        if answer.event != subject.event or self._naming.are_one(answer.text, subject.text):
            return False
        mentions = mentions_of(answer.event, text, (answer.start, answer.end))
        return answer.end <= sentence[0] and any(sentence[0] <= start < sentence[1] for start, _ in mentions)

    def _is_sure(self, subject: EventSubject, was_seen: bool) -> bool:
        """Alone in a sentence, a name draws any event that it has words of, so a refusal in context weighs more."""
        if was_seen and not self._event:
            return is_grave(subject.event) and subject.score >= _OVERRULING
        return subject.score >= _SURE


def _weight(subject: EventSubject) -> tuple[bool, bool, float]:
    return subject.status is Status.REPORTED, subject.through is None, subject.score


def _uncut(found: Found, named: Sequence[Named]) -> str:
    """Returns the answer's name or, where the network answered with a piece of a legal name, all of that."""
    written = found.subject.text
    around = (name.text for name in named if name.start <= found.span[0] < name.end and is_whole(name.text))
    return written if is_whole(written) else next((name for name in around if written in name), written)


def _spans(names: Sequence[Named]) -> list[Span]:
    return [(name.start, name.end) for name in names]
