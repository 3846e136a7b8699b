"""How a check says what it took a figure to be."""

from crossfoot.language.periods import Period
from crossfoot.observations.topics import Topic
from crossfoot.records.checks import Message


def describe(topic: Topic, period: Period | None) -> Message:
    return Message("courses.about", {"label": topic.label, "period": period.message if period else ""})
