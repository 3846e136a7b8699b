"""A linear-chain conditional random field over the tags O, B, I and E."""

import torch
from torch import Tensor, nn

from crossfoot.events.tags import IMPOSSIBLE, TAGS

_MAY_FOLLOW = {"O": "OBE", "B": "IE", "I": "IE", "E": "OBE"}


class Crf(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.learned = nn.Parameter(torch.zeros(len(TAGS), len(TAGS)))
        barred = torch.tensor([[after not in _MAY_FOLLOW[tag] for after in TAGS] for tag in TAGS])
        self.barred: Tensor
        self.register_buffer("barred", barred, persistent=False)

    def transitions(self) -> Tensor:
        return self.learned.masked_fill(self.barred, IMPOSSIBLE)

    def forward(self, scores: Tensor, tags: Tensor) -> Tensor:
        """The negative log-probability of each row of tags. Padding must be scored so that only O is possible."""
        steps = self.transitions() + scores[:, 1:, None]  # for each token, from each tag before it to each of its own
        taken = steps.flatten(2).gather(2, (tags[:, :-1] * len(TAGS) + tags[:, 1:])[..., None])
        path = scores[:, 0].gather(1, tags[:, :1])[:, 0] + taken.sum((1, 2))
        return (scores[:, 0, :, None] + _joined(steps)).logsumexp((1, 2)) - path


def _joined(steps: Tensor) -> Tensor:
    """Sums over all paths through the steps. Joining them in pairs takes eight rounds for 200 tokens, and not 200."""
    while (count := steps.shape[1]) > 1:
        paired, odd = steps.tensor_split([count // 2 * 2], 1)
        first, second = torch.unflatten(paired, 1, (-1, 2)).unbind(2)
        steps = torch.cat([(first[..., None] + second[:, :, None]).logsumexp(3), odd], 1)
    return steps[:, 0]
