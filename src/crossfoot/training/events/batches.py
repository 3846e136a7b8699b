"""Examples as padded arrays, so that a step of training has no loop over them and never waits for the GPU."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np
import torch
from torch import Tensor

from crossfoot.events.tags import IMPOSSIBLE, OUT
from crossfoot.training.events.examples import Example, tags_of

Arrays = dict[str, np.ndarray]


@dataclass(frozen=True, slots=True)
class Batch:
    # For each example and token:
    ids: Tensor
    segments: Tensor
    padding: Tensor  # added to the scores of attention
    own: Tensor  # whether it is the passage's
    names: Tensor  # its tag in the name of any company
    named: Tensor  # whether that tag is known
    troubled: Tensor  # whether it is in a name that some event is about
    subjects: Tensor  # and, for each event, in a name that this one is about
    # For each example and event:
    absence: Tensor
    # For each question:
    rows: Tensor  # its example
    events: Tensor
    weights: Tensor
    tags: Tensor

    @classmethod
    def of(cls, arrays: Arrays, device: torch.device) -> "Batch":
        tensors = (torch.from_numpy(arrays[field.name]) for field in fields(cls))
        return cls(*(one.pin_memory().cuda(non_blocking=True) if device.type == "cuda" else one for one in tensors))


def grouped(examples: Sequence[Example], tokens: int, draw: random.Random) -> list[list[Example]]:
    """Returns groups of like length, so that little is padding."""
    groups: list[list[Example]] = []
    for example in sorted(examples, key=lambda example: len(example.ids) + draw.uniform(0, 3)):
        if not groups or (len(groups[-1]) + 1) * len(example.ids) > tokens:
            groups.append([])
        groups[-1].append(example)
    draw.shuffle(groups)
    return groups


def arrays_of(examples: Sequence[Example]) -> Arrays:
    """Returns the fields of a `Batch`. Unlike tensors, arrays pass between processes without shared memory."""
    length = max(len(example.ids) for example in examples)
    places = np.arange(length)

    def padded(rows: Sequence[list[int]]) -> np.ndarray:
        return np.array([row + [0] * (length - len(row)) for row in rows], np.int64).reshape(-1, length)

    own = (places > 0) & (places <= np.array([[example.size] for example in examples]))
    names = padded([tags_of(example.names, length) for example in examples])
    questions = [(row, asked) for row, example in enumerate(examples) for asked in example.questions]
    return {
        "ids": padded([example.ids for example in examples]),
        "segments": padded([example.segments for example in examples]),
        "padding": np.float32(IMPOSSIBLE) * (places >= np.array([[len(example.ids)] for example in examples])),
        "own": own,
        "names": names,
        "named": own & ((names != OUT) | np.array([[example.all_named] for example in examples])),
        "troubled": padded([tags_of(example.troubled, length) for example in examples]) != OUT,
        "subjects": _subjects(examples, length),
        "absence": np.array([example.absence for example in examples], np.float32),
        "rows": np.array([row for row, _ in questions], np.int64),
        "events": np.array([asked.event for _, asked in questions], np.int64),
        "weights": np.array([asked.weight for _, asked in questions], np.float32),
        "tags": padded([tags_of(asked.runs, length) for _, asked in questions]),
    }


def _subjects(examples: Sequence[Example], length: int) -> np.ndarray:
    subjects = np.zeros((len(examples), length, len(examples[0].absence)), bool)
    for row, example in enumerate(examples):
        for asked in example.events:
            for first, last in asked.runs:
                subjects[row, first : last + 1, asked.event] = True
    return subjects
