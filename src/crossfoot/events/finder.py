"""From a passage to the companies that its events are about."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import numpy as np

from crossfoot.errors import CrossfootError
from crossfoot.events import filters, tags
from crossfoot.events.model import SHIPPED, Model, Reading
from crossfoot.events.settings import Question, Step
from crossfoot.events.subject import EventSubject
from crossfoot.events.tokens import Token, Tokenizer, windows
from crossfoot.language.text import fold
from crossfoot.records.progress import Progress, silent

_PRESENT = 0.7  # the probability from which a window is taken to hold an event
_NOT_RULED_OUT = 0.01  # enough for a passage's likeliest window, where the user names the event
_LIKELY, _COMPANY = 0.3, 0.5  # when screening: that a name is the answer, and that it is a company's at all


class Finder:
    def __init__(self, model: Model) -> None:
        self._model, self._settings, self.events = model, model.settings, model.events
        self._tokenizer = Tokenizer(model.vocabulary, self._settings)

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

    def find_all(
        self, questions: Sequence[tuple[str, str | None]], progress: Progress = silent, workers: int | None = None
    ) -> Iterator[list[EventSubject]]:
        pool = ThreadPoolExecutor(workers or min(os.cpu_count() or 1, 8))  # ONNX Runtime lets go of the interpreter
        try:
            for done, found in enumerate(pool.map(lambda question: self.find(*question), questions), 1):
                progress("screening", done, len(questions))
                yield found
        finally:
            pool.shutdown(cancel_futures=True)

    def find(self, text: str, event: str | None = None) -> list[EventSubject]:
        """With no event, for every type."""
        event = self.type_named(event)
        runs = windows(self._tokenizer.tokens(text))
        found = []
        for at, number, reading, presence in self._asked(runs, event) if event else self._screened(runs):
            names = self._names(reading, number)
            # A name at an edge may be cut. The neighbouring window has it whole.
            names = [n for n in names if (n.first or not at) and (n.last < reading.size - 1 or at == len(runs) - 1)]
            if not event:
                names = [name for name in names if _is_a_company(name, reading)]
            found += self._filtered([self._subject(text, runs[at], name, number, presence) for name in names])
        return filters.each_once(found)

    def _screened(self, runs: list[list[Token]]) -> Iterator[tuple[int, int, Reading, float]]:
        """Each window with each event that it holds. One pass tells which, so the others cost nothing."""
        for at, window in enumerate(runs):
            reading = self._read(window, None)
            for number in np.flatnonzero(reading.present >= _PRESENT).tolist():
                asked = self._read(window, self.events[number]) if self._early else reading
                yield at, number, asked, float(reading.present[number])

    def _asked(self, runs: list[list[Token]], event: str) -> Iterator[tuple[int, int, Reading, float]]:
        """The windows that hold the event or, if none does, the likeliest."""
        number, best = self.events.index(event), None
        for at, window in enumerate(runs):
            reading = self._read(window, event)
            asked = at, number, reading, float(reading.present[number])
            if asked[-1] >= _PRESENT:
                yield asked
            best = asked if best is None or asked[-1] > best[-1] else best
        if best and _NOT_RULED_OUT <= best[-1] < _PRESENT:
            yield best

    @property
    def _early(self) -> bool:
        return self._settings.question is Question.EARLY

    def _read(self, window: list[Token], event: str | None) -> Reading:
        return self._model.read(*self._tokenizer.inputs(window, event if event and self._early else ""))

    def _names(self, reading: Reading, event: int) -> list[tags.Run]:
        scores = self._model.answer(reading, event)
        if not self._settings.design.has("qa"):
            return tags.tagged(scores, self._model.transitions)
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
    return name.probability >= _LIKELY and bool(reading.companies[name.first : name.last + 1].mean() >= _COMPANY)


@lru_cache(maxsize=1)
def _shipped() -> Finder:
    return Finder(Model.load(SHIPPED))
