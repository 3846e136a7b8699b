"""Shrinks the encoder while it trains, by cutting the attention heads and neurons that the loss depends on least.

A unit's worth is the squared gradient of the loss for a gate on its output (Molchanov and others, 2019).
"""

from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor, nn

from crossfoot.training.events.encoder import Encoder, Layer

_BLOCK = 32  # neurons are kept in multiples of this, which matrix kernels handle best
_CUTS, _CUTTING = 24, 0.3  # pruning is done in so many cuts, over this first part of the training


class Pruner:
    def __init__(self, encoder: Encoder, optimiser: torch.optim.Optimizer, keep: float) -> None:
        self._layers = [layer for layer in encoder.layers if isinstance(layer, Layer)]
        _, _, width, self._head_width, neurons, layers = encoder.shape
        self._all_heads, self._all_neurons = layers * width // self._head_width, layers * neurons
        self._optimiser, self._share = optimiser, keep
        self._cuts = 0 if keep < 1 else _CUTS  # that are made
        self._forget()

    def state(self) -> dict[str, Any]:
        return {"cuts": self._cuts, "worths": self._heads + self._neurons}

    def resume(self, state: Mapping[str, Any]) -> None:
        self._cuts = state["cuts"]
        for worth, stored in zip(self._heads + self._neurons, state["worths"], strict=True):
            worth.copy_(stored)

    def step(self, done: float) -> None:
        """Follows each backward pass. The first cuts are the deepest."""
        if self._cuts == _CUTS:
            return
        self._observe()
        # The first waits twice as long, because a unit's worth means little until the task is roughly learned.
        due = min(_CUTS, int(done / _CUTTING * (_CUTS + 1)) - 1)
        if due > self._cuts:
            self._cuts = due
            self._cut(self._share + (1 - self._share) * (1 - due / _CUTS) ** 3)

    def _forget(self) -> None:
        zeros = self._layers[0].mix.weight.new_zeros
        self._heads = [zeros(layer.mix.weight.shape[1] // self._head_width) for layer in self._layers]
        self._neurons = [zeros(layer.down.weight.shape[1]) for layer in self._layers]

    def _observe(self) -> None:
        for layer, heads, neurons in zip(self._layers, self._heads, self._neurons, strict=True):
            heads += _gates(layer.mix).view(len(heads), self._head_width).sum(1) ** 2
            neurons += _gates(layer.down) ** 2

    def _cut(self, share: float) -> None:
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
        for parameter in (linear.weight, linear.bias) if dim == 0 else (linear.weight,):
            parameter.grad = None
            parameter.data = parameter.data.index_select(dim, kept)
            state = self._optimiser.state.get(parameter, {})
            state.update({name: value.index_select(dim, kept) for name, value in state.items() if value.ndim})


def _gates(linear: nn.Linear) -> Tensor:
    if linear.weight.grad is None:
        return linear.weight.new_zeros(linear.weight.shape[1])
    return (linear.weight.data * linear.weight.grad).sum(0)


def _best(worths: list[Tensor], count: int, block: int) -> list[Tensor]:
    """For each layer, its units among the best `count` of all layers."""
    everywhere = torch.cat(worths)
    bar = everywhere.topk(min(max(count, 1), len(everywhere))).values[-1]
    sizes = (min(len(worth), round(int((worth >= bar).sum()) / block) * block) for worth in worths)
    return [worth.topk(size).indices.sort().values for worth, size in zip(worths, sizes, strict=True)]


def _widened(units: Tensor, width: int) -> Tensor:
    return (units[:, None] * width + torch.arange(width, device=units.device)).flatten()
