"""What a model is made of. It is stored with the weights."""

from dataclasses import dataclass
from enum import StrEnum


class Architecture(StrEnum):
    SLOTS = "slots"  # each value points at the operands of its formula
    LAYERS = "layers"  # the paper's DAG-LSTM, which classifies every candidate relation, layer by layer


@dataclass(frozen=True, slots=True)
class Settings:
    architecture: Architecture = Architecture.SLOTS
    embedding: int = 96
    hidden: int = 96  # of each direction of the Bi-LSTM
    depth: int = 2  # of the Bi-LSTM
    node: int = 128  # the state of an entity or a relation
    pair: int = 64  # slots: the state of a pair of entities
    rounds: int = 3  # slots: how often the entities point and then consult each other
    operator_embedding: bool = True  # layers: otherwise each operator has a classifier of its own


Shapes = dict[str, tuple[int, ...]]


def linear(name: str, inputs: int, outputs: int) -> Shapes:
    return {f"{name}.weight": (outputs, inputs), f"{name}.bias": (outputs,)}
