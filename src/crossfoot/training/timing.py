"""Times an epoch of the paper's model in each of its three ways of computing candidates, on one core.

python -m crossfoot.training.timing LABELS.jsonl SENTENCES OUT.svg
"""

import random
import sys
import time
from collections.abc import Sequence
from pathlib import Path

import torch

from crossfoot.formulas.features import token_features
from crossfoot.formulas.settings import Architecture, Settings
from crossfoot.language.indicators import Lexicon
from crossfoot.training import plots
from crossfoot.training.corpus import Corpus
from crossfoot.training.examples import read_examples
from crossfoot.training.growing import Parallel
from crossfoot.training.losses import batch_loss
from crossfoot.training.network import Network
from crossfoot.training.targets import View, view
from crossfoot.training.vocabulary import new_network

_WAYS = [(Parallel.NONE, 1), (Parallel.LAYER, 1), *((Parallel.BATCH, size) for size in (2, 4, 8, 16, 32))]


def epoch_seconds(net: Network, views: Sequence[View], parallel: Parallel, size: int) -> float:
    """With the paper's optimiser, at a rate of nothing so that each way meets the same weights."""
    optimiser = torch.optim.Adadelta(net.parameters(), lr=0)
    started = time.process_time()
    for start in range(0, len(views), size):
        batch = views[start : start + size]
        optimiser.zero_grad()
        batch_loss(net, batch, [token_features(seen.tokens, net.vocabulary) for seen in batch], parallel).backward()
        optimiser.step()
    return time.process_time() - started


def main(labels: str, sentences: str, output: str) -> None:
    torch.set_num_threads(1)
    torch.manual_seed(0)
    stating, lexicon = [example for example in read_examples([Path(labels)]) if example.formulas], Lexicon()
    examples = random.Random(0).sample(stating, min(int(sentences), len(stating)))
    views = sorted((view(example, lexicon, given=True) for example in examples), key=lambda v: len(v.tokens.words))
    net = new_network(Corpus(examples), Settings(Architecture.LAYERS), dropout=0)
    epoch_seconds(net, views[:2], Parallel.BATCH, 2)  # torch sets itself up on the first call
    seconds: dict[str, float] = {}
    for parallel, size in _WAYS:
        name = f"{parallel}, {size}" if size > 1 else str(parallel)
        seconds[name] = epoch_seconds(net, views, parallel, size)
        print(f"{name:24}{seconds[name]:8.2f} s{seconds[Parallel.NONE] / seconds[name]:8.1f} times as fast")
    Path(output).write_bytes(plots.epoch_times(seconds, len(views)))


if __name__ == "__main__":
    main(*sys.argv[1:])
