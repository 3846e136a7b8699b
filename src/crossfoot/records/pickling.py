"""Quick pickles for the records that pass between processes by the ten thousand."""

from operator import attrgetter
from typing import Any, TypeVar

_Record = TypeVar("_Record", bound=type[Any])


def pickled_as_arguments(record: _Record) -> _Record:
    """Has a dataclass with slots pickled as a call of its constructor, which takes half as long as its own way."""
    arguments = attrgetter(*record.__slots__)
    record.__reduce__ = lambda self: (record, arguments(self))  # type: ignore[assignment, misc]
    return record
