"""One answer."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class EventSubject:
    """A company that an event is about."""

    text: str  # the name as written, from `start` to `end` of the passage
    start: int
    end: int
    event: str
    score: float  # from 0 to 1: that the event is there, and that this is its company
