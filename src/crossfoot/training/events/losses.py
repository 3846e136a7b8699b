"""What the network is taught: the answer to each question, which events are there, and where the companies are."""

from collections.abc import Sequence
from dataclasses import replace

import torch
from torch import Tensor
from torch.nn import functional

from crossfoot.events.settings import Question
from crossfoot.events.tags import BEGIN, END, IMPOSSIBLE, OUT, TAGS
from crossfoot.training.events.examples import Asked, Example, tags_of
from crossfoot.training.events.network import Network

_GUESSED = 0.4  # the weight of a question whose type the network chose
_BYSTANDER = 0.3  # the weight of having no event, for a name that a post's label does not count among the troubled
_PRESENCE, _SUBJECTS, _COMPANIES = 0.8, 0.12, 0.15  # against the answers


def batch_loss(net: Network, batch: Sequence[Example], fast: bool) -> Tensor:
    """Summed over the batch. `fast` computes the encoder in bfloat16."""
    device, length = net.reader.signs.weight.device, max(len(example.ids) for example in batch)

    def padded(rows: list[list[int]], filler: int = 0) -> Tensor:
        return torch.tensor([row + [filler] * (length - len(row)) for row in rows], device=device)

    padding = padded([[0] * len(example.ids) for example in batch], 1) * IMPOSSIBLE
    outside = padded([[1] + [0] * example.size for example in batch], 1).bool()
    with torch.autocast(device.type, torch.bfloat16, enabled=fast):
        features, signs = net.reader(padded([e.ids for e in batch]), padded([e.segments for e in batch]), padding)
        asks_late = net.settings.question is Question.LATE
        batch = [_typed(example, signs[row, :, : len(net.events)], asks_late) for row, example in enumerate(batch)]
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


def _typed(example: Example, present: Tensor, asks_late: bool) -> Example:
    """Returns the example with its untyped trouble taken for the event that the network itself finds likeliest."""
    if not example.troubled or not asks_late:
        return example
    # Screening answers only for a type whose words are there, and the absence of such a type has no weight.
    spoken = [event for event, weight in enumerate(example.absence) if not weight]
    if not spoken:
        return example
    likeliest = spoken[int(present[1 : example.size + 1, spoken].amax(0).argmax())]
    guessed = [Asked(likeliest, example.troubled, _GUESSED)]
    return replace(example, questions=example.questions + guessed, events=example.events + guessed)


def _signs_loss(signs: Tensor, batch: Sequence[Example], outside: Tensor) -> Tensor:
    count = (signs.shape[2] - len(TAGS)) // 2
    present, subject, company = torch.split(signs, [count, count, len(TAGS)], 2)
    subjects = _subjects(batch, subject.shape).to(signs.device)
    there = subjects.amax(1)
    weights = torch.maximum(there, torch.tensor([example.absence for example in batch], device=signs.device))
    strongest = present.masked_fill(outside[..., None], IMPOSSIBLE).amax(1)
    tags = torch.tensor([tags_of(example.names, signs.shape[1]) for example in batch], device=signs.device)
    all_named = torch.tensor([example.all_named for example in batch], device=signs.device)
    counted = (all_named[:, None] | (tags != OUT)) & ~outside
    known = torch.maximum(weights[:, None], _bystanders(batch, signs)[..., None]) * ~outside[..., None]
    return (
        _PRESENCE * functional.binary_cross_entropy_with_logits(strongest, there, weights, reduction="sum")
        + _SUBJECTS * functional.binary_cross_entropy_with_logits(subject, subjects, known, reduction="sum")
        + _COMPANIES * functional.cross_entropy(company[counted], tags[counted], reduction="sum")
    )


def _bystanders(batch: Sequence[Example], signs: Tensor) -> Tensor:
    """Returns, for each token, how sure it is that no event of any type is about it, where trouble has no type."""
    weights = signs.new_zeros(signs.shape[:2])
    for row, example in enumerate(batch):
        weights[row] = _BYSTANDER * bool(example.troubled)
        for first, last in example.troubled:
            weights[row, first : last + 1] = 0
    return weights


def _subjects(batch: Sequence[Example], shape: torch.Size) -> Tensor:
    """Returns 1 at each example, token and event where the token is in the name of the event's company."""
    subjects = torch.zeros(shape)
    for row, example in enumerate(batch):
        for asked in example.events:
            for first, last in asked.runs:
                subjects[row, first : last + 1, asked.event] = 1
    return subjects
