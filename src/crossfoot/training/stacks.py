"""Several small networks of one shape, trained side by side. `linking.ranker` runs them."""

import torch
from torch import Tensor


def new_stack(networks: int, inputs: int, first: int, second: int, bias: float = 0) -> dict[str, Tensor]:
    sizes = {"first": (inputs, first), "second": (first, second), "last": (second, 1)}
    weights = {name: torch.randn(networks, *size) / size[0] ** 0.5 for name, size in sizes.items()}
    weights |= {f"{name}_bias": torch.zeros(networks, 1, size[1]) for name, size in sizes.items()}
    weights["last_bias"] += bias
    return {name: weight.requires_grad_() for name, weight in weights.items()}


def scores(weights: dict[str, Tensor], features: Tensor) -> Tensor:
    """Log-odds, by network and row."""
    networks, _, width = weights["first"].shape
    hidden = (features @ weights["first"].permute(1, 0, 2).flatten(1)).view(-1, networks, width).transpose(0, 1)
    hidden = ((hidden + weights["first_bias"]).relu() @ weights["second"] + weights["second_bias"]).relu()
    return (hidden @ weights["last"] + weights["last_bias"])[..., 0].clamp(-30, 30)
