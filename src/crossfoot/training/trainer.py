"""The training loop, with checkpoints from which it resumes exactly."""

import hashlib
import math
import pickle
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import torch

from crossfoot.errors import CrossfootError
from crossfoot.formulas.extractor import batches
from crossfoot.formulas.features import Ints, token_features
from crossfoot.formulas.model import Model
from crossfoot.formulas.settings import Settings
from crossfoot.language.indicators import Lexicon
from crossfoot.records.progress import Progress, silent
from crossfoot.saving import whole_file
from crossfoot.training.corpus import Corpus
from crossfoot.training.losses import batch_loss
from crossfoot.training.network import Network
from crossfoot.training.optimiser import Optimiser
from crossfoot.training.targets import View, view
from crossfoot.training.vocabulary import new_network

CHECKPOINT = "checkpoint.pt"
_FORMAT = 1


@dataclass(frozen=True, slots=True)
class Recipe:
    settings: Settings = field(default_factory=Settings)
    seed: int = 0
    epochs: int = 40
    sentences: int = 4000  # drawn for each epoch
    batch: int = 2200  # tokens
    rate: float = 3e-3
    muon: float = 1.0
    decay: float = 0.05
    dropout: float = 0.2
    word_dropout: float = 0.08
    given: float = 0.25  # the share of sentences that are shown with their entities


def train(
    corpus: Corpus,
    recipe: Recipe,
    folder: Path,
    *,
    start: Model | None = None,
    resume: bool = False,
    progress: Progress = silent,
    after_epoch: Callable[[int, float, Model], None] = lambda epoch, loss, model: None,
) -> Model:
    """Trains a new model, or goes on from `start`. After each epoch the folder holds a model and a checkpoint."""
    torch.manual_seed(recipe.seed)
    torch.set_flush_denormal(True)  # softmax over ruled-out choices makes many, and a CPU is slow on them
    net = Network.of(start, recipe.dropout) if start else new_network(corpus, recipe.settings, recipe.dropout)
    net.to("cuda" if torch.cuda.is_available() else "cpu")
    optimiser = Optimiser(net.named, recipe.rate, recipe.decay, recipe.muon)
    job = hashlib.sha256(f"{recipe}{corpus.digest()}{start and start.settings}".encode()).hexdigest()
    done = _restore(folder / CHECKPOINT, job, net, optimiser) if resume else 0
    for epoch in range(done, recipe.epochs):
        # Each epoch has its own seed, so a resumed run draws what an unbroken one would.
        draw = random.Random(f"{recipe.seed} {epoch}")
        torch.manual_seed(draw.getrandbits(32))
        total, seen = 0.0, 0
        for views in _epoch(corpus, recipe, draw):
            seen += len(views)
            loss = batch_loss(net, views, [_features(net, sentence, recipe, draw) for sentence in views])
            net.zero_grad()
            (loss / recipe.batch * 50).backward()
            torch.nn.utils.clip_grad_norm_(net.parameters(), 5.0, foreach=True)
            optimiser.step(_pace((epoch + seen / recipe.sentences) / recipe.epochs))
            total += loss.item()
            progress("training", epoch * recipe.sentences + seen, recipe.epochs * recipe.sentences)
        _store(folder, job, epoch + 1, net, optimiser)
        after_epoch(epoch + 1, total / seen, net.model())
    return net.model()


def _pace(done: float) -> float:
    """A short warm-up, then down to nothing."""
    return min(done / 0.03, 1.01 - done)


def _epoch(corpus: Corpus, recipe: Recipe, draw: random.Random) -> Iterator[list[View]]:
    lexicon = Lexicon()
    examples = [corpus.draw(draw) for _ in range(recipe.sentences)]
    views = [view(example, lexicon, bool(example.formulas) and draw.random() < recipe.given) for example in examples]
    groups = list(_grouped(views, recipe.batch, draw))
    draw.shuffle(groups)
    yield from groups


def _grouped(views: Sequence[View], tokens: int, draw: random.Random) -> Iterator[list[View]]:
    """Batches of like length and like number of entities, since both are padded."""
    by_entities = sorted(views, key=lambda seen: len(seen.nodes.kinds) * draw.uniform(0.8, 1.25))
    size = math.ceil(len(views) / 5)
    for start in range(0, len(views), size):
        band = by_entities[start : start + size]
        for batch in batches({at: len(seen.tokens.words) for at, seen in enumerate(band)}, tokens):
            yield [band[at] for at in batch]


def _features(net: Network, seen: View, recipe: Recipe, draw: random.Random) -> Ints:
    """Some words are hidden, so that the network learns to read a sentence with words that it does not know."""
    features = token_features(seen.tokens, net.vocabulary)
    chance = np.random.default_rng(draw.getrandbits(32)).random(len(features))
    hidden = chance < recipe.word_dropout
    hidden[[first for first, _ in seen.tokens.runs("v")]] = False
    features[hidden, 0] = 0
    features[hidden | np.roll(hidden, 1) | (chance > 1 - 3 * recipe.word_dropout), 1] = 0
    return features


def _store(folder: Path, job: str, epoch: int, net: Network, optimiser: Optimiser) -> None:
    state = {
        "format": _FORMAT,
        "job": job,
        "epoch": epoch,
        "net": net.state_dict(),
        "optimiser": optimiser.state_dict(),
    }
    with whole_file(folder / CHECKPOINT) as file:
        torch.save(state, file)
        net.model().save(folder)  # first, so that no checkpoint claims an epoch whose model is missing


def _restore(path: Path, job: str, net: Network, optimiser: Optimiser) -> int:
    try:
        state = torch.load(path, map_location="cpu", weights_only=True)
    except (RuntimeError, OSError, EOFError, pickle.UnpicklingError) as fault:
        raise CrossfootError(f"{path} is damaged: train again in a new folder") from fault
    if (state["format"], state["job"]) != (_FORMAT, job):
        raise CrossfootError(f"{path} was made with other sentences or options: resume with the same ones")
    net.load_state_dict(state["net"])
    optimiser.load_state_dict(state["optimiser"])
    return int(state["epoch"])
