"""One answer."""

from dataclasses import dataclass
from enum import StrEnum


class Status(StrEnum):
    """What the news says of an event."""

    REPORTED = "reported"
    DENIED = "denied"
    HYPOTHETICAL = "hypothetical"
    PAST = "past"


class Relative(StrEnum):
    """Whose event it is, where the news names a company for another's."""

    SUBSIDIARY = "subsidiary"
    SHAREHOLDER = "shareholder"


@dataclass(frozen=True, slots=True)
class EventSubject:
    """A company that an event is about."""

    text: str  # the name as written, from `start` to `end` of the passage
    start: int
    end: int
    event: str
    score: float  # from 0 to 1: that the event is there, and that this is its company
    full_name: str | None = None  # where the article gives it
    status: Status = Status.REPORTED
    through: Relative | None = None  # where the event is not the company's own
