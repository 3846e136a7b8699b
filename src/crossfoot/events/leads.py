"""Screens a file's passages, and gives each answer with the sentence to read."""

from collections.abc import Sequence
from dataclasses import dataclass

from crossfoot.errors import CrossfootError
from crossfoot.events.api import FOR_CHINESE, is_foreign
from crossfoot.events.finder import Finder
from crossfoot.events.news import News
from crossfoot.events.subject import EventSubject
from crossfoot.events.watchlist import Watchlist
from crossfoot.language.sentences import split_sentences
from crossfoot.language.text import is_chinese
from crossfoot.records.progress import Progress, silent

_BEFORE, _AFTER = 60, 120  # characters shown around a name, in a sentence that runs on further
_PROSE = 6  # words. Fewer in another language are a date, a link or a label, and not worth a warning


@dataclass(frozen=True, slots=True)
class Lead:
    company: str
    event: str
    score: float
    where: str
    sentence: str


@dataclass(frozen=True, slots=True)
class Screening:
    passages: int
    leads: Sequence[Lead]  # by company and event, the likeliest first
    warnings: Sequence[str]


def screen(
    news: News,
    finder: Finder,
    event: str | None = None,
    watched: Watchlist | None = None,
    progress: Progress = silent,
    workers: int | None = None,
) -> Screening:
    passages = [passage for passage in news.passages if is_chinese(passage.text) and not is_foreign(passage.text)]
    if not passages:
        raise CrossfootError(f"there is no Chinese text to read: {FOR_CHINESE}")
    texts = list(dict.fromkeys(passage.text for passage in passages))
    found = dict(zip(texts, finder.find_all([(text, event) for text in texts], progress, workers), strict=True))
    leads = [
        Lead(subject.text, subject.event, subject.score, passage.where, _sentence(passage.text, subject))
        for passage in passages
        for subject in found[passage.text]
        if watched is None or watched.holds(subject, passage.text)
    ]
    foreign = [one.where for one in news.passages if is_foreign(one.text) and len(one.text.split()) >= _PROSE]
    skipped = [f"passages not in Chinese, and not read: {len(foreign)}, from {foreign[0]}"] if foreign else []
    return Screening(len(passages), in_order(leads), [*news.warnings, *skipped])


def in_order(leads: Sequence[Lead]) -> list[Lead]:
    ranked = sorted(leads, key=lambda lead: -lead.score)
    first: dict[object, int] = {}
    for rank, lead in enumerate(ranked):
        first.setdefault(lead.company, rank)
        first.setdefault((lead.company, lead.event), rank)
    return sorted(ranked, key=lambda lead: (first[lead.company], first[lead.company, lead.event]))


def _sentence(text: str, subject: EventSubject) -> str:
    near = max(0, subject.start - _BEFORE)
    piece = text[near : subject.end + _AFTER]
    spans = [(a, b) for a, b in split_sentences(piece) if a < subject.end - near and subject.start - near < b]
    start, end = spans[0][0], spans[-1][1]
    return "…" * (start == 0 < near) + piece[start:end] + "…" * (end == len(piece) < len(text) - near)
