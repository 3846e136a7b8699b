"""Reads the passages of an article together, so that a short name, 该公司 or 发行人 leads to a full name."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from crossfoot.events.cues import is_grave
from crossfoot.events.finder import Finder, Read
from crossfoot.events.names import Likeness, is_full, likeness
from crossfoot.events.roles import is_a_bystander
from crossfoot.events.status import status_of
from crossfoot.events.subject import EventSubject, Status
from crossfoot.events.tokens import WINDOW
from crossfoot.language.sentences import split_sentences
from crossfoot.language.text import Span, fold
from crossfoot.language.vocabulary import pattern, says

_IN_SIGHT = 40  # characters. The model itself ties a reference to a name that stands as near as this
_REMEMBERED = 3  # passages, after which 该公司 is no longer taken for a company that was named
_SURE = 0.5  # the least score through a reference, since a question about a named type gets an answer from any sentence
_OVERRULING = 0.85  # and where the network has already seen the name beside the sentence, and refused it
_RECENT = 50  # full names, among which a short name is looked up
_REFERENCES = ("that_company", "this_company", "the_company")
_QUOTES = re.compile(r"[“”\"'‘’「」《》、,，/]|或")


class Found(NamedTuple):
    """An answer, and the words that stand for its company where the event is told: the name, or a reference to it."""

    subject: EventSubject
    span: Span


class _Named(NamedTuple):
    text: str
    passage: int
    start: int
    end: int


class Article:
    """Takes an article's passages in order, and remembers the companies that they name."""

    def __init__(self, finder: Finder, event: str | None = None) -> None:
        self._finder, self._event = finder, event
        self._passage = 0
        self._full_names: dict[str, None] = {}  # in the order in which they were last seen
        self._called: dict[str, _Named] = {}  # by the short names that the article defines, folded
        self._first: _Named | None = None  # of the latest passage that names any
        self._latest: _Named | None = None  # the first of the latest sentence that names any

    def answers(self, text: str, read: Read, year: int | None = None) -> list[Found]:
        """Returns the answers of the next passage. `read` is what the finder made of it alone."""
        self._passage += 1
        named = [_Named(text[start:end], self._passage, start, end) for start, end in read.companies]
        for name in named:
            self._learn(name, text)
        found = [Found(subject, (subject.start, subject.end)) for subject in read.subjects]
        found = [one for one in found if not _is_reference(one.subject.text)]
        for sentence in split_sentences(text):
            found += self._referred(text, sentence, named)
        told = [Found(self._told(one, text, year), one.span) for one in found]
        best = sorted(told, key=lambda one: (one.subject.status is Status.REPORTED, one.subject.score))
        kept = {(one.subject.text, one.subject.event): one for one in best}
        return [one for one in told if kept[one.subject.text, one.subject.event] is one]

    def _learn(self, name: _Named, text: str) -> None:
        if is_full(name.text):
            self._full_names.pop(name.text, None)
            self._full_names[name.text] = None
        if called := pattern("news.called").match(fold(text[name.end : name.end + 80])):
            self._called |= {short.strip(): name for short in _QUOTES.split(called["names"]) if short.strip()}

    def _told(self, found: Found, text: str, year: int | None) -> EventSubject:
        status = status_of(found.subject.event, text, found.span, year)
        return replace(found.subject, full_name=self._full_name(found.subject.text), status=status)

    def _full_name(self, name: str) -> str | None:
        """Returns the one full name that the article defines the short one by, or that it is most like."""
        if is_full(name):
            return name
        if fold(name) in self._called:
            return self._called[fold(name)].text
        alike = {full: likeness(name, full) for full in list(self._full_names)[-_RECENT:]}
        best = [full for full, how in alike.items() if how == max(alike.values()) >= Likeness.CLOSE]
        return best[0] if len(best) == 1 else None

    def _referred(self, text: str, sentence: Span, named: Sequence[_Named]) -> Iterator[Found]:
        """Yields the answers of a sentence when it is read again with a name in the place of its first reference."""
        start, end = sentence
        kind, span = _first_reference(text, sentence)
        own = [name for name in named if start <= name.start < end and not says("companies.rater", fold(name.text))]
        self._notice([name for name in own if name.start < span[0]])
        name = self._meant(kind, fold(text[slice(*span)])) if kind else None
        if name and (name.passage < self._passage or span[0] - name.end > _IN_SIGHT):
            was_seen = name.passage == self._passage and end - name.start <= WINDOW
            for subject in self._finder.find(text[start : span[0]] + name.text + text[span[1] : end], self._event):
                if subject.text in name.text and self._is_sure(subject, was_seen):
                    found = replace(subject, text=name.text, start=name.start, end=name.end)
                    if self._event or name.passage < self._passage or not is_a_bystander(found, text, _spans(named)):
                        yield Found(found, span)

    def _is_sure(self, subject: EventSubject, was_seen: bool) -> bool:
        """Alone in a sentence, a name draws any event that it has words of, so a refusal in context weighs more."""
        if was_seen and not self._event:
            return is_grave(subject.event) and subject.score >= _OVERRULING
        return subject.score >= _SURE

    def _notice(self, names: Sequence[_Named]) -> None:
        if names:
            self._latest = names[0]
            if self._first is None or self._first.passage < self._passage:
                self._first = names[0]

    def _meant(self, kind: str, words: str) -> _Named | None:
        if kind != "that_company" and words in self._called:
            return self._called[words]
        name = self._latest if kind == "that_company" else self._first
        reach = 0 if kind == "the_company" else _REMEMBERED
        return name if name and self._passage - name.passage <= reach else None


def _spans(names: Sequence[_Named]) -> list[Span]:
    return [(name.start, name.end) for name in names]


def _is_reference(name: str) -> bool:
    return any(pattern(f"news.{kind}").fullmatch(fold(name)) for kind in _REFERENCES)


def _first_reference(text: str, sentence: Span) -> tuple[str, Span]:
    """Returns the kind and place of a sentence's first reference to a company, or no kind and the sentence's end."""
    start, end = sentence
    # What stands in brackets defines a reference, and does not use it.
    folded = re.sub(r"\([^()]*\)", lambda aside: " " * len(aside[0]), fold(text[start:end]))
    found = [(word.span(), kind) for kind in _REFERENCES if (word := pattern(f"news.{kind}").search(folded))]
    (first, last), kind = min(found, default=((end - start, end - start), ""))
    return kind, (start + first, start + last)
