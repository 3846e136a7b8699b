"""What the network is taught: the answer to each question, which events are there, and where the companies are."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional

from crossfoot.events.tags import BEGIN, END, IMPOSSIBLE, OUT, TAGS
from crossfoot.training.events.examples import Asked, Example, tags_of
from crossfoot.training.events.network import Network

_UNLISTED = 0.1  # the weight of an event's absence, where a passage may hold events that its label leaves out
_PRESENCE, _SUBJECTS, _COMPANIES = 0.4, 0.06, 0.15  # against the answers


def batch_loss(net: Network, batch: Sequence[Example], fast: bool) -> Tensor:
    """Summed over the batch. `fast` computes the encoder in bfloat16."""
    device, length = net.reader.signs.weight.device, max(len(example.ids) for example in batch)

    def padded(rows: list[list[int]], filler: int = 0) -> Tensor:
        return torch.tensor([row + [filler] * (length - len(row)) for row in rows], device=device)

    padding = padded([[0] * len(example.ids) for example in batch], 1) * IMPOSSIBLE
    outside = padded([[1] + [0] * example.size for example in batch], 1).bool()
    with torch.autocast(device.type, torch.bfloat16, enabled=fast):
        features, signs = net.reader(padded([e.ids for e in batch]), padded([e.segments for e in batch]), padding)
        rows = [row for row, example in enumerate(batch) for _ in example.questions]
        questions = [asked for example in batch for asked in example.questions]
        events = torch.tensor([asked.event for asked in questions], device=device)
        scores = net.answerer(features[rows], events, padding[rows]) if rows else None
    loss = _signs_loss(signs.float(), batch, outside)
    return loss if scores is None else loss + _answers_loss(net, scores.float(), questions, outside[rows])


def _answers_loss(net: Network, scores: Tensor, questions: Sequence[Asked], outside: Tensor) -> Tensor:
    tags = torch.tensor([tags_of(asked.runs, scores.shape[1]) for asked in questions], device=scores.device)
    only_out = torch.tensor([0.0 if tag == OUT else IMPOSSIBLE for tag in range(len(TAGS))], device=scores.device)
    scores = torch.where(outside[..., None], only_out, scores)
    if net.settings.design.has("qa"):
        starts = (tags == BEGIN) | ((tags == END) & ((tags.roll(1, 1) == OUT) | (tags.roll(1, 1) == END)))
        ends = ((BEGIN, starts.float()), (END, (tags == END).float()))
        losses = sum(functional.cross_entropy(scores[..., t], at / at.sum(1, True), reduction="none") for t, at in ends)
    elif net.crf:
        losses = net.crf(scores, tags)
    else:
        losses = functional.cross_entropy(scores.transpose(1, 2), tags, reduction="none").sum(1)
    return (losses * torch.tensor([asked.weight for asked in questions], device=scores.device)).sum()


def _signs_loss(signs: Tensor, batch: Sequence[Example], outside: Tensor) -> Tensor:
    count = (signs.shape[2] - len(TAGS)) // 2
    present, subject, company = torch.split(signs, [count, count, len(TAGS)], 2)
    subjects = torch.zeros(subject.shape)
    for row, example in enumerate(batch):
        for asked in example.events:
            for first, last in asked.runs:
                subjects[row, first : last + 1, asked.event] = 1
    subjects = subjects.to(signs.device)
    there = subjects.amax(1)
    listed = torch.tensor([example.companies is not None for example in batch], device=signs.device)
    tags = torch.tensor([tags_of(e.companies or [], signs.shape[1]) for e in batch], device=signs.device)
    counted = listed[:, None] & ~outside
    strongest = present.masked_fill(outside[..., None], IMPOSSIBLE).amax(1)
    weights = torch.where(listed[:, None] | there.bool(), 1.0, _UNLISTED)
    return (
        _PRESENCE * functional.binary_cross_entropy_with_logits(strongest, there, weights, reduction="sum")
        + _SUBJECTS * functional.binary_cross_entropy_with_logits(subject[counted], subjects[counted], reduction="sum")
        + _COMPANIES * functional.cross_entropy(company[counted], tags[counted], reduction="sum")
    )
