"""Screens the passages of a file, and gives each answer with the sentence to read."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from crossfoot.errors import CrossfootError
from crossfoot.events.api import FOR_CHINESE, is_foreign
from crossfoot.events.articles import Article, Found
from crossfoot.events.filters import can_be_about
from crossfoot.events.finder import Finder, Read
from crossfoot.events.leads import Answer, Screening
from crossfoot.events.naming import Known
from crossfoot.events.news import News, Passage
from crossfoot.events.party import Party
from crossfoot.events.references import leaves_its_company_out
from crossfoot.events.status import mentions_of
from crossfoot.events.subject import EventSubject, Status
from crossfoot.events.watchlist import Watchlist
from crossfoot.language.sentences import split_sentences
from crossfoot.language.text import Span, is_chinese
from crossfoot.records.progress import Progress, silent

_BEFORE, _AFTER = 60, 120  # characters shown around a name, in a sentence that runs on further
_PROSE = 6  # words. Fewer in another language are a date, a link or a label, and not worth a warning


@dataclass(frozen=True, slots=True)
class Wanted:
    """Which answers the user asked for."""

    event: str | None = None
    watched: Watchlist | None = None
    every_status: bool = False

    @property
    def warnings(self) -> tuple[str, ...]:
        return self.watched.warnings if self.watched else ()

    def matches(self, subject: EventSubject, known: Known) -> list[tuple[Party | None, str | None]]:
        """Returns each watched company that the subject may be, and how surely. With no list, every subject has one."""
        if self.watched is None:
            return [(None, None)]
        parties, is_certain = self.watched.matches(subject, known)
        return [(party, "certain" if is_certain else "likely") for party in parties]


def screen(
    news: News, finder: Finder, wanted: Wanted, progress: Progress = silent, workers: int | None = None
) -> Screening:
    passages = [passage for passage in news.passages if is_chinese(passage.text) and not is_foreign(passage.text)]
    if not passages:
        raise CrossfootError(f"there is no Chinese text to read: {FOR_CHINESE}")
    read: dict[str, Read] = {}

    def read_the_unread() -> None:
        texts = list(dict.fromkeys(passage.text for passage in passages if passage.text not in read))
        read.update(
            zip(texts, finder.read_all([(text, wanted.event) for text in texts], progress, workers), strict=True)
        )

    read_the_unread()
    passages = [_with_its_company(passage, read[passage.text]) for passage in passages]
    read_the_unread()
    answers: list[Answer] = []
    for row, its_passages in groupby(passages, lambda passage: passage.article):
        # Only a row or record is surely one article. What follows in any other file may be other news.
        article = Article(finder, wanted.event, is_surely_one=bool(row))
        told = [(one, found) for one in its_passages for found in article.answers(one.text, read[one.text], one.year)]
        for passage, found in told:
            if can_be_about(found.subject.text, found.subject.event):
                answers += _answers(article.in_hindsight(found) if row else found, passage, wanted)
    kept = [answer for answer in answers if wanted.every_status or answer.status is Status.REPORTED]
    parties = [party for party in wanted.watched.parties if party.ties] if wanted.watched else []
    return Screening(len(passages), kept, _warnings(news), len(answers) - len(kept), parties)


def _with_its_company(passage: Passage, read: Read) -> Passage:
    """Returns a passage that leaves its company to another cell of its row as a wire would put it: 云岚科技：关于…."""
    company, text = passage.company, passage.text
    if not company or company in text or not leaves_its_company_out(text, read.companies):
        return passage
    return passage._replace(text=f"{company}：{text}")


def _warnings(news: News) -> list[str]:
    foreign = [one.where for one in news.passages if is_foreign(one.text) and len(one.text.split()) >= _PROSE]
    skipped = [f"passages not in Chinese, and not read: {len(foreign)}, from {foreign[0]}"] if foreign else []
    return [*news.warnings, *skipped]


def _answers(found: Found, passage: Passage, wanted: Wanted) -> Iterator[Answer]:
    subject, span, known = found
    sentence, marks = _excerpt(passage.text, [span, *mentions_of(subject.event, passage.text, span)])
    told = subject.text, subject.event, subject.score, passage.where, sentence, subject.full_name, subject.status
    for party, match in wanted.matches(subject, known):
        yield Answer(*told, party, match, marks, passage.date, passage.link, known, subject.through)


def _excerpt(text: str, marks: list[Span]) -> tuple[str, list[Span]]:
    """Returns the sentences from the name, which is the first mark, to the nearest other, and the marks in them."""
    name = marks[0]
    cue = min(marks[1:], key=lambda mark: abs(mark[0] - name[0]), default=name)
    first, last = min(name[0], cue[0]), max(name[1], cue[1])
    near = max(0, first - _BEFORE)
    piece = text[near : max(last, name[1] + _AFTER)]
    spans = [(a, b) for a, b in split_sentences(piece) if a < last - near and first - near < b]
    start, end = spans[0][0], spans[-1][1]
    opening, closing = "…" * (start == 0 < near), "…" * (end == len(piece) < len(text) - near)
    shift = len(opening) - near - start
    inside = [(a + shift, b + shift) for a, b in marks if near + start <= a and b <= near + end]
    return opening + piece[start:end] + closing, inside
