"""The key-entity network, in the two halves that are run apart: one reads a passage, the other answers a question."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import torch
from torch import Tensor, nn

from crossfoot.events.settings import Question, Settings
from crossfoot.events.tags import IMPOSSIBLE, TAGS
from crossfoot.training.events.batches import Batch
from crossfoot.training.events.crf import Crf
from crossfoot.training.events.encoder import Encoder, dropout

_WIDTH = 256


class Signs(NamedTuple):
    """What the reader makes of a batch. The last three are logits."""

    states: Tensor  # the encoder's
    features: Tensor
    present: Tensor  # for each example and event
    subject: Tensor  # for each example, token and event
    company: Tensor  # for each example, token and tag


class Reader(nn.Module):
    """Gives each token's features, and its signs: of each event in the passage, of being in the name of a company
    that each event is about, and of its tag in the name of any company."""

    def __init__(self, encoder: Encoder, events: int) -> None:
        super().__init__()
        self.encoder = encoder
        self.narrow = nn.Linear(encoder.width, _WIDTH)
        self.signs = nn.Linear(encoder.width, 2 * events + len(TAGS))
        nn.init.constant_(self.signs.bias[: 2 * events], -4.0)  # an event is rare

    def forward(self, ids: Tensor, segments: Tensor) -> tuple[Tensor, Tensor]:
        return self.heads(self.encoder(ids, segments))

    def heads(self, states: Tensor) -> tuple[Tensor, Tensor]:
        x = dropout(states, self.training)
        return self.narrow(x), self.signs(x)


class Answerer(nn.Module):
    """Sections 3.3 to 3.5 of the paper: aggregation, self-matching and prediction."""

    def __init__(self, settings: Settings, events: int) -> None:
        super().__init__()
        design = settings.design
        self.asked = nn.Embedding(events, 2 * _WIDTH) if settings.question is Question.LATE else None
        self.lstm = nn.LSTM(_WIDTH, _WIDTH // 2, batch_first=True, bidirectional=True) if design.has("lstm") else None
        self.cnn = nn.Conv1d(_WIDTH, _WIDTH, 5, padding=2) if design.has("cnn") else None
        self.attends = design.has("attn")
        self.tags = nn.Linear(_WIDTH * (2 if self.attends else 1), len(TAGS))
        if self.asked:
            nn.init.normal_(self.asked.weight, std=0.3)

    def forward(self, x: Tensor, events: Tensor, padding: Tensor | None = None) -> Tensor:
        if self.asked:
            scale, shift = self.asked(events)[:, None].chunk(2, -1)
            x = x * (1 + scale) + shift
        if padding is not None:
            x = x * (padding > IMPOSSIBLE)[..., None]
        if self.lstm:
            x = self.lstm(x)[0]
        if self.cnn:
            x = self.cnn(x.transpose(1, 2)).relu().transpose(1, 2)
        if self.attends:
            scores = x @ x.transpose(1, 2) * _WIDTH**-0.5
            # With no weights of its own, attention blurs a name's edges, so each token keeps its own state beside it.
            x = torch.cat([x, (scores if padding is None else scores + padding[:, None]).softmax(-1) @ x], -1)
        out: Tensor = self.tags(dropout(x, self.training))
        return out


class Network(nn.Module):
    def __init__(self, encoder: Encoder, vocabulary: Sequence[str], events: Sequence[str], settings: Settings) -> None:
        super().__init__()
        self.vocabulary, self.events, self.settings = list(vocabulary), list(events), settings
        self.reader = Reader(encoder, len(events))
        self.answerer = Answerer(settings, len(events))
        self.crf = Crf() if settings.design.has("crf") else None

    def signs_of(self, batch: Batch) -> Signs:
        """Runs the reader, with its encoder in bfloat16 where the hardware has it."""
        with torch.autocast(batch.ids.device.type, torch.bfloat16, enabled=_has_bfloat16(batch.ids.is_cuda)):
            states = self.reader.encoder(batch.ids, batch.segments, batch.padding).float()
        features, signs = self.reader.heads(states)
        present, subject, company = torch.split(signs, [len(self.events), len(self.events), len(TAGS)], 2)
        return Signs(states, features, present.masked_fill(~batch.own[..., None], IMPOSSIBLE).amax(1), subject, company)

    def add_events(self, events: Sequence[str]) -> None:
        """Makes room for the types that are new. Each begins as the mean of those that the network knows."""
        new, old = [event for event in events if event not in self.events], len(self.events)

        def widened(rows: Tensor) -> Tensor:
            return torch.cat([rows, rows.mean(0, keepdim=True).expand(len(new), *rows.shape[1:])])

        for parameter in self.reader.signs.parameters():
            present, subject, company = torch.split(parameter.data, [old, old, len(TAGS)])
            parameter.data = torch.cat([widened(present), widened(subject), company])
        if self.answerer.asked:
            self.answerer.asked.weight.data = widened(self.answerer.asked.weight.data)
        self.events += new


@cache
def _has_bfloat16(on_gpu: bool) -> bool:
    if on_gpu:
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))
