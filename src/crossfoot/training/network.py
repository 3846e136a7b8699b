"""The network's parameters and operations in torch."""

import math
from collections.abc import Sequence
from typing import Any

import torch
from numpy.typing import NDArray
from torch import nn
from torch.nn import functional

from crossfoot.formulas.backend import Floats, Tensor, counted
from crossfoot.formulas.features import Ints, Vocabulary
from crossfoot.formulas.model import Model, shapes
from crossfoot.formulas.settings import Settings

_TABLE_SPREAD = {"words": 0.3, "pairs": 0.02}


class Network(nn.Module):
    """A `claims.backend.Backend` that can learn."""

    def __init__(self, settings: Settings, vocabulary: Vocabulary, dropout: float = 0.0) -> None:
        super().__init__()
        self.settings, self.vocabulary, self._dropout = settings, vocabulary, dropout
        self.named = {name: nn.Parameter(_initial(name, shape)) for name, shape in shapes(settings, vocabulary).items()}
        self._registered = nn.ParameterList(self.named.values())

    @classmethod
    def of(cls, model: Model, dropout: float = 0.0) -> "Network":
        net = cls(model.settings, model.vocabulary, dropout)
        for name, parameter in net.named.items():
            parameter.data.copy_(torch.from_numpy(model.weights[name]))
        return net

    def model(self) -> Model:
        return Model(self.settings, self.vocabulary, {name: self.array(p).copy() for name, p in self.named.items()})

    def weight(self, name: str) -> Tensor:
        return self.named[name]

    def tensor(self, array: NDArray[Any]) -> Tensor:
        return torch.from_numpy(array).to(self.named["words"].device)

    def array(self, tensor: Tensor) -> Floats:
        array: Floats = tensor.detach().cpu().numpy()
        return array

    def linear(self, name: str, x: Tensor) -> Tensor:
        return functional.linear(x, self.named[f"{name}.weight"], self.named[f"{name}.bias"])

    def embed(self, name: str, numbers: Ints) -> Tensor:
        table = self.named[name]
        if numbers.shape[-1] == 1:
            return table.index_select(0, self.tensor(numbers.ravel())).reshape(*numbers.shape[:-1], -1)
        return (self.tensor(counted(numbers, len(table))) @ table).reshape(*numbers.shape[:-1], -1)

    def lstm(self, name: str, x: Tensor, lengths: Ints) -> Tensor:
        inputs, recurrent, bias = (self.named[f"{name}.{part}"] for part in ("weight", "recurrent", "bias"))
        start = x.new_zeros(1, len(x), recurrent.shape[1])
        weights = [inputs, recurrent, bias, torch.zeros_like(bias)]
        return torch.lstm(x, [start, start], weights, True, 1, 0.0, torch.is_grad_enabled(), False, True)[0]

    def concat(self, parts: Sequence[Tensor], axis: int = -1) -> Tensor:
        return torch.cat(list(parts), axis)

    def split(self, x: Tensor, sizes: Sequence[int]) -> Sequence[Tensor]:
        return torch.split(x, list(sizes), -1)

    def rows(self, x: Tensor, numbers: Tensor) -> Tensor:
        return x.index_select(0, numbers)

    def softmax(self, x: Tensor, axis: int) -> Tensor:
        return x.softmax(axis)

    def sigmoid(self, x: Tensor) -> Tensor:
        return x.sigmoid()

    def max(self, x: Tensor, axis: int) -> Tensor:
        return x.amax(axis)

    def relu(self, x: Tensor) -> Tensor:
        return x.relu()

    def tanh(self, x: Tensor) -> Tensor:
        return x.tanh()

    def norm(self, x: Tensor) -> Tensor:
        return functional.layer_norm(x, x.shape[-1:])

    def dropout(self, x: Tensor) -> Tensor:
        if not self.training or not self._dropout:
            return x
        # One mask for all of a sentence's tokens: it suits an LSTM, and drawing a mask a token is slow on a CPU.
        return x * functional.dropout(x.new_ones(len(x), 1, x.shape[2]), self._dropout)


def _initial(name: str, shape: tuple[int, ...]) -> torch.Tensor:
    if name.endswith(".bias"):
        bias = torch.zeros(shape)
        if name.startswith(("forward", "backward")):
            bias.view(4, -1)[1] = 1  # forget gates start open
        return bias
    if "." in name:
        return torch.empty(shape).uniform_(-1, 1) / math.sqrt(shape[1])
    return torch.randn(shape) * _TABLE_SPREAD.get(name, 0.15)
