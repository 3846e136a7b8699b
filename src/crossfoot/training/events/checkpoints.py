"""A network with its optimiser, to resume from or to train further."""

import pickle
from pathlib import Path
from typing import Any

import torch

from crossfoot.errors import CrossfootError
from crossfoot.events.settings import Settings
from crossfoot.saving import whole_file
from crossfoot.training.events.encoder import Encoder
from crossfoot.training.events.network import Network

CHECKPOINT = "checkpoint.pt"
_FORMAT = "events 1"


def store(folder: Path, net: Network, **progress: object) -> None:
    state = {
        "format": _FORMAT,
        "shape": net.reader.encoder.shape,
        "vocabulary": net.vocabulary,
        "events": net.events,
        "settings": net.settings.stored(),
        "weights": net.state_dict(),
    }
    with whole_file(folder / CHECKPOINT) as file:
        torch.save(state | progress, file)


def restore(folder: Path) -> tuple[Network, dict[str, Any]]:
    """The network, and what was stored beside it."""
    path = folder / CHECKPOINT
    if not path.is_file():
        raise CrossfootError(f"{folder} holds no {CHECKPOINT}: name a folder that `crossfoot train events` wrote")
    try:
        state = torch.load(path, map_location="cpu", weights_only=True)
    except (RuntimeError, OSError, EOFError, pickle.UnpicklingError) as fault:
        raise CrossfootError(f"{path} is damaged: train again in a new folder") from fault
    if not isinstance(state, dict) or state.get("format") != _FORMAT:
        raise CrossfootError(f"{path} is not a checkpoint of `crossfoot train events`")
    net = Network(Encoder(*state["shape"]), state["vocabulary"], state["events"], Settings.of(state["settings"]))
    weights = state.pop("weights")
    for name, parameter in net.named_parameters():
        parameter.data = weights[name]  # pruning may have left it smaller
    return net, state
