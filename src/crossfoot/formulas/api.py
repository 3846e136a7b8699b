"""Formula extraction for callers outside the package."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from crossfoot.errors import CrossfootError
from crossfoot.formulas.formula import Reading, Span
from crossfoot.formulas.notation import write


@dataclass(frozen=True, slots=True)
class Formulas:
    """What one sentence states."""

    entities: Mapping[str, Span]  # each name (`v1`, `t1`, `i1`) with its start and end in the text
    formulas: tuple[str, ...]  # such as `i1@t1/i2@t1=v1`
    too_long: bool = False  # the sentence is past the extractor's limits, so it was not read

    @classmethod
    def of(cls, reading: Reading) -> "Formulas":
        return cls(reading.entities, tuple(map(write, reading.formulas)), reading.too_long)


def extract_formulas(
    text: str, entities: Mapping[str, Sequence[int]] | None = None, *, model: str | os.PathLike[str] | None = None
) -> Formulas:
    """The formulas that a sentence states.

    Given `entities` are used as given. `model` is a folder that `crossfoot train formulas` wrote.
    """
    from crossfoot.formulas.extractor import Extractor  # here, so that importing the package does not load numpy

    try:
        given = None if entities is None else checked_entities(text, entities)
    except ValueError as fault:
        raise CrossfootError(str(fault)) from None
    [reading] = Extractor.load(None if model is None else Path(model)).read([text], entities=[given])
    return Formulas.of(reading)


def checked_entities(text: str, entities: object) -> dict[str, Span]:
    """Raises ValueError unless these are names with spans inside the text."""
    if not isinstance(entities, Mapping):
        raise ValueError('"entities" must map names to spans, as in {"v1": [12, 16]}')
    spans = {}
    for name, span in entities.items():
        if not isinstance(name, str) or not re.fullmatch(r"[vti]\d+", name):
            raise ValueError(f"{name!r} is no entity name: use v1, t1, i1 and so on")
        match span:
            case [int(start), int(end)] if 0 <= start < end <= len(text):
                spans[name] = (start, end)
            case _:
                raise ValueError(f"{name} must be a start and an end within the {len(text)} characters of the text")
    return spans
