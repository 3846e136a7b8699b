"""Muon for the weight matrices and AdamW for the rest. On this network it needs far fewer steps than AdamW alone.

Muon (Jordan and others, 2024) steps along the momentum with its singular values levelled. torch's own does that in
bfloat16, which is slow on most CPUs.
"""

from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor, nn

_MOMENTUM = 0.9
_NARROWEST = 64  # a classifier's few rows are better left to AdamW


class Optimiser:
    def __init__(self, parameters: Mapping[str, nn.Parameter], rate: float, decay: float, muon: float = 1) -> None:
        self._rate, self._decay, self.muon = rate, decay, muon
        self._matrices = {
            n: p for n, p in parameters.items() if muon and "." in n and p.ndim == 2 and min(p.shape) >= _NARROWEST
        }
        self._momenta = {name: torch.zeros_like(matrix) for name, matrix in self._matrices.items()}
        others = [parameter for name, parameter in parameters.items() if name not in self._matrices]
        self._adam = torch.optim.AdamW(others, rate, (0.9, 0.98), weight_decay=decay, fused=True)

    def step(self, pace: float) -> None:
        self._adam.param_groups[0]["lr"] = rate = self._rate * pace
        self._adam.step()
        for name, matrix in self._matrices.items():
            if matrix.grad is not None:
                momentum = self._momenta[name].lerp_(matrix.grad, 1 - _MOMENTUM)
                direction = _levelled(matrix.grad.lerp(momentum, _MOMENTUM))
                # Scaled to the size of a typical AdamW step, so that one rate serves both.
                matrix.data.mul_(1 - rate * self._decay).sub_(
                    direction, alpha=self.muon * rate * 0.2 * max(matrix.shape) ** 0.5
                )

    def state_dict(self) -> dict[str, Any]:
        return {"adam": self._adam.state_dict(), "momenta": self._momenta}

    def load_state_dict(self, state: Mapping[str, Any]) -> None:
        self._adam.load_state_dict(state["adam"])
        for name, momentum in self._momenta.items():
            momentum.copy_(state["momenta"][name])


def _levelled(matrix: Tensor) -> Tensor:
    """Near the closest orthogonal matrix, by Newton-Schulz iteration."""
    if matrix.shape[0] > matrix.shape[1]:
        return _levelled(matrix.T).T
    x: Tensor = matrix / (torch.linalg.norm(matrix) + 1e-9)
    for _ in range(4):
        gram = x @ x.T
        x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=-4.7750, alpha=2.0315), x, beta=3.4445)
    return x
