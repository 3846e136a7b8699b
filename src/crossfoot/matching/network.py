"""The network that gives each candidate its chances, and the file that holds its weights."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import as_file, files
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from crossfoot.errors import CrossfootError
from crossfoot.matching.arrays import Floats, Ints, look_up

POOLED = 32
"""How many of a candidate's hidden units the figure's other candidates get to see."""


class Inputs(NamedTuple):
    """What the network reads. The fields hold numpy's arrays when checking, and torch's when training."""

    figures: Any  # a row of features for each figure
    context: Any  # and its words
    pairs: Any  # a row for each pair of topics
    bags: Any  # and the words that it leaves over
    candidates: Any  # a row for each candidate, in order of figure
    figure: Any  # the row of each candidate's figure
    pair: Any  # of its line against the figure's topic
    whole_pair: Any  # of its whole's, or one past the last row
    is_blind: Any


class Operations(Protocol):
    """The few steps that numpy and torch spell differently."""

    def relu(self, values: Any) -> Any: ...
    def thinned(self, values: Any) -> Any: ...
    def joined(self, parts: Sequence[Any]) -> Any: ...
    def added(self, table: Any, words: Any) -> Any: ...
    def rows(self, values: Any, rows: Any) -> Any: ...
    def highest(self, values: Any, groups: Any, size: int) -> Any: ...


def logits(weights: Mapping[str, Any], inputs: Inputs, do: Operations) -> Any:
    """For each candidate and outcome, the logarithm of its odds against the figure being none of its list."""

    def layer(name: str, values: Any) -> Any:
        return values @ weights[name] + weights[f"{name} bias"]

    bags = [do.added(weights[f"bag {at}"], inputs.bags[:, at]) for at in range(inputs.bags.shape[1])]
    pairs = do.thinned(do.relu(layer("pair", do.joined([inputs.pairs, *bags]))))
    figures = do.joined([inputs.figures, do.added(weights["context"], inputs.context)])
    figures = do.thinned(do.relu(layer("figure", figures)))
    hidden = layer("candidate", inputs.candidates) + do.rows(figures @ weights["of figure"], inputs.figure)
    hidden = hidden + do.rows(pairs @ weights["of pair"], inputs.pair)
    if "of whole" in weights:
        has_whole = inputs.whole_pair < len(pairs)
        hidden = hidden + do.rows(pairs @ weights["of whole"], inputs.whole_pair * has_whole) * has_whole[:, None]
    hidden = do.relu(hidden)
    rivals = do.highest(hidden[:, :POOLED] * inputs.is_blind[:, None], inputs.figure, len(figures))
    return layer("outcome", do.relu(layer("hidden", hidden) + do.rows(rivals @ weights["of rivals"], inputs.figure)))


class _Numpy:
    def relu(self, values: Floats) -> Floats:
        return np.maximum(values, np.zeros(values.shape[1], values.dtype), out=values)  # quicker than a plain 0

    def thinned(self, values: Floats) -> Floats:
        return values  # only training drops units

    def joined(self, parts: Sequence[Floats]) -> Floats:
        return np.concatenate(parts, 1)

    def added(self, table: Floats, words: Ints) -> Any:
        return sum(table.take(column, 0) for column in words.T if column.any()) + table[words[:, 0] * 0]

    def rows(self, values: Floats, rows: Ints) -> Floats:
        return values.take(rows, 0)

    def highest(self, values: Floats, groups: Ints, size: int) -> Floats:
        present, starts = np.unique(groups, return_index=True)
        found = np.zeros((size, values.shape[1]), values.dtype)
        found[present] = np.maximum.reduceat(values, starts)
        return found


@dataclass(frozen=True)
class Network:
    """The weights for one job, and what they were trained on."""

    features: Sequence[str]  # the names of those that it was trained on, in order
    words: Ints  # the hashes of those that it knows, sorted
    weights: Mapping[str, Floats]

    def known(self, hashes: Ints) -> Ints:
        """The row of each word in the tables: 0 for padding, and 1 for a word that training did not often see."""
        rows: NDArray[Any] = np.zeros(hashes.shape, np.int32)
        rows[hashes != 0] = look_up(self.words, np.arange(len(self.words)) + 2, hashes[hashes != 0], 1)
        return rows

    def logits(self, inputs: Inputs, features: Sequence[str]) -> Floats:
        if list(features) != list(self.features):
            odd = sorted(set(features) ^ set(self.features))[:3] or ["their order"]
            raise CrossfootError(f"the matcher was trained on other features ({', '.join(odd)}): train it again")
        inputs = inputs._replace(context=self.known(inputs.context), bags=self.known(inputs.bags))
        found: Floats = logits(self.weights, inputs, _Numpy())
        return found


def save(networks: Mapping[str, Network], path: Path) -> None:
    arrays: dict[str, Any] = {}
    for name, network in networks.items():
        arrays |= {f"{name}/features": np.array(network.features), f"{name}/words": network.words.astype(np.uint32)}
        arrays |= {f"{name}/weights/{key}": weight.astype(np.float16) for key, weight in network.weights.items()}
    np.savez_compressed(path, **arrays)


def load(path: Path) -> dict[str, Network]:
    with np.load(path, allow_pickle=False) as file:
        return {
            key.partition("/")[0]: _network(file, key.partition("/")[0]) for key in file if key.endswith("/features")
        }


def _network(file: Mapping[str, NDArray[Any]], name: str) -> Network:
    prefix = f"{name}/weights/"
    weights = {key.removeprefix(prefix): file[key].astype(np.float32) for key in file if key.startswith(prefix)}
    return Network(file[f"{name}/features"].tolist(), file[f"{name}/words"].astype(np.int64), weights)


@cache
def shipped() -> dict[str, Network]:
    with as_file(files("crossfoot.matching").joinpath("matcher.npz")) as path:
        return load(path)
