"""The few array operations that the network is written in, so that one definition both trains and runs."""

from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from crossfoot.formulas.features import Ints

Tensor: TypeAlias = Any
"""A numpy array here and a torch tensor in training. The two share their operators and their indexing."""

Floats = NDArray[np.float32]

_TOKENS = 256  # whose gates stay in the processor's cache


class Backend(Protocol):
    def weight(self, name: str) -> Tensor: ...
    def tensor(self, array: NDArray[Any]) -> Tensor: ...
    def array(self, tensor: Tensor) -> Floats: ...
    def linear(self, name: str, x: Tensor) -> Tensor: ...
    def embed(self, name: str, numbers: Ints) -> Tensor:
        """The sum of the table's rows over the last axis of `numbers`."""

    def lstm(self, name: str, x: Tensor, lengths: Ints) -> Tensor:
        """Left to right over (sentence, token, feature). The states past a sentence's length mean nothing."""

    def concat(self, parts: Sequence[Tensor], axis: int = -1) -> Tensor: ...
    def split(self, x: Tensor, sizes: Sequence[int]) -> Sequence[Tensor]: ...
    def rows(self, x: Tensor, numbers: Tensor) -> Tensor: ...
    def softmax(self, x: Tensor, axis: int) -> Tensor: ...
    def sigmoid(self, x: Tensor) -> Tensor: ...
    def max(self, x: Tensor, axis: int) -> Tensor: ...
    def relu(self, x: Tensor) -> Tensor: ...
    def tanh(self, x: Tensor) -> Tensor: ...
    def norm(self, x: Tensor) -> Tensor: ...
    def dropout(self, x: Tensor) -> Tensor: ...


class Numpy:
    def __init__(self, weights: Mapping[str, Floats]) -> None:
        self._weights = weights
        self._gates: dict[str, list[Floats]] = {}

    def weight(self, name: str) -> Tensor:
        return self._weights[name]

    def tensor(self, array: NDArray[Any]) -> Tensor:
        return array

    def array(self, tensor: Tensor) -> Floats:
        return np.asarray(tensor)

    def linear(self, name: str, x: Tensor) -> Tensor:
        y = x.reshape(-1, x.shape[-1]) @ self._weights[f"{name}.weight"].T
        y += self._weights[f"{name}.bias"]
        return y.reshape(*x.shape[:-1], y.shape[-1])

    def embed(self, name: str, numbers: Ints) -> Tensor:
        table = self._weights[name]
        if numbers.shape[-1] == 1:
            return table[numbers[..., 0]]
        return (counted(numbers, len(table)) @ table).reshape(*numbers.shape[:-1], -1)

    def lstm(self, name: str, x: Tensor, lengths: Ints) -> Tensor:
        # The padding is left out: with the longest sentence first, each step takes the first few of the last one's.
        order = np.argsort(-lengths, kind="stable")
        step, rank = np.nonzero(np.arange(x.shape[1])[:, None] < lengths[order])
        packed = _recur(x[order[rank], step], np.bincount(step), *self._gate_weights(name))
        states = np.zeros((*x.shape[:2], packed.shape[1]), np.float32)
        states[order[rank], step] = packed
        return states

    def _gate_weights(self, name: str) -> list[Floats]:
        """The weights, scaled so that one `exp` serves all four gates: tanh(x) = 2 / (1 + exp(-2x)) - 1."""
        if name not in self._gates:
            parts = [self._weights[f"{name}.{part}"].T for part in ("weight", "recurrent", "bias")]
            scale = np.repeat(np.array([-1, -1, -2, -1], np.float32), len(parts[1]))
            self._gates[name] = [np.ascontiguousarray(part * scale) for part in parts]
        return self._gates[name]

    def concat(self, parts: Sequence[Tensor], axis: int = -1) -> Tensor:
        return np.concatenate(parts, axis)

    def split(self, x: Tensor, sizes: Sequence[int]) -> Sequence[Tensor]:
        return np.split(x, np.cumsum(sizes[:-1]), axis=-1)

    def rows(self, x: Tensor, numbers: Tensor) -> Tensor:
        return x[numbers]

    def sigmoid(self, x: Tensor) -> Tensor:
        return (1 + np.tanh(x / 2)) / 2

    def softmax(self, x: Tensor, axis: int) -> Tensor:
        odds = np.exp(x - x.max(axis, keepdims=True))
        return odds / odds.sum(axis, keepdims=True)

    def max(self, x: Tensor, axis: int) -> Tensor:
        return x.max(axis)

    def relu(self, x: Tensor) -> Tensor:
        return np.maximum(x, np.zeros(x.shape[-1], x.dtype))  # quicker than against a plain 0

    def tanh(self, x: Tensor) -> Tensor:
        return np.tanh(x)

    def norm(self, x: Tensor) -> Tensor:
        centred = x - x.mean(-1, keepdims=True)
        return centred / np.sqrt((centred * centred).mean(-1, keepdims=True) + 1e-5)

    def dropout(self, x: Tensor) -> Tensor:
        return x


@np.errstate(over="ignore")  # a gate that is shut divides by infinity
def _recur(x: Floats, counts: Ints, weight: Floats, recurrent: Floats, bias: Floats) -> Floats:
    """The LSTM's state after each token. The tokens are in order of step, and `counts` says how many each step has."""
    size = len(recurrent)
    states = np.empty((len(x), size), np.float32)
    state, cell = np.zeros((2, counts[0], size), np.float32)
    for _, some in groupby(pairwise([0, *np.cumsum(counts).tolist()]), lambda step: step[0] // _TOKENS):
        steps = list(some)
        first = steps[0][0]
        inputs = x[first : steps[-1][1]] @ weight
        inputs += bias
        for start, end in steps:
            gates = inputs[start - first : end - first]
            gates += state[: end - start] @ recurrent
            np.exp(gates, out=gates)
            gates += 1
            admit, keep, update, emit = gates.reshape(-1, 4, size).swapaxes(0, 1)
            cell = cell[: end - start] / keep + (2 / update - 1) / admit
            state = np.divide(np.tanh(cell), emit, out=states[start:end])
    return states


def counted(numbers: Ints, size: int) -> Floats:
    """Rows with a 1 at each of the numbers. For a small table, a product with these is faster than look-ups."""
    flat = numbers.reshape(-1, numbers.shape[-1])
    ones = np.zeros((len(flat), size), np.float32)
    np.put_along_axis(ones, flat, 1, axis=1)
    return ones
