"""Three small networks, trained on the arithmetic of unlabelled filings; see `training/links.py`.

Two say how likely each candidate is to be what the author meant, or that none is: `words` sees the words alone, and
`neighbours` also sees which candidates the figures nearby fit. `slips` weighs a figure that misses its candidate.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import as_file, files
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from crossfoot.linking.runs import Floats, Ints, Runs

Weights = Mapping[str, Floats]


class Columns(NamedTuple):
    """Some of the features of many candidates. Those of a figure, a way or a line are held, and multiplied, once."""

    table: NDArray[np.floating]
    rows: Ints | None = None  # each candidate's, where they share rows

    def spread(self, by_row: Floats) -> Floats:
        return by_row if self.rows is None else by_row[self.rows]


def rounded(features: ArrayLike) -> NDArray[np.float16]:
    """To the precision at which they are kept in training."""
    return np.asarray(features, np.float32).astype(np.float16)


def dense(features: Sequence[Columns]) -> Floats:
    """A row for each candidate."""
    return np.hstack([columns.spread(columns.table.astype(np.float32)) for columns in features])


@cache
def shipped(stage: str) -> Weights:
    with (
        as_file(files("crossfoot.linking").joinpath("ranker.npz")) as path,
        np.load(path, allow_pickle=False) as stored,
    ):
        names = [name for name in stored.files if name.startswith(stage)]
        return {name.removeprefix(f"{stage}."): stored[name].astype(np.float32) for name in names}


def _scores(weights: Weights, features: Sequence[Columns]) -> Floats:
    """Log-odds, by network and candidate. Several networks are stacked in the weights."""
    side_by_side, widths = np.hstack(tuple(weights["first"])), Runs([columns.table.shape[1] for columns in features])
    products = (
        columns.spread(columns.table.astype(np.float32, copy=False) @ side_by_side[own])
        for columns, own in zip(features, widths.slices, strict=True)
    )
    hidden = next(products)
    for product in (*products, weights["first_bias"].ravel()):
        hidden += product
    hidden = np.maximum(hidden, 0, out=hidden).reshape(len(hidden), len(weights["first"]), -1).swapaxes(0, 1)
    hidden = np.maximum(hidden @ weights["second"] + weights["second_bias"], 0)
    return np.asarray(np.clip((hidden @ weights["last"] + weights["last_bias"])[..., 0], -30, 30))


def odds(weights: Weights, features: Floats) -> float:
    return float(np.exp(_scores(weights, [Columns(features[None])]).mean()))


def chances(weights: Weights, features: Sequence[Columns], figures: Runs) -> list[Floats]:
    """For each figure: for each of its candidates, and last for none."""
    with_none = Runs(figures.counts + 1)
    each = np.exp(np.insert(_scores(weights, features), figures.ends, 0, axis=1))
    # The mean of the log-odds is overconfident where the networks disagree.
    mean = (each / np.add.reduceat(each, with_none.starts, axis=1)[:, with_none.owner]).mean(0)
    return [mean[run] for run in with_none.slices]
