"""A quick dataclass, for the records that are made, and that pass between processes, by the ten thousand."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

_Class = TypeVar("_Class", bound=type[Any])


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def record(*, eq: bool = True) -> Callable[[_Class], _Class]:
    """Makes a dataclass with slots that only the type checker holds frozen, since Python's guard slows its making.

    One that compares by value is pickled as a call of its constructor, which takes half as long as the usual way.
    """

    def make(plain: _Class) -> _Class:
        made: Any = dataclass(plain, slots=True, eq=eq, unsafe_hash=eq)
        if eq:
            arguments = attrgetter(*(one.name for one in fields(made)))
            made.__reduce__ = lambda self: (made, arguments(self))
        return made  # type: ignore[no-any-return]

    return make
