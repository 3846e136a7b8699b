"""Fits the matcher's networks so that the digits which were printed become as likely as they can."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor

from crossfoot.matching.arrays import Floats, Ints
from crossfoot.matching.fits import Outcome
from crossfoot.matching.network import POOLED, Inputs, Network, logits
from crossfoot.training.matching.examples import Example, Examples

_BAG, _CONTEXT, _PAIR, _FIGURE, _HIDDEN, _LAST = 12, 16, 64, 32, 128, 64  # widths
_LEAST_FILINGS = 12  # that hold a word before it gets weights of its own, which keeps names of companies out
_PIECES_A_STEP = 8
_RATE, _DECAY, _DECAY_OF_WORDS = 6e-3, 0.15, 10.0
_WORDS_UNKNOWN = 0.3  # of the words in a step, so that the network does not lean on those that it knows
_DROPPED = 0.2  # of the units that sum up the words, for the same reason


class _Torch:
    def relu(self, values: Tensor) -> Tensor:
        return values.relu()

    def thinned(self, values: Tensor) -> Tensor:
        return torch.nn.functional.dropout(values, _DROPPED)

    def joined(self, parts: Sequence[Tensor]) -> Tensor:
        return torch.cat(list(parts), 1)

    def added(self, table: Tensor, words: Tensor) -> Tensor:
        rows, columns = words.nonzero(as_tuple=True)
        return table.new_zeros(len(words), table.shape[1]).index_add(
            0, rows, table.index_select(0, words[rows, columns])
        )

    def rows(self, values: Tensor, rows: Tensor) -> Tensor:
        return values.index_select(0, rows)

    def highest(self, values: Tensor, groups: Tensor, size: int) -> Tensor:
        return values.new_zeros(size, values.shape[1]).scatter_reduce(
            0, groups[:, None].expand_as(values), values, "amax"
        )


def train(filings: Sequence[Examples], epochs: int, seed: int = 0) -> Network:
    """`filings` are the examples of one job."""
    network = Network(filings[0].features, _common_words(filings), {})
    examples = [_with_rows(example, network) for filing in filings for example in filing.pieces]
    return replace(network, weights=_fitted(examples, len(network.words) + 2, epochs, seed))


def _common_words(filings: Sequence[Examples]) -> Ints:
    held = [
        np.unique(
            np.concatenate([words.ravel() for one in filing.pieces for words in (one.inputs.bags, one.inputs.context)])
        )
        for filing in filings
        if filing.pieces
    ]
    words, counts = np.unique(np.concatenate(held), return_counts=True)
    return np.array(words[(counts >= _LEAST_FILINGS) & (words != 0)], np.int64)


def _with_rows(example: Example, network: Network) -> Example:
    inputs = example.inputs
    return example._replace(
        inputs=inputs._replace(context=network.known(inputs.context), bags=network.known(inputs.bags))
    )


def _weights(like: Inputs, words: int) -> dict[str, Tensor]:
    bags = like.bags.shape[1]
    layers = {
        "pair": (like.pairs.shape[1] + bags * _BAG, _PAIR),
        "figure": (like.figures.shape[1] + _CONTEXT, _FIGURE),
        "candidate": (like.candidates.shape[1], _HIDDEN),
        "hidden": (_HIDDEN, _LAST),
        "outcome": (_LAST, len(Outcome)),
    }
    links = {
        "of figure": (_FIGURE, _HIDDEN),
        "of pair": (_PAIR, _HIDDEN),
        "of whole": (_PAIR, _HIDDEN),
        "of rivals": (POOLED, _LAST),
    }
    weights = {name: torch.randn(shape) / shape[0] ** 0.5 for name, shape in (layers | links).items()}
    weights |= {f"{name} bias": torch.zeros(shape[1]) for name, shape in layers.items()}
    weights["outcome bias"] -= 6
    weights |= {f"bag {at}": torch.zeros(words, _BAG) for at in range(bags)} | {"context": torch.zeros(words, _CONTEXT)}
    return {name: weight.requires_grad_() for name, weight in weights.items()}


def _fitted(examples: Sequence[Example], words: int, epochs: int, seed: int) -> dict[str, Floats]:
    torch.manual_seed(seed)
    rng, weights = np.random.default_rng(seed), _weights(examples[0].inputs, words)
    tables = [name for name in weights if name.startswith(("bag", "context"))]
    groups = [
        {"params": [weights[name] for name in tables], "weight_decay": _DECAY_OF_WORDS},
        {"params": [weight for name, weight in weights.items() if name not in tables], "weight_decay": _DECAY},
    ]
    optimiser = torch.optim.AdamW(groups, _RATE, fused=True)
    steps = epochs * -(-len(examples) // _PIECES_A_STEP)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, _RATE, max(steps, 20), pct_start=0.1, anneal_strategy="linear"
    )
    for epoch in range(epochs):
        for inputs, ratios, lists in _batches(examples, epoch, rng):
            optimiser.zero_grad()
            (_loss(logits(weights, inputs, _Torch()), ratios, lists) / len(inputs.figures)).backward()  # type: ignore[no-untyped-call]
            torch.nn.utils.clip_grad_norm_(weights.values(), 2.0)
            optimiser.step()
            schedule.step()
    return {name: weight.detach().numpy() for name, weight in weights.items()}


def _loss(scores: Tensor, ratios: Tensor, lists: Tensor) -> Tensor:
    odds, ones = scores.clamp(max=25).exp(), scores.new_ones(int(lists.max()) + 1)
    return (ones.index_add(0, lists, odds.sum(1)).log() - ones.index_add(0, lists, (odds * ratios).sum(1)).log()).sum()


def _batches(
    examples: Sequence[Example], epoch: int, rng: np.random.Generator
) -> Iterator[tuple[Inputs, Tensor, Tensor]]:
    order = rng.permutation(len(examples))
    for start in range(0, len(order), _PIECES_A_STEP):
        batch = [examples[at].in_draft(at + epoch) for at in order[start : start + _PIECES_A_STEP]]
        inputs = Inputs(*(torch.from_numpy(np.concatenate(parts)) for parts in zip(*_renumbered(batch), strict=True)))
        words = {name: getattr(inputs, name).long() for name in ("context", "bags")}
        words = {
            name: rows.where(torch.rand(rows.shape) > _WORDS_UNKNOWN, rows.clamp(max=1)) for name, rows in words.items()
        }
        inputs = inputs._replace(
            **words, **{name: getattr(inputs, name).float() for name in ("figures", "pairs", "candidates")}
        )
        firsts = np.cumsum([0, *(example.list.max() + 1 for example in batch)])
        lists = np.concatenate([example.list + first for example, first in zip(batch, firsts, strict=False)])
        yield inputs, torch.from_numpy(np.concatenate([example.ratios for example in batch])), torch.from_numpy(lists)


def _renumbered(batch: Sequence[Example]) -> Iterator[Inputs]:
    """The examples' rows, counted through the whole batch."""
    figures, pairs, all_pairs = 0, 0, sum(len(example.inputs.pairs) for example in batch)
    for inputs, *_ in batch:
        whole = np.where(inputs.whole_pair < len(inputs.pairs), inputs.whole_pair + pairs, all_pairs)
        yield inputs._replace(figure=inputs.figure + figures, pair=inputs.pair + pairs, whole_pair=whole)
        figures, pairs = figures + len(inputs.figures), pairs + len(inputs.pairs)
