"""A small network that says how likely an attempt is to be the link that the author meant.

It is trained on ties that the arithmetic of unlabelled filings confirms; see `training/links.py`.
"""

from functools import cache
from importlib.resources import as_file, files

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float32]


@cache
def _weights() -> dict[str, Matrix]:
    with (
        as_file(files("crossfoot.linking").joinpath("ranker.npz")) as path,
        np.load(path, allow_pickle=False) as stored,
    ):
        return {name: stored[name] for name in stored.files}


def feature_names() -> list[str]:
    """Those that the shipped weights were trained on."""
    return [str(name) for name in _weights()["names"]]


def sureness(features: Matrix) -> Matrix:
    """The mean of several networks' log-odds, as a probability."""
    weights = _weights()
    hidden = np.maximum(features @ weights["hidden"] + weights["hidden_bias"], 0)
    odds = hidden @ weights["output"] + features @ weights["direct"] + weights["bias"]
    probabilities: Matrix = 1 / (1 + np.exp(-np.clip(odds, -30, 30)))
    return probabilities
