"""What the labels teach: the answer to each question, which events are there, and where the companies are."""

import torch
from torch import Tensor
from torch.nn import functional

from crossfoot.events.tags import BEGIN, END, IMPOSSIBLE, OUT, TAGS
from crossfoot.training.events.batches import Batch
from crossfoot.training.events.examples import UNTYPED
from crossfoot.training.events.network import Network, Signs

_BYSTANDER = 0.3  # the weight of having no event, for a name that a post's label does not count among the troubled
PRESENCE, SUBJECTS, COMPANIES = 0.8, 0.12, 0.15  # against the answers


def labels_loss(net: Network, signs: Signs, batch: Batch) -> Tensor:
    """Returns the sum over the batch."""
    # Trouble of no given type is taken for the event that the network itself finds likeliest. Screening answers only
    # for a type whose words are there, and the absence of such a type has no weight.
    spoken = batch.absence == 0
    likeliest = signs.present.detach().masked_fill(~spoken, IMPOSSIBLE).argmax(1)
    guessed = spoken & (torch.arange(spoken.shape[1], device=spoken.device) == likeliest[:, None])
    loss = _signs_loss(signs, batch.subjects | (batch.troubled[..., None] & guessed[:, None]), batch)
    if not len(batch.rows):
        return loss
    events = torch.where(batch.events == UNTYPED, likeliest[batch.rows], batch.events)
    scores = net.answerer(signs.features.index_select(0, batch.rows), events, batch.padding[batch.rows])
    return loss + (_answers_losses(net, scores, batch) * batch.weights).sum()


def _answers_losses(net: Network, scores: Tensor, batch: Batch) -> Tensor:
    only_out = (torch.arange(len(TAGS), device=scores.device) != OUT) * IMPOSSIBLE
    scores, tags = torch.where(batch.own[batch.rows, :, None], scores, only_out), batch.tags
    if net.settings.design.has("qa"):
        starts = (tags == BEGIN) | ((tags == END) & ((tags.roll(1, 1) == OUT) | (tags.roll(1, 1) == END)))
        return _pointing_losses(scores[..., BEGIN], starts) + _pointing_losses(scores[..., END], tags == END)
    if net.crf:
        losses: Tensor = net.crf(scores, tags)
        return losses
    return functional.cross_entropy(scores.transpose(1, 2), tags, reduction="none").sum(1)


def _pointing_losses(scores: Tensor, right: Tensor) -> Tensor:
    return functional.cross_entropy(scores, right / right.sum(1, True), reduction="none")


def _signs_loss(signs: Signs, subjects: Tensor, batch: Batch) -> Tensor:
    there = subjects.any(1).float()
    weights = torch.maximum(there, batch.absence)
    bystanders = _BYSTANDER * (batch.troubled.any(1, True) & ~batch.troubled)
    known = torch.maximum(weights[:, None], bystanders[..., None]) * batch.own[..., None]
    tagging = functional.cross_entropy(signs.company.transpose(1, 2), batch.names, reduction="none")
    return (
        PRESENCE * binary_loss(signs.present, there, weights)
        + SUBJECTS * binary_loss(signs.subject, subjects.float(), known)
        + COMPANIES * (tagging * batch.named).sum()
    )


def binary_loss(logits: Tensor, chances: Tensor, weights: Tensor | None = None) -> Tensor:
    return functional.binary_cross_entropy_with_logits(logits, chances, weights, reduction="sum")
