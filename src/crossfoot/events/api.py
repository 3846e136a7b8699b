"""Key-entity extraction for callers outside the package."""

import os

from crossfoot.errors import CrossfootError
from crossfoot.events.subject import EventSubject, Status

FOR_CHINESE = "events are found in Chinese news only"


def find_event_subjects(
    text: str, event: str | None = None, *, model: str | os.PathLike[str] | None = None, every_status: bool = False
) -> list[EventSubject]:
    """The companies that an event in this piece of Chinese news is about. With no `event`, for every type.

    Screening for every type leaves out events that are denied, hypothetical or past, unless `every_status`.
    `model` is a folder that `crossfoot train events` wrote.
    """
    from crossfoot.events.articles import Article  # here, so that importing the package does not load numpy
    from crossfoot.events.finder import Finder

    if is_foreign(text):
        raise CrossfootError(f"the text is not in Chinese: {FOR_CHINESE}")
    finder = Finder.load(model)
    found = Article(finder, event).answers(text, finder.read(text, event))
    return [one.subject for one in found if event or every_status or one.subject.status is Status.REPORTED]


def is_foreign(text: str) -> bool:
    from crossfoot.language.text import language_of

    return language_of(text) != "zh" and any(map(str.isalpha, text))
