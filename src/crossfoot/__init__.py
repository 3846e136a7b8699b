"""Checks that the figures of a prospectus or annual report agree with each other.

The names listed here are the public interface. Every module of the package is private.
"""

from typing import TYPE_CHECKING

from crossfoot.errors import CrossfootError
from crossfoot.events.api import find_event_subjects
from crossfoot.events.subject import EventSubject
from crossfoot.formulas.api import Formulas, extract_formulas
from crossfoot.records.checks import Verdict
from crossfoot.records.document import Place
from crossfoot.records.result import Finding, Result, Source

if TYPE_CHECKING:
    from crossfoot.pipeline import check

__all__ = [
    "CrossfootError",
    "EventSubject",
    "Finding",
    "Formulas",
    "Place",
    "Result",
    "Source",
    "Verdict",
    "check",
    "extract_formulas",
    "find_event_subjects",
]


def __getattr__(name: str) -> object:
    # Loading the rules takes a moment, which `crossfoot --help` should not wait for.
    if name == "check":
        from crossfoot.pipeline import check

        return check
    raise AttributeError(f"module 'crossfoot' has no attribute {name!r}")
