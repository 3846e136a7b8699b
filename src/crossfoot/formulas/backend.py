"""The few array operations that the network is written in, so that one definition both trains and runs."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from crossfoot.formulas.features import Ints

Tensor: TypeAlias = Any
"""A numpy array here and a torch tensor in training. The two share their operators and their indexing."""

Floats = NDArray[np.float32]

_STEPS = 6


class Backend(Protocol):
    def weight(self, name: str) -> Tensor: ...
    def tensor(self, array: NDArray[Any]) -> Tensor: ...
    def array(self, tensor: Tensor) -> Floats: ...
    def linear(self, name: str, x: Tensor) -> Tensor: ...
    def embed(self, name: str, numbers: Ints) -> Tensor:
        """The sum of the table's rows over the last axis of `numbers`."""

    def lstm(self, name: str, x: Tensor) -> Tensor:
        """Left to right over (sentence, token, feature)."""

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

    def lstm(self, name: str, x: Tensor) -> Tensor:
        recurrent = self._weights[f"{name}.recurrent"]
        size = recurrent.shape[1]
        # sigmoid(x) = (1 + tanh(x / 2)) / 2, so one call of tanh serves all four gates.
        halves = np.repeat(np.array([0.5, 0.5, 1, 0.5], np.float32), size)
        shifts, recurrent = 1 - halves, np.ascontiguousarray(recurrent.T * halves)
        weight, bias = self._weights[f"{name}.weight"].T * halves, self._weights[f"{name}.bias"] * halves
        x = np.ascontiguousarray(x.swapaxes(0, 1))
        states = np.empty((*x.shape[:2], size), np.float32)
        state = cell = np.zeros((x.shape[1], size), np.float32)
        # The inputs of a few steps at a time, so that they are still in the processor's cache when they are used.
        for start in range(0, len(x), _STEPS):
            inputs = x[start : start + _STEPS].reshape(-1, len(weight)) @ weight
            inputs += bias
            for step, gates in enumerate(inputs.reshape(-1, x.shape[1], 4 * size), start):
                gates += state @ recurrent
                np.tanh(gates, out=gates)
                gates *= halves
                gates += shifts
                cell = gates[:, size : 2 * size] * cell + gates[:, :size] * gates[:, 2 * size : 3 * size]
                state = np.multiply(gates[:, 3 * size :], np.tanh(cell), out=states[step])
        return states.swapaxes(0, 1)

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
        return np.maximum(x, 0)

    def tanh(self, x: Tensor) -> Tensor:
        return np.tanh(x)

    def norm(self, x: Tensor) -> Tensor:
        centred = x - x.mean(-1, keepdims=True)
        return centred / np.sqrt((centred * centred).mean(-1, keepdims=True) + 1e-5)

    def dropout(self, x: Tensor) -> Tensor:
        return x


def counted(numbers: Ints, size: int) -> Floats:
    """Rows with a 1 at each of the numbers. For a small table, a product with these is faster than look-ups."""
    flat = numbers.reshape(-1, numbers.shape[-1])
    ones = np.zeros((len(flat), size), np.float32)
    np.put_along_axis(ones, flat, 1, axis=1)
    return ones
