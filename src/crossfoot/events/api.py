"""Key-entity extraction for callers outside the package."""

import os

from crossfoot.errors import CrossfootError
from crossfoot.events.subject import EventSubject

FOR_CHINESE = "events are found in Chinese news only"


def find_event_subjects(
    text: str, event: str | None = None, *, model: str | os.PathLike[str] | None = None
) -> list[EventSubject]:
    """The companies that an event in this piece of Chinese news is about. With no `event`, for every type.

    `model` is a folder that `crossfoot train events` wrote.
    """
    from crossfoot.events.finder import Finder  # here, so that importing the package does not load numpy

    if is_foreign(text):
        raise CrossfootError(f"the text is not in Chinese: {FOR_CHINESE}")
    return Finder.load(model).find(text, event)


def is_foreign(text: str) -> bool:
    from crossfoot.language.text import language_of

    return language_of(text) != "zh" and any(map(str.isalpha, text))
