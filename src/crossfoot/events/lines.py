"""Answers JSON Lines of questions, a line for a line."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import NamedTuple

from crossfoot.errors import CrossfootError
from crossfoot.events.api import FOR_CHINESE, is_foreign
from crossfoot.events.articles import Article
from crossfoot.events.filters import can_be_about
from crossfoot.events.finder import Finder, Read
from crossfoot.events.screening import Wanted
from crossfoot.events.subject import Status
from crossfoot.formulas.lines import read_lines, text_of
from crossfoot.records.progress import Progress


class _Question(NamedTuple):
    text: str
    event: str | None
    is_own: bool  # whether the line names the event, and so asks who it is about, be it no company or denied


def answer_lines(
    data: bytes, origin: str, finder: Finder, wanted: Wanted, progress: Progress
) -> tuple[list[dict[str, object]], list[str]]:
    """Returns the record that answers each line, and a warning for each line that is not in Chinese."""
    questions = list(read_lines(data, origin, lambda record: _question(record, finder, wanted)))
    found = finder.read_all([("" if is_foreign(one.text) else one.text, one.event) for one in questions], progress)
    lines: list[dict[str, object]] = []
    warnings = []
    for number, (question, read) in enumerate(zip(questions, found, strict=True), 1):
        if is_foreign(question.text):
            lines.append({"entities": [], "not_chinese": True})
            warnings.append(f"passage {number} is not in Chinese: {FOR_CHINESE}")
        else:
            lines.append({"entities": list(_entities(question, read, finder, wanted))})
    return lines, warnings


def _question(record: Mapping[str, object], finder: Finder, wanted: Wanted) -> _Question:
    own = str(record.get("event") or "")
    try:
        return _Question(text_of(record), finder.type_named(own or wanted.event), bool(own))
    except CrossfootError as fault:
        raise ValueError(fault) from None


def _entities(question: _Question, read: Read, finder: Finder, wanted: Wanted) -> Iterator[dict[str, object]]:
    for subject, _, known in Article(finder, question.event).answers(question.text, read):
        is_shown = wanted.every_status or subject.status is Status.REPORTED
        if question.is_own or (is_shown and can_be_about(subject.text, subject.event)):
            for party, match in wanted.matches(subject, known)[:1]:
                yield asdict(subject) | ({"watched": party.name, "match": match} if party else {})
