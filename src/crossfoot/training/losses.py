"""The loss of a batch of sentences."""

from collections.abc import Sequence

import numpy as np
import torch
from torch.nn import functional

from crossfoot.formulas import encoder, slots
from crossfoot.formulas.backend import Tensor
from crossfoot.formulas.features import Ints, padded
from crossfoot.formulas.settings import Architecture
from crossfoot.training.growing import Parallel, dag_loss
from crossfoot.training.network import Network
from crossfoot.training.targets import IGNORED, SlotTargets, View

_TAG_WEIGHT = 0.4
_EARLY_ROUND_WEIGHT = 0.3


def batch_loss(
    net: Network, views: Sequence[View], features: Sequence[Ints], parallel: Parallel = Parallel.BATCH
) -> Tensor:
    """Summed over the sentences."""
    states, whole = encoder.encode(net, net.settings, features)
    table = encoder.node_table([view.nodes for view in views])
    entities = encoder.leaf_states(net, states, whole, table)
    tags = _chosen(net, encoder.tag_scores(net, states), padded([view.tags for view in views], IGNORED))
    if net.settings.architecture is Architecture.LAYERS:
        return _TAG_WEIGHT * tags + dag_loss(net, entities, views, parallel)
    return _TAG_WEIGHT * tags + _slot_loss(net, slots.score(net, net.settings, entities, table), views)


def _slot_loss(net: Network, rounds: list[slots.Scores], views: Sequence[View]) -> Tensor:
    targets = [SlotTargets(view) for view in views]
    classes = padded([target.classes for target in targets], IGNORED)
    members = _square([target.members for target in targets], IGNORED)
    pointers = {name: _square([target.pointers[name] for target in targets], 0) for name in slots.POINTERS}
    loss = _accepted(net, rounds[-1].stated, padded([target.stated for target in targets], IGNORED))
    for scores in rounds:
        parts = [_chosen(net, scores.classes[name], classes[..., at]) for at, name in enumerate(slots.CLASSES)]
        parts += [_pointed(net, scores.pointers[name], right) for name, right in pointers.items()]
        parts += [0.5 * _accepted(net, scores.members[name], members[..., at]) for at, name in enumerate(slots.MEMBERS)]
        loss = loss + sum(parts) * (1 if scores is rounds[-1] else _EARLY_ROUND_WEIGHT)
    return loss


def _square(arrays: Sequence[Tensor], fill: int) -> Tensor:
    count = max(map(len, arrays))
    batch = np.full((len(arrays), count, count, arrays[0].shape[2]), fill, arrays[0].dtype)
    for row, array in zip(batch, arrays, strict=True):
        row[: len(array), : len(array)] = array
    return batch


def _chosen(net: Network, scores: Tensor, right: Ints) -> Tensor:
    return functional.cross_entropy(
        scores.flatten(0, 1), net.tensor(right.ravel()), ignore_index=IGNORED, reduction="sum"
    )


def _accepted(net: Network, scores: Tensor, right: Ints) -> Tensor:
    labelled = np.flatnonzero(right != IGNORED)
    wanted = net.tensor(right.ravel()[labelled].astype(np.float32))
    return functional.binary_cross_entropy_with_logits(
        net.rows(scores.flatten(), net.tensor(labelled)), wanted, reduction="sum"
    )


def _pointed(net: Network, scores: Tensor, right: Tensor) -> Tensor:
    """The negative log of the chance of any right choice."""
    right = right.reshape(-1, scores.shape[-1])
    labelled = np.flatnonzero(right.any(1))
    chances = net.rows(scores.flatten(0, 1), net.tensor(labelled)).log_softmax(-1)
    return -torch.logsumexp(chances.masked_fill(net.tensor(~right[labelled]), encoder.IMPOSSIBLE), -1).sum()
