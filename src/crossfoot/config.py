"""A firm's own settings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Config:
    synonyms: Mapping[str, Sequence[str]] = field(default_factory=dict)
    rules_off: frozenset[str] = frozenset()
