"""Three small networks, trained on the arithmetic of unlabelled filings; see `training/links.py`.

Two say how likely each candidate is to be what the author meant, or that none is: `words` sees the words alone, and
`neighbours` also sees which candidates the figures nearby fit. `slips` weighs a figure that misses its candidate.
"""

from collections.abc import Mapping
from functools import cache
from importlib.resources import as_file, files

import numpy as np

from crossfoot.linking.words import Floats

Weights = Mapping[str, Floats]


@cache
def shipped(stage: str) -> Weights:
    with (
        as_file(files("crossfoot.linking").joinpath("ranker.npz")) as path,
        np.load(path, allow_pickle=False) as stored,
    ):
        names = [name for name in stored.files if name.startswith(stage)]
        return {name.removeprefix(f"{stage}."): stored[name].astype(np.float32) for name in names}


def _scores(weights: Weights, features: Floats) -> Floats:
    """Log-odds, by network and row. Several networks are stacked in the weights."""
    hidden = np.maximum(features @ weights["first"] + weights["first_bias"], 0)
    hidden = np.maximum(hidden @ weights["second"] + weights["second_bias"], 0)
    return np.asarray(np.clip((hidden @ weights["last"] + weights["last_bias"])[..., 0], -30, 30))


def odds(weights: Weights, features: Floats) -> float:
    return float(np.exp(_scores(weights, features[None]).mean()))


def chances(weights: Weights, features: Floats) -> Floats:
    """For each candidate and last for none."""
    scores = _scores(weights, features)
    # The mean of the log-odds is overconfident where the networks disagree.
    each = np.exp(np.hstack([scores, np.zeros((len(scores), 1), np.float32)]))
    mean: Floats = (each / each.sum(1, keepdims=True)).mean(0)
    return mean
