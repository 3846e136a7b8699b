"""The formula DAG. Equal nodes are one node, so formulas that share a part share it here too."""

from collections.abc import Mapping
from dataclasses import dataclass

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Value:
    """A figure of the sentence, by its entity name: `v1`."""

    name: str


@dataclass(frozen=True, slots=True)
class Measure:
    """An indicator at a time: `i1@t1.2'` is Measure("i1", "t1", member=2, before=True)."""

    indicator: str  # an entity name, or `it`
    time: str  # an entity name, or `now`
    member: int | None = None  # of a series, from 1
    before: bool = False  # the comparison period before that time


@dataclass(frozen=True, slots=True)
class Relation:
    """Arithmetic (+ - * / up down cagr) or, at the root, a comparison (= < >) with any value on the right."""

    operator: str
    left: "Node"
    right: "Node"


Node = Value | Measure | Relation


@dataclass(frozen=True, slots=True)
class Reading:
    """What the extractor made of one sentence."""

    text: str
    entities: Mapping[str, Span]
    formulas: tuple[Relation, ...]
    too_long: bool = False  # past the extractor's limits, so it has no formulas
