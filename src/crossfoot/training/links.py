"""Train the link ranker on ties that the arithmetic confirms.

Nearly every figure that a filing prints is right, so an attempt that fits is nearly always the link meant, and one that
fails is not. No labels are needed:

    python -m crossfoot.training.links OUT.npz FILING...
"""

import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from crossfoot.linking import features
from crossfoot.linking.linker import Link, described, try_figures
from crossfoot.linking.recomputing import is_bound
from crossfoot.readers import read
from crossfoot.rules.material import gather

_NETWORKS, _HIDDEN, _EPOCHS, _BATCH = 3, 40, 5, 512
# How often an unrelated figure has the right magnitude and first digit.
_CHANCE_OF_FIRST_DIGIT = 0.15


class Examples(NamedTuple):
    names: list[str]
    features: NDArray[np.float16]
    fits: NDArray[np.float32]
    chances: NDArray[np.float32]  # that a wrong link would fit all the same


def examples(links: list[Link]) -> Examples:
    names: list[str] = []
    rows, fits, chances = [], [], []
    for attempts, groups in described(links):
        names = names or features.names(groups[0])
        for attempt, group in zip(attempts, groups, strict=True):
            if not is_bound(attempt.claim):
                rows.append(np.array(features.numbers(group), np.float16))
                fits.append(attempt.fit.holds)
                chances.append(_CHANCE_OF_FIRST_DIGIT * 10**-attempt.digits)
    return Examples(names, np.array(rows, np.float16), np.array(fits, np.float32), np.array(chances, np.float32))


def train(sets: list[Examples], seed: int = 0) -> dict[str, NDArray[np.generic]]:
    """Several small networks side by side, stored as one whose log-odds are their mean."""
    sets = [found for found in sets if len(found.fits)]
    x, fits, chances = (torch.from_numpy(np.concatenate(part)) for part in list(zip(*sets, strict=True))[1:])
    torch.manual_seed(seed)
    hidden = torch.nn.Linear(x.shape[1], _NETWORKS * _HIDDEN)
    direct = torch.nn.Linear(x.shape[1], _NETWORKS)
    output = torch.nn.Parameter(torch.randn(_NETWORKS, _HIDDEN) / 10)
    optimiser = torch.optim.AdamW([*hidden.parameters(), *direct.parameters(), output], weight_decay=0.05)
    steps = _EPOCHS * -(-len(x) // _BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, total_steps=steps)
    for _ in range(_EPOCHS):
        for batch in torch.randperm(len(x)).split(_BATCH):
            inputs = x[batch].float()
            odds = (hidden(inputs).relu().view(-1, _NETWORKS, _HIDDEN) * output).sum(-1) + direct(inputs)
            optimiser.zero_grad()
            torch.autograd.backward(_loss(odds, fits[batch, None], chances[batch, None]))
            optimiser.step()
            schedule.step()
    weights = {
        "hidden": hidden.weight.T,
        "hidden_bias": hidden.bias,
        "output": output.flatten() / _NETWORKS,
        "direct": direct.weight.mean(0),
        "bias": direct.bias.mean(),
    }
    return {name: tensor.detach().numpy() for name, tensor in weights.items()} | {"names": np.array(sets[0].names)}


def _loss(odds: torch.Tensor, fits: torch.Tensor, chances: torch.Tensor) -> torch.Tensor:
    """A figure fits because the link is right, or else by chance."""
    right, wrong = torch.nn.functional.logsigmoid(odds), torch.nn.functional.logsigmoid(-odds)
    return -(fits * torch.logaddexp(right, wrong + chances.log()) + (1 - fits) * wrong).mean()


def main(output: str, *filings: str) -> None:
    sets = []
    for filing in filings:
        material = gather(read(Path(filing)))
        sets.append(examples(list(try_figures(material.passages, material.index))))
        print(f"{filing}: {int(sets[-1].fits.sum())} of {len(sets[-1].fits)} attempts fit", file=sys.stderr)
    np.savez_compressed(output, allow_pickle=False, **train(sets))


if __name__ == "__main__":
    main(*sys.argv[1:])
