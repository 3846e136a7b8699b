"""Distillation: larger models answer every question about every text, and so fill in what the labels leave out."""

from collections.abc import Sequence

import torch
from torch import Tensor

from crossfoot.events.settings import Question
from crossfoot.training.events.batches import Batch
from crossfoot.training.events.losses import COMPANIES, PRESENCE, SUBJECTS, binary_loss
from crossfoot.training.events.network import Network, Signs

_HEAT = 2  # the temperature, which brings out what the teachers think of the less likely answers
_ANSWERS, _STATES = 0.3, 0.1  # weights for each token


def can_teach(teacher: Network, net: Network) -> bool:
    """Returns whether the two read the same tokens and give the same outputs, for any type from one reading."""
    first, second = ((one.vocabulary, one.events, one.settings, one.reader.encoder.width) for one in (teacher, net))
    return first == second and net.settings.question is Question.LATE


def teachers_loss(net: Network, signs: Signs, batch: Batch, teachers: Sequence[Network]) -> Tensor:
    """Returns how far the network is from the teachers' mean, and from the states of the first, which it began as."""
    with torch.no_grad():
        theirs = [teacher.signs_of(batch) for teacher in teachers]
        present = _mean([one.present for one in theirs])
        # Each passage is asked about one event, drawn by how likely it is to be there.
        chances, events = (present / _HEAT).sigmoid(), _drawn(present.sigmoid())
        pairs = zip(teachers, theirs, strict=True)
        answers = _mean([teacher.answerer(one.features, events, batch.padding) for teacher, one in pairs])
    asked = chances.gather(1, events[:, None]) * batch.own
    subjects = (_mean([one.subject for one in theirs]) / _HEAT).sigmoid()
    outputs = (
        PRESENCE * binary_loss(signs.present / _HEAT, chances)
        + SUBJECTS * binary_loss(signs.subject / _HEAT, subjects, batch.own[..., None].float())
        + COMPANIES * _tags_loss(signs.company, _mean([one.company for one in theirs]), batch.own)
        + _ANSWERS * _tags_loss(net.answerer(signs.features, events, batch.padding), answers, asked)
    )
    return _HEAT * outputs + _STATES * ((signs.states - theirs[0].states).square().mean(2) * batch.own).sum()


def _mean(logits: list[Tensor]) -> Tensor:
    return torch.stack(logits).mean(0)


def _drawn(chances: Tensor) -> Tensor:
    """Draws a column for each row. `multinomial` would refuse a row of zeros."""
    return (chances / torch.empty_like(chances).exponential_()).argmax(1)


def _tags_loss(logits: Tensor, theirs: Tensor, weights: Tensor) -> Tensor:
    return -(((theirs / _HEAT).softmax(2) * (logits / _HEAT).log_softmax(2)).sum(2) * weights).sum()
