"""From a passage to the companies that its events are about."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from crossfoot.errors import CrossfootError
from crossfoot.events import filters, tags
from crossfoot.events.cues import is_grave, is_spelt_out, may_be_told_of, may_hold
from crossfoot.events.model import SHIPPED, Model, Reading
from crossfoot.events.named import companies_in
from crossfoot.events.roles import is_a_bystander
from crossfoot.events.settings import Question, Step
from crossfoot.events.subject import EventSubject
from crossfoot.events.tokens import Token, Tokenizer, windows
from crossfoot.language.text import Span, fold
from crossfoot.records.progress import Progress, silent

_PRESENT = 0.7  # the probability from which a window is taken to hold an event
_SPELT_OUT = 0.9  # and the least that it has, where a set phrase tells of the event
_UNDECIDED = 0.5
_NOT_RULED_OUT = 0.01  # enough for a passage's likeliest window, where the user names the event
_COMPANY = 0.5  # when screening, that a name is a company's at all
_MEANT, _MEANT_IF_GRAVE = 0.55, 0.3  # and the least score
_LIKELY = 0.3  # or, where the encoder was never taught whose an event is, the least probability of the name


class Read(NamedTuple):
    """What one passage holds."""

    subjects: list[EventSubject]
    companies: list[Span]  # every company that it names, with or without an event


class _Window(NamedTuple):
    tokens: list[Token]
    reading: Reading
    is_first: bool
    is_last: bool

    def span(self, first: int, last: int) -> Span:
        return self.tokens[first].start, self.tokens[last].end

    def holds_whole(self, first: int, last: int) -> bool:
        """A name at an edge may be cut. The neighbouring window has it whole."""
        return (first > 0 or self.is_first) and (last < len(self.tokens) - 1 or self.is_last)


class Finder:
    def __init__(self, model: Model) -> None:
        self._model, self._settings, self.events = model, model.settings, model.events
        self._tokenizer = Tokenizer(model.vocabulary, self._settings)
        self._bars = [_MEANT_IF_GRAVE if is_grave(event) else _MEANT for event in self.events]

    @staticmethod
    def load(model: str | os.PathLike[str] | None = None) -> "Finder":
        return _shipped() if model in (None, "shipped") else Finder(Model.load(Path(model or "")))

    def without(self, steps: Sequence[Step]) -> "Finder":
        settings = replace(self._settings, without=(*self._settings.without, *steps))
        return Finder(replace(self._model, settings=settings))

    def type_named(self, typed: str | None) -> str | None:
        """The model's own spelling of an event type, which may be typed in traditional characters."""
        if typed is None or typed in self.events:
            return typed
        for event in self.events:
            if fold(event) == fold(typed).strip():
                return event
        raise CrossfootError(f"{typed!r} is no event type: use one of {', '.join(self.events)}")

    def read_all(
        self, questions: Sequence[tuple[str, str | None]], progress: Progress = silent, workers: int | None = None
    ) -> Iterator[Read]:
        pool = ThreadPoolExecutor(workers or min(os.cpu_count() or 1, 8))  # ONNX Runtime lets go of the interpreter
        try:
            for done, found in enumerate(pool.map(lambda question: self.read(*question), questions), 1):
                progress("screening", done, len(questions))
                yield found
        finally:
            pool.shutdown(cancel_futures=True)

    def find(self, text: str, event: str | None = None) -> list[EventSubject]:
        return self.read(text, event).subjects

    def read(self, text: str, event: str | None = None) -> Read:
        """Returns the companies that the event is about, or those of every type, and all that are named."""
        event = self.type_named(event)
        runs = windows(self._tokenizer.tokens(text))
        readings = (self._with_set_phrases(self._read(run, event), text[run[0].start : run[-1].end]) for run in runs)
        seen = [_Window(runs[at], reading, at == 0, at == len(runs) - 1) for at, reading in enumerate(readings)]
        found: list[EventSubject] = []
        for window, number in self._asked(seen, event) if event else self._screened(seen, text):
            found += self._filtered(self._subjects(text, window, number, screening=not event))
        companies = companies_in(text, _tagged(seen))
        if not event:
            found = [one for one in found if not is_a_bystander(one, text, companies, found)]
        return Read(filters.each_once(found), companies)

    def _with_set_phrases(self, reading: Reading, passage: str) -> Reading:
        folded = fold(passage)
        told = np.array([is_spelt_out(event, folded) for event in self.events])
        # An encoder that misses the event gives it to nobody, which says nothing against any name.
        subjects = np.maximum(reading.subjects, told * _UNDECIDED)
        return replace(reading, present=np.maximum(reading.present, told * _SPELT_OUT), subjects=subjects)

    def _screened(self, seen: list[_Window], text: str) -> Iterator[tuple[_Window, int]]:
        """Yields each window with each event that it holds. One pass tells which, so the others cost nothing."""
        for window in seen:
            for number in self._likely(window.reading):
                if may_hold(self.events[number], text[slice(*window.span(0, -1))]):
                    yield window, number

    def _likely(self, reading: Reading) -> list[int]:
        """Returns the events whose bar some name could clear."""
        if self._model.knows_subjects:
            return np.flatnonzero(reading.present * (1 + reading.subjects.max(0)) / 2 >= self._bars).tolist()
        return np.flatnonzero(reading.present >= _PRESENT).tolist()

    def _asked(self, seen: list[_Window], event: str) -> list[tuple[_Window, int]]:
        """Returns the windows that hold the event or, if none does, the likeliest."""
        number = self.events.index(event)
        least = min(_PRESENT, max((window.reading.present[number] for window in seen), default=0))
        return [(window, number) for window in seen if window.reading.present[number] >= max(least, _NOT_RULED_OUT)]

    def _subjects(self, text: str, window: _Window, number: int, screening: bool) -> list[EventSubject]:
        event, presence = self.events[number], float(window.reading.present[number])
        reading = self._read(window.tokens, event) if screening and self._early else window.reading
        names = self._sure_names(reading, number, presence) if screening else self._names(reading, number)
        names = [name for name in names if window.holds_whole(name.first, name.last)]
        subjects = [self._subject(text, window.tokens, name, number, presence) for name in names]
        passage = text[slice(*window.span(0, -1))]
        return [subject for subject in subjects if not screening or _is_a_lead(subject, passage)]

    @property
    def _early(self) -> bool:
        return self._settings.question is Question.EARLY

    def _read(self, window: list[Token], event: str | None) -> Reading:
        return self._model.read(*self._tokenizer.inputs(window, event if event and self._early else ""))

    def _sure_names(self, reading: Reading, event: int, presence: float) -> list[tags.Run]:
        """Returns the companies that clear the bar. Where several have one event, the CRF alone often keeps one."""
        if not self._model.knows_subjects:
            names = [name for name in self._names(reading, event) if name.probability >= _LIKELY]
        else:
            offered = self._names(reading, event, tags.likeliest_names(reading.tags))
            weighed = (_weighed(name, reading, event) for name in offered)
            names = [name for name in weighed if presence * name.probability >= self._bars[event]]
        return [name for name in names if _is_a_company(name, reading)]

    def _names(self, reading: Reading, event: int, also: Sequence[tuple[int, int]] = ()) -> list[tags.Run]:
        scores = self._model.answer(reading, event)
        if not self._settings.design.has("qa"):
            return tags.tagged(scores, self._model.transitions, also)
        return tags.pointed(scores)[: None if self._settings.design.has("optimized") else 1]

    def _subject(self, text: str, window: list[Token], name: tags.Run, event: int, presence: float) -> EventSubject:
        start, end = window[name.first].start, window[name.last].end
        pieces = "".join(token.piece.removeprefix("##") for token in window[name.first : name.last + 1])
        written = text[start:end] if self._settings.does(Step.OFFSETS) else pieces
        return EventSubject(written, start, end, self.events[event], round(presence * name.probability, 4))

    def _filtered(self, names: list[EventSubject]) -> list[EventSubject]:
        if self._settings.does(Step.CONFIDENCE):
            names = filters.confident(names)
        return filters.without_overlaps(names) if self._settings.does(Step.OVERLAP) else names


def _is_a_company(name: tags.Run, reading: Reading) -> bool:
    """A question always gets a best answer, even where the passage names nobody."""
    return bool(1 - reading.tags[name.first : name.last + 1, tags.OUT].mean() >= _COMPANY)


def _weighed(name: tags.Run, reading: Reading, event: int) -> tags.Run:
    """Returns the name with the mean of the answerer's and the encoder's probability that the event is about it."""
    encoders = float(reading.subjects[name.first : name.last + 1, event].mean())
    return name._replace(probability=(name.probability + encoders) / 2)


def _is_a_lead(subject: EventSubject, passage: str) -> bool:
    return filters.can_be_about(subject.text, subject.event) and may_be_told_of(subject.text, subject.event, passage)


def _tagged(seen: Sequence[_Window]) -> Iterator[Span]:
    for window in seen:
        names = tags.likeliest_names(window.reading.tags)
        yield from (window.span(first, last) for first, last in names if window.holds_whole(first, last))


@lru_cache(maxsize=1)
def _shipped() -> Finder:
    return Finder(Model.load(SHIPPED))
