"""Shrinks the encoder while it trains, by cutting the attention heads and neurons that the loss depends on least.

A unit's worth is the squared gradient of the loss for a gate on its output (Molchanov and others, 2019).
"""

import torch
from torch import Tensor, nn

from crossfoot.training.events.encoder import Encoder, Layer

_BLOCK = 32  # neurons are kept in multiples of this, which matrix kernels handle best


class Pruner:
    def __init__(self, encoder: Encoder, optimiser: torch.optim.Optimizer) -> None:
        self._layers = [layer for layer in encoder.layers if isinstance(layer, Layer)]
        _, _, width, self._head_width, neurons, layers = encoder.shape
        self._all_heads, self._all_neurons = layers * width // self._head_width, layers * neurons
        self._optimiser = optimiser
        self._forget()

    def _forget(self) -> None:
        self._heads = [torch.zeros(layer.mix.weight.shape[1] // self._head_width) for layer in self._layers]
        self._neurons = [torch.zeros(layer.down.weight.shape[1]) for layer in self._layers]

    def observe(self) -> None:
        """After a backward pass."""
        for layer, heads, neurons in zip(self._layers, self._heads, self._neurons, strict=True):
            heads += _gates(layer.mix).view(len(heads), self._head_width).sum(1) ** 2
            neurons += _gates(layer.down) ** 2

    def cut(self, share: float) -> None:
        """Keeps this share of the heads and of the neurons that the encoder began with, wherever they are."""
        heads = _best(self._heads, round(share * self._all_heads), 1)
        neurons = _best(self._neurons, round(share * self._all_neurons), _BLOCK)
        for layer, its_heads, its_neurons in zip(self._layers, heads, neurons, strict=True):
            self._keep(layer.looks, _widened(its_heads, 3 * self._head_width), 0)
            self._keep(layer.mix, _widened(its_heads, self._head_width), 1)
            self._keep(layer.up, its_neurons, 0)
            self._keep(layer.down, its_neurons, 1)
        self._forget()

    def _keep(self, linear: nn.Linear, kept: Tensor, dim: int) -> None:
        kept = kept.to(linear.weight.device)
        for parameter in (linear.weight, linear.bias) if dim == 0 else (linear.weight,):
            parameter.grad = None
            parameter.data = parameter.data.index_select(dim, kept)
            state = self._optimiser.state.get(parameter, {})
            state.update({name: value.index_select(dim, kept) for name, value in state.items() if value.ndim})


def _gates(linear: nn.Linear) -> Tensor:
    if linear.weight.grad is None:
        return torch.zeros(linear.weight.shape[1])
    return (linear.weight.data * linear.weight.grad).sum(0).cpu()


def _best(worths: list[Tensor], count: int, block: int) -> list[Tensor]:
    """For each layer, its units among the best `count` of all layers."""
    everywhere = torch.cat(worths)
    bar = everywhere.topk(min(max(count, 1), len(everywhere))).values[-1]
    sizes = (min(len(worth), round(int((worth >= bar).sum()) / block) * block) for worth in worths)
    return [worth.topk(size).indices.sort().values for worth, size in zip(worths, sizes, strict=True)]


def _widened(units: Tensor, width: int) -> Tensor:
    return (units[:, None] * width + torch.arange(width)).flatten()
