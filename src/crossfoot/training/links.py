"""Train the link ranker on ties that the arithmetic confirms.

Nearly every figure that a filing prints is right, so a candidate that it fits to several digits is nearly always
the one meant, and one that it fails is not. No labels are needed:

    python -m crossfoot.training.links OUT.npz EXCLUDED,WORDS FILING_OR_FOLDER...
"""

import random
import sys
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from crossfoot.linking import ranker
from crossfoot.linking.attempts import chance
from crossfoot.linking.link import SLIPS
from crossfoot.linking.linker import Described, describe, in_batches, ranked, with_first_chances
from crossfoot.linking.runs import Flags, Floats
from crossfoot.records.progress import silent
from crossfoot.rules.material import Material, gather
from crossfoot.training import slips
from crossfoot.training.filings import documents, find_filings
from crossfoot.training.stacks import new_stack, scores

NETWORKS, _FIRST, _SECOND = 4, 48, 24
_EPOCHS, _BATCH, _DECAY = 5, 48, 0.15
_STRETCH = 150
_MOST_FIGURES = 1800  # of one filing, so that no issuer's habits count for too much

Found = list[Described]


class Example(NamedTuple):
    features: NDArray[np.float16]  # by candidate
    evidence: Floats  # how much likelier the printed figure is under each candidate than under none
    is_copy: Flags
    fold: int  # the network that does not see it


def gathered(material: Material) -> Found:
    """Of a long filing, stretches from all over it: its history and contracts teach what does not tie."""
    statements = material.statements
    every = -(-len(statements) // _MOST_FIGURES)
    kept = (one for at, one in enumerate(statements) if not at // _STRETCH % every)
    return [found for batch in in_batches(kept) if (found := describe(batch, material.index)).links]


def _examples(batch: Described, filing: int) -> Iterator[Example]:
    features = ranker.dense(batch.features).astype(np.float16)
    for link, own in zip(batch.links, batch.figures.slices, strict=True):
        yield Example(features[own], link.likelihoods / chance(link.claim), link.candidates.is_copy, filing % NETWORKS)


def unseen(weights: ranker.Weights, filing: int) -> ranker.Weights:
    """The one network that was not trained on this filing, whose chances are as honest as they will be in use."""
    return {name: array[filing % NETWORKS][None] for name, array in weights.items()}


def train(filings: Sequence[Found], seed: int = 0) -> dict[str, ranker.Weights]:
    torch.manual_seed(seed)
    words = _fitted([one for at, found in enumerate(filings) for batch in found for one in _examples(batch, at)])
    examples: list[Example] = []
    for at, found in enumerate(filings):
        firsts, votes = with_first_chances(found, unseen(words, at))
        for batch, first in zip(found, firsts, strict=True):
            examples += _examples(batch.with_neighbours(first, votes), at)
    neighbours = _fitted(examples)
    honest = (ranked(found, unseen(words, at), unseen(neighbours, at)) for at, found in enumerate(filings))
    failures = list(slips.examples(chain.from_iterable(honest), random.Random(seed)))
    return {"words": words, "neighbours": neighbours, "slips": slips.fitted(failures)}


def _fitted(examples: Sequence[Example]) -> ranker.Weights:
    weights = new_stack(NETWORKS, examples[0].features.shape[1], _FIRST, _SECOND, bias=-4)
    optimiser = torch.optim.AdamW(weights.values(), weight_decay=_DECAY)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, _EPOCHS * -(-len(examples) // _BATCH))
    for batch in _batches(examples):
        optimiser.zero_grad()
        torch.autograd.backward(_loss(weights, batch))
        optimiser.step()
        schedule.step()
    return {name: weight.detach().numpy() for name, weight in weights.items()}


def _batches(examples: Sequence[Example]) -> Iterator[list[Example]]:
    for _ in range(_EPOCHS):
        shuffled = [examples[at] for at in torch.randperm(len(examples)).tolist()]
        yield from (shuffled[start : start + _BATCH] for start in range(0, len(shuffled), _BATCH))


def _loss(weights: dict[str, Tensor], batch: list[Example]) -> Tensor:
    """Of the printed figures: each comes from one of its candidates, or from none."""
    features = torch.from_numpy(np.concatenate([example.features for example in batch])).float()
    evidence = torch.from_numpy(np.concatenate([example.evidence for example in batch]))
    owner = torch.repeat_interleave(torch.tensor([len(example.evidence) for example in batch]))
    odds = scores(weights, features).exp()
    # Scored with the other sentences and without, so that a table's chance does not hang on there being a copy.
    is_copy = torch.from_numpy(np.concatenate([example.is_copy for example in batch]))
    odds, zeros = torch.stack([odds, odds * ~is_copy]), torch.zeros(2, NETWORKS, len(batch))
    total, fitting = zeros.index_add(2, owner, odds), zeros.index_add(2, owner, odds * evidence)
    seen = torch.tensor([example.fold for example in batch]) != torch.arange(NETWORKS)[:, None]
    return -(((1 + SLIPS * total + fitting) / (1 + total)).log() * seen).sum() / len(batch)


def save(stages: dict[str, ranker.Weights], path: Path) -> None:
    arrays = {f"{stage}.{name}": array.astype(np.float16) for stage in stages for name, array in stages[stage].items()}
    np.savez_compressed(path, allow_pickle=False, **arrays)


def main(output: str, excluded: str, *folders: str) -> None:
    paths = find_filings(map(Path, folders), [word for word in excluded.split(",") if word])
    filings = (gathered(gather(document)) for _, document in documents(paths, silent, print))
    save(train([found for found in filings if found]), Path(output))


if __name__ == "__main__":
    main(*sys.argv[1:])
