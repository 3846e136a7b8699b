"""A passage as the network is shown it: one window, with the right tags for each question."""

import random
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from crossfoot.events.cues import cue_of, may_hold
from crossfoot.events.settings import Question, Settings
from crossfoot.events.tags import BEGIN, END, INSIDE, OUT
from crossfoot.events.tokens import Token, Tokenizer, windows
from crossfoot.training.events.news_sets import credit_types
from crossfoot.training.events.passages import Passage
from crossfoot.training.events.swapping import names_in

UNTYPED = -1  # the event of a question about trouble of no given type

_GUESSED = 0.4  # the weight of such a question
_NOTED = 0.4  # the weight of a question that only the model-labelled notes answer
# The weights of an event's absence: where none of its words is there, and where there is neither a label nor a list
# of words to go by.
_UNSPOKEN, _UNLISTED = 0.6, 0.1
_UNASKED = 0.1  # how often an early question is left out, as it is when screening

Runs = list[tuple[int, int]]  # first and last tokens, counting [CLS]


@dataclass(frozen=True, slots=True)
class Asked:
    event: int
    runs: Runs
    weight: float


@dataclass(frozen=True, slots=True)
class Example:
    ids: list[int]
    segments: list[int]
    size: int  # the passage's own tokens
    questions: list[Asked]
    events: list[Asked]  # all that the window is known to hold
    absence: list[float]  # for each type, how sure it is that the window lacks it, unless it is among `events`
    troubled: Runs  # names that some event is about
    names: Runs
    all_named: bool  # whether `names` lacks no company


def tags_of(runs: Runs, length: int) -> list[int]:
    tags = [OUT] * length
    for first, last in runs:
        tags[first : last + 1] = [BEGIN, *[INSIDE] * (last - first - 1), END] if last > first else [END]
    return tags


class Examples:
    def __init__(self, vocabulary: Sequence[str], events: Sequence[str], settings: Settings) -> None:
        self._tokenizer = Tokenizer(vocabulary, settings)
        self._events, self._early = list(events), settings.question is Question.EARLY

    def of(self, passage: Passage, draw: random.Random) -> Iterator[Example]:
        for window in windows(self._tokenizer.tokens(passage.text)):
            mentions = _mentions(passage, window)
            events = [asked for asked in self._known(passage, mentions) if asked.runs]
            text = passage.text[window[0].start : window[-1].end]
            absence = [_absence(event, passage, text) for event in self._events]
            troubled, names = _runs(passage.troubled, mentions), _runs(mentions, mentions)
            all_named = passage.companies is not None
            # Such trouble can be given a type only where the words of one are there.
            untyped = [Asked(UNTYPED, troubled, _GUESSED)] if troubled and not all(absence) else []
            for questions in self._shares(events, draw) if self._early else [events + untyped]:
                words = self._events[questions[0].event] if self._early and questions else ""
                ids, segments = self._tokenizer.inputs(window, words)
                yield Example(ids, segments, len(window), questions, events, absence, troubled, names, all_named)

    def _known(self, passage: Passage, mentions: dict[str, Runs]) -> Iterator[Asked]:
        for number, event in enumerate(self._events):
            if event in passage.answers:
                yield Asked(number, _runs(passage.answers[event], mentions), 1.0)
            elif noted := [name for name, events in (passage.companies or {}).items() if event in events]:
                yield Asked(number, _runs(noted, mentions), _NOTED)

    def _shares(self, events: list[Asked], draw: random.Random) -> list[list[Asked]]:
        """The questions of each example that a window gives, where each question is an input of its own."""
        given = [[asked] for asked in events if asked.weight == 1]
        return given + [[]] * (not given or draw.random() < _UNASKED)


def _absence(event: str, passage: Passage, text: str) -> float:
    """Returns the weight of taking an event for absent where no label gives it. Each set labels only its own types."""
    if event in passage.absent:
        return 1.0
    if passage.companies is not None and event not in credit_types():  # the notes know the competition's types only
        return 1.0
    if cue_of(event) is None:
        return _UNLISTED
    return 0.0 if may_hold(event, text) else _UNSPOKEN


def _mentions(passage: Passage, window: Sequence[Token]) -> dict[str, Runs]:
    """Where each name stands on its own or, if it never does, inside a longer one."""
    firsts = {token.start: at for at, token in enumerate(window, 1)}
    lasts = {token.end: at for at, token in enumerate(window, 1)}
    mentions: dict[str, Runs] = {}
    for name in names_in(passage):
        spans = (match.span() for match in re.finditer(re.escape(name), passage.text))
        runs = [(firsts[start], lasts[end]) for start, end in spans if start in firsts and end in lasts]
        longer = [run for others in mentions.values() for run in others]
        mentions[name] = [run for run in runs if not _touches(run, longer)] or runs
    return mentions


def _runs(names: Iterable[str], mentions: dict[str, Runs]) -> Runs:
    runs: Runs = []
    for run in (run for name, found in mentions.items() if name in names for run in found):
        if not _touches(run, runs):
            runs.append(run)
    return runs


def _touches(run: tuple[int, int], others: Runs) -> bool:
    return any(first <= run[1] and run[0] <= last for first, last in others)
