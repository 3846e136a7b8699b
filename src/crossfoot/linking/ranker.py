"""Two small networks that say how likely each candidate is to be what the author meant, or that none is.

The first sees the words alone. The second also sees which candidates the figures nearby fit. Both are trained on the
arithmetic of unlabelled filings; see `training/links.py`.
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


def chances(weights: Weights, features: Floats) -> Floats:
    """For each candidate and last for none: the mean over several networks, which are stacked in the weights."""
    hidden = np.maximum(features @ weights["first"] + weights["first_bias"], 0)
    hidden = np.maximum(hidden @ weights["second"] + weights["second_bias"], 0)
    odds = np.clip((hidden @ weights["last"] + weights["last_bias"])[..., 0], -30, 30)
    # The mean of the log-odds is overconfident where the networks disagree.
    odds = np.exp(np.hstack([odds, np.zeros((len(odds), 1), np.float32)]))
    mean: Floats = (odds / odds.sum(1, keepdims=True)).mean(0)
    return mean
