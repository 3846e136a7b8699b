"""A linear-chain conditional random field over the tags O, B, I and E."""

import torch
from torch import Tensor, nn

from crossfoot.events.tags import IMPOSSIBLE, TAGS

_MAY_FOLLOW = {"O": "OBE", "B": "IE", "I": "IE", "E": "OBE"}


class Crf(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.learned = nn.Parameter(torch.zeros(len(TAGS), len(TAGS)))

    def transitions(self) -> Tensor:
        barred = torch.tensor([[after not in _MAY_FOLLOW[tag] for after in TAGS] for tag in TAGS])
        return self.learned.masked_fill(barred.to(self.learned.device), IMPOSSIBLE)

    def forward(self, scores: Tensor, tags: Tensor) -> Tensor:
        """The negative log-probability of each row of tags. Padding must be scored so that only O is possible."""
        transitions = self.transitions()
        path = scores.gather(2, tags[..., None]).sum((1, 2)) + transitions[tags[:, :-1], tags[:, 1:]].sum(1)
        total, *rows = scores.unbind(1)
        for row in rows:
            total = (total[:, :, None] + transitions).logsumexp(1) + row
        return total.logsumexp(1) - path
